//! Draws the town: a tile for each happy agent, and a small chip for each unhappy one.

use std::ops::Range;

use corelife_life::segregation::Agent;
use corelife_studio::town::Experiment;
use corelife_studio::view::palette;
use corelife_text::percent;
use egui::{Rect, Sense, Ui, Vec2};

use crate::sprites::{Sprite, Sprites};
use crate::stage::{Raster, Stage};
use crate::theme::{self, colour};

pub(super) struct TownView {
    raster: Raster<(u64, u64)>,
    sprites: Sprites,
}

fn squares(columns: Range<i64>, rows: Range<i64>) -> impl Iterator<Item = [i64; 2]> {
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

impl TownView {
    pub fn new() -> Self {
        Self { raster: Raster::new(), sprites: Sprites::default() }
    }

    pub fn paint(&mut self, stage: &Stage, experiment: &Experiment) {
        let agent = |[x, y]: [i64; 2]| experiment.town().agent(x as u16, y as u16);
        if stage.has_room_for_shapes() {
            stage.painter.rect_filled(stage.painter.clip_rect(), 0, colour(palette::GROUND));
            let [columns, rows] = stage.camera.squares();
            let mut batch = self.sprites.batch(stage.painter.ctx(), stage.square_pixels());
            for ([x, y], agent) in squares(columns, rows).filter_map(|at| Some((at, agent(at)?))) {
                let sprite = if agent.happy { Sprite::Tile } else { Sprite::Chip };
                batch.add(sprite, stage.square(x, y).center(), colour(palette::WARRIORS[agent.group].full));
            }
            batch.paint(&stage.painter);
        } else {
            self.raster.paint(stage, experiment.version(), |columns, rows| {
                squares(columns, rows).map(|at| colour(agent(at).map_or(palette::GROUND, palette::agent))).collect()
            });
        }
        let hovered = stage.response.hover_pos().and_then(|position| stage.square_at(position));
        if let Some(Agent { group, likeness, happy, .. }) = hovered.and_then(agent) {
            let mood = if happy { "happy" } else { "unhappy" };
            let text = format!("Group {}, {mood}: {} of its neighbours are alike", group + 1, percent(likeness));
            stage.response.clone().on_hover_text_at_pointer(text);
        }
    }
}

pub(super) fn legend(ui: &mut Ui) {
    for (side, meaning) in [(15.0, "A happy agent, in its group's colour"), (8.0, "An unhappy agent")] {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
            let mark = Rect::from_center_size(rect.center(), Vec2::splat(side));
            ui.painter().rect_filled(mark, 0, colour(palette::WARRIORS[0].full));
            ui.label(meaning);
        });
    }
    ui.label(theme::note("Where squares are too small for shapes, an unhappy agent is darker."));
    ui.add_space(6.0);
    ui.label(
        "An agent's likeness is the part of its neighbours, on the eight squares round it, that are of its own group. \
         With less than its threshold, it is unhappy, and moves to a random empty square. In the rule of Mesa and \
         NetLogo any square will do; in the other it must be happy there.",
    );
    ui.add_space(6.0);
    ui.label(theme::note(
        "In the charts, white is everybody and each colour is a group. Click one to go to that move.",
    ));
}
