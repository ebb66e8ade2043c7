//! Fighting jobs somewhere that must be waited for, as a web page must wait for its workers.

use std::future::ready;
use std::pin::Pin;

use corelife_vm::Outcome;

use crate::job::Job;
use crate::workers::{FightError, Workers};

/// What a [`Fighter`] will have later.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Whatever fights jobs. [`Workers`] do so before they return, and others may send the jobs away.
pub trait Fighter: Sync {
    /// Fights the job of each number below `count`. `consume` gets each number with its outcome, in any order.
    fn fight_each<'a, 'j: 'a>(
        &'a self,
        count: u64,
        job: &'a (dyn Fn(u64) -> Job<'j> + Sync),
        consume: &'a mut (dyn FnMut(u64, Outcome) + Send),
    ) -> Pending<'a, Result<(), FightError>>;

    /// Is awaited often in the work between battles, so that a thread that has other duties can see to them.
    fn pause(&self) -> Pending<'_, ()> {
        Box::pin(ready(()))
    }
}

impl Fighter for Workers<'_> {
    fn fight_each<'a, 'j: 'a>(
        &'a self,
        count: u64,
        job: &'a (dyn Fn(u64) -> Job<'j> + Sync),
        consume: &'a mut (dyn FnMut(u64, Outcome) + Send),
    ) -> Pending<'a, Result<(), FightError>> {
        let consume = |number, outcome| {
            consume(number, outcome);
            Ok(())
        };
        Box::pin(ready(self.fight_jobs(count, job, |_, outcome| outcome, consume)))
    }
}
