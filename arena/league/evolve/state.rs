//! The stored form of a run, and what must not change while it lasts.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use corelife_assembler::{Form, Warrior};
use corelife_vm::{Program, Settings};
use serde::{Deserialize, Serialize};

use super::archive::Archive;
use crate::files;
use crate::league::StoredSettings;
use crate::league::stored::{JsonFormat, at_most};

const FORMAT: JsonFormat = JsonFormat { name: "corelife-evolve", version: 1, what: "the state of an `evolve` run" };
/// The most opponents, the most ancestors, and the most queens.
pub(super) const MAX_PROGRAMS: usize = 5000;
/// Room for that many programs that fill their plots with the longest numbers.
const MAX_BYTES: usize = 512 << 20;

/// A program, which is stored as its source.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Listing {
    pub program: Program,
    source: String,
}

impl Listing {
    pub fn new(program: Program) -> Self {
        let source = Warrior::new("stored", program.clone()).load_form(Form::Rows);
        // The padding that aligns columns would double the file.
        let lines = source.lines().skip(1).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Self { source: lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"), program }
    }

    /// In an order that depends only on the programs.
    fn sorted(programs: &[&Program]) -> Vec<Self> {
        let mut listings: Vec<_> = programs.iter().map(|&program| Self::new(program.clone())).collect();
        listings.sort_by(|a, b| a.source.cmp(&b.source));
        listings
    }
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.program == other.program
    }
}

impl TryFrom<String> for Listing {
    type Error = &'static str;
    fn try_from(source: String) -> Result<Self, Self::Error> {
        let warrior = corelife_assembler::assemble(&source, "stored").warrior;
        Ok(Self {
            program: warrior.ok_or("a program does not assemble, unless it is from a newer release")?.program,
            source,
        })
    }
}

impl From<Listing> for String {
    fn from(listing: Listing) -> Self {
        listing.source
    }
}

/// All that decides the course of a run.
pub(crate) struct Plan<'a> {
    pub settings: Settings,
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
    settings: StoredSettings,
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
            brood: plan.brood,
            red_queen: plan.red_queen,
            opponents: Listing::sorted(&plan.opponents),
            ancestors: Listing::sorted(&plan.ancestors),
        }
    }

    /// What this recipe has that `other` has not, in the user's terms.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let warriors = [
            (self.opponents != other.opponents).then(|| "other opponents".into()),
            (self.ancestors != other.ancestors).then(|| "other --from warriors".into()),
        ];
        let flags = self.flags().zip(other.flags()).map(|(own, theirs)| (own != theirs).then_some(own));
        warriors.into_iter().chain(flags).flatten().collect()
    }

    fn flags(&self) -> impl Iterator<Item = String> {
        let red_queen = self.red_queen.map_or("no --red-queen".into(), |period| format!("--red-queen {period}"));
        let breeding = [format!("--brood {}", self.brood), red_queen];
        [format!("--seed {}", self.seed)].into_iter().chain(self.settings.in_words()).chain(breeding)
    }
}

/// A run between two generations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    format: String,
    version: u64,
    pub(super) recipe: Recipe,
    pub(super) generation: u32,
    pub(super) battles: u64,
    /// The champions that have joined the opponents, oldest first.
    #[serde(deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub(super) queens: Vec<Listing>,
    pub(super) archive: Archive,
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
        }
    }

    pub fn seed(&self) -> u64 {
        self.recipe.seed
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path, MAX_BYTES)?)
            .with_context(|| format!("cannot resume from {}", files::shown(path)))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let state: Self = FORMAT.parse(bytes)?;
        let opponents = state.recipe.opponents.len() + state.queens.len();
        let is_whole = state.archive.0.iter().all(|elite| elite.tallies.len() == opponents);
        ensure!(is_whole, "it is damaged: a program's results do not match the opponents");
        let is_possible = state.archive.0.iter().flat_map(|elite| &elite.tallies).all(|tally| tally.is_possible());
        ensure!(is_possible, "it is damaged: a program has more marks than its battles could earn");
        ensure!(!state.recipe.opponents.is_empty(), "it is damaged: it has no opponents");
        Ok(state)
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        files::write(path, serde_json::to_string(self)? + "\n")
    }
}
