//! Whether the last copy reached the clipboard, so that no screen says "Copied" before it has.

use egui::{Context, Id};

fn id() -> Id {
    Id::new("is copied")
}

pub(crate) fn copy(ctx: &Context, text: String) {
    ctx.data_mut(|data| data.insert_temp(id(), false));
    ctx.copy_text(text);
}

pub(crate) fn confirm(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(id(), true));
}

pub(crate) fn is_copied(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(id())).unwrap_or(false)
}
