//! Keeps keys in order. Within a frame, shortcuts act in the order in which they are drawn, not typed.

use crate::window::egui::{Context, Event, Key};

#[derive(Default)]
pub(crate) struct KeyQueue(Vec<Event>);

impl KeyQueue {
    /// Lets through one shortcut in a frame, with its repeats. Text for a field needs no pacing, and may go `at_once`.
    pub fn release(&mut self, ctx: &Context, at_once: bool) {
        ctx.input_mut(|input| {
            self.0.extend(input.events.extract_if(.., |event| matches!(event, Event::Key { .. } | Event::Text(_))));
            let now = if at_once { self.0.len() } else { first_run(&self.0) };
            input.events.extend(self.0.drain(..now));
        });
        if !self.0.is_empty() {
            ctx.request_repaint();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How many events come before the second distinct shortcut.
fn first_run(events: &[Event]) -> usize {
    let mut shortcuts = events.iter().enumerate().filter_map(|(index, event)| match event {
        Event::Text(text) => Some((index, text.as_str())),
        Event::Key { key: Key::Escape, pressed: true, .. } => Some((index, "\x1b")),
        _ => None,
    });
    let first = shortcuts.next().map(|(_, shortcut)| shortcut);
    shortcuts.find(|&(_, shortcut)| Some(shortcut) != first).map_or(events.len(), |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_share_a_frame_and_other_keys_wait() {
        let run = |keys: &str| first_run(&keys.chars().map(|key| Event::Text(key.into())).collect::<Vec<_>>());
        assert_eq!(["", "sss", "ssr", "sSs"].map(run), [0, 3, 2, 1]);
    }
}
