//! The flags and arguments that every command that fights has in common.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use corelife_vm::{Point, Settings, Size};

use super::terminal;
use crate::bout::Bout;
use crate::files;
use crate::league::Workers;
use crate::roster::{self, Entrant, Source};

pub(super) const JOBS: RangeInclusive<u64> = 1..=1024;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Battle settings")]
pub(super) struct SettingsArgs {
    /// Decides every random draw [default: one is chosen and printed]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0..=u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The field, each side from 16 to 1024 [default: 100x100]
    #[arg(long, value_name = "WxH", value_parser = field_size)]
    size: Option<Size>,

    /// The tick after which area decides [default: 4000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(Settings::TICK_LIMITS), allow_negative_numbers = true)]
    ticks: Option<u32>,

    /// The most threads a warrior may have [default: 64]
    #[arg(long, value_name = "N", value_parser = whole_number::<u16>(Settings::THREAD_LIMITS), allow_negative_numbers = true)]
    max_threads: Option<u16>,

    /// Ticks to a generation of Life [default: 8]
    #[arg(long, value_name = "N", value_parser = whole_number::<u16>(Settings::LIFE_PERIODS), allow_negative_numbers = true)]
    life_period: Option<u16>,

    /// Wild patterns at the start [default: 3]
    #[arg(long, value_name = "N", value_parser = whole_number::<u16>(Settings::WILD_PATTERNS), allow_negative_numbers = true)]
    wild: Option<u16>,

    /// Fight with no Life on the field
    #[arg(long)]
    no_life: bool,

    /// CPU cores to use; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl SettingsArgs {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.size = self.size.unwrap_or(settings.size);
        settings.tick_limit = self.ticks.unwrap_or(settings.tick_limit);
        settings.thread_limit = self.max_threads.unwrap_or(settings.thread_limit);
        settings.life_period = self.life_period.unwrap_or(settings.life_period);
        settings.wild_patterns = self.wild.unwrap_or(settings.wild_patterns);
        settings.life = !self.no_life;
        settings
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// The given seed, or a new one.
    pub fn choose_seed(&self) -> u64 {
        self.seed.unwrap_or_else(new_seed)
    }

    pub fn workers(&self) -> Result<Workers> {
        Workers::new(self.jobs.and_then(NonZeroUsize::new))
    }
}

/// The settings of a command whose warriors are fixed.
#[derive(clap::Args, Clone, Default)]
pub(super) struct BoutArgs {
    #[command(flatten)]
    pub settings: SettingsArgs,

    /// A warrior's origin; give it once for each warrior [default: random]
    #[arg(long, value_name = "X,Y", value_parser = origin, allow_hyphen_values = true)]
    at: Vec<Point>,
}

impl BoutArgs {
    pub fn bout(&self, entrants: Vec<Entrant>) -> Result<Bout> {
        let mut settings = self.settings.settings();
        settings.origins.clone_from(&self.at);
        settings.check(entrants.len())?;
        Ok(Bout { entrants, settings, seed: self.settings.choose_seed() })
    }
}

/// Assembles every warrior, and reports all that cannot be found or do not assemble.
pub(super) fn load_entrants(arguments: &[PathBuf]) -> Result<Vec<Entrant>> {
    // Standard input can be read only once, but may stand for several warriors.
    let stdin = arguments.iter().find(|path| files::is_dash(path)).map(|path| Source::read(path)).transpose()?;
    let entrants = terminal::try_all(arguments.iter().map(|path| {
        let source = match &stdin {
            Some(source) if files::is_dash(path) => source.clone(),
            _ => Source::find(path)?,
        };
        Ok(source.into_entrant()?)
    }))?;
    terminal::show_warnings(&entrants);
    Ok(entrants)
}

/// As [`load_entrants`], with each folder standing for the `.cl` files in it.
pub(super) fn load_field(arguments: &[PathBuf]) -> Result<Vec<Entrant>> {
    load_entrants(&files::expand_folders(arguments, "cl")?)
}

/// A field with every built-in before it, if they are wanted.
pub(super) fn with_built_ins(wanted: bool, field: Vec<Entrant>) -> Vec<Entrant> {
    if wanted { roster::built_ins().into_iter().chain(field).collect() } else { field }
}

/// A seed for a command that was given none, short enough to type.
pub(super) fn new_seed() -> u64 {
    fastrand::u32(..).into()
}

/// A parser for a flag whose refusal states the allowed range.
pub(super) fn whole_number<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        let refusal = || format!("it must be a whole number from {} to {}", range.start(), range.end());
        number.and_then(|number| T::try_from(number).ok()).ok_or_else(refusal)
    }
}

/// `WxH`, or one number for a square.
pub(super) fn dimensions<T: TryFrom<u64>>(text: &str, sides: RangeInclusive<u64>) -> Result<(T, T), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = whole_number::<T>(sides.clone());
    let refusal = || format!("write it as WxH, with each side from {} to {}", sides.start(), sides.end());
    side(width).ok().zip(side(height).ok()).ok_or_else(refusal)
}

fn field_size(text: &str) -> Result<Size, String> {
    dimensions(text, Settings::SIDES).map(|(width, height)| Size::new(width, height))
}

fn origin(text: &str) -> Result<Point, String> {
    let number = whole_number(0..=u16::MAX.into());
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(number(x).ok()?, number(y).ok()?)));
    point.ok_or_else(|| "write it as X,Y, each from 0 to one less than the field's side".into())
}
