//! The panel beside the stage: what the pattern is, how it is doing, and where it can be kept.

use corelife_life::FateKind;
use corelife_studio::view::palette;
use corelife_text::{printable, shortened};
use egui::{Align, Context, Frame, Label, Layout, RichText, Sense, Ui, vec2};

use super::Dialog;
use super::LabScreen;
use super::library::Library;
use super::prompt::Prompt;
use super::view::AGES;
use crate::chart::{Chart, Scale};
use crate::narrow;
use crate::{focus, keys, theme, transport};

/// The height of what is under the chart.
const UNDER_CHART: f32 = 92.0;

/// A number in full, or with an exponent if it is too long for the panel.
fn figure(number: u128) -> String {
    if number < 10u128.pow(18) { theme::count(number as u64) } else { format!("{:.6e}", number as f64) }
}

fn fact(ui: &mut Ui, name: &str, value: impl Into<String>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).color(theme::MUTED));
        let value = Label::new(RichText::new(value).monospace()).truncate();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(value));
    });
}

fn age_scale(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (least, rgb) in AGES {
            let (swatch, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, theme::colour(rgb));
            ui.label(theme::note(match least {
                0 => "new".into(),
                1 => "1".into(),
                _ => format!("{least}+"),
            }));
            ui.add_space(4.0);
        }
    });
}

pub(super) fn legend(ui: &mut Ui) {
    ui.label("A cell's colour says for how many generations it has lived.");
    age_scale(ui);
    for text in [
        "Cells are pale blue where ages are not kept: before the first step, in a long stride or a huge pattern.",
        "Green cells are a stamp, which follows the cursor until you put it down.",
        "Turning, copying, cutting and making a warrior act on the selection, or with none on everything.",
        "An edit starts a new run. Restart and step back go as far as that edit, and Undo goes past it.",
    ] {
        ui.label(RichText::new(text).color(theme::MUTED));
    }
}

