//! The cell editor: a warrior's plot as a grid, beside its directives and diagnostics.

mod cell_bar;
mod completion;
mod dialog;
mod draft;
mod grid;
mod home;
mod keyboard;
mod side;
mod state;

use std::path::Path;
use std::time::{Duration, Instant};

use corelife_assembler::{Diagnostic, Severity};
use corelife_studio::bout::Bout;
use corelife_studio::palette;
use corelife_warriors::{Origin, Source};

use self::grid::Grid;
use self::state::{Editor, Notice};
use super::egui::{self, Align, Button, Color32, Context, Key, Label, Layout, RichText, TextEdit, Ui};
use super::{theme, transport};

const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
/// The least time between two looks at the file. An idle window does not look at all.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

fn severity_colour(diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.severity == Severity::Error { theme::DANGER } else { WARNING }
}

/// What the user asked for that the editor does not do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Fight,
    /// Go back to the battle as it was left.
    Arena,
    Quit,
}

pub(super) struct EditorScreen {
    editor: Editor,
    /// The number and origin of the warrior that stands for the draft in the arena.
    seat: (usize, Origin),
    /// Whether there is a battle to go back to.
    has_battle: bool,
    grid: Grid,
    shows_source: bool,
    /// The directive that has the keyboard, and its text.
    field: Option<(&'static str, String)>,
    caret_placed: bool,
    was_asking: bool,
    waiting_keys: Vec<egui::Event>,
    watched: Instant,
    request: Option<Request>,
}

impl EditorScreen {
    /// Edits a file, whose draft will take the place of the first warrior of `bout`.
    pub fn open(path: &Path, bout: &Bout) -> anyhow::Result<Self> {
        Ok(Self { has_battle: false, ..Self::new(Editor::open(path)?, bout, 0) })
    }

    /// Edits one warrior of a battle.
    pub fn of(bout: &Bout, warrior: usize) -> Self {
        let entrant = &bout.entrants[warrior];
        Self::new(Editor::of(&Source { origin: entrant.origin.clone(), text: entrant.source.clone() }), bout, warrior)
    }

    fn new(editor: Editor, bout: &Bout, warrior: usize) -> Self {
        Self {
            shows_source: editor.draft.sheet().obstacle().is_some(),
            editor,
            seat: (warrior, bout.entrants[warrior].origin.clone()),
            has_battle: true,
            grid: Grid::new(),
            field: None,
            caret_placed: false,
            was_asking: false,
            waiting_keys: Vec::new(),
            watched: Instant::now(),
            request: None,
        }
    }

    /// Which warrior of `bout` is the draft. The line-up may have changed since it was last fought.
    pub fn seat_in(&self, bout: &Bout) -> Option<usize> {
        let (seat, origin) = &self.seat;
        let matching = (0..bout.entrants.len()).filter(|&warrior| bout.entrants[warrior].origin == *origin);
        matching.min_by_key(|warrior| warrior.abs_diff(*seat))
    }

    /// Has `start` begin `bout` with the draft in it, and says whether it began. If not, the editor shows why.
    pub fn fight(&mut self, mut bout: Bout, start: impl FnOnce(Bout) -> anyhow::Result<()>) -> bool {
        let Ok(entrant) = self.editor.source().into_entrant() else {
            self.editor.report(Err("the draft cannot fight until its errors are mended".into()));
            return false;
        };
        let seat = (self.seat_in(&bout).unwrap_or(bout.entrants.len()), entrant.origin.clone());
        match bout.entrants.get_mut(seat.0) {
            Some(old) => *old = entrant,
            None => bout.entrants.push(entrant),
        }
        let started = start(bout).map(|()| (self.seat, self.has_battle) = (seat, true));
        self.editor.report(started.map_err(|error| format!("cannot fight: {error:#}")));
        self.editor.notice.is_none()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        // Keys meant for the arena must not land in the draft on the way back.
        if matches!(self.request, Some(Request::Fight | Request::Arena)) {
            self.waiting_keys.clear();
        }
        self.request.take()
    }

    pub fn is_unsaved(&self) -> bool {
        self.editor.is_unsaved()
    }

    /// Asks to be rid of the draft, which the user may refuse.
    pub fn leave(&mut self) {
        self.editor.leave();
    }

    pub fn has_left(&self) -> bool {
        self.editor.has_left()
    }

    fn ask_for(&mut self, request: Request) {
        if self.editor.finish_typing() {
            self.request = Some(request);
        }
    }

    fn show_source(&mut self, shown: bool) {
        if self.editor.finish_typing() {
            self.shows_source = shown;
        }
    }

