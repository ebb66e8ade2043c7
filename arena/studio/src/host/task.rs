//! Long work that leaves the window answering, whether or not there are threads.
//!
//! Work is an `async` block that awaits [`pause`] every so often, or a [`Pool`]'s answer. The stretch from one await to
//! the next is a *slice*. A desktop runs a job's slices on a thread, and a page runs them between its frames.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use futures_channel::oneshot;

use super::pool::Pool;

/// Whatever runs jobs.
pub trait Background {
    /// Sees to it that [`Job::finish`] is called on another thread, or [`Job::run_slice`] until it returns false.
    fn spawn(&self, job: Job);

    fn clock(&self) -> Clock;

    /// The cores that a job can share its work with.
    fn pool(&self) -> Arc<dyn Pool>;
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
    let once = poll_fn(|context| {
        if std::mem::replace(&mut has_paused, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    });
    once.await;
}

/// Whether a job can go on.
struct Readiness(AtomicBool);

impl Wake for Readiness {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The work of a [`Task`], as a [`Background`] sees it.
pub struct Job {
    work: Pin<Box<dyn Future<Output = ()> + Send>>,
    readiness: Arc<Readiness>,
    has_begun: bool,
    has_waited: bool,
}

impl Job {
    /// Runs to its end, and sleeps whenever it waits for the pool.
    pub fn finish(self) {
        pollster::block_on(self.work);
    }

    /// Runs to the next await. Returns false once the work is done or its task is dropped, and the job must then be
    /// dropped.
    pub fn run_slice(&mut self) -> bool {
        self.readiness.0.store(false, Ordering::Relaxed);
        let waker = Waker::from(Arc::clone(&self.readiness));
        let is_pending = self.work.as_mut().poll(&mut Context::from_waker(&waker)).is_pending();
        self.has_begun = true;
        self.has_waited |= !self.is_ready();
        is_pending
    }

    /// Whether a slice would get anywhere. It would not while the job waits for the pool.
    pub fn is_ready(&self) -> bool {
        self.readiness.0.load(Ordering::Relaxed)
    }

    /// Whether it has ever waited for the pool.
    pub fn uses_the_pool(&self) -> bool {
        self.has_waited
    }

    /// Whether it has had a slice. Until then, nobody can tell whether it uses the pool.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }
}

/// The job ended with no result, as it does if it panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an internal error stopped the calculation")]
pub struct Aborted;

/// A result that is being worked out. Dropping it cancels the work at its next pause.
pub struct Task<T> {
    result: Option<oneshot::Receiver<T>>,
}

impl<T> Default for Task<T> {
    /// A task with no work.
    fn default() -> Self {
        Self { result: None }
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(background: &dyn Background, work: impl Future<Output = T> + Send + 'static) -> Self {
        let (mut sender, result) = oneshot::channel();
        let work = async move {
            let mut work = std::pin::pin!(work);
            let unless_dropped = poll_fn(|context| match sender.poll_canceled(context) {
                Poll::Ready(()) => Poll::Ready(None),
                Poll::Pending => work.as_mut().poll(context).map(Some),
            });
            if let Some(done) = unless_dropped.await {
                // The task may have been dropped in the last slice.
                let _ = sender.send(done);
            }
        };
        background.spawn(Job {
            work: Box::pin(work),
            readiness: Arc::new(Readiness(true.into())),
            has_begun: false,
            has_waited: false,
        });
        Self { result: Some(result) }
    }

    pub fn is_busy(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once, when it is ready.
    pub fn take(&mut self) -> Option<Result<T, Aborted>> {
        let result = self.result.as_mut()?.try_recv().transpose()?;
        self.result = None;
        Some(result.map_err(|_| Aborted))
    }
}

/// Runs each job to its end as it is spawned, for tests. Its clock moves on a millisecond at each reading.
#[cfg(test)]
pub(crate) struct AtOnce;

#[cfg(test)]
impl Background for AtOnce {
    fn spawn(&self, job: Job) {
        job.finish();
    }

    fn pool(&self) -> Arc<dyn Pool> {
        Arc::new(super::pool::ByJson)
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

        fn pool(&self) -> Arc<dyn Pool> {
            AtOnce.pool()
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
    fn a_job_that_waits_is_not_ready_until_its_task_is_dropped() {
        let held = Held::default();
        let task = Task::<()>::start(&held, std::future::pending());
        let mut job = held.0.take().remove(0);
        assert!(job.run_slice() && !job.is_ready());
        drop(task);
        assert!(job.is_ready() && !job.run_slice());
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
