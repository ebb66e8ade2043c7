//! Names for settings. Once released, a preset never changes.

use super::Settings;
use crate::Size;

/// A game: a name for settings.
///
/// ```
/// let nano = corelife_vm::Preset::named("nano").unwrap();
/// assert_eq!(nano.settings().cell_limit, 6);
/// ```
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// In lower case.
    pub name: &'static str,
    /// What sets it apart, in one line.
    pub summary: &'static str,
    side: u16,
    ticks: u32,
    threads: u16,
    life_period: u16,
    wild: u16,
    cells: u16,
    reach: u16,
}

impl Preset {
    /// The default settings.
    pub const STANDARD: &Self = &Self::ALL[0];

    /// Every preset. A later release may have more.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self { name: "standard", side: 100, ticks: 4000, threads: 64, life_period: 8, wild: 3, cells: 144, reach: Settings::NO_REACH,
            summary: "The whole plot, and 64 threads" },
        Self { name: "tiny", side: 48, ticks: 1500, threads: 16, life_period: 8, wild: 1, cells: 20, reach: Settings::NO_REACH,
            summary: "Twenty cells on a small field" },
        Self { name: "nano", side: 32, ticks: 600, threads: 8, life_period: 8, wild: 0, cells: 6, reach: Settings::NO_REACH,
            summary: "Six cells, and short battles" },
        Self { name: "near", side: 80, ticks: 4000, threads: 52, life_period: 8, wild: 0, cells: 144, reach: 8,
            summary: "Threads act only close by, so Life is the one weapon with range" },
    ];

    /// The preset with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The preset that names just these settings.
    pub fn of(settings: &Settings) -> Option<&'static Self> {
        Self::ALL.iter().find(|preset| preset.settings() == *settings)
    }

    /// The settings that it names.
    pub fn settings(&self) -> Settings {
        Settings {
            size: Size::new(self.side, self.side),
            tick_limit: self.ticks,
            thread_limit: self.threads,
            life_period: self.life_period,
            wild_patterns: self.wild,
            cell_limit: self.cells,
            reach: self.reach,
            ..Settings::default()
        }
    }
}

#[test]
fn the_standard_preset_is_the_default_and_every_preset_has_room_for_a_duel() {
    assert_eq!(Preset::STANDARD.settings(), Settings::default());
    assert!(Preset::ALL.iter().all(|preset| preset.settings().check(2).is_ok()));
}
