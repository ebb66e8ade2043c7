//! The controls under the field, and the keys that have no button.

use corelife_studio::battle::bout::last_out;
use corelife_studio::debugger::{Breakpoint, Goal, Stride};
use corelife_warriors::Origin;
use egui::{Context, Key, Ui};

use super::projection::middle;
use super::{ArenaScreen, Panel, Request, close_up};
use crate::{keys, transport};

pub(super) const KEYS: &[(&str, &str)] = &[
    ("Space", "Play or pause"),
    ("+ -", "Faster, slower"),
    ("S T G", "Step an instruction, tick or generation"),
    ("Shift+S T G", "The same, backwards"),
    ("R  N", "Restart with the same seed, or a new one"),
    ("Drag, arrows", "Pan"),
    ("Wheel, PgUp PgDn", "Zoom"),
    ("F", "Fit the whole field"),
    ("Click", "Select a square, and the thread on it"),
    ("X", "Select the next thread"),
    ("Z, double click", "Zoom in on the selection"),
    ("B  W", "Break when the selection is run, or written"),
    ("P", "Run back to the previous breakpoint"),
    ("L", "List all that was done to the selection"),
    ("C", "Source, threads and watches"),
    ("Y", "Why did the last warrior out die?"),
    ("D", "Scores or debugger"),
    ("O", "Choose warriors and settings"),
    ("E", "Edit a warrior"),
    ("Esc", "Close, or select nothing"),
];

/// The timeline of a battle whose end is not known reaches at least this far.
const SHORTEST_TIMELINE: u64 = 4000;
/// The width of the buttons beside the timeline.
const BESIDE_TIMELINE: f32 = 216.0;

impl ArenaScreen {
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        // The scale must hold still under the pointer, though dragging shows more of the battle.
        if !ui.input(|input| input.pointer.any_down()) {
            let timeline = self.arena.timeline();
            let limit = self.arena.bout().settings.tick_limit.into();
            let guess = (timeline.history().latest_time() + 1).next_power_of_two().max(SHORTEST_TIMELINE).min(limit);
            self.timeline_end = timeline.last_tick().map_or(guess, u64::from);
        }
        let now = u64::from(self.arena.battle().ticks()).min(self.timeline_end);
        if let Some(tick) = transport::scrubber(ui, now, self.timeline_end, BESIDE_TIMELINE) {
            self.arena.seek(Goal::Tick(tick as u32));
        }
        if transport::button(ui, "Restart", "r", "Start again with the same seed") > 0 {
            self.arena.restart();
            self.fit_for_replay();
        }
        if transport::button(ui, "New seed", "n", "Start again with a new seed") > 0 {
            self.reseed();
        }
        if transport::button(ui, "Fit", "f", "Show the whole field") > 0 {
            self.camera.fit_world();
        }
        ui.end_row();

        if transport::play_pause(ui, self.arena.is_playing()) {
            self.play_or_pause();
        }
        for (label, key, unit, stride) in [
            ("Step", 's', "instruction", Stride::Instruction),
            ("Tick", 't', "tick", Stride::Tick),
            ("Gen", 'g', "generation of Life", Stride::Generation),
        ] {
            let [back, forward] = transport::stepper(ui, label, key, unit);
            (0..back).for_each(|_| self.arena.step_back(stride));
            (0..forward).for_each(|_| self.arena.step(stride));
        }
        for _ in 0..transport::button(ui, "⏴⏴", "p", "Run back to the previous breakpoint") {
            self.arena.run_back();
        }
        transport::speed(ui, &mut self.arena.pacer);
    }

    pub(super) fn shortcuts(&mut self, ctx: &Context) {
        let typed = |key| keys::typed(ctx, key) > 0;
        if typed("x") {
            self.arena.select_next_thread();
            self.panel = Panel::Debug;
        }
        self.dock.is_open ^= keys::typed(ctx, "c") % 2 == 1;
        if typed("l") {
            self.shows_history = !self.shows_history || self.panel != Panel::Debug;
            self.panel = Panel::Debug;
        }
        if typed("y") {
            match last_out(self.arena.battle().warriors()) {
                Some(warrior) => self.explain_exit(warrior),
                None => {
                    self.set_playing(false);
                    self.arena.notice = Some("No warrior is out yet, so there is no death to explain.".into());
                }
            }
        }
        if typed("e") {
            self.request = Some(Request::Edit(self.likeliest_to_edit()));
        }
        if let Some(at) = self.arena.square {
            if typed("z") {
                self.camera.close_in_on(middle(at), close_up::READING_ZOOM);
            }
            for (_, breakpoint) in
                [("b", Breakpoint::Run(at)), ("w", Breakpoint::Write(at))].into_iter().filter(|(key, _)| typed(key))
            {
                self.arena.toggle_breakpoint(breakpoint);
            }
        }
        if keys::pressed(ctx, Key::Escape) > 0 && !self.help.is_open() {
            self.arena.notice = None;
            self.arena.autopsy = None;
            self.banner_dismissed = true;
            self.arena.deselect();
        }
    }

    /// The owner of the selected square, or else the first warrior that is the user's own.
    fn likeliest_to_edit(&self) -> usize {
        let selected = self.arena.square.and_then(|at| self.arena.battle().field().owner(at));
        let own = self.arena.bout().entrants.iter().position(|entrant| !matches!(entrant.origin, Origin::BuiltIn(_)));
        selected.or(own).unwrap_or(0)
    }
}
