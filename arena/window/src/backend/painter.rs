//! Draws egui's triangles with macroquad.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Mesh16, Primitive};
use egui::{ClippedPrimitive, ImageData, Rect, TextureFilter, TextureId, TexturesDelta};
use macroquad::camera::{Camera, set_camera};
use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::math::{Mat4, Vec4, vec2, vec3};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, window};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Image, RenderPass, Texture2D};

/// Room for any mesh whose indices have 16 bits.
pub(super) const MOST_VERTICES: usize = 1 << 16;
pub(super) const MOST_INDICES: usize = 8 * MOST_VERTICES;

/// macroquad's own shader has too little precision to find a glyph in the atlas on a phone.
const SHADER: ShaderSource = ShaderSource::Glsl {
    vertex: "#version 100
        uniform mat4 Projection;
        attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
        varying highp vec2 place; varying mediump vec4 tint;
        void main() { gl_Position = Projection * vec4(position, 1.0); place = texcoord; tint = color0 / 255.0; }",
    fragment: "#version 100
        uniform sampler2D Texture;
        varying highp vec2 place; varying mediump vec4 tint;
        void main() { gl_FragColor = tint * texture2D(Texture, place); }",
};

pub(super) struct Painter {
    material: Material,
    textures: HashMap<TextureId, Texture2D>,
}

impl Painter {
    pub fn new() -> Self {
        // egui's colours are already multiplied by their opacity.
        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let pipeline_params = PipelineParams { color_blend: Some(over), ..Default::default() };
        let material = load_material(SHADER, MaterialParams { pipeline_params, ..Default::default() });
        Self { material: material.expect("macroquad has compiled a shader of the same kind"), textures: HashMap::new() }
    }

    pub fn paint(&mut self, textures: TexturesDelta, primitives: Vec<ClippedPrimitive>, scale: f32) {
        textures.set.into_iter().for_each(|(id, change)| self.change_texture(id, &change));
        let (width, height) = window::screen_size();
        let screen = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height));
        gl_use_material(&self.material);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Rect { min, max } = (clip_rect * scale).intersect(screen);
            let clip = Clip { pixels: Rect { min: min.round(), max: max.round() }, scale, screen_height: height };
            if let (Primitive::Mesh(mesh), true) = (primitive, clip.pixels.is_positive()) {
                for part in mesh.split_to_u16() {
                    // This also sends what was drawn before, so macroquad needs only one of its large buffers.
                    set_camera(&clip);
                    draw_mesh(&self.convert(part));
                }
            }
        }
        textures.free.iter().for_each(|id| drop(self.textures.remove(id)));
    }

    fn convert(&self, mesh: Mesh16) -> Mesh {
        let vertices = mesh.vertices.iter().map(|vertex| Vertex {
            position: vec3(vertex.pos.x, vertex.pos.y, 0.0),
            uv: vec2(vertex.uv.x, vertex.uv.y),
            color: vertex.color.to_array(),
            normal: Vec4::ZERO,
        });
        let texture = self.textures.get(&mesh.texture_id).cloned();
        Mesh { vertices: vertices.collect(), indices: mesh.indices, texture }
    }

    fn change_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let bytes = match &change.image {
            ImageData::Color(image) => image.pixels.iter().flat_map(|pixel| pixel.to_array()).collect(),
            ImageData::Font(image) => image.srgba_pixels(None).flat_map(|pixel| pixel.to_array()).collect(),
        };
        let [width, height] = change.image.size().map(|side| side as u16);
        let image = Image { bytes, width, height };
        match (self.textures.get(&id), change.pos) {
            (Some(texture), Some([x, y])) => {
                texture.update_part(&image, x as i32, y as i32, width.into(), height.into())
            }
            (Some(texture), None) if texture.size() == vec2(width.into(), height.into()) => texture.update(&image),
            _ => drop(self.textures.insert(id, Texture2D::from_image(&image))),
        }
        let is_smooth = change.options.magnification == TextureFilter::Linear;
        self.textures[&id].set_filter(if is_smooth { FilterMode::Linear } else { FilterMode::Nearest });
    }
}

/// Draws in points, and only within a rectangle of pixels. macroquad offers its scissor only to unsafe code.
struct Clip {
    pixels: Rect,
    scale: f32,
    screen_height: f32,
}

impl Camera for Clip {
    fn matrix(&self) -> Mat4 {
        let points = self.pixels / self.scale;
        Mat4::orthographic_rh_gl(points.left(), points.right(), points.bottom(), points.top(), -1.0, 1.0)
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        let Self { pixels, screen_height, .. } = self;
        Some([pixels.left(), screen_height - pixels.bottom(), pixels.width(), pixels.height()].map(|n| n as i32).into())
    }
}
