//! The source of the selected thread or square, with its cell marked.

use std::ops::Range;

use corelife_assembler::Options;
use corelife_assembler::analysis::Analysis;
use corelife_studio::debugger::{Debugger, Lineage, places};
use egui::text::{CCursor, LayoutJob};
use egui::{Align2, Galley, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2};

use super::rows;
use crate::editor::colours::{FONT, coloured};
use crate::theme;

const MARGIN_WIDTH: f32 = 36.0;
/// The room that is kept in view round the marked cell.
const SURROUNDINGS: [f32; 2] = [40.0, 20.0];

#[derive(Default)]
pub(super) struct SourcePane {
    warrior: usize,
    /// The text of one warrior, for the debugger's load and that warrior's number.
    text: Option<((u64, usize), LayoutJob)>,
    /// The marked cell, when it was last brought into view.
    followed: Option<Lineage>,
}

/// With nothing selected, the thread that runs next changes too fast to follow in play.
fn marked_cell(arena: &Debugger) -> Option<Lineage> {
    arena.source_cell().filter(|_| arena.square.is_some() || !arena.is_playing())
}

impl SourcePane {
    /// Chooses whose source to show, and says so.
    pub fn heading(&mut self, ui: &mut Ui, arena: &Debugger) {
        let marked = marked_cell(arena);
        let names = rows::names(arena.bout());
        self.warrior = marked.map_or(self.warrior.min(names.len() - 1), |cell| cell.warrior.into());
        ui.label(theme::note(&names[self.warrior]).color(rows::tint(Some(self.warrior))));
        let line = marked.and_then(|cell| arena.bout().entrants[self.warrior].source_map.line(cell.place));
        match (line, arena.square) {
            (Some(line), _) => _ = ui.label(theme::note(format!("line {line}"))),
            (None, Some(at)) if arena.past(at).is_some() => _ = ui.label(theme::note(format!("{at} has no source"))),
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, arena: &mut Debugger) {
        let entrant = &arena.bout().entrants[self.warrior];
        let key = (arena.version().0, self.warrior);
        if self.text.take_if(|(made_for, _)| *made_for != key).is_some() {
            self.followed = None;
        }
        let (_, job) = self.text.get_or_insert_with(|| {
            let options = Options::new(&arena.bout().settings).with_defines(entrant.defines.clone());
            (key, coloured(&entrant.source, &Analysis::new(&entrant.source, &options)))
        });
        let galley = ui.fonts(|fonts| fonts.layout_job(job.clone()));
        let marked = marked_cell(arena);
        let has_moved = std::mem::replace(&mut self.followed, marked) != marked;

        let (margin, page) = ui.available_rect_before_wrap().split_left_right_at_x(ui.cursor().left() + MARGIN_WIDTH);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(page));
        let area = ScrollArea::both().id_salt("source pane").auto_shrink(false).min_scrolled_height(0.0);
        let scrolled = area.animated(false).show(&mut inside, |ui| {
            let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(12.0, 10.0), Sense::CLICK);
            let corner = rect.min + vec2(3.0, 0.0);
            let spans = marked.map_or(&[][..], |cell| entrant.source_map.spans(cell.place));
            let outlines = spans.iter().map(|span| bounds(&galley, span).translate(corner.to_vec2()));
            if let Some(outline) = outlines.reduce(Rect::union).map(|outline| outline.expand2(vec2(2.0, 0.5))) {
                let fill = theme::ACCENT.gamma_multiply(0.35);
                ui.painter().rect(outline, 3, fill, (1.0, theme::ACCENT), StrokeKind::Inside);
                if has_moved {
                    ui.scroll_to_rect(outline.expand2(SURROUNDINGS.into()), None);
                    ui.ctx().request_repaint();
                }
            }
            ui.painter().galley(corner, galley.clone(), theme::TEXT);
            (corner, response.interact_pointer_pos().filter(|_| response.clicked()))
        });
        let (corner, click) = scrolled.inner;
        line_numbers(ui, margin.with_max_y(scrolled.inner_rect.bottom()), corner, &galley);

        let is_under = |pointer: Pos2, span: &Range<usize>| bounds(&galley, span).contains(pointer - corner.to_vec2());
        let clicked = click.and_then(|pointer| {
            places().find(|&place| entrant.source_map.spans(place).iter().any(|span| is_under(pointer, span)))
        });
        if let Some(place) = clicked {
            arena.select(arena.square_of(Lineage { warrior: self.warrior as u8, place }));
        }
    }
}

/// Where the bytes of one line are drawn.
fn bounds(galley: &Galley, span: &Range<usize>) -> Rect {
    let place = |offset: usize| galley.pos_from_ccursor(CCursor::new(galley.text()[..offset].chars().count()));
    place(span.start).union(place(span.end))
}

fn line_numbers(ui: &Ui, margin: Rect, corner: Pos2, galley: &Galley) {
    let painter = ui.painter_at(margin);
    let tint = theme::MUTED.gamma_multiply(0.7);
    for (number, row) in (1..).zip(&galley.rows) {
        let row = row.rect.translate(corner.to_vec2());
        if row.bottom() > margin.top() && row.top() < margin.bottom() {
            painter.text(pos2(margin.right() - 8.0, row.top()), Align2::RIGHT_TOP, number, FONT, tint);
        }
    }
}