impl LabScreen {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        narrow::side_panel(ctx).show(ctx, |ui| {
            let is_narrow = narrow::is_narrow(ctx);
            if !is_narrow {
                ui.horizontal(|ui| {
                    ui.heading("Laboratory");
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.help.button(ui));
                });
            }
            ui.horizontal(|ui| self.file_buttons(ui));
            let bottom = ui.max_rect().bottom();
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let top = ui.cursor().top();
                let room = bottom - ui.clip_rect().top().max(top);
                if is_narrow {
                    ui.horizontal_wrapped(|ui| {
                        self.editing_buttons(ui);
                        self.help.button(ui);
                    });
                }
                self.identity(ui);
                let height_left = |ui: &Ui| room - (ui.cursor().top() - top) - UNDER_CHART;
                if self.census_switch(ui) {
                    self.census_list(ui, height_left(ui).max(160.0));
                } else {
                    self.facts(ui);
                    self.chart(ui, height_left(ui).max(70.0));
                }
                self.lab.colours_ages ^= keys::typed(ctx, "a") % 2 == 1;
                ui.checkbox(&mut self.lab.colours_ages, "Colour by age").on_hover_text("A");
                ui.add_enabled_ui(self.lab.colours_ages && self.lab.run.now.ages.is_some(), age_scale);
                ui.horizontal_wrapped(|ui| self.game_buttons(ui));
                focus::reveal(ui);
            });
        });
    }

    fn file_buttons(&mut self, ui: &mut Ui) {
        if narrow::is_narrow(ui.ctx()) {
            ui.spacing_mut().button_padding.x = 4.0;
        }
        if transport::button(ui, "Library", "l", "Classic patterns, and your own") > 0 {
            self.dialog = Some(Dialog::Library(Library::new(self.host.clone()).into()));
        }
        if transport::button(ui, "Open", "o", "Open a pattern file") > 0 {
            self.picker.ask();
            self.dialog = Some(Dialog::File);
        }
        if ui.button("Save").on_hover_text("Save to your library or a file  (Ctrl+S)").clicked() {
            self.ask_to_save(None);
        }
        if transport::button(ui, "New", "n", "Start with no cells") > 0 {
            self.start_afresh();
        }
    }

    fn game_buttons(&mut self, ui: &mut Ui) {
        if transport::button(ui, "Rule and grid", "u", "Change the rule or the space") > 0 {
            self.dialog = Some(Dialog::Rule(Prompt::with(self.lab.rule_text())));
        }
        if transport::button(ui, "Make a warrior", "w", "The source of a warrior that sows this pattern") > 0 {
            self.make_warrior();
        }
    }

    fn identity(&self, ui: &mut Ui) {
        let run = &self.lab.run;
        let line = |text: &str| theme::readable(&printable(&shortened(text, 200)));
        Frame::new().fill(theme::RAISED).corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            let name = RichText::new(line(run.origin.name.as_deref().unwrap_or("Untitled"))).size(16.0);
            let title = ui.add(Label::new(name).truncate());
            if !run.origin.comments.is_empty() {
                title.on_hover_text(
                    run.origin.comments.iter().take(20).map(|text| line(text)).collect::<Vec<_>>().join("\n"),
                );
            }
            let credit = match self.lab.kept() {
                Some(_) => Some("Kept in your work"),
                None if self.lab.is_unsaved() => Some("Not kept"),
                None => run.origin.author.as_deref(),
            };
            ui.add(Label::new(theme::note(line(credit.unwrap_or("No changes to save")))).truncate());
            let (verdict, detail) = match run.fate() {
                Some(fate) => {
                    let when = format!(
                        "{} generation {}",
                        if fate.kind == FateKind::Dies { "at" } else { "since" },
                        figure(fate.from_generation)
                    );
                    (RichText::new(fate.to_string()).color(theme::colour(palette::WARRIORS[0].text)), when)
                }
                None if run.now.cells.is_empty() => ("No live cells".into(), "Draw some, or open the library".into()),
                None => ("Evolving".into(), "No repetition found".into()),
            };
            let waits =
                run.is_seeking() && !self.lab.pacer.is_running() && run.destination().abs_diff(run.now.generation) > 8;
            let detail = if waits { format!("Going to {}; Esc stops", figure(run.destination())) } else { detail };
            ui.add_space(4.0);
            ui.add(Label::new(verdict).truncate());
            ui.add(Label::new(theme::note(detail)).truncate());
        });
    }

    fn facts(&self, ui: &mut Ui) {
        let run = &self.lab.run;
        let (x, y) = self.lab.cursor;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            fact(ui, "Generation", figure(run.now.generation));
            fact(ui, "Population", figure(run.now.cells.population()));
            let size = self.lab.selection().or(run.now.cells.bounds());
            let size = size.map(|size| format!("{} × {}", theme::count(size.width()), theme::count(size.height())));
            fact(ui, if self.lab.corners.is_some() { "Selection" } else { "Size" }, size.unwrap_or("-".into()));
            fact(ui, "Cursor", format!("{x}, {y}"));
            fact(ui, "Rule", self.lab.rule_text());
            fact(ui, "Engine", run.engine.map_or("-".into(), |engine| engine.to_string()));
        });
    }

    fn chart(&mut self, ui: &mut Ui, height: f32) {
        let run = &self.lab.run;
        let populations = &self.lab.run.timeline.populations;
        let top = populations.samples().iter().map(|&(_, population)| population).max().unwrap_or(0);
        let line = populations.samples().iter().map(|&(time, population)| (time, population as f64));
        let chart = Chart {
            title: "Population",
            height,
            times: [0, populations.latest_time()],
            scale: Scale::Top(top as f64, figure(top)),
            now: Some(run.timeline.time_of(run.now.generation)),
        };
        if let Some(time) = chart.show(ui, [(theme::colour(palette::WARRIORS[0].full), line)]) {
            self.lab.seek(run.origin.generation.saturating_add(time.into()));
        }
    }
}
