//! The cell editor: a warrior's plot as a grid, beside its directives and diagnostics.

mod cell_bar;
mod dialog;
mod grid;
mod keyboard;
mod side;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use corelife_assembler::{Diagnostic, Severity};
use corelife_studio::bout::Bout;
use corelife_studio::editor::{Editor, Notice, with_plain_line_ends};
use corelife_studio::files::FileError;
use corelife_studio::palette;
use corelife_vm::SetupError;
use corelife_warriors::{Origin, Source};
use egui::{Align, Button, Color32, Context, Label, Layout, RichText, TextEdit, Ui};

use self::grid::Grid;
use crate::file_picker::{FilePicker, Picked};
use crate::host::Host;
use crate::{theme, transport};

const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
/// The least time between two writings of the recovery copy.
const RECOVERY_INTERVAL: Duration = Duration::from_millis(500);

fn severity_colour(diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.severity == Severity::Error { theme::DANGER } else { WARNING }
}

/// What the user asked for that the editor does not do itself.
pub(crate) enum Request {
    Fight,
    New,
    Open(PathBuf),
    Quit,
}

pub(crate) struct EditorScreen {
    host: Rc<dyn Host>,
    editor: Editor,
    /// The number and origin of the warrior that stands for the draft in the arena.
    seat: (usize, Origin),
    /// The battle that `seat` is in, until the arena has it.
    line_up: Option<Bout>,
    /// Whether the arena has another warrior in the draft's seat, only to keep it.
    has_stand_in: bool,
    grid: Grid,
    shows_source: bool,
    /// The directive that has the keyboard, and its text.
    field: Option<(&'static str, String)>,
    caret_placed: bool,
    was_asking: bool,
    picker: FilePicker,
    is_picking: bool,
    file_has_changed: bool,
    /// The time before which the recovery copy is not written again.
    next_recovery_copy: Duration,
    request: Option<Request>,
}

impl EditorScreen {
    /// Edits a file, whose draft will take the place of the first warrior of the arena's `bout`.
    pub fn open(host: Rc<dyn Host>, path: &Path, bout: Bout) -> Result<Self, FileError> {
        let editor = Editor::open(host.clone(), path)?;
        Ok(Self { has_stand_in: true, ..Self::new(host, editor, &bout, 0) })
    }

    /// Edits one warrior of the arena's battle.
    pub fn of(host: Rc<dyn Host>, bout: &Bout, warrior: usize) -> Self {
        let entrant = &bout.entrants[warrior];
        let source = Source { origin: entrant.origin.clone(), text: entrant.source.clone() };
        Self::new(Rc::clone(&host), Editor::of(host, &source), bout, warrior)
    }

    /// Edits a draft that will fight in the place of one warrior of `bout`, whatever the arena has.
    pub fn replacing(host: Rc<dyn Host>, editor: Editor, bout: Bout, warrior: usize) -> Self {
        Self { line_up: Some(bout.clone()), ..Self::new(host, editor, &bout, warrior) }
    }

    fn new(host: Rc<dyn Host>, editor: Editor, bout: &Bout, warrior: usize) -> Self {
        Self {
            shows_source: editor.draft.sheet().obstacle().is_some(),
            editor,
            seat: (warrior, bout.entrants[warrior].origin.clone()),
            line_up: None,
            has_stand_in: false,
            grid: Grid::new(),
            field: None,
            caret_placed: false,
            was_asking: false,
            picker: FilePicker::new(Rc::clone(&host), "Open a warrior", &["cl"]),
            is_picking: false,
            file_has_changed: false,
            next_recovery_copy: Duration::ZERO,
            request: None,
            host,
        }
    }

    /// Which warrior of the arena's `bout` is the draft. The line-up may have changed since it was last fought.
    pub fn seat_in(&self, bout: &Bout) -> Option<usize> {
        let (seat, origin) = &self.seat;
        let matching = (0..bout.entrants.len()).filter(|&warrior| bout.entrants[warrior].origin == *origin);
        matching.min_by_key(|warrior| warrior.abs_diff(*seat)).filter(|_| self.line_up.is_none())
    }

