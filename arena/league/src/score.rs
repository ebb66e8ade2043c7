//! Scoring warriors against a list of opponents, and telling whether one version is better than another.
//!
//! ```
//! use corelife_league::{Match, Workers, score};
//! use corelife_warriors::Entrant;
//!
//! let [paper, dwarf, imp] = ["paper", "dwarf", "imp"].map(|name| Entrant::built_in(name).unwrap());
//! let terms = Match::new(Default::default(), 1, 10);
//! let scores = score::score(&[imp, paper], &[dwarf], &terms, &Workers::default())?;
//! assert!(scores.warriors[1].gain.unwrap().is_real);
//! # Ok::<(), corelife_league::FightError>(())
//! ```

use corelife_text as text;
use corelife_vm::Outcome;
use corelife_warriors::Entrant;
use serde::Serialize;

use crate::pairing::Match;
use crate::record::{Record, Versus, Z_95};
use crate::stored_settings::StoredSettings;
use crate::workers::{FightError, Workers};

/// What [`score`] found. It serialises as `corelife score` prints it in JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// In the order given.
    pub warriors: Vec<Scorecard>,
    seed: u64,
    rounds: u64,
    settings: StoredSettings,
}

/// One warrior's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// No other of the scored warriors has it.
    pub name: String,
    /// Against all the opponents together.
    pub score: f64,
    /// Where that would settle after endless rounds, with 95% confidence.
    pub interval: [f64; 2],
    /// How it compares with the first warrior, unless it is the first.
    pub gain: Option<Gain>,
    /// In the order given.
    pub opponents: Vec<Matchup>,
}

/// A warrior's rounds against one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The results.
    #[serde(flatten)]
    pub versus: Versus,
    /// The warrior's place in the order of loading: 0 or 1.
    pub seat: usize,
    /// The rounds that it lost, in order.
    pub lost: Vec<Loss>,
}

/// A round that was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Its seed.
    pub seed: u64,
    /// The tick at which it ended.
    pub tick: u32,
    /// Whether the warrior went out. If not, it had less land at the tick limit.
    pub went_out: bool,
    /// The instructions that the battle ran.
    #[serde(skip)]
    pub instructions: u64,
}

impl Loss {
    /// The battle as a loss for the warrior in this seat, if it was one.
    #[doc(hidden)]
    pub fn of(outcome: &Outcome, seat: usize) -> Option<Self> {
        let &Outcome { seed, ticks: tick, instructions, .. } = outcome;
        let went_out = outcome.warriors[seat].exit.is_some();
        (outcome.points(seat) == 0).then_some(Self { seed, tick, went_out, instructions })
    }
}

/// How much better one warrior scored than another, on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The difference in score, which is negative for a worse warrior.
    pub score: f64,
    /// Where that would settle after endless rounds, with 95% confidence.
    pub interval: [f64; 2],
    /// Whether the interval leaves out zero, so that the difference is more than luck.
    pub is_real: bool,
}

impl Gain {
    /// That of a warrior over itself.
    pub(crate) const NONE: Self = Self { score: 0.0, interval: [0.0; 2], is_real: false };

    /// A paired t-test on two warriors' points in each round. A round's battles share a seed, and so their origins,
    /// which is why they count together as one sample.
    fn between(first: &[u32], second: &[u32], opponents: usize) -> Self {
        let to_score = 100.0 / opponents.max(1) as f64;
        let gains: Vec<f64> =
            first.iter().zip(second).map(|(&a, &b)| (f64::from(b) - f64::from(a)) * to_score).collect();
        let rounds = gains.len() as f64;
        let score = gains.iter().sum::<f64>() / rounds.max(1.0);
        // One battle that went the other way is added, so that a few rounds which agree do not pass for certainty.
        let one_battle = f64::from(Outcome::WIN_POINTS) * to_score;
        let squares = gains.iter().map(|gain| (gain - score).powi(2)).sum::<f64>() + one_battle.powi(2);
        let margin = match gains.len() {
            0 | 1 => f64::INFINITY,
            _ => students_t(rounds - 1.0) * (squares / (rounds - 1.0) / rounds).sqrt(),
        };
        let interval = [score - margin, score + margin].map(|end| end.clamp(-Record::BEST_SCORE, Record::BEST_SCORE));
        Self { score, interval, is_real: score.abs() > margin }
    }
}

