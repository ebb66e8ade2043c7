//! The ways into and out of the editor, which holds one draft at a time.

use std::rc::Rc;

use corelife_studio::editor::{Editor, Notice};
use corelife_warriors::{Entrant, Origin, Source};
use egui::Context;

use super::{AfterDraft, DraftChoice, Screens};
use crate::editor::{EditorScreen, Request};
use crate::top_bar::{self, RecoveryChoice, Tab};

const FIRST_WARRIOR: &str = include_str!("first_warrior.cl");
/// Who a draft fights if it is not one of the battle's warriors.
const FIRST_OPPONENT: &str = "dwarf";

impl Screens {
    /// The user's own warrior, if the battle has one.
    pub(super) fn first_draft(&self) -> DraftChoice {
        let is_own = |entrant: &Entrant| !matches!(entrant.origin, Origin::BuiltIn(_));
        self.arena.bout().entrants.iter().position(is_own).map_or(DraftChoice::New, DraftChoice::Seat)
    }

    /// Shows the editor. If it has another draft, that must first be left.
    pub(super) fn edit(&mut self, choice: DraftChoice) {
        self.tab = Tab::Editor;
        match (&mut self.editor, choice) {
            (Some(editor), DraftChoice::Seat(warrior)) if editor.seat_in(self.arena.bout()) == Some(warrior) => {}
            (Some(editor), choice) => {
                editor.leave();
                self.after_draft = AfterDraft::Edit(choice);
            }
            (None, choice) => self.open_draft(choice),
        }
    }

    fn open_draft(&mut self, choice: DraftChoice) {
        let host = Rc::clone(&self.host);
        let bout = self.arena.bout();
        let opened = match choice {
            DraftChoice::Seat(warrior) => Ok(EditorScreen::of(host, bout, warrior)),
            DraftChoice::New => {
                let source = Source { origin: Origin::Draft("first".into()), text: FIRST_WARRIOR.into() };
                let mut editor = Editor::of(host, &source);
                editor.notice = Some(Notice::Done("Press Fight to watch it. The Source tab explains it.".into()));
                Ok(self.beside_opponents(editor))
            }
            DraftChoice::File(path) => Editor::open(host, &path).map(|editor| self.beside_opponents(editor)),
            DraftChoice::Recover(copy) => {
                self.recovery_copies.retain(|other| other.path != copy.path);
                Ok(self.beside_opponents(Editor::recover(host, copy)))
            }
        };
        match opened {
            Ok(editor) => {
                self.close_editor();
                self.editor = Some(editor);
            }
            Err(error) => {
                self.warn(error.to_string());
                self.editor.iter_mut().for_each(EditorScreen::stay);
            }
        }
    }

    /// Gives a draft the opponents of the draft before it, or else one that is easy to beat.
    fn beside_opponents(&self, editor: Editor) -> EditorScreen {
        let mut bout = self.arena.bout().clone();
        let host = Rc::clone(&self.host);
        let seat = self.editor.as_ref().and_then(|old| old.seat_in(&bout)).unwrap_or_else(|| {
            let entrants = [FIRST_OPPONENT; 2].into_iter().filter_map(Entrant::built_in).collect();
            bout.entrants = entrants;
            0
        });
        EditorScreen::replacing(host, editor, bout, seat)
    }

    pub(super) fn close_editor(&mut self) {
        if let Some(editor) = self.editor.take() {
            editor.close();
        }
    }

    pub(super) fn editor_frame(&mut self, ctx: &Context) {
        let Some(editor) = &mut self.editor else { return self.tab = Tab::Arena };
        editor.frame(ctx, self.arena.bout());
        match editor.take_request() {
            Some(Request::Fight) => self.fight(),
            Some(Request::Watch(bout)) => {
                self.arena.load(*bout).expect("the battle has been fought before");
                self.tab = Tab::Arena;
                self.shows_welcome = false;
            }
            Some(Request::New) => self.edit(DraftChoice::New),
            Some(Request::Open(path)) => self.edit(DraftChoice::File(path)),
            Some(Request::Quit) => self.request_close(),
            None => {}
        }
        if self.editor.as_ref().is_some_and(EditorScreen::has_left) {
            match std::mem::replace(&mut self.after_draft, AfterDraft::Quit) {
                AfterDraft::Edit(choice) => self.open_draft(choice),
                AfterDraft::Quit => {
                    self.close_editor();
                    self.request_close();
                }
            }
            ctx.request_repaint();
        }
    }

    pub(super) fn fight(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        if editor.fight(self.arena.bout().clone(), |bout| self.arena.load(bout)) {
            self.tab = Tab::Arena;
            self.shows_welcome = false;
        }
    }

    /// The battle is as it was left, unless the draft has yet to take its place there.
    pub(super) fn show_arena(&mut self) {
        if self.editor.as_ref().is_some_and(EditorScreen::has_stand_in) {
            self.fight();
        }
        self.tab = Tab::Arena;
    }

    pub(super) fn offer_recovery(&mut self, ctx: &Context) {
        let Some(copy) = self.recovery_copies.last() else { return };
        match top_bar::recovery_offer(ctx, copy) {
            Some(RecoveryChoice::Recover) => self.edit(DraftChoice::Recover(copy.clone())),
            Some(RecoveryChoice::Delete) => {
                self.warning = self.host.remove(&copy.path).err().map(|error| error.to_string());
                self.recovery_copies.pop();
            }
            Some(RecoveryChoice::Later) => _ = self.recovery_copies.pop(),
            None => {}
        }
    }
}
