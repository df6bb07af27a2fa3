//! Draws the frames of one landscape, and carries the eye from one painting of it to the next.

use jiff::civil::Time;
use wgpu::CommandEncoder;

use super::backdrop::Backdrop;
use super::dissolve::Dissolve;
use super::dust::{Dust, DustPath};
use super::flakes::{FlakeSources, Flakes};
use super::life::Living;
use super::painter::{Painter, Revision};
use super::painting::Detail;
use super::shed::Shedding;
use super::squall::Squall;
use super::style::FlakeStyle;
use super::transition::Transition;
use super::{Quality, RenderSources, Screen, Subject};
use crate::clock::TICKS_PER_SECOND;
use crate::geometry::ramp;
use crate::gpu::{Gpu, PICTURE_FORMAT, Uniform, draw_over, view_of};
use crate::scene::scenery::Box2;
use crate::scene::weather::Outlook;
use crate::sim::{Shed, Simulation};

/// Trees start to stir from this stage of the squall's clearing. Before that they would bend out of their haze.
const STIRRING_STARTS: f32 = 0.7;

pub struct Renderer {
    gpu: Gpu,
    screen: Screen,
    quality: Quality,
    subject: Subject,
    style: FlakeStyle,
    uniform: Uniform<FlakeStyle>,
    pub backdrop: Backdrop,
    /// The painter's revision that the backdrop holds, once it has been drawn.
    revision: Option<Revision>,
    /// The backdrop as it was, under what lives.
    old_backdrop: Option<Dissolve>,
    /// Only the benchmark goes without.
    living: Option<Living>,
    squall: Option<Squall>,
    /// All but the flakes as it was, over the squall.
    old_scenery: Option<Dissolve>,
    pub dust: Option<Dust>,
    flakes: Flakes,
    sheddings: Vec<Shedding>,
}

impl Renderer {
    pub fn new(sources: &RenderSources, path: DustPath) -> Self {
        let RenderSources { gpu, screen, quality, loaded, sprites, simulation, painter, .. } = *sources;
        let style = FlakeStyle::new(&loaded.config, &painter.subject, sprites);
        let uniform = Uniform::new(gpu, "flake style", &style);
        let [still, nearness] = ["still", "nearness"].map(|label| gpu.canvas(label, screen.size, PICTURE_FORMAT));
        let (living, air) = Living::new(sources, &still, &nearness);
        let backdrop = Backdrop::new(sources, still, nearness, air);
        let (dust, flakes) = snow_draws(sources, &uniform, &backdrop, path.splats(gpu, simulation));
        let is_sharp = painter.revision().is_some_and(|revision| revision.detail == Detail::Sharp);
        let awaits_land = painter.subject.layout.is_some() && !is_sharp;
        Self {
            gpu: gpu.clone(),
            screen,
            quality,
            subject: painter.subject.clone(),
            style,
            uniform,
            revision: None,
            old_backdrop: None,
            living: Some(living),
            squall: awaits_land.then(|| Squall::new(sources, &backdrop.nearness, 0.0)),
            old_scenery: None,
            backdrop,
            dust,
            flakes,
            sheddings: Vec::new(),
        }
    }

    /// Carries on from the last frame of the renderer that it replaces.
    pub fn take_over(&mut self, sources: &RenderSources, encoder: &mut CommandEncoder, before: Self, tick: u64) {
        let Some(last_shown) = before.revision else { return };
        let revision = sources.painter.revision();
        if let Some(squall) = &before.squall
            && revision.is_some_and(|revision| revision.detail > Detail::Plain)
        {
            self.squall = Some(Squall::new(sources, &self.backdrop.nearness, squall.clearing()));
        }
        if (&before.subject, before.quality, Some(last_shown)) == (&self.subject, self.quality, revision) {
            (self.old_backdrop, self.old_scenery) = (before.old_backdrop, before.old_scenery);
        } else {
            self.old_scenery = Some(before.dissolving_scenery(encoder, tick));
        }
    }

    /// Takes on the scene's new face, which differs within a box, and the simulation's new nearest layer.
    pub fn follow_clocks(&mut self, sources: &RenderSources, difference: Box2, shed: Shed, tick: u64) {
        self.backdrop.follow_clocks(sources, difference);
        (self.dust, self.flakes) = snow_draws(sources, &self.uniform, &self.backdrop, self.dust.is_some());
        let uniforms = (&sources.painter.uniforms.view, &self.uniform);
        self.sheddings.retain(|shedding| !shedding.is_over_by(tick));
        self.sheddings.extend(Shedding::new(sources.gpu, sources.screen.format, uniforms, shed, tick));
    }

    /// For the flakes of another simulation of the same scene, to be drawn after a frame of this one.
    pub fn flakes_of(&self, sources: &RenderSources) -> Flakes {
        snow_draws(sources, &self.uniform, &self.backdrop, false).1
    }

    pub fn is_shedding(&self) -> bool {
        !self.sheddings.is_empty()
    }

    /// Fades to this revision of the painting from `tick` on, if that is not the one in the backdrop.
    pub fn follow(&mut self, encoder: &mut CommandEncoder, revision: Revision, tick: u64) {
        if let Some(before) = self.revision.filter(|&before| before != revision) {
            // The squall follows the land's outline. Once that is sharp, whatever lives can move on over the fade.
            if before.detail < Detail::Sharp {
                self.old_scenery = Some(self.dissolving_scenery(encoder, tick));
            } else {
                let draw_old = |picture: &wgpu::Texture| self.draw_backdrop(encoder, picture);
                self.old_backdrop = Some(Dissolve::new(&self.gpu, self.screen, tick, draw_old));
            }
            self.backdrop.expire_gently();
        }
        self.revision = Some(revision);
    }

