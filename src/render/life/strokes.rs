//! Gives the scene's strokes their colours in the light, and draws them.

use glam::{Vec3, Vec4};

use super::shaders::STROKES;
use super::shaders::{Backing, StrokeInstance};
use crate::gpu::{Bindings, Draw, Gpu};
use crate::render::RenderSources;
use crate::render::light::Light;
use crate::render::tone::tone;
use crate::scene::life::{Pigment, Stroke};

/// More than the widest screen has.
const MOST_STROKES: usize = 8192;
/// A fainter stroke would change no pixel.
const FAINTEST: f32 = 0.5 / 255.0;
const BLUE_STAR: Vec3 = Vec3::new(0.75, 0.85, 1.0);
const ORANGE_STAR: Vec3 = Vec3::new(1.0, 0.9, 0.78);

pub struct Strokes {
    light: Light,
    draw: Draw,
    strokes: wgpu::Buffer,
    count: u32,
}

impl Strokes {
    pub fn new(RenderSources { gpu, screen, painter, .. }: &RenderSources, bindings: Bindings) -> Self {
        Self {
            light: painter.subject.light,
            draw: gpu.draw(&STROKES, screen.format, bindings),
            strokes: gpu.buffer(
                "strokes",
                (MOST_STROKES * size_of::<StrokeInstance>()) as u64,
                wgpu::BufferUsages::VERTEX,
            ),
            count: 0,
        }
    }

    pub fn set(&mut self, gpu: &Gpu, strokes: &[Stroke]) {
        let instances: Vec<StrokeInstance> = strokes
            .iter()
            .filter(|stroke| stroke.opacity > FAINTEST)
            .take(MOST_STROKES)
            .map(|stroke| self.instance_of(stroke))
            .collect();
        gpu.queue.write_buffer(&self.strokes, 0, bytemuck::cast_slice(&instances));
        self.count = instances.len() as u32;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw.set(pass);
        pass.set_vertex_buffer(0, self.strokes.slice(..));
        pass.draw(0..4, 0..self.count);
    }

    fn instance_of(&self, stroke: &Stroke) -> StrokeInstance {
        let Light { shaded_snow, lit_snow, haze, haziness, near_shade, lamp, glow, .. } = self.light;
        let clearness = 1.0 / (1.0 + 1.5 * haziness * stroke.distance);
        let dark_room = 0.05 * shaded_snow + 0.012 * lamp;
        let (color, ground) = match stroke.pigment {
            // Light is added, and hides nothing.
            Pigment::Starlight(warmth) => (BLUE_STAR.lerp(ORANGE_STAR, warmth).extend(0.0), Backing::Sky),
            Pigment::Feathers => (tone(haze.lerp(0.06 * shaded_snow, 0.97 * clearness)).extend(1.0), Backing::Land),
            Pigment::WhiteFeathers => {
                (tone(haze.lerp(shaded_snow.lerp(lit_snow, 0.6), clearness)).extend(1.0), Backing::Land)
            }
            Pigment::Iron => (tone(haze.lerp(dark_room, clearness)).extend(1.0), Backing::Land),
            Pigment::Beam => ((glow * tone(lamp + 0.3 * lamp.max_element())).extend(0.0), Backing::Land),
            // It hides a little, or it could not be seen by day.
            Pigment::Spark(color) => (color.extend(0.4), Backing::Land),
            Pigment::SkySpark(color) => (color.extend(0.4), Backing::Sky),
            Pigment::MirroredSpark(color) => (color.extend(0.2), Backing::Water),
            Pigment::Sheen(color) => (color.extend(0.0), Backing::Snow),
            Pigment::Powder => (tone(1.3 * shaded_snow.lerp(lit_snow, 0.7)).extend(1.0), Backing::Land),
            Pigment::Shadow => (tone(0.42 * near_shade * shaded_snow).extend(1.0), Backing::Land),
            Pigment::DarkPane => (tone(haze.lerp(dark_room, clearness)).extend(1.0), Backing::Window),
            Pigment::MirroredPane(share) => (tone(share * shaded_snow + 0.02 * lamp).extend(1.0), Backing::Lamplight),
        };
        StrokeInstance {
            ends: stroke.ends,
            shape: Vec4::new(stroke.radii[0], stroke.radii[1], stroke.distance, stroke.softness),
            color: color * stroke.opacity,
            ground: ground as u32,
            padding: [0; 3],
        }
    }
}
