//! A battle as a link holds it.

use std::collections::BTreeMap;

use corelife_text as text;
use corelife_vm::{Point, Setting, SettingValue, Settings, Size};
use corelife_warriors::{Entrant, Origin, Rejected, Source, all_built_in_names};
use serde::{Deserialize, Serialize};

use super::LinkError;
use crate::battle::bout::Bout;

/// The most characters of a link's own text that an error repeats.
const LONGEST_QUOTE: usize = 120;

/// A battle, and the moment of it that is shown first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedBattle {
    pub warriors: Vec<SharedWarrior>,
    pub settings: Settings,
    pub seed: u64,
    /// How many ticks have passed when it opens.
    pub tick: u32,
    /// Whether it opens at its end, whatever [`Self::tick`] says.
    pub to_end: bool,
}

/// A warrior, not yet assembled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedWarrior {
    /// What it is called if its source has no `.name`.
    pub name: String,
    pub source: String,
}

impl SharedBattle {
    /// These warriors' battle, from its start.
    pub fn new(warriors: Vec<SharedWarrior>, settings: Settings, seed: u64) -> Self {
        Self { warriors, settings, seed, tick: 0, to_end: false }
    }

    /// This bout, from its start.
    pub fn of(bout: &Bout) -> Self {
        Self::new(bout.entrants.iter().map(SharedWarrior::from).collect(), bout.settings.clone(), bout.seed)
    }

    /// The tick to go to when it opens. No battle goes past the largest.
    pub fn opening_tick(&self) -> u32 {
        if self.to_end { u32::MAX } else { self.tick }
    }

    /// Assembles the warriors for the battle's settings.
    pub fn bout(&self) -> Result<Bout, Rejected> {
        let entrants = self.warriors.iter().map(|warrior| warrior.to_source().into_entrant_for(&self.settings, &[]));
        Ok(Bout { entrants: entrants.collect::<Result<_, _>>()?, settings: self.settings.clone(), seed: self.seed })
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let changed = Setting::ALL.iter().filter(|setting| setting.get(&self.settings) != setting.default_value());
        let stored = StoredBattle {
            warriors: self.warriors.iter().map(StoredWarrior::from).collect(),
            settings: changed.map(|setting| (setting.name.into(), setting.get(&self.settings).into())).collect(),
            origins: self.settings.origins.iter().map(|origin| [origin.x, origin.y]).collect(),
            seed: self.seed,
            tick: self.tick,
        };
        serde_json::to_vec(&stored).expect("it is only text and numbers")
    }

    pub(super) fn from_json(json: &[u8]) -> Result<Self, LinkError> {
        let stored: StoredBattle = serde_json::from_slice(json).map_err(invalid)?;
        let mut settings = Settings::default();
        for (name, value) in stored.settings {
            let setting = Setting::named(&name).ok_or_else(|| newer("setting", &name))?;
            setting.set(&mut settings, value.into()).map_err(invalid)?;
        }
        settings.origins = stored.origins.into_iter().map(|[x, y]| Point::new(x, y)).collect();
        settings.check(stored.warriors.len()).map_err(LinkError::Setup)?;
        let warriors = stored.warriors.into_iter().map(SharedWarrior::try_from).collect::<Result<_, _>>()?;
        Ok(Self { tick: stored.tick, ..Self::new(warriors, settings, stored.seed) })
    }
}

impl SharedWarrior {
    /// Its source, ready to assemble. It is in no file, so saving it cannot replace one.
    pub fn to_source(&self) -> Source {
        let own = || Source { origin: Origin::Draft(self.name.clone()), text: self.source.clone() };
        self.as_built_in().unwrap_or_else(own)
    }

    fn as_built_in(&self) -> Option<Source> {
        all_built_in_names().filter_map(Source::built_in).find(|built_in| built_in.text == self.source)
    }
}

impl From<&Entrant> for SharedWarrior {
    fn from(entrant: &Entrant) -> Self {
        Self { name: entrant.warrior.name.clone(), source: entrant.standalone_source() }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredBattle {
    warriors: Vec<StoredWarrior>,
    /// Only those that differ from the defaults, so that a later setting does not shut out an older page.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    settings: BTreeMap<String, StoredValue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    origins: Vec<[u16; 2]>,
    seed: u64,
    tick: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a warrior must be a built-in's name, or a name and a source")]
enum StoredWarrior {
    /// A built-in's program never changes, so its name is enough.
    BuiltIn(String),
    Written(SharedWarrior),
}

impl From<&SharedWarrior> for StoredWarrior {
    fn from(warrior: &SharedWarrior) -> Self {
        match warrior.as_built_in() {
            Some(built_in) => Self::BuiltIn(built_in.origin.to_string()),
            None => Self::Written(warrior.clone()),
        }
    }
}

impl TryFrom<StoredWarrior> for SharedWarrior {
    type Error = LinkError;

    fn try_from(stored: StoredWarrior) -> Result<Self, LinkError> {
        match stored {
            StoredWarrior::Written(warrior) => Ok(warrior),
            StoredWarrior::BuiltIn(name) => {
                Entrant::built_in(&name).map(|entrant| Self::from(&entrant)).ok_or_else(|| newer("built-in", &name))
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a setting must be a pair, a whole number, true or false")]
enum StoredValue {
    Size([u16; 2]),
    Number(u64),
    Switch(bool),
}

impl From<SettingValue> for StoredValue {
    fn from(value: SettingValue) -> Self {
        match value {
            SettingValue::Size(size) => Self::Size([size.width, size.height]),
            SettingValue::Number(number) => Self::Number(number),
            SettingValue::Switch(is_on) => Self::Switch(is_on),
        }
    }
}

impl From<StoredValue> for SettingValue {
    fn from(value: StoredValue) -> Self {
        match value {
            StoredValue::Size([width, height]) => Self::Size(Size::new(width, height)),
            StoredValue::Number(number) => Self::Number(number),
            StoredValue::Switch(is_on) => Self::Switch(is_on),
        }
    }
}

pub(super) fn invalid(cause: impl ToString) -> LinkError {
    LinkError::Invalid(quoted(&cause.to_string()))
}

fn newer(what: &str, name: &str) -> LinkError {
    LinkError::Newer(format!("a {what} called `{}`", quoted(name)))
}

fn quoted(words: &str) -> String {
    text::printable(&text::shortened(words, LONGEST_QUOTE))
}
