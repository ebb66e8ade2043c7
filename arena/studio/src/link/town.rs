//! A run of Schelling's model as plain data, for a link or for storage.

use corelife_life::segregation::{Fraction, Layout, Relocation, Settings};
use corelife_text as text;
use serde::{Deserialize, Serialize};

use super::LinkError;
use super::battle::invalid;

/// A larger town could take all of a page's memory.
const MOST_SQUARES: u32 = 1 << 20;

/// All that decides a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredTown", into = "StoredTown")]
pub struct SharedTown {
    pub settings: Settings,
    pub seed: u64,
}

impl SharedTown {
    pub(super) fn to_json(&self) -> Result<Vec<u8>, LinkError> {
        if self.is_too_large() {
            return Err(LinkError::TooLargeToShare);
        }
        Ok(serde_json::to_vec(self).expect("it is only text and numbers"))
    }

    pub(super) fn from_json(json: &[u8]) -> Result<Self, LinkError> {
        let town: Self = serde_json::from_slice(json).map_err(invalid)?;
        if town.is_too_large() {
            return Err(LinkError::Invalid(format!(
                "its town has over {} squares",
                text::grouped(MOST_SQUARES.into())
            )));
        }
        Ok(town)
    }

    fn is_too_large(&self) -> bool {
        u32::from(self.settings.width) * u32::from(self.settings.height) > MOST_SQUARES
    }
}

/// Fractions are text, which is exact. A setting that is not known would give another run, so it is refused.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTown {
    size: [u16; 2],
    empty: String,
    shares: Vec<String>,
    /// One for everybody, or one for each group.
    thresholds: Vec<String>,
    relocate: String,
    torus: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_moves: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    seed: u64,
}

impl From<SharedTown> for StoredTown {
    fn from(SharedTown { settings, seed }: SharedTown) -> Self {
        let texts = |fractions: &[Fraction]| fractions.iter().map(Fraction::to_string).collect();
        Self {
            size: [settings.width, settings.height],
            empty: settings.empty.to_string(),
            shares: texts(&settings.shares),
            thresholds: texts(settings.thresholds()),
            relocate: settings.relocation.name().into(),
            torus: settings.is_torus,
            max_moves: settings.move_limit,
            layout: settings.layout.as_ref().map(Layout::to_string),
            seed,
        }
    }
}

impl TryFrom<StoredTown> for SharedTown {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: StoredTown) -> Result<Self, Self::Error> {
        let fraction = |text: &String| text.parse::<Fraction>().map_err(|error| format!("for `{text}`, {error}"));
        let fractions = |texts: &[String]| texts.iter().map(fraction).collect::<Result<Vec<_>, _>>();
        let unknown_rule = || format!("no rule for moving is called `{}`", stored.relocate);
        let mut settings = Settings::default();
        settings.width = stored.size[0];
        settings.height = stored.size[1];
        settings.empty = fraction(&stored.empty)?;
        settings.shares = fractions(&stored.shares)?;
        settings.set_thresholds(&fractions(&stored.thresholds)?);
        settings.relocation = Relocation::named(&stored.relocate).ok_or_else(unknown_rule)?;
        settings.is_torus = stored.torus;
        settings.move_limit = stored.max_moves;
        settings.layout = stored.layout.as_deref().map(str::parse).transpose()?;
        settings.group_sizes()?;
        Ok(Self { settings, seed: stored.seed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Link;

    #[test]
    fn a_link_keeps_every_setting() {
        let mut settings = Settings::default();
        settings.set_layout("01.\n2.1\n002".parse().unwrap());
        settings.set_thresholds(&["1/3", "0.5", "1/11"].map(|text| text.parse().unwrap()));
        settings.relocation = Relocation::Random;
        settings.is_torus = true;
        settings.move_limit = Some(7);
        for settings in [settings, Settings::default()] {
            let link = Link::Town(SharedTown { settings, seed: u64::MAX });
            let url = link.to_url("").unwrap();
            assert!(url.starts_with("#town.1."), "{url}");
            assert_eq!(Link::parse(&url).unwrap(), link);
        }
    }

    #[test]
    fn what_a_link_cannot_mean_is_named() {
        let usual = SharedTown { settings: Settings::default(), seed: 1 }.to_json().unwrap();
        for (old, new, expected) in [
            ("[40,40]", "[4096,4096]", "over 1,048,576 squares"),
            ("[40,40]", "[1,40]", "from 2 to 4096, not 1"),
            ("happy", "near\\u001b", "no rule for moving is called `near\u{fffd}`"),
            ("\"seed\"", "\"radius\":2,\"seed\"", "unknown field `radius`"),
            ("\"0.3\"", "\"3\"", "for `3`, it must be from 0 to 1"),
            ("\"0.3\"", "\"0\",\"0\",\"0\"", "3 thresholds for 2 groups"),
            ("\"seed\"", "\"layout\":\"01\\n1.\",\"seed\"", "layout"),
        ] {
            let json = str::from_utf8(&usual).unwrap().replace(old, new);
            let refusal = SharedTown::from_json(json.as_bytes()).unwrap_err().to_string();
            assert!(refusal.contains(expected), "{refusal}");
        }
    }
}
