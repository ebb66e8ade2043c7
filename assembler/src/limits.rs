//! Bounds that keep every input quick and the stack shallow. `docs/limits.md` lists them.

/// The longest text that is assembled, in bytes of UTF-8.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;
/// Lines in a file. Rendering a diagnostic costs something for each line above it.
pub(crate) const MAX_LINES: usize = 100_000;
/// Cells in a file, blank ones included; and cells with something in them once repeats are expanded.
pub(crate) const MAX_CELLS: usize = 10_000;
/// Lines, cells and bytes of cell text passed while repeats are expanded; and, apart from those, bytes of named cells
/// and of constants that are worked out where they are used.
pub(crate) const MAX_EXPANSION_STEPS: usize = 2 * MAX_SOURCE_BYTES;
/// Tokens in one operand or constant.
pub(crate) const MAX_EXPRESSION_TOKENS: usize = 256;
/// Parentheses within parentheses, and likewise repeats, groups and named cells.
pub(crate) const MAX_DEPTH: usize = 32;
/// Operators within operators, once named cells and constants are written out.
pub(crate) const MAX_EXPANDED_DEPTH: usize = 2 * MAX_EXPRESSION_TOKENS;
/// Diagnostics for one file, before a last one that says there are more.
pub(crate) const MAX_DIAGNOSTICS: usize = 100;