/// The standard errors that hold 95% of Student's distribution, by Fisher's expansion.
fn students_t(freedom: f64) -> f64 {
    Z_95 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3) + 1.590 / freedom.powi(4)
}

/// Fights each warrior against each opponent. A pair's result is the one that a tournament on these terms gives.
pub fn score(
    warriors: &[Entrant],
    opponents: &[Entrant],
    terms: &Match,
    workers: &Workers,
) -> Result<Scores, FightError> {
    terms.settings.check(2)?;
    let seats = Match::seats_against(warriors, opponents);
    let pairs =
        warriors.iter().flat_map(|own| opponents.iter().map(|other| [&own.warrior.program, &other.warrior.program]));
    let pairs = Vec::from_iter(pairs);

    let mut results = vec![(Record::default(), Vec::new()); pairs.len()];
    let mut points_by_round = vec![Vec::new(); warriors.len()];
    terms.fight_seated(&pairs, &seats, workers, |pair, outcome| {
        let (record, lost) = &mut results[pair];
        let seat = seats[pair];
        let points = &mut points_by_round[pair / opponents.len()];
        let round = record.rounds() as usize;
        points.resize(points.len().max(round + 1), 0);
        points[round] += outcome.points(seat);
        record.count(&outcome, seat);
        lost.extend(Loss::of(&outcome, seat));
    })?;

    let [names, opponent_names] =
        [warriors, opponents].map(|list| text::distinct_names(list.iter().map(Entrant::name)));
    let mut results = results.into_iter().zip(seats);
    let scorecard = |(place, name): (usize, String)| {
        let matchup = |(name, ((record, lost), seat)): (&String, _)| Matchup {
            versus: Versus::new(name.clone(), record),
            seat,
            lost,
        };
        let matchups: Vec<Matchup> = opponent_names.iter().zip(&mut results).map(matchup).collect();
        let records = matchups.iter().map(|matchup| matchup.versus.record);
        Scorecard {
            name,
            score: records.clone().sum::<Record>().score(),
            interval: Record::interval(records),
            gain: (place > 0).then(|| Gain::between(&points_by_round[0], &points_by_round[place], opponents.len())),
            opponents: matchups,
        }
    };
    let warriors = names.into_iter().enumerate().map(scorecard).collect();
    Ok(Scores { warriors, seed: terms.seed, rounds: terms.rounds, settings: (&terms.settings).into() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Chance;

    #[test]
    fn the_t_values_are_those_of_the_tables() {
        for (freedom, table) in [(2.0, 4.303), (5.0, 2.571), (30.0, 2.042), (1000.0, 1.962)] {
            assert!((students_t(freedom) / table - 1.0).abs() < 0.01, "{freedom}");
        }
    }

    #[test]
    fn luck_seldom_passes_for_a_gain_and_a_large_gain_is_seen() {
        let mut chance = Chance::keyed(&[1]);
        let mut real_gains = |rounds, win_rates: [usize; 2]| {
            let mut trial = || {
                let [a, b] =
                    win_rates.map(|rate| Vec::from_iter((0..rounds).map(|_| 3 * u32::from(chance.percent(rate)))));
                Gain::between(&a, &b, 1).is_real
            };
            (0..1000).filter(|_| trial()).count()
        };
        for rounds in [1, 2, 3, 10, 100] {
            assert!(real_gains(rounds, [50, 50]) <= 65, "{rounds}");
        }
        assert!(real_gains(100, [50, 80]) > 950);
    }
}
