//! The panel beside the town: how the run stands, its sliders and its charts.

use std::ops::RangeInclusive;

use corelife_life::segregation::{Census, Fraction, Settings};
use corelife_studio::town::{self, Experiment};
use corelife_studio::view::palette;
use corelife_text::percent;
use egui::{Align, Context, Label, Layout, RichText, Ui};

use super::{TownScreen, camera};
use crate::chart::Chart;
use crate::host::Replay;
use crate::narrow;
use crate::{keys, theme};

const NAME_WIDTH: f32 = 104.0;
const VALUE_WIDTH: f32 = 92.0;
/// The hundredths by which a key moves the threshold.
const KEY_STEP: u64 = 5;

impl TownScreen {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        narrow::side_panel(ctx).show(ctx, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Segregation");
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
                self.sliders(ui);
                ui.add_space(4.0);
                let height = ((ui.available_height() - 8.0) / 2.0).floor().max(80.0);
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
            });
        });
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let old = self.experiment.settings().clone();
        let mut new = old.clone();
        theme::section(ui, "Settings");
        new.threshold =
            fraction_slider(ui, "Likeness wanted", old.threshold, 0..=100).map_or(old.threshold, hundredths);
        let [less, more] = ["[", "]"].map(|key| keys::typed(ui.ctx(), key) as u64 * KEY_STEP);
        if less != more {
            new.threshold = hundredths((in_hundredths(old.threshold) + more).saturating_sub(less).min(100));
        }
        new.empty = fraction_slider(ui, "Empty squares", old.empty, 0..=90).map_or(old.empty, hundredths);
        let groups = old.shares.len();
        if let Some(groups) = slider(ui, "Groups", groups as u64, Settings::GROUPS, groups.to_string()) {
            new.shares = Settings::equal_shares(groups as usize);
        }
        if let Some(first) = fraction_slider(ui, "First group", old.shares[0], 1..=99) {
            new.shares = town::shares_led_by(first, groups);
        }
        let size = format!("{} × {}", old.width, old.height);
        if let Some(tens) = slider(ui, "Size", u64::from(old.width / 10), 1..=30, size) {
            new.width = tens as u16 * 10;
            new.height = tens as u16 * 10;
        }
        if new != old {
            self.experiment.change(new, self.experiment.seed());
            let now = self.experiment.settings();
            if (now.width, now.height) != (old.width, old.height) {
                self.camera = camera(now);
            }
        }
        if let Some(refusal) = &self.experiment.refusal {
            ui.label(theme::note(format!("Not changed, since {refusal}.")).color(theme::DANGER));
        }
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

fn hundredths(count: u64) -> Fraction {
    Fraction::new(count, 100).expect("sliders end at 100")
}

fn in_hundredths(fraction: Fraction) -> u64 {
    (fraction.to_f64() * 100.0).round() as u64
}

fn fraction_slider(ui: &mut Ui, name: &str, value: Fraction, range: RangeInclusive<u64>) -> Option<u64> {
    slider(ui, name, in_hundredths(value), range, percent(value.to_f64()).replace(".0%", "%"))
}

/// Returns where it was moved to. A value from the command line that is out of its range is left alone until then.
fn slider(ui: &mut Ui, name: &str, value: u64, range: RangeInclusive<u64>, shown: String) -> Option<u64> {
    let before = value.clamp(*range.start(), *range.end());
    let mut after = before;
    ui.horizontal(|ui| {
        let label = ui.label(name);
        ui.add_space((NAME_WIDTH - label.rect.width()).max(0.0));
        ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH;
        // With the focus it would keep every key to itself.
        ui.add(egui::Slider::new(&mut after, range).show_value(false).smart_aim(false)).surrender_focus();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(shown).truncate()));
    });
    (after != before).then_some(after)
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
    let top = (highest * 20.0).ceil() * 5.0;
    let lines = (0..groups).map(Some).chain([None]).map(|group| {
        let colour = group.map_or(palette::TEXT, |group| palette::WARRIORS[group].full);
        let points = samples.iter().map(move |(at, it)| (*at, figure(group.map_or(it.all, |group| it.groups[group]))));
        (theme::colour(colour), points)
    });
    let title = format!("{name}   {}", percent(figure(run.town().census())));
    let times = [0, run.history().latest_time()];
    let now = Some(run.town().moves());
    Chart { title: &title, height, times, top: (top / 100.0, format!("{top}%")), now }.show(ui, lines)
}