    pub fn has_stand_in(&self) -> bool {
        self.has_stand_in
    }

    /// Has `start` begin `bout` with the draft in it, and says whether it began. If not, the editor shows why.
    pub fn fight(&mut self, bout: Bout, start: impl FnOnce(Bout) -> Result<(), SetupError>) -> bool {
        let (seat, mut bout) = match &self.line_up {
            Some(line_up) => (self.seat.0, line_up.clone()),
            None => (self.seat_in(&bout).unwrap_or(bout.entrants.len()), bout),
        };
        let Ok(entrant) = self.editor.source().into_entrant_for(&bout.settings, &[]) else {
            self.editor.report(Err("the draft cannot fight until its errors are mended".into()));
            return false;
        };
        let origin = entrant.origin.clone();
        match bout.entrants.get_mut(seat) {
            Some(old) => *old = entrant,
            None => bout.entrants.push(entrant),
        }
        let started =
            start(bout).map(|()| (self.seat, self.line_up, self.has_stand_in) = ((seat, origin), None, false));
        self.editor.report(started.map_err(|error| format!("cannot fight: {error}")));
        self.editor.notice.is_none()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn path(&self) -> Option<&Path> {
        self.editor.path()
    }

    pub fn file_changed(&mut self, path: &Path) {
        self.file_has_changed |= self.path() == Some(path);
    }

    /// Follows the draft's file, and keeps its recovery copy. It is called in every frame, whichever screen is shown.
    pub fn tend_files(&mut self, ctx: &Context) {
        self.file_has_changed = self.file_has_changed && !self.editor.watch_file();
        if self.editor.recovery_copy_is_stale() {
            let now = (self.host.clock().now)();
            match self.next_recovery_copy.checked_sub(now) {
                Some(wait) => ctx.request_repaint_after(wait),
                None => {
                    self.editor.update_recovery_copy();
                    self.next_recovery_copy = now + RECOVERY_INTERVAL;
                }
            }
        }
    }

    /// Gives up the draft.
    pub fn close(mut self) {
        self.editor.remove_recovery_copy();
    }

    /// Takes back [`leave`](Self::leave).
    pub fn stay(&mut self) {
        self.editor.cancel();
    }

    fn ask_to_open(&mut self) {
        self.is_picking = self.editor.finish_typing() && self.picker.ask();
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
            None => theme::note("Not in a file"),
            Some(_) => theme::note(if self.editor.is_on_disk() { "Saved" } else { "New file" }),
        }
    }

    /// The draft's name and state, from the right, for the bar above the other screens.
    pub fn summary(&self, ui: &mut Ui) {
        ui.label(self.status());
        ui.add(Label::new(theme::note(self.editor.title()).color(theme::TEXT)).truncate());
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        if let Some(picked) = self.is_picking.then(|| self.picker.show(ctx)).flatten() {
            self.is_picking = false;
            if let Picked::File(path) = picked {
                self.request = Some(Request::Open(path));
            }
        }
        // The key that raises a question must not also answer it.
        if self.editor.question.is_some() {
            dialog::show(ctx, &mut self.editor);
            ctx.input_mut(|input| input.events.clear());
        }
        self.take_keys(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        theme::side_panel(ctx).show(ctx, |ui| {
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
        if self.editor.question.is_some() != self.was_asking {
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
                let result = self.editor.draft.revise("source", |_| Ok(with_plain_line_ends(&text)));
                self.editor.report(result);
                if ui.input(|input| input.key_pressed(egui::Key::Enter)) {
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
        if ui.button("New").on_hover_text("Start from a small warrior").clicked() {
            self.ask_for(Request::New);
        }
        if ui.button("Open…").on_hover_text("Ctrl+O").clicked() {
            self.ask_to_open();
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
