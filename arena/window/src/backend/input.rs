//! Turns miniquad's input into egui's.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use macroquad::input::{self, utils};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// The points that one of the wheel's units scrolls. X11 counts notches, and macOS points.
const WHEEL: f32 = match () {
    () if cfg!(target_os = "linux") => 40.0,
    () if cfg!(target_os = "macos") => 1.0,
    () => 0.4,
};

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// Makes text of dead keys, where miniquad does not.
pub trait Composer {
    /// The text that comes of a character that miniquad reports. The character's key is reported after it.
    fn character(&mut self, character: char) -> String;

    /// The text that comes of a key going down, if any. It is called for every key, and for each repeat.
    fn key_pressed(&mut self) -> String;
}

pub(super) struct Input {
    subscriber: usize,
    composer: Option<Box<dyn Composer>>,
    events: Vec<Event>,
    modifiers: Modifiers,
    /// The buttons that egui has been told are down.
    held: Vec<PointerButton>,
    scale: f32,
    /// Whether a key's code is its place on a US keyboard, as on Windows and macOS, whatever letter is on it.
    codes_are_places: bool,
    /// The key that went down last. Its character comes after it, on those systems.
    last_key: Option<Key>,
}

impl Input {
    pub fn new(composer: Option<Box<dyn Composer>>) -> Self {
        Self::with_subscriber(utils::register_input_subscriber(), composer)
    }

    fn with_subscriber(subscriber: usize, composer: Option<Box<dyn Composer>>) -> Self {
        Self {
            subscriber,
            composer,
            events: Vec::new(),
            modifiers: Modifiers::NONE,
            held: Vec::new(),
            scale: 1.0,
            codes_are_places: cfg!(any(windows, target_os = "macos")),
            last_key: None,
        }
    }

    /// What has happened since the last call, and the modifiers that are down now.
    pub fn take(&mut self, scale: f32) -> (Vec<Event>, Modifiers) {
        self.scale = scale;
        utils::repeat_all_miniquad_input(self, self.subscriber);
        input::clear_input_queue();
        let mut events = std::mem::take(&mut self.events);
        drop_false_releases(&mut events, |button| {
            BUTTONS.iter().any(|&(theirs, ours)| ours == button && input::is_mouse_button_down(theirs))
        });
        events.retain(|event| {
            let Event::PointerButton { button, pressed, .. } = *event else { return true };
            let was_held = self.held.extract_if(.., |held| *held == button).count() > 0;
            self.held.extend(pressed.then_some(button));
            pressed || was_held
        });
        (events, self.modifiers)
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        pos2(x, y) / self.scale
    }

    fn button(&mut self, which: MouseButton, pos: Pos2, pressed: bool) {
        // An unknown button comes up when the pointer enters the window with none down.
        let is_meant = |theirs| theirs == which || (which == MouseButton::Unknown && !pressed);
        for (_, button) in BUTTONS.into_iter().filter(|&(theirs, _)| is_meant(theirs)) {
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
        }
    }

    fn text(&mut self, mut text: String) {
        // macOS reports the arrows and function keys as characters for private use.
        text.retain(|character| !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character));
        if !text.is_empty() {
            self.events.push(Event::Text(text));
        }
    }

    fn key(&mut self, code: KeyCode, mut held: KeyMods, pressed: bool) {
        // X11 reports the modifiers as they were before the key.
        match code {
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
            KeyCode::LeftAlt => held.alt = pressed,
            // The host may wake the window with such a key, and no modifiers.
            KeyCode::Unknown => return,
            _ => {}
        }
        let modifiers = modifiers(held);
        self.modifiers = modifiers;
        let key = key(code);
        if pressed {
            self.last_key = key;
        }
        // Such a shortcut waits for its character, which says what the letter is.
        if let Some(key) = key.filter(|&key| !(self.codes_are_places && modifiers.command && is_letter(key))) {
            self.push_key(key, pressed, modifiers);
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool, modifiers: Modifiers) {
        self.events.push(match key {
            Key::C if pressed && modifiers.command => Event::Copy,
            Key::X if pressed && modifiers.command => Event::Cut,
            _ => Event::Key { key, physical_key: None, pressed, repeat: false, modifiers },
        });
    }

    /// The letter of a shortcut, from the character that came with it.
    fn shortcut_letter(&self, character: char) -> Option<Key> {
        // Enter and Tab have characters too.
        if self.last_key.is_some_and(|key| !is_letter(key)) {
            return None;
        }
        let letter = match character {
            // Windows numbers the letters from 1.
            '\u{1}'..='\u{1a}' => char::from(b'A' + character as u8 - 1),
            _ if character.is_ascii_alphabetic() => character,
            // Another alphabet's letters go by their places, but a guess must never quit.
            _ => return self.last_key.filter(|&key| character.is_alphabetic() && key != Key::Q),
        };
        Key::from_name(&letter.to_string())
    }
}

