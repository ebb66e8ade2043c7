//! The panel beside the grid: the warrior's directives, diagnostics and keys on one tab, then its score, and tuning.

use corelife_assembler::line_and_column;
use corelife_studio::editor::Change;
use corelife_studio::editor::{PLOT, places};
use corelife_warriors::Entrant;
use egui::{Id, Label, RichText, Sense, TextEdit, TextStyle, Ui, vec2};

use super::colours::severity_colour;
use super::score::Wish;
use super::{EditorScreen, Request, names_of};
use crate::{focus, narrow, theme};

const GRID_KEYS: &[(&str, &str)] = &[
    ("Enter", "change the cell"),
    ("Tab", "complete a mnemonic"),
    ("Ctrl+arrow", "flow on or off"),
    ("Shift+arrow", "select a block"),
    ("Ctrl+C, X, V", "copy, cut, paste"),
    ("Ctrl+wheel", "zoom"),
    ("F10", "go to the buttons"),
    ("Green dot", "the start"),
    ("Orange number", "a thread's turn in a tick"),
    ("Folded corner", "part of a repeat"),
];
const SOURCE_KEYS: &[(&str, &str)] = &[
    ("Ctrl+Space", "list what could come next"),
    ("Tab", "complete a word"),
    ("Shift+wheel", "scroll sideways"),
    ("F10", "go to the buttons"),
    ("Point at a word", "what it means"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SideTab {
    Warrior,
    Results,
    Tune,
}

impl EditorScreen {
    /// `opponents` are those of the draft's battle.
    pub(super) fn side(&mut self, ui: &mut Ui, opponents: &[&Entrant]) {
        let is_narrow = narrow::is_narrow(ui.ctx());
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = if is_narrow { 6.0 } else { 3.0 };
            for (tab, name) in [(SideTab::Warrior, "Warrior"), (SideTab::Results, "Results"), (SideTab::Tune, "Tune")] {
                if ui.selectable_value(&mut self.side_tab, tab, name).clicked() {
                    narrow::set_drawer_open(ui.ctx(), is_narrow);
                }
            }
        });
        egui::ScrollArea::vertical().id_salt(self.side_tab).auto_shrink(false).show(ui, |ui| {
            match self.side_tab {
                SideTab::Warrior => self.warrior_tab(ui, opponents),
                SideTab::Results => self.results_tab(ui, opponents),
                SideTab::Tune => {
                    self.against.show(ui, &self.editor, opponents);
                    self.tuning.show(ui, &*self.host, &mut self.editor, &mut self.against, self.seed);
                }
            }
            focus::reveal(ui);
        });
    }

    /// What the tab of the score or of tuning says, if one of them is shown.
    pub(super) fn result_in_words(&self) -> Option<String> {
        match self.side_tab {
            SideTab::Warrior => None,
            SideTab::Results => self.scores.in_words(),
            SideTab::Tune => self.tuning.in_words(),
        }
    }

    fn warrior_tab(&mut self, ui: &mut Ui, opponents: &[&Entrant]) {
        if narrow::is_narrow(ui.ctx()) {
            ui.horizontal_wrapped(|ui| self.file_buttons(ui));
            if !self.shows_source && (self.order_tick().is_some() || self.grid.zoom.is_some()) {
                ui.horizontal(|ui| self.grid_controls(ui));
            }
        }
        self.opponents(ui, &names_of(opponents));
        self.cell_count(ui);
        self.warrior(ui);
    }

    fn results_tab(&mut self, ui: &mut Ui, opponents: &[&Entrant]) {
        self.against.show(ui, &self.editor, opponents);
        match self.scores.show(ui, &self.editor, self.against.choice()) {
            Some(Wish::Score) => self.score(ui.ctx()),
            Some(Wish::Watch(bout, seat)) => self.request = Some(Request::Watch(bout, seat)),
            None => {}
        }
    }

    fn opponents(&mut self, ui: &mut Ui, names: &str) {
        ui.horizontal(|ui| {
            ui.add_sized([40.0, 26.0], Label::new(theme::note("Fights")));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button("Set up").on_hover_text("Choose the opponents and the settings").clicked() {
                    self.ask_for(Request::SetUp);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(theme::readable(names)).truncate())
                });
            });
        });
    }

    /// Shown only where the limit is less than the plot.
    fn cell_count(&self, ui: &mut Ui) {
        let count = self.editor.draft.analysis().assembly().cell_count;
        let limit = self.editor.draft.settings().cell_limit;
        if limit < corelife_vm::Settings::default().cell_limit {
            let tint = if count > limit.into() { theme::DANGER } else { theme::MUTED };
            ui.label(theme::note(format!("{count} of {limit} cells")).color(tint));
        }
    }

    fn warrior(&mut self, ui: &mut Ui) {
        for (keyword, caption) in [("name", "Name"), ("author", "Author")] {
            ui.horizontal(|ui| {
                ui.add_sized([40.0, 26.0], Label::new(theme::note(caption)));
                self.directive(ui, keyword, "", 1);
            });
        }
        ui.label(theme::note("Strategy"));
        self.directive(ui, "strategy", "How it means to win", 2);
        ui.label(theme::note("Constants"));
        self.directive(ui, "const", "One a line, as in STEP 3*7", 2);
        ui.horizontal(|ui| {
            if ui.button("Start here").on_hover_text("Start the first thread on the current cell").clicked() {
                self.editor.request(Change::StartHere);
            }
            self.directive(ui, "start", "Start label", 1);
        });
        ui.collapsing(theme::note("Named cells, assertions and last words"), |ui| {
            self.directive(ui, "cell", "One a line, as in gun move (0,0) ^(5,0)", 2);
            self.directive(ui, "assert", "One a line, as in WIDTH >= 64", 2);
            self.directive(ui, "win", "After a win", 1);
            self.directive(ui, "lose", "After a loss", 1);
        });
        theme::section(ui, "Problems");
        self.problems(ui);
        if narrow::is_narrow(ui.ctx()) {
            return;
        }
        theme::section(ui, "Keys and marks");
        egui::Grid::new("keys").min_row_height(14.0).spacing([16.0, 3.0]).show(ui, |ui| {
            for &(key, effect) in if self.shows_source { SOURCE_KEYS } else { GRID_KEYS } {
                ui.label(RichText::new(key).small());
                ui.label(theme::note(effect));
                ui.end_row();
            }
        });
    }

    fn directive(&mut self, ui: &mut Ui, keyword: &'static str, hint: &str, rows: usize) {
        let id = Id::new(("directive", keyword));
        let editor = &mut self.editor;
        // The draft tidies what it is given, so the field keeps its own text while it has the keyboard.
        let held = self.field.take_if(|field| field.0 == keyword);
        let mut text = held.map_or_else(|| editor.draft.sheet().directive(keyword), |field| field.1);
        let edit = if rows == 1 { TextEdit::singleline(&mut text) } else { TextEdit::multiline(&mut text) };
        let edit = edit.id(id).font(if matches!(keyword, "const" | "cell" | "assert") {
            TextStyle::Monospace
        } else {
            TextStyle::Body
        });
        let edit = edit.hint_text(theme::note(hint)).desired_rows(rows).margin(vec2(8.0, 5.0));
        let response = ui.add(edit.desired_width(f32::INFINITY)).on_hover_text(format!(".{keyword}"));
        if response.gained_focus() {
            editor.finish_typing();
        }
        if response.changed() {
            let result = editor.draft.revise(keyword, |sheet| sheet.with_directive(keyword, &text));
            editor.report(result.map_err(|why| format!("`.{keyword}` is not changed: {why}")));
        }
        if response.has_focus() {
            self.field = Some((keyword, text));
        }
    }

    fn problems(&mut self, ui: &mut Ui) {
        let draft = &self.editor.draft;
        if draft.diagnostics().is_empty() {
            ui.label(theme::note("None. It is ready to fight."));
        }
        let mut chosen = None;
        let mut edits = None;
        let realigned = draft.analysis().keeping_drawing_whole(Vec::new());
        if !realigned.is_empty() && ui.button("Line up the borders").clicked() {
            edits = Some(realigned);
        }
        for found in draft.diagnostics() {
            let cell = places(PLOT).find(|&at| draft.slot(at).is_some_and(|slot| slot.is_blamed_by(found)));
            let place = match cell.filter(|_| !self.shows_source) {
                Some([x, y]) => format!("({x},{y})  "),
                None if found.span == (0..0) => String::new(),
                None => format!("Line {}  ", line_and_column(draft.text(), found.span.start).0),
            };
            let text = RichText::new(place + &found.message).size(13.0).color(severity_colour(found));
            if ui.add(Label::new(text).sense(Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
            {
                chosen = Some((cell.filter(|_| !self.shows_source), found.span.start));
            }
            if let Some(help) = &found.help {
                ui.label(theme::note(help));
            }
            if let Some(fix) = draft.analysis().fix(found).filter(|fix| ui.small_button(&fix.title).clicked()) {
                edits = Some(fix.edits);
            }
        }
        if let Some(edits) = edits {
            self.editor.apply_edits(&edits);
        }
        match chosen {
            Some((Some(at), _)) => self.editor.select(at, false),
            Some((None, offset)) => {
                self.show_source(true);
                self.source.go_to(offset);
            }
            None => {}
        }
    }
}
