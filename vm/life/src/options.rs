//! How to run a pattern.

use std::fmt;

/// A way to run Life. All give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// Bit-parallel: the whole of a bounded grid, or the busy parts of the plane. Best for chaos.
    Dense,
    /// Frank Connell's lists, whose work follows the cells that changed. It always knows when each cell was born.
    ChangeList,
    /// Bill Gosper's memoised quadtree, on the plane. Best for regular patterns and huge generation counts.
    HashLife,
}

impl EngineKind {
    /// Every engine.
    pub const ALL: &'static [Self] = &[Self::Dense, Self::ChangeList, Self::HashLife];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::ChangeList => "change-list",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How to run a pattern. Start from [`Options::default`] and change what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The engine, or `None` for the best one for the job.
    pub engine: Option<EngineKind>,
    /// About the most bytes that the engine may take. 1 GiB by default.
    pub memory_limit: usize,
    /// Whether to record [`births`](crate::Universe::births). Every generation is then run, so HashLife cannot.
    pub births: bool,
    /// The most threads for a large torus, or `None` for one on each core. With 1, or on a platform with no threads,
    /// all work is done on the caller's. It never changes a result.
    pub threads: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: None, memory_limit: 1 << 30, births: false, threads: None }
    }
}
