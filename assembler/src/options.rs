//! What a source is assembled for: the battle's settings, and new values for its constants.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use corelife_vm::Settings;

use crate::{diagnostic::quote, lexer};

/// The names of the settings in source, each with its meaning. [`Options::settings`] is in the same order.
pub(crate) const SETTING_NAMES: [(&str, &str); 5] = [
    ("WIDTH", "the field's width"),
    ("HEIGHT", "the field's height"),
    ("MAX_THREADS", "the most threads that a warrior may have"),
    ("LIFE_PERIOD", "the ticks to a generation of Life"),
    ("TICKS", "the tick limit"),
];

/// The settings that source can read, and the constants to override. The default has the default settings.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    settings: [i64; 5],
    defines: Vec<Define>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(&Settings::default())
    }
}

impl Options {
    /// For a battle with these settings.
    pub fn new(settings: &Settings) -> Self {
        let [width, height, threads, period] =
            [settings.size.width, settings.size.height, settings.thread_limit, settings.life_period].map(i64::from);
        Self { settings: [width, height, threads, period, settings.tick_limit.into()], defines: Vec::new() }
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

    pub(crate) fn setting(&self, name: &str) -> Option<i64> {
        SETTING_NAMES.iter().position(|known| known.0.eq_ignore_ascii_case(name)).map(|index| self.settings[index])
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
