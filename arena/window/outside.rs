//! What reaches the window from outside its own input: calls to wake up, and dropped files.

#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, OnceLock};

static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static NAPS: OnceLock<Sender<()>> = OnceLock::new();
static CLOSING_WAKES: AtomicBool = AtomicBool::new(false);
static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts listening, once the window is open. Where that fails, [`can_wake`] stays false.
pub(super) fn listen() {
    #[cfg(target_os = "linux")]
    std::thread::spawn(|| -> anyhow::Result<()> {
        let link = std::sync::Arc::new(x11::Link::open()?);
        let (nudger, (sender, naps)) = (std::sync::Arc::clone(&link), std::sync::mpsc::channel());
        NAPS.get_or_init(|| sender);
        std::thread::spawn(move || nudger.nudge_after(naps));
        let waker = std::sync::Arc::clone(&link);
        // Waking fails only once the window has gone.
        WAKER.get_or_init(|| Box::new(move || drop(waker.wake())));
        let watcher = std::sync::Arc::clone(&link);
        std::thread::spawn(move || {
            // Without the RECORD extension this fails, and the window looks for itself.
            let _ = watcher.watch_messages(|| {
                CLOSING_WAKES.store(true, Ordering::Relaxed);
                wake();
            });
            CLOSING_WAKES.store(false, Ordering::Relaxed);
            wake();
        });
        link.serve(|paths| {
            DROPPED.lock().expect("no holder panics").extend(paths);
            wake();
        })
    });
}

/// Whether [`wake`] works. If not, whoever waits for another thread must ask for frames.
pub(super) fn can_wake() -> bool {
    WAKER.get().is_some()
}

/// Whether a request to close wakes the window. If not, a window that holds such requests back must ask for frames.
pub(super) fn closing_wakes() -> bool {
    CLOSING_WAKES.load(Ordering::Relaxed)
}

/// Makes a sleeping window draw a frame. Any thread may call it.
pub(super) fn wake() {
    if let Some(waker) = WAKER.get() {
        waker();
        catch_waiting_input();
    }
}

/// Sees to it that input which arrives just as the window falls asleep still wakes it.
pub(super) fn catch_waiting_input() {
    if let Some(naps) = NAPS.get() {
        let _ = naps.send(());
    }
}

/// The files dropped on the window since the last call.
pub(super) fn take_dropped() -> Vec<PathBuf> {
    std::mem::take(&mut DROPPED.lock().expect("no holder panics"))
}
