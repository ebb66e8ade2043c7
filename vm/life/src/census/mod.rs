//! What a pattern leaves once it has settled, object by object, and the same for many random soups.
//!
//! ```
//! use corelife_life::{Analyser, Options, format};
//!
//! let r_pentomino = format::read(b"b2o$2o$bo!")?;
//! let census = Analyser::new(&r_pentomino, &Options::default()).census_within(10_000)?;
//! assert_eq!(census.settled_at(), Some(1103));
//! let gliders = &census.objects[1];
//! assert_eq!((gliders.count, &*gliders.apgcode, gliders.name), (6, "xq4_153", Some("glider")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apgcode;
mod ash;
mod framing;
mod grids;
mod names;
mod orbit;
mod search;
mod separation;
mod sets;
mod settling;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use self::ash::Ash;
pub use self::framing::frame;
pub use self::names::common_name;
pub use self::search::{Find, Findings, Methuselah, Search, Soups};
use self::settling::RunEnd;
use crate::{Bounds, Space};

/// How the run of a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// All that is left is still lifes, oscillators and spaceships that will never meet, or nothing.
    Settled,
    /// Its population rose steadily to the end, or ran away. That is evidence, and no proof that it grows for ever.
    Growing,
    /// It was neither found to settle nor to grow.
    Unsettled,
    /// It has more than [`Census::MOST_CELLS`].
    TooLarge,
}

impl Ending {
    /// One word, for programs: `settled`, `growing`, `unsettled` or `too-large`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Growing => "growing",
            Self::Unsettled => "unsettled",
            Self::TooLarge => "too-large",
        }
    }
}

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Its code on Catagolue, such as `xs4_33`. It is `PATHOLOGICAL` for cells that need the edges of a grid.
    pub apgcode: String,
    /// What people call it, if it is common or well known.
    pub name: Option<&'static str>,
    /// How many.
    pub count: u64,
}

impl ObjectCount {
    fn new(apgcode: &str, count: u64) -> Self {
        Self { apgcode: apgcode.into(), name: common_name(apgcode), count }
    }

    /// The commonest come first, and among equals those with names.
    fn rank(&self) -> impl Ord {
        (Reverse(self.count), self.name.is_none(), self.name, &self.apgcode)
    }
}

/// What a pattern leaves, from [`Analyser::census_within`](crate::Analyser::census_within). It prints as one sentence
/// with no full stop, such as `Settles at generation 1103: 116 cells in 25 objects`.
#[derive(Clone, Debug)]
pub struct Census {
    /// How the run ended.
    pub ending: Ending,
    /// The first generation that is settled, or else the last that was run.
    pub generation: u128,
    /// The live cells at that generation.
    pub population: u128,
    /// What it settled into, the commonest first. Objects that touch without needing each other count apart.
    pub objects: Vec<ObjectCount>,
    ash: Ash,
    space: Space,
}

impl Census {
    /// Generations enough for every small pattern that is known to settle.
    pub const USUAL_GENERATIONS: u128 = 100_000;
    /// The most cells that are separated into objects.
    pub const MOST_CELLS: u128 = 1 << 22;

    fn new(RunEnd { ending, generation, population, ash }: RunEnd, space: Space) -> Self {
        let mut counts = BTreeMap::<&str, u64>::new();
        for (object, _) in ash.objects() {
            *counts.entry(&object.apgcode).or_default() += 1;
        }
        let mut objects: Vec<_> = counts.into_iter().map(|(apgcode, count)| ObjectCount::new(apgcode, count)).collect();
        objects.sort_unstable_by(|one, other| one.rank().cmp(&other.rank()));
        Self { ending, generation, population, objects, ash, space }
    }

    /// The first generation from which every object runs as it would alone, if the pattern settled.
    pub fn settled_at(&self) -> Option<u128> {
        (self.ending == Ending::Settled).then_some(self.generation)
    }

    /// Where each object with this apgcode is, at a generation from [`settled_at`](Self::settled_at) on. On a torus, a
    /// rectangle may reach past the right or the bottom edge.
    pub fn places(&self, apgcode: &str, generation: u128) -> Vec<Bounds> {
        let wanted = self.ash.objects().filter(|(object, _)| *object.apgcode == *apgcode);
        let time = self.ash.time_to(generation);
        let wrapped = |place: Bounds| {
            let (left, top) = self.space.cell_at(place.left, place.top).unwrap_or((place.left, place.top));
            Bounds { left, top, right: left + (place.right - place.left), bottom: top + (place.bottom - place.top) }
        };
        wanted.filter_map(|(object, origin)| orbit::bounds(object.orbit.after(time, origin))).map(wrapped).collect()
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { generation, population, .. } = self;
        let objects: u64 = self.objects.iter().map(|object| object.count).sum();
        let plural = if objects == 1 { "" } else { "s" };
        match self.ending {
            Ending::Settled if objects == 0 => write!(f, "Dies out at generation {generation}"),
            Ending::Settled => {
                write!(f, "Settles at generation {generation}: {population} cells in {objects} object{plural}")
            }
            Ending::Growing => write!(f, "Keeps growing: it has {population} cells at generation {generation}"),
            Ending::Unsettled => write!(f, "Not settled by generation {generation}, when it has {population} cells"),
            Ending::TooLarge => {
                write!(f, "Too large for a census: it has {population} cells, and the limit is {}", Self::MOST_CELLS)
            }
        }
    }
}
