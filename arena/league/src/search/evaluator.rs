//! Spending battles where they tell the most: on candidates that may be the best, and on opponents that are a match.
//!
//! A brood is [screened](Evaluator::screen) in a few battles, the rest [race](Evaluator::race) for more, and the leaders
//! are [retested](Evaluator::retest). Candidates that are compared fight on the same seeds.

use corelife_vm::{Program, Settings};

use super::chance::Chance;
use super::evidence::Evidence;
use crate::fighter::Fighter;
use crate::job::Job;
use crate::workers::FightError;

/// The fewest battles in a lap, which meets every opponent equally often.
const SHORTEST_LAP: usize = 8;
/// A race ends once its last runner has had this many battles, which tell its score to about 6 points.
const BATTLES_OF_A_FINALIST: u64 = 400;
/// Of this many leaders, a few are retested, with this many battles each.
const WATCHED: usize = 8;
const RETESTED: usize = 3;
const BATTLES_OF_A_RETEST: usize = 64;

/// A program, and where its results go.
pub(crate) struct Candidate<'a> {
    pub program: &'a Program,
    pub evidence: &'a mut Evidence,
}

/// The results that a candidate must keep up with: this share of another's.
#[derive(Clone, Copy)]
pub(crate) struct Pace<'a> {
    pub evidence: &'a Evidence,
    pub share: f64,
}

/// A battle that each of some candidates fights.
struct DrawnTable {
    opponents: Vec<usize>,
    /// The candidate's.
    seat: usize,
    seed: u64,
}

/// Fights candidates against a list of opponents.
pub(crate) struct Evaluator<'a> {
    pub opponents: Vec<&'a Program>,
    pub settings: &'a Settings,
    /// The warriors in each battle.
    pub melee: usize,
    pub fighter: &'a dyn Fighter,
    pub chance: Chance,
    /// The battles that it has fought.
    pub battles: u64,
    /// Work that would take it past this many ends with [`FightError::Stopped`].
    pub most_battles: u64,
}

