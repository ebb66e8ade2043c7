//! Keeps the second half of a double click from pressing whatever the first half put under the pointer.
//!
//! That holds in every dialog, for a click that opens one, and for a button that asks for it.

use std::time::Duration;

use egui::{Context, CursorIcon, Event, Id, PointerButton, Pos2};

/// The usual limits of a double click on a desktop.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const FARTHEST_APART: f32 = 8.0;

fn wish() -> Id {
    Id::new("wants a second click")
}

/// For a button outside a dialog that has just been clicked, and will now move, go or mean something else.
pub(crate) fn ignore_second_click(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(wish(), false));
}

/// For something in a dialog that has just been clicked, and gives a double click a meaning.
pub(crate) fn allow_second_click(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(wish(), true));
}

struct Click {
    time: Duration,
    place: Pos2,
    was_in_dialog: bool,
}

#[derive(Default)]
pub(crate) struct DoubleClickGuard {
    last: Option<Click>,
    /// Whether the button is down for a click that is ignored.
    is_ignoring: bool,
    /// The pointer's shape in the last frame. Over text, a double click selects a word.
    pub cursor: CursorIcon,
}

impl DoubleClickGuard {
    pub fn filter(&mut self, ctx: &Context, now: Duration, events: &mut Vec<Event>) {
        events.retain(|event| {
            let &Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { return true };
            let is_in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
            if pressed {
                self.is_ignoring = self.is_stray(ctx, now, pos, is_in_dialog);
            } else if !self.is_ignoring {
                ctx.data_mut(|data| data.remove::<bool>(wish()));
                self.last = Some(Click { time: now, place: pos, was_in_dialog: is_in_dialog });
            }
            !self.is_ignoring
        });
    }

    fn is_stray(&self, ctx: &Context, now: Duration, place: Pos2, is_in_dialog: bool) -> bool {
        let is_second = |last: &&Click| now < last.time + LONGEST_PAUSE && last.place.distance(place) < FARTHEST_APART;
        let Some(first) = self.last.as_ref().filter(is_second) else { return false };
        match ctx.data(|data| data.get_temp::<bool>(wish())) {
            Some(is_wanted) => !is_wanted,
            None => (first.was_in_dialog || is_in_dialog) && self.cursor != CursorIcon::Text,
        }
    }
}
