//! The uniform that every drawing pass reads. `shaders/shared/look.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::{Sprites, dust};
use crate::clock::{Phase, TICKS_PER_SECOND};
use crate::config::Config;
use crate::config::setting::MOST_COLORS;
use crate::config::value::Color;
use crate::geometry::Viewport;
use crate::import::Setup;
use crate::scene::{Scene, scenery};

pub const MOST_SHADOWS: usize = 24;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Look {
    pub sky_top: Vec4,
    pub sky_middle: Vec4,
    pub sky_horizon: Vec4,
    pub blush: Vec4,
    pub moon_color: Vec4,
    pub aurora_color: Vec4,
    pub aurora_tips: Vec4,
    pub snow_light: Vec4,
    pub snow_shadow: Vec4,
    pub haze_color: Vec4,
    pub lamp_color: Vec4,
    pub mean_tint: Vec4,
    pub tints: [Vec4; MOST_COLORS],
    pub shadows: [Vec4; MOST_SHADOWS],
    pub picture_box: Vec4,
    pub aurora_time: Phase,
    pub pixels: Vec2,
    pub moon: Vec2,
    pub lamp: Vec2,
    pub width: f32,
    pub lag: f32,
    pub brightness: f32,
    pub seed: u32,
    pub horizon: f32,
    pub blush_x: f32,
    pub aurora_x: f32,
    pub moon_radius: f32,
    pub moon_detail: f32,
    pub moonlight: f32,
    pub lamplight: f32,
    pub stars: f32,
    pub glints: f32,
    pub antialias: f32,
    pub relief: f32,
    pub tint_count: u32,
    pub shadow_count: u32,
    pub crystal_size: f32,
    pub spin: f32,
    pub tumble: f32,
    pub streak: f32,
    pub dust_cell: u32,
    pub crystal_count: u32,
    pub clump_count: u32,
    padding: [u32; 2],
}

impl Look {
    pub fn new(size: Viewport, setup: &Setup, scene: &Scene, sprites: &Sprites) -> Self {
        let Config { sky, terrain, snow, display, .. } = &setup.config;
        let solid = |color: Color| color.rgb().extend(1.0);
        let shaded = |color: Color| solid(if sky.gradient { color } else { sky.top });
        let picture =
            setup.sky.as_ref().map(|picture| scenery::fitted(picture, sky.fit, scene.width)).unwrap_or_default();
        let far_ridge = scene.planes.iter().rev().find_map(|plane| plane.ridge.as_ref());
        Self {
            sky_top: solid(sky.top),
            sky_middle: shaded(sky.middle),
            sky_horizon: shaded(sky.horizon),
            blush: shaded(sky.blush),
            moon_color: solid(sky.moon_color),
            aurora_color: sky.aurora_color.rgb().extend(if setup.shows_aurora() { sky.aurora_brightness } else { 0.0 }),
            aurora_tips: solid(sky.aurora_tips),
            snow_light: solid(terrain.color),
            snow_shadow: solid(terrain.shadow),
            haze_color: solid(terrain.haze_color),
            lamp_color: solid(setup.config.scene.window_color),
            mean_tint: (snow.colors.iter().map(|color| color.rgb()).sum::<Vec3>() / snow.colors.len() as f32)
                .extend(1.0),
            tints: std::array::from_fn(|index| snow.colors.get(index).copied().map_or(Vec4::ONE, solid)),
            shadows: std::array::from_fn(|index| {
                scene
                    .shadows
                    .get(index)
                    .map_or(Vec4::ZERO, |shadow| Vec4::new(shadow.x, shadow.height, shadow.half_width, 0.0))
            }),
            picture_box: (picture.translation, Vec2::new(picture.x_axis.x, picture.y_axis.y)).into(),
            pixels: Vec2::new(size.width as f32, size.height as f32),
            moon: scene.heavens.moon,
            lamp: scene.lamp.unwrap_or_default(),
            aurora_time: Phase::default(),
            width: scene.width,
            lag: 0.0,
            brightness: display.brightness,
            seed: scene.seed.stream("sky", 0).bits() as u32,
            horizon: far_ridge.map_or(0.0, |ridge| (ridge.middle - 0.05).max(0.0)),
            blush_x: scene.heavens.blush,
            aurora_x: scene.heavens.aurora,
            moon_radius: sky.moon_size / 2.0,
            moon_detail: sky.moon_detail,
            moonlight: setup.shows_moon().into(),
            lamplight: scene.lamp.is_some().into(),
            stars: sky.stars.into(),
            glints: terrain.glints.into(),
            antialias: display.antialias.into(),
            relief: terrain.relief,
            tint_count: snow.colors.len() as u32,
            shadow_count: scene.shadows.len().min(MOST_SHADOWS) as u32,
            crystal_size: snow.crystal_size,
            spin: snow.spin / 360.0 / TICKS_PER_SECOND as f32,
            tumble: snow.tumble,
            streak: snow.streak,
            dust_cell: dust::cell_size(size),
            crystal_count: sprites.crystals,
            clump_count: sprites.clumps,
            padding: [0; 2],
        }
    }
}
