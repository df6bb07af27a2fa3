//! How flakes look. `shaders/shared/flake_style.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Sprites;
use super::subject::Subject;
use crate::clock::TICKS_PER_SECOND;
use crate::config::Config;
use crate::config::sections::Lighting;
use crate::config::setting::MOST_COLORS;
use crate::geometry::Viewport;
use crate::scene::models::Lamp;

/// How much of the hue of the snow and the haze a flake takes on.
const SKYLIGHT_TINT: f32 = 0.5;
/// How much white there is in the light of a flake by a lamp, and by one that the day outshines.
const LAMPLIGHT_PALENESS: f32 = 0.2;
const LAMPLIGHT_PALENESS_BY_DAY: f32 = 0.75;
/// Against a low sun flakes are gold, and this much of a deeper one than the sky, so that they show.
const BACKLIGHT_SATURATION: f32 = 0.26;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FlakeStyle {
    pub tints: [Vec4; MOST_COLORS],
    pub lamp_x: Vec4,
    pub lamp_y: Vec4,
    pub lamp_distance: Vec4,
    pub lamp_reach: Vec4,
    pub mean_tint: Vec3,
    pub tint_count: u32,
    pub skylight: Vec3,
    pub lag: f32,
    pub backlight: Vec3,
    pub has_moon: f32,
    pub lamplight: Vec3,
    pub crystal_size: f32,
    pub moon: Vec2,
    pub spin: f32,
    pub tumble: f32,
    pub streak: f32,
    pub dust_cell: u32,
    pub crystal_count: u32,
    pub clump_count: u32,
}

impl FlakeStyle {
    pub fn new(config: &Config, subject: &Subject, sprites: &Sprites) -> Self {
        let snow = &config.snow;
        let hue = |color: Vec3| (color + 1e-3) / (color.max_element() + 1e-3);
        // With no land, flakes keep the colours that they are given.
        let tinting = if subject.layout.is_some() { SKYLIGHT_TINT } else { 0.0 };
        let skylight = Vec3::ONE.lerp(hue(config.terrain.color.rgb() + config.terrain.haze_color.rgb()), tinting);
        let backlight = match config.sky.light {
            Lighting::Sunrise => hue(subject.light.sun).powf(BACKLIGHT_SATURATION),
            _ => Vec3::ONE,
        };
        let paleness =
            if config.sky.light == Lighting::Daylight { LAMPLIGHT_PALENESS_BY_DAY } else { LAMPLIGHT_PALENESS };
        let lamps: [Vec4; 4] = std::array::from_fn(|index| {
            let Some(layout) = &subject.layout else { return Vec4::Z };
            let seen = |lamp: &Lamp| (layout.lens().project(lamp.position), lamp.position.z, lamp.reach).into();
            layout.fittings.lamps.get(index).map_or(Vec4::Z, seen)
        });
        let of_lamps = |part: usize| Vec4::from(lamps.map(|lamp| lamp[part]));
        let tint = |index: usize| snow.colors.get(index).map_or(Vec4::ONE, |color| color.rgb().extend(1.0));
        Self {
            tints: std::array::from_fn(tint),
            tint_count: snow.colors.len() as u32,
            mean_tint: snow.colors.iter().map(|color| color.rgb()).sum::<Vec3>() / snow.colors.len() as f32,
            lamp_x: of_lamps(0),
            lamp_y: of_lamps(1),
            lamp_distance: of_lamps(2),
            lamp_reach: of_lamps(3),
            skylight,
            backlight,
            lamplight: config.scene.window_color.rgb().lerp(Vec3::ONE, paleness),
            has_moon: subject.sky.has_moon,
            moon: subject.sky.moon,
            lag: 0.0,
            crystal_size: snow.crystal_size,
            spin: snow.spin / 360.0 / TICKS_PER_SECOND as f32,
            tumble: snow.tumble,
            streak: snow.streak,
            dust_cell: dust_cell_size(subject.size),
            crystal_count: sprites.crystals,
            clump_count: sprites.clumps,
        }
    }
}

/// Screen pixels to the side of one cell of the grid that dust is summed in.
pub fn dust_cell_size(size: Viewport) -> u32 {
    const MOST_CELLS: f64 = 4e6;
    (f64::from(size.width) * f64::from(size.height) / MOST_CELLS).sqrt().ceil() as u32
}
