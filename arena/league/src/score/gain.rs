//! Whether one warrior is better than another.

use serde::Serialize;

use crate::interval::{self, Sample};
use crate::record::Record;
use crate::tally::RoundPoints;

/// How much better one warrior scored than another, on the same seeds and in the same seats.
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

    /// That of `second` over `first`, from their difference in each round.
    pub(super) fn between(first: &RoundPoints, second: &RoundPoints, rounds: u64, results: usize) -> Self {
        let pairs = first.samples(rounds, results).zip(second.samples(rounds, results));
        let differences = pairs.map(|(first, second)| Sample { sum: second.sum - first.sum, ..first });
        let [low, high] = interval::of_mean(differences, [-Record::BEST_SCORE, Record::BEST_SCORE], results);
        let total = |points: &RoundPoints| points.0.iter().sum::<u64>() as f64;
        let battles = (rounds as f64 * results as f64).max(1.0);
        let score = 100.0 * (total(second) - total(first)) / battles;
        Self { score, interval: [low, high], is_real: low > 0.0 || high < 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Chance;

    /// In 1,000 trials of two warriors that win so often, in percent, the gains that meet a test.
    fn count_gains(rounds: u64, win_rates: [usize; 2], test: impl Fn(Gain) -> bool) -> usize {
        let mut chance = Chance::keyed(&[1]);
        let mut points = |rate| RoundPoints((0..rounds).map(|_| 3 * u64::from(chance.percent(rate))).collect());
        (0..1000).filter(|_| test(Gain::between(&points(win_rates[0]), &points(win_rates[1]), rounds, 1))).count()
    }

    #[test]
    fn luck_seldom_passes_for_a_gain_and_a_large_gain_is_seen() {
        for rounds in [1, 2, 3, 10, 100] {
            assert!(count_gains(rounds, [50, 50], |gain| gain.is_real) <= 65, "{rounds}");
        }
        assert!(count_gains(100, [50, 80], |gain| gain.is_real) > 950);
    }

    #[test]
    fn the_interval_holds_the_true_gain() {
        let held = count_gains(100, [50, 60], |gain| (gain.interval[0]..=gain.interval[1]).contains(&30.0));
        assert!((930..=980).contains(&held), "{held}");
    }
}
