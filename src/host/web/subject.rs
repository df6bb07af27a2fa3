//! What a canvas shows: a landscape, or only snow.

use std::time::Duration;

use super::Settings;
use super::canvas::Canvas;
use crate::clock::Ticker;
use crate::config::Config;
use crate::engine::{BareSnow, Engine, EngineInputs, Timing};
use crate::gpu::{AdapterKind, begin_pass, view_of};
use crate::host::live::driver::Driver;
use crate::render::Flakes;
use crate::scene::LandscapeName;

/// Jobs of painting for each refresh, when there are no frames to keep smooth or they are slow anyway.
const JOBS_IN_HASTE: u32 = 16;

pub struct Subject {
    timing: Timing,
    shown: Shown,
    /// Whether a still is on the canvas.
    is_drawn: bool,
}

enum Shown {
    Landscape(Box<Engine>, Driver),
    SnowAlone(Box<SnowAlone>),
}

struct SnowAlone {
    inputs: EngineInputs,
    snow: BareSnow,
    /// They let it show on a white page.
    halos: Flakes,
    tick: u64,
    ticker: Ticker,
}

impl Subject {
    pub fn landscape(inputs: EngineInputs, name: &LandscapeName, timing: Timing, before: Option<Self>) -> Self {
        let shown = match before {
            Some(Self { timing: Timing::Live, shown: Shown::Landscape(mut engine, driver), .. })
                if timing == Timing::Live =>
            {
                let is_same = inputs.loaded.config == engine.inputs().loaded.config;
                engine.follow(
                    &if is_same { engine.inputs().loaded.clone() } else { inputs.loaded },
                    inputs.screen.size,
                    name,
                );
                Shown::Landscape(engine, driver)
            }
            _ => Shown::Landscape(Engine::new(inputs, name, 0, timing).into(), Driver::default()),
        };
        Self { timing, shown, is_drawn: false }
    }

    pub fn snow_alone(inputs: EngineInputs, name: &LandscapeName, timing: Timing, before: Option<Self>) -> Self {
        let before =
            before.and_then(|before| if let Shown::SnowAlone(alone) = before.shown { Some(alone) } else { None });
        let tick = before.as_ref().map_or(0, |before| before.tick);
        let snow = BareSnow::new(
            &inputs,
            BareSnow::loaded(&inputs, name, tick),
            name,
            tick,
            before.as_ref().map(|before| &before.snow),
        );
        let halos = snow.look.halos(&snow.config, &snow.simulation);
        let shown = Shown::SnowAlone(SnowAlone { inputs, snow, halos, tick, ticker: Ticker::default() }.into());
        Self { timing, shown, is_drawn: false }
    }

    pub fn name(&self) -> &LandscapeName {
        match &self.shown {
            Shown::Landscape(engine, _) => engine.name(),
            Shown::SnowAlone(alone) => &alone.snow.name,
        }
    }

    pub fn config(&self) -> &Config {
        match &self.shown {
            Shown::Landscape(engine, _) => &engine.inputs().loaded.config,
            Shown::SnowAlone(alone) => &alone.snow.config,
        }
    }

    pub fn landmarks(&self) -> Settings {
        let name = self.name();
        let opens_bare = match &self.shown {
            Shown::Landscape(engine, _) => engine.inputs().winter_for(&name.seed, self.config()).is_passing(),
            Shown::SnowAlone(_) => false,
        };
        let season = opens_bare.then(|| ("scene.season".into(), "first-snow".into()));
        [("seed".into(), name.seed.to_string()), ("place".into(), name.place.name().into())]
            .into_iter()
            .chain(season)
            .collect()
    }

    pub fn is_settled(&self) -> bool {
        match (&self.shown, self.timing) {
            (Shown::Landscape(engine, _), Timing::Live) => engine.is_settled(),
            _ => self.is_drawn,
        }
    }

    /// The one that comes `elapsed` after the last, which took `cost` of its `period`.
    pub fn frame(
        &mut self,
        canvas: &Canvas,
        elapsed: Duration,
        cost: Duration,
        period: Duration,
    ) -> anyhow::Result<()> {
        match (&mut self.shown, self.timing) {
            (Shown::Landscape(engine, driver), Timing::Live) => {
                driver.begin_frame();
                canvas.draw(|encoder, target| driver.draw(engine, encoder, elapsed, target))?;
                driver.end_frame(engine, cost, period);
                if canvas.gpu.kind == AdapterKind::Software && engine.is_painting_in_view() {
                    engine.paint(JOBS_IN_HASTE);
                }
            }
            (Shown::Landscape(engine, _), Timing::Exact) if engine.is_painting() => _ = engine.paint(JOBS_IN_HASTE),
            (Shown::SnowAlone(alone), Timing::Live) => {
                let ticks = alone.ticker.ticks_after(elapsed);
                self.draw(canvas, ticks)?;
            }
            (_, Timing::Exact) => self.draw(canvas, 0)?,
        }
        Ok(())
    }

    /// Draws the moment so many ticks on.
    pub fn draw(&mut self, canvas: &Canvas, ticks: u64) -> anyhow::Result<()> {
        self.is_drawn = true;
        canvas.draw(|encoder, target| match &mut self.shown {
            Shown::Landscape(engine, _) => {
                engine.advance(encoder, ticks);
                engine.draw(encoder, target, 1.0);
            }
            Shown::SnowAlone(alone) => alone.draw(encoder, target, ticks),
        })
    }
}

impl SnowAlone {
    fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture, ticks: u64) {
        (1..=ticks).for_each(|later| self.snow.step(&self.inputs, encoder, self.tick + later));
        self.tick += ticks;
        self.snow.look.set_blend(self.ticker.blend());
        let pass = &mut begin_pass(encoder, "snow", &[&view_of(target)], wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        self.halos.draw(pass, &self.snow.simulation);
        self.snow.flakes.draw(pass, &self.snow.simulation);
    }
}
