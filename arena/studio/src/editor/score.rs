//! Scoring a draft against the built-ins, in the background.
//!
//! The league's batches cannot pause, so these battles are run here in slices. A test holds the two results equal.

use std::sync::{Arc, Mutex, PoisonError};

use corelife_league::Match;
pub use corelife_league::Record;
use corelife_vm::{Settings, SetupError};
use corelife_warriors::Entrant;

use crate::bout::Bout;
use crate::task::{Background, Clock, Lost, Task, pause};

/// The battles against each opponent, as on the command line.
pub const ROUNDS: u64 = 100;
const TICKS_BETWEEN_CLOCK_CHECKS: u32 = 64;

/// The draft's rounds against one opponent, so far.
#[derive(Clone, Default)]
pub struct Matchup {
    /// The opponent's place among [`Scoring::opponents`].
    pub opponent: usize,
    pub record: Record,
    pub losses: Vec<Loss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub seed: u64,
    /// The tick at which the draft went out. With none, it had less land at the limit.
    pub out_at: Option<u32>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Lost(#[from] Lost),
}

/// Dropping it stops the battles.
pub struct Scoring {
    /// For each opponent, the first round, and the draft's seat in it.
    pairs: Arc<Vec<(Bout, usize)>>,
    matchups: Arc<Mutex<Vec<Matchup>>>,
    task: Task<Result<(), SetupError>>,
    pub failure: Option<ScoreError>,
}

impl Scoring {
    /// Starts the rounds that the league's `score` would fight from this seed. `opponents` must not be empty.
    pub fn start(
        background: &dyn Background,
        draft: &Entrant,
        opponents: Vec<Entrant>,
        settings: &Settings,
        seed: u64,
    ) -> Self {
        let programs: Vec<_> = opponents.iter().map(|other| [&draft.warrior.program, &other.warrior.program]).collect();
        let (seats, mut settings) = (Match::seats(&programs), settings.clone());
        settings.origins.clear();
        let pair = |(opponent, seat): (Entrant, usize)| {
            let mut entrants = vec![opponent];
            entrants.insert(seat, draft.clone());
            (Bout { entrants, settings: settings.clone(), seed }, seat)
        };
        let pairs = Arc::new(opponents.into_iter().zip(seats).map(pair).collect::<Vec<_>>());
        let matchups = (0..pairs.len()).map(|opponent| Matchup { opponent, ..Matchup::default() });
        let matchups = Arc::new(Mutex::new(matchups.collect()));
        let task = Task::start(background, fight(Arc::clone(&pairs), Arc::clone(&matchups), background.clock()));
        Self { pairs, matchups, task, failure: None }
    }

    /// Whether battles are still being fought.
    pub fn poll(&mut self) -> bool {
        if let Some(result) = self.task.take() {
            self.failure = result.map_err(ScoreError::from).and_then(|fought| Ok(fought?)).err();
        }
        self.task.is_busy()
    }

    /// The draft as it was when scoring began.
    pub fn draft(&self) -> &Entrant {
        let (bout, seat) = &self.pairs[0];
        &bout.entrants[*seat]
    }

    pub fn seed(&self) -> u64 {
        self.pairs[0].0.seed
    }

    /// Whether it is of this text under these settings.
    pub fn is_of(&self, text: &str, settings: &Settings) -> bool {
        let mut settings = settings.clone();
        settings.origins.clear();
        self.draft().source == text && self.pairs[0].0.settings == settings
    }

    pub fn opponents(&self) -> impl Iterator<Item = &Entrant> {
        self.pairs.iter().map(|(bout, seat)| &bout.entrants[1 - seat])
    }

    /// The results so far, with the worst first.
    pub fn matchups(&self) -> Vec<Matchup> {
        let mut matchups = self.matchups.lock().unwrap_or_else(PoisonError::into_inner).clone();
        matchups.sort_by(|a, b| a.record.score().total_cmp(&b.record.score()));
        matchups
    }

    /// The battle that was lost, and the draft's seat in it.
    pub fn replay(&self, opponent: usize, loss: Loss) -> (Bout, usize) {
        let (bout, seat) = self.pairs[opponent].clone();
        (Bout { seed: loss.seed, ..bout }, seat)
    }
}

/// Round by round, so that every opponent has a result early on.
async fn fight(
    pairs: Arc<Vec<(Bout, usize)>>,
    matchups: Arc<Mutex<Vec<Matchup>>>,
    clock: Clock,
) -> Result<(), SetupError> {
    let mut running = clock.stopwatch();
    for round in 0..ROUNDS {
        for (opponent, &(ref bout, seat)) in pairs.iter().enumerate() {
            let mut battle = bout.start_round(round)?;
            while !battle.is_over() {
                if running() >= clock.slice {
                    pause().await;
                    running = clock.stopwatch();
                }
                battle.run_ticks(TICKS_BETWEEN_CLOCK_CHECKS);
            }
            let (outcome, mut matchups) = (battle.run(), matchups.lock().unwrap_or_else(PoisonError::into_inner));
            matchups[opponent].record.count(&outcome, seat);
            if outcome.points(seat) == 0 {
                let out_at = outcome.warriors[seat].exit.map(|exit| exit.tick);
                matchups[opponent].losses.push(Loss { seed: outcome.seed, out_at });
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use corelife_league::{Workers, score};

    use super::*;
    use crate::task::AtOnce;

    #[test]
    fn the_results_are_the_leagues_and_each_loss_replays() {
        let [draft, opponents @ ..] = ["dwarf", "imp", "paper", "scanner"].map(|name| Entrant::built_in(name).unwrap());
        let terms = Match::new(Settings::default(), 9, ROUNDS);
        let mut scoring = Scoring::start(&AtOnce, &draft, opponents.to_vec(), &terms.settings, terms.seed);
        assert!(!scoring.poll() && scoring.failure.is_none());
        let league = score::score(&[draft], &opponents, &terms, &Workers::default()).unwrap().warriors.remove(0);
        let matchups = scoring.matchups();
        assert!(matchups.is_sorted_by_key(|matchup| matchup.record.points()) && !matchups[0].losses.is_empty());
        for Matchup { opponent, record, losses } in matchups {
            let theirs = &league.opponents[opponent];
            assert_eq!(record, theirs.versus.record);
            assert!(losses.iter().map(|loss| loss.seed).eq(theirs.lost.iter().map(|loss| loss.seed)));
            for (bout, seat) in losses.into_iter().map(|loss| scoring.replay(opponent, loss)) {
                assert_eq!((bout.entrants[seat].name(), bout.start().unwrap().run().points(seat)), ("Dwarf", 0));
            }
        }
    }
}
