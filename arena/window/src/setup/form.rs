//! The seed and the settings of a battle, as they were typed. The fields come from the VM's table of settings.

use std::ops::RangeInclusive;

use corelife_vm::{Setting, SettingValue, Settings, Size};

use crate::problem::{Problem, Result};

/// A whole number.
#[derive(Clone, PartialEq)]
pub(super) struct Number {
    pub label: String,
    pub text: String,
    range: RangeInclusive<u64>,
    /// What [`NO_LIMIT`] stands for.
    no_limit: Option<u64>,
}

const NO_LIMIT: &str = "none";

impl Number {
    /// Commas are allowed, since the scoreboard shows numbers with them.
    pub fn value<T: TryFrom<u64>>(&self) -> Result<T> {
        let Self { label, text, range, no_limit } = self;
        let unlimited = no_limit.filter(|_| text.trim().eq_ignore_ascii_case(NO_LIMIT));
        let number = unlimited.or(text.trim().replace(',', "").parse().ok()).filter(|number| range.contains(number));
        (number.and_then(|number| T::try_from(number).ok())).ok_or_else(|| {
            Problem::new(format!("{label} must be a whole number from {} to {}", range.start(), range.end()))
        })
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Field {
    Size([Number; 2]),
    Number(Number),
    Switch(bool),
}

/// A setting's title as the label of a field: "the number of wild patterns" is "Wild patterns".
pub(super) fn label(setting: &Setting) -> String {
    let (first, rest) = setting.title.trim_start_matches("the ").trim_start_matches("number of ").split_at(1);
    first.to_uppercase() + rest
}

impl Field {
    fn new(setting: &Setting, settings: &Settings) -> Self {
        let number = |label, value: u64| Number {
            label,
            text: if setting.no_limit == Some(value) { NO_LIMIT.into() } else { value.to_string() },
            range: setting.range.clone(),
            no_limit: setting.no_limit,
        };
        match setting.get(settings) {
            SettingValue::Size(Size { width, height }) => {
                Self::Size([number("Width".into(), width.into()), number("Height".into(), height.into())])
            }
            SettingValue::Number(value) => Self::Number(number(label(setting), value)),
            SettingValue::Switch(is_on) => Self::Switch(is_on),
        }
    }

    pub fn numbers(&mut self) -> &mut [Number] {
        match self {
            Self::Size(sides) => sides,
            Self::Number(number) => std::slice::from_mut(number),
            Self::Switch(_) => &mut [],
        }
    }

    fn value(&self) -> Result<SettingValue> {
        Ok(match self {
            Self::Size([width, height]) => SettingValue::Size(Size::new(width.value()?, height.value()?)),
            Self::Number(number) => SettingValue::Number(number.value()?),
            Self::Switch(is_on) => SettingValue::Switch(*is_on),
        })
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Form {
    pub seed: Number,
    /// One for each of [`Setting::ALL`].
    pub fields: Vec<Field>,
}

impl Form {
    pub fn new(settings: &Settings, seed: impl ToString) -> Self {
        Self {
            seed: Number { label: "Seed".into(), text: seed.to_string(), range: 0..=u64::MAX, no_limit: None },
            fields: Setting::ALL.iter().map(|setting| Field::new(setting, settings)).collect(),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        for (setting, field) in Setting::ALL.iter().zip(&self.fields) {
            setting.set(&mut settings, field.value()?)?;
        }
        Ok(settings)
    }
}
