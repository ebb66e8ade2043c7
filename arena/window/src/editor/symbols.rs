//! A row of keys for the language's symbols, which a phone hides and macOS drops on some layouts.

use egui::{Button, Context, Event, Id, RichText, Ui, vec2};

use crate::focus;
use crate::narrow::is_narrow;

const SYMBOLS: [&str; 10] = ["^", "&", "@", ">", "<", "(", ")", ",", "->", "|"];

#[derive(Default)]
pub(crate) struct SymbolKeys {
    /// The field that had the keyboard before a key took it away.
    field: Option<Id>,
    /// It is typed in the next frame, once that field has the keyboard back.
    pending: Option<&'static str>,
}

impl SymbolKeys {
    /// Call it before anything takes the frame's keys.
    pub fn type_pending(&mut self, ctx: &Context) {
        if let Some(symbol) = self.pending.take() {
            ctx.input_mut(|input| input.events.push(Event::Text(symbol.into())));
            ctx.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let is_clicking = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if !is_clicking && !focus::is_on_control(&ctx) {
            self.field = ui.memory(|memory| memory.focused());
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding = vec2(0.0, 0.0);
            let across = ((ui.available_width() + 3.0) / SYMBOLS.len() as f32 - 3.0).floor();
            let size = if is_narrow(&ctx) { vec2(across, 28.0) } else { vec2(32.0, 20.0) };
            for symbol in SYMBOLS {
                if ui.add_sized(size, Button::new(RichText::new(symbol).monospace().size(15.0))).clicked() {
                    self.pending = Some(symbol);
                    ui.memory_mut(|memory| match self.field {
                        Some(field) => memory.request_focus(field),
                        None => memory.stop_text_input(),
                    });
                    ctx.request_repaint();
                }
            }
        });
    }
}
