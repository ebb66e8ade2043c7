//! Why a window did not open. miniquad reports such a failure by panicking, and Xlib by ending the process.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

use crate::terminal;

/// Marks the moment from which a panic is a bug, and is reported as usual.
#[derive(Clone, Default)]
pub(super) struct Started(Arc<AtomicBool>);

impl Started {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Reports a failure when it is dropped, unless the window has started.
struct ExitReport(Started, anyhow::Error);

impl Drop for ExitReport {
    fn drop(&mut self) {
        if !self.0.0.load(Ordering::Relaxed) {
            terminal::report(&self.1);
        }
    }
}

// If the driver cannot give OpenGL 2.1, Xlib prints the request that failed and calls `exit(1)`. miniquad removes any
// handler that would prevent that, but `exit` still drops this thread's locals.
thread_local!(static AT_EXIT: Cell<Option<ExitReport>> = const { Cell::new(None) });

/// Runs `show`. If it fails before it has started, the error has a cause, a remedy, and the command to use `instead`.
pub(super) fn catch(instead: &str, show: impl FnOnce(Started)) -> anyhow::Result<()> {
    let display = env::var("DISPLAY").ok();
    let started = Started::default();
    let on_wayland = env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    let failure = |panic: &str| {
        let cause = explain(panic, display.as_deref(), on_wayland);
        anyhow::anyhow!("cannot open a window: {cause}\n`{instead}` needs no window.")
    };
    AT_EXIT.set(Some(ExitReport(started.clone(), failure(""))));
    let usual_hook = panic::take_hook();
    let seen_by_hook = started.clone();
    let main_thread = thread::current().id();
    panic::set_hook(Box::new(move |info| {
        if seen_by_hook.0.load(Ordering::Relaxed) || thread::current().id() != main_thread {
            usual_hook(info);
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(|| show(started.clone())));
    let had_started = started.0.swap(true, Ordering::Relaxed);
    let Err(payload) = result else { return Ok(()) };
    if had_started {
        panic::resume_unwind(payload);
    }
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    Err(failure(message.unwrap_or_default()))
}

/// Turns miniquad's panic into a cause and a remedy.
fn explain(panic: &str, display: Option<&str>, on_wayland: bool) -> String {
    if !cfg!(target_os = "linux") {
        return "OpenGL did not start. Check the graphics driver, and that this is a desktop session.".into();
    }
    match display {
        None | Some("") if on_wayland => {
            "on Wayland it needs XWayland, and DISPLAY is not set. On Debian or Ubuntu, install xwayland.".into()
        }
        None | Some("") => "there is no display (DISPLAY is not set). Run this on a desktop, or over `ssh -X`.".into(),
        Some(display) if panic.contains("XOpenDisplay") => {
            format!("the display `{display}` does not answer. Check DISPLAY, and that its X server is running.")
        }
        Some(_) if panic.contains("X11 backend") => {
            "an X11 library is missing. On Debian or Ubuntu, install libx11-6, libxi6 and libxkbcommon0.".into()
        }
        Some(_) => "OpenGL 2.1 did not start. On Debian or Ubuntu, install libgl1 and libgl1-mesa-dri.".into(),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::explain;

    #[test]
    fn each_failure_to_start_gets_its_own_remedy() {
        assert!(explain("XOpenDisplay() failed!", None, false).contains("DISPLAY is not set"));
        assert!(explain("XOpenDisplay() failed!", Some(":7"), false).contains("`:7` does not answer"));
        assert!(explain("X11 backend failed: LibraryNotFound", Some(":0"), false).contains("libx11-6"));
        assert!(explain("called `Option::unwrap()` on a `None` value", Some(":0"), false).contains("libgl1"));
    }
}
