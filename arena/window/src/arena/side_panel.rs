//! The panel beside the field: scores, the debugger and breakpoints, each on a tab.

use corelife_studio::debugger::Goal;
use egui::{Align, Context, Label, Layout, RichText, Ui};

use super::{ArenaScreen, Panel, Request, chain, history, inspector, rows, scoreboard};
use crate::host::{Replay, frame_budget};
use crate::narrow;
use crate::{focus, keys, theme, transport};

/// The height that the scoreboard wants for each warrior, and the brief legend for itself.
const ROW_HEIGHT: f32 = 38.0;
const LEGEND_HEIGHT: f32 = 48.0;

impl ArenaScreen {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        narrow::side_panel(ctx).show(ctx, |ui| {
            self.title(ui);
            scoreboard::clock(ui, self.arena.battle());
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.y = 3.0;
                if keys::typed(ctx, "d") % 2 == 1 {
                    self.panel = if self.panel == Panel::Debug { Panel::Scores } else { Panel::Debug };
                }
                ui.selectable_value(&mut self.panel, Panel::Scores, "Scores");
                ui.selectable_value(&mut self.panel, Panel::Debug, "Debug").on_hover_text("Squares and threads  (D)");
                ui.selectable_value(&mut self.panel, Panel::Breakpoints, "Breakpoints");
            });
            let room = ui.available_height();
            egui::ScrollArea::vertical().id_salt(self.panel).auto_shrink(false).show(ui, |ui| {
                let top = ui.cursor().top();
                // The result would push the form for breakpoints about.
                if self.panel != Panel::Breakpoints {
                    self.ending(ui);
                }
                match self.panel {
                    Panel::Scores => self.scores(ui, room - (ui.cursor().top() - top)),
                    Panel::Debug => self.debugger(ui),
                    Panel::Breakpoints => self.breakpoints.show(ui, &mut self.arena),
                }
                focus::reveal(ui);
            });
        });
    }

    fn title(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.help.button(ui);
                let menu = ui.menu_button("Edit", |ui| {
                    for (warrior, name) in rows::names(self.arena.bout()).into_iter().enumerate() {
                        if ui.button(name).clicked() {
                            self.request = Some(Request::Edit(warrior));
                            ui.close_menu();
                        }
                    }
                });
                menu.response.on_hover_text("Open a warrior in the cell editor  (E)");
                if transport::button(ui, "Set up", "o", "Choose warriors and settings") > 0 {
                    self.request = Some(Request::Setup);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    theme::seed(ui, self.arena.bout().seed, self.replay_command(), "battle");
                });
            });
        });
    }

    fn replay_command(&self) -> Option<String> {
        self.host.replay_command(Replay::Battle(self.arena.bout()))
    }

    fn scores(&mut self, ui: &mut Ui, mut room: f32) {
        let rows = 20.0 + ROW_HEIGHT * self.arena.bout().entrants.len() as f32;
        let has_legend = room - rows > 100.0 + LEGEND_HEIGHT;
        room -= if has_legend { LEGEND_HEIGHT } else { 0.0 };
        let top = ui.cursor().top();
        let asked =
            scoreboard::show(ui, self.arena.bout(), self.arena.battle(), room - (room - rows).clamp(80.0, 210.0));
        let left = room - (ui.cursor().top() - top) - 2.0;
        if let Some(tick) = history::show(ui, &self.arena, left.clamp(70.0, 420.0)) {
            self.arena.seek(Goal::Tick(tick));
        }
        if has_legend {
            self.legend.show_briefly(ui);
        }
        if let Some(command) = self.replay_command().filter(|_| left > 420.0 + LEGEND_HEIGHT) {
            theme::section(ui, "To replay this battle");
            ui.add(Label::new(RichText::new(command).monospace().size(12.0)).selectable(true));
        }
        if let Some(warrior) = asked {
            self.explain_exit(warrior);
        }
    }

    fn debugger(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.dock.is_open, "Source, threads and watches").on_hover_text("Under the field  (C)");
        if narrow::is_narrow(ui.ctx()) && self.dock.show_inside(ui, &mut self.arena) {
            self.show_selection();
        }
        if chain::show(ui, &mut self.arena) {
            self.close_in_on_selection();
        }
        if let Some(at) = self.arena.square {
            let tabs = |ui: &mut Ui| {
                ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.selectable_value(&mut self.shows_history, true, "History").on_hover_text("All done to it  (L)");
                ui.selectable_value(&mut self.shows_history, false, "Now");
            };
            egui::Sides::new().show(ui, |ui| rows::title(ui, &format!("Square {at}")), tabs);
            if self.shows_history {
                let out_of_time = frame_budget(&*self.host);
                return drop(ui.scope(|ui| self.square_history.show(ui, &mut self.arena, at, out_of_time)));
            }
            inspector::square(ui, &mut self.arena, at);
        } else {
            ui.label(theme::note("Click a square or a thread to inspect it. X selects the next thread."));
        }
        if let Some((_, Some(forecast))) = &self.forecast {
            inspector::thread(ui, &self.arena, forecast, &mut self.follows);
        }
    }
}
