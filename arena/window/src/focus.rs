//! Reaching the controls by keyboard: F10 leads to the tabs, Tab goes on from there, and Escape goes back.

use egui::output::OutputEvent;
use egui::{Context, Id, LayerId, Order, Rect, Response, StrokeKind, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::theme;

/// Whether a text field has the keyboard.
pub(crate) fn is_in_text(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_some_and(|id| TextEdit::load_state(ctx, id).is_some())
}

/// Whether a button, a slider or the like has the keyboard.
pub(crate) fn is_on_control(ctx: &Context) -> bool {
    ctx.wants_keyboard_input() && !is_in_text(ctx)
}

fn navigating() -> Id {
    Id::new("is navigating")
}

/// Whether a control had the keyboard before this frame's keys. Tab and the arrows are then not the screen's.
pub(crate) fn is_navigating(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(navigating())).unwrap_or(false)
}

fn focused(ctx: &Context) -> Option<Response> {
    ctx.read_response(ctx.memory(|memory| memory.focused())?)
}

/// Draws a ring round the control that has the keyboard.
pub(crate) fn end_frame(ctx: &Context) {
    let control = focused(ctx).filter(|_| is_on_control(ctx));
    ctx.data_mut(|data| data.insert_temp(navigating(), control.is_some()));
    if let Some(rect) = control.map(|control| control.interact_rect).filter(Rect::is_positive) {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, navigating()));
        painter.rect_stroke(rect, 4, (2.0, theme::TEXT), StrokeKind::Outside);
    }
}

/// Scrolls to what has just got the keyboard. Call it last within a scrolling area.
pub(crate) fn reveal(ui: &Ui) {
    arrival_in(ui).into_iter().for_each(|place| ui.scroll_to_rect(place, None));
}

/// Where the thing is that has just got the keyboard, if it is in `ui`.
pub(crate) fn arrival_in(ui: &Ui) -> Option<Rect> {
    let is_inside = |found: &Response| found.layer_id == ui.layer_id() && ui.min_rect().contains(found.rect.center());
    focused(ui.ctx()).filter(|found| found.gained_focus() && is_inside(found)).map(|found| found.rect)
}

/// Gives a control the name that a screen reader says, where its own text would not do.
pub(crate) fn named(response: Response, name: &str) -> Response {
    if response.gained_focus() {
        response.output_event(OutputEvent::FocusGained(WidgetInfo::labeled(WidgetType::Other, true, name)));
    }
    response
}

/// Has a screen reader say a control's name again, if it changes while the control has the keyboard.
pub(crate) fn renamed(response: Response, name: &str) -> Response {
    let rename = |old: &mut String| std::mem::replace(old, name.into());
    let old = response.ctx.data_mut(|data| rename(data.get_temp_mut_or_default(response.id)));
    if response.has_focus() && old != name {
        response.output_event(OutputEvent::FocusGained(WidgetInfo::labeled(WidgetType::Button, true, name)));
    }
    response
}

/// The name of what got the keyboard in this frame, if anything did.
pub(crate) fn announcement(events: &[OutputEvent]) -> Option<String> {
    events.iter().rev().find_map(|event| match event {
        OutputEvent::FocusGained(info) if info.typ != WidgetType::TextEdit => Some(info.description()),
        _ => None,
    })
}
