//! The one statistic: a 95% interval for the mean of rounds' scores.
//!
//! It is Student's interval, with two rounds added: one a battle better than the best that was seen, and one a battle
//! worse than the worst. Agresti and Coull do much the same for a proportion. Without them, a score near
//! 0 or 300 would seem surer than it is.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::record::Record;

/// Rounds that differ by less than this differ only by rounding.
const NO_SPREAD: f64 = 1e-9;

/// The sum of the scores of some rounds, which was seen so many times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub sum: f64,
    pub rounds: u64,
    pub times: u64,
}

/// `possible` is the least and the most that a round can score, from so many results.
pub(crate) fn of_mean(samples: impl Iterator<Item = Sample> + Clone, possible: [f64; 2], results: usize) -> [f64; 2] {
    let samples = samples.filter(|sample| sample.times > 0);
    let total = |term: &dyn Fn(Sample) -> f64| samples.clone().map(|one| term(one) * one.times as f64).sum::<f64>();
    let count = total(&|_| 1.0);
    let Ok(students) = StudentsT::new(0.0, 1.0, count - 1.0) else { return possible };
    let rounds = total(&|sample| sample.rounds as f64);
    let mean = total(&|sample| sample.sum) / rounds;

    let deviation = |sample: Sample| sample.sum - mean * sample.rounds as f64;
    let worst_seen = samples.clone().map(deviation).fold(0.0, f64::min);
    let best_seen = samples.clone().map(deviation).fold(0.0, f64::max);
    let one_battle = Record::BEST_SCORE / results.max(1) as f64;
    // If the rounds all went one way, the next may go any way.
    let beyond = if best_seen - worst_seen < NO_SPREAD * rounds { f64::INFINITY } else { one_battle };
    let worst = worst_seen + (possible[0] - mean - worst_seen).clamp(-beyond, 0.0);
    let best = best_seen + (possible[1] - mean - best_seen).clamp(0.0, beyond);

    let added = worst + best;
    let squares = total(&|sample| deviation(sample).powi(2)) + worst.powi(2) + best.powi(2);
    let margin = students.inverse_cdf(0.975) * (squares - added.powi(2) / (count + 2.0)).sqrt();
    let all_rounds = rounds * (count + 2.0) / count;
    [-margin, margin].map(|offset| (mean + (added + offset) / all_rounds).clamp(possible[0], possible[1]))
}

#[cfg(test)]
mod tests {
    use crate::record::Record;
    use crate::search::Chance;
    use crate::tally::RoundPoints;

    /// Battles that are won so often, in percent, against opponents that so often share a round's luck.
    #[derive(Clone, Copy, Debug)]
    struct Field {
        opponents: usize,
        shared_luck: usize,
        wins: usize,
        ties: usize,
    }

    impl Field {
        fn fight(self, rounds: u64, chance: &mut Chance) -> (RoundPoints, Vec<Record>) {
            let mut points = RoundPoints::default();
            let mut records = vec![Record::default(); self.opponents];
            for round in 0..rounds {
                let shared = chance.below(100);
                for record in &mut records {
                    let luck = if chance.percent(self.shared_luck) { shared } else { chance.below(100) };
                    let wins = u64::from(luck < self.wins);
                    let losses = u64::from(luck >= self.wins + self.ties);
                    let battle = Record { wins, losses, ties: 1 - wins - losses };
                    points.add(round, battle.points());
                    *record += battle;
                }
            }
            (points, records)
        }

        /// How often, in percent, an interval holds the true score.
        fn coverage(self, rounds: u64, interval: impl Fn(RoundPoints, Vec<Record>) -> [f64; 2]) -> f64 {
            const TRIALS: usize = 1000;
            let truth = (3 * self.wins + self.ties) as f64;
            let mut chance = Chance::keyed(&[rounds]);
            let holds = |_: &usize| {
                let (points, records) = self.fight(rounds, &mut chance);
                let [low, high] = interval(points, records);
                (low..=high).contains(&truth)
            };
            100.0 * (0..TRIALS).filter(holds).count() as f64 / TRIALS as f64
        }
    }

    const ALIKE: Field = Field { opponents: 8, shared_luck: 90, wins: 50, ties: 0 };
    const ONE: Field = Field { opponents: 1, ..ALIKE };

    #[test]
    fn an_interval_holds_the_true_score_93_to_98_times_in_100() {
        let fields = [
            (ALIKE, 100),
            (ALIKE, 20),
            (Field { wins: 90, ..ALIKE }, 100),
            (Field { shared_luck: 0, wins: 5, ..ALIKE }, 100),
            (Field { opponents: 20, shared_luck: 40, wins: 25, ties: 10 }, 30),
            (ONE, 1500),
        ];
        for (field, rounds) in fields {
            let coverage = field.coverage(rounds, |points, _| points.interval(rounds, field.opponents));
            assert!((93.0..=98.0).contains(&coverage), "{field:?}, {rounds} rounds: {coverage}");
        }
    }

    #[test]
    fn so_does_that_of_one_pair() {
        for (wins, ties) in [(5, 0), (20, 0), (50, 0), (30, 40), (94, 2)] {
            let field = Field { wins, ties, ..ONE };
            let coverage = field.coverage(100, |_, records| Record::interval(records.into_iter()));
            assert!((93.0..=98.0).contains(&coverage), "{field:?}: {coverage}");
        }
    }

    #[test]
    fn records_without_their_rounds_err_on_the_wide_side() {
        for shared_luck in [0, 100] {
            let field = Field { shared_luck, ..ALIKE };
            let coverage = field.coverage(50, |_, records| Record::interval(records.into_iter()));
            assert!(coverage >= 93.0, "{field:?}: {coverage}");
        }
    }

    #[test]
    fn a_clean_sweep_is_no_certainty_and_one_round_says_nothing() {
        let sweep = |wins| Record::interval([Record { wins, ties: 0, losses: 0 }].into_iter());
        let [low, high] = sweep(100);
        assert!((290.0..292.0).contains(&low) && high == 300.0, "{low} to {high}");
        assert_eq!([sweep(0), sweep(1)], [[0.0, 300.0]; 2]);
    }
}
