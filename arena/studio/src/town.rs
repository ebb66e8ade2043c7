//! A run of the model that can be paced, rewound and changed. Plain state.

use std::time::Duration;

use corelife_life::segregation::{Census, Fraction, Settings, SettingsError, Town};

use crate::view::pacer::{Pacer, Speed};
use crate::view::series::Series;

/// The unit of each is a number of moves.
const SPEEDS: &[Speed<u64>] = &[
    Speed::new("2 moves/s", 1, 2.0),
    Speed::new("10 moves/s", 1, 10.0),
    Speed::new("60 moves/s", 1, 60.0),
    Speed::new("300 moves/s", 1, 300.0),
    Speed::new("2,000 moves/s", 4, 500.0),
    Speed::new("10,000 moves/s", 20, 500.0),
    Speed::new("100,000 moves/s", 200, 500.0),
    Speed::flat_out(LONGEST_STRIDE),
];
/// The most moves between two looks at the clock.
const LONGEST_STRIDE: u64 = 1000;
/// The first speed is the slowest at which everybody who starts unhappy could move in this time.
const SECONDS_TO_WATCH: f64 = 8.0;

/// The whole town's census, and each group's.
pub struct Sample {
    pub all: Census,
    pub groups: Vec<Census>,
}

pub struct Experiment {
    settings: Settings,
    seed: u64,
    start: Town,
    town: Town,
    history: Series<Sample>,
    /// The move that is being sought, over as many frames as that takes.
    goal: Option<u64>,
    /// Counts the changes of settings and seed.
    changes: u64,
    pub pacer: Pacer<u64>,
    /// Why the last change was refused.
    pub refusal: Option<SettingsError>,
}

/// Makes at most so many moves, and fewer near the start so that the charts have detail there.
fn stride(town: &mut Town, history: &mut Series<Sample>, moves: u64) -> bool {
    let stop = town.advance(moves.min(town.moves() / 100 + 1).min(LONGEST_STRIDE));
    history.record(town.moves(), || Sample { all: town.census(), groups: town.groups().collect() });
    stop.is_none()
}

