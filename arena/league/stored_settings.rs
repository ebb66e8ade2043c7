//! Battle settings as shards, hills and the evolver's state hold them.

use corelife_vm::{Settings, Size};
use serde::{Deserialize, Serialize};

/// The fields have the names of the flags. Origins are never fixed in a league.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredSettings {
    pub size: [u16; 2],
    pub ticks: u32,
    pub max_threads: u16,
    pub life: bool,
    pub life_period: u16,
    pub wild: u16,
}

impl From<&Settings> for StoredSettings {
    fn from(settings: &Settings) -> Self {
        Self {
            size: [settings.size.width, settings.size.height],
            ticks: settings.tick_limit,
            max_threads: settings.thread_limit,
            life: settings.life,
            life_period: settings.life_period,
            wild: settings.wild_patterns,
        }
    }
}

impl StoredSettings {
    /// Each setting as the user would give it, to say where two sets of them differ.
    pub fn in_words(&self) -> [String; 6] {
        let Self { size: [width, height], ticks, max_threads, life, life_period, wild } = *self;
        [
            format!("--size {width}x{height}"),
            format!("--ticks {ticks}"),
            format!("--max-threads {max_threads}"),
            if life { "Life" } else { "--no-life" }.into(),
            format!("--life-period {life_period}"),
            format!("--wild {wild}"),
        ]
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.size, settings.tick_limit, settings.thread_limit) =
            (Size::new(self.size[0], self.size[1]), self.ticks, self.max_threads);
        (settings.life, settings.life_period, settings.wild_patterns) = (self.life, self.life_period, self.wild);
        settings
    }
}
