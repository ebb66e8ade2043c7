//! Turns keys into the editor's actions.

use corelife_studio::editor::Change;
use corelife_studio::editor::completion;
use corelife_vm::Direction;
use egui::{Context, Event, Key, Modifiers};

use super::{EditorScreen, Request};
use crate::focus;

fn direction(key: Key) -> Option<Direction> {
    let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
    arrows.iter().position(|&arrow| arrow == key).map(|index| Direction::ALL[index])
}

impl EditorScreen {
    /// Acts on the keys that are the editor's own, and leaves the rest to the text fields.
    pub(super) fn take_keys(&mut self, ctx: &Context) {
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| self.editor.question.is_some() || self.is_picking || !self.take(ctx, event));
        ctx.input_mut(|input| input.events = events);
    }

    fn take(&mut self, ctx: &Context, event: &Event) -> bool {
        if focus::is_navigating(ctx) && matches!(event, Event::Text(text) if text == " ") {
            return false;
        }
        if let &Event::Key { key, pressed: true, modifiers, .. } = event
            && focus::is_navigating(ctx)
        {
            return modifiers.command && self.shortcut(ctx, key, modifiers);
        }
        let on_grid =
            self.field.is_none() && !self.is_typing_tick && !self.shows_source && self.editor.typing.is_none();
        if on_grid && matches!(event, Event::Key { pressed: true, .. }) {
            // egui sees Tab and the arrows first, and would hand the keyboard to a button.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        match event {
            &Event::Key { key, pressed: true, modifiers, .. } => {
                (modifiers.command && self.shortcut(ctx, key, modifiers))
                    || (self.shows_source
                        && self.field.is_none()
                        && self.source.key(&mut self.editor.draft, key, modifiers))
                    || if on_grid { self.grid_key(key, modifiers) } else { self.typing_key(key) }
            }
            _ if !on_grid => false,
            Event::Copy | Event::Cut => {
                ctx.copy_text(self.editor.copy());
                if *event == Event::Cut {
                    self.editor.clear();
                }
                true
            }
            Event::Paste(text) if text.contains(['\n', '|']) => {
                self.editor.paste(text);
                true
            }
            Event::Text(text) | Event::Paste(text) => {
                self.editor.request(Change::Type(text.trim_start().into()));
                true
            }
            _ => false,
        }
    }

    fn shortcut(&mut self, ctx: &Context, key: Key, modifiers: Modifiers) -> bool {
        match key {
            Key::S if modifiers.shift => self.editor.save_as(),
            Key::S => self.editor.save(),
            Key::Z if !modifiers.shift => self.editor.undo(),
            Key::Z | Key::Y => self.editor.redo(),
            Key::Enter if modifiers.shift => self.score(ctx),
            Key::Enter => self.ask_for(Request::Fight),
            Key::B => self.shows_side = !self.shows_side,
            Key::U => self.show_source(!self.shows_source),
            Key::O => self.ask_to_open(),
            Key::Q => self.ask_for(Request::Quit),
            _ => return false,
        }
        self.source.close_menu();
        if key != Key::S {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        true
    }

    fn grid_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let editor = &mut self.editor;
        match (key, direction(key)) {
            (_, Some(direction)) if modifiers.command => editor.toggle_flow(editor.selection(), direction),
            (_, Some(direction)) => editor.step(direction, modifiers.shift),
            (Key::Tab, _) => editor.step(if modifiers.shift { Direction::West } else { Direction::East }, false),
            (Key::Enter, _) => editor.amend(),
            (Key::Delete | Key::Backspace, _) => editor.clear(),
            (Key::Home, _) => editor.select([0; 2], modifiers.shift),
            (Key::Escape, _) => editor.select(editor.cursor, false),
            (Key::A, _) if modifiers.command => {
                editor.select(corelife_studio::editor::PLOT[1], false);
                editor.select([0; 2], true);
            }
            _ => return false,
        }
        true
    }

    fn typing_key(&mut self, key: Key) -> bool {
        let editor = &mut self.editor;
        let Some(typing) = &mut editor.typing else { return false };
        let choices = completion::candidates(&typing.text).len();
        match key {
            Key::ArrowDown if choices > 1 => typing.choice = (typing.choice + 1) % choices,
            Key::ArrowUp if choices > 1 => typing.choice = (typing.choice + choices - 1) % choices,
            Key::ArrowDown => editor.step(Direction::South, false),
            Key::ArrowUp => editor.step(Direction::North, false),
            Key::Tab if choices > 0 => self.caret_placed = !editor.complete(),
            Key::Tab => editor.step(Direction::East, false),
            Key::Enter => _ = editor.finish_typing(),
            Key::Escape => editor.cancel_typing(),
            _ => return false,
        }
        true
    }
}
