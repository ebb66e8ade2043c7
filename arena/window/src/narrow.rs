//! The layout for a window as narrow as a phone, where nothing fits beside anything else.

use egui::{Button, Context, Id, Margin, Rect, SidePanel, TopBottomPanel, Ui, UiBuilder, vec2};

use crate::theme;

/// A window of fewer points across than this is narrow.
const WIDE: f32 = 640.0;
/// A closed drawer shows its handle and the panel's first row.
const CLOSED_HEIGHT: f32 = 70.0;
/// The part of the window's height that an open drawer takes.
const OPEN_PART: f32 = 0.56;

pub(crate) fn is_narrow(ctx: &Context) -> bool {
    ctx.screen_rect().width() < WIDE
}

/// A screen's panel of details: at the right of the stage, or in a narrow window a drawer at the bottom.
pub(crate) struct Details(pub SidePanel);

/// The usual panel of details.
pub(crate) fn side_panel(ctx: &Context) -> Details {
    let width = (ctx.screen_rect().width() * 0.28).clamp(320.0, 420.0).round();
    Details(SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(width))
}

impl Details {
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) {
        if !is_narrow(ctx) {
            return drop(self.0.show(ctx, contents));
        }
        let id = Id::new("drawer");
        let is_open = ctx.data(|data| data.get_temp(id).unwrap_or(false));
        let height = if is_open { (ctx.screen_rect().height() * OPEN_PART).round() } else { CLOSED_HEIGHT };
        let frame = theme::panel().inner_margin(Margin { top: 0, bottom: 4, ..theme::panel().inner_margin });
        TopBottomPanel::bottom(id).frame(frame).exact_height(height).show(ctx, |ui| {
            let handle = Button::new(theme::note(if is_open { "⏷  Less" } else { "⏶  More" })).frame(false);
            if ui.add_sized([ui.available_width(), 26.0], handle).clicked() {
                ctx.data_mut(|data| data.insert_temp(id, !is_open));
            }
            // It is laid out even when closed, since it also takes the screen's keys.
            let room = ui.available_rect_before_wrap();
            let whole = Rect::from_min_size(room.min, vec2(room.width(), room.height().max(200.0)));
            let mut inside = ui.new_child(UiBuilder::new().max_rect(whole));
            inside.shrink_clip_rect(room.expand2(vec2(4.0, 0.0)));
            contents(&mut inside);
        });
    }
}

/// A row of tabs, for columns that must take turns. Returns the place of the one that is chosen.
pub(crate) fn choose_column(ui: &mut Ui, titles: &[&str]) -> usize {
    let id = ui.id().with("column");
    let mut chosen = ui.data(|data| data.get_temp(id).unwrap_or(0));
    ui.horizontal(|ui| {
        (0..).zip(titles).for_each(|(place, &title)| _ = ui.selectable_value(&mut chosen, place, title))
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    chosen
}
