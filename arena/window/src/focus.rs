//! Reaching the controls by keyboard.

use egui::{Context, TextEdit};

/// Whether a text field has the keyboard.
pub(crate) fn is_in_text(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_some_and(|id| TextEdit::load_state(ctx, id).is_some())
}

/// Whether a button, a slider or the like has the keyboard.
pub(crate) fn is_on_control(ctx: &Context) -> bool {
    ctx.wants_keyboard_input() && !is_in_text(ctx)
}