impl Evaluator<'_> {
    /// Has each candidate meet these opponents in turn.
    pub async fn fight(&mut self, candidates: &mut [Candidate<'_>], opponents: &[usize]) -> Result<(), FightError> {
        let count = (candidates.len() * opponents.len()) as u64;
        if count > self.most_battles - self.battles {
            return Err(FightError::Stopped);
        }
        let tables = Vec::from_iter(opponents.iter().map(|&opponent| self.draw_table(opponent)));
        let programs: Vec<&Program> = candidates.iter().map(|candidate| candidate.program).collect();
        let terms_of = |battle: u64| (battle as usize / tables.len(), &tables[battle as usize % tables.len()]);
        let job = |battle| {
            let (candidate, table) = terms_of(battle);
            let mut programs_seated = Vec::from_iter(table.opponents.iter().map(|&opponent| self.opponents[opponent]));
            programs_seated.insert(table.seat, programs[candidate]);
            Job { programs: programs_seated, settings: self.settings, seed: table.seed }
        };
        let mut count_in = |battle, outcome| {
            let (candidate, table) = terms_of(battle);
            let other_seats = (0..self.melee).filter(|&seat| seat != table.seat);
            for (other, &opponent) in other_seats.zip(&table.opponents) {
                candidates[candidate].evidence.0[opponent].count(
                    &outcome,
                    [table.seat, other],
                    self.settings.tick_limit,
                );
            }
            self.battles += 1;
        };
        self.fighter.fight_each(count, &job, &mut count_in).await
    }

    /// A battle with this opponent, and in a melee with others that are drawn at random.
    fn draw_table(&mut self, opponent: usize) -> DrawnTable {
        let seed = self.chance.search_seed();
        let mut opponents = vec![opponent];
        while opponents.len() + 1 < self.melee {
            let other = self.chance.below(self.opponents.len());
            if !opponents.contains(&other) || opponents.len() >= self.opponents.len() {
                opponents.push(other);
            }
        }
        // Every seat is used, so that nothing is bred to need the first move.
        DrawnTable { opponents, seat: (seed % self.melee as u64) as usize, seed }
    }

    /// Every opponent, equally often, in a random order.
    pub fn lap(&mut self) -> Vec<usize> {
        let count = self.opponents.len();
        let mut lap: Vec<_> = (0..count * SHORTEST_LAP.div_ceil(count)).map(|index| index % count).collect();
        self.chance.shuffle(&mut lap);
        lap
    }

    /// Some opponents, each as often as the results of a program like `typical` vary against it. One that is always
    /// beaten says little about which candidate is better.
    fn telling_opponents(&mut self, count: usize, typical: &Evidence) -> Vec<usize> {
        const LEAST_SPREAD: f64 = 0.15;
        let weights: Vec<f64> = typical.0.iter().map(|marks| marks.variance().sqrt().max(LEAST_SPREAD)).collect();
        let per_weight = count as f64 / weights.iter().sum::<f64>();
        // Fractions of a battle are carried from one opponent to the next.
        let mut due = self.chance.below(1000) as f64 / 1000.0;
        let mut chosen = Vec::new();
        for (opponent, weight) in weights.iter().enumerate() {
            due += weight * per_weight;
            chosen.resize(due as usize, opponent);
        }
        chosen
    }

    /// Runs new candidates through one lap, and drops each as soon as it falls well behind its pace. It gives the
    /// places in `candidates` of those that finish.
    pub async fn screen(
        &mut self,
        candidates: Vec<Candidate<'_>>,
        paces: &[Option<Pace<'_>>],
    ) -> Result<Vec<usize>, FightError> {
        let lap = self.lap();
        let mut fought = 0;
        let mut places = Vec::from_iter(0..candidates.len());
        let mut running = candidates;
        while fought < lap.len() {
            let next = lap.len().min(fought + (fought / 2).max(2));
            self.fight(&mut running, &lap[fought..next]).await?;
            fought = next;
            let keeps_up = |(place, candidate): &(usize, Candidate)| {
                paces[*place].is_none_or(|Pace { evidence, share }| {
                    let slack = evidence.fitness() * share * (0.9 + 0.25 * (fought as f64).sqrt());
                    candidate.evidence.deficit(evidence, share) <= slack
                })
            };
            (places, running) = places.into_iter().zip(running).filter(keeps_up).unzip();
        }
        Ok(places)
    }

    /// Successive halving: the better half of the candidates that may yet beat the leader get twice the battles, again
    /// and again. All have been screened.
    pub async fn race(&mut self, mut running: Vec<Candidate<'_>>, leader: Option<&Evidence>) -> Result<(), FightError> {
        let bar = leader.map_or(0.0, Evidence::fitness);
        loop {
            running.retain(|candidate| candidate.evidence.fitness() + 0.5 * candidate.evidence.error() > bar);
            running.sort_by(|a, b| b.evidence.fitness().total_cmp(&a.evidence.fitness()));
            running.truncate(running.len().div_ceil(2));
            let Some(best) = running.first().filter(|best| best.evidence.battles() < BATTLES_OF_A_FINALIST) else {
                return Ok(());
            };
            let opponents = self.telling_opponents(best.evidence.battles() as usize, leader.unwrap_or(best.evidence));
            self.fight(&mut running, &opponents).await?;
        }
    }

    /// Gives more battles to those of the leaders, which come best first, that could turn out the strongest.
    pub async fn retest(&mut self, mut leaders: Vec<Candidate<'_>>) -> Result<(), FightError> {
        let Some(best) = leaders.first() else { return Ok(()) };
        let opponents = self.telling_opponents(BATTLES_OF_A_RETEST, best.evidence);
        let hope = |candidate: &Candidate| candidate.evidence.fitness() + candidate.evidence.error();
        leaders.truncate(WATCHED);
        leaders.sort_by(|a, b| hope(b).total_cmp(&hope(a)));
        leaders.truncate(RETESTED);
        self.fight(&mut leaders, &opponents).await
    }
}
