//! The arena, and the screens and dialogs that are reached from it.

use std::time::Duration;

use super::arena::{ArenaScreen, KeyQueue, Request};
use super::editor::{self, EditorScreen};
use super::egui::Context;
use super::outside;
use super::reload::Reloader;
use super::setup::{Choice, Setup};
use super::shell::Screen;

pub(super) struct App {
    arena: ArenaScreen,
    setup: Option<Setup>,
    reloader: Reloader,
    keys: KeyQueue,
    /// The draft, which lives on while the arena is shown.
    editor: Option<EditorScreen>,
    shows_editor: bool,
    /// The warrior to edit once the draft has been left. With none, leaving it closes the window.
    next_to_edit: Option<usize>,
    finished: bool,
}

impl App {
    pub fn new(arena: ArenaScreen) -> Self {
        Self {
            arena,
            setup: None,
            reloader: Reloader::default(),
            keys: KeyQueue::default(),
            editor: None,
            shows_editor: false,
            next_to_edit: None,
            finished: false,
        }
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

    pub fn editing(arena: ArenaScreen, editor: EditorScreen) -> Self {
        Self { editor: Some(editor), shows_editor: true, ..Self::new(arena) }
    }

    fn edit(&mut self, ctx: &Context, warrior: usize) {
        match &mut self.editor {
            Some(editor) if editor.seat_in(self.arena.bout()) == Some(warrior) => {}
            Some(editor) => {
                editor.leave();
                self.next_to_edit = Some(warrior);
            }
            None => self.editor = Some(EditorScreen::of(self.arena.bout(), warrior)),
        }
        self.shows_editor = true;
        ctx.request_repaint();
    }

    fn editor_frame(&mut self, ctx: &Context, elapsed: Duration) {
        let Some(editor) = &mut self.editor else { return };
        if editor.has_left() {
            match self.next_to_edit.take() {
                Some(warrior) => *editor = EditorScreen::of(self.arena.bout(), warrior),
                None => self.finished = true,
            }
        }
        editor.frame(ctx, elapsed);
        match editor.take_request().inspect(|_| ctx.request_repaint()) {
            Some(editor::Request::Fight) => {
                self.shows_editor = !editor.fight(self.arena.bout().clone(), |bout| Ok(self.arena.load(bout)?));
            }
            Some(editor::Request::Arena) => self.shows_editor = false,
            Some(editor::Request::Quit) => self.close_requested(),
            None => {}
        }
    }
}

impl Screen for App {
    fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(EditorScreen::is_unsaved)
    }

    fn close_requested(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.leave();
            (self.shows_editor, self.next_to_edit) = (true, None);
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        let is_typing = self.shows_editor || self.setup.is_some() || ctx.wants_keyboard_input();
        if !is_typing || !self.keys.is_empty() {
            self.keys.release(ctx, is_typing);
        }
        if self.shows_editor {
            return self.editor_frame(ctx, elapsed);
        }
        self.shows_editor = self.editor.as_ref().is_some_and(|editor| editor.way_back(ctx));
        self.set_up(ctx);
        self.reload(ctx);
        self.arena.frame(ctx, elapsed);
        match self.arena.take_request() {
            Some(Request::Setup) => _ = self.open_setup(ctx),
            Some(Request::Edit(warrior)) => self.edit(ctx, warrior),
            None => {}
        }
    }
}
