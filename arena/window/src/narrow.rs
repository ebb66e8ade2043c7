//! Where a screen's bars and its panel of details go, so that the stage keeps a third of even a phone's screen.
//!
//! On a small screen the details are a drawer. Closed, it shows their first row. Open, it takes the place of the bars.

use egui::{Button, Context, Frame, Id, LayerId, Margin, Rect, SidePanel, TopBottomPanel, Ui, UiBuilder, Vec2, vec2};

use crate::{double_click, focus, theme};

/// What the panel and the bars take from a window that has them all in view.
const WIDE_FURNITURE: Vec2 = vec2(320.0, 260.0);
/// The part of the window that the stage keeps. It is over a third, since a page has a footer too.
const STAGE_PART: f32 = 0.37;
/// The least width at which the controls can stand beside the stage.
const SIDEWAYS_WIDTH: f32 = 520.0;
/// An upright screen is this short only while its keyboard is up.
const SQUEEZED_HEIGHT: f32 = 400.0;
const FIRST_ROW_HEIGHT: f32 = 30.0;
const MORE_WIDTH: f32 = 54.0;
const MARGIN: Margin = Margin::symmetric(8, 3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The details are beside the stage, and the bars above and below it.
    Wide,
    /// Everything is above or below the stage.
    Upright,
    /// Everything is in one column beside the stage.
    Sideways,
}

pub(crate) fn shape(ctx: &Context) -> Shape {
    let size = ctx.screen_rect().size();
    let stage = (size - WIDE_FURNITURE).max(Vec2::ZERO);
    if stage.x * stage.y >= STAGE_PART * size.x * size.y {
        Shape::Wide
    } else if size.x > size.y && size.x >= SIDEWAYS_WIDTH {
        Shape::Sideways
    } else {
        Shape::Upright
    }
}

/// Whether the window is as small as a phone, either way round.
pub(crate) fn is_narrow(ctx: &Context) -> bool {
    shape(ctx) != Shape::Wide
}

/// Whether a phone's keyboard has taken much of the screen.
pub(crate) fn is_squeezed(ctx: &Context) -> bool {
    shape(ctx) == Shape::Upright && ctx.screen_rect().height() < SQUEEZED_HEIGHT
}

/// The most height that one more panel may take from the stage.
pub(crate) fn spare_height(ctx: &Context) -> f32 {
    let stage = ctx.available_rect();
    (stage.height() - STAGE_PART * ctx.screen_rect().area() / stage.width().max(1.0)).max(0.0)
}

/// The frame round the stage.
pub(crate) fn backdrop(ctx: &Context) -> Frame {
    if is_narrow(ctx) { theme::backdrop().inner_margin(2) } else { theme::backdrop() }
}

fn drawer() -> Id {
    Id::new("drawer")
}

/// What is left of the column beside a sideways stage.
fn column() -> Id {
    Id::new("column")
}

fn is_drawer_open(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(drawer()).unwrap_or(false))
}

pub(crate) fn set_drawer_open(ctx: &Context, is_open: bool) {
    ctx.data_mut(|data| data.insert_temp(drawer(), is_open));
    ctx.request_repaint();
}

fn tighten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    ui.spacing_mut().button_padding.x = 7.0;
}

/// Lays out what is out of sight, since it also takes the screen's keys.
fn hidden(ctx: &Context, id: Id, contents: impl FnOnce(&mut Ui)) {
    let mut ui = Ui::new(ctx.clone(), id, UiBuilder::new().max_rect(ctx.screen_rect().translate(vec2(0.0, 10_000.0))));
    ui.set_clip_rect(Rect::NOTHING);
    contents(&mut ui);
}

/// A screen's panel of details. Show it before the screen's [`bar`]s.
pub(crate) struct Details(SidePanel);

pub(crate) fn side_panel(ctx: &Context) -> Details {
    let screen = ctx.screen_rect().width();
    let panel = SidePanel::right("side").resizable(false);
    Details(match shape(ctx) {
        Shape::Sideways => {
            panel.frame(theme::panel().inner_margin(MARGIN)).exact_width((screen * 0.42).clamp(276.0, 340.0).round())
        }
        _ => panel.frame(theme::panel()).exact_width((screen * 0.28).clamp(320.0, 420.0).round()),
    })
}

