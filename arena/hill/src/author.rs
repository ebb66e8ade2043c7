//! Authors' names, and when two of them are the same.

use caseless::Caseless;
use corelife_text::printable;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::error::{Refusal, require};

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
}

impl std::str::FromStr for Author {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        require(name.nfc().count() <= LONGEST_NAME && printable(&name) == name, || Refusal::BadAuthor)?;
        Ok(Self { account: account_of(&name).ok_or(Refusal::BadAuthor)?, name })
    }
}

/// What all spellings of a name have in common: its letters, accents and digits, whatever their case and encoding.
/// Invisible ones are left out, and a letter that looks like a Latin one counts as that.
pub(crate) fn account_of(name: &str) -> Option<String> {
    let folded = name.nfkd().default_case_fold().nfkd();
    let letters = folded.filter(|&letter| letter.is_alphanumeric() || is_combining_mark(letter));
    // A skeleton would also turn `m` into `rn`, and make one author of Amie and Arnie.
    let plain = |letter: char| match letter.is_ascii() {
        true => letter.to_string(),
        false => skeleton(&letter.to_string()).collect(),
    };
    let account: String = letters.map(plain).collect();
    account.chars().any(|letter| !is_combining_mark(letter)).then(|| account.nfc().collect())
}

/// Equal for names that a reader could take for each other, such as `Al` and `A1`: the skeleton of Unicode's UTS 39.
pub(crate) fn looks_of(name: &str) -> String {
    let name: String = name.nfkd().collect();
    skeleton(&name).filter(|letter| !letter.is_whitespace()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn account(name: &str) -> Option<String> {
        name.parse::<Author>().map(|author| author.account).ok()
    }

    #[test]
    fn spellings_of_a_name_share_an_account() {
        let plain = ["Ann Lee", "  ann \t LEE ", "Ann-Lee.", "Ann\u{a0}Lee"];
        let disguised = ["Ann Lee\u{3164}", "Ann L\u{435}e", "Ａｎｎ Ｌｅｅ", "Ann\u{200d}Lee\u{fe0f}", "𝐀nn Lee"];
        for name in plain.into_iter().chain(disguised) {
            assert_eq!(account(name).as_deref(), Some("annlee"), "{name:?}");
        }
        for [one, other] in [["José", "Jose\u{301}"], ["Νίκος", "ΝΊΚΟΣ"], ["Weiß", "WEISS"], ["Вера", "вера"]]
        {
            assert_eq!(account(one).unwrap(), account(other).unwrap(), "{one}");
        }
        assert_eq!(account("Åsa 李").as_deref(), Some("åsa李"));
    }

    #[test]
    fn different_names_have_different_accounts() {
        for [one, other] in [["ป่าน", "ป้าน"], ["José", "Jose"], ["Amie", "Arnie"], ["कमल", "कमला"], ["דוד", "דויד"]]
        {
            assert_ne!(account(one).unwrap(), account(other).unwrap(), "{one}");
        }
    }

    #[test]
    fn a_name_must_be_short_and_visible() {
        for name in ["", " ", "?!", "\u{3164}", "\u{301}", "a\x1b[2J", "a\u{202e}b", &"a".repeat(41)] {
            assert_eq!(account(name), None, "{name:?}");
        }
    }

    #[test]
    fn names_look_alike_only_as_they_are_written() {
        for [one, other] in [["Bob", "\u{412}ob"], ["Al", "A1"], ["O'Neil", "O\u{2bc}Neil"]] {
            assert_eq!(looks_of(one), looks_of(other));
        }
        assert_ne!(looks_of("Ian"), looks_of("Lan"));
    }
}
