//! Small shapes, stamped on squares by the thousand.
//!
//! They are rendered at exactly the size that they are shown at, so they stay crisp, and each costs two triangles.

pub(crate) use corelife_studio::view::sprite::Sprite;
use egui::{Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2};

/// Every sprite at one size.
#[derive(Default)]
pub(crate) struct Sprites {
    made: Option<(usize, TextureHandle)>,
}

impl Sprites {
    /// Starts a batch of sprites that are `pixels` of the display wide.
    pub fn batch(&mut self, ctx: &Context, pixels: f32) -> Batch {
        let side = (pixels as usize).max(1);
        let (_, texture) = match &mut self.made {
            Some(made) if made.0 == side => made,
            stale => stale.insert((side, ctx.load_texture("sprites", sheet(side), TextureOptions::NEAREST))),
        };
        Batch { mesh: Mesh::with_texture(texture.id()), side: side as f32, scale: ctx.pixels_per_point() }
    }
}

/// The sprites in white, one above another.
fn sheet(side: usize) -> ColorImage {
    let offset = move |index: usize| {
        Vec2::new((index % side) as f32, (index / side) as f32) - Vec2::splat((side - 1) as f32 / 2.0)
    };
    let pixels = Sprite::ALL.into_iter().flat_map(|sprite| {
        (0..side * side)
            .map(move |index| Color32::WHITE.gamma_multiply(sprite.coverage(offset(index).into(), side as f32)))
    });
    ColorImage { size: [side, side * Sprite::ALL.len()], pixels: pixels.collect() }
}

/// Sprites to be painted together, in the order in which they were added.
pub(crate) struct Batch {
    mesh: Mesh,
    side: f32,
    scale: f32,
}

impl Batch {
    pub fn add(&mut self, sprite: Sprite, centre: Pos2, colour: Color32) {
        let corner = (centre * self.scale - Vec2::splat(self.side / 2.0 + 0.25)).round();
        let rect = Rect::from_min_size(corner, Vec2::splat(self.side)) / self.scale;
        let [top, bottom] = [0, 1].map(|edge| (sprite as usize + edge) as f32 / Sprite::ALL.len() as f32);
        self.mesh.add_rect_with_uv(rect, Rect::from_min_max(pos2(0.0, top), pos2(1.0, bottom)), colour);
    }

    pub fn paint(self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(self.mesh);
        }
    }
}
