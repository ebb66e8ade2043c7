//! Spreading battles over cores without changing their order.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use corelife_vm::{Battle, Outcome, SetupError};

use crate::job::Job;
use crate::recording::{Measurements, Recording};

/// Results that wait to be consumed, for each thread. More keeps cores busier, and fewer saves memory.
const RESULTS_PER_THREAD: u64 = 256;

/// Instructions, or their worth in Life. More than a default battle can run, and few enough that the heaviest one is
/// stopped within a moment.
const WORK_BETWEEN_CHECKS: usize = 1 << 23;
/// Life on this many squares costs no more than an instruction.
const SQUARES_PER_INSTRUCTION: usize = 16;

/// Why a batch of battles has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FightError {
    /// A battle could not start.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The test given to [`Workers::stopping_when`] came true.
    #[error("the battles were stopped")]
    Stopped,
}

/// How battles are run: on how many cores, who hears of progress, and when to give up. None of it changes a result.
///
/// Threads live only as long as a batch, so a process may fork between batches. With one job there is no thread.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    jobs: NonZeroUsize,
    on_battle: &'a (dyn Fn() + Sync),
    should_stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Workers<'a> {
    /// This many threads, or one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        let jobs = jobs.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        Self { jobs, on_battle: &|| {}, should_stop: &|| false }
    }

    /// Has `on_battle` called after each battle, from any thread.
    pub fn reporting(self, on_battle: &'a (dyn Fn() + Sync)) -> Self {
        Self { on_battle, ..self }
    }

    /// Has a batch end with [`FightError::Stopped`] soon after `should_stop` comes true.
    pub fn stopping_when(self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { should_stop, ..self }
    }

    /// Fights the job of each number below `count`. `summarise` takes what is wanted from a finished battle, on any
    /// thread, and `consume` gets that in order. Memory does not grow with `count`.
    pub fn fight_jobs<'j, T: Send, E: From<FightError>>(
        &self,
        count: u64,
        job: impl Fn(u64) -> Job<'j> + Sync,
        summarise: impl Fn(&Battle, Outcome) -> T + Sync,
        consume: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.record_jobs(count, job, Recording::default(), |battle, outcome, _| summarise(battle, outcome), consume)
    }

    /// As [`Self::fight_jobs`], and `summarise` also gets what was recorded of each battle.
    pub fn record_jobs<'j, T: Send, E: From<FightError>>(
        &self,
        count: u64,
        job: impl Fn(u64) -> Job<'j> + Sync,
        recording: Recording,
        summarise: impl Fn(&Battle, Outcome, Measurements) -> T + Sync,
        consume: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let load = |number, spare: Option<Battle>| {
            let job = job(number);
            let Some(mut battle) = spare else { return job.start() };
            battle.reload(&job.programs, job.settings, job.seed)?;
            Ok(battle)
        };
        self.fight_loaded(count, load, recording, summarise, consume)
    }

    /// As [`Self::fight_jobs`], for battles that `start` makes, and may have begun in its own way.
    pub fn fight<T: Send, E: From<FightError>>(
        &self,
        count: u64,
        start: impl Fn(u64) -> Result<Battle, SetupError> + Sync,
        summarise: impl Fn(&Battle, Outcome) -> T + Sync,
        consume: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let summarise = |battle: &Battle, outcome, _| summarise(battle, outcome);
        self.fight_loaded(count, |number, _| start(number), Recording::default(), summarise, consume)
    }

    /// `load` is given the last battle of its thread, for the sake of its memory.
    fn fight_loaded<T: Send, E: From<FightError>>(
        &self,
        count: u64,
        load: impl Fn(u64, Option<Battle>) -> Result<Battle, SetupError> + Sync,
        recording: Recording,
        summarise: impl Fn(&Battle, Outcome, Measurements) -> T + Sync,
        mut consume: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let fight_one = |number, last: &mut Option<Battle>| {
            self.check()?;
            let battle = load(number, last.take())?;
            let battle = last.insert(battle);
            let measurements = recording.fight(battle, self)?;
            let outcome = battle.run();
            (self.on_battle)();
            Ok::<_, FightError>((number, summarise(battle, outcome, measurements)))
        };
        self.in_order_with(count, fight_one, |result| {
            let (number, summary) = result?;
            consume(number, summary)
        })
    }

    /// As [`Battle::run_ticks`], on the caller's thread. If it is stopped, the battle stands at the end of a tick.
    pub fn advance(&self, battle: &mut Battle, ticks: u32) -> Result<(), FightError> {
        let settings = battle.settings();
        let last = battle.ticks().saturating_add(ticks);
        let threads = battle.warriors().len() * usize::from(settings.thread_limit);
        let stride = (WORK_BETWEEN_CHECKS / (threads + settings.size.area() / SQUARES_PER_INSTRUCTION)) as u32;
        while !battle.is_over() && battle.ticks() < last {
            self.check()?;
            battle.run_ticks(stride.min(last - battle.ticks()));
        }
        Ok(())
    }

    /// As [`Self::fight`], for battles that `replay` watches step by step to their end.
    pub fn replay<T: Send>(
        &self,
        count: u64,
        replay: impl Fn(u64) -> Result<T, SetupError> + Sync,
        mut consume: impl FnMut(T),
    ) -> Result<(), FightError> {
        let replay_one = |index| {
            self.check()?;
            Ok(replay(index).inspect(|_| (self.on_battle)())?)
        };
        self.in_order(count, replay_one, |result: Result<T, FightError>| result.map(&mut consume))
    }

    pub(crate) fn check(&self) -> Result<(), FightError> {
        if (self.should_stop)() { Err(FightError::Stopped) } else { Ok(()) }
    }

    /// Runs `work` on each number below `count`, and gives the results to `consume` in that order.
    pub fn in_order<T: Send, E>(
        &self,
        count: u64,
        work: impl Fn(u64) -> T + Sync,
        consume: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.in_order_with(count, |number, _: &mut ()| work(number), consume)
    }

    /// As [`Self::in_order`], with a value that each thread keeps from one task to the next.
    fn in_order_with<Kept: Default, T: Send, E>(
        &self,
        count: u64,
        work: impl Fn(u64, &mut Kept) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let jobs = self.jobs.get() as u64;
        for first in (0..count).step_by((RESULTS_PER_THREAD * jobs) as usize) {
            let next = AtomicU64::new(first);
            let end = count.min(first + RESULTS_PER_THREAD * jobs);
            // Battles differ in length a thousandfold, so a thread takes only one at a time.
            let take_tasks = || -> Vec<(u64, T)> {
                let mut kept = Kept::default();
                let tasks = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                tasks.take_while(|&task| task < end).map(|task| (task, work(task, &mut kept))).collect()
            };
            let mut results = thread::scope(|scope| {
                // If the system refuses a thread, the others do its share.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_tasks).ok();
                let others: Vec<_> = (1..jobs.min(end - first)).map_while(spawn).collect();
                let mut results = take_tasks();
                for other in others {
                    results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                }
                results
            });
            results.sort_by_key(|(task, _)| *task);
            results.into_iter().try_for_each(|(_, result)| consume(result))?;
        }
        Ok(())
    }
}

impl Default for Workers<'_> {
    /// One thread for each core.
    fn default() -> Self {
        Self::new(None)
    }
}

impl fmt::Debug for Workers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("jobs", &self.jobs).finish_non_exhaustive()
    }
}
