//! Opens the window and runs a [`Screen`] in it. All use of macroquad is here.

mod mend;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::anyhow;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::input;
use macroquad::miniquad::{self, window};

use super::{egui, theme};

/// The size of a new window, in points.
const SIZE: (u32, u32) = (1120, 760);
const USABLE_SCALES: std::ops::RangeInclusive<f32> = 0.25..=8.0;
/// The shortest frame, for displays that do not wait for their refresh.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// The most time that one frame may stand for, so that nothing jumps after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(200);
/// Input cannot interrupt a wait for a timer, so long waits are taken in pieces of this length.
const LONGEST_NAP: Duration = Duration::from_millis(200);

/// What a window shows.
pub(super) trait Screen {
    /// Moves on by `elapsed`, handles input and draws.
    ///
    /// The window then sleeps until there is input, unless this calls `request_repaint` or `request_repaint_after`
    /// on the context. Time asleep is not counted in `elapsed`.
    fn frame(&mut self, ctx: &egui::Context, elapsed: Duration);

    /// Whether closing the window now would lose something.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Called instead of closing while there is unsaved work. The screen should ask what to do about it.
    fn close_requested(&mut self) {}

    /// Whether the screen wants the window closed.
    fn is_finished(&self) -> bool {
        false
    }
}

/// Runs `screen` until its window closes. If no window can open, the error suggests the command `instead`.
///
/// A process can do this once, on its main thread.
pub(super) fn open(title: &str, instead: &str, screen: impl Screen + 'static) -> anyhow::Result<()> {
    // miniquad reports every failure to start by panicking. Later panics are bugs, and are reported as usual.
    let started = Arc::new(AtomicBool::new(false));
    let (usual_hook, hook_started) = (panic::take_hook(), Arc::clone(&started));
    let main_thread = thread::current().id();
    panic::set_hook(Box::new(move |info| {
        if hook_started.load(Ordering::Relaxed) || thread::current().id() != main_thread {
            usual_hook(info);
        }
    }));
    let frames_started = Arc::clone(&started);
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(configuration(title), async move {
            frames_started.store(true, Ordering::Relaxed);
            run(screen).await;
        });
    }));
    let had_started = started.swap(true, Ordering::Relaxed);
    let Err(payload) = result else { return Ok(()) };
    if had_started {
        panic::resume_unwind(payload);
    }
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    let on_wayland = env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    let cause = explain(message.unwrap_or_default(), env::var("DISPLAY").ok().as_deref(), on_wayland);
    Err(anyhow!("cannot open a window: {cause}\n`{instead}` needs no window."))
}

/// The clipboard's text, empty if it has none. The window must be open.
pub(super) fn clipboard_text() -> String {
    window::clipboard_get().unwrap_or_default()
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

fn configuration(title: &str) -> Conf {
    let platform =
        miniquad::conf::Platform { blocking_event_loop: true, linux_wm_class: "corelife", ..Default::default() };
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: title.into(),
            window_width: SIZE.0 as i32,
            window_height: SIZE.1 as i32,
            high_dpi: true,
            platform,
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            specific_key: None,
            touch: true,
        }),
        ..Default::default()
    }
}

async fn run(mut screen: impl Screen) {
    egui_macroquad::cfg(set_up);
    super::outside::listen();
    let mut guarding = false;
    let mut previous_frame = None;
    loop {
        let start = Instant::now();
        let mut elapsed = previous_frame.map_or(SHORTEST_FRAME, |previous| LONGEST_FRAME.min(start - previous));
        let mut before = None;
        egui_macroquad::cfg(|ctx| {
            // egui-macroquad does not pass the display's scale on.
            ctx.set_pixels_per_point(scale());
            before = Some(mend::Before::frame(ctx));
        });
        let mut wait = Duration::MAX;
        egui_macroquad::ui(|ctx| {
            if let Some(before) = before.take() {
                before.mend(ctx);
            }
            // egui may lay one frame out twice, and time must pass only once.
            screen.frame(ctx, std::mem::take(&mut elapsed));
        });
        egui_macroquad::draw();
        egui_macroquad::cfg(|ctx| wait = take_wait(ctx));

        if screen.is_finished() || (input::is_quit_requested() && !screen.has_unsaved_work()) {
            return;
        }
        if input::is_quit_requested() {
            screen.close_requested();
            wait = Duration::ZERO;
        }
        if screen.has_unsaved_work() && !guarding {
            input::prevent_quit();
            guarding = true;
        }
        // `prevent_quit` cannot be undone, and miniquad does not wake for a request that it holds back.
        let asleep = wait == Duration::MAX && (!guarding || super::outside::closing_wakes());
        previous_frame = (!asleep).then_some(start);
        let frame = if asleep { SHORTEST_FRAME } else { wait.clamp(SHORTEST_FRAME, LONGEST_NAP) };
        thread::sleep(frame.saturating_sub(start.elapsed()));
        if asleep {
            super::outside::catch_waiting_input();
        } else {
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}

/// Pixels to a point. On X11 miniquad takes `Xft.dpi` on trust, though 0 or -1 there only means that it is not known.
fn scale() -> f32 {
    Some(window::dpi_scale()).filter(|scale| USABLE_SCALES.contains(scale)).unwrap_or(1.0)
}

fn set_up(ctx: &egui::Context) {
    theme::install(ctx);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // On a slow display, two frames can outlast what egui takes for a click.
    ctx.options_mut(|options| options.input_options.max_click_duration = 10.0);
    if cfg!(target_os = "macos") {
        // macOS reports the wheel in points, which egui-macroquad divides by 90.
        ctx.options_mut(|options| options.line_scroll_speed = 90.0);
    }
    if cfg!(target_os = "linux") {
        // egui-macroquad divides the wheel by 90, which suits Windows; X11 reports one for a notch.
        ctx.options_mut(|options| options.line_scroll_speed *= 90.0);
        // X11 sizes a new window in pixels, whatever the scale.
        let scale = scale();
        if scale > 1.0 {
            window::set_window_size((SIZE.0 as f32 * scale) as u32, (SIZE.1 as f32 * scale) as u32);
        }
    }
    // egui-macroquad drops the part of egui's output that says when to draw next, so it is collected here.
    ctx.set_request_repaint_callback(|request| WAIT.set(WAIT.get().min(request.delay)));
}

thread_local! {
    /// The shortest delay that egui has been asked for since the last frame.
    static WAIT: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) };
}

/// How long the window may wait for its next frame; `Duration::MAX` is until there is input.
fn take_wait(ctx: &egui::Context) -> Duration {
    let wait = WAIT.replace(Duration::MAX);
    if wait == Duration::MAX && ctx.has_requested_repaint() { Duration::ZERO } else { wait }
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
