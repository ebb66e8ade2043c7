//! The draft as text, with colours, line numbers, underlined mistakes, explanations and completion.

use std::ops::Range;

use corelife_assembler::analysis::{self, Analysis, Completions, Edit};
use corelife_assembler::{Diagnostic, Severity};
use corelife_studio::editor::{Draft, completion, with_plain_line_ends};
use corelife_text::{printable, shortened};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align2, Color32, Id, Key, Modifiers, Painter, Rect, RichText, Shape, TextEdit, Ui, pos2, vec2};

use super::colours::{FONT, coloured, severity_colour};
use super::menu;
use crate::theme;

const CHARACTER_WIDTH: f32 = 7.9;
const LONGEST_HELP: usize = 64;

pub(crate) struct SourceView {
    /// The completions on offer, and which of them Tab would take.
    menu: Option<(Completions, usize)>,
    asks_for_menu: bool,
    /// Where to put the caret, in bytes.
    goal: Option<usize>,
    field: Id,
    /// In a lesson it lets the keyboard go, for the field's keys. It marks no warnings either, since a right answer may
    /// well end its thread or leave a label unused.
    is_in_lesson: bool,
    wants_keyboard: bool,
}

fn cursor_at(text: &str, offset: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(offset)].chars().count())
}

fn offset_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index).map_or(text.len(), |(offset, _)| offset)
}

/// Where the character at an offset begins, as a line of its height.
fn place(output: &TextEditOutput, offset: usize) -> Rect {
    output.galley.pos_from_ccursor(cursor_at(output.galley.text(), offset)).translate(output.galley_pos.to_vec2())
}

impl SourceView {
    pub fn new() -> Self {
        Self {
            menu: None,
            asks_for_menu: false,
            goal: Some(0),
            field: Id::new("source"),
            is_in_lesson: false,
            wants_keyboard: false,
        }
    }

    pub fn in_lesson() -> Self {
        Self { field: Id::new("answer"), is_in_lesson: true, ..Self::new() }
    }

    pub fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    /// Puts the caret at an offset, and scrolls to it.
    pub fn go_to(&mut self, offset: usize) {
        self.goal = Some(offset);
        self.menu = None;
    }

    /// Acts on a key that is for the completions, and says whether it was.
    pub fn key(&mut self, draft: &mut Draft, key: Key, modifiers: Modifiers) -> bool {
        if key == Key::Space && modifiers.ctrl {
            self.asks_for_menu = true;
            return true;
        }
        let Some((Completions { items, .. }, choice)) = &mut self.menu else { return false };
        match key {
            Key::ArrowDown => *choice = (*choice + 1) % items.len(),
            Key::ArrowUp => *choice = (*choice + items.len() - 1) % items.len(),
            Key::Tab => self.complete(draft),
            Key::Escape => self.menu = None,
            _ => return false,
        }
        true
    }

    fn mistakes<'a>(&self, draft: &'a Draft) -> Vec<&'a Diagnostic> {
        let is_marked = |found: &&Diagnostic| !self.is_in_lesson || found.severity == Severity::Error;
        draft.diagnostics().iter().filter(|found| found.span != (0..0)).filter(is_marked).collect()
    }

    pub fn close_menu(&mut self) {
        self.menu = None;
    }

    fn complete(&mut self, draft: &mut Draft) {
        let Some((Completions { span, mut items }, choice)) = self.menu.take() else { return };
        let text = items.swap_remove(choice).text;
        // The draft may have been undone or loaded again since.
        if draft.text().get(span.clone()).is_some() {
            self.goal = Some(span.start + text.len());
            draft.set(analysis::apply(draft.text(), &[Edit { span, text }]));
        }
    }

    /// Returns whether the text was typed in.
    pub fn show(&mut self, ui: &mut Ui, draft: &mut Draft) -> bool {
        let digits = (draft.text().lines().count() + 1).to_string().len().max(2);
        let whole = ui.available_rect_before_wrap();
        let margin_width = digits as f32 * CHARACTER_WIDTH + 14.0;
        let (margin, page) = whole.split_left_right_at_x(whole.left() + margin_width);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(page));
        inside.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        // If the caret moves during an animated scroll, egui misses it by as far as one frame has scrolled.
        let area = egui::ScrollArea::both().id_salt("source").auto_shrink(false).drag_to_scroll(false).animated(false);
        let scrolled = area.show(&mut inside, |ui| self.text(ui, draft));
        let margin = margin.with_max_y(scrolled.inner_rect.bottom());
        line_numbers(&ui.painter_at(margin), margin, &scrolled.inner, &self.mistakes(draft));
        self.completions(ui, draft, &scrolled.inner);
        scrolled.inner.response.changed()
    }

    fn text(&mut self, ui: &mut Ui, draft: &mut Draft) -> TextEditOutput {
        let mut text = draft.text().to_owned();
        let goal = self.goal.take();
        if let Some(offset) = goal {
            let mut state = TextEdit::load_state(ui.ctx(), self.field).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(cursor_at(&text, offset))));
            state.store(ui.ctx(), self.field);
        }
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if std::mem::take(&mut self.wants_keyboard) || (!self.is_in_lesson && (goal.is_some() || is_free)) {
            ui.memory_mut(|memory| memory.request_focus(self.field));
        }
        // egui lays a change out as it makes it, so the draft takes it here, and is never a frame behind.
        let mut lay_out = |ui: &Ui, text: &str, _| {
            if text != draft.text() {
                draft.revise("source", |_| Ok(with_plain_line_ends(text))).expect("this change refuses nothing");
            }
            ui.fonts(|fonts| fonts.layout_job(coloured(text, draft.analysis())))
        };
        let edit = TextEdit::multiline(&mut text).id(self.field).code_editor().frame(false).layouter(&mut lay_out);
        let output = edit.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
        if output.response.changed() && ui.input(|input| input.key_pressed(Key::Enter)) {
            draft.end_run();
        }
        if let Some(offset) = goal {
            ui.scroll_to_rect_animation(
                place(&output, offset).expand(40.0),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
        let mistakes = self.mistakes(draft);
        for found in &mistakes {
            underline(ui.painter(), &output, &found.span, severity_colour(found));
        }
        if self.menu.is_none() {
            explain(&output, draft.analysis(), &mistakes);
        }
        output
    }

    /// Typing a word opens the list. Any other change, or moving the caret away, closes it.
    fn completions(&mut self, ui: &Ui, draft: &mut Draft, output: &TextEditOutput) {
        let caret = output.cursor_range.map(|range| offset_of(draft.text(), range.primary.ccursor));
        let is_asked = std::mem::take(&mut self.asks_for_menu);
        if let Some(caret) = caret.filter(|_| is_asked || output.response.changed()) {
            let found = completion::in_source(draft.analysis(), caret);
            let typed = caret.saturating_sub(found.span.start);
            let is_typed = ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
            let is_wanted = is_asked || (typed > 0 && (is_typed || self.menu.is_some()));
            self.menu = (is_wanted && found.items.iter().any(|item| item.text.len() > typed)).then_some((found, 0));
        }
        self.menu
            .take_if(|(found, _)| caret.is_some_and(|caret| !(found.span.start..=found.span.end).contains(&caret)));
        let Some((Completions { span, items }, choice)) = &mut self.menu else { return };
        let width = items.iter().map(|item| item.text.len()).max().unwrap_or(0) + 2;
        let row = |text: &str, help: &str| format!("{text:width$}{}", shortened(&printable(help), LONGEST_HELP));
        let rows: Vec<String> = items.iter().map(|item| row(&item.text, &item.help.replace('`', ""))).collect();
        let word = place(output, span.start);
        let height = menu::height(ui, rows.len());
        let fits_below = word.bottom() + height < ui.ctx().screen_rect().bottom();
        let corner = pos2(word.left() - 20.0, if fits_below { word.bottom() + 4.0 } else { word.top() - height });
        if let Some(clicked) = menu::show(ui, corner, &rows, *choice) {
            *choice = clicked;
            self.complete(draft);
        }
    }
}

