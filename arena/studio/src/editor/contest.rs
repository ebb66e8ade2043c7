//! Who the draft is scored and tuned against.

use corelife_league::{Match, StoredSettings};
use corelife_text::{counted, listed};
use corelife_vm::{MAX_WARRIORS, Settings};
use corelife_warriors::{Entrant, built_ins_for};
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::link::SharedWarrior;
use crate::workspace::Kind;

/// The battles of a score against each opponent, as on the command line.
pub const ROUNDS: u64 = 100;
/// With more opponents than this, they are counted and not named.
const MOST_NAMED: usize = 4;

/// The user's choice of opponents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Against {
    /// `None` stands for the built-ins of whichever game the draft is in.
    pub opponents: Option<Vec<SharedWarrior>>,
    /// The warriors in each battle.
    pub melee: usize,
}

impl Default for Against {
    fn default() -> Self {
        Self { opponents: None, melee: 2 }
    }
}

/// A warrior that can be chosen as an opponent.
pub struct Offer {
    pub warrior: SharedWarrior,
    /// Whether it is a built-in of the draft's game.
    pub is_usual: bool,
    pub is_strong: bool,
    pub is_in_battle: bool,
}

impl Against {
    pub fn has(&self, offer: &Offer) -> bool {
        self.opponents.as_ref().map_or(offer.is_usual, |chosen| chosen.contains(&offer.warrior))
    }

    /// Chooses just the offers that `is_wanted`.
    pub fn choose(&mut self, offers: &[Offer], is_wanted: impl Fn(&Offer) -> bool) {
        let is_usual = offers.iter().all(|offer| is_wanted(offer) == offer.is_usual);
        let chosen = offers.iter().filter(|offer| is_wanted(offer)).map(|offer| offer.warrior.clone());
        self.opponents = (!is_usual).then(|| chosen.collect());
    }

    /// An earlier choice, without the opponents that are no longer offered, such as a draft that has since changed.
    /// If none is left, it has the built-ins.
    pub fn limited_to(&self, offers: &[Offer]) -> Self {
        let mut limited = Self { opponents: None, melee: self.melee.clamp(2, MAX_WARRIORS) };
        if offers.iter().any(|offer| self.has(offer)) {
            limited.choose(offers, |offer| self.has(offer));
        }
        limited
    }

    /// The words that follow "Against".
    pub fn in_words(&self) -> String {
        let opponents = match self.opponents.as_deref() {
            None => "the built-ins".into(),
            Some([]) => "nobody".into(),
            Some(many) if many.len() > MOST_NAMED => counted(many.len() as u64, "warrior"),
            Some(few) => listed(&Vec::from_iter(few.iter().map(|warrior| &warrior.name))),
        };
        if self.melee > 2 { format!("{opponents}, in melees of {}", self.melee) } else { opponents }
    }
}

/// A draft and its opponents, assembled, and the terms on which they fight.
pub struct Contest {
    pub draft: Entrant,
    pub opponents: Vec<Entrant>,
    pub terms: Match,
    against: Against,
}

impl Contest {
    /// Whether it has these opponents under these settings.
    pub fn is_against(&self, against: &Against, settings: &Settings) -> bool {
        self.against == *against && self.terms.settings == StoredSettings::from(settings).0
    }

    /// Whether nothing that it was made from has changed.
    pub fn is_current(&self, editor: &Editor, against: &Against) -> bool {
        self.draft.source == editor.draft.text() && self.is_against(against, editor.draft.settings())
    }
}

impl Editor {
    /// The built-ins of the draft's game, those `in_battle`, the other drafts, and any others that are chosen already.
    pub fn offers(&self, in_battle: &[&Entrant], against: &Against) -> Vec<Offer> {
        let in_battle = Vec::from_iter(in_battle.iter().map(|&entrant| SharedWarrior::from(entrant)));
        let offer = |warrior: SharedWarrior, built_in: Option<&Entrant>| Offer {
            is_usual: built_in.is_some(),
            is_strong: built_in.is_some_and(Entrant::is_strong_built_in),
            is_in_battle: in_battle.iter().any(|other| other.source == warrior.source),
            warrior,
        };
        let built_ins = built_ins_for(self.draft.settings());
        let mut offers = Vec::from_iter(built_ins.iter().map(|built_in| offer(built_in.into(), Some(built_in))));
        let kept = self.workspace.items().into_iter();
        let drafts = kept.filter(|kept| kept.item.kind == Kind::Draft && Some(kept) != self.kept());
        let drafts = drafts.map(|kept| SharedWarrior { name: kept.item.name, source: kept.item.text });
        for warrior in against.opponents.iter().flatten().chain(&in_battle).cloned().chain(drafts) {
            if offers.iter().all(|known| known.warrior.source != warrior.source) {
                offers.push(offer(warrior, None));
            }
        }
        offers
    }

    /// The error can follow "cannot score: ".
    pub fn contest(&self, against: &Against, seed: u64) -> Result<Contest, String> {
        let settings = StoredSettings::from(self.draft.settings()).0;
        let draft = self.source().into_entrant_for(&settings, &[]).map_err(|_| "mend the draft's errors first")?;
        let assemble = |warrior: &SharedWarrior| {
            let entrant = warrior.to_source().into_entrant_for(&settings, &[]);
            entrant.map_err(|_| format!("{} does not assemble under these settings", warrior.name))
        };
        let opponents = match &against.opponents {
            None => built_ins_for(&settings),
            Some(chosen) => chosen.iter().map(assemble).collect::<Result<_, _>>()?,
        };
        if opponents.is_empty() {
            return Err("choose an opponent first".into());
        }
        let terms = Match::new(settings, seed, ROUNDS).with_melee(against.melee);
        terms.check().map_err(|error| error.to_string())?;
        Ok(Contest { draft, opponents, terms, against: against.clone() })
    }
}

#[cfg(test)]
impl Contest {
    pub(super) fn of(text: &str, opponents: &[&str], terms: Match) -> Self {
        let source =
            corelife_warriors::Source { origin: corelife_warriors::Origin::File("mine.cl".into()), text: text.into() };
        let opponents = opponents.iter().map(|name| Entrant::built_in(name).unwrap()).collect();
        Self { draft: source.into_entrant().unwrap(), opponents, terms, against: Against::default() }
    }
}
