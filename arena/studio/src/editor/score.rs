//! Scoring a draft against the built-ins, in the background: the league's jobs, fought in slices.

use std::sync::{Arc, Mutex, PoisonError};

pub use corelife_league::Record;
pub use corelife_league::score::{Loss, Scorecard};
use corelife_league::{Match, StoredSettings, score};
use corelife_vm::{Settings, SetupError};
use corelife_warriors::Entrant;

use crate::battle::bout::Bout;
use crate::host::task::{Aborted, Background, Clock, Task, pause};

/// The battles against each opponent, as on the command line.
pub const ROUNDS: u64 = 100;
const TICKS_BETWEEN_CLOCK_CHECKS: u32 = 64;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Aborted(#[from] Aborted),
}

/// What the job shares with the screen.
struct Shared {
    terms: Match,
    draft: Entrant,
    opponents: Vec<Entrant>,
    /// Of the rounds that are complete.
    card: Mutex<Option<Scorecard>>,
}

/// Dropping it stops the battles.
pub struct Scoring {
    shared: Arc<Shared>,
    task: Task<Result<(), SetupError>>,
    pub failure: Option<ScoreError>,
}

impl Scoring {
    /// Starts the rounds that the league's `score` would fight from this seed.
    pub fn start(
        background: &dyn Background,
        draft: &Entrant,
        opponents: Vec<Entrant>,
        settings: &Settings,
        seed: u64,
        melee: usize,
    ) -> Self {
        let terms = Match::new(without_origins(settings), seed, ROUNDS).with_melee(melee);
        let shared = Arc::new(Shared { terms, draft: draft.clone(), opponents, card: Mutex::default() });
        let task = Task::start(background, fight(Arc::clone(&shared), background.clock()));
        Self { shared, task, failure: None }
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
        &self.shared.draft
    }

    pub fn seed(&self) -> u64 {
        self.shared.terms.seed
    }

    /// The warriors in each battle.
    pub fn melee(&self) -> usize {
        self.shared.terms.melee
    }

    /// Whether it is of this text under these settings.
    pub fn is_of(&self, text: &str, settings: &Settings) -> bool {
        self.draft().source == text && self.shared.terms.settings == without_origins(settings)
    }

    /// The results so far, once the job has begun.
    pub fn card(&self) -> Option<Scorecard> {
        self.shared.card.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The battle that was lost, and the draft's seat in it.
    pub fn replay(&self, loss: Loss) -> (Bout, usize) {
        let Shared { terms, draft, opponents, .. } = &*self.shared;
        let entrants = loss.table.line_up(draft, opponents).into_iter().cloned().collect();
        (Bout { entrants, settings: terms.settings.clone(), seed: loss.seed }, loss.table.seat())
    }
}

fn without_origins(settings: &Settings) -> Settings {
    StoredSettings::from(settings).0
}

async fn fight(shared: Arc<Shared>, clock: Clock) -> Result<(), SetupError> {
    let mut scoring = score::Scoring::new(std::slice::from_ref(&shared.draft), &shared.opponents, &shared.terms)?;
    let show = |scoring: &score::Scoring| {
        *shared.card.lock().unwrap_or_else(PoisonError::into_inner) = scoring.scores().warriors.pop();
    };
    show(&scoring);
    let mut running = clock.stopwatch();
    for round in 0..ROUNDS {
        for number in scoring.schedule().jobs_of(round..round + 1) {
            let mut battle = scoring.schedule().job(number).start()?;
            while !battle.is_over() {
                if running() >= clock.slice {
                    pause().await;
                    running = clock.stopwatch();
                }
                battle.run_ticks(TICKS_BETWEEN_CLOCK_CHECKS);
            }
            scoring.count(number, &battle.run());
        }
        show(&scoring);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use corelife_league::Workers;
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
        let mut scoring = Scoring::start(&AtOnce, &draft, opponents.to_vec(), &terms.settings, terms.seed, 2);
        assert!(!scoring.poll() && scoring.failure.is_none());
        let league = score::score(&[draft], &opponents, &terms, &Workers::default()).unwrap().warriors.remove(0);
        let card = scoring.card().unwrap();
        assert_eq!((card.score, card.interval), (league.score, league.interval));
        assert!(!card.opponents[0].lost.is_empty());
        for (own, theirs) in card.opponents.iter().zip(&league.opponents) {
            assert_eq!((&own.versus, &own.lost), (&theirs.versus, &theirs.lost));
            for (bout, seat) in own.lost.iter().map(|&loss| scoring.replay(loss)) {
                assert_eq!((bout.entrants[seat].name(), bout.start().unwrap().run().points(seat)), ("Dwarf", 0));
            }
        }
    }
}
