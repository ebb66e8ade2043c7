//! Authors' names and keys.

use corelife_text::printable;
use sha2::{Digest, Sha256};

use crate::error::{Refusal, Result, require};

pub(crate) const LONGEST_NAME: usize = 40;

/// The name under which someone enters warriors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Author {
    pub(crate) name: String,
    pub(crate) account: String,
}

impl Author {
    /// The name as it is shown.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What all spellings of the name have in common: its letters and digits, in lower case.
    pub fn account(&self) -> &str {
        &self.account
    }
}

impl std::str::FromStr for Author {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        require(name.chars().count() <= LONGEST_NAME && printable(&name) == name, || Refusal::BadAuthor)?;
        Ok(Self { account: account_of(&name).ok_or(Refusal::BadAuthor)?, name })
    }
}

/// Spaces, punctuation and invisible characters are left out, so that they cannot make a second `Ann Lee`.
pub(crate) fn account_of(name: &str) -> Option<String> {
    let account: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    (!account.is_empty()).then_some(account)
}

pub(crate) fn new_key() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(hex(&bytes))
}

/// A key is 128 random bits, so it needs neither a salt nor a slow hash.
pub(crate) fn hash_of(key: &str) -> String {
    hex(&Sha256::digest(key.trim()))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_share_an_account() {
        let account = |name: &str| name.parse::<Author>().map(|author| author.account).ok();
        for name in ["Ann Lee", "  ann \t LEE ", "Ann-Lee.", "Ann\u{a0}Lee"] {
            assert_eq!(account(name).as_deref(), Some("annlee"), "{name:?}");
        }
        assert_eq!(account("Åsa 李").as_deref(), Some("åsa李"));
        for name in ["", " ", "?!", "a\x1b[2J", "a\u{202e}b", &"a".repeat(41)] {
            assert_eq!(account(name), None, "{name:?}");
        }
    }
}
