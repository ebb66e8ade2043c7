//! The ways into and out of the editor, which holds one draft at a time, and that draft's seat in the battle.

use std::path::Path;

use corelife_studio::editor::{Editor, Notice, with_plain_line_ends};
use corelife_studio::host::files::FileError;
use corelife_studio::workspace::{Kind, Opponents, Seating};
use corelife_warriors::{Entrant, Origin, Source};
use egui::Context;

use super::{AfterDraft, DraftChoice, Message, Screens};
use crate::editor::{EditorScreen, Request};
use crate::setup::OwnDraft;
use crate::top_bar::Tab;

const FIRST_WARRIOR: &str = include_str!("first_warrior.cl");
const DRAFT_IS_BEHIND: &str = "The draft cannot fight as it is, so this battle is without its latest changes.";

impl Screens {
    /// For `corelife edit`, whose battle has another warrior in the first seat until the draft can fight.
    pub(super) fn edit_first_warrior_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.put_in_editor(Editor::open(self.workspace.clone(), path)?);
        self.seating = Seating::with_draft_in(0);
        self.tab = Tab::Editor;
        Ok(())
    }

    /// The first warrior of the battle that is not a built-in, or else the last draft, or else a new one.
    pub(super) fn edit_first_draft(&mut self) {
        let is_own = |entrant: &Entrant| !matches!(entrant.origin, Origin::BuiltIn(_));
        let seat = self.arena.bout().entrants.iter().position(is_own);
        let last = self.keeper.session.draft.as_ref().filter(|_| seat.is_none());
        match last.and_then(|draft| Editor::reopen(&self.workspace, draft)) {
            Some(editor) => self.put_in_editor(editor),
            None => self.open_draft(seat.map_or(DraftChoice::New, DraftChoice::Seat)),
        }
        self.tab = Tab::Editor;
    }

    /// Shows the editor. The draft that it had stays in the workspace, and if it has a file the user may save it.
    pub(super) fn edit(&mut self, choice: DraftChoice) {
        self.keep_work();
        self.tab = Tab::Editor;
        let Some(editor) = &mut self.editor else { return self.open_draft(choice) };
        let is_open = match &choice {
            DraftChoice::Seat(seat) => self.seating.draft_seat == Some(*seat),
            DraftChoice::Kept(kept) => editor.state().kept().is_some_and(|open| open.path == kept.path),
            DraftChoice::New | DraftChoice::Answer | DraftChoice::File(_) => false,
        };
        if !is_open && editor.needs_saving() {
            editor.leave();
            self.after_draft = AfterDraft::Edit(choice);
        } else if !is_open {
            self.open_draft(choice);
        }
    }

    /// The new draft takes over the old one's seat, unless it is another of the battle's warriors.
    pub(super) fn open_draft(&mut self, choice: DraftChoice) {
        let workspace = self.workspace.clone();
        let entrants = &self.arena.bout().entrants;
        let mut seat = None;
        let opened = match choice {
            DraftChoice::Seat(chosen) => {
                seat = Some(chosen);
                let Some(Entrant { origin, source, .. }) = entrants.get(chosen) else { return };
                Ok(Editor::of(workspace, &Source { origin: origin.clone(), text: source.clone() }))
            }
            DraftChoice::New => {
                let source = Source { origin: Origin::Draft("first".into()), text: FIRST_WARRIOR.into() };
                let mut editor = Editor::of(workspace, &source);
                editor.notice = Some(Notice::Done("Press Fight to watch it. The Source tab explains it.".into()));
                Ok(editor)
            }
            DraftChoice::Answer => {
                let Some(lessons) = &self.lessons else { return };
                let editor = Editor::of(workspace, &lessons.answer().source());
                self.lesson_draft = Some(editor.opening());
                Ok(editor)
            }
            DraftChoice::File(path) => {
                seat = entrants.iter().position(|entrant| entrant.origin == Origin::File(path.clone()));
                Editor::open(workspace, &path)
            }
            DraftChoice::Kept(kept) => Ok(Editor::resume(workspace, *kept)),
        };
        match opened {
            Ok(editor) => {
                self.put_in_editor(editor);
                // A warrior that came in a link and was only looked at stays, to be replied to.
                let old_seat = self.seating.draft_seat.filter(|_| self.seating.opponents == Opponents::Chosen);
                self.seating.draft_seat = seat.or_else(|| self.seat_with_drafts_text()).or(old_seat);
            }
            Err(error) => {
                self.warn(error.to_string());
                self.editor.iter_mut().for_each(EditorScreen::stay);
            }
        }
    }

    pub(super) fn put_in_editor(&mut self, editor: Editor) {
        let mut screen = EditorScreen::new(self.host.clone(), editor, self.arena.bout());
        if let Some(earlier) = self.against() {
            screen.carry_over(earlier);
        }
        self.editor = Some(screen);
        self.aim_editor_at_lesson();
    }

    pub(super) fn seat_with_drafts_text(&self) -> Option<usize> {
        self.arena.bout().entrants.iter().position(|entrant| self.is_just_the_draft(entrant))
    }

    fn is_just_the_draft(&self, entrant: &Entrant) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.state().draft.text() == with_plain_line_ends(&entrant.source))
    }

    /// Those that Set up offers, with the editor's first.
    pub(super) fn drafts(&self) -> Vec<OwnDraft> {
        let editor = self.editor.as_ref().map(EditorScreen::state);
        let open = editor.map(|editor| OwnDraft { name: editor.title(), source: editor.source(), changed: None });
        let mut others = self.workspace.items();
        others.retain(|kept| kept.item.kind == Kind::Draft && Some(kept) != editor.and_then(Editor::kept));
        let others = others.into_iter().map(|kept| OwnDraft {
            name: kept.item.name.clone(),
            source: Source { origin: Origin::Draft(kept.item.name), text: kept.item.text },
            changed: Some(kept.item.changed),
        });
        open.into_iter().chain(others).collect()
    }

    pub(super) fn editor_frame(&mut self, ctx: &Context) {
        let Some(editor) = &mut self.editor else { return self.tab = Tab::Arena };
        editor.frame(ctx, self.arena.bout(), self.seating);
        match editor.take_request() {
            Some(Request::Fight) => _ = self.fight(),
            Some(Request::SetUp) => {
                if !self.fight() {
                    self.show_arena();
                }
                self.open_setup();
            }
            Some(Request::Watch(bout, seat)) => {
                self.arena.load(*bout).expect("the battle has been fought before");
                self.seating = Seating::with_draft_in(seat);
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

    /// The session still names its draft, for the next window.
    fn close_editor(&mut self) {
        self.keeper.session.draft = self.editor.take().map(|editor| editor.state().as_open());
    }

    /// Starts the battle with the draft in it, and returns whether it could. If not, the editor says why.
    pub(super) fn fight(&mut self) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let settings = editor.state().draft.settings().clone();
        let started = editor.state().source().into_entrant_for(&settings, &[]);
        let started = started.map_err(|_| "the draft cannot fight until its errors are mended".to_owned());
        let started = started.and_then(|draft| {
            let (bout, seat) = self.seating.battle_with(self.arena.bout(), draft, settings);
            self.arena.load(bout).map(|()| seat).map_err(|error| format!("cannot fight: {error}"))
        });
        editor.report(started.clone().map(drop));
        let Ok(seat) = started else { return false };
        self.seating = Seating::with_draft_in(seat);
        self.message.take_if(|message| matches!(message, Message::Warning(text) if text == DRAFT_IS_BEHIND));
        self.tab = Tab::Arena;
        self.shows_welcome = false;
        true
    }

    /// The battle is as it was left, unless the draft is in it and has changed since.
    pub(super) fn show_arena(&mut self) {
        let seated = self.seating.draft_seat.and_then(|seat| self.arena.bout().entrants.get(seat));
        let is_behind = self.editor.is_some() && seated.is_some_and(|entrant| !self.is_just_the_draft(entrant));
        if is_behind && !self.fight() {
            self.warn(DRAFT_IS_BEHIND.into());
        }
        self.tab = Tab::Arena;
    }
}
