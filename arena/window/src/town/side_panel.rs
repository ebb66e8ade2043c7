//! The panel beside the town: how the run stands, its sliders and its charts.

use corelife_life::segregation::Census;
use corelife_studio::town::Experiment;
use corelife_studio::view::palette;
use corelife_text::percent;
use egui::{Align, Context, Label, Layout, RichText, Ui};

use super::TownScreen;
use crate::chart::{Chart, Scale};
use crate::host::Replay;
use crate::narrow;
use crate::{focus, theme};

impl TownScreen {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        narrow::side_panel(ctx).show(ctx, |ui| {
            ui.horizontal(|ui| {
                if !narrow::is_narrow(ctx) {
                    ui.heading("Segregation");
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.help.button(ui);
                    theme::seed(
                        ui,
                        self.experiment.seed(),
                        self.host.replay_command(Replay::Town(self.experiment.settings(), self.experiment.seed())),
                        "run",
                    );
                });
            });
            status(ui, &self.experiment);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.settings_form(ui);
                ui.add_space(4.0);
                let height = ((ui.available_height() - 8.0) / 2.0).floor().max(96.0);
                let sought = chart(ui, &self.experiment, "Mean likeness", Census::likeness, height, 1.0).or(chart(
                    ui,
                    &self.experiment,
                    "Unhappy",
                    Census::unhappy,
                    height,
                    0.01,
                ));
                if let Some(goal) = sought {
                    self.experiment.seek(goal);
                }
                focus::reveal(ui);
            });
        });
    }
}

fn status(ui: &mut Ui, experiment: &Experiment) {
    let town = experiment.town();
    let census = experiment.town().census();
    ui.horizontal(|ui| {
        ui.label(format!("Move {}", theme::count(town.moves())));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let unhappy =
                format!("{} of {} unhappy", theme::count(census.unhappy_agents()), theme::count(census.agents()));
            let ending = town.stop().map(|stop| RichText::new(stop.reason()).color(theme::TEXT));
            ui.add(Label::new(ending.unwrap_or(theme::note(&unhappy))).truncate()).on_hover_text(unhappy);
        });
    });
    let parts = town.groups().zip(&palette::WARRIORS).flat_map(|(group, shades)| {
        [(group.agents() - group.unhappy_agents(), shades.full), (group.unhappy_agents(), shades.data)]
    });
    theme::bar(ui, 8.0, parts.map(|(agents, rgb)| (agents as f32 / census.agents() as f32, theme::colour(rgb))));
}

/// A line for each group and one for everybody, on a scale that reaches at least `least_top`.
fn chart(
    ui: &mut Ui,
    run: &Experiment,
    name: &str,
    figure: fn(Census) -> f64,
    height: f32,
    least_top: f64,
) -> Option<u64> {
    let samples = run.history().samples();
    let groups = run.settings().shares.len();
    let highest = samples.iter().flat_map(|(_, sample)| &sample.groups).map(|&it| figure(it)).fold(least_top, f64::max);
    let lines = (0..groups).map(Some).chain([None]).map(|group| {
        let colour = group.map_or(palette::TEXT, |group| palette::WARRIORS[group].full);
        let points = samples.iter().map(move |(at, it)| (*at, figure(group.map_or(it.all, |group| it.groups[group]))));
        (theme::colour(colour), points)
    });
    let title = format!("{name}   {}", percent(figure(run.town().census())));
    let times = [0, run.history().latest_time()];
    let now = Some(run.town().moves());
    Chart { title: &title, height, times, scale: Scale::PercentAxes { highest, unit: "move" }, now }.show(ui, lines)
}
