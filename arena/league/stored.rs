//! Opening the JSON files that leagues keep: telling the format and version, and bounding what a bad one can cost.

use std::fmt;
use std::marker::PhantomData;

use anyhow::{Result, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::text::{printable, shortened};

/// One of our formats. Its files are objects with a `format` and a `version`.
pub(super) struct JsonFormat {
    pub name: &'static str,
    pub version: u64,
    /// What a file of it is, to follow "it is not".
    pub what: &'static str,
}

impl JsonFormat {
    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        #[derive(Deserialize)]
        struct Label {
            format: Option<String>,
        }
        #[derive(Deserialize)]
        struct Edition {
            version: Option<u64>,
        }
        // PowerShell saves redirected output as UTF-16, or with a byte order mark.
        let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..]);
        let decoded = is_utf16.then(|| encoding_rs::UTF_16LE.decode(bytes).0);
        let bytes = decoded.as_deref().map_or(bytes, str::as_bytes);
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match bytes.trim_ascii_start() {
            [] => bail!("it is empty"),
            [b'{', ..] => {}
            _ => bail!("it is not {}", self.what),
        }
        let label: Label = serde_json::from_slice(bytes).map_err(damaged)?;
        ensure!(label.format.as_deref() == Some(self.name), "it is not {}", self.what);
        match serde_json::from_slice::<Edition>(bytes).map_err(damaged)?.version {
            None | Some(0) => bail!("it has no version"),
            Some(version) if version > self.version => bail!(
                "it is from a newer release (version {version}; this one reads up to {}); upgrade corelife",
                self.version
            ),
            Some(_) => serde_json::from_slice(bytes).map_err(damaged),
        }
    }
}

fn damaged(error: serde_json::Error) -> anyhow::Error {
    let cause = printable(&shortened(&error.to_string(), 120));
    anyhow!("it is damaged or cut short, on line {}: {cause}", error.line())
}

/// For `deserialize_with`: a list that is refused as soon as it passes `MOST`, and not once it has filled memory.
pub(super) fn at_most<'de, const MOST: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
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