    /// Shows this revision of the painting in the next frame, with everything exactly up to date.
    pub fn cut_to(&mut self, revision: Revision) {
        (self.revision, self.old_backdrop, self.squall, self.old_scenery) = (Some(revision), None, None, None);
        self.backdrop.expire();
    }

    /// Takes on how far the painter's first snow has come. Call it before `follow` or `cut_to`.
    pub fn follow_snow(&mut self, painter: &Painter) {
        self.backdrop.follow_snow(&self.gpu, painter.transition.as_ref().map(Transition::progress));
    }

    /// In place of the seed's.
    pub fn set_moon_phase(&mut self, phase: f32) {
        self.living.iter_mut().for_each(|living| living.set_moon_phase(phase));
    }

    /// The seconds for which they have been going on, if they are.
    pub fn set_fireworks(&mut self, seconds: Option<f32>) {
        self.living.iter_mut().for_each(|living| living.fireworks = seconds);
    }

    /// For a tower's clock.
    pub fn set_time_of_day(&mut self, time: Time) {
        self.living.iter_mut().for_each(|living| living.time_of_day = time);
    }

    /// From now on only the snow moves.
    pub fn stop_life(&mut self) {
        self.living = None;
        self.backdrop.stop_air();
    }

    /// Whether its last frame showed this revision of the painting, with nothing laid over it.
    pub fn shows_only(&self, revision: Option<Revision>) -> bool {
        self.revision == revision && self.old_backdrop.is_none() && self.squall.is_none() && self.old_scenery.is_none()
    }

    /// Sets the moment that the next submit draws.
    pub fn set_time(&mut self, outlook: &Outlook) {
        let (gpu, is_ready) = (&self.gpu, !self.backdrop.is_expired());
        self.backdrop.age_to(outlook.seconds * TICKS_PER_SECOND as f64);
        for dissolve in [&mut self.old_backdrop, &mut self.old_scenery] {
            *dissolve = dissolve.take().and_then(|dissolve| dissolve.at(outlook.tick, is_ready));
        }
        let detail = self.revision.map_or(Detail::Plain, |revision| revision.detail);
        let detail_in_view = if is_ready { detail } else { Detail::Plain };
        self.squall = self.squall.take().and_then(|squall| squall.at(gpu, outlook, detail_in_view));
        let stirring = self.squall.as_ref().map_or(1.0, |squall| ramp(STIRRING_STARTS, 1.0, squall.clearing()));
        if let Some(living) = &mut self.living {
            self.style.moon = living.set_time(gpu, outlook, (detail > Detail::Plain).then_some(stirring));
        }
        self.sheddings.retain(|shedding| !shedding.is_over_by(outlook.tick));
        self.sheddings.iter().for_each(|shedding| shedding.set_time(gpu, outlook.seconds));
        self.style.lag = (1.0 - outlook.blend) / TICKS_PER_SECOND as f32;
        self.uniform.write(gpu, &self.style);
    }

    pub fn draw(&mut self, encoder: &mut CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        self.backdrop.refresh(encoder, simulation);
        self.draw_backdrop(encoder, target);
        if let Some(dust) = &self.dust {
            dust.splat(encoder, simulation);
        }
        self.draw_moving(encoder, simulation, target);
    }

    /// All that is drawn afresh in every frame.
    pub fn draw_moving(&self, encoder: &mut CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        if let Some(squall) = &self.squall {
            squall.billow(encoder);
        }
        let mut pass = draw_over(encoder, "moving", &[target]);
        self.draw_life_and_air(&mut pass);
        self.sheddings.iter().for_each(|shedding| shedding.draw(&mut pass));
        if let Some(dust) = &self.dust {
            dust.draw(&mut pass, simulation);
        }
        if self.dust.as_ref().is_some_and(|dust| dust.holds_specks(simulation)) {
            self.flakes.draw_shapely(&mut pass, simulation);
        } else {
            self.flakes.draw(&mut pass, simulation);
        }
    }

    fn draw_backdrop(&self, encoder: &mut CommandEncoder, target: &wgpu::Texture) {
        self.backdrop.draw(encoder, target);
        if let Some(old) = &self.old_backdrop {
            old.draw(&mut draw_over(encoder, "old backdrop", &[target]));
        }
    }

    fn draw_life_and_air(&self, pass: &mut wgpu::RenderPass) {
        self.living.iter().for_each(|living| living.draw(pass));
        self.squall.iter().for_each(|squall| squall.draw(pass));
        self.old_scenery.iter().for_each(|old| old.draw(pass));
    }

    /// Its last frame without the flakes, which fall on.
    fn dissolving_scenery(&self, encoder: &mut CommandEncoder, tick: u64) -> Dissolve {
        let dissolve = Dissolve::new(&self.gpu, self.screen, tick, |picture| {
            self.draw_backdrop(encoder, picture);
            self.draw_life_and_air(&mut draw_over(encoder, "old scenery", &[picture]));
        });
        // The next frame's uniforms would reach these commands too.
        self.gpu.flush(encoder);
        dissolve
    }
}

fn snow_draws(
    sources: &RenderSources,
    style: &Uniform<FlakeStyle>,
    backdrop: &Backdrop,
    splats: bool,
) -> (Option<Dust>, Flakes) {
    let nearness = view_of(&backdrop.nearness);
    let flakes = Flakes::new(FlakeSources::of(sources, style, &nearness), sources.simulation, !splats);
    (splats.then(|| Dust::new(sources, style, &nearness)), flakes)
}
