//! Spreading battles over cores without changing their order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use rayon::prelude::*;

/// Results that wait to be consumed, for each thread. More keeps cores busier, and fewer saves memory.
const BATCH_PER_THREAD: u64 = 256;

/// A pool of threads to fight on.
pub(crate) struct Workers(rayon::ThreadPool);

impl Workers {
    /// A pool of `jobs` threads, or of one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Result<Self> {
        let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Ok(Self(rayon::ThreadPoolBuilder::new().num_threads(jobs).build().context("cannot start worker threads")?))
    }

    /// Runs `work` on each number below `count`, until one fails.
    pub fn in_any_order(&self, count: u64, work: impl Fn(u64) -> Result<()> + Sync) -> Result<()> {
        let next = AtomicU64::new(0);
        let take_tasks = |_: rayon::BroadcastContext| {
            let mut tasks =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&task| task < count);
            tasks.try_for_each(&work).inspect_err(|_| next.store(count, Ordering::Relaxed))
        };
        self.0.broadcast(take_tasks).into_iter().collect()
    }

    /// Runs `work` on each number below `count`, and gives the results to `consume` in that order.
    /// Memory does not grow with `count`.
    pub fn in_order<T: Send>(
        &self,
        count: u64,
        work: impl Fn(u64) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let batch = BATCH_PER_THREAD * self.0.current_num_threads() as u64;
        for first in (0..count).step_by(batch as usize) {
            let offsets = 0..batch.min(count - first) as usize;
            // Battles differ in length a thousandfold, so each is a task that an idle thread can steal.
            let tasks = offsets.into_par_iter().with_max_len(1).map(|offset| work(first + offset as u64));
            self.0.install(|| tasks.collect::<Vec<T>>()).into_iter().try_for_each(&mut consume)?;
        }
        Ok(())
    }
}
