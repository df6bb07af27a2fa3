//! What the simulation's shaders are told. `shaders/shared/` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::clock::{Phase, TICKS_PER_SECOND, ticks_in};
use crate::config::Config;
use crate::geometry::ramp;
use crate::random::Seed;
use crate::scene::depth::{self, Band};
use crate::scene::ground::Ground;
use crate::scene::life::DEEP_SNOW;
use crate::scene::weather::Conditions;

/// Flakes start here, out of sight above the screen.
pub const LAUNCH_HEIGHT: f32 = 1.06;
/// A flake's pace on the screen goes from 1 at the nearest hill to this at no end of distance, so that far snow still falls.
pub const LEAST_PACE: f32 = 0.12;
/// The ticks that a flake spends created, at the least, and melted.
pub const WAITING: u32 = 12;
pub const RECYCLING: u32 = 12;

/// Ticks from one random state of each field to the next. They share no factor, so the three never fall into step.
pub const GUST_PERIOD: u64 = 401;
const EDDY_PERIOD: u64 = 313;
pub const VEIL_PERIOD: u64 = 547;

/// The stages of winter between which scenery comes to hold its snow, as roofs do.
const SNOW_ON_SCENERY: [f32; 2] = [0.2, 0.9];
/// Of the foreground's flakes this share are far enough away to land on the slope, and the rest pass below it.
const ON_THE_SLOPE: f32 = 0.68;

pub fn wind_seed(seed: &Seed) -> u32 {
    seed.stream("wind", 0).bits() as u32
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Moment {
    pub gust_time: Phase,
    pub eddy_time: Phase,
    pub veil_time: Phase,
    pub tick: u32,
    pub intensity: f32,
    pub wind: f32,
    pub gusts: f32,
    pub pellets: f32,
    pub thaw: f32,
    pub holding: Vec2,
}

impl Moment {
    pub fn new(tick: u64, Conditions { intensity, wind, gusts, pellets, thaw, snowed }: Conditions) -> Self {
        let [gust_time, eddy_time, veil_time] =
            [GUST_PERIOD, EDDY_PERIOD, VEIL_PERIOD].map(|period| Phase::at(tick, period));
        let holding = [DEEP_SNOW, SNOW_ON_SCENERY].map(|[starts, ends]| ramp(starts, ends, snowed)).into();
        Self { gust_time, eddy_time, veil_time, tick: tick as u32, intensity, wind, gusts, pellets, thaw, holding }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LayerSettings {
    pub scales: Vec2,
    pub size: Vec2,
    pub speed: Vec2,
    pub sway: Vec2,
    pub sway_period: Vec2,
    pub wind_response: Vec2,
    pub opacity: Vec2,
    pub pellet_size: Vec2,
    pub seed: u32,
    pub wind_seed: u32,
    pub running: u32,
    pub fading: f32,
    pub full_flakes: u32,
    pub rank: u32,
    pub column_count: u32,
    pub ledge_count: u32,
    pub peak: f32,
    pub smallest: f32,
    pub size_bias: f32,
    pub dust_size: f32,
    pub jitter: f32,
    pub rest: u32,
    pub melt: u32,
    pub sink: u32,
    pub typical_life: f32,
    pub deposit: f32,
    pub top_speed: f32,
    pub gravity: f32,
    pub bounce: f32,
    pub eddies: f32,
    pub veils: f32,
    pub drift: f32,
    pub blow_off: f32,
    pub repose: f32,
    pub kept: u32,
    pub stretch: f32,
    pub slope_drop: f32,
    pub padding: f32,
}

impl LayerSettings {
    pub fn new(seed: &Seed, config: &Config, band: Band, ground: &Ground) -> Self {
        let Config { snow, wind, cover, pellets, .. } = config;
        let ticks = |duration| ticks_in(duration).max(1) as u32;
        let rank = band.plane.map_or(0, |plane| plane + 1);
        let second = TICKS_PER_SECOND as f32;

        // Slow flakes take the longest, so it is the mean of one over the speed that counts.
        let slowness =
            (0..16).map(|step| snow.speed.at((f64::from(step) + 0.5) / 16.0).recip()).sum::<f64>() as f32 / 16.0;
        let pace = LEAST_PACE + (1.0 - LEAST_PACE) * (band.scales.x + (band.scales.y - band.scales.x) / 3.0);
        let lying = if ground.mean_height() > 0.0 { ticks(snow.rest) + ticks(snow.melt) } else { 2 };
        let falling = (LAUNCH_HEIGHT - ground.mean_height()) * slowness / pace * second;

        let growth = if ground.holds_snow() { cover.growth } else { 0.0 };
        Self {
            scales: band.scales,
            size: snow.size.ends(),
            speed: snow.speed.ends(),
            sway: snow.sway.ends(),
            sway_period: snow.sway_period.ends() * second,
            wind_response: snow.wind_response.ends(),
            opacity: snow.opacity.ends(),
            pellet_size: pellets.size.ends(),
            seed: seed.stream("flakes", rank).bits() as u32,
            wind_seed: wind_seed(seed),
            running: band.count,
            fading: 1.0,
            full_flakes: band.full_flakes,
            rank: rank as u32,
            column_count: ground.column_count() as u32,
            ledge_count: ground.ledges.len() as u32,
            peak: ground.peak,
            smallest: if rank <= 1 { snow.size.ends().x } else { 0.0 },
            size_bias: snow.size_bias,
            dust_size: depth::dust_size(config),
            jitter: snow.jitter,
            rest: ticks(snow.rest),
            melt: ticks(snow.melt),
            sink: ticks(pellets.sink),
            typical_life: falling + (lying + WAITING + RECYCLING) as f32,
            deposit: growth / (60.0 * second) * ground.column_count() as f32 / band.count.max(1) as f32,
            top_speed: pellets.top_speed,
            gravity: pellets.gravity,
            bounce: pellets.bounce,
            eddies: wind.eddies,
            veils: wind.veils,
            drift: cover.drift,
            blow_off: if rank == 0 { 0.0 } else { cover.blow_off },
            repose: cover.repose.to_radians().tan(),
            kept: 0,
            stretch: 1.0,
            slope_drop: if rank == 0 { ground.mean_height().max(0.0) / ON_THE_SLOPE } else { 0.0 },
            padding: 0.0,
        }
    }
}
