//! The arena, and the screens and dialogs that are reached from it.

use std::time::Duration;

use super::arena::{ArenaScreen, Request};
use super::egui::Context;
use super::outside;
use super::reload::Reloader;
use super::setup::{Choice, Setup};
use super::shell::Screen;

pub(super) struct App {
    arena: ArenaScreen,
    setup: Option<Setup>,
    reloader: Reloader,
}

impl App {
    pub fn new(arena: ArenaScreen) -> Self {
        Self { arena, setup: None, reloader: Reloader::default() }
    }

    fn open_setup(&mut self, ctx: &Context) -> &mut Setup {
        ctx.request_repaint();
        self.setup.get_or_insert_with(|| Setup::new(self.arena.bout()))
    }

    /// Comes before the arena's frame, since an open dialog takes the keys.
    fn set_up(&mut self, ctx: &Context) {
        let dropped = outside::take_dropped();
        if !dropped.is_empty() {
            self.open_setup(ctx).add_files(&dropped);
        }
        let Some(setup) = &mut self.setup else { return };
        match setup.show(ctx) {
            Some(Choice::Fight(bout)) => match self.arena.load(bout) {
                Ok(()) => self.setup = None,
                Err(error) => setup.refuse(error.into()),
            },
            Some(Choice::Cancel) => self.setup = None,
            None => return,
        }
        ctx.request_repaint();
    }

    /// Saves wait while the dialog is open, so that its older copy of a warrior cannot undo them.
    fn reload(&mut self, ctx: &Context) {
        if self.setup.is_some() {
            return;
        }
        if let Some(bout) = self.reloader.follow(self.arena.bout()) {
            self.arena.load(bout).expect("whether a battle can start does not depend on its programs");
        }
        self.reloader.show(ctx);
    }
}

impl Screen for App {
    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.set_up(ctx);
        self.reload(ctx);
        self.arena.frame(ctx, elapsed);
        match self.arena.take_request() {
            Some(Request::Setup) => _ = self.open_setup(ctx),
            Some(Request::Edit(_warrior)) => {}
            None => {}
        }
    }
}
