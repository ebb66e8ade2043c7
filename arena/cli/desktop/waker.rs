//! Makes a sleeping window draw a frame, from any thread. Only on X11 is there a way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// How to reach the window.
pub(super) trait Alarm: Send + Sync {
    fn wake(&self);

    /// Sees to it that input which arrives just as the window falls asleep still wakes it.
    fn catch_waiting_input(&self);
}

/// It does nothing until it is given an [`Alarm`].
#[derive(Clone, Default)]
pub(super) struct Waker {
    alarm: Arc<OnceLock<Box<dyn Alarm>>>,
    wakes_on_closing: Arc<AtomicBool>,
}

impl Waker {
    #[cfg(target_os = "linux")]
    pub fn connect(&self, alarm: impl Alarm + 'static) {
        self.alarm.get_or_init(|| Box::new(alarm));
    }

    pub fn works(&self) -> bool {
        self.alarm.get().is_some()
    }

    pub fn wake(&self) {
        if let Some(alarm) = self.alarm.get() {
            alarm.wake();
            alarm.catch_waiting_input();
        }
    }

    pub fn catch_waiting_input(&self) {
        if let Some(alarm) = self.alarm.get() {
            alarm.catch_waiting_input();
        }
    }

    /// Whether a request to close wakes the window. If not, a window that holds such requests back must look for them.
    pub fn wakes_on_closing(&self) -> bool {
        self.wakes_on_closing.load(Ordering::Relaxed)
    }

    #[cfg(target_os = "linux")]
    pub fn set_wakes_on_closing(&self, wakes: bool) {
        self.wakes_on_closing.store(wakes, Ordering::Relaxed);
        self.wake();
    }
}
