//! The table of settings. Flags, JSON, links and forms are all made from it.

use std::fmt;
use std::ops::RangeInclusive;

use super::Settings;
use crate::Size;

/// One of the [`Settings`], for code that treats them all alike. Origins are not among them, since they belong to
/// one battle's warriors.
///
/// ```
/// use corelife_vm::{Setting, SettingValue, Settings};
///
/// let mut settings = Settings::default();
/// Setting::named("ticks").unwrap().set(&mut settings, SettingValue::Number(500))?;
/// assert_eq!(settings.tick_limit, 500);
/// # Ok::<(), corelife_vm::BadSetting>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in JSON, such as `max_threads`.
    pub name: &'static str,
    /// Its name in a sentence, such as "the thread limit".
    pub title: &'static str,
    /// What it decides, in one line. For a switch, what turning it off does.
    pub help: &'static str,
    /// The allowed numbers, or lengths of a side. A switch has 0 to 1.
    pub range: RangeInclusive<u64>,
    /// The number that stands for no limit, if there is one. It is `none` in a flag, and `null` in JSON.
    pub no_limit: Option<u64>,
    read: fn(&Settings) -> SettingValue,
    /// Only given a value that is allowed.
    write: fn(&mut Settings, SettingValue),
}

/// What a [`Setting`] is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SettingValue {
    /// A width and a height.
    Size(Size),
    /// A count.
    Number(u64),
    /// On or off.
    Switch(bool),
}

/// A value of the wrong kind for its setting, or outside its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{} must be {}, not {value}", setting.title, setting.allowed())]
pub struct BadSetting {
    /// The setting.
    pub setting: &'static Setting,
    /// The value that was refused.
    pub value: SettingValue,
}

macro_rules! setting {
    ($name:literal, $kind:ident($field:ident), $range:expr, $title:literal, $help:literal) => {
        Setting {
            name: $name,
            title: $title,
            help: $help,
            range: $range,
            no_limit: None,
            read: |settings| SettingValue::$kind(settings.$field as _),
            write: |settings, value| {
                if let SettingValue::$kind(value) = value {
                    settings.$field = value as _;
                }
            },
        }
    };
}

impl Setting {
    /// Every setting, in the order in which JSON has them. A later release may have more.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        setting!("size", Size(size), Settings::SIDES, "the field's size", "The field, each side from 16 to 1024"),
        setting!("ticks", Number(tick_limit), Settings::TICK_LIMITS, "the tick limit", "The tick after which area decides"),
        setting!("max_threads", Number(thread_limit), Settings::THREAD_LIMITS, "the thread limit", "The most threads a warrior may have"),
        setting!("life", Switch(life), 0..=1, "Life", "Fight with no Life on the field"),
        setting!("life_period", Number(life_period), Settings::LIFE_PERIODS, "the Life period", "Ticks to a generation of Life"),
        setting!("wild", Number(wild_patterns), Settings::WILD_PATTERNS, "the number of wild patterns", "Wild patterns at the start"),
        setting!("max_cells", Number(cell_limit), Settings::CELL_LIMITS, "the cell limit", "The most cells a program may have"),
        Setting {
            no_limit: Some(Settings::NO_REACH as u64),
            ..setting!("reach", Number(reach), Settings::REACHES, "the reach", "How far from itself a thread can change the field")
        },
    ];

    /// The setting with this name in JSON.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|setting| setting.name == name)
    }

    /// Its value in these settings.
    pub fn get(&self, settings: &Settings) -> SettingValue {
        (self.read)(settings)
    }

    /// Its value unless it is set, which also tells what kind of value it takes.
    pub fn default_value(&self) -> SettingValue {
        self.get(&Settings::default())
    }

    /// Whether a value is the one that stands for no limit.
    pub fn is_unlimited(&self, value: SettingValue) -> bool {
        self.no_limit.map(SettingValue::Number) == Some(value)
    }

    /// Changes it, if the value is allowed.
    pub fn set(&'static self, settings: &mut Settings, value: SettingValue) -> Result<(), BadSetting> {
        let is_same_kind = std::mem::discriminant(&value) == std::mem::discriminant(&self.default_value());
        if !is_same_kind || self.out_of_range(value).is_some() {
            return Err(BadSetting { setting: self, value });
        }
        (self.write)(settings, value);
        Ok(())
    }

    /// The number in a value that is not allowed, and what it is called.
    pub(super) fn out_of_range(&self, value: SettingValue) -> Option<(&'static str, u64)> {
        let check = |title, number| (!self.range.contains(&number)).then_some((title, number));
        match value {
            SettingValue::Size(Size { width, height }) => {
                check("the field's width", width.into()).or(check("the field's height", height.into()))
            }
            SettingValue::Number(number) => check(self.title, number),
            SettingValue::Switch(_) => None,
        }
    }

    /// The values that it takes, to follow "must be".
    pub fn allowed(&self) -> String {
        let low = self.range.start();
        let high = self.range.end();
        match self.default_value() {
            SettingValue::Size(_) => format!("a width and a height, each from {low} to {high}"),
            SettingValue::Number(_) => format!("a whole number from {low} to {high}"),
            SettingValue::Switch(_) => "on or off".into(),
        }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Setting {}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(f, "{}x{}", size.width, size.height),
            Self::Number(number) => write!(f, "{number}"),
            Self::Switch(is_on) => f.write_str(if *is_on { "on" } else { "off" }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_setting_holds_the_ends_of_its_range_and_changes_no_other() {
        for setting in Setting::ALL {
            for end in [*setting.range.start(), *setting.range.end()] {
                let value = match setting.default_value() {
                    SettingValue::Size(_) => SettingValue::Size(Size::new(end as u16, 20)),
                    SettingValue::Number(_) => SettingValue::Number(end),
                    SettingValue::Switch(_) => SettingValue::Switch(end == 1),
                };
                let mut settings = Settings::default();
                setting.set(&mut settings, value).unwrap();
                for other in Setting::ALL {
                    assert_eq!(other.get(&settings), if other == setting { value } else { other.default_value() });
                }
            }
        }
    }

    #[test]
    fn a_value_that_does_not_fit_changes_nothing() {
        let mut settings = Settings::default();
        let threads = Setting::named("max_threads").unwrap();
        let refusal = threads.set(&mut settings, SettingValue::Number(65537)).unwrap_err();
        assert_eq!(refusal.to_string(), "the thread limit must be a whole number from 1 to 65535, not 65537");
        assert!(threads.set(&mut settings, SettingValue::Switch(true)).is_err());
        assert_eq!(settings, Settings::default());
    }
}
