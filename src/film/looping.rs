//! Snow that repeats exactly, with no flake faded in or out.
//!
//! Flakes are launched for one lap only, and followed until the last has melted. A frame then shows every lap of their
//! lives at once, each as a cohort. At the end of the loop each cohort is where the next older one began.

use anyhow::ensure;

use crate::config::Config;
use crate::engine::{BareSnow, Engine, EngineInputs, Landscape};
use crate::gpu::{Gpu, draw_over};
use crate::render::Flakes;
use crate::scene::Scene;
use crate::scene::weather::{Conditions, Weather};
use crate::sim::{MOST_QUEUED_TICKS, Simulation, State};

const MOST_COHORTS: usize = 120;
/// In all cohorts together: a gibibyte of them.
const MOST_FLAKES: usize = 1 << 25;

#[derive(Debug, thiserror::Error)]
#[error(
    "--loop needs a longer --duration: a flake may live for at most {0} rounds of the loop at this snow.count, \
     and these are slower or rest for longer"
)]
pub struct TooShort(usize);

/// The air of one lap. It runs forwards for half of that and then back, and so ends as it began.
struct Lap {
    weather: Weather,
    start: u64,
    ticks: u64,
}

impl Lap {
    /// Runs the tick that ends so many into the lap.
    fn step(&self, gpu: &Gpu, cohort: &Simulation, tick: u64, launches: bool) {
        let air = self.start + tick.min(self.ticks - tick);
        let weather = self.weather.at(air);
        let intensity = if launches { weather.intensity } else { 0.0 };
        gpu.submit("tick", |encoder| {
            cohort.set_moment(gpu, encoder, air, Conditions { intensity, thaw: 0.0, ..weather });
            cohort.record_step(encoder, tick);
        });
    }
}

/// What a loop's snow falls in.
struct Snowing<'a> {
    gpu: &'a Gpu,
    config: Config,
    scene: &'a Scene,
    weather: &'a Weather,
}

impl Snowing<'_> {
    /// Youngest first. They land on the cover of `lying`, which stays as it is.
    fn cohorts(
        mut self,
        lying: &Simulation,
        start: u64,
        ticks: u64,
        mut progress: impl FnMut(),
    ) -> anyhow::Result<Vec<Simulation>> {
        let (gpu, lap) = (self.gpu, Lap { weather: self.weather.clone(), start, ticks });
        let calm = Conditions { intensity: 0.0, ..self.weather.at(start) };
        let most = MOST_COHORTS.min(MOST_FLAKES / lying.running().max(1) as usize);
        let cover = &mut self.config.cover;
        (cover.growth, cover.drift) = (0.0, 0.0);
        let copy_of =
            |config: &Config, before: &Simulation| Simulation::new(gpu, self.scene, config, start, calm, Some(before));
        let mut no_flakes = self.config.clone();
        no_flakes.snow.count = 0;

        let (mut cohorts, mut latest) = (Vec::new(), copy_of(&no_flakes, lying));
        while cohorts.is_empty() || has_flakes_about(gpu, &latest)? {
            ensure!(cohorts.len() < most, TooShort(most));
            cohorts.push(copy_of(&self.config, &latest));
            latest = copy_of(&self.config, &latest);
            for tick in 1..=ticks {
                lap.step(gpu, &latest, tick, cohorts.len() == 1);
                if tick.is_multiple_of(MOST_QUEUED_TICKS) {
                    gpu.finish().map(|()| progress())?;
                }
            }
        }
        Ok(cohorts)
    }
}

fn has_flakes_about(gpu: &Gpu, simulation: &Simulation) -> anyhow::Result<bool> {
    for layer in &simulation.layers {
        if layer.flakes.read(gpu)?.iter().any(|flake| !matches!(flake.state(), State::Created | State::Melted)) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub struct Loop {
    /// Youngest first.
    cohorts: Vec<(Flakes, Simulation)>,
    lap: Lap,
    tick: u64,
}

impl Loop {
    /// Stops an engine's own flakes and any cross-fade. The loop is drawn over its frames in their place.
    pub fn taking_over(engine: &mut Engine, ticks: u64, progress: impl FnMut()) -> anyhow::Result<Self> {
        engine.end_fade();
        let (Landscape { loaded, scene, weather, simulation, .. }, start) = (engine.landscape(), engine.tick());
        let snowing = Snowing { gpu: engine.gpu(), config: engine.inputs().fitting(&loaded.config), scene, weather };
        let (cohorts, weather) = (snowing.cohorts(simulation, start, ticks, progress)?, weather.clone());
        engine.thin_to(0.0);
        Ok(Self::new(cohorts, weather, start, ticks, |cohort| engine.flakes_of(cohort)))
    }

    /// Of the same snow as `snow`, from the tick `start`.
    pub fn of_bare_snow(
        snow: &BareSnow,
        inputs: &EngineInputs,
        start: u64,
        ticks: u64,
        progress: impl FnMut(),
    ) -> anyhow::Result<Self> {
        let BareSnow { config, scene, weather, simulation, look, .. } = snow;
        let snowing = Snowing { gpu: &inputs.gpu, config: config.clone(), scene, weather };
        let cohorts = snowing.cohorts(simulation, start, ticks, progress)?;
        Ok(Self::new(cohorts, weather.clone(), start, ticks, |cohort| look.flakes(config, cohort)))
    }

    fn new(
        cohorts: Vec<Simulation>,
        weather: Weather,
        start: u64,
        ticks: u64,
        mut flakes_of: impl FnMut(&Simulation) -> Flakes,
    ) -> Self {
        let cohorts = cohorts.into_iter().map(|cohort| (flakes_of(&cohort), cohort));
        Self { cohorts: cohorts.collect(), lap: Lap { weather, start, ticks }, tick: 0 }
    }

    /// Goes on to this tick of the loop, and draws over what `target` holds.
    pub fn draw(&mut self, gpu: &Gpu, tick: u64, target: &wgpu::Texture) -> anyhow::Result<()> {
        while self.tick < tick.min(self.lap.ticks) {
            self.tick += 1;
            for (age, (_, cohort)) in self.cohorts.iter().enumerate() {
                self.lap.step(gpu, cohort, self.tick, age == 0);
            }
            gpu.finish()?;
        }
        gpu.submit("cohorts", |encoder| {
            let pass = &mut draw_over(encoder, "cohorts", &[target]);
            self.cohorts.iter().for_each(|(flakes, cohort)| flakes.draw(pass, cohort));
        });
        Ok(())
    }
}
