//! Limits that several formats share.

/// The most bytes in a file that is read or written, and in what a gzipped one unpacks to.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most 8 × 8 blocks with a live cell in a file that spells every one out.
pub(super) const MAX_BLOCKS: usize = 1 << 22;
