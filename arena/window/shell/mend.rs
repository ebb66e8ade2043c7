//! Puts right the input that egui gets through miniquad, macroquad and egui-macroquad.

use std::iter;

use macroquad::input::{self, KeyCode, MouseButton};

use crate::window::egui::{Context, Event, Id, InputState, Modifiers, PointerButton};

/// What egui knew before a frame. It digests each frame's events before we see them, so we have it start over.
pub(super) struct Before {
    input: InputState,
    dragged: Option<Id>,
}

impl Before {
    pub fn frame(ctx: &Context) -> Self {
        Self { input: ctx.input(InputState::clone), dragged: ctx.dragged_id() }
    }

    /// Comes first in the frame.
    pub fn mend(self, ctx: &Context) {
        self.mend_pointer(ctx);
        mend_keyboard(ctx);
    }

    fn mend_pointer(self, ctx: &Context) {
        let mut raw = ctx.input(|input| input.raw.clone());
        let drag_goes_on = drop_false_releases(&mut raw.events, |button| match button {
            PointerButton::Primary => input::is_mouse_button_down(MouseButton::Left),
            PointerButton::Secondary => input::is_mouse_button_down(MouseButton::Right),
            _ => input::is_mouse_button_down(MouseButton::Middle),
        });
        for event in &mut raw.events {
            // A Shift that seems to be still down would turn the wheel sideways.
            if let (Event::MouseWheel { modifiers, .. }, Some(held)) = (event, held_modifiers()) {
                *modifiers = held;
            }
        }
        if ctx.input(|input| input.raw.events != raw.events) {
            let (scale, repainting) = (ctx.pixels_per_point(), ctx.requested_repaint_last_pass());
            let mended = ctx.options(|options| self.input.begin_pass(raw, repainting, scale, options));
            ctx.input_mut(|input| *input = mended);
        }
        if let Some(id) = self.dragged.filter(|_| drag_goes_on) {
            ctx.set_dragged_id(id);
        }
    }
}

/// macroquad reports a held button as released when the pointer comes back into the window. Says whether it did.
fn drop_false_releases(events: &mut Vec<Event>, is_down: impl Fn(PointerButton) -> bool) -> bool {
    let (count, mut pressed_later) = (events.len(), Vec::new());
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

/// The modifiers that are really down, on a system where egui-macroquad has them wrong.
///
/// X11 reports them as they were before each key, so the last one to be released seems to stay down.
fn held_modifiers() -> Option<Modifiers> {
    let down = |left, right| input::is_key_down(left) || input::is_key_down(right);
    let ctrl = down(KeyCode::LeftControl, KeyCode::RightControl);
    let shift = down(KeyCode::LeftShift, KeyCode::RightShift);
    let alt = down(KeyCode::LeftAlt, KeyCode::RightAlt);
    cfg!(target_os = "linux").then_some(Modifiers { alt, ctrl, shift, mac_cmd: false, command: ctrl })
}

/// egui-macroquad drops what is typed while it believes that Ctrl is down. This brings it back.
fn mend_keyboard(ctx: &Context) {
    let typed: String = iter::from_fn(input::get_char_pressed).filter(|character| !character.is_control()).collect();
    if cfg!(windows) {
        ctx.input_mut(|input| restore_alt_gr(&mut input.events, input.modifiers, &typed));
    }
    let Some(held) = held_modifiers() else { return };
    ctx.input_mut(|input| {
        input.modifiers = held;
        let accounted_for = input.events.iter().any(|event| match event {
            Event::Text(_) | Event::Copy | Event::Cut => true,
            Event::Key { pressed: true, modifiers, .. } => modifiers.ctrl,
            _ => false,
        });
        if !typed.is_empty() && !held.ctrl && !accounted_for {
            input.events.push(Event::Text(typed));
        }
        drop_shortcut_letters(&mut input.events);
    });
}

/// Windows reports AltGr as Ctrl and Alt, so a German keyboard's `@` would arrive as Ctrl+Q and no text.
fn restore_alt_gr(events: &mut Vec<Event>, held: Modifiers, typed: &str) {
    if held.ctrl && held.alt && !typed.is_empty() {
        events.retain(|event| {
            !matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Copy | Event::Cut)
        });
        events.push(Event::Text(typed.into()));
    }
}

/// X11 reports Ctrl late, so the letter of a shortcut arrives as text, just before the shortcut itself.
fn drop_shortcut_letters(events: &mut Vec<Event>) {
    use Event::{Copy, Cut, Key, Text};
    for index in (1..events.len()).rev() {
        let is_stray = match (&events[index - 1], &events[index]) {
            (Text(letter), Key { key, pressed: true, modifiers, .. }) => {
                modifiers.ctrl && letter.eq_ignore_ascii_case(key.name())
            }
            (Text(letter), Copy) => letter.eq_ignore_ascii_case("c"),
            (Text(letter), Cut) => letter.eq_ignore_ascii_case("x"),
            // A paste is text too. A `v` that was typed is followed by its key.
            (Text(letter), Text(_)) => letter.eq_ignore_ascii_case("v"),
            _ => false,
        };
        if is_stray {
            events.remove(index - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::egui::{Key, Pos2};

    #[test]
    fn only_the_last_releases_of_a_button_that_is_down_are_false() {
        let (pos, button, modifiers) = (Pos2::ZERO, PointerButton::Primary, Modifiers::NONE);
        let [up, down] = [false, true].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        let mut events = vec![up.clone(), down.clone(), up.clone()];
        assert!(!drop_false_releases(&mut events, |_| false));
        assert!(drop_false_releases(&mut events, |_| true));
        assert_eq!(events, [up, down]);
    }

    #[test]
    fn alt_gr_types_its_character_and_is_no_shortcut() {
        let after = |modifiers, typed| {
            let mut events =
                vec![Event::Key { key: Key::Q, physical_key: None, pressed: true, repeat: false, modifiers }];
            restore_alt_gr(&mut events, modifiers, typed);
            events
        };
        assert_eq!(after(Modifiers::CTRL | Modifiers::ALT, "@"), [Event::Text("@".into())]);
        assert!(matches!(after(Modifiers::CTRL, "")[..], [Event::Key { .. }]));
    }
}
