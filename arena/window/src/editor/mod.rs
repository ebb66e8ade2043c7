//! The cell editor: a warrior's plot as a grid, beside its directives and diagnostics.

mod cell_bar;
pub(crate) mod colours;
mod dialog;
mod grid;
mod keyboard;
mod menu;
mod score;
mod sharing;
mod side;
mod source;
mod table;
mod toolbars;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::editor::Editor;
use corelife_studio::host::files::FileError;
use corelife_studio::view::palette;
use corelife_vm::SetupError;
use corelife_warriors::{Entrant, Origin, Source};
use egui::{Context, Label, Margin, RichText, Ui};

use self::colours::WARNING;
use self::grid::Grid;
use self::score::ScorePanel;
use self::source::SourceView;
use crate::file_picker::{FilePicker, Picked};
use crate::host::Host;
use crate::narrow;
use crate::{theme, transport};

/// The least time between two writings of the recovery copy.
const RECOVERY_INTERVAL: Duration = Duration::from_millis(500);

/// What the user asked for that the editor does not do itself.
pub(crate) enum Request {
    Fight,
    /// Show this battle, which has the draft in it.
    Watch(Box<Bout>),
    New,
    Open(PathBuf),
    Quit,
}

pub(crate) struct EditorScreen {
    host: Rc<dyn Host>,
    editor: Editor,
    /// The number and origin of the warrior that stands for the draft in the arena.
    seat: (usize, Origin),
    /// The warriors that `seat` is among, until the arena has them.
    line_up: Option<Vec<Entrant>>,
    /// Whether the arena has another warrior in the draft's seat, only to keep it.
    has_stand_in: bool,
    grid: Grid,
    source: SourceView,
    scores: ScorePanel,
    shows_source: bool,
    shows_side: bool,
    shows_score: bool,
    shows_order: bool,
    /// The tick whose threads are numbered, if the user has chosen one.
    order_tick: Option<usize>,
    is_typing_tick: bool,
    /// That of the battle that the draft would fight.
    seed: u64,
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

    /// Edits a draft that will fight in the place of one warrior of `bout`, whichever warriors the arena has.
    pub fn replacing(host: Rc<dyn Host>, editor: Editor, bout: Bout, warrior: usize) -> Self {
        Self { line_up: Some(bout.entrants.clone()), ..Self::new(host, editor, &bout, warrior) }
    }

    fn new(host: Rc<dyn Host>, mut editor: Editor, bout: &Bout, warrior: usize) -> Self {
        editor.draft.set_settings(&bout.settings);
        Self {
            shows_source: editor.draft.sheet().obstacle().is_some(),
            editor,
            seat: (warrior, bout.entrants[warrior].origin.clone()),
            line_up: None,
            has_stand_in: false,
            grid: Grid::default(),
            source: SourceView::new(),
            scores: ScorePanel::default(),
            shows_side: true,
            shows_score: false,
            shows_order: true,
            order_tick: None,
            is_typing_tick: false,
            seed: bout.seed,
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
    pub fn fight(&mut self, mut bout: Bout, start: impl FnOnce(Bout) -> Result<(), SetupError>) -> bool {
        let seat =
            if self.line_up.is_some() { self.seat.0 } else { self.seat_in(&bout).unwrap_or(bout.entrants.len()) };
        if let Some(line_up) = &self.line_up {
            if line_up.len() != bout.entrants.len() {
                bout.settings.origins.clear();
            }
            match line_up.iter().map(|entrant| entrant.reassembled(&bout.settings)).collect() {
                Ok(entrants) => bout.entrants = entrants,
                Err(rejected) => {
                    self.editor.report(Err(format!("cannot fight: {rejected}")));
                    return false;
                }
            }
        }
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

    fn score(&mut self) {
        if self.editor.finish_typing() {
            let started = self.scores.start(&*self.host, &self.editor, self.seed);
            self.shows_score = started.is_ok();
            self.shows_side = true;
            self.editor.report(started);
        }
    }

    /// `bout` is the arena's.
    pub fn frame(&mut self, ctx: &Context, bout: &Bout) {
        self.editor.draft.set_settings(&bout.settings);
        self.seed = bout.seed;
        self.field.take_if(|field| !ctx.memory(|memory| memory.has_focus(egui::Id::new(("directive", field.0)))));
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
        if self.shows_side {
            narrow::side_panel(ctx).show(ctx, |ui| self.side(ui));
        }
        egui::TopBottomPanel::top("cell bar").frame(theme::panel().inner_margin(Margin::symmetric(16, 5))).show(
            ctx,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                self.heading(ui);
                if !self.shows_source {
                    self.cell_bar(ui);
                }
            },
        );
        egui::CentralPanel::default().frame(theme::backdrop().inner_margin(4)).show(ctx, |ui| {
            if self.shows_source {
                self.source.show(ui, &mut self.editor);
            } else {
                let tick = self.order_tick().filter(|_| self.shows_order);
                let order = tick.map(|tick| self.editor.draft.thread_order().cells(tick).to_vec()).unwrap_or_default();
                self.grid.show(ui, &mut self.editor, palette::of_owner(Some(self.seat.0)), &order);
            }
        });
        if self.editor.question.is_some() != self.was_asking {
            ctx.request_repaint();
        }
        self.was_asking = self.editor.question.is_some();
    }
}
