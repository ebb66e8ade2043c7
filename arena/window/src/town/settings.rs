//! The town's settings and seed, as sliders and fields. A change starts the run again.

use std::ops::RangeInclusive;

use corelife_life::segregation::{Fraction, Relocation, Settings};
use corelife_studio::town;
use corelife_text::percent;
use egui::{Align, Label, Layout, TextEdit, Ui};

use super::{TownScreen, camera};
use crate::{focus, keys, theme};

const NAME_WIDTH: f32 = 104.0;
const VALUE_WIDTH: f32 = 92.0;
/// The hundredths by which a key moves the threshold.
const KEY_STEP: u64 = 5;

impl TownScreen {
    pub(super) fn settings_form(&mut self, ui: &mut Ui) {
        let old = self.experiment.settings().clone();
        let mut new = old.clone();
        theme::section(ui, "Settings");
        thresholds(ui, &mut new);
        if new.layout.is_none() {
            population(ui, &mut new);
        } else if row(ui, "Start", |ui| ui.button("Scatter"))
            .on_hover_text("Give up the layout that was given")
            .clicked()
        {
            new.layout = None;
        }
        rules(ui, &mut new);
        let seed = self.seed_field(ui);
        if new != old || seed != self.experiment.seed() {
            self.experiment.change(new, seed);
            let now = self.experiment.settings();
            if (now.width, now.height) != (old.width, old.height) {
                self.camera = camera(now);
            }
        }
        if let Some(refusal) = &self.experiment.refusal {
            ui.label(theme::note(format!("Not changed, since {refusal}.")).color(theme::DANGER));
        }
    }

    /// Returns the seed to run with. The run follows each digit as it is typed.
    fn seed_field(&mut self, ui: &mut Ui) -> u64 {
        let mut text = self.typed_seed.take().unwrap_or_else(|| self.experiment.seed().to_string());
        let field = row(ui, "Seed", |ui| {
            focus::named(ui.add(TextEdit::singleline(&mut text).desired_width(ui.available_width() - 8.0)), "Seed")
        });
        let typed = corelife_text::numbers::count(&text).and_then(|count| u64::try_from(count).ok());
        if typed.is_none() && !text.trim().is_empty() {
            ui.label(theme::note("A seed is a whole number below 2^64.").color(theme::DANGER));
        }
        self.typed_seed = field.has_focus().then_some(text);
        typed.filter(|_| field.changed()).unwrap_or(self.experiment.seed())
    }
}

fn thresholds(ui: &mut Ui, settings: &mut Settings) {
    let [less, more] = ["[", "]"].map(|key| keys::typed(ui.ctx(), key) as u64 * KEY_STEP);
    let mut thresholds = settings.thresholds().to_vec();
    let is_by_group = thresholds.len() > 1;
    for (number, threshold) in (1..).zip(&mut thresholds) {
        let name = if is_by_group { format!("Threshold {number}") } else { "Threshold".into() };
        *threshold = fraction_slider(ui, &name, *threshold, 0..=100).map_or(*threshold, hundredths);
        if less != more {
            *threshold = hundredths((in_hundredths(*threshold) + more).saturating_sub(less).min(100));
        }
    }
    if thresholds != settings.thresholds() {
        settings.set_thresholds(&thresholds);
    }
}

fn population(ui: &mut Ui, settings: &mut Settings) {
    settings.empty = fraction_slider(ui, "Empty squares", settings.empty, 0..=90).map_or(settings.empty, hundredths);
    let groups = settings.shares.len();
    if let Some(groups) = slider(ui, "Groups", groups as u64, Settings::GROUPS, groups.to_string()) {
        settings.shares = Settings::equal_shares(groups as usize);
        if let Some(&last) = settings.group_thresholds.last() {
            settings.group_thresholds.resize(groups as usize, last);
        }
    }
    if let Some(first) = fraction_slider(ui, "First group", settings.shares[0], 1..=99) {
        settings.shares = town::shares_led_by(first, settings.shares.len());
    }
    let size = format!("{} × {}", settings.width, settings.height);
    if let Some(tens) = slider(ui, "Size", u64::from(settings.width / 10), 1..=30, size) {
        settings.width = tens as u16 * 10;
        settings.height = tens as u16 * 10;
    }
}

fn rules(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Agents move");
        for (rule, name, remark) in
            [(Relocation::Happy, "where happy", ""), (Relocation::Random, "anywhere", ", as in Mesa and NetLogo")]
        {
            ui.selectable_value(&mut settings.relocation, rule, name)
                .on_hover_text(format!("{}{remark}", rule.description()));
        }
    });
    ui.horizontal_wrapped(|ui| {
        let mut is_by_group = !settings.group_thresholds.is_empty();
        if ui.checkbox(&mut is_by_group, "Threshold by group").changed() {
            let count = if is_by_group { settings.shares.len() } else { 1 };
            settings.set_thresholds(&vec![settings.threshold_of(0); count]);
        }
        ui.checkbox(&mut settings.is_torus, "Torus").on_hover_text("Join opposite edges");
    });
}

/// A name, and a control in the column beside it.
fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let label = ui.label(name);
        ui.add_space((NAME_WIDTH - label.rect.width()).max(0.0));
        control(ui)
    });
    row.inner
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
    row(ui, name, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH).max(24.0);
        focus::named(ui.add(egui::Slider::new(&mut after, range).show_value(false).smart_aim(false)), name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(shown).truncate()));
    });
    (after != before).then_some(after)
}
