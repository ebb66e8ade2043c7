//! Hands egui's textures and triangles to `page/js/painter.js`.

use corelife_window::egui::epaint::Primitive;
use corelife_window::egui::{ClippedPrimitive, ImageData, TextureFilter, TextureId, TexturesDelta};

use crate::bridge::{self, Call};

fn number(id: TextureId) -> u32 {
    let (TextureId::Managed(number) | TextureId::User(number)) = id;
    number as u32
}

pub fn paint(textures: TexturesDelta, primitives: Vec<ClippedPrimitive>) {
    for (id, change) in textures.set {
        let rgba: Vec<u8> = match &change.image {
            ImageData::Color(image) => image.pixels.iter().flat_map(|pixel| pixel.to_array()).collect(),
            ImageData::Font(image) => image.srgba_pixels(None).flat_map(|pixel| pixel.to_array()).collect(),
        };
        let is_smooth = change.options.magnification == TextureFilter::Linear;
        bridge::tell(&Call::Texture { id: number(id), position: change.pos, size: change.image.size(), is_smooth });
        bridge::send_pixels(&rgba);
    }
    for ClippedPrimitive { clip_rect: clip, primitive } in primitives {
        if let Primitive::Mesh(mesh) = primitive {
            bridge::select(number(mesh.texture_id), clip.left(), clip.top(), clip.right(), clip.bottom());
            bridge::draw(&mesh.vertices, &mesh.indices);
        }
    }
    textures.free.into_iter().for_each(|id| bridge::tell(&Call::FreeTexture { id: number(id) }));
}
