//! What reaches the window from outside its own input: calls to wake up, and dropped files.

#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts listening, once the window is open. Where that fails, [`can_wake`] stays false.
pub(super) fn listen() {
    #[cfg(target_os = "linux")]
    std::thread::spawn(|| -> anyhow::Result<()> {
        let link = std::sync::Arc::new(x11::Link::open()?);
        let waker = std::sync::Arc::clone(&link);
        // Waking fails only once the window has gone.
        WAKER.get_or_init(|| Box::new(move || drop(waker.wake())));
        link.receive_drops(|paths| {
            DROPPED.lock().expect("no holder panics").extend(paths);
            wake();
        })
    });
}

/// Whether [`wake`] works. If not, whoever waits for another thread must ask for frames.
pub(super) fn can_wake() -> bool {
    WAKER.get().is_some()
}

/// Makes a sleeping window draw a frame. Any thread may call it.
pub(super) fn wake() {
    if let Some(waker) = WAKER.get() {
        waker();
    }
}

/// The files dropped on the window since the last call.
pub(super) fn take_dropped() -> Vec<PathBuf> {
    std::mem::take(&mut DROPPED.lock().expect("no holder panics"))
}