fn is_letter(key: Key) -> bool {
    matches!(key.name().as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::PointerMoved(self.point(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let delta = vec2(x, y) * WHEEL;
        let modifiers = self.modifiers;
        self.events.push(Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, self.point(x, y), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, self.point(x, y), false);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        let text = self.composer.as_mut().map_or(character.into(), |composer| composer.character(character));
        let modifiers = modifiers(held);
        if !modifiers.ctrl && !modifiers.command {
            self.text(text);
        } else if let Some(key) = self.shortcut_letter(character).filter(|_| self.codes_are_places && modifiers.command)
        {
            [true, false].into_iter().for_each(|pressed| self.push_key(key, pressed, modifiers));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        let text = self.composer.as_mut().map(|composer| composer.key_pressed());
        self.text(text.unwrap_or_default());
        self.key(code, held, true);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    fn window_minimized_event(&mut self) {
        // Another window has the keyboard, and will see these keys come up.
        self.modifiers = Modifiers::NONE;
    }
}

fn modifiers(KeyMods { shift, ctrl, alt, logo }: KeyMods) -> Modifiers {
    // Windows reports AltGr as Ctrl and Alt, so a German keyboard's `@` would be Ctrl+Q.
    let ctrl = ctrl && !alt;
    let mac_cmd = logo && cfg!(any(target_os = "macos", target_family = "wasm"));
    Modifiers { alt, ctrl, shift, mac_cmd, command: mac_cmd || (ctrl && !cfg!(target_os = "macos")) }
}

/// The keys that are not there only to type a character. Letters are among them, for shortcuts.
fn key(code: KeyCode) -> Option<Key> {
    let is_punctuation_or_digit = (KeyCode::Space as u16 + 1..KeyCode::A as u16).contains(&(code as u16));
    match code {
        KeyCode::KpEnter => Some(Key::Enter),
        _ if is_punctuation_or_digit || code == KeyCode::Backslash => None,
        // The two crates name all the others alike.
        _ => Key::from_name(&format!("{code:?}")),
    }
}

/// macroquad reports a held button as released when the pointer comes back into the window. Says whether it did.
fn drop_false_releases(events: &mut Vec<Event>, is_down: impl Fn(PointerButton) -> bool) -> bool {
    let count = events.len();
    let mut pressed_later = Vec::new();
    for index in (0..count).rev() {
        let Event::PointerButton { button, pressed, .. } = events[index] else { continue };
        if pressed {
            pressed_later.push(button);
        } else if is_down(button) && !pressed_later.contains(&button) {
            events.remove(index);
        }
    }
    events.len() < count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_releases_of_a_button_that_is_down_are_false() {
        let pos = Pos2::ZERO;
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        let [up, down] = [false, true].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        let mut events = vec![up.clone(), down.clone(), up.clone()];
        assert!(!drop_false_releases(&mut events, |_| false));
        assert!(drop_false_releases(&mut events, |_| true));
        assert_eq!(events, [up, down]);
    }

    #[test]
    fn alt_gr_types_its_character_and_is_no_shortcut() {
        let after = |held| {
            let mut input = Input { codes_are_places: false, ..Input::with_subscriber(0, None) };
            input.char_event('@', held, false);
            input.key_down_event(KeyCode::Q, held, false);
            input.events.retain(|event| !matches!(event, Event::Key { modifiers, .. } if !modifiers.ctrl));
            input.events
        };
        assert_eq!(after(KeyMods { ctrl: true, alt: true, ..Default::default() }), [Event::Text("@".into())]);
        assert!(matches!(after(KeyMods { ctrl: true, ..Default::default() })[..], [Event::Key { .. }]));
    }

    #[test]
    fn where_codes_are_places_a_shortcut_follows_its_letter() {
        let shortcuts = |code, character| {
            let held =
                KeyMods { ctrl: !cfg!(target_os = "macos"), logo: cfg!(target_os = "macos"), ..Default::default() };
            let mut input = Input { codes_are_places: true, ..Input::with_subscriber(0, None) };
            input.key_down_event(code, held, false);
            input.char_event(character, held, false);
            let names = input.events.iter().filter_map(|event| match event {
                Event::Key { key, pressed: true, .. } => Some(key.name()),
                Event::Copy => Some("copy"),
                _ => None,
            });
            String::from_iter(names)
        };
        // AZERTY on Windows and on macOS, QWERTZ, Dvorak twice, Russian twice, and the keypad's Enter on macOS.
        for (code, character, meant) in [
            (KeyCode::Q, '\u{1}', "A"),
            (KeyCode::Q, 'a', "A"),
            (KeyCode::Y, '\u{1a}', "Z"),
            (KeyCode::I, 'c', "copy"),
            (KeyCode::Semicolon, 's', "S"),
            (KeyCode::V, 'м', "V"),
            (KeyCode::Q, 'й', ""),
            (KeyCode::KpEnter, '\u{3}', "Enter"),
        ] {
            assert_eq!(shortcuts(code, character), meant, "{code:?}");
        }
    }

    #[test]
    fn keys_are_found_by_their_names() {
        use KeyCode::*;
        let codes = [A, Z, Up, Left, Escape, Tab, Backspace, Delete, Enter, KpEnter, Space, Home, End, PageUp, F4];
        let names = codes.map(|code| key(code).unwrap().name()).join(" ");
        assert_eq!(names, "A Z Up Left Escape Tab Backspace Delete Enter Enter Space Home End PageUp F4");
        assert_eq!([Comma, Key1, Minus, Equal, Backslash, LeftBracket, Apostrophe, LeftShift].map(key), [None; 8]);
    }
}
