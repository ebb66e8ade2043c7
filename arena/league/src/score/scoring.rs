//! A score in progress: its schedule, and the outcomes so far.

use std::ops::Range;

use corelife_text::distinct_names;
use corelife_vm::{Outcome, SetupError};
use corelife_warriors::Entrant;

use super::{Gain, Loss, Matchup, Scorecard, Scores};
use crate::record::{Record, Versus};
use crate::schedule::{Match, Schedule};
use crate::seating::{SeatKey, seated};
use crate::tally::{RoundPoints, Tally};
use crate::workers::{FightError, Workers};

/// One table of the schedule.
#[derive(Clone, Debug)]
struct Duel {
    warrior: usize,
    opponent: usize,
    /// The warrior's.
    seat: usize,
    lost: Vec<Loss>,
}

/// [`score`](super::score), for a caller that fights the jobs in slices or elsewhere.
#[derive(Clone, Debug)]
pub struct Scoring<'a> {
    warriors: &'a [Entrant],
    opponents: &'a [Entrant],
    schedule: Schedule<'a>,
    tally: Tally,
    /// Each warrior against each opponent, and then the duels that are only for comparing.
    duels: Vec<Duel>,
    /// If the warriors are compared, each one's points in the seats that the first one has.
    compared: Vec<RoundPoints>,
}

impl<'a> Scoring<'a> {
    /// Scores each warrior by itself, so that none has a gain.
    pub fn new(warriors: &'a [Entrant], opponents: &'a [Entrant], terms: &'a Match) -> Result<Self, SetupError> {
        Self::of_duels(warriors, opponents, terms, own_duels(warriors, opponents))
    }

    /// Also compares each warrior with the first. Where a warrior's seat against an opponent is not the first one's, it
    /// fights those rounds again in that seat, so that seats favour neither.
    pub fn comparing(warriors: &'a [Entrant], opponents: &'a [Entrant], terms: &'a Match) -> Result<Self, SetupError> {
        let mut duels = own_duels(warriors, opponents);
        let misseated = duels.iter().filter(|duel| duel.seat != duels[duel.opponent].seat);
        let reseated = Vec::from_iter(misseated.map(|duel| Duel { seat: 1 - duel.seat, ..duel.clone() }));
        duels.extend(reseated);
        let scoring = Self::of_duels(warriors, opponents, terms, duels)?;
        Ok(Self { compared: vec![RoundPoints::default(); warriors.len()], ..scoring })
    }

    fn of_duels(
        warriors: &'a [Entrant],
        opponents: &'a [Entrant],
        terms: &'a Match,
        duels: Vec<Duel>,
    ) -> Result<Self, SetupError> {
        terms.settings.check(2)?;
        // A warrior enters twice, so that the duels which are only for comparing stay out of its score.
        let entrants = [warriors, warriors, opponents].into_iter().flatten().map(|entrant| &entrant.warrior.program);
        let tables = duels.iter().enumerate().map(|(table, duel)| {
            let is_scored = table < warriors.len() * opponents.len();
            let warrior = if is_scored { duel.warrior } else { warriors.len() + duel.warrior };
            seated([warrior, 2 * warriors.len() + duel.opponent], duel.seat)
        });
        let schedule = Schedule::of_duels(entrants.collect(), tables, terms);
        Ok(Self { warriors, opponents, tally: Tally::new(&schedule), schedule, duels, compared: Vec::new() })
    }

