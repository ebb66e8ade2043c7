//! Scoring a draft against the built-ins, in the background.
//!
//! The league seats, starts and counts the battles. Its batches cannot pause, so they are run here in slices.

use std::sync::{Arc, Mutex, PoisonError};

pub use corelife_league::Record;
pub use corelife_league::score::Loss;
use corelife_league::{Match, StoredSettings};
use corelife_vm::{Settings, SetupError};
use corelife_warriors::Entrant;

use crate::battle::bout::Bout;
use crate::host::task::{Aborted, Background, Clock, Task, pause};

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

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Aborted(#[from] Aborted),
}

/// Who fights whom, and on what terms.
struct LineUp {
    terms: Match,
    draft: Entrant,
    opponents: Vec<Entrant>,
    /// The draft's seat against each.
    seats: Vec<usize>,
}

/// Dropping it stops the battles.
pub struct Scoring {
    line_up: Arc<LineUp>,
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
        let matchups = (0..opponents.len()).map(|opponent| Matchup { opponent, ..Matchup::default() });
        let matchups = Arc::new(Mutex::new(matchups.collect()));
        let seats = Match::seats_against(std::slice::from_ref(draft), &opponents);
        let terms = Match::new(without_origins(settings), seed, ROUNDS);
        let line_up = Arc::new(LineUp { terms, draft: draft.clone(), opponents, seats });
        let task = Task::start(background, fight(Arc::clone(&line_up), Arc::clone(&matchups), background.clock()));
        Self { line_up, matchups, task, failure: None }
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
        &self.line_up.draft
    }

    pub fn seed(&self) -> u64 {
        self.line_up.terms.seed
    }

    /// Whether it is of this text under these settings.
    pub fn is_of(&self, text: &str, settings: &Settings) -> bool {
        self.draft().source == text && self.line_up.terms.settings == without_origins(settings)
    }

    pub fn opponents(&self) -> impl Iterator<Item = &Entrant> {
        self.line_up.opponents.iter()
    }

    /// The results so far, with the worst first.
    pub fn matchups(&self) -> Vec<Matchup> {
        let mut matchups = self.matchups.lock().unwrap_or_else(PoisonError::into_inner).clone();
        matchups.sort_by(|a, b| a.record.score().total_cmp(&b.record.score()));
        matchups
    }

    /// The battle that was lost, and the draft's seat in it.
    pub fn replay(&self, opponent: usize, loss: Loss) -> (Bout, usize) {
        let LineUp { terms, draft, opponents, seats } = &*self.line_up;
        let mut entrants = vec![opponents[opponent].clone()];
        entrants.insert(seats[opponent], draft.clone());
        (Bout { entrants, settings: terms.settings.clone(), seed: loss.seed }, seats[opponent])
    }
}

fn without_origins(settings: &Settings) -> Settings {
    StoredSettings::from(settings).0
}

/// Round by round, so that every opponent has a result early on.
async fn fight(line_up: Arc<LineUp>, matchups: Arc<Mutex<Vec<Matchup>>>, clock: Clock) -> Result<(), SetupError> {
    let LineUp { terms, draft, opponents, seats } = &*line_up;
    let mut running = clock.stopwatch();
    for round in 0..terms.rounds {
        for (place, (opponent, &seat)) in opponents.iter().zip(seats).enumerate() {
            let mut battle = terms.start([&draft.warrior.program, &opponent.warrior.program], seat, round)?;
            while !battle.is_over() {
                if running() >= clock.slice {
                    pause().await;
                    running = clock.stopwatch();
                }
                battle.run_ticks(TICKS_BETWEEN_CLOCK_CHECKS);
            }
            let outcome = battle.run();
            let mut matchups = matchups.lock().unwrap_or_else(PoisonError::into_inner);
            matchups[place].record.count(&outcome, seat);
            matchups[place].losses.extend(Loss::of(&outcome, seat));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use corelife_league::{Workers, score};
    use corelife_warriors::{Origin, Source};

    use super::*;
    use crate::host::task::AtOnce;

    #[test]
    fn the_results_are_the_leagues_and_each_loss_replays() {
        let opponents = ["dwarf", "imp", "paper", "scanner"].map(|name| Entrant::built_in(name).unwrap());
        // Its program is the first opponent's, so only its file decides its seat there.
        let draft = Source { origin: Origin::File("mine.cl".into()), text: opponents[0].source.clone() };
        let draft = draft.into_entrant().unwrap();
        let terms = Match::new(Settings::default(), 9, ROUNDS);
        let mut scoring = Scoring::start(&AtOnce, &draft, opponents.to_vec(), &terms.settings, terms.seed);
        assert!(!scoring.poll() && scoring.failure.is_none());
        let league = score::score(&[draft], &opponents, &terms, &Workers::default()).unwrap().warriors.remove(0);
        let matchups = scoring.matchups();
        assert!(matchups.is_sorted_by_key(|matchup| matchup.record.points()) && !matchups[0].losses.is_empty());
        for Matchup { opponent, record, losses } in matchups {
            let theirs = &league.opponents[opponent];
            assert_eq!(record, theirs.versus.record);
            assert_eq!(losses, theirs.lost);
            for (bout, seat) in losses.into_iter().map(|loss| scoring.replay(opponent, loss)) {
                assert_eq!((bout.entrants[seat].name(), bout.start().unwrap().run().points(seat)), ("Dwarf", 0));
            }
        }
    }
}
