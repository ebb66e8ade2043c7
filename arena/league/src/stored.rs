//! Opening the JSON files that leagues keep: telling the format and version, and bounding what a bad one can cost.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use corelife_text::{printable, shortened};
use serde::de::{DeserializeOwned, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::stored_settings::UNKNOWN_SETTING;

const FIRST_LOOK_BYTES: usize = 4096;

/// Why a stored file cannot be opened. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FormatError {
    #[error("it is empty")]
    Empty,
    #[error("it is not {expected}")]
    OtherFormat { expected: &'static str },
    #[error("it has no version")]
    NoVersion,
    #[error("it is from a newer release (version {version}; this one reads up to {newest}); upgrade corelife")]
    Newer { version: u64, newest: u64 },
    #[error("it is damaged or cut short, on line {line}: {cause}")]
    Syntax { line: usize, cause: String },
    /// It is well-formed JSON whose parts do not agree, or that has a setting that this release does not know.
    #[error("{0}")]
    Inconsistent(String),
}

impl FormatError {
    /// [`Self::Inconsistent`], unless a condition holds.
    pub(crate) fn unless(holds: bool, fault: impl fmt::Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Inconsistent(fault.to_string())) }
    }
}

/// One of our formats. Its files are objects with a `format` and a `version`.
pub(crate) struct JsonFormat {
    pub name: &'static str,
    pub version: u64,
    /// What a file of it is, to follow "it is not".
    pub what: &'static str,
}

impl JsonFormat {
    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FormatError> {
        // Decoding can take more memory than the file, so one that is wrong from its start is refused first.
        if let Some(start) = bytes.get(..FIRST_LOOK_BYTES).map(as_text)
            && Header::read(start.as_bytes()).is_err_and(|error| !error.is_eof())
        {
            self.check_header(start.as_bytes())?;
        }
        let text = as_text(bytes);
        self.check_header(text.as_bytes())?;
        serde_json::from_str(&text).map_err(syntax_error)
    }

    fn check_header(&self, text: &[u8]) -> Result<(), FormatError> {
        let other_format = FormatError::OtherFormat { expected: self.what };
        let header = match text.trim_ascii_start() {
            [] => return Err(FormatError::Empty),
            [b'{', ..] => Header::read(text).map_err(syntax_error)?,
            _ => return Err(other_format),
        };
        match header.version {
            _ if header.format.as_deref() != Some(self.name) => Err(other_format),
            None | Some(0) => Err(FormatError::NoVersion),
            Some(version) if version > self.version => Err(FormatError::Newer { version, newest: self.version }),
            Some(_) => Ok(()),
        }
    }
}

/// PowerShell saves redirected output as UTF-16, or with a byte order mark.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn syntax_error(error: serde_json::Error) -> FormatError {
    let cause = printable(&shortened(&error.to_string(), 140));
    if cause.starts_with(UNKNOWN_SETTING) {
        FormatError::Inconsistent(cause)
    } else {
        FormatError::Syntax { line: error.line(), cause }
    }
}

/// A file's format and version. Reading stops once it has both, and they come first in the files that we write.
#[derive(Default)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

impl Header {
    fn read(text: &[u8]) -> serde_json::Result<Self> {
        let mut header = Self::default();
        let reading = serde_json::Deserializer::from_slice(text).deserialize_map(&mut header);
        // The reader takes it for a fault that the rest was left unread.
        if header.is_complete() { Ok(header) } else { reading.map(|()| header) }
    }

    fn is_complete(&self) -> bool {
        self.format.is_some() && self.version.is_some()
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while !self.is_complete()
            && let Some(name) = fields.next_key::<String>()?
        {
            match name.as_str() {
                "format" => self.format = fields.next_value()?,
                "version" => self.version = fields.next_value()?,
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

/// For `deserialize_with`: a list that is refused as soon as it passes `MOST`, and not once it has filled memory.
pub(crate) fn at_most<'de, const MOST: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(usize, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = source.next_element()? {
                if list.len() == self.0 {
                    return Err(A::Error::custom(format_args!("a list is longer than its limit of {}", self.0)));
                }
                list.push(item);
            }
            Ok(list)
        }
    }
    deserializer.deserialize_seq(Bounded(MOST, PhantomData))
}

/// For `serde(default)`: the warriors in a battle, in a file from before melees.
pub(crate) fn duel() -> usize {
    2
}
