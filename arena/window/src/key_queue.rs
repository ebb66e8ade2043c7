//! Keeps keys in order, so that fast typing goes where slow typing would.
//!
//! Within a frame, shortcuts act in the order in which their buttons are drawn, and a key cannot see the field that
//! the key before it opened. So each frame gets one key, or one run of keys that mean the same.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Event, Key};

/// How long keys wait behind a paste whose text has not come.
const PASTE_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct KeyQueue {
    waiting: VecDeque<Event>,
    /// When to stop waiting for a paste.
    held_until: Option<Duration>,
    /// Whether keys must wait a frame: behind a click, or a key that may have opened or closed a dialog.
    is_settling: bool,
}

/// What a frame gets from the keyboard.
#[derive(Debug, PartialEq)]
pub(crate) enum Turn {
    Keys(Vec<Event>),
    /// The key that pastes. The clipboard should be asked, and its answer given to [`KeyQueue::pasted`].
    Paste,
}

impl KeyQueue {
    /// Takes the keyboard's events out of `events`.
    pub fn take_from(&mut self, events: &mut Vec<Event>) {
        // Shortcuts act before the field is drawn, so a key would overtake the click that selects what it is for.
        let mut before_keys = events.iter().take_while(|event| !is_from_keyboard(event));
        let follows_click = before_keys.any(|event| matches!(event, Event::PointerButton { .. }));
        let was_empty = self.waiting.is_empty();
        self.waiting.extend(events.extract_if(.., |event| is_from_keyboard(event)));
        self.is_settling |= follows_click && was_empty && !self.waiting.is_empty();
    }

    pub fn pasted(&mut self, text: Option<String>) {
        self.held_until = None;
        if let Some(text) = text {
            self.waiting.push_front(Event::Paste(text.replace("\r\n", "\n")));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `is_typing` says that a text field has the keyboard.
    pub fn next(&mut self, now: Duration, is_typing: bool) -> Turn {
        if std::mem::take(&mut self.is_settling) || self.held_until.is_some_and(|deadline| now < deadline) {
            return Turn::Keys(Vec::new());
        }
        let mut actions = self.waiting.iter().enumerate().filter(|(_, event)| is_action(event));
        let first = actions.next().map(|(_, event)| event);
        let is_paste = matches!(first, Some(Event::Key { key: Key::V, .. }));
        self.is_settling = match first {
            Some(Event::Text(_)) => !is_typing,
            Some(Event::Key { key, modifiers, .. }) => {
                !is_paste && (modifiers.command || matches!(key, Key::Enter | Key::Escape))
            }
            _ => false,
        };
        let end = actions.find(|(_, next)| !first.is_some_and(|first| share_a_frame(first, next, is_typing)));
        let end = end.map_or(self.waiting.len(), |(index, _)| index);
        let keys = self.waiting.drain(..end).collect();
        self.held_until = is_paste.then_some(now + PASTE_PATIENCE);
        if is_paste { Turn::Paste } else { Turn::Keys(keys) }
    }
}

fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

/// A key that comes up does nothing, and one that types does so by the text that comes with it.
fn is_action(event: &Event) -> bool {
    let Event::Key { key, pressed, modifiers, .. } = event else { return true };
    *pressed && (modifiers.command || (*key != Key::Space && key.name().len() > 1))
}

fn share_a_frame(first: &Event, next: &Event, is_typing: bool) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, PageDown, PageUp};
    match first {
        Event::Text(_) => first == next || (is_typing && matches!(next, Event::Text(_))),
        // These are held down, and may repeat faster than frames are drawn.
        Event::Key {
            key: ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Backspace | Delete | PageDown | PageUp,
            ..
        } => first == next,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    /// `!` stands for the key that pastes.
    fn queue(keys: &str) -> KeyQueue {
        let paste =
            Event::Key { key: Key::V, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
        let event = |key: char| if key == '!' { paste.clone() } else { Event::Text(key.into()) };
        KeyQueue { waiting: keys.chars().map(event).collect(), ..KeyQueue::default() }
    }

    fn count(turn: Turn) -> usize {
        let Turn::Keys(keys) = turn else { panic!("a paste was asked for") };
        keys.len()
    }

    #[test]
    fn repeats_share_a_frame_and_other_keys_wait() {
        let run = |keys: &str| count(queue(keys).next(Duration::ZERO, false));
        assert_eq!(["", "sss", "ssr", "sSs"].map(run), [0, 3, 2, 1]);
        assert_eq!(count(queue("abc!d").next(Duration::ZERO, true)), 3);
    }

    #[test]
    fn a_key_does_not_overtake_a_click() {
        let button = egui::PointerButton::Primary;
        let click = Event::PointerButton { pos: egui::Pos2::ZERO, button, pressed: false, modifiers: Modifiers::NONE };
        let key = Event::Text("b".into());
        let frames = |mut events: Vec<Event>| {
            let mut keys = KeyQueue::default();
            keys.take_from(&mut events);
            [(); 2].map(|()| count(keys.next(Duration::ZERO, false)))
        };
        assert_eq!(frames(vec![click.clone(), key.clone()]), [0, 1]);
        assert_eq!(frames(vec![key, click]), [1, 0]);
    }

    #[test]
    fn keys_wait_behind_a_paste_but_not_for_ever() {
        let mut keys = queue("!a!b");
        assert_eq!(keys.next(Duration::ZERO, true), Turn::Paste);
        assert_eq!(count(keys.next(PASTE_PATIENCE / 2, true)), 0);
        keys.pasted(Some("text".into()));
        assert_eq!(keys.next(Duration::ZERO, true), Turn::Keys(vec![Event::Paste("text".into())]));
        assert_eq!(count(keys.next(Duration::ZERO, true)), 1);
        assert_eq!(keys.next(Duration::ZERO, true), Turn::Paste);
        assert_eq!(keys.next(PASTE_PATIENCE, true), Turn::Keys(vec![Event::Text("b".into())]));
    }
}
