//! A set of live cells, of any size: what files are read into, and what engines start from and give back.

mod builder;
mod edit;
mod measure;
mod rows_builder;
pub(crate) mod tree;
mod visit;

use std::sync::Arc;

pub(crate) use self::builder::CellsBuilder;
pub(crate) use self::rows_builder::RowsBuilder;
use self::tree::{EMPTY, Id, LEAF_LEVEL, Nodes, TreeBuilder};
use crate::{LifeError, MAX_COORDINATE};

/// A rectangle of cells, edges included. `left` must not be past `right`, nor `top` past `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Bounds {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Bounds {
    /// Wherever a cell can be.
    pub const EVERYWHERE: Self =
        Self { left: -MAX_COORDINATE, top: -MAX_COORDINATE, right: MAX_COORDINATE, bottom: MAX_COORDINATE };

    /// Its number of columns.
    pub const fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// Its number of rows.
    pub const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    /// Whether a cell is inside.
    pub const fn contains(self, x: i64, y: i64) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    /// The smallest rectangle round both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// Where a node lies. Its empty parts may reach past the range of coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub left: i128,
    pub top: i128,
    /// From the leaf level to 126.
    pub level: u32,
}

impl Frame {
    /// The smallest frame that holds `bounds` from its top left.
    pub fn around(bounds: Bounds) -> Self {
        let level = bounds.width().max(bounds.height()).next_power_of_two().ilog2().max(LEAF_LEVEL);
        Self { left: bounds.left.into(), top: bounds.top.into(), level }
    }

    pub fn side(self) -> i128 {
        1 << self.level
    }

    /// The frame of a child.
    pub fn quarter(self, quarter: usize) -> Self {
        let half = self.side() / 2;
        Self {
            left: self.left + half * (quarter as i128 % 2),
            top: self.top + half * (quarter as i128 / 2),
            level: self.level - 1,
        }
    }

    fn meets(self, bounds: Bounds) -> bool {
        let overlaps = |first: i128, min: i64, max: i64| first <= max.into() && first + self.side() > min.into();
        overlaps(self.left, bounds.left, bounds.right) && overlaps(self.top, bounds.top, bounds.bottom)
    }

    fn is_inside(self, bounds: Bounds) -> bool {
        let within = |first: i128, min: i64, max: i64| first >= min.into() && first + self.side() - 1 <= max.into();
        within(self.left, bounds.left, bounds.right) && within(self.top, bounds.top, bounds.bottom)
    }
}

/// A set of live cells. It never changes, and a clone shares its memory.
///
/// Parts that repeat are stored once, so a regular pattern of billions of cells is small. Everything here takes time
/// in proportion to the stored size, apart from the methods that list cells.
///
/// ```
/// use corelife_life::Cells;
///
/// let blinker: Cells = [(-1, 0), (0, 0), (1, 0)].into_iter().collect();
/// let cross = blinker.union(&blinker.turned());
/// assert_eq!(cross.population(), 5);
/// assert_eq!(std::collections::HashSet::from([cross.turned(), cross.clone(), blinker]).len(), 2);
/// assert!(cross.translated(1 << 40, 0)?.contains(1 << 40, 1));
/// # Ok::<(), corelife_life::LifeError>(())
/// ```
#[derive(Clone)]
pub struct Cells {
    pub(crate) nodes: Arc<Nodes>,
    pub(crate) root: Id,
    pub(crate) frame: Frame,
    population: u128,
    bounds: Option<Bounds>,
}

impl Cells {
    /// The cells of `root`, placed at `frame`. Refused if one is out of range.
    pub(crate) fn from_tree(tree: TreeBuilder, root: Id, frame: Frame) -> Result<Self, LifeError> {
        let nodes = tree.into_nodes();
        let bounds = measure::bounds(&nodes, root, frame)?;
        // The population cannot overflow once the bounds are known to be in range.
        Ok(Self { population: nodes.total(root, u64::count_ones), nodes: Arc::new(nodes), root, frame, bounds })
    }

    /// How many 8 × 8 blocks have a live cell, without listing them.
    pub(crate) fn count_blocks(&self) -> u64 {
        self.nodes.total(self.root, |_| 1).try_into().unwrap_or(u64::MAX)
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    /// The smallest rectangle round the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        self.nodes.bytes()
    }

    /// Whether a cell is alive.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        let mut found = false;
        self.for_each_occupied(Bounds { left: x, top: y, right: x, bottom: y }, 0, |_, _| found = true);
        found
    }
}

impl Default for Cells {
    fn default() -> Self {
        let frame = Frame { left: 0, top: 0, level: LEAF_LEVEL };
        Self { nodes: Arc::new(TreeBuilder::new().nodes), root: EMPTY, frame, population: 0, bounds: None }
    }
}

/// # Panics
/// If a coordinate is past [`MAX_COORDINATE`].
impl FromIterator<(i64, i64)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let mut builder = CellsBuilder::default();
        cells.into_iter().for_each(|(x, y)| builder.add_cell(x, y));
        builder.finish().expect("every cell is within MAX_COORDINATE")
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.same_shape(other)
    }
}

impl Eq for Cells {}

/// Position counts, as it does for equality. Past 4,096 cells, only the bounds and the population are hashed.
impl std::hash::Hash for Cells {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.bounds, self.population).hash(state);
        if self.population <= 4096 {
            self.iter().for_each(|cell| cell.hash(state));
        }
    }
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.population {
            0..=200 => f.debug_set().entries(self.iter()).finish(),
            population => write!(f, "{population} cells in {:?}", self.bounds),
        }
    }
}
