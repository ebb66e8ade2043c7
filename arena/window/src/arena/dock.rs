//! The strip under the field: source, threads and watches, side by side where there is room and on tabs where not.

use corelife_studio::debugger::Debugger;
use egui::style::ScrollStyle;
use egui::{Context, Margin, TopBottomPanel, Ui, UiBuilder};

use super::source_pane::SourcePane;
use super::thread_list::ThreadList;
use super::watch_list;
use crate::{narrow, theme};

const LIST_WIDTH: f32 = 250.0;
const NARROWEST_SOURCE: f32 = 380.0;
const HEIGHT_IN_DRAWER: f32 = 130.0;
const GAP: f32 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pane {
    Source,
    #[default]
    Threads,
    Watches,
}

#[derive(Default)]
pub(super) struct Dock {
    pub is_open: bool,
    /// Of those that take turns.
    chosen: Pane,
    source: SourcePane,
    threads: ThreadList,
}

impl Dock {
    /// Returns whether a square or a thread was selected in it.
    pub fn show(&mut self, ctx: &Context, arena: &mut Debugger) -> bool {
        use Pane::{Source, Threads, Watches};
        if !self.is_open {
            return false;
        }
        let selection = (arena.square, arena.thread());
        let room = ctx.available_rect().height();
        let panel = TopBottomPanel::bottom("dock").frame(theme::panel().inner_margin(Margin::symmetric(16, 8)));
        let heights = (room * 0.2)..=narrow::spare_height(ctx).max(room * 0.2);
        panel.resizable(true).default_height(room * 0.36).height_range(heights).show(ctx, |ui| {
            let mut left = ui.available_rect_before_wrap();
            ui.expand_to_include_rect(left);
            let columns: &[&[Pane]] = match ((left.width() - NARROWEST_SOURCE) / (LIST_WIDTH + GAP)) as u32 {
                0 => &[&[Source, Threads, Watches]],
                1 | 2 => &[&[Source], &[Threads, Watches]],
                _ => &[&[Source], &[Threads], &[Watches]],
            };
            for (index, &panes) in columns.iter().enumerate().rev() {
                let rect = if index == 0 { left } else { left.with_min_x(left.right() - LIST_WIDTH) };
                left.max.x = rect.left() - GAP;
                let mut column = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
                column.shrink_clip_rect(rect.expand(1.0));
                self.column(&mut column, arena, panes);
            }
        });
        selection != (arena.square, arena.thread())
    }

    /// The same within a small screen's drawer.
    pub fn show_inside(&mut self, ui: &mut Ui, arena: &mut Debugger) -> bool {
        let selection = (arena.square, arena.thread());
        if self.is_open {
            let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), HEIGHT_IN_DRAWER));
            let mut inside = ui.new_child(UiBuilder::new().id_salt("dock").max_rect(rect));
            inside.shrink_clip_rect(rect.expand(1.0));
            self.column(&mut inside, arena, &[Pane::Source, Pane::Threads, Pane::Watches]);
        }
        selection != (arena.square, arena.thread())
    }

    fn column(&mut self, ui: &mut Ui, arena: &mut Debugger, panes: &[Pane]) {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        // Bars that are always seen tell that there is more.
        ui.spacing_mut().scroll = ScrollStyle { bar_width: 5.0, ..ScrollStyle::solid() };
        let shown = if panes.contains(&self.chosen) { self.chosen } else { panes[0] };
        ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            for &pane in panes {
                let title = match pane {
                    Pane::Source => "Source",
                    Pane::Threads => "Threads",
                    Pane::Watches => "Watches",
                };
                if panes.len() == 1 {
                    super::rows::title(ui, title);
                } else if ui.selectable_label(pane == shown, title).clicked() {
                    self.chosen = pane;
                }
            }
            match shown {
                Pane::Source => self.source.heading(ui, arena),
                Pane::Threads => {}
                Pane::Watches => watch_list::add_button(ui, arena),
            }
        });
        match shown {
            Pane::Source => self.source.show(ui, arena),
            Pane::Threads => self.threads.show(ui, arena),
            Pane::Watches => watch_list::show(ui, arena),
        }
    }
}
