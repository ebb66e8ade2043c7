//! Dead keys on X11, such as `^` on a German or French keyboard.
//!
//! miniquad reports one as an unknown key with no character. A connection of our own gets the same key presses in the
//! same order, and can look up which it was.

use anyhow::Result;
use corelife_window::backend::Composer;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent, Keysym, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Accent {
    alone: char,
    combining: char,
}

/// X11's dead keys from `dead_grave` on, each as it stands alone and as it combines with a letter.
const FIRST_DEAD_KEY: Keysym = 0xfe50;
const ALONE: &str = "`´^~¯˘˙¨°˝ˇ¸˛";
const COMBINING: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";

impl Accent {
    fn of(keysym: Keysym) -> Option<Self> {
        let (alone, combining) =
            ALONE.chars().zip(COMBINING.chars()).nth(keysym.checked_sub(FIRST_DEAD_KEY)? as usize)?;
        Some(Self { alone, combining })
    }

    /// A space gives the accent alone. A character that takes no such accent follows it, so `^(` is typed as it reads.
    fn before(self, character: char) -> String {
        match unicode_normalization::char::compose(character, self.combining) {
            _ if character == ' ' => self.alone.into(),
            Some(accented) => accented.into(),
            None => [self.alone, character].iter().collect(),
        }
    }
}

pub(super) struct DeadKeys {
    server: RustConnection,
    waiting: Option<Accent>,
    /// Whether the key that is about to be reported had a character.
    had_character: bool,
}

impl DeadKeys {
    pub fn open(window: Window) -> Result<Self> {
        let (server, _) = x11rb::connect(None)?;
        let presses = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS);
        server.change_window_attributes(window, &presses)?.check()?;
        Ok(Self { server, waiting: None, had_character: false })
    }

    /// Our copy of the press that miniquad has just reported.
    fn next_press(&self) -> Option<KeyPressEvent> {
        let queued = || {
            std::iter::from_fn(|| self.server.poll_for_event().ok()?)
                .find_map(|event| if let Event::KeyPress(press) = event { Some(press) } else { None })
        };
        // The server has sent it by now, so it arrives before the answer to any request.
        queued().or_else(|| self.server.sync().ok().and_then(|()| queued()))
    }

    /// The accent of a key that gave no character.
    fn accent(&self, press: KeyPressEvent) -> Option<Accent> {
        let keysyms = self.server.get_keyboard_mapping(press.detail, 1).ok()?.reply().ok()?.keysyms;
        // The list is in pairs, without Shift and with it: the first layout, the second, and then each with AltGr.
        // Mod5 stands both for AltGr and for the second layout.
        let pairs: &[usize] = if press.state.contains(KeyButMask::MOD5) { &[2, 3, 1] } else { &[0, 1] };
        let shift = usize::from(press.state.contains(KeyButMask::SHIFT));
        pairs.iter().find_map(|pair| Accent::of(*keysyms.get(2 * pair + shift)?))
    }
}

impl Composer for DeadKeys {
    fn character(&mut self, character: char) -> String {
        self.had_character = true;
        self.waiting.take().map_or(character.into(), |accent| accent.before(character))
    }

    fn key_pressed(&mut self) -> String {
        let had_character = std::mem::take(&mut self.had_character);
        let Some(accent) = self.next_press().filter(|_| !had_character).and_then(|press| self.accent(press)) else {
            return String::new();
        };
        // The same key twice gives the accent once.
        let earlier = self.waiting.take();
        self.waiting = (earlier != Some(accent)).then_some(accent);
        earlier.map(|earlier| earlier.alone.into()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_joins_a_letter_and_stands_before_anything_else() {
        let [circumflex, ogonek] = [0xfe52, 0xfe5c].map(|keysym| Accent::of(keysym).unwrap());
        assert_eq!(['e', ' ', '(', 'p'].map(|next| circumflex.before(next)), ["ê", "^", "^(", "^p"]);
        assert_eq!((ogonek.before('a'), Accent::of(0xfe5d), Accent::of(0x5e)), ("ą".into(), None, None));
    }
}
