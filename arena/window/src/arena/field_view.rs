//! Draws the battlefield: territory as a picture, and over it a shape for each kind of thing.

use std::ops::Range;

use corelife_studio::debugger::Debugger;
use corelife_studio::view::palette::{self, Rgb};
use corelife_vm::{Battle, Field, Point};
use egui::{Color32, Painter, Pos2};

use super::close_up;
use super::projection::Projection;
use crate::sprites::{Batch, Sprite, Sprites};
use crate::stage::{Raster, Stage};
use crate::theme::{self, colour};

/// A shape on a square.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Data(Option<usize>),
    Code(Option<usize>),
    Shield,
    Life(Rgb),
}

impl Mark {
    pub fn stamp(self, batch: &mut Batch, centre: Pos2) {
        let (sprite, rgb) = match self {
            Self::Data(owner) => (Sprite::Chip, palette::of_owner(owner).data),
            Self::Code(owner) => (Sprite::Tile, palette::of_owner(owner).code),
            Self::Shield => (Sprite::Frame, palette::SHIELD),
            Self::Life(rgb) => (Sprite::Bead, rgb),
        };
        batch.add(sprite, centre, colour(rgb));
    }

    /// The marks on a square, from the bottom up.
    fn on(field: &Field, at: Point) -> [Option<Self>; 3] {
        let cell = if field.is_code(at) { Self::Code } else { Self::Data };
        [
            (!field.is_blank(at)).then(|| cell(field.owner(at))),
            field.is_shielded(at).then_some(Self::Shield),
            field.life(at).map(|life| Self::Life(palette::life(life))),
        ]
    }
}

/// Draws threads: white diamonds, edged and haloed in their warrior's colour. They never shrink out of sight.
#[derive(Default)]
pub(super) struct Threads {
    glow: Sprites,
    edge: Sprites,
    core: Sprites,
}

impl Threads {
    pub fn paint(&mut self, painter: &Painter, square_pixels: f32, threads: &[(usize, Pos2)]) {
        let ctx = painter.ctx();
        let scale = painter.pixels_per_point();
        let core = (square_pixels * 0.5 + 4.0 * scale) as u32;
        // Even margins keep the three layers on one centre.
        let wider = |margin: f32| (core + 2 * (margin * scale) as u32) as f32;
        let mut glow = self.glow.batch(ctx, wider(9.0));
        let mut edge = self.edge.batch(ctx, wider(2.0));
        let mut core = self.core.batch(ctx, wider(0.0));
        for &(warrior, centre) in threads {
            let own = colour(palette::WARRIORS[warrior].full);
            glow.add(Sprite::Glow, centre, own);
            edge.add(Sprite::Diamond, centre, own);
            core.add(Sprite::Diamond, centre, colour(palette::THREAD));
        }
        [glow, edge, core].into_iter().for_each(|batch| batch.paint(painter));
    }
}

pub(crate) struct FieldView {
    ground: Raster<((u64, u64), bool)>,
    marks: Sprites,
    threads: Threads,
}

impl FieldView {
    pub fn new() -> Self {
        Self { ground: Raster::new(), marks: Sprites::default(), threads: Threads::default() }
    }

    pub fn paint(&mut self, stage: &Stage, arena: &Debugger) {
        let field = arena.battle().field();
        let shapes = stage.has_room_for_shapes();
        self.ground.paint(stage, (arena.version(), shapes), |columns, rows| ground(field, columns, rows, shapes));
        stage.grid();
        stage.lines(field.size().width.into(), field.size().height.into(), theme::LINE);
        let projection = Projection::new(stage, field.size());
        let mut threads = threads_in_view(&projection, arena.battle());
        let mut thread_pixels = stage.square_pixels();
        if stage.camera.zoom() >= close_up::SMALLEST_ZOOM {
            close_up::paint(stage, arena, &mut threads);
            thread_pixels *= close_up::BADGE;
        } else if shapes {
            self.paint_marks(stage, field);
        }
        self.threads.paint(&stage.painter, thread_pixels, &threads);
    }

    fn paint_marks(&mut self, stage: &Stage, field: &Field) {
        let [columns, rows] = stage.camera.squares();
        let mut batch = self.marks.batch(stage.painter.ctx(), stage.square_pixels());
        for y in rows {
            for x in columns.clone() {
                for mark in Mark::on(field, field.size().fold(x, y)).into_iter().flatten() {
                    mark.stamp(&mut batch, stage.square(x, y).center());
                }
            }
        }
        batch.paint(&stage.painter);
    }
}

fn ground(field: &Field, columns: Range<i64>, rows: Range<i64>, under_shapes: bool) -> Vec<Color32> {
    let size = field.size();
    let columns: Vec<u16> = columns.map(|x| size.fold(x, 0).x).collect();
    let mut pixels = Vec::with_capacity(columns.len() * (rows.end - rows.start) as usize);
    for y in rows.map(|y| size.fold(0, y).y) {
        pixels.extend(columns.iter().map(|&x| {
            let at = Point::new(x, y);
            colour(if under_shapes { palette::territory(field.owner(at)) } else { palette::square(field, at) })
        }));
    }
    pixels
}

fn threads_in_view(projection: &Projection, battle: &Battle) -> Vec<(usize, Pos2)> {
    let threads = (0..battle.warriors().len()).flat_map(|warrior| battle.threads(warrior).map(move |at| (warrior, at)));
    threads.filter_map(|(warrior, at)| Some((warrior, projection.square(at)?.center()))).collect()
}
