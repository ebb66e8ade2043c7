//! A score in progress: its schedule, and the outcomes so far.

use std::ops::Range;

use corelife_text::distinct_names;
use corelife_vm::{Outcome, SetupError};
use corelife_warriors::Entrant;

use super::{Gain, Loss, Matchup, PartScore, Scorecard, Scores, Table};
use crate::fighter::Fighter;
use crate::record::{Record, Versus};
use crate::schedule::{Match, Schedule};
use crate::seating::{SeatKey, seated};
use crate::tables::Tables;
use crate::tally::{RoundPoints, Tally};
use crate::workers::{FightError, Workers};

/// One warrior against one opponent.
#[derive(Clone, Debug, Default)]
struct Pairing {
    /// The warrior's, in a duel.
    seat: usize,
    points: RoundPoints,
    /// Its points in the first warrior's seat, if they are compared and that is not its own.
    reseated: Option<RoundPoints>,
    lost: Vec<Loss>,
}

/// [`score`](super::score), for a caller that fights the jobs in slices or elsewhere.
#[derive(Clone, Debug)]
pub struct Scoring<'a> {
    warriors: &'a [Entrant],
    opponents: &'a [Entrant],
    is_comparing: bool,
    /// Its entrants are the warriors, the warriors again for the duels that are only for comparing, and the opponents.
    schedule: Schedule<'a>,
    tally: Tally,
    /// For each warrior and each opponent.
    pairings: Vec<Vec<Pairing>>,
}

impl<'a> Scoring<'a> {
    /// Scores each warrior by itself, so that none has a gain.
    pub fn new(warriors: &'a [Entrant], opponents: &'a [Entrant], terms: &'a Match) -> Result<Self, SetupError> {
        Self::start(warriors, opponents, terms, false)
    }

    /// Also compares each warrior with the first. Where a warrior's seat against an opponent is not the first one's, it
    /// fights those rounds again in that seat, so that seats favour neither.
    pub fn comparing(warriors: &'a [Entrant], opponents: &'a [Entrant], terms: &'a Match) -> Result<Self, SetupError> {
        Self::start(warriors, opponents, terms, true)
    }

    fn start(
        warriors: &'a [Entrant],
        opponents: &'a [Entrant],
        terms: &'a Match,
        is_comparing: bool,
    ) -> Result<Self, SetupError> {
        terms.check()?;
        let entrants = [warriors, warriors, opponents].into_iter().flatten().map(|entrant| &entrant.warrior.program);
        let first_opponent = 2 * warriors.len();
        let keys = Vec::from_iter(opponents.iter().map(SeatKey::of));
        let mut pairings = vec![vec![Pairing::default(); opponents.len()]; warriors.len()];
        let schedule = if terms.is_melee() {
            // So that the order in which they are given decides nothing.
            let mut order = Vec::from_iter(0..opponents.len());
            order.sort_by_key(|&opponent| &keys[opponent]);
            let opponents = order.into_iter().map(|opponent| first_opponent + opponent).collect();
            let tables = Tables::AgainstField { seats: terms.melee, warriors: warriors.len(), opponents };
            Schedule::of_tables(tables, entrants.collect(), terms)
        } else {
            let mut duels = Vec::new();
            for (warrior, own_key) in warriors.iter().map(SeatKey::of).enumerate() {
                for (opponent, key) in keys.iter().enumerate() {
                    let seat = own_key.seat_against(key);
                    pairings[warrior][opponent].seat = seat;
                    duels.push(seated([warrior, first_opponent + opponent], seat));
                    if is_comparing && seat != pairings[0][opponent].seat {
                        pairings[warrior][opponent].reseated = Some(RoundPoints::default());
                        duels.push(seated([warriors.len() + warrior, first_opponent + opponent], 1 - seat));
                    }
                }
            }
            Schedule::of_duels(entrants.collect(), duels.into_iter(), terms)
        };
        Ok(Self { warriors, opponents, is_comparing, tally: Tally::new(&schedule), schedule, pairings })
    }