/// A line with a mistake has its number in that mistake's colour.
fn line_numbers(painter: &Painter, margin: Rect, output: &TextEditOutput, mistakes: &[&Diagnostic]) {
    let mistakes: Vec<_> = mistakes.iter().map(|found| (place(output, found.span.start).center().y, found)).collect();
    for (number, row) in (1..).zip(&output.galley.rows) {
        let row = row.rect.translate(output.galley_pos.to_vec2());
        if row.bottom() > margin.top() && row.top() < margin.bottom() {
            let on_line = mistakes.iter().filter(|(y, _)| row.y_range().contains(*y));
            let worst = on_line.map(|(_, found)| severity_colour(found)).min_by_key(|&tint| tint != theme::DANGER);
            let tint = worst.unwrap_or(theme::MUTED.gamma_multiply(0.7));
            painter.text(pos2(margin.right() - 10.0, row.top()), Align2::RIGHT_TOP, number, FONT, tint);
        }
    }
}

/// A wavy line under the first line of a span, and under at least one character.
fn underline(painter: &Painter, output: &TextEditOutput, span: &Range<usize>, tint: Color32) {
    let first_line = output.galley.text().get(span.clone()).and_then(|text| text.lines().next()).unwrap_or_default();
    let start = place(output, span.start);
    let end = place(output, span.start + first_line.len());
    let left = start.left();
    let right = end.left().max(start.left() + CHARACTER_WIDTH);
    let left = left.max(painter.clip_rect().left());
    let right = right.min(painter.clip_rect().right());
    let wave = (0..=((right - left) / 2.5).ceil() as i32).map(|step| vec2(step as f32 * 2.5, (step % 2) as f32 * 2.0));
    painter.add(Shape::line(wave.map(|step| pos2(left, start.bottom() - 2.0) + step).collect(), (1.2, tint)));
}

/// Says what is wrong with the text under the pointer, or else what it means.
fn explain(output: &TextEditOutput, analysis: &Analysis, mistakes: &[&Diagnostic]) {
    let Some(pointer) = output.response.hover_pos() else { return };
    let nearest = output.galley.cursor_from_pos(pointer - output.galley_pos - vec2(CHARACTER_WIDTH / 2.0, 0.0));
    let offset = offset_of(analysis.text(), nearest.ccursor);
    let start = place(output, offset);
    if !start.with_max_x(start.left() + CHARACTER_WIDTH).expand(1.0).contains(pointer) {
        return;
    }
    let mistake = mistakes.iter().find(|found| found.span.contains(&offset));
    let (heading, paragraphs) = match (mistake, analysis.hover(offset)) {
        (Some(found), _) => {
            (RichText::new(&found.message).color(severity_colour(found)), found.help.iter().cloned().collect())
        }
        (None, Some(hover)) => (RichText::new(hover.code).monospace(), hover.paragraphs),
        (None, None) => return,
    };
    output.response.clone().on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(420.0);
        ui.label(heading);
        paragraphs
            .iter()
            .for_each(|paragraph| _ = ui.label(theme::with_code(paragraph, 14.0, theme::MUTED, theme::TEXT)));
    });
}
