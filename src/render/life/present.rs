//! The moment that a frame shows. `shaders/life/present.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, UVec2, Vec2};

use super::shaders::{GUST_SECONDS, SMOKE_FLOW};
use crate::clock::Phase;
use crate::config::sections::Lighting;
use crate::render::RenderSources;
use crate::scene::heavens::Heavens;
use crate::scene::weather::Outlook;
use crate::sim::wind_seed;

/// From one sweep of the aurora's curtains to the next.
const AURORA_SECONDS: f64 = 75.0;
/// Of a tree's swaying, and of its boughs' trembling.
const STIR_SECONDS: DVec2 = DVec2::new(3.7, 1.45);
/// From one shade that passes over the land to the next.
const PASSING_SECONDS: f64 = 230.0;
/// The share of the light that it takes at its deepest. With less, the brightest snow of a night would stay bright
/// enough to burn into a screen. So much would turn a golden mist grey.
const DEEPEST_PASSING: f32 = 0.36;
const DEEPEST_PASSING_AT_DAWN: f32 = 0.14;
/// The clouds' sheet repeats after this length.
const CLOUD_REPEAT: f64 = 100.0;
/// In a second: how far the strongest wind takes each, and how far it churns in any.
const CLOUD_FLOW: DVec2 = DVec2::new(0.014, 0.0031);
const MIST_FLOW: DVec2 = DVec2::new(0.0007, 0.000_23);
/// The sky has the cloud that the settings give it when this many flakes fall, and is shut by this many times more.
const USUAL_FLAKES: f32 = 11_000.0;
const SHUTTING_SNOW: f32 = 3.2;
/// The share of its cloud that it keeps when no snow falls.
const FAIR_WEATHER: f32 = 0.6;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Present {
    pub gust_time: Phase,
    pub aurora_time: Phase,
    pub moon: Vec2,
    pub cloud_shift: Vec2,
    pub mist_shift: Vec2,
    pub smoke_shift: Vec2,
    pub stir_phases: UVec2,
    pub passing_phase: u32,
    pub moon_phase: f32,
    pub clouds: f32,
    pub cloud_lean: f32,
    pub wind: f32,
    pub gusts: f32,
    pub wind_seed: u32,
    pub has_land: f32,
    pub stirring: f32,
    pub deepest_passing: f32,
}

/// What the present follows from, beside the time and the weather.
pub struct Course {
    heavens: Heavens,
    lighting: Lighting,
    pub moon_phase: f32,
    /// Of the clouds and the aurora, against their usual one.
    sky_pace: f64,
    clouds: f32,
    cloud_lean: f32,
    flakes: f32,
    wind_seed: u32,
    stir_seconds: DVec2,
}

impl Course {
    pub fn new(RenderSources { quality, loaded, scene, painter, .. }: &RenderSources) -> Self {
        Self {
            heavens: scene.heavens,
            lighting: loaded.config.sky.light,
            moon_phase: scene.heavens.moon_phase,
            sky_pace: quality.sky_pace(),
            clouds: painter.subject.sky.clouds,
            cloud_lean: painter.subject.sky.cloud_lean,
            flakes: loaded.config.snow.count as f32,
            wind_seed: wind_seed(&scene.seed),
            stir_seconds: STIR_SECONDS / quality.tree_pace(),
        }
    }

    /// `stirring` is how freely the trees may stir, or none if the land is not painted yet.
    pub fn at(&self, outlook: &Outlook, stirring: Option<f32>) -> Present {
        let seconds = outlook.seconds;
        let blown = DVec2::new(outlook.wind_run, seconds);
        let heaviness = outlook.coming_snow * self.flakes / USUAL_FLAKES;
        let shutting = ((heaviness - 1.0) / (SHUTTING_SNOW - 1.0)).clamp(0.0, 1.0);
        let fair = self.clouds * FAIR_WEATHER.lerp(1.0, heaviness.min(1.0));
        Present {
            gust_time: Phase::after(seconds / GUST_SECONDS),
            aurora_time: Phase::after(seconds * self.sky_pace / AURORA_SECONDS),
            moon: self.heavens.disc_after(self.lighting, seconds),
            cloud_shift: (blown * self.sky_pace * CLOUD_FLOW % CLOUD_REPEAT).as_vec2(),
            mist_shift: (blown * MIST_FLOW).fract().as_vec2(),
            smoke_shift: (seconds * SMOKE_FLOW).fract().as_vec2(),
            stir_phases: ((seconds / self.stir_seconds).fract() * f64::from(u32::MAX)).as_uvec2(),
            passing_phase: ((-seconds / PASSING_SECONDS).rem_euclid(1.0) * f64::from(u32::MAX)) as u32,
            moon_phase: self.moon_phase,
            clouds: if self.clouds > 0.0 { fair.lerp(1.0, shutting) } else { 0.0 },
            cloud_lean: self.cloud_lean * (1.0 - shutting),
            wind: outlook.conditions.wind,
            gusts: outlook.conditions.gusts,
            wind_seed: self.wind_seed,
            has_land: stirring.is_some().into(),
            stirring: stirring.unwrap_or_default(),
            deepest_passing: if self.lighting == Lighting::Sunrise { DEEPEST_PASSING_AT_DAWN } else { DEEPEST_PASSING },
        }
    }
}
