//! Sharing battles out among a host's cores: its threads on a desktop, and its web workers in a page.

use std::future::poll_fn;
use std::ops::Range;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::{Context, Poll};

use corelife_league::score::Loss;
use corelife_league::{FightError, Fighter, Job, Pending};
use corelife_vm::{Outcome, Settings};
use corelife_warriors::Entrant;
use futures_channel::oneshot;

use super::errand::{Answer, Errand, Findings};
use super::task::{Aborted, pause};
use crate::battle::losses::{Detail, Why};

/// More battles in one errand would save little, and results would come in jerks.
const MOST_BATTLES_IN_AN_ERRAND: u64 = 48;
/// A core has its next errand at hand, so that it does not wait while a page draws.
const ERRANDS_FOR_EACH_CORE: usize = 2;

/// Whatever runs errands.
pub trait Pool: Send + Sync {
    fn cores(&self) -> usize;

    /// Has the errand run elsewhere. To drop `reply` is to say that it failed.
    fn submit(&self, errand: Errand, reply: Reply);
}

/// Where an errand's answer goes.
pub struct Reply(oneshot::Sender<Answer>);

impl Reply {
    /// Whether nobody waits for it any more, so that the errand may be given up.
    pub fn is_unwanted(&self) -> bool {
        self.0.is_canceled()
    }

    pub fn send(self, answer: Answer) {
        // An unwanted answer is dropped.
        let _ = self.0.send(answer);
    }
}

/// Dropping it stops a [`Dispatcher`].
pub(crate) type StopHandle = oneshot::Sender<()>;

/// Cuts work into errands, and keeps a pool busy with them.
pub(crate) struct Dispatcher {
    pool: Arc<dyn Pool>,
    stop: Mutex<oneshot::Receiver<()>>,
    battles: AtomicU64,
    failure: OnceLock<String>,
}

impl Dispatcher {
    pub fn new(pool: Arc<dyn Pool>) -> (Self, StopHandle) {
        let (handle, stop) = oneshot::channel();
        (Self { pool, stop: stop.into(), battles: AtomicU64::new(0), failure: OnceLock::new() }, handle)
    }

    /// The battles that have been fought.
    pub fn battles(&self) -> u64 {
        self.battles.load(Ordering::Relaxed)
    }

    /// Whether an errand has failed. To the league that looks like being stopped.
    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// The result of a task that used it, with the first cause of any failure in words.
    pub fn in_words<T>(&self, result: Result<Result<T, impl ToString>, Aborted>) -> Result<T, String> {
        match self.failure.get() {
            Some(reason) => Err(reason.clone()),
            None => result.map_err(|aborted| aborted.to_string())?.map_err(|error| error.to_string()),
        }
    }

    /// As [`examine`](crate::battle::losses::examine). Each errand first studies the warrior, so each core gets one.
    pub async fn examine(
        &self,
        losses: &[Loss],
        detail: Detail,
        warrior: &Entrant,
        opponents: &[Entrant],
        settings: &Settings,
    ) -> Result<Vec<Why>, FightError> {
        // Dealt out in this order, the parts are about equally long.
        let mut losses = losses.to_vec();
        losses.sort_by_key(|loss| loss.instructions);
        let parts = self.pool.cores().min(losses.len());
        let mut firsts = 0..parts;
        let next = || {
            let part = losses[firsts.next()?..].iter().copied().step_by(parts).collect();
            Some(((), Errand::examine(part, detail, warrior, opponents, settings)))
        };
        let mut whys = Vec::new();
        self.run(next, |(), findings| whys.extend(findings.whys)).await?;
        Ok(whys)
    }

    fn capacity(&self) -> usize {
        ERRANDS_FOR_EACH_CORE * self.pool.cores()
    }

    /// Runs errands until `next` has no more. `consume` gets what each found, with the tag that it was given.
    async fn run<Tag>(
        &self,
        mut next: impl FnMut() -> Option<(Tag, Errand)>,
        mut consume: impl FnMut(Tag, Findings),
    ) -> Result<(), FightError> {
        let mut waiting = Vec::new();
        loop {
            while waiting.len() < self.capacity()
                && let Some((tag, errand)) = next()
            {
                let (reply, answer) = oneshot::channel();
                self.pool.submit(errand, Reply(reply));
                waiting.push((tag, answer));
            }
            if waiting.is_empty() {
                return Ok(());
            }
            let (place, findings) = poll_fn(|context| self.poll_any(&mut waiting, context)).await?;
            consume(waiting.swap_remove(place).0, findings);
        }
    }

    /// The place in `waiting` of an errand that has ended, and what it found.
    fn poll_any<Tag>(
        &self,
        waiting: &mut [(Tag, oneshot::Receiver<Answer>)],
        context: &mut Context,
    ) -> Poll<Result<(usize, Findings), FightError>> {
        if Pin::new(&mut *self.stop.lock().unwrap_or_else(PoisonError::into_inner)).poll(context).is_ready() {
            return Poll::Ready(Err(FightError::Stopped));
        }
        for (place, (_, answer)) in waiting.iter_mut().enumerate() {
            let Poll::Ready(answer) = Pin::new(answer).poll(context) else { continue };
            return Poll::Ready(match answer.unwrap_or_else(|_| Err(Aborted.to_string())) {
                Ok(findings) => Ok((place, findings)),
                Err(reason) => {
                    self.failure.get_or_init(|| reason);
                    Err(FightError::Stopped)
                }
            });
        }
        Poll::Pending
    }
}

impl Fighter for Dispatcher {
    fn fight_each<'a, 'j: 'a>(
        &'a self,
        count: u64,
        job: &'a (dyn Fn(u64) -> Job<'j> + Sync),
        consume: &'a mut (dyn FnMut(u64, Outcome) + Send),
    ) -> Pending<'a, Result<(), FightError>> {
        let mut first = 0;
        let next = move || {
            // Errands shrink towards the end, so that the cores finish together.
            let size = (count - first).div_ceil(self.capacity() as u64).min(MOST_BATTLES_IN_AN_ERRAND);
            let numbers = first..first + size;
            first = numbers.end;
            (size > 0).then(|| (numbers.clone(), Errand::fight(&Vec::from_iter(numbers.map(job)))))
        };
        let count_in = |numbers: Range<u64>, findings: Findings| {
            self.battles.fetch_add(numbers.end - numbers.start, Ordering::Relaxed);
            numbers.zip(findings.outcomes).for_each(|(number, outcome)| consume(number, outcome.unpack()));
        };
        Box::pin(self.run(next, count_in))
    }

    fn pause(&self) -> Pending<'_, ()> {
        Box::pin(pause())
    }
}

/// Runs each errand as it comes, by way of JSON as a page does, for tests.
#[cfg(test)]
pub(super) struct ByJson;

#[cfg(test)]
impl Pool for ByJson {
    fn cores(&self) -> usize {
        3
    }

    fn submit(&self, errand: Errand, reply: Reply) {
        let errand: Errand = serde_json::from_str(&serde_json::to_string(&errand).unwrap()).unwrap();
        reply.send(serde_json::from_str(&serde_json::to_string(&errand.run(&|| false)).unwrap()).unwrap());
    }
}
