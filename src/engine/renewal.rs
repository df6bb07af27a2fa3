//! Brings on the next landscape, or the same in another light, without a hitch: it is built on another thread, painted
//! ahead, and then faded in.

use std::thread::JoinHandle;

use super::{EngineInputs, FrameTime, Landscape, Now, Timing};
use crate::clock::{TICKS_PER_SECOND, ticks_in};
use crate::geometry::smoothstep;
use crate::random::Seed;
use crate::render::{Overlay, Pace};
use crate::scene::heavens;

/// Work on the next landscape starts this many ticks before it is due, or half way there if that is later.
const LEAD: u64 = 90 * TICKS_PER_SECOND;

pub struct Renewal {
    /// When the last new landscape began to show.
    since: u64,
    step: Successor,
}

enum Successor {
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
    overlay: Overlay,
}

impl Renewal {
    pub fn since(tick: u64) -> Self {
        Self { since: tick, step: Successor::Waiting }
    }

    pub fn arriving(&self) -> Option<&Landscape> {
        if let Successor::Fading(fade) = &self.step { Some(&fade.arriving) } else { None }
    }

    pub fn arriving_mut(&mut self) -> Option<&mut Landscape> {
        if let Successor::Fading(fade) = &mut self.step { Some(&mut fade.arriving) } else { None }
    }

    /// The next landscape, while it is being painted.
    pub fn upcoming(&mut self) -> Option<&mut Landscape> {
        if let Successor::Painting(landscape) = &mut self.step { Some(landscape) } else { None }
    }

    pub fn is_painting(&self) -> bool {
        matches!(&self.step, Successor::Painting(landscape) if !landscape.is_finished())
    }

    /// Ends a fade at once. A landscape that cannot be seen yet is dropped, and built again for the new inputs.
    pub fn interrupt(&mut self, shown: &mut Landscape) {
        if let Successor::Fading(fade) = std::mem::replace(&mut self.step, Successor::Waiting) {
            *shown = fade.arriving;
        }
    }

    /// True when a new landscape starts to show.
    pub fn advance(&mut self, inputs: &EngineInputs, timing: Timing, now: Now, shown: &mut Landscape) -> bool {
        let was_arriving = self.arriving().is_some();
        let (waited, renew) = (now.tick - self.since, inputs.loaded.config.scene.renew.map(ticks_in));
        let is_due = renew.is_some_and(|renew| waited >= renew);
        let is_near = renew.is_some_and(|renew| waited >= renew - LEAD.min(renew / 2));
        let (seed, slide) = (&shown.scene.seed, shown.slide);
        let coming = |is_new: bool| if is_new { (heavens::following(seed), slide + 1) } else { (seed.clone(), slide) };
        let is_stale = shown.is_in_the_wrong_light(inputs, now);
        self.step = match std::mem::replace(&mut self.step, Successor::Waiting) {
            Successor::Waiting if timing == Timing::Exact && (is_due || is_stale) => {
                let (seed, slide) = coming(is_due);
                self.fade_in(inputs, now, shown, Landscape::showing(inputs, &seed, slide, now, Pace::AtOnce))
            }
            Successor::Waiting if timing == Timing::Live && (is_near || is_stale) && shown.is_finished() => {
                let (seed, slide) = coming(is_near);
                shown.easel(inputs).drop_maps();
                build_ahead(inputs.clone(), seed, slide, now)
            }
            Successor::Building(builder) if builder.is_finished() => {
                builder.join().map(Box::new).map_or(Successor::Waiting, Successor::Painting)
            }
            // The clock has moved on, or has been set.
            Successor::Painting(landscape) if landscape.is_in_the_wrong_light(inputs, now) => Successor::Waiting,
            Successor::Painting(mut landscape)
                if landscape.is_finished() && (is_due || landscape.scene.seed == shown.scene.seed) =>
            {
                landscape.go_live();
                self.fade_in(inputs, now, shown, *landscape)
            }
            Successor::Fading(fade) if now.tick - fade.since >= fade_ticks(inputs) => {
                *shown = fade.arriving;
                Successor::Waiting
            }
            unchanged => unchanged,
        };
        !was_arriving && self.arriving().is_some()
    }

    pub fn draw(
        &mut self,
        inputs: &EngineInputs,
        encoder: &mut wgpu::CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        if let Successor::Fading(fade) = &mut self.step {
            fade.arriving.draw(inputs, encoder, time, &fade.picture);
            let opacity = smoothstep((time.now.tick - fade.since) as f32 / fade_ticks(inputs) as f32);
            fade.overlay.draw(encoder, target, opacity);
        }
    }

    fn fade_in(&mut self, inputs: &EngineInputs, now: Now, leaving: &Landscape, mut arriving: Landscape) -> Successor {
        if arriving.scene.seed == leaving.scene.seed {
            arriving.take_over_snow(inputs, now, leaving);
        } else {
            self.since = now.tick;
            arriving.set_clocks(inputs, now);
        }
        let picture = inputs.gpu.canvas("arriving", inputs.screen.size, inputs.screen.format);
        let overlay = Overlay::new(&inputs.gpu, inputs.screen.format, &picture);
        Successor::Fading(Box::new(Fade { arriving, since: now.tick, picture, overlay }))
    }
}

fn build_ahead(inputs: EngineInputs, seed: Seed, slide: usize, now: Now) -> Successor {
    let build = move || {
        let mut landscape = Landscape::showing(&inputs, &seed, slide, now, Pace::AtOnce);
        landscape.renderer(&inputs);
        landscape
    };
    std::thread::Builder::new()
        .name("next landscape".into())
        .spawn(build)
        .map_or(Successor::Waiting, Successor::Building)
}

/// A fade always ends before the next is due.
fn fade_ticks(inputs: &EngineInputs) -> u64 {
    let scene = &inputs.loaded.config.scene;
    ticks_in(scene.renew.map_or(scene.crossfade, |renew| scene.crossfade.min(renew / 2))).max(1)
}
