//! Scoring a draft on every core, as `corelife score` does: first the scores, and then the causes of its losses.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use corelife_league::Record;
pub use corelife_league::score::{Loss, Scorecard};
use corelife_league::{FightError, score};
use futures_channel::oneshot;

use super::contest::Contest;
use crate::battle::bout::Bout;
use crate::battle::losses::{Detail, LossSummary, Losses};
use crate::host::pool::{Dispatcher, StopHandle};
use crate::host::task::{Background, Clock, Task};

/// How often the results so far are added up for the screen.
const REFRESH: Duration = Duration::from_millis(150);

/// The results so far.
#[derive(Clone)]
pub struct Progress {
    pub card: Scorecard,
    /// Whether every battle is in it.
    pub is_whole: bool,
}

/// What the job shares with the screen.
struct Shared {
    contest: Contest,
    dispatcher: Dispatcher,
    progress: Mutex<Option<Progress>>,
}

/// Dropping it stops the battles.
pub struct Scoring {
    shared: Arc<Shared>,
    /// The battles are a task of their own, since a page draws as soon as a task ends.
    _battles: Task<()>,
    causes: Task<Result<LossSummary, FightError>>,
    _stop: StopHandle,
    /// Why the draft lost, or else why the work failed. It is `None` until the work has ended.
    pub ending: Option<Result<LossSummary, String>>,
}

impl Scoring {
    pub fn start(background: &dyn Background, contest: Contest) -> Self {
        let (dispatcher, stop) = Dispatcher::new(background.pool());
        let shared = Arc::new(Shared { contest, dispatcher, progress: Mutex::default() });
        let (hand_over, losses) = oneshot::channel();
        let fighting = fight(Arc::clone(&shared), background.clock());
        let battles = Task::start(background, async { _ = hand_over.send(fighting.await) });
        let causes = Task::start(background, find_causes(Arc::clone(&shared), losses));
        Self { shared, _battles: battles, causes, _stop: stop, ending: None }
    }

    /// Takes in the job's end. Returns whether it is still at work.
    pub fn poll(&mut self) -> bool {
        if let Some(result) = self.causes.take() {
            self.ending = Some(self.shared.dispatcher.in_words(result));
        }
        self.causes.is_busy()
    }

    pub fn contest(&self) -> &Contest {
        &self.shared.contest
    }

    /// There is none until the job has begun.
    pub fn progress(&self) -> Option<Progress> {
        self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The battle that was lost, and the draft's seat in it.
    pub fn replay(&self, loss: Loss) -> (Bout, usize) {
        let Contest { terms, draft, opponents, .. } = self.contest();
        let entrants = loss.table.line_up(draft, opponents).into_iter().cloned().collect();
        (Bout { entrants, settings: terms.settings.clone(), seed: loss.seed }, loss.table.seat())
    }
}

async fn fight(shared: Arc<Shared>, clock: Clock) -> Result<Losses, FightError> {
    let Contest { terms, draft, opponents, .. } = &shared.contest;
    let show = |card, is_whole| {
        *shared.progress.lock().unwrap_or_else(PoisonError::into_inner) = Some(Progress { card, is_whole });
    };
    let scoring = score::Scoring::new(std::slice::from_ref(draft), opponents, terms)?;
    show(scoring.scores().warriors.remove(0), false);
    let mut since_shown = clock.stopwatch();
    let refresh = |scoring: &score::Scoring| {
        if since_shown() >= REFRESH {
            show(scoring.scores().warriors.remove(0), false);
            since_shown = clock.stopwatch();
        }
    };
    let card = scoring.finish_with(&shared.dispatcher, refresh).await?.warriors.remove(0);
    let losses = Losses::of(&card);
    show(card, true);
    Ok(losses)
}

async fn find_causes(
    shared: Arc<Shared>,
    losses: oneshot::Receiver<Result<Losses, FightError>>,
) -> Result<LossSummary, FightError> {
    let Contest { terms, draft, opponents, .. } = &shared.contest;
    let losses = losses.await.unwrap_or(Err(FightError::Stopped))?;
    let whys = shared.dispatcher.examine(losses.sample(), Detail::Cause, draft, opponents, &terms.settings).await?;
    Ok(losses.summary(whys))
}

#[cfg(test)]
mod tests {
    use corelife_league::{Match, Workers};
    use corelife_warriors::Entrant;
    use serde_json::json;

    use super::*;
    use crate::host::task::AtOnce;

    #[test]
    fn the_results_and_causes_are_the_commands_and_each_loss_replays() {
        // Its program is the first opponent's, so only its file decides its seat there.
        let dwarf = Entrant::built_in("dwarf").unwrap().source;
        for melee in [2, 3] {
            let terms = Match::new(Default::default(), u64::MAX - 9, 20).with_melee(melee);
            let mut scoring = Scoring::start(&AtOnce, Contest::of(&dwarf, &["dwarf", "imp", "scanner"], terms));
            assert!(!scoring.poll());
            let Contest { terms, draft, opponents, .. } = scoring.contest();
            let workers = Workers::default();
            let expected =
                score::score(std::slice::from_ref(draft), opponents, terms, &workers).unwrap().warriors.remove(0);
            let causes = Losses::of(&expected).summarise(draft, opponents, &terms.settings, &workers).unwrap();
            let Progress { card, is_whole } = scoring.progress().unwrap();
            assert!(is_whole && !causes.cells.is_empty());
            assert_eq!(json!(card), json!(expected));
            assert_eq!(json!(scoring.ending), json!({ "Ok": causes }));
            for (bout, seat) in card.opponents[0].lost.iter().map(|&loss| scoring.replay(loss)) {
                assert_eq!((bout.entrants[seat].name(), bout.start().unwrap().run().points(seat)), ("Dwarf", 0));
            }
        }
    }
}
