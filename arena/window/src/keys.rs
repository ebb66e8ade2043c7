//! Single-key shortcuts, which stand back while text is being typed.

use egui::{Context, Event, Key};

/// How many times one of these characters was typed in this frame, in either case.
/// Going by character rather than by key suits every keyboard layout.
pub(crate) fn typed(ctx: &Context, characters: &str) -> usize {
    count(ctx, |event| match event {
        Event::Text(text) => text.chars().filter(|typed| characters.contains(typed.to_ascii_lowercase())).count(),
        _ => 0,
    })
}

/// How many times this very character was typed in this frame, for keys that Shift turns round.
pub(crate) fn typed_exactly(ctx: &Context, character: char) -> usize {
    count(ctx, |event| if let Event::Text(text) = event { text.matches(character).count() } else { 0 })
}

/// How many times a key went down or repeated in this frame.
pub(crate) fn pressed(ctx: &Context, wanted: Key) -> usize {
    count(ctx, |event| matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted).into())
}

fn count(ctx: &Context, matches: impl Fn(&Event) -> usize) -> usize {
    if ctx.wants_keyboard_input() { 0 } else { ctx.input(|input| input.events.iter().map(matches).sum()) }
}
