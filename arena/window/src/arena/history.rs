//! Charts of area and threads over the battle so far.

use corelife_studio::debugger::Debugger;
use corelife_studio::view::palette;
use egui::Ui;

use crate::chart::{Chart, Scale};
use crate::theme::{colour, count};

/// Draws both charts in `height`, one above the other if there is room. Returns a tick that was clicked.
pub(super) fn show(ui: &mut Ui, arena: &Debugger, height: f32) -> Option<u32> {
    let chart = |ui: &mut Ui, measure: usize, height: f32| {
        let samples = arena.timeline().history().samples();
        let top = samples.iter().flat_map(|(_, warriors)| warriors).map(|figures| figures[measure]).max().unwrap_or(0);
        let lines = (0..arena.bout().entrants.len()).map(|warrior| {
            let line = samples.iter().map(move |(tick, warriors)| (*tick, warriors[warrior][measure].into()));
            (colour(palette::WARRIORS[warrior].full), line)
        });
        let chart = Chart {
            title: ["Area", "Threads"][measure],
            height,
            times: [0, arena.timeline().history().latest_time()],
            scale: Scale::Top(top.into(), count(top)),
            now: Some(arena.battle().ticks().into()),
        };
        chart.show(ui, lines).map(|tick| tick as u32)
    };
    if height >= 170.0 {
        chart(ui, 0, height * 0.58 - 3.0).or(chart(ui, 1, height * 0.42 - 3.0))
    } else {
        ui.columns_const(|[left, right]| chart(left, 0, height).or(chart(right, 1, height)))
    }
}
