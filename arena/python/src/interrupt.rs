//! Long work with the GIL released, which Ctrl-C still stops.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use corelife_league::Workers;
use corelife_vm::Battle;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// How often Python runs its signal handlers, and hears of progress.
const INTERVAL: Duration = Duration::from_millis(50);

/// Is given the number of battles that have been fought.
pub type Progress<'py> = Option<Bound<'py, PyAny>>;

/// What the first Ctrl-C does. A second always cancels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CtrlC {
    Cancels,
    /// The work is asked to end early with what it has.
    AsksToFinish,
}

/// What work on another thread shares with the Python thread that waits for it.
#[derive(Default)]
pub struct Control {
    battles: AtomicU64,
    is_cancelled: AtomicBool,
    is_asked_to_finish: AtomicBool,
}

impl Control {
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn is_asked_to_finish(&self) -> bool {
        self.is_asked_to_finish.load(Ordering::Relaxed)
    }

    /// Counts work other than battles, for `progress`.
    pub fn count(&self, done: u64) {
        self.battles.fetch_add(done, Ordering::Relaxed);
    }

    /// Lends workers that count their battles here, and stop once the work is cancelled.
    pub fn with_workers<T>(&self, jobs: Option<NonZeroUsize>, work: impl FnOnce(&Workers) -> T) -> T {
        let count = || _ = self.battles.fetch_add(1, Ordering::Relaxed);
        work(&Workers::new(jobs).reporting(&count).stopping_when(&|| self.is_cancelled()))
    }
}

/// Runs `work` on a new thread, while this one serves Python. If a signal handler or `progress` raises, that comes out
/// at once, and the work is left to end at its next look at the [`Control`].
pub fn in_background<T: Send + 'static>(
    py: Python,
    progress: Progress,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    in_background_until(py, progress, CtrlC::Cancels, work)
}

/// [`in_background`], with a choice of what Ctrl-C does.
pub fn in_background_until<T: Send + 'static>(
    py: Python,
    progress: Progress,
    ctrl_c: CtrlC,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let control = Arc::new(Control::default());
    let shared = Arc::clone(&control);
    let (working, mut ended) = mpsc::channel::<()>();
    let thread = thread::Builder::new().spawn(move || {
        // Dropping the sender ends the wait, also in a panic.
        let _working = working;
        work(&shared)
    })?;
    let report = || match &progress {
        Some(progress) => progress.call1((control.battles.load(Ordering::Relaxed),)).map(drop),
        None => Ok(()),
    };
    let wait = |ended: &mut mpsc::Receiver<()>| py.detach(move || ended.recv_timeout(INTERVAL));
    while wait(&mut ended) == Err(RecvTimeoutError::Timeout) {
        let Err(error) = py.check_signals().and_then(|()| report()) else { continue };
        let may_finish = ctrl_c == CtrlC::AsksToFinish && error.is_instance_of::<PyKeyboardInterrupt>(py);
        if !may_finish || control.is_asked_to_finish.swap(true, Ordering::Relaxed) {
            control.is_cancelled.store(true, Ordering::Relaxed);
            return Err(error);
        }
    }
    let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    report()?;
    Ok(result)
}

/// [`in_background`], for a batch of battles.
pub fn batch<T: Send + 'static>(
    py: Python,
    jobs: Option<NonZeroUsize>,
    progress: Progress,
    work: impl FnOnce(&Workers) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    in_background(py, progress, move |control| control.with_workers(jobs, work))
}

/// Runs one battle's ticks on this thread, since starting another would take longer than many battles do.
pub fn advance(py: Python, battle: &mut Battle, ticks: u32) -> PyResult<()> {
    let last_look = Mutex::new(Instant::now());
    let raised = OnceLock::new();
    let should_stop = || {
        let Some(mut last_look) = last_look.lock().ok().filter(|last| last.elapsed() >= INTERVAL) else { return false };
        *last_look = Instant::now();
        Python::attach(|py| py.check_signals()).is_err_and(|error| raised.set(error).is_ok())
    };
    _ = py.detach(|| Workers::new(Some(NonZeroUsize::MIN)).stopping_when(&should_stop).advance(battle, ticks));
    raised.into_inner().map_or(Ok(()), Err)
}