impl Details {
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) {
        let is_open = is_drawer_open(ctx);
        match shape(ctx) {
            Shape::Wide => drop(self.0.show(ctx, contents)),
            Shape::Sideways => drop(self.0.show(ctx, |ui| {
                let rest = ui.max_rect().with_min_y(ui.max_rect().top() + FIRST_ROW_HEIGHT + 3.0);
                ctx.data_mut(|data| data.insert_temp(column(), rest));
                fill_drawer(ui, is_open, contents);
            })),
            Shape::Upright if is_squeezed(ctx) && !is_open => hidden(ctx, drawer(), contents),
            Shape::Upright => {
                let height = match (is_open, is_squeezed(ctx)) {
                    (false, _) => FIRST_ROW_HEIGHT + MARGIN.sum().y,
                    (true, false) => (spare_height(ctx) - 16.0).round(),
                    // What is being typed is in the drawer.
                    (true, true) => ctx.available_rect().height() - 8.0,
                };
                let panel = TopBottomPanel::bottom(drawer()).frame(theme::panel().inner_margin(MARGIN));
                panel.exact_height(height).show(ctx, |ui| fill_drawer(ui, is_open, contents));
            }
        }
    }
}

fn fill_drawer(ui: &mut Ui, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let room = ui.max_rect();
    ui.expand_to_include_rect(room);
    tighten(ui);
    let (handle, shown) = if is_open {
        room.split_top_bottom_at_y(room.top() + 22.0)
    } else {
        let first_row = room.with_max_y(room.top() + FIRST_ROW_HEIGHT);
        (first_row.with_min_x(room.right() - MORE_WIDTH), first_row.with_max_x(room.right() - MORE_WIDTH))
    };
    let button = Button::new(theme::note(if is_open { "⏷  Less" } else { "⏶  More" }).color(theme::TEXT)).frame(false);
    if ui.new_child(UiBuilder::new().max_rect(handle)).put(handle, button).clicked() {
        set_drawer_open(ui.ctx(), !is_open);
        double_click::ignore_second_click(ui.ctx());
    }
    let whole = if is_open { shown } else { shown.with_max_y(shown.top() + 300.0) };
    let mut inside = ui.new_child(UiBuilder::new().id_salt("details").max_rect(whole));
    inside.shrink_clip_rect(shown.expand2(vec2(4.0, 0.0)));
    contents(&mut inside);
    let is_tabbing = ui.input(|input| input.key_pressed(egui::Key::Tab));
    if is_tabbing && focus::arrival_in(&inside).is_some_and(|place| place.top() > shown.bottom()) {
        set_drawer_open(ui.ctx(), true);
    }
}

/// Where a bar stands, unless the screen is sideways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Top,
    /// It gives way to a phone's keyboard.
    Bottom,
    /// At the bottom too, but it stays while the user types.
    Keyboard,
}

/// A bar of controls. `margin` is for a wide window.
pub(crate) fn bar(ctx: &Context, name: &'static str, edge: Edge, margin: Margin, controls: impl FnOnce(&mut Ui)) {
    let id = Id::new(name);
    let panel = if edge == Edge::Top { TopBottomPanel::top(id) } else { TopBottomPanel::bottom(id) };
    let tightly = |ui: &mut Ui, controls: _| {
        tighten(ui);
        ui.scope(controls);
    };
    match shape(ctx) {
        Shape::Wide => drop(panel.frame(theme::panel().inner_margin(margin)).show(ctx, controls)),
        _ if is_drawer_open(ctx) || (edge == Edge::Bottom && is_squeezed(ctx)) => hidden(ctx, id, controls),
        Shape::Upright => {
            let panel = panel.frame(theme::panel().inner_margin(MARGIN)).show_separator_line(false);
            panel.show(ctx, |ui| tightly(ui, controls));
        }
        Shape::Sideways => {
            let room = ctx.data(|data| data.get_temp(column())).unwrap_or(ctx.available_rect());
            let mut ui = Ui::new(ctx.clone(), id, UiBuilder::new().layer_id(LayerId::background()).max_rect(room));
            ui.set_clip_rect(room.expand(4.0));
            tightly(&mut ui, controls);
            let rest = room.with_min_y((ui.min_rect().bottom() + 3.0).min(room.bottom()));
            ctx.data_mut(|data| data.insert_temp(column(), rest));
        }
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
