//! Why a window did not open. miniquad reports every such failure by panicking.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

/// Marks the moment from which a panic is a bug, and is reported as usual.
#[derive(Clone, Default)]
pub(super) struct Started(Arc<AtomicBool>);

impl Started {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `show`. If it panics before it has started, the result is a cause and a remedy.
pub(super) fn catch(show: impl FnOnce(Started)) -> Result<(), String> {
    let started = Started::default();
    let (usual_hook, seen_by_hook, main_thread) = (panic::take_hook(), started.clone(), thread::current().id());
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
    let on_wayland = env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    Err(explain(message.unwrap_or_default(), env::var("DISPLAY").ok().as_deref(), on_wayland))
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
        Some(_) => "OpenGL did not start. On Debian or Ubuntu, install libgl1 and libgl1-mesa-dri.".into(),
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
