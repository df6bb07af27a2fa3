//! The sky's colours and what is in it. `shaders/shared/sky.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::light::{Character, Light};
use super::tone::untone;
use crate::config::sections::{Fit, Lighting};
use crate::import::LoadedConfig;
use crate::scene::{Scene, scenery};

/// Clouds keep to the moon's side of the sky by this much, so as not to hide an aurora.
const CLOUD_LEAN: f32 = 2.2;
const MOON_HALO_TINT: Vec3 = Vec3::new(0.6, 0.9, 1.3);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Sky {
    pub top: Vec3,
    pub stars: f32,
    pub middle: Vec3,
    pub is_verbatim: f32,
    pub horizon: Vec3,
    pub blush_x: f32,
    pub blush: Vec3,
    pub moon_radius: f32,
    pub halo: Vec3,
    pub moon_detail: f32,
    pub cloud_light: Vec3,
    pub clouds: f32,
    pub cloud_shade: Vec3,
    pub cloud_lean: f32,
    pub moon_color: Vec3,
    pub has_moon: f32,
    pub aurora_color: Vec3,
    pub aurora_brightness: f32,
    pub aurora_tips: Vec3,
    pub aurora_x: f32,
    pub picture_box: Vec4,
    pub fill_box: Vec4,
    pub moon: Vec2,
    pub is_mirrored: f32,
    pub picture_dimming: f32,
}

impl Sky {
    pub fn new(loaded: &LoadedConfig, scene: &Scene, light: &Light) -> Self {
        let (sky, heavens) = (&loaded.config.sky, &scene.heavens);
        let character = Character::of(sky.light);
        let is_verbatim = loaded.sky.is_some() || !sky.gradient;
        let box_for = |fit| {
            let placed =
                loaded.sky.as_ref().map(|picture| scenery::fitted(picture, fit, scene.width)).unwrap_or_default();
            Vec4::from((placed.translation, Vec2::new(placed.x_axis.x, placed.y_axis.y)))
        };
        let (picture_box, covering) = (box_for(loaded.fit()), box_for(Fit::Crop));
        // Night air scatters the moon's blue.
        let tint = if sky.light == Lighting::Moonlight { MOON_HALO_TINT } else { Vec3::ONE };
        let middle = untone(sky.shade(sky.middle));
        Self {
            top: untone(sky.top),
            middle,
            horizon: untone(sky.shade(sky.horizon)),
            blush: untone(sky.shade(sky.blush)),
            blush_x: heavens.blush,
            stars: (sky.stars && loaded.sky.is_none()).into(),
            is_verbatim: is_verbatim.into(),
            is_mirrored: scene.layout.as_ref().is_some_and(|layout| layout.has_water()).into(),
            picture_box,
            fill_box: if loaded.fit() == Fit::Auto && picture_box != covering { covering } else { Vec4::ZERO },
            has_moon: loaded.shows_moon().into(),
            moon: heavens.disc(sky.light),
            moon_radius: sky.moon_size / 2.0,
            moon_detail: sky.moon_detail,
            moon_color: sky.moon_color.rgb(),
            halo: if loaded.shows_moon() { character.halo * light.sun * tint } else { Vec3::ZERO },
            clouds: if is_verbatim { 0.0 } else { sky.clouds },
            cloud_light: character.cloud_light * light.sun,
            cloud_shade: character.cloud_shade * middle,
            cloud_lean: if sky.aurora { CLOUD_LEAN.copysign(heavens.moon.x - heavens.aurora) } else { 0.0 },
            aurora_color: sky.aurora_color.rgb(),
            aurora_tips: sky.aurora_tips.rgb(),
            aurora_brightness: if loaded.shows_aurora() { sky.aurora_brightness } else { 0.0 },
            aurora_x: heavens.aurora,
            picture_dimming: sky.dim,
        }
    }
}
