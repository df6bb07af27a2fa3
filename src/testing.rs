//! What the tests inside the crate share.

use std::sync::{Arc, LazyLock, Mutex};

use image::RgbImage;
use proptest::test_runner::{Config as Cases, RngSeed};

use crate::clock::TICKS_PER_SECOND;
use crate::config::{Config, Sources};
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::host::offscreen::{self, Offscreen};
use crate::import::{Importer, LoadedConfig};
use crate::random::Seed;
use crate::scene::LandscapeName;
use crate::scene::Scene;
use crate::scene::ground::Ledge;
use crate::sim::{Cover, Flake, Layer};
use crate::workers::{Work, Workers};

/// One pixel at 1080p, in world units.
pub const PIXEL: f32 = 1.0 / 1080.0;
pub const SECOND: u64 = TICKS_PER_SECOND;
pub const TINY: Viewport = Viewport { width: 320, height: 180 };
pub const SMALL: Viewport = Viewport { width: 640, height: 360 };
pub const FULL_HD: Viewport = Viewport { width: 1920, height: 1080 };

/// Settings for one hill and one layer of flakes that fall straight down.
pub const STILL_AIR: &str = "preset=classic; wind.speed=0; snow.sway=0; snow.jitter=0";

/// The night, with no land to paint.
pub const HILL_ALONE: &str = "terrain.ridges=1; scene.firs=false; scene.cabin=false";

/// The same cases on every run.
pub fn seeded_cases(cases: u32) -> Cases {
    Cases { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Cases::default() }
}

/// One device for all tests, so that each shader is compiled once. Without an adapter they fail.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| crate::gpu::Drivers::default().open(None).unwrap());
    &GPU
}

/// Settings as `--set` takes them, with semicolons between.
#[track_caller]
pub fn config(settings: &str) -> Config {
    let sets = settings.split(';').map(str::trim).filter(|set| !set.is_empty()).map(str::to_owned).collect();
    let (config, faults) = Sources { sets, ..Sources::default() }.load();
    assert!(faults.is_empty(), "{faults:?}");
    config
}

#[track_caller]
pub fn loaded(settings: &str) -> LoadedConfig {
    let mut faults = Vec::new();
    let loaded = Importer::default().import(config(settings), &mut faults);
    assert!(faults.is_empty(), "{faults:?}");
    loaded
}

pub fn name(text: &str) -> LandscapeName {
    LandscapeName::of(seed(text))
}

pub fn seed(text: &str) -> Seed {
    Seed::parse(text).unwrap()
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + f64::from(value), count + 1));
    assert!(count > 0, "there is nothing to take the mean of");
    (sum / f64::from(count)) as f32
}

/// How many pixels differ by more than `levels` in some channel.
pub fn differing_pixels(a: &RgbImage, b: &RgbImage, levels: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > levels)).count()
}

/// Workers that do nothing until they are told to.
#[derive(Default)]
pub struct HeldWork(Arc<Mutex<Vec<Work>>>);

impl HeldWork {
    pub fn workers(&self) -> Workers {
        let held = self.0.clone();
        Workers::new(move |_, work| held.lock().unwrap().push(work))
    }

    pub fn run(&self) {
        let held = std::mem::take(&mut *self.0.lock().unwrap());
        held.into_iter().for_each(|work| work());
    }
}

/// The real engine on the real shaders, with its buffers laid open. Unless the settings name a seed it is 7.
pub struct Snowfall(pub Offscreen);

impl Snowfall {
    #[track_caller]
    pub fn new(settings: &str) -> Self {
        Self::of(loaded(settings), SMALL, 0)
    }

    pub fn of(loaded: LoadedConfig, size: Viewport, tick: u64) -> Self {
        let seed = loaded.config.general.seed.clone().unwrap_or_else(|| seed("7"));
        let name = LandscapeName::given(seed, &loaded.config);
        Self(Offscreen::new(offscreen::inputs(gpu(), loaded, size), &name, tick))
    }

    pub fn run(&mut self, ticks: u64) -> &mut Self {
        self.0.run_to(self.0.engine.tick() + ticks, |_| ()).unwrap();
        self
    }

    pub fn picture(&mut self) -> RgbImage {
        self.0.picture().unwrap()
    }

    pub fn scene(&self) -> &Scene {
        &self.0.engine.landscape().scene
    }

    pub fn layers(&self) -> &[Layer] {
        &self.0.engine.landscape().simulation.layers
    }

    pub fn hill_at(&self, x: f32) -> f32 {
        self.scene().hill.as_ref().unwrap().height_at(x)
    }

    /// The nearest layer's.
    pub fn flakes(&self) -> Vec<Flake> {
        self.flakes_of(0)
    }

    pub fn flakes_of(&self, layer: usize) -> Vec<Flake> {
        self.layers()[layer].flakes.read(gpu()).unwrap()
    }

    pub fn all_flakes(&self) -> Vec<Flake> {
        (0..self.layers().len()).flat_map(|layer| self.flakes_of(layer)).collect()
    }

    pub fn set_flakes(&self, layer: usize, flakes: &[Flake]) {
        gpu().queue.write_buffer(&self.layers()[layer].flakes.buffer, 0, bytemuck::cast_slice(flakes));
    }

    /// Runs tick by tick, and shows `watch` each flake of the nearest layer before and after each.
    pub fn watch(&mut self, ticks: u64, mut watch: impl FnMut(&Flake, &Flake)) {
        let mut before = self.flakes();
        for _ in 0..ticks {
            let after = self.run(1).flakes();
            before.iter().zip(&after).for_each(|(before, after)| watch(before, after));
            before = after;
        }
    }

    pub fn cover_of(&self, layer: usize) -> Vec<(Ledge, Cover)> {
        let layer = &self.layers()[layer];
        layer.ground.ledges.iter().copied().zip(gpu().read_buffer(&layer.buffers.cover).unwrap()).collect()
    }

    pub fn set_depths(&self, depth: impl Fn(&Ledge) -> f32) {
        let layer = &self.layers()[0];
        let cover: Vec<_> =
            layer.ground.ledges.iter().map(|ledge| Cover { depth: depth(ledge), fresh: 0.0, landed: 0 }).collect();
        gpu().queue.write_buffer(&layer.buffers.cover, 0, bytemuck::cast_slice(&cover));
    }

    /// The mean depth on those of the nearest layer's ledges that `chosen` picks.
    pub fn depth_where(&self, chosen: impl Fn(&Ledge) -> bool) -> f32 {
        mean(self.cover_of(0).iter().filter(|(ledge, _)| chosen(ledge)).map(|(_, cover)| cover.depth))
    }
}
