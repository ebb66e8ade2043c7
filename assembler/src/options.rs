//! What a source is assembled for: the battle's settings, and new values for its constants.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use corelife_vm::{Preset, Setting, SettingValue, Settings};

use crate::{diagnostic::quote, lexer};

/// The names of the settings in source, each with its meaning. [`setting`] has their values in the same order.
pub(crate) const SETTING_NAMES: [(&str, &str); 7] = [
    ("WIDTH", "the field's width"),
    ("HEIGHT", "the field's height"),
    ("MAX_THREADS", "the most threads that a warrior may have"),
    ("LIFE_PERIOD", "the ticks to a generation of Life"),
    ("TICKS", "the tick limit"),
    ("MAX_CELLS", "the most cells that a program may have"),
    ("REACH", "how far from itself a thread can change the field, which is at most half the longer side"),
];

/// The value of the setting with this name in source.
pub(crate) fn setting(settings: &Settings, name: &str) -> Option<i64> {
    let index = SETTING_NAMES.iter().position(|known| known.0.eq_ignore_ascii_case(name))?;
    let values: [u32; SETTING_NAMES.len()] = [
        settings.size.width.into(),
        settings.size.height.into(),
        settings.thread_limit.into(),
        settings.life_period.into(),
        settings.tick_limit,
        settings.cell_limit.into(),
        settings.reach.min(settings.size.width.max(settings.size.height) / 2).into(),
    ];
    Some(values[index].into())
}

/// The settings that source can read, and the constants to override. The default has the settings of the source's
/// `.preset`, or else the standard ones.
///
/// ```
/// use corelife_assembler::{Options, assemble_with};
///
/// let mut settings = corelife_vm::Settings::default();
/// settings.size.width = 64;
/// let options = Options::new(&settings).define("STEP", 5);
/// let assembly = assemble_with(".const STEP 3 in 1..9\nnop (STEP,WIDTH/2)", "w", &options);
/// assert_eq!(assembly.warrior.unwrap().load_form(corelife_assembler::Form::Rows), ".name w\nnop (5,32)\n");
/// assert_eq!(assembly.constants[0].range, Some(1..=9));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Values in the place of those of the source's preset.
    settings: Vec<(&'static Setting, SettingValue)>,
    defines: Vec<Define>,
}

impl Options {
    /// For a battle with these settings, whatever preset the source names.
    pub fn new(settings: &Settings) -> Self {
        Self::changing(Setting::ALL.iter().map(|setting| (setting, setting.get(settings))))
    }

    /// For the source's own preset, with these changes.
    pub fn changing(settings: impl IntoIterator<Item = (&'static Setting, SettingValue)>) -> Self {
        Self { settings: settings.into_iter().collect(), defines: Vec::new() }
    }

    /// The settings for a source that names this preset, or none. A value outside its range is not used.
    pub fn settings_for(&self, preset: Option<&Preset>) -> Settings {
        let mut settings = preset.unwrap_or(Preset::STANDARD).settings();
        for &(setting, value) in &self.settings {
            let _ = setting.set(&mut settings, value);
        }
        settings
    }

    /// Gives a `.const` this value in place of its own, even outside its range. Of two values, the later counts.
    /// Source with no such constant is unchanged; [`Assembly::constants`](crate::Assembly::constants) shows which has.
    #[must_use]
    pub fn define(self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.with_defines([Define::new(name, value)])
    }

    /// As [`define`](Self::define), for each of these.
    #[must_use]
    pub fn with_defines(mut self, defines: impl IntoIterator<Item = Define>) -> Self {
        self.defines.extend(defines);
        self
    }

    pub(crate) fn defined(&self, name: &str) -> Option<Value> {
        value_for(&self.defines, name)
    }
}

pub(crate) fn value_for(defines: &[Define], name: &str) -> Option<Value> {
    defines.iter().rfind(|define| define.name.eq_ignore_ascii_case(name)).map(|define| define.value)
}

/// What a constant stands for. It prints as source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// The same in X and in Y.
    Number(i64),
    /// X and Y.
    Pair(i64, i64),
}

impl Value {
    /// The number, unless it is a pair.
    pub fn number(self) -> Option<i64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Pair(x, y) => write!(f, "({x},{y})"),
        }
    }
}

/// A `.const` of an assembled source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constant {
    /// As it is spelled where it is defined.
    pub name: String,
    /// The value that was used. `None` if it depends on the cell that uses it, or has an error.
    pub value: Option<Value>,
    /// Where it may be tuned. A range is never empty, and its constant is a number unless it was overridden by a pair.
    pub range: Option<RangeInclusive<i64>>,
}

impl Constant {
    /// Whether this is its name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// A new value for a constant. As text it is `STEP=-7` or `CAMP=(50,0)`, where the parentheses may be left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Define {
    /// The constant's name, in any letter case.
    pub name: String,
    /// Its new value.
    pub value: Value,
}

impl Define {
    /// This value for this constant.
    pub fn new(name: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

impl fmt::Display for Define {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// Why text is not `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefineError {
    /// There is no `=`.
    #[error("expected NAME=VALUE, as in STEP=7")]
    NoValue,
    /// What stands before the `=`.
    #[error("{} is not a name: use letters, digits and `_`, and no digit first", quote(.0))]
    BadName(String),
    /// What stands after it.
    #[error("{} is not a whole number in 64 bits, or a pair such as (50,0)", quote(.0))]
    BadValue(String),
}

impl FromStr for Define {
    type Err = DefineError;

    fn from_str(text: &str) -> Result<Self, DefineError> {
        let (name, text) = text.split_once('=').ok_or(DefineError::NoValue)?;
        let name = name.trim();
        let text = text.trim();
        if !lexer::is_name(name) {
            return Err(DefineError::BadName(name.into()));
        }
        let number = |digits: &str| digits.trim().parse().map_err(|_| DefineError::BadValue(text.into()));
        let inside = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
        Ok(match inside.split_once(',') {
            Some((x, y)) => Self::new(name, Value::Pair(number(x)?, number(y)?)),
            None => Self::new(name, number(inside)?),
        })
    }
}
