//! Brings on the next landscape without a hitch: it is built on another thread, painted a slice a frame, then faded in.

use std::thread::JoinHandle;

use super::{FrameTime, Landscape, Stage, Timing};
use crate::clock::ticks_in;
use crate::render::Overlay;
use crate::scene::heavens;
use crate::scene::weather::{Conditions, smoothstep};

/// Slices of the next backdrop that are painted in one frame.
const SLICES_A_FRAME: u32 = 2;

pub struct Renewal {
    /// When the last renewal fell due.
    since: u64,
    step: Step,
}

enum Step {
    Waiting,
    Building(JoinHandle<Landscape>),
    Painting(Box<Landscape>),
    Fading(Box<Fade>),
}

struct Fade {
    arriving: Landscape,
    since: u64,
    /// The arriving landscape's frame, to lay over the leaving one's.
    picture: wgpu::Texture,
}

impl Renewal {
    pub fn since(tick: u64) -> Self {
        Self { since: tick, step: Step::Waiting }
    }

    pub fn arriving(&self) -> Option<&Landscape> {
        if let Step::Fading(fade) = &self.step { Some(&fade.arriving) } else { None }
    }

    pub fn arriving_mut(&mut self) -> Option<&mut Landscape> {
        if let Step::Fading(fade) = &mut self.step { Some(&mut fade.arriving) } else { None }
    }

    /// Ends a fade at once. A landscape that cannot be seen yet is dropped, and built again for the new stage.
    pub fn interrupt(&mut self, shown: &mut Landscape) {
        match std::mem::replace(&mut self.step, Step::Waiting) {
            Step::Fading(fade) => *shown = fade.arriving,
            Step::Building(_) | Step::Painting(_) => self.since = 0,
            Step::Waiting => {}
        }
    }

    /// True when a new landscape starts to show.
    pub fn advance(
        &mut self,
        stage: &Stage,
        timing: Timing,
        tick: u64,
        weather: Conditions,
        shown: &mut Landscape,
    ) -> bool {
        let was_arriving = self.arriving().is_some();
        let is_due = stage.setup.config.scene.renew.is_some_and(|renew| tick - self.since >= ticks_in(renew));
        let fade_in = |arriving| {
            let picture = stage.gpu.canvas("arriving", stage.screen.size, stage.screen.format);
            Step::Fading(Box::new(Fade { arriving, since: tick, picture }))
        };
        self.step = match std::mem::replace(&mut self.step, Step::Waiting) {
            Step::Waiting if is_due => {
                self.since = tick;
                let seed = heavens::following(&shown.scene.seed);
                match timing {
                    Timing::Exact => fade_in(Landscape::new(stage, &seed, tick, weather)),
                    Timing::Live => {
                        let stage = stage.clone();
                        let build = move || {
                            let mut landscape = Landscape::new(&stage, &seed, tick, weather);
                            landscape.renderer(&stage);
                            landscape
                        };
                        std::thread::Builder::new()
                            .name("next landscape".into())
                            .spawn(build)
                            .map_or(Step::Waiting, Step::Building)
                    }
                }
            }
            Step::Building(builder) if builder.is_finished() => {
                builder.join().map(Box::new).map_or(Step::Waiting, Step::Painting)
            }
            Step::Painting(mut landscape) => match landscape.renderer(stage).0.backdrop.is_painted() {
                true => fade_in(*landscape),
                false => Step::Painting(landscape),
            },
            Step::Fading(fade) if tick - fade.since >= fade_ticks(stage) => {
                *shown = fade.arriving;
                Step::Waiting
            }
            unchanged => unchanged,
        };
        !was_arriving && self.arriving().is_some()
    }

    pub fn draw(&mut self, stage: &Stage, encoder: &mut wgpu::CommandEncoder, time: FrameTime, target: &wgpu::Texture) {
        match &mut self.step {
            Step::Painting(landscape) => {
                let (renderer, simulation) = landscape.renderer(stage);
                renderer.set_time(&stage.gpu, time.tick, time.blend);
                renderer.backdrop.refresh(encoder, simulation, SLICES_A_FRAME);
            }
            Step::Fading(fade) => {
                fade.arriving.draw(stage, encoder, time, &fade.picture);
                let opacity = smoothstep((time.tick - fade.since) as f32 / fade_ticks(stage) as f32);
                Overlay::new(&stage.gpu, stage.screen.format, &fade.picture).draw(encoder, target, opacity);
            }
            Step::Waiting | Step::Building(_) => {}
        }
    }
}

/// A fade always ends before the next is due.
fn fade_ticks(stage: &Stage) -> u64 {
    let scene = &stage.setup.config.scene;
    ticks_in(scene.renew.map_or(scene.crossfade, |renew| scene.crossfade.min(renew / 2))).max(1)
}
