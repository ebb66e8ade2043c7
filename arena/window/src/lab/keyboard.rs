//! The keys that have no button, and the clipboard.

use corelife_life::Pattern;
use corelife_studio::lab::Lab;
use egui::{Context, Event, Key, Modifiers};

use super::{LabScreen, NextScene, Notice, Request};
use crate::theme::count;
use crate::{clipboard, focus};

pub(super) const KEYS: &[(&str, &str)] = &[
    ("Space  + -", "Play or pause; faster, slower"),
    ("G  Shift+G", "One generation forwards, or back"),
    ("R  J", "Restart; jump to a generation"),
    ("D E S P", "Draw, erase, select or pan"),
    ("Right drag", "Pan, with any tool"),
    ("Wheel, PgUp PgDn", "Zoom"),
    ("F  A  C", "Fit and follow; colour by age; census"),
    ("Arrows  Enter", "Move the cursor; turn over its cell"),
    ("Ctrl+arrows", "Draw or erase on the way"),
    ("Shift+arrows", "Select"),
    ("Ctrl+A  Esc", "Select everything, or nothing"),
    ("Ctrl+C X V", "Copy, cut and paste RLE"),
    ("Delete", "Clear the selection"),
    ("T  X Y", "Turn; flip across, or down"),
    ("Ctrl+Z  Ctrl+Y", "Undo, redo"),
    ("L  O  N", "Library, open a file, new"),
    ("U  W", "Rule and grid; make a warrior"),
    ("Ctrl+S  Ctrl+Q", "Save; quit"),
];

impl LabScreen {
    /// Acts on the keys that no button has, and leaves the rest.
    pub(super) fn take_keys(&mut self, ctx: &Context) {
        let is_on_control = focus::is_navigating(ctx);
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::Text(_)
                    | Event::Paste(_)
                    | Event::PointerButton { pressed: true, .. }
                    | Event::Key { key: Key::Escape, .. }
            )
        };
        if events.iter().any(is_press) {
            self.notice = None;
        }
        let is_the_controls =
            |event: &Event| is_on_control && matches!(event, Event::Key { modifiers, .. } if !modifiers.command);
        events.retain(|event| self.help.is_open() || is_the_controls(event) || !self.take(ctx, event));
        ctx.input_mut(|input| input.events = events);
    }

    fn take(&mut self, ctx: &Context, event: &Event) -> bool {
        match event {
            Event::Copy | Event::Cut => self.copy(ctx, *event == Event::Cut),
            Event::Paste(text) => self.paste(text),
            &Event::Key { key, pressed: true, modifiers, .. } => return self.key(key, modifiers),
            _ => return false,
        }
        true
    }

    fn key(&mut self, key: Key, Modifiers { command, shift, .. }: Modifiers) -> bool {
        let arrows =
            [(Key::ArrowLeft, (-1, 0)), (Key::ArrowRight, (1, 0)), (Key::ArrowUp, (0, -1)), (Key::ArrowDown, (0, 1))];
        if let Some(&(_, step)) = arrows.iter().find(|(arrow, _)| *arrow == key) {
            self.lab.move_cursor(step, shift, command);
            self.keyed = true;
            let place = [self.lab.cursor.0 as f64, self.lab.cursor.1 as f64];
            let [min, max] = self.camera.shown();
            if (0..2).any(|axis| place[axis] < min[axis] || place[axis] + 1.0 > max[axis]) {
                self.camera.centre_on(place);
            }
            return true;
        }
        match (key, command) {
            (Key::Enter, false) => {
                self.keyed = true;
                self.attempt(Lab::press);
            }
            (Key::Delete | Key::Backspace, _) if self.lab.corners.is_some() => self.lab.clear(),
            (Key::Delete | Key::Backspace, _) => self.lab.paint([self.lab.cursor], false),
            (Key::Escape, _) => {
                self.lab.stamp = None;
                self.lab.corners = None;
                self.loading = Default::default();
                if !self.lab.pacer.is_running() {
                    self.lab.pause();
                }
            }
            (Key::A, true) => self.lab.select_all(),
            (Key::Z, true) if !shift => self.lab.undo(),
            (Key::Z | Key::Y, true) => self.lab.redo(),
            (Key::S, true) => self.ask_to_save(None),
            (Key::Q, true) => self.request = Some(Request::Quit),
            _ => return false,
        }
        true
    }

    pub(super) fn copy(&mut self, ctx: &Context, cuts: bool) {
        self.notice = Some(match self.lab.copy() {
            Ok(text) => {
                clipboard::copy(ctx, text);
                let cells = count(self.lab.chosen().cells.population() as u64);
                if cuts {
                    self.lab.clear();
                }
                Notice::Copied(format!("Copied as RLE. Live cells: {cells}"))
            }
            Err(error) => Notice::Problem(error.to_string()),
        });
    }

    /// Empties the scene, keeping its rule and its space.
    pub(super) fn start_afresh(&mut self) {
        let mut empty = Pattern::default();
        empty.rule = self.lab.run.origin.rule;
        empty.space = self.lab.run.origin.space;
        self.lab.tool = corelife_studio::lab::Tool::Draw;
        self.ask_to_leave_for(NextScene::Open(empty.into()));
    }
}
