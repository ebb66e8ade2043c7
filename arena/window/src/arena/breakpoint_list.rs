//! The list of breakpoints, and the form that adds one.

use corelife_studio::debugger::{Breakpoint, Debugger, Measure};
use egui::{ComboBox, DragValue, Label, RichText, Ui};

use crate::theme;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Death,
    Tick,
    Threshold(Measure, bool),
}

const KINDS: [(Kind, &str); 6] = [
    (Kind::Death, "A thread ends"),
    (Kind::Tick, "At tick"),
    (Kind::Threshold(Measure::Area, true), "Area above"),
    (Kind::Threshold(Measure::Area, false), "Area below"),
    (Kind::Threshold(Measure::Threads, true), "Threads above"),
    (Kind::Threshold(Measure::Threads, false), "Threads below"),
];

pub(super) struct BreakpointList {
    kind: usize,
    warrior: Option<usize>,
    number: u32,
}

impl BreakpointList {
    pub fn new() -> Self {
        Self { kind: 0, warrior: None, number: 100 }
    }

    pub fn show(&mut self, ui: &mut Ui, arena: &mut Debugger) {
        let names = super::rows::names(arena.bout());
        theme::section(ui, "Pause when");
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        // The form is above the list, and keeps all its fields, so that nothing moves it.
        let breakpoint = self.form(ui, &names);
        ui.separator();
        if arena.breakpoints.is_empty() {
            ui.label(theme::note("None is set. To pause at a square, select it and press B or W."));
        }
        arena.breakpoints.retain(|breakpoint| {
            let row = |ui: &mut Ui| {
                let removed = ui.small_button("×").on_hover_text("Remove this breakpoint").clicked();
                ui.add(Label::new(RichText::new(breakpoint.describe(&names)).size(13.0)).wrap());
                removed
            };
            !ui.horizontal(row).inner
        });
        if !arena.breakpoints.is_empty() && ui.button("⏴⏴  Run back to one").on_hover_text("(P)").clicked() {
            arena.run_back();
        }
        if let Some(breakpoint) = breakpoint.filter(|breakpoint| !arena.breakpoints.contains(breakpoint)) {
            arena.breakpoints.push(breakpoint);
        }
    }

    /// Returns the breakpoint that is filled in, when Add is clicked.
    fn form(&mut self, ui: &mut Ui, names: &[String]) -> Option<Breakpoint> {
        self.warrior = self.warrior.filter(|&warrior| warrior < names.len());
        let kind = KINDS[self.kind].0;
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("kind")
                .width(150.0)
                .show_index(ui, &mut self.kind, KINDS.len(), |index| KINDS[index].1);
            ui.add_enabled(kind != Kind::Death, DragValue::new(&mut self.number));
        });
        let second_row = |ui: &mut Ui| {
            let name = |warrior: Option<usize>| warrior.map_or("Any warrior", |warrior| &names[warrior]);
            ui.add_enabled_ui(kind != Kind::Tick, |ui| {
                ComboBox::from_id_salt("warrior").width(150.0).truncate().selected_text(name(self.warrior)).show_ui(
                    ui,
                    |ui| {
                        for warrior in std::iter::once(None).chain((0..names.len()).map(Some)) {
                            ui.selectable_value(&mut self.warrior, warrior, name(warrior));
                        }
                    },
                );
            });
            ui.button("Add").clicked()
        };
        ui.horizontal(second_row).inner.then_some(match kind {
            Kind::Death => Breakpoint::Death { warrior: self.warrior },
            Kind::Tick => Breakpoint::Tick(self.number),
            Kind::Threshold(measure, above) => {
                Breakpoint::Threshold { warrior: self.warrior, measure, above, level: self.number }
            }
        })
    }
}
