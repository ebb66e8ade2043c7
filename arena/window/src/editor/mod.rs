//! The cell editor: a warrior's plot as a grid, beside its directives and diagnostics.

mod against;
mod cell_bar;
pub(crate) mod colours;
mod dialog;
mod grid;
mod keyboard;
mod menu;
mod score;
mod sharing;
mod side;
pub(crate) mod source;
pub(crate) mod symbols;
mod table;
mod toolbars;
mod tune;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use corelife_studio::battle::bout::Bout;
use corelife_studio::editor::Editor;
use corelife_studio::editor::contest::Against;
use corelife_studio::view::palette;
use corelife_studio::workspace::{Seating, WorkspaceError};
use corelife_text::{distinct_names, listed};
use corelife_warriors::Entrant;
use egui::{Context, Label, Margin, RichText, Ui};

use self::against::AgainstList;
use self::colours::WARNING;
use self::grid::Grid;
use self::score::ScorePanel;
use self::side::SideTab;
use self::source::SourceView;
use self::symbols::SymbolKeys;
use self::tune::TunePanel;
use crate::file_picker::{FilePicker, Picked};
use crate::host::Host;
use crate::narrow::{self, Edge};
use crate::{theme, transport};

/// What the user asked for that the editor does not do itself.
pub(crate) enum Request {
    Fight,
    /// Choose who the draft fights.
    SetUp,
    /// Show this battle, which has the draft in this seat.
    Watch(Box<Bout>, usize),
    New,
    Open(PathBuf),
    Quit,
}

pub(crate) struct EditorScreen {
    host: Rc<dyn Host>,
    editor: Editor,
    grid: Grid,
    source: SourceView,
    symbols: SymbolKeys,
    against: AgainstList,
    scores: ScorePanel,
    tuning: TunePanel,
    shows_source: bool,
    shows_side: bool,
    side_tab: SideTab,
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
    request: Option<Request>,
}

/// The warriors that the draft would fight, in words.
fn names_of(opponents: &[&Entrant]) -> String {
    let names = distinct_names(opponents.iter().map(|opponent| opponent.name()));
    if names.is_empty() { "alone".into() } else { listed(&names) }
}

impl EditorScreen {
    /// `bout` is the arena's.
    pub fn new(host: Rc<dyn Host>, mut editor: Editor, bout: &Bout) -> Self {
        editor.draft.set_settings(&bout.settings);
        Self {
            shows_source: editor.draft.sheet().obstacle().is_some(),
            editor,
            grid: Grid::default(),
            source: SourceView::new(),
            symbols: SymbolKeys::default(),
            against: AgainstList::default(),
            scores: ScorePanel::default(),
            tuning: TunePanel::default(),
            shows_side: true,
            side_tab: SideTab::Warrior,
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
            request: None,
            host,
        }
    }

    pub fn state(&self) -> &Editor {
        &self.editor
    }

    /// Shows why something was refused, or takes back an earlier notice.
    pub fn report(&mut self, result: Result<(), String>) {
        self.editor.report(result);
    }

    /// Who Score and Tune fight, unless a lesson has decided that.
    pub fn against(&self) -> Option<&Against> {
        self.against.lasting_choice()
    }

    /// Goes on with the opponents of an earlier draft or visit.
    pub fn carry_over(&mut self, earlier: Against) {
        self.against.carry_over(earlier);
    }

