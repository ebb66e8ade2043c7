//! Long work that leaves the window answering, whether or not there are threads.
//!
//! Work is an `async` block that awaits [`pause`] every so often, and nothing else. The stretch from one pause to the
//! next is a *slice*. A desktop runs a job's slices on a thread, and a page runs them between its frames.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// Whatever runs jobs.
pub trait Background {
    /// Sees to it that [`Job::run_slice`] is called until it returns false.
    fn spawn(&self, job: Job);

    fn clock(&self) -> Clock;
}

/// The time, which a job may read on any thread.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The time since some fixed moment.
    pub now: fn() -> Duration,
    /// How long a job should run between pauses.
    pub slice: Duration,
}

impl Clock {
    /// A function that tells how long ago it was made.
    pub fn stopwatch(self) -> impl Fn() -> Duration {
        let start = (self.now)();
        move || (self.now)().saturating_sub(start)
    }
}

/// Ends a slice.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// The work of a [`Task`], as a [`Background`] sees it.
pub struct Job(Pin<Box<dyn Future<Output = ()> + Send>>);

impl Job {
    /// Runs to the next pause. Returns false once the work is done or its task is dropped, and the job must then be
    /// dropped.
    pub fn run_slice(&mut self) -> bool {
        self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending()
    }
}

/// The job ended with no result, as it does if it panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an internal error stopped the calculation")]
pub struct Aborted;

/// A result that is being worked out. Dropping it cancels the work at its next pause.
pub struct Task<T> {
    /// Shared with the job, so each knows from the count of references when the other has gone.
    result: Option<Arc<Mutex<Option<T>>>>,
}

impl<T> Default for Task<T> {
    /// A task with no work.
    fn default() -> Self {
        Self { result: None }
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(background: &dyn Background, work: impl Future<Output = T> + Send + 'static) -> Self {
        let result = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&result);
        let mut work = Box::pin(work);
        background.spawn(Job(Box::pin(poll_fn(move |context| {
            if Arc::strong_count(&shared) == 1 {
                return Poll::Ready(());
            }
            work.as_mut().poll(context).map(|done| *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(done))
        }))));
        Self { result: Some(result) }
    }

    pub fn is_busy(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once, when it is ready.
    pub fn take(&mut self) -> Option<Result<T, Aborted>> {
        let result = self.result.take_if(|result| Arc::strong_count(result) == 1)?;
        Some(result.lock().unwrap_or_else(PoisonError::into_inner).take().ok_or(Aborted))
    }
}

/// Runs each job to its end as it is spawned, for tests. Its clock moves on a millisecond at each reading.
#[cfg(test)]
pub(crate) struct AtOnce;

#[cfg(test)]
impl Background for AtOnce {
    fn spawn(&self, mut job: Job) {
        while job.run_slice() {}
    }

    fn clock(&self) -> Clock {
        thread_local!(static READINGS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        Clock { now: || Duration::from_millis(READINGS.replace(READINGS.get() + 1)), slice: Duration::from_millis(40) }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[derive(Default)]
    struct Held(RefCell<Vec<Job>>);

    impl Background for Held {
        fn spawn(&self, job: Job) {
            self.0.borrow_mut().push(job);
        }

        fn clock(&self) -> Clock {
            AtOnce.clock()
        }
    }

    fn with_two_pauses() -> (Task<u8>, Job) {
        let held = Held::default();
        let work = async {
            pause().await;
            pause().await;
            7
        };
        (Task::start(&held, work), held.0.take().remove(0))
    }

    #[test]
    fn the_result_comes_once_after_the_last_slice() {
        let (mut task, mut job) = with_two_pauses();
        assert_eq!((job.run_slice(), job.run_slice(), task.take()), (true, true, None));
        assert!(!job.run_slice());
        drop(job);
        assert_eq!((task.take(), task.take(), task.is_busy()), (Some(Ok(7)), None, false));
    }

    #[test]
    fn a_dropped_task_ends_its_job_and_a_dropped_job_is_reported() {
        let (task, mut job) = with_two_pauses();
        assert!(job.run_slice());
        drop(task);
        assert!(!job.run_slice());
        let (mut task, job) = with_two_pauses();
        drop(job);
        assert_eq!(task.take(), Some(Err(Aborted)));
    }
}