impl Experiment {
    pub fn new(settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        let mut town = Town::new(&settings, seed)?;
        let mut history = Series::default();
        stride(&mut town, &mut history, 0);
        let rate = f64::from(town.census().unhappy_agents()) / SECONDS_TO_WATCH;
        let notch = SPEEDS.partition_point(|speed| speed.per_second * (speed.unit as f64) < rate);
        let pacer = Pacer::new(SPEEDS, notch);
        Ok(Self { settings, seed, start: town.clone(), town, history, goal: None, changes: 0, pacer, refusal: None })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn town(&self) -> &Town {
        &self.town
    }

    pub fn history(&self) -> &Series<Sample> {
        &self.history
    }

    /// Differs whenever the town does.
    pub fn version(&self) -> (u64, u64) {
        (self.changes, self.town.moves())
    }

    pub fn is_playing(&self) -> bool {
        self.pacer.is_running() && self.town.stop().is_none()
    }

    pub fn is_moving(&self) -> bool {
        self.is_playing() || self.goal.is_some()
    }

    /// Starts another run at the same pace. If it cannot start, this one goes on.
    pub fn change(&mut self, settings: Settings, seed: u64) {
        match Self::new(settings, seed) {
            Ok(next) => *self = Self { pacer: self.pacer.clone(), changes: self.changes + 1, ..next },
            Err(error) => self.refusal = Some(error),
        }
    }

    /// Plays or pauses. At the end, it plays again from the start.
    pub fn toggle(&mut self) {
        let was_playing = self.is_playing();
        if self.town.stop().is_some() {
            self.restart();
        }
        self.pacer.set_running(!was_playing);
    }

    pub fn restart(&mut self) {
        self.town = self.start.clone();
        self.goal = None;
    }

    /// Pauses, and heads for a move. The way back is to replay from the start.
    pub fn seek(&mut self, goal: u64) {
        if goal < self.town.moves() {
            self.restart();
        }
        self.goal = Some(goal);
        self.pacer.set_running(false);
    }

    pub fn step(&mut self, moves: i64) {
        self.seek(self.goal.unwrap_or(self.town.moves()).saturating_add_signed(moves));
    }

    /// Heads for the end, and leaves the next run to play or not as this one did.
    pub fn finish(&mut self) {
        self.goal = Some(u64::MAX);
    }

    pub fn advance(&mut self, elapsed: Duration, mut out_of_time: impl FnMut() -> bool) {
        let Self { town, history, .. } = self;
        let Some(goal) = self.goal else {
            return self.pacer.advance(elapsed, out_of_time, |moves| {
                let goal = town.moves() + moves;
                while town.moves() < goal && stride(town, history, goal - town.moves()) {}
                town.stop().is_none()
            });
        };
        while town.moves() < goal && stride(town, history, goal - town.moves()) {
            if out_of_time() {
                return;
            }
        }
        self.goal = None;
    }
}

/// Shares that give the first group so many hundredths, and the others equal parts of the rest.
pub fn shares_led_by(percent: u64, groups: usize) -> Vec<Fraction> {
    let others = groups as u64 - 1;
    let rest = std::iter::repeat_n(Fraction::new(100 - percent, 100 * others), groups - 1);
    [Fraction::new(percent, 100)].into_iter().chain(rest).flatten().collect()
}

/// Fractions with commas between them, as the command line takes them.
pub fn listed(fractions: &[Fraction]) -> String {
    fractions.iter().map(Fraction::to_string).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn experiment() -> Experiment {
        Experiment::new(Settings::default(), 1).unwrap()
    }

    fn pass(experiment: &mut Experiment, seconds: u64) -> (u64, Census) {
        experiment.advance(Duration::from_secs(seconds), || false);
        (experiment.town.moves(), experiment.town.census())
    }

    #[test]
    fn it_plays_at_its_pace_to_the_end_of_the_plain_run_and_then_again() {
        let mut experiment = experiment();
        let mut plain = experiment.town.clone();
        plain.run();
        assert_eq!(pass(&mut experiment, 1).0, 60);
        assert_eq!(pass(&mut experiment, 100), (plain.moves(), plain.census()));
        assert!(!experiment.is_moving());
        assert_eq!(experiment.history.samples().last().unwrap().1.all, plain.census());
        experiment.toggle();
        assert_eq!(pass(&mut experiment, 1).0, 60);
    }

    #[test]
    fn steps_pause_and_retrace_the_run() {
        let mut experiment = experiment();
        let earlier = pass(&mut experiment, 1);
        experiment.step(5);
        assert_eq!(pass(&mut experiment, 1).0, 65);
        experiment.step(-2);
        experiment.step(-3);
        assert_eq!(pass(&mut experiment, 1), earlier);
        assert!(!experiment.is_moving());
    }

    #[test]
    fn a_long_seek_is_spread_over_frames() {
        let mut experiment = experiment();
        experiment.finish();
        experiment.advance(Duration::ZERO, || true);
        assert!(experiment.is_moving() && experiment.town.stop().is_none());
        pass(&mut experiment, 0);
        assert!(!experiment.is_moving() && experiment.town.stop().is_some());
    }

    #[test]
    fn a_change_starts_afresh_and_a_refused_one_loses_nothing() {
        let mut experiment = experiment();
        let mut settings = Settings::default();
        let first = experiment.version();
        let before = pass(&mut experiment, 1);
        settings.shares = shares_led_by(0, 2);
        experiment.change(settings.clone(), 2);
        assert_eq!((pass(&mut experiment, 0), &experiment.refusal), (before, &Some(SettingsError::NoAgents(0))));
        settings.shares = shares_led_by(20, 3);
        experiment.change(settings, 2);
        assert!(experiment.version() != first && experiment.refusal.is_none() && experiment.history.latest_time() == 0);
    }
}
