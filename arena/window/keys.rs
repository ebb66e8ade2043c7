//! Single-key shortcuts, which stand back while text is being typed.

use super::egui::{Context, Event, Key};

/// How many times one of these characters was typed in this frame, in either case.
/// Going by character rather than by key suits every keyboard layout.
pub(super) fn typed(ctx: &Context, characters: &str) -> usize {
    count(ctx, |event| match event {
        Event::Text(text) => text.chars().filter(|typed| characters.contains(typed.to_ascii_lowercase())).count(),
        _ => 0,
    })
}

/// How many times this very character was typed in this frame, for keys that Shift turns round.
pub(super) fn typed_exactly(ctx: &Context, character: char) -> usize {
    count(ctx, |event| if let Event::Text(text) = event { text.matches(character).count() } else { 0 })
}

/// How many times a key went down or repeated in this frame.
pub(super) fn pressed(ctx: &Context, wanted: Key) -> usize {
    count(ctx, |event| matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted).into())
}

fn count(ctx: &Context, matches: impl Fn(&Event) -> usize) -> usize {
    if ctx.wants_keyboard_input() { 0 } else { ctx.input(|input| input.events.iter().map(matches).sum()) }
}

/// Lets through one command or one run of text in a frame, so that fast typing goes where slow typing would.
pub(super) fn pace(ctx: &Context, waiting: &mut Vec<Event>, is_command: impl Fn(&Event) -> bool) {
    ctx.input_mut(|input| {
        let is_keyboard =
            |event: &mut Event| matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut);
        waiting.extend(input.events.extract_if(.., is_keyboard));
        let now = waiting.iter().position(is_command).map_or(waiting.len(), |at| at.max(1));
        input.events.extend(waiting.drain(..now));
    });
    if !waiting.is_empty() {
        ctx.request_repaint();
    }
}
