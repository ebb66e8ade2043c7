//! The window on a desktop: opens it, runs its frames, and lets it sleep between them.

#[cfg(target_os = "linux")]
mod dead_keys;
mod failure;
mod host;
mod typed_path;
mod waker;
#[cfg(target_os = "linux")]
mod x11;

use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use corelife_studio::host::start::Start;
use corelife_window::App;
use corelife_window::backend::macroquad::miniquad::window;
use corelife_window::backend::{self, Backend, macroquad};

use self::host::Desktop;
use crate::links::SiteArgs;
use crate::replay;

/// The shortest frame, for displays that do not wait for their refresh.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// Input cannot interrupt a wait for a timer, so long waits are taken in pieces of this length.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Shows the window until it is closed. A process can do this once, on its main thread.
pub(crate) fn open(start: Start) -> anyhow::Result<()> {
    open_with_site(start, &SiteArgs::default())
}

/// As [`open`], for a command that can say where Share's links lead.
pub(crate) fn open_with_site(start: Start, site: &SiteArgs) -> anyhow::Result<()> {
    let instead = replay::without_window(&start);
    let host = Rc::new(Desktop::new(site.given()?));
    let app = App::new(host.clone(), start, None)?;
    failure::catch(instead, |started| {
        macroquad::Window::from_config(backend::configuration("CoreLife"), async move {
            started.set();
            run(app, &host).await;
        });
    })
}

async fn run(mut app: App, host: &Desktop) {
    let mut backend = Backend::new(set_up(host));
    let mut is_guarded = false;
    loop {
        let start = Instant::now();
        if macroquad::input::is_quit_requested() {
            app.request_close();
        }
        host.hold_copies(backend::has_emptied_clipboard());
        backend.frame(&mut app);
        if app.is_finished() {
            return;
        }
        if app.has_unsaved_work() && !is_guarded {
            macroquad::input::prevent_quit();
            is_guarded = true;
        }
        // `prevent_quit` cannot be undone, and miniquad does not wake for a request that it holds back.
        let must_poll = host.must_be_polled() || (is_guarded && !host.waker().wakes_on_closing());
        let sleeps = app.wait() == Duration::MAX && !must_poll;
        let frame = if sleeps { SHORTEST_FRAME } else { app.wait().clamp(SHORTEST_FRAME, LONGEST_WAIT) };
        thread::sleep(frame.saturating_sub(start.elapsed()));
        if sleeps {
            host.waker().catch_waiting_input();
        } else {
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}

/// Makes up for what miniquad lacks on X11, as far as the display allows.
#[cfg(target_os = "linux")]
fn set_up(host: &Desktop) -> Option<Box<dyn backend::Composer>> {
    // X11 sizes a new window in pixels, whatever the scale.
    let scale = backend::scale();
    if scale > 1.0 {
        window::set_window_size((backend::SIZE.0 as f32 * scale) as u32, (backend::SIZE.1 as f32 * scale) as u32);
    }
    let link = x11::Link::open().ok()?;
    let dead_keys = dead_keys::DeadKeys::open(link.window());
    let events = host.event_sender();
    link.listen(host.waker(), move |paths| events(corelife_window::HostEvent::Opened(paths)));
    Some(Box::new(dead_keys.ok()?))
}

#[cfg(not(target_os = "linux"))]
fn set_up(_: &Desktop) -> Option<Box<dyn backend::Composer>> {
    /// What fits on a full HD screen at 150%, in points. miniquad does not tell the screen's size.
    const SCALED_HEIGHT: f32 = 630.0;
    // Windows too sizes a new window in pixels.
    let scale = backend::scale();
    if cfg!(windows) && scale > 1.0 {
        window::set_window_size((backend::SIZE.0 as f32 * scale) as u32, (SCALED_HEIGHT * scale) as u32);
    }
    None
}
