//! Brings on the next landscape, or the same in another light, without a hitch: it is built by a worker, painted
//! ahead, and then faded in.

use wgpu::CommandEncoder;

use super::landscape::PreparedScene;
use super::{EngineInputs, FrameTime, Landscape, Now, Timing};
use crate::clock::{TICKS_PER_SECOND, ticks_in};
use crate::geometry::smoothstep;
use crate::render::Blit;
use crate::scene::LandscapeName;

use crate::workers::{Interest, Task, Weight};

/// Work on the next landscape starts this many ticks before it is due, or half way there if that is later.
const LEAD: u64 = 90 * TICKS_PER_SECOND;
/// A landscape that someone has asked for fades in over this many ticks.
const QUICK_FADE: u64 = 40;

pub struct Renewal {
    /// When the last new landscape began to show.
    since: u64,
    step: Successor,
    /// Whether the successor is the same landscape in another light.
    is_relit: bool,
    /// One that someone has asked for, while it is being built.
    wanted: Option<(LandscapeName, Task<PreparedScene>)>,
}

enum Successor {
    Waiting,
    Building(Task<PreparedScene>),
    Painting(Box<Landscape>),
    Fading(Box<Fade>),
}

struct Fade {
    arriving: Landscape,
    since: u64,
    ticks: u64,
    /// The arriving landscape's frame, to lay over the leaving one's.
    picture: wgpu::Texture,
    blit: Blit,
}

impl Renewal {
    pub fn since(tick: u64) -> Self {
        Self { since: tick, step: Successor::Waiting, is_relit: false, wanted: None }
    }

    pub fn arriving(&self) -> Option<&Landscape> {
        if let Successor::Fading(fade) = &self.step { Some(&fade.arriving) } else { None }
    }

    pub fn arriving_mut(&mut self) -> Option<&mut Landscape> {
        if let Successor::Fading(fade) = &mut self.step { Some(&mut fade.arriving) } else { None }
    }

    /// The next landscape, from when its painting starts until it has wholly replaced the last.
    pub fn next(&self) -> Option<&Landscape> {
        if let Successor::Painting(landscape) = &self.step { Some(landscape) } else { self.arriving() }
    }

    pub fn next_mut(&mut self) -> Option<&mut Landscape> {
        match &mut self.step {
            Successor::Painting(landscape) => Some(landscape),
            Successor::Fading(fade) => Some(&mut fade.arriving),
            Successor::Waiting | Successor::Building(_) => None,
        }
    }

    /// Whether a first snow has to keep its stage, as that is being painted in another light.
    pub fn holds_the_stage(&self) -> bool {
        self.is_relit && matches!(self.step, Successor::Building(_) | Successor::Painting(_))
    }

    /// The landscape that it is on its way to show, if that is settled.
    pub fn coming_name(&self) -> Option<&LandscapeName> {
        self.wanted.as_ref().map(|(name, _)| name).or(self.arriving().map(|landscape| &landscape.name))
    }

    /// Fades to this landscape as soon as it is built, and before it is painted.
    pub fn hurry_to(&mut self, inputs: &EngineInputs, now: Now, name: &LandscapeName) {
        let build = build_ahead(inputs, name.clone(), PreparedScene::first_slide(name), now);
        self.wanted = Some((name.clone(), inputs.workers.start(Weight::Light, build)));
    }

    /// True if the landscape that was asked for starts to show. It takes the place of any other that is fading in.
    fn take_wanted(&mut self, inputs: &EngineInputs, now: Now, shown: &mut Landscape) -> bool {
        let Some(outcome) = self.wanted.as_ref().and_then(|(_, task)| task.outcome()) else { return false };
        self.wanted = None;
        let Ok(prepared_scene) = outcome else { return false };
        let arriving = Landscape::on(prepared_scene, inputs, now, Timing::Live);
        self.since = now.tick;
        match &mut self.step {
            Successor::Fading(fade) if fade.ticks == QUICK_FADE => fade.arriving.give_way_to(arriving),
            Successor::Fading(fade) if 2 * (now.tick - fade.since) > fade.ticks => {
                self.interrupt(shown);
                self.step = Fade::start(inputs, now, QUICK_FADE, arriving);
            }
            _ => self.step = Fade::start(inputs, now, QUICK_FADE, arriving),
        }
        true
    }

    /// Ends a fade at once. A landscape that cannot be seen yet is dropped, and built again for the new inputs.
    pub fn interrupt(&mut self, shown: &mut Landscape) {
        self.wanted = None;
        if let Successor::Fading(fade) = std::mem::replace(&mut self.step, Successor::Waiting) {
            *shown = fade.arriving;
        }
    }

