//! The whole window, as a function from input to a picture. It needs no display.

mod page;

use std::rc::Rc;
use std::time::Duration;

use corelife_studio::host::start::Start;
use corelife_studio::workspace::Session;
use egui::{Context, FullOutput, OutputCommand, RawInput, ViewportId};

use crate::double_click::DoubleClickGuard;
use crate::host::{Host, HostEvent};
use crate::key_queue::{KeyQueue, Turn};
use crate::screens::{Screens, StartError};
use crate::{clipboard, focus, theme};

/// The time that a frame stands for after the window has slept.
const USUAL_FRAME: Duration = Duration::from_millis(15);
/// The most time that one frame may stand for, so that nothing jumps after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(200);

/// The window's screens, with their host.
pub struct App {
    host: Rc<dyn Host>,
    ctx: Context,
    screens: Screens,
    keys: KeyQueue,
    double_clicks: DoubleClickGuard,
    /// The name of the control that has the keyboard.
    focused_control: Option<String>,
    /// When the last frame began, if it asked for another.
    previous_frame: Option<Duration>,
    wait: Duration,
}

impl App {
    /// Readies the first screen. It opens no window.
    ///
    /// [`Start::Welcome`] goes on from `own_session`, which a page has after a reload, or else from the workspace's.
    pub fn new(host: Rc<dyn Host>, start: Start, own_session: Option<Session>) -> Result<Self, StartError> {
        let screens = Screens::new(Rc::clone(&host), start, own_session)?;
        let ctx = Context::default();
        theme::install(&ctx);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // On a slow display, two frames can outlast what egui takes for a click.
            options.input_options.max_click_duration = 10.0;
        });
        Ok(Self {
            host,
            ctx,
            screens,
            keys: KeyQueue::default(),
            double_clicks: DoubleClickGuard::default(),
            focused_control: None,
            previous_frame: None,
            wait: Duration::ZERO,
        })
    }

    /// Lets time pass, acts on `input` and on the host's events, and lays out a frame.
    pub fn frame(&mut self, mut input: RawInput) -> FullOutput {
        let now = (self.host.clock().now)();
        let mut elapsed = self.previous_frame.map_or(USUAL_FRAME, |then| LONGEST_FRAME.min(now.saturating_sub(then)));
        self.take_host_events();
        self.double_clicks.filter(&self.ctx, now, &mut input.events);
        self.keys.take_from(&mut input.events);
        match self.keys.next(now, focus::is_in_text(&self.ctx)) {
            Turn::Keys(keys) => input.events.extend(keys),
            Turn::Paste => self.host.request_paste(),
        }
        // Panels are drawn before later controls act, so they need another frame to catch up with them.
        let needs_another = !input.events.is_empty() || !self.keys.is_empty();
        input.time = Some(now.as_secs_f64());
        let mut output = self.ctx.run(input, |ctx| {
            // egui may lay one frame out twice, and time must pass only once.
            self.screens.frame(ctx, std::mem::take(&mut elapsed));
            focus::end_frame(ctx);
            if needs_another {
                ctx.request_repaint();
            }
        });
        for command in output.platform_output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                self.host.copy(text);
            }
        }
        let announced = focus::announcement(&output.platform_output.events).or(self.focused_control.take());
        self.focused_control = announced.filter(|_| focus::is_on_control(&self.ctx));
        self.double_clicks.cursor = output.platform_output.cursor_icon;
        self.wait = output.viewport_output[&ViewportId::ROOT].repaint_delay;
        self.previous_frame = (self.wait != Duration::MAX).then_some(now);
        output
    }

    fn take_host_events(&mut self) {
        for event in self.host.take_events() {
            match event {
                HostEvent::Opened(paths) => self.screens.open_files(&paths),
                HostEvent::FileChanged(path) => self.screens.file_changed(path),
                HostEvent::WorkspaceChanged => self.screens.workspace_changed(),
                HostEvent::Copied => clipboard::confirm(&self.ctx),
                HostEvent::Pasted(Ok(text)) => self.keys.pasted(Some(text)),
                HostEvent::Pasted(Err(reason)) => {
                    self.keys.pasted(None);
                    self.screens.warn(format!("Cannot paste: {reason}."));
                }
                HostEvent::Failed(message) => self.screens.warn(message),
            }
            self.ctx.request_repaint();
        }
    }

    /// How long the next frame may wait if there is no input and no [`HostEvent`]. `Duration::MAX` is for ever.
    pub fn wait(&self) -> Duration {
        self.wait
    }

    /// Whether the window must hear of its closing, through [`request_close`](Self::request_close).
    pub fn has_unsaved_work(&self) -> bool {
        self.screens.has_unsaved_work()
    }

    /// Asks the user about any unsaved work. [`is_finished`](Self::is_finished) tells when the window may close.
    pub fn request_close(&mut self) {
        self.screens.request_close();
        self.wait = Duration::ZERO;
    }

    /// Whether the user has chosen to close the window.
    pub fn is_finished(&self) -> bool {
        self.screens.is_finished()
    }

    /// For turning a frame's shapes into triangles.
    pub fn context(&self) -> &Context {
        &self.ctx
    }
}
