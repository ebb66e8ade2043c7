//! The side panel's Tune tab: a search for better values of the draft's constants.

use corelife_studio::editor::Editor;
use corelife_studio::editor::tune::{Progress, Tuned, Tuning};
use corelife_studio::host::task::Background;
use egui::{Button, Context, RichText, Ui, vec2};

use super::against::AgainstList;
use super::colours::WARNING;
use super::score::REFRESH;
use crate::{double_click, focus, theme};

/// The lengths of search on offer, in battles.
const LENGTHS: [u64; 3] = [5_000, 25_000, 200_000];

pub(super) struct TunePanel {
    most_battles: u64,
    tuning: Option<Tuning>,
    /// Why the last search could not start.
    refusal: Option<String>,
}

impl Default for TunePanel {
    fn default() -> Self {
        Self { most_battles: LENGTHS[0], tuning: None, refusal: None }
    }
}

impl TunePanel {
    pub fn poll(&mut self, ctx: &Context) {
        if self.tuning.as_mut().is_some_and(Tuning::poll) {
            ctx.request_repaint_after(REFRESH);
        }
    }

    pub fn in_words(&self) -> Option<String> {
        if self.refusal.is_some() {
            return self.refusal.clone();
        }
        let tuning = self.tuning.as_ref()?;
        Some(match &tuning.ending {
            None if tuning.progress().is_testing => "Testing the best values.".into(),
            None => "Tuning.".into(),
            Some(Err(reason)) => format!("Cannot tune: {reason}."),
            Some(Ok(tuned)) => {
                let changes = tuning.changes().into_iter().map(|(_, new)| format!(" {new}."));
                verdict(tuned) + &String::from_iter(changes)
            }
        })
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        host: &dyn Background,
        editor: &mut Editor,
        against: &mut AgainstList,
        seed: u64,
    ) {
        if let Some(running) = self.tuning.as_mut().filter(|tuning| tuning.ending.is_none()) {
            if progress(ui, running) {
                self.tuning = None;
            }
            return;
        }
        if self.form(ui) && editor.finish_typing() {
            // The same seed would find the same values again.
            let seed = self.tuning.as_ref().map_or(seed, |last| last.contest().terms.seed.wrapping_add(1));
            let started = editor
                .contest(against.close(), seed)
                .and_then(|contest| Tuning::start(host, contest, self.most_battles).map_err(|error| error.to_string()));
            self.refusal =
                started.map(|tuning| self.tuning = Some(tuning)).err().map(|why| format!("Cannot tune: {why}."));
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::DANGER, theme::readable(refusal));
        }
        match &self.tuning {
            Some(tuning @ Tuning { ending: Some(Ok(tuned)), .. }) => result(ui, tuning, tuned, editor, against),
            Some(Tuning { ending: Some(Err(reason)), .. }) => {
                drop(ui.colored_label(theme::DANGER, format!("Cannot tune: {reason}.")))
            }
            _ => constants(ui, editor),
        }
    }

    /// Returns whether Start was pressed.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_started = main_button(ui, "Start");
            ui.spacing_mut().button_padding = vec2(4.0, 4.0);
            for battles in LENGTHS {
                ui.selectable_value(&mut self.most_battles, battles, RichText::new(theme::count(battles)).size(13.0));
            }
            ui.label(theme::note("battles"));
            is_started
        });
        row.inner
    }
}

/// A button that gives way to another when it is pressed.
fn main_button(ui: &mut Ui, name: &str) -> bool {
    let button = ui.add(Button::new(name).fill(theme::ACCENT));
    let is_pressed = focus::renamed(button, name).clicked();
    if is_pressed {
        double_click::ignore_second_click(ui.ctx());
    }
    is_pressed
}

/// What a search would change.
fn constants(ui: &mut Ui, editor: &Editor) {
    let constants = &editor.draft.analysis().assembly().constants;
    ui.label(theme::note("Tune looks for better values of each constant that has a range, as in"));
    ui.label(RichText::new(".const STEP 7 in 1..99").monospace());
    let ranged = Vec::from_iter(constants.iter().filter(|it| it.range.is_some()).map(|it| it.name.as_str()));
    let names = if ranged.is_empty() { "none".into() } else { corelife_text::listed(&ranged) };
    ui.label(theme::note(format!("This draft has {names}.")));
}

/// Returns whether the user gave the work up.
fn progress(ui: &mut Ui, tuning: &mut Tuning) -> bool {
    let Progress { is_testing, fought, total } = tuning.progress();
    let row = ui.horizontal(|ui| {
        let is_pressed = main_button(ui, if is_testing { "Cancel" } else { "Stop" });
        ui.label(theme::note(format!("Fought {} of {}", theme::count(fought), theme::count(total))));
        is_pressed
    });
    theme::bar(ui, 3.0, [(fought as f32 / total.max(1) as f32, theme::ACCENT)]);
    ui.label(theme::note(if is_testing {
        "Testing the best values on seeds that the search never used."
    } else {
        "Searching. Stop ends the search, and tests the best values so far."
    }));
    if row.inner {
        tuning.stop_searching();
    }
    row.inner && is_testing
}

fn verdict(tuned: &Tuned) -> String {
    let Tuned { before, after, gain, .. } = *tuned;
    if gain.is_real {
        format!("The score rises from {before:.1} to {after:.1}.")
    } else if after > before {
        format!("The score goes from {before:.1} to {after:.1}, which could be luck.")
    } else {
        format!("Nothing that was tried beats the draft's own values, which score {before:.1}.")
    }
}

fn result(ui: &mut Ui, tuning: &Tuning, tuned: &Tuned, editor: &mut Editor, against: &AgainstList) {
    ui.label(verdict(tuned));
    let changes = tuning.changes();
    if !changes.is_empty() {
        let is_applied = tuning.applied_to(editor.draft.text()) == editor.draft.text();
        let apply = ui.add_enabled(!is_applied, Button::new(if is_applied { "Applied" } else { "Apply" }));
        if apply.on_hover_text("Write the new values into the draft").clicked() {
            editor.apply_tuned(tuning);
        }
        if !is_applied && !tuning.contest().is_current(editor, against.choice()) {
            ui.label(theme::note("The draft, opponents or settings have changed since.").color(WARNING));
        }
    }
    for (old, new) in changes {
        ui.label(RichText::new(format!("{}  {old} → {}", new.name, new.value)).monospace());
    }
    let candidates = corelife_text::counted(tuned.candidates, "candidate");
    ui.label(theme::note(format!("Seed {}: {candidates} in {} battles.", tuned.seed, theme::count(tuned.battles))));
}