    /// The jobs that are to be fought.
    pub fn schedule(&self) -> &Schedule<'a> {
        &self.schedule
    }

    /// Adds the outcome of the job with this number.
    pub fn count(&mut self, number: u64, outcome: &Outcome) {
        self.tally.count(&self.schedule, number, outcome);
        let table = self.schedule.table_of(number);
        let Duel { warrior, opponent, seat, .. } = self.duels[table];
        let points = outcome.points(seat);
        if points == 0 {
            let went_out = outcome.warriors[seat].exit.is_some();
            let loss = Loss { seed: outcome.seed, tick: outcome.ticks, went_out, instructions: outcome.instructions };
            self.duels[table].lost.push(loss);
        }
        if let Some(compared) = self.compared.get_mut(warrior)
            && seat == self.duels[opponent].seat
        {
            compared.add(self.schedule.round_of(number), points.into());
        }
    }

    /// Fights and counts these rounds.
    pub fn fight(&mut self, rounds: Range<u64>, workers: &Workers) -> Result<(), FightError> {
        self.schedule.clone().fight(rounds, workers, |number, outcome| self.count(number, &outcome))
    }

    /// Fights every round, and gives the results.
    pub fn finish(mut self, workers: &Workers) -> Result<Scores, FightError> {
        self.fight(0..self.schedule.terms().rounds, workers)?;
        Ok(self.scores())
    }

    /// A warrior's record against each opponent, so far.
    pub fn records(&self, warrior: usize) -> impl Iterator<Item = Record> {
        self.tables_of(warrior).map(|table| self.tally.record(table, self.duels[table].seat))
    }

    /// A warrior's points in each round, so far.
    pub fn points(&self, warrior: usize) -> &RoundPoints {
        &self.tally.points()[warrior]
    }

    /// The results so far. Their intervals hold whenever a round is complete, and all those before it.
    pub fn scores(&self) -> Scores {
        let terms = self.schedule.terms();
        let opponent_names = distinct_names(self.opponents.iter().map(Entrant::name));
        let names = distinct_names(self.warriors.iter().map(Entrant::name)).into_iter().enumerate();
        Scores {
            warriors: names.map(|(warrior, name)| self.scorecard(warrior, name, &opponent_names)).collect(),
            seed: terms.seed,
            rounds: terms.rounds,
            next_seed: terms.next_seed(),
            settings: (&terms.settings).into(),
        }
    }

    fn scorecard(&self, warrior: usize, name: String, opponent_names: &[String]) -> Scorecard {
        let rounds = self.records(warrior).next().map_or(0, Record::rounds);
        let opponents = opponent_names.len();
        let gain = |own| Gain::between(&self.compared[0], own, rounds, opponents);
        Scorecard {
            name,
            score: self.records(warrior).sum::<Record>().score(),
            interval: self.points(warrior).interval(rounds, opponents),
            gain: self.compared.get(warrior).filter(|_| warrior > 0).map(gain),
            opponents: self
                .tables_of(warrior)
                .zip(opponent_names)
                .map(|(table, name)| self.matchup(table, name))
                .collect(),
        }
    }

    fn matchup(&self, table: usize, opponent_name: &str) -> Matchup {
        let Duel { seat, mut lost, .. } = self.duels[table].clone();
        lost.sort_by_key(|loss| loss.seed.wrapping_sub(self.schedule.terms().seed));
        Matchup { versus: Versus::new(opponent_name.into(), self.tally.record(table, seat)), seat, lost }
    }

    fn tables_of(&self, warrior: usize) -> Range<usize> {
        warrior * self.opponents.len()..(warrior + 1) * self.opponents.len()
    }
}

/// Each warrior against each opponent, seated as in a tournament.
fn own_duels(warriors: &[Entrant], opponents: &[Entrant]) -> Vec<Duel> {
    let opponent_keys = Vec::from_iter(opponents.iter().map(SeatKey::of));
    let mut duels = Vec::new();
    for (warrior, key) in warriors.iter().map(SeatKey::of).enumerate() {
        let seats = opponent_keys.iter().map(|other| key.seat_against(other)).enumerate();
        duels.extend(seats.map(|(opponent, seat)| Duel { warrior, opponent, seat, lost: Vec::new() }));
    }
    duels
}

#[test]
fn jobs_may_be_counted_in_any_order() {
    let entrants = ["dwarf", "imp", "paper", "scanner"].map(|name| Entrant::built_in(name).unwrap());
    let terms = Match::new(Default::default(), u64::MAX - 2, 6);
    let mut backwards = Scoring::comparing(&entrants[..2], &entrants, &terms).unwrap();
    let whole = backwards.clone().finish(&Workers::default()).unwrap();
    for number in (0..backwards.schedule().battles()).rev() {
        let outcome = backwards.schedule().job(number).start().unwrap().run();
        backwards.count(number, &outcome);
    }
    assert_eq!(serde_json::to_value(backwards.scores()).unwrap(), serde_json::to_value(whole).unwrap());
}