    /// True when a new landscape starts to show.
    pub fn advance(
        &mut self,
        inputs: &EngineInputs,
        encoder: &mut CommandEncoder,
        timing: Timing,
        now: Now,
        shown: &mut Landscape,
    ) -> bool {
        if self.take_wanted(inputs, now, shown) {
            return true;
        }
        let was_arriving = self.arriving().is_some();
        let (waited, renew) = (now.tick - self.since, inputs.loaded.config.scene.renew.map(ticks_in));
        let is_due = renew.is_some_and(|renew| waited >= renew);
        let is_near = renew.is_some_and(|renew| waited >= renew - LEAD.min(renew / 2));
        let (name, slide) = (&shown.name, shown.slide);
        let coming = |is_new: bool| {
            if is_new { (name.following(&inputs.loaded.config), slide + 1) } else { (name.clone(), slide) }
        };
        let is_stale = shown.is_in_the_wrong_light(inputs, now);
        self.step = match std::mem::replace(&mut self.step, Successor::Waiting) {
            Successor::Waiting if timing == Timing::Exact && (is_due || is_stale) => {
                let (name, slide) = coming(is_due);
                let arriving = shown.successor(PreparedScene::new(inputs, &name, slide, now), inputs, now);
                self.fade_in(inputs, encoder, now, shown, arriving)
            }
            Successor::Waiting if timing == Timing::Live && (is_near || is_stale) && shown.is_finished() => {
                let (name, slide) = coming(is_near);
                self.is_relit = !is_near;
                shown.painter(inputs).drop_maps();
                Successor::Building(inputs.workers.start(Weight::Heavy, build_ahead(inputs, name, slide, now)))
            }
            Successor::Building(task) => match task.outcome() {
                Some(Ok(prepared_scene)) => {
                    let mut landscape = shown.successor(prepared_scene, inputs, now);
                    landscape.painter(inputs).look_ahead();
                    landscape.painter(inputs).drop_maps();
                    Successor::Painting(landscape.into())
                }
                Some(Err(_)) => Successor::Waiting,
                None => Successor::Building(task),
            },
            // The clock has moved on, or has been set.
            Successor::Painting(landscape) if landscape.is_in_the_wrong_light(inputs, now) => Successor::Waiting,
            Successor::Painting(mut landscape)
                if landscape.is_finished() && (is_due || landscape.name == shown.name) =>
            {
                landscape.go_live();
                self.fade_in(inputs, encoder, now, shown, *landscape)
            }
            Successor::Fading(fade) if now.tick - fade.since >= fade.ticks => {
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
        encoder: &mut CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        if let Successor::Fading(fade) = &mut self.step {
            fade.arriving.draw(inputs, encoder, time, &fade.picture);
            let opacity = smoothstep((time.now.tick - fade.since) as f32 / fade.ticks as f32);
            fade.blit.draw(encoder, target, opacity);
        }
    }

    fn fade_in(
        &mut self,
        inputs: &EngineInputs,
        encoder: &mut CommandEncoder,
        now: Now,
        leaving: &Landscape,
        mut arriving: Landscape,
    ) -> Successor {
        if arriving.name == leaving.name {
            inputs.gpu.flush(encoder);
            arriving.take_over_snow(inputs, now, leaving);
        } else {
            self.since = now.tick;
            arriving.set_clocks(inputs, now);
        }
        Fade::start(inputs, now, fade_ticks(inputs), arriving)
    }
}

impl Fade {
    fn start(inputs: &EngineInputs, now: Now, ticks: u64, arriving: Landscape) -> Successor {
        let picture = inputs.gpu.canvas("arriving", inputs.screen.size, inputs.screen.format);
        let blit = Blit::new(&inputs.gpu, inputs.screen.format, &picture);
        Successor::Fading(Box::new(Self { arriving, since: now.tick, ticks, picture, blit }))
    }
}

fn build_ahead(
    inputs: &EngineInputs,
    name: LandscapeName,
    slide: usize,
    now: Now,
) -> impl FnOnce(&Interest) -> anyhow::Result<PreparedScene> + use<> {
    let inputs = inputs.clone();
    move |_| Ok(PreparedScene::new(&inputs, &name, slide, now).with_atlas())
}

/// A fade always ends before the next is due.
fn fade_ticks(inputs: &EngineInputs) -> u64 {
    let scene = &inputs.loaded.config.scene;
    ticks_in(scene.renew.map_or(scene.crossfade, |renew| scene.crossfade.min(renew / 2))).max(1)
}