    /// The jobs that are to be fought.
    pub fn schedule(&self) -> &Schedule<'a> {
        &self.schedule
    }

    /// Adds the outcome of the job with this number.
    pub fn count(&mut self, number: u64, outcome: &Outcome) {
        self.tally.count(&self.schedule, number, outcome);
        let round = self.schedule.round_of(number);
        let entrants = self.schedule.entrants_in(number);
        let table = Table::new(entrants.iter().map(|entrant| entrant.checked_sub(2 * self.warriors.len())));
        let entrant = entrants[table.seat()];
        let exit = outcome.warriors[table.seat()].exit;
        let tick = exit.map_or(outcome.ticks, |exit| exit.tick);
        let loss =
            Loss { seed: outcome.seed, tick, went_out: exit.is_some(), table, instructions: outcome.instructions };
        for (seat, opponent) in table.opponents().enumerate() {
            let Some(opponent) = opponent else { continue };
            let result = Record::between(outcome, table.seat(), seat);
            let pairing = &mut self.pairings[entrant % self.warriors.len()][opponent];
            if entrant < self.warriors.len() {
                pairing.points.add(round, result.points());
                pairing.lost.extend((result.losses > 0).then_some(loss));
            } else {
                pairing.reseated.get_or_insert_default().add(round, result.points());
            }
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

    /// As [`Self::finish`], wherever the battles are fought. `on_count` sees the score after each outcome.
    pub async fn finish_with(
        mut self,
        fighter: &dyn Fighter,
        mut on_count: impl FnMut(&Self) + Send,
    ) -> Result<Scores, FightError> {
        let schedule = self.schedule.clone();
        let mut count = |number, outcome| {
            self.count(number, &outcome);
            on_count(&self);
        };
        fighter.fight_each(schedule.battles(), &|number| schedule.job(number), &mut count).await?;
        Ok(self.scores())
    }

    /// A warrior's record against each opponent, so far.
    pub fn records(&self, warrior: usize) -> impl Iterator<Item = Record> {
        (0..self.opponents.len()).map(move |opponent| self.tally.record(warrior, 2 * self.warriors.len() + opponent))
    }

    /// A warrior's points in each round against all its opponents, so far.
    pub fn points(&self, warrior: usize) -> &RoundPoints {
        &self.tally.points()[warrior]
    }

    /// The same against each opponent.
    pub fn points_by_opponent(&self, warrior: usize) -> impl Iterator<Item = &RoundPoints> {
        self.pairings[warrior].iter().map(|pairing| &pairing.points)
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
            melee: terms.melee,
            settings: (&terms.settings).into(),
        }
    }

    /// How often a warrior meets one opponent in a round.
    fn meetings(&self) -> usize {
        self.schedule.terms().melee.max(2) - 1
    }

    fn rounds_so_far(&self, warrior: usize) -> u64 {
        self.records(warrior).next().map_or(0, Record::rounds) / self.meetings() as u64
    }

    fn scorecard(&self, warrior: usize, name: String, opponent_names: &[String]) -> Scorecard {
        let rounds = self.rounds_so_far(warrior);
        let results = self.opponents.len() * self.meetings();
        let gain = || {
            let in_same_seats = self.pairings[warrior].iter().map(|it| it.reseated.as_ref().unwrap_or(&it.points));
            Gain::between(self.points(0), &in_same_seats.sum(), rounds, results)
        };
        let matchups = self.pairings[warrior].iter().zip(opponent_names).zip(self.records(warrior));
        let opponents =
            Vec::from_iter(matchups.map(|((pairing, name), record)| self.matchup(pairing, name, record, rounds)));
        Scorecard {
            name,
            score: self.records(warrior).sum::<Record>().score(),
            interval: self.points(warrior).interval(rounds, results),
            strong: self.against_the_strong(warrior, &opponents),
            gain: (self.is_comparing && warrior > 0).then(gain),
            opponents,
        }
    }

    fn matchup(&self, pairing: &Pairing, opponent_name: &str, record: Record, rounds: u64) -> Matchup {
        let terms = self.schedule.terms();
        let mut lost = pairing.lost.clone();
        lost.sort_by_key(|loss| (loss.seed.wrapping_sub(terms.seed), loss.table));
        let mut versus = Versus::new(opponent_name.into(), record);
        if terms.is_melee() {
            versus.interval = pairing.points.interval(rounds, self.meetings());
        }
        Matchup { versus, seat: lost.first().map_or(pairing.seat, |loss| loss.table.seat()), lost }
    }

    /// Weak opponents pad a score, so that against the strong ones is given too.
    fn against_the_strong(&self, warrior: usize, matchups: &[Matchup]) -> Option<PartScore> {
        let strong = Vec::from_iter((0..self.opponents.len()).filter(|&it| self.opponents[it].is_strong_built_in()));
        let points: RoundPoints = strong.iter().map(|&opponent| &self.pairings[warrior][opponent].points).sum();
        (1..self.opponents.len()).contains(&strong.len()).then(|| PartScore {
            score: strong.iter().map(|&opponent| matchups[opponent].versus.record).sum::<Record>().score(),
            interval: points.interval(self.rounds_so_far(warrior), strong.len() * self.meetings()),
            opponents: strong.iter().map(|&opponent| matchups[opponent].versus.name.clone()).collect(),
        })
    }
}

#[test]
fn jobs_may_be_counted_in_any_order() {
    let entrants = ["dwarf", "imp", "paper", "scanner"].map(|name| Entrant::built_in(name).unwrap());
    for melee in [2, 3] {
        let terms = Match::new(Default::default(), u64::MAX - 2, 4).with_melee(melee);
        let mut backwards = Scoring::comparing(&entrants[..2], &entrants, &terms).unwrap();
        let whole = backwards.clone().finish(&Workers::default()).unwrap();
        for number in (0..backwards.schedule().battles()).rev() {
            let outcome = backwards.schedule().job(number).start().unwrap().run();
            backwards.count(number, &outcome);
        }
        assert_eq!(serde_json::to_value(backwards.scores()).unwrap(), serde_json::to_value(whole).unwrap());
    }
}
