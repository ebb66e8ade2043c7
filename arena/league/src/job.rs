//! A battle to be fought, and how it ended, as plain data.

use corelife_vm::{Battle, Outcome, Program, Settings, SetupError, Status};
use serde::{Deserialize, Serialize};

use crate::recording::{Measurements, Series, Totals};

/// The seed of a round, from 0, of a match that begins with `first_seed`.
pub fn round_seed(first_seed: u64, round: u64) -> u64 {
    first_seed.wrapping_add(round)
}

/// All that decides one battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job<'a> {
    /// In the order of loading.
    pub programs: Vec<&'a Program>,
    /// The battle's settings.
    pub settings: &'a Settings,
    /// The battle's own seed.
    pub seed: u64,
}

impl Job<'_> {
    /// The battle, before its first tick.
    pub fn start(&self) -> Result<Battle, SetupError> {
        Battle::new(&self.programs, self.settings, self.seed)
    }
}

/// An [`Outcome`] with the warriors' names. It serialises as `corelife battle` prints it in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleResult {
    /// The seed that it was fought with.
    pub seed: u64,
    /// How many ticks it lasted.
    pub ticks: u32,
    /// Every thread step, a fatal `data` too.
    pub instructions: u64,
    /// The live squares at the end.
    pub population: u64,
    /// The winner's seat, or the seats of those that tied. Empty if a warrior alone went out.
    pub winners: Vec<usize>,
    /// For each seat, 3 for a win, 1 for a tie and 0 for a loss.
    pub points: Vec<u32>,
    /// In the order of loading.
    pub warriors: Vec<WarriorResult>,
    /// If it was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
}

/// How one warrior stands in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WarriorResult {
    /// Its name.
    pub name: String,
    /// X and Y of the top left of its plot.
    pub origin: [u16; 2],
    /// The squares that it owns.
    pub area: u32,
    /// Its threads.
    pub threads: u32,
    /// The tick at which it went out, if it has.
    pub out_at: Option<u32>,
    /// From 1, once the battle is over. Equals share a place.
    pub place: Option<usize>,
    /// If they were recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub totals: Option<Totals>,
}

impl BattleResult {
    /// `names` are in the order of loading.
    pub fn new<'a>(outcome: &Outcome, names: impl IntoIterator<Item = &'a str>) -> Self {
        let warriors = names.into_iter().enumerate().map(|(seat, name)| WarriorResult {
            place: Some(outcome.place(seat)),
            ..WarriorResult::new(name, outcome.warriors[seat])
        });
        Self {
            seed: outcome.seed,
            ticks: outcome.ticks,
            instructions: outcome.instructions,
            population: outcome.population,
            winners: outcome.winners.clone(),
            points: (0..outcome.warriors.len()).map(|seat| outcome.points(seat)).collect(),
            warriors: warriors.collect(),
            series: None,
        }
    }

    /// The same result, with what was recorded of its battle.
    #[must_use]
    pub fn with(mut self, measurements: Measurements) -> Self {
        for (warrior, totals) in self.warriors.iter_mut().zip(measurements.totals.into_iter().flatten()) {
            warrior.totals = Some(totals);
        }
        Self { series: measurements.series, ..self }
    }
}

impl WarriorResult {
    /// A warrior in a battle that is not yet over.
    pub fn new(name: &str, status: Status) -> Self {
        Self {
            name: name.into(),
            origin: [status.origin.x, status.origin.y],
            area: status.area,
            threads: status.threads,
            out_at: status.exit.map(|exit| exit.tick),
            place: None,
            totals: None,
        }
    }
}
