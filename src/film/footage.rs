//! Frames of the landscape or of the snow alone, straight on or in a loop.

use image::{DynamicImage, Rgb, RgbaImage};

use super::looping::Loop;
use crate::clock::TICKS_PER_SECOND;
use crate::engine::{BareSnow, Engine, EngineInputs, Timing};
use crate::geometry::smoothstep;
use crate::gpu::{begin_pass, view_of};
use crate::host::offscreen;
use crate::render::Blit;
use crate::scene::LandscapeName;

/// At the end of a loop, all but the snow dissolves into its start over this many ticks, or half of the loop.
const DISSOLVE: u64 = 3 * TICKS_PER_SECOND;

/// A tick, and how far the moment lies from the tick before to that one.
#[derive(Clone, Copy)]
pub struct FrameMoment {
    pub tick: u64,
    pub blend: f32,
}

impl FrameMoment {
    pub fn after(ticks: f64) -> Self {
        // A whole number of ticks that rounding has nudged stays whole.
        let tick = (ticks - 1e-6).ceil().max(0.0);
        Self { tick: tick as u64, blend: (1.0 - (tick - ticks) as f32).min(1.0) }
    }
}

/// What is filmed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shoot {
    Landscape,
    SnowAlone,
}

enum Filmed {
    Landscape(Box<Engine>),
    SnowAlone(Box<BareSnow>),
}

pub struct Footage {
    inputs: EngineInputs,
    subject: Filmed,
    tick: u64,
    /// With its length in ticks. It starts at `tick`.
    looping: Option<(Loop, u64)>,
    frame: wgpu::Texture,
    /// Where the start of a loop is drawn, and what lays that over its end.
    dissolve: Option<(wgpu::Texture, Blit)>,
}

impl Footage {
    pub fn new(inputs: EngineInputs, name: &LandscapeName, shoot: Shoot) -> Self {
        let subject = match shoot {
            Shoot::Landscape => Filmed::Landscape(Engine::new(inputs.clone(), name, 0, Timing::Exact).into()),
            Shoot::SnowAlone => {
                Filmed::SnowAlone(BareSnow::new(&inputs, BareSnow::loaded(&inputs, name, 0), name, 0, None).into())
            }
        };
        let frame = inputs.gpu.canvas("frame", inputs.screen.size, inputs.screen.format);
        Self { inputs, subject, tick: 0, looping: None, frame, dissolve: None }
    }

    /// The landscape on show, and how many flakes run.
    pub fn showing(&self) -> (&LandscapeName, u32) {
        match &self.subject {
            Filmed::Landscape(engine) => (engine.name(), engine.landscape().simulation.running()),
            Filmed::SnowAlone(snow) => (&snow.name, snow.simulation.running()),
        }
    }

    /// Calls `progress` now and then on the way, with the tick.
    pub fn run_to(&mut self, tick: u64, progress: impl FnMut(&Self, u64)) -> anyhow::Result<()> {
        let advance = |footage: &mut Self, encoder: &mut _, ticks: std::ops::Range<u64>| {
            footage.tick = ticks.end;
            match &mut footage.subject {
                Filmed::Landscape(engine) => engine.advance(encoder, ticks.end - ticks.start),
                Filmed::SnowAlone(snow) => ticks.for_each(|tick| snow.step(&footage.inputs, encoder, tick + 1)),
            }
        };
        let (gpu, ticks) = (self.inputs.gpu.clone(), self.tick..tick);
        offscreen::run_ticks(&gpu, self, ticks, advance, progress)
    }

    /// From here on it is a loop of so many ticks, and does not run on.
    pub fn begin_loop(&mut self, ticks: u64, progress: impl FnMut()) -> anyhow::Result<()> {
        let snow = match &mut self.subject {
            Filmed::Landscape(engine) => Loop::taking_over(engine, ticks, progress),
            Filmed::SnowAlone(snow) => Loop::of_bare_snow(snow, &self.inputs, self.tick, ticks, progress),
        };
        self.looping = Some((snow?, ticks));
        Ok(())
    }

    /// Unless it is a loop, it has been run to the moment's tick.
    pub fn frame(&mut self, FrameMoment { tick, blend }: FrameMoment) -> anyhow::Result<DynamicImage> {
        let (EngineInputs { gpu, screen, .. }, frame, into_loop) = (&self.inputs, &self.frame, tick - self.tick);
        match (&mut self.subject, &self.looping) {
            (Filmed::Landscape(engine), None) => offscreen::draw(engine, frame, blend)?,
            (Filmed::Landscape(engine), &Some((_, length))) => {
                let dissolve = DISSOLVE.min(length / 2);
                engine.skip_to(tick + dissolve);
                offscreen::draw(engine, frame, blend)?;
                if let Some(dissolved) = (into_loop + dissolve).checked_sub(length).filter(|&ticks| ticks > 0) {
                    let (start, blit) = self.dissolve.get_or_insert_with(|| {
                        let start = gpu.canvas("start", screen.size, screen.format);
                        let blit = Blit::new(gpu, screen.format, &start);
                        (start, blit)
                    });
                    engine.skip_to(self.tick + dissolved);
                    offscreen::draw(engine, start, blend)?;
                    let share = smoothstep(dissolved as f32 / dissolve as f32);
                    gpu.submit("dissolve", |encoder| blit.draw(encoder, frame, share));
                }
            }
            (Filmed::SnowAlone(snow), looping) => {
                snow.look.set_blend(blend);
                gpu.submit("snow", |encoder| {
                    let pass = &mut begin_pass(
                        encoder,
                        "snow",
                        &[&view_of(frame)],
                        wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    );
                    if looping.is_none() {
                        snow.flakes.draw(pass, &snow.simulation);
                    }
                });
            }
        }
        if let Some((snow, _)) = &mut self.looping {
            snow.draw(gpu, into_loop, frame)?;
        }
        Ok(match &self.subject {
            Filmed::Landscape(_) => gpu.read_picture::<Rgb<u8>>(frame)?.into(),
            Filmed::SnowAlone(snow) => {
                with_straight_alpha(gpu.read_picture(frame)?, snow.config.snow.colors[0].0).into()
            }
        })
    }
}

/// Clear pixels get the colour of snow. Black would seep into the flakes' rims when a film is compressed or scaled.
fn with_straight_alpha(mut picture: RgbaImage, snow: [u8; 3]) -> RgbaImage {
    for [color @ .., alpha] in picture.as_chunks_mut::<4>().0 {
        let straight =
            |channel: u8| ((u16::from(channel) * 255 + u16::from(*alpha) / 2) / u16::from(*alpha)).min(255) as u8;
        *color = if *alpha == 0 { snow } else { color.map(straight) };
    }
    picture
}
