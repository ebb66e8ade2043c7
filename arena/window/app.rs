//! The arena, and the screens and dialogs that are reached from it.

use std::time::Duration;

use super::arena::{ArenaScreen, Request};
use super::egui::Context;
use super::shell::Screen;

pub(super) struct App {
    arena: ArenaScreen,
}

impl App {
    pub fn new(arena: ArenaScreen) -> Self {
        Self { arena }
    }
}

impl Screen for App {
    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.arena.frame(ctx, elapsed);
        match self.arena.take_request() {
            Some(Request::Setup) => {}
            Some(Request::Edit(_warrior)) => {}
            None => {}
        }
    }
}
