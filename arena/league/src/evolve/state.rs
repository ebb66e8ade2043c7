//! The stored form of a run, and what must not change while it lasts.

use corelife_vm::{MAX_WARRIORS, Program, Settings};
use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::history::History;
use super::listing::{Listing, MAX_PROGRAMS};
use super::solo_run::SoloRun;
use crate::stored::{FormatError, JsonFormat, at_most};
use crate::stored_settings::StoredSettings;
use crate::term::Term;

const FORMAT: JsonFormat = JsonFormat { name: "corelife-evolve", version: 3, what: "the state of an `evolve` run" };
/// Room for the most programs, if each fills its plot with the longest numbers.
pub const MAX_STATE_BYTES: usize = 512 << 20;

/// All that decides the course of a run.
#[derive(Debug)]
pub struct Plan<'a> {
    pub settings: Settings,
    /// The warriors in each battle.
    pub melee: usize,
    pub seed: u64,
    /// Candidates in each generation.
    pub brood: u32,
    /// Generations after which the champion joins the opponents, again and again.
    pub red_queen: Option<u32>,
    pub opponents: Vec<&'a Program>,
    pub ancestors: Vec<&'a Program>,
}

/// A [`Plan`] as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Recipe {
    pub seed: u64,
    pub settings: StoredSettings,
    #[serde(default = "crate::stored::duel")]
    pub melee: usize,
    pub brood: u32,
    pub red_queen: Option<u32>,
    #[serde(deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub opponents: Vec<Listing>,
    #[serde(deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub ancestors: Vec<Listing>,
}

impl Recipe {
    pub fn of(plan: &Plan) -> Self {
        Self {
            seed: plan.seed,
            settings: (&plan.settings).into(),
            melee: plan.melee,
            brood: plan.brood,
            red_queen: plan.red_queen,
            opponents: Listing::sorted(&plan.opponents),
            ancestors: Listing::sorted(&plan.ancestors),
        }
    }

    /// What this recipe has that `other` has not.
    pub fn differences(&self, other: &Self) -> Vec<Term> {
        let warriors = [
            (self.opponents != other.opponents).then_some(Term::Opponents),
            (self.ancestors != other.ancestors).then_some(Term::Ancestors),
        ];
        let choices = self.choices().zip(other.choices()).map(|(own, theirs)| (own != theirs).then_some(own));
        warriors.into_iter().chain(choices).flatten().collect()
    }

    fn choices(&self) -> impl Iterator<Item = Term> {
        let breeding = [Term::Melee(self.melee), Term::Brood(self.brood), Term::RedQueen(self.red_queen)];
        [Term::Seed(self.seed)].into_iter().chain(Term::settings(&self.settings.0)).chain(breeding)
    }
}

/// A run between two generations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) format: String,
    pub(super) version: u64,
    pub(super) recipe: Recipe,
    pub(super) generation: u32,
    pub(super) battles: u64,
    /// The champions that have joined the opponents, oldest first.
    #[serde(deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub(super) queens: Vec<Listing>,
    pub(super) archive: Archive,
    /// What the run ended with, if it has bred nothing since.
    pub(super) result: Option<Listing>,
    #[serde(default)]
    pub(super) history: History,
}

impl State {
    pub(super) fn new(recipe: Recipe) -> Self {
        let archive = Archive::default();
        Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            recipe,
            generation: 0,
            battles: 0,
            queens: Vec::new(),
            archive,
            result: None,
            history: History::default(),
        }
    }

    pub fn seed(&self) -> u64 {
        self.recipe.seed
    }

    pub fn has_opponent(&self, program: &Program) -> bool {
        self.recipe.opponents.iter().any(|opponent| opponent.program == *program)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut state: Self = FORMAT.parse(bytes)?;
        let opponents = state.recipe.opponents.len() + state.queens.len();
        let is_whole = state.archive.0.iter().all(|elite| elite.evidence.0.len() == opponents);
        FormatError::unless(is_whole, "it is damaged: a program's results do not match the opponents")?;
        let is_possible = state.archive.0.iter().flat_map(|elite| &elite.evidence.0).all(|marks| marks.is_possible());
        FormatError::unless(is_possible, "it is damaged: a program has more marks than its battles could earn")?;
        FormatError::unless(!state.recipe.opponents.is_empty(), "it is damaged: it has no opponents")?;
        let melee = state.recipe.melee;
        FormatError::unless(
            (2..=MAX_WARRIORS).contains(&melee),
            format_args!("it is damaged: it has melees of {melee}"),
        )?;
        if state.version < 3 {
            state.find_replicators();
        }
        Ok(Self { version: FORMAT.version, ..state })
    }

    /// Before version 3 no style told of them. A niche is only split, so every elite keeps a place.
    fn find_replicators(&mut self) {
        for elite in self.archive.0.iter_mut().filter(|elite| elite.style.may_replicate()) {
            elite.style = SoloRun::of(elite.program(), &self.recipe.settings.0).style;
        }
    }
}