    /// Shows the source and the Results tab, for work on a score against these warriors.
    pub fn aim_at(&mut self, opponents: &[Entrant]) {
        self.against.choose_for_lesson(opponents);
        self.side_tab = SideTab::Results;
        self.shows_source = true;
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

    /// It is called in every frame, whichever screen is shown.
    pub fn follow_file(&mut self) {
        self.file_has_changed = self.file_has_changed && !self.editor.watch_file();
    }

    /// Brings the draft and the workspace up to date with each other.
    pub fn keep(&mut self) -> Result<(), WorkspaceError> {
        self.editor.follow_other_windows();
        self.editor.keep()
    }

    /// Whether to ask before leaving the draft: it would be lost, or its file would be out of date.
    pub fn needs_saving(&self) -> bool {
        !self.editor.is_kept() || (self.is_unsaved() && self.path().is_some())
    }

    /// Takes back [`leave`](Self::leave).
    pub fn stay(&mut self) {
        self.editor.cancel();
    }

    fn ask_to_open(&mut self) {
        self.is_picking = self.editor.finish_typing();
        self.picker.ask();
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

    /// Who the draft fights, or else how it has done if the side panel shows that.
    pub fn opponents_in_words(&self, bout: &Bout, seating: Seating) -> String {
        let (opponents, _) = seating.opponents_under(self.editor.draft.settings(), bout);
        self.result_in_words().unwrap_or_else(|| format!("The draft fights {}.", names_of(&opponents)))
    }

    fn status(&self) -> RichText {
        match self.editor.path() {
            Some(_) if self.is_unsaved() => theme::note("Unsaved changes").color(WARNING),
            None if self.editor.kept().is_some() => theme::note("Kept in your work"),
            None => theme::note("Not in a file"),
            Some(_) => theme::note(if self.editor.is_on_disk() { "Saved" } else { "New file" }),
        }
    }

    /// The draft's name and state, from the right, for the bar above the other screens.
    pub fn summary(&self, ui: &mut Ui) {
        ui.label(self.status());
        ui.add(Label::new(theme::note(self.editor.title()).color(theme::TEXT)).truncate());
    }

    fn score(&mut self, ctx: &Context) {
        if self.editor.finish_typing() {
            let started = self.scores.start(&*self.host, &self.editor, self.against.close(), self.seed);
            self.side_tab = if self.editor.draft.start().is_some() { SideTab::Results } else { SideTab::Warrior };
            self.shows_side = true;
            narrow::set_drawer_open(ctx, started.is_ok());
            self.editor.report(started);
        }
    }

    /// `bout` is the arena's.
    pub fn frame(&mut self, ctx: &Context, bout: &Bout, seating: Seating) {
        self.editor.draft.set_settings(&bout.settings);
        let (opponents, seat) = seating.opponents_under(self.editor.draft.settings(), bout);
        self.against.check_carried_over(&self.editor, &opponents);
        self.seed = bout.seed;
        self.scores.poll(ctx);
        self.tuning.poll(ctx);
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
        self.symbols.type_pending(ctx);
        self.take_keys(ctx);
        self.is_typing_tick = false;
        let is_narrow = narrow::is_narrow(ctx);
        if !is_narrow {
            transport::bar(ctx, |ui| self.controls(ui));
        }
        if self.shows_side || is_narrow {
            narrow::side_panel(ctx).show(ctx, |ui| self.side(ui, &opponents));
        }
        narrow::bar(ctx, "cell bar", Edge::Top, Margin::symmetric(16, 5), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.heading(ui);
            if !self.shows_source {
                self.cell_bar(ui);
            }
        });
        if is_narrow {
            transport::bar(ctx, |ui| self.controls(ui));
        }
        narrow::bar(ctx, "symbols", Edge::Keyboard, Margin::symmetric(16, 3), |ui| self.symbols.show(ui));
        egui::CentralPanel::default().frame(theme::backdrop().inner_margin(4)).show(ctx, |ui| {
            if self.shows_source {
                if self.source.show(ui, &mut self.editor.draft) {
                    self.editor.notice = None;
                }
            } else {
                let tick = self.order_tick().filter(|_| self.shows_order);
                let order = tick.map(|tick| self.editor.draft.thread_order().cells(tick).to_vec()).unwrap_or_default();
                self.grid.show(ui, &mut self.editor, palette::of_owner(Some(seat)), &order);
            }
        });
        if self.editor.question.is_some() != self.was_asking {
            ctx.request_repaint();
        }
        self.was_asking = self.editor.question.is_some();
    }
}
