//! Work on another thread, so that the window answers however long it takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow, ensure};

/// Tells work that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Interest(Arc<AtomicBool>);

impl Interest {
    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.load(Ordering::Relaxed), "abandoned");
        Ok(())
    }
}

/// Dropping a task abandons it.
pub struct Task<T> {
    thread: Option<JoinHandle<Result<T>>>,
    interest: Interest,
}

impl<T: Send + 'static> Task<T> {
    pub fn idle() -> Self {
        Self { thread: None, interest: Interest::default() }
    }

    pub fn start(work: impl FnOnce(&Interest) -> Result<T> + Send + 'static) -> Self {
        let interest = Interest::default();
        let shared = interest.clone();
        Self { thread: Some(thread::spawn(move || work(&shared))), interest }
    }

    pub fn is_busy(&self) -> bool {
        self.thread.is_some()
    }

    /// The result, once, when it is ready.
    pub fn take(&mut self) -> Option<Result<T>> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        Some(finished.join().unwrap_or_else(|_| Err(anyhow!("an internal error stopped the calculation"))))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.interest.0.store(true, Ordering::Relaxed);
    }
}
