//! What can be chosen about a battle, and the allowed ranges.

mod preset;
mod table;

use std::ops::RangeInclusive;

pub use self::preset::Preset;
pub use self::table::{BadSetting, Setting, SettingValue};
use crate::{PLOT_SIDE, Point, Size};

/// The most warriors in one battle.
pub const MAX_WARRIORS: usize = 8;

/// How far apart origins must be.
pub(crate) const ORIGIN_DISTANCE: u16 = 16;

/// The settings of a battle. Start from [`Settings::default`] and change what you need.
///
/// ```
/// use corelife_vm::{Settings, Size};
///
/// let mut settings = Settings::default();
/// settings.size = Size::new(2000, 64);
/// let refusal = settings.check(2).unwrap_err();
/// assert_eq!(refusal.to_string(), "the field's width must be from 16 to 1024, not 2000");
/// assert!(Settings::default().check(8).is_ok());
///
/// settings.size = Size::new(31, 31);
/// assert!(settings.check(1).is_ok() && settings.check(2).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// The field. 100 × 100 by default.
    pub size: Size,
    /// The tick after which the battle is decided by area. 4000 by default.
    pub tick_limit: u32,
    /// The most threads that one warrior may have. 64 by default.
    pub thread_limit: u16,
    /// Whether Life runs on the field. It does by default.
    pub life: bool,
    /// Ticks to a generation of Life. 8 by default.
    pub life_period: u16,
    /// How many wild R-pentominoes the field starts with. 3 by default.
    pub wild_patterns: u16,
    /// The most cells that a program may have, blank ones aside. By default it is the whole plot.
    pub cell_limit: u16,
    /// How far from its own square, in X and in Y, a thread can change the field. [`Self::NO_REACH`] by default.
    pub reach: u16,
    /// One origin for each warrior, or none, to have them drawn at random.
    pub origins: Vec<Point>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::new(100, 100),
            tick_limit: 4000,
            thread_limit: 64,
            life: true,
            life_period: 8,
            wild_patterns: 3,
            cell_limit: PLOT_SIDE * PLOT_SIDE,
            reach: Self::NO_REACH,
            origins: Vec::new(),
        }
    }
}

/// Why a battle cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    /// A setting, or the number of warriors, is outside its range. `setting` is for people, and its words may change.
    #[non_exhaustive]
    #[error("{setting} must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange { setting: &'static str, value: u64, range: RangeInclusive<u64> },
    /// Some warriors have an origin and others not, or there are origins to spare.
    #[non_exhaustive]
    #[error("give an origin for every warrior or for none, not {origins} for {warriors}")]
    OriginCount { warriors: usize, origins: usize },
    /// An origin is not a square of the field.
    #[non_exhaustive]
    #[error("the origin {origin} is off the {size} field: X must be from 0 to {}, and Y from 0 to {}", size.width - 1, size.height - 1)]
    OriginOffField { origin: Point, size: Size },
    /// Two origins are nearer than the rules allow.
    #[error(
        "the origins {0} and {1} are too close: they must be at least {ORIGIN_DISTANCE} apart in X or in Y, the shorter way round"
    )]
    OriginsTooClose(Point, Point),
    /// The field cannot hold origins that are far enough apart, or the seed's draws found none.
    #[non_exhaustive]
    #[error(
        "found no room for {warriors} warriors {ORIGIN_DISTANCE} squares apart on a {size} field: use a larger field"
    )]
    NoRoom { warriors: usize, size: Size },
    /// The program with this number has more cells than the limit.
    #[non_exhaustive]
    #[error("warrior {} has {cells} cells, and the limit is {limit}", warrior + 1)]
    TooManyCells { warrior: usize, cells: usize, limit: u16 },
}

impl Settings {
    /// The allowed lengths of each side of the field.
    pub const SIDES: RangeInclusive<u64> = 16..=1024;
    /// The allowed tick limits.
    pub const TICK_LIMITS: RangeInclusive<u64> = 1..=u32::MAX as u64;
    /// The allowed thread limits.
    pub const THREAD_LIMITS: RangeInclusive<u64> = 1..=u16::MAX as u64;
    /// The allowed Life periods.
    pub const LIFE_PERIODS: RangeInclusive<u64> = 1..=u16::MAX as u64;
    /// The allowed numbers of wild patterns.
    pub const WILD_PATTERNS: RangeInclusive<u64> = 0..=1000;
    /// The allowed cell limits.
    pub const CELL_LIMITS: RangeInclusive<u64> = 1..=(PLOT_SIDE * PLOT_SIDE) as u64;
    /// The allowed reaches.
    pub const REACHES: RangeInclusive<u64> = 1..=Self::NO_REACH as u64;
    /// A reach that covers every field, and so stands for no limit.
    pub const NO_REACH: u16 = 1024;

    /// The reach, unless it covers the whole field.
    pub fn limited_reach(&self) -> Option<u16> {
        (self.reach < self.size.width.max(self.size.height) / 2).then_some(self.reach)
    }

    /// Checks that the settings are allowed for a battle of this many warriors.
    pub fn check(&self, warriors: usize) -> Result<(), SetupError> {
        let value = warriors as u64;
        let range = 1..=MAX_WARRIORS as u64;
        if !range.contains(&value) {
            return Err(SetupError::OutOfRange { setting: "the number of warriors", value, range });
        }
        for entry in Setting::ALL {
            if let Some((setting, value)) = entry.out_of_range(entry.get(self)) {
                return Err(SetupError::OutOfRange { setting, value, range: entry.range.clone() });
            }
        }
        self.check_origins(warriors)
    }

    fn check_origins(&self, warriors: usize) -> Result<(), SetupError> {
        let Self { size, ref origins, .. } = *self;
        if !origins.is_empty() && origins.len() != warriors {
            return Err(SetupError::OriginCount { warriors, origins: origins.len() });
        }
        for (index, &origin) in origins.iter().enumerate() {
            if origin.x >= size.width || origin.y >= size.height {
                return Err(SetupError::OriginOffField { origin, size });
            }
            if let Some(&near) = origins[..index].iter().find(|&&other| !size.apart(other, origin, ORIGIN_DISTANCE)) {
                return Err(SetupError::OriginsTooClose(near, origin));
            }
        }
        // Each origin keeps a square to itself, and a line round the field crosses only whole ones.
        let [width, height, side] = [size.width, size.height, ORIGIN_DISTANCE].map(usize::from);
        let room = (width * (height / side)).min(height * (width / side)) / side;
        if warriors > room { Err(SetupError::NoRoom { warriors, size }) } else { Ok(()) }
    }
}