    fn status(&self) -> RichText {
        match self.editor.path() {
            _ if self.is_unsaved() => theme::note("Unsaved changes").color(WARNING),
            None => theme::note("A copy, not in a file"),
            Some(_) => theme::note(if self.editor.is_on_disk() { "Saved" } else { "New file" }),
        }
    }

    /// A strip above the arena that leads back to the draft. Says whether it was taken.
    pub fn way_back(&self, ctx: &Context) -> bool {
        let frame = theme::panel().inner_margin(egui::Margin::symmetric(16, 5));
        let strip = egui::TopBottomPanel::top("draft").frame(frame).show(ctx, |ui| {
            ui.horizontal(|ui| {
                let back = ui.add(Button::new("←  Back to the editor").shortcut_text("Ctrl+E"));
                ui.label(self.editor.title());
                ui.label(self.status());
                back.clicked()
            })
        });
        let taken = strip.inner.inner || ctx.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, Key::E));
        if taken {
            ctx.request_repaint();
        }
        taken
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        if self.watched.elapsed() >= WATCH_INTERVAL {
            self.watched = Instant::now();
            self.editor.watch_file();
        }
        self.pace_keys(ctx);
        // The key that raises a question must not also answer it.
        if self.editor.question.is_some() {
            dialog::show(ctx, &mut self.editor);
            ctx.input_mut(|input| input.events.clear());
        }
        self.take_keys(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        let side = egui::SidePanel::right("warrior").frame(theme::panel()).resizable(false);
        side.exact_width((ctx.screen_rect().width() * 0.22).clamp(290.0, 400.0).round()).show(ctx, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.side(ui));
        });
        egui::TopBottomPanel::top("cell bar").frame(theme::panel()).show(ctx, |ui| {
            self.heading(ui);
            if !self.shows_source {
                self.cell_bar(ui);
            }
        });
        egui::CentralPanel::default().frame(theme::backdrop()).show(ctx, |ui| {
            if self.shows_source {
                self.source(ui);
            } else {
                self.grid.show(ui, &mut self.editor, palette::of_owner(Some(self.seat.0)), elapsed);
            }
        });
        // Panels drawn before a change was made are a frame behind.
        if ctx.input(|input| !input.events.is_empty()) || self.editor.question.is_some() != self.was_asking {
            ctx.request_repaint();
        }
        self.was_asking = self.editor.question.is_some();
    }

    fn heading(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading(self.editor.title());
            ui.label(self.status());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, source) in [("Source", true), ("Grid", false)] {
                    if ui.selectable_label(self.shows_source == source, label).on_hover_text("Ctrl+U").clicked() {
                        self.show_source(source);
                    }
                }
            });
        });
    }

    fn source(&mut self, ui: &mut Ui) {
        let mut text = self.editor.draft.text().to_owned();
        // Wrapping would tear rows and boxes apart.
        let mut unwrapped = |ui: &Ui, text: &str, _| {
            ui.fonts(|fonts| fonts.layout_no_wrap(text.into(), egui::FontId::monospace(13.0), theme::TEXT))
        };
        let room = ui.available_size();
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut text).code_editor().frame(false).layouter(&mut unwrapped);
            let response = ui.add(edit.desired_width(f32::INFINITY).min_size(room));
            if response.changed() {
                let result = self.editor.draft.revise("source", |_| Ok(home::with_plain_line_ends(&text)));
                self.editor.report(result);
                if ui.input(|input| input.key_pressed(Key::Enter)) {
                    self.editor.draft.end_run();
                }
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        let fight = ui.add(Button::new("⏵  Fight").fill(theme::ACCENT));
        if fight.on_hover_text("Fight the draft, saved or not  (Ctrl+Enter)").clicked() {
            self.ask_for(Request::Fight);
        }
        if self.has_battle && ui.button("Arena").on_hover_text("Go back to the battle as it was").clicked() {
            self.ask_for(Request::Arena);
        }
        let editor = &mut self.editor;
        for (label, key, enabled, action) in [
            ("Save", "Ctrl+S", true, Editor::save as fn(&mut Editor)),
            ("Save as…", "Ctrl+Shift+S", true, Editor::save_as),
            ("Undo", "Ctrl+Z", editor.draft.can_undo(), Editor::undo),
            ("Redo", "Ctrl+Y", editor.draft.can_redo(), Editor::redo),
        ] {
            if ui.add_enabled(enabled, Button::new(label)).on_hover_text(key).clicked() {
                action(editor);
            }
        }
        let notice = match &editor.notice {
            Some(Notice::Done(text)) => RichText::new(text).color(theme::MUTED),
            Some(Notice::Problem(text)) => RichText::new(text).color(theme::DANGER),
            None => return,
        };
        ui.add(Label::new(notice).truncate());
    }
}
