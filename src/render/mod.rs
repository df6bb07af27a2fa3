//! Draws a landscape: a slow painting, a cached backdrop made from it, and over that what lives and the flakes.
//! It only reads the simulation.

mod backdrop;
mod bare;
mod dust;
mod easel;
mod excerpt;
mod flakes;
mod life;
mod light;
mod near;
mod overlay;
mod painting;
mod piles;
mod plain;
mod reveal;
mod shaders;
mod shed;
mod sky;
mod sources;
mod sprites;
mod style;
mod subject;
mod sweep;
#[cfg(test)]
mod tests;
mod tone;
mod view;
mod vista;

pub use bare::BareLook;
pub use dust::DustPath;
pub use easel::Easel;
pub use excerpt::Excerpt;
pub use flakes::Flakes;
pub use overlay::Overlay;
pub use painting::Task;
pub use piles::PileDraws;
pub use sources::{RenderSources, Screen};
pub use sprites::Sprites;
pub use subject::Subject;
pub use vista::Pace;

use self::backdrop::Backdrop;
use self::dust::Dust;
use self::flakes::FlakeSources;
use self::life::Living;
use self::reveal::Reveal;
use self::shed::Shedding;
use self::style::FlakeStyle;
use crate::clock::TICKS_PER_SECOND;
use crate::geometry::ramp;
use crate::gpu::{Gpu, PICTURE_FORMAT, Uniform, draw_over, view_of};
use crate::scene::scenery::Box2;
use crate::scene::weather::Outlook;
use crate::sim::{Shed, Simulation};

/// The first edition of a painting is the plain one, and all later ones have the land.
const PLAIN_EDITION: u32 = 1;
/// The ticks over which the land first emerges, and over which any later painting replaces the last.
const EMERGING_TICKS: u64 = 150;
const SHARPENING_TICKS: u64 = 32;

pub struct Renderer {
    style: FlakeStyle,
    uniform: Uniform<FlakeStyle>,
    pub backdrop: Backdrop,
    /// The easel's edition that the backdrop holds, once it has been drawn.
    edition: Option<u32>,
    reveal: Option<Reveal>,
    /// Whether that reveal is the land's first.
    is_emerging: bool,
    /// Only the benchmark goes without.
    living: Option<Living>,
    pub dust: Option<Dust>,
    flakes: Flakes,
    sheddings: Vec<Shedding>,
}

impl Renderer {
    pub fn new(sources: &RenderSources, path: DustPath) -> Self {
        let style = FlakeStyle::new(&sources.loaded.config, &sources.easel.subject, sources.sprites);
        let uniform = Uniform::new(sources.gpu, "flake style", &style);
        let [still, nearness] =
            ["still", "nearness"].map(|label| sources.gpu.canvas(label, sources.screen.size, PICTURE_FORMAT));
        let (living, air) = Living::new(sources, &still, &nearness);
        let backdrop = Backdrop::new(sources, still, nearness, air);
        let (dust, flakes) = snow_draws(sources, &uniform, &backdrop, path.splats(sources.gpu, sources.simulation));
        Self {
            style,
            uniform,
            backdrop,
            edition: None,
            reveal: None,
            is_emerging: false,
            living: Some(living),
            dust,
            flakes,
            sheddings: Vec::new(),
        }
    }

    /// Takes on the scene's new face, which differs within a box, and the simulation's new nearest layer.
    pub fn follow_clocks(&mut self, sources: &RenderSources, difference: Box2, shed: Shed, tick: u64) {
        self.backdrop.follow_clocks(sources, difference);
        (self.dust, self.flakes) = snow_draws(sources, &self.uniform, &self.backdrop, self.dust.is_some());
        let uniforms = (&sources.easel.uniforms.view, &self.uniform);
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

    /// Fades to this edition of the painting from `tick` on, if that is not the one in the backdrop.
    pub fn follow(&mut self, gpu: &Gpu, edition: u32, tick: u64) {
        if let Some(before) = self.edition.replace(edition).filter(|&before| before != edition) {
            self.is_emerging = before == PLAIN_EDITION;
            let ticks = if self.is_emerging { EMERGING_TICKS } else { SHARPENING_TICKS };
            self.reveal = Some(Reveal::new(gpu, &self.backdrop.composed, &self.backdrop.nearness, tick, ticks));
            self.backdrop.expire_gently();
        }
    }

    /// Shows this edition of the painting in the next frame, with everything exactly up to date.
    pub fn cut_to(&mut self, edition: u32) {
        (self.edition, self.reveal) = (Some(edition), None);
        self.backdrop.expire();
    }

    /// In place of the seed's.
    pub fn set_moon_phase(&mut self, phase: f32) {
        self.living.iter_mut().for_each(|living| living.set_moon_phase(phase));
    }

    /// From now on only the snow moves.
    pub fn stop_life(&mut self) {
        self.living = None;
        self.backdrop.stop_air();
    }

    /// Whether this edition of the painting has yet to come fully into view.
    pub fn is_behind(&self, edition: u32) -> bool {
        self.reveal.is_some() || self.edition.is_some_and(|held| held != edition)
    }

    /// Sets the moment that the next submit draws.
    pub fn set_time(&mut self, gpu: &Gpu, outlook: &Outlook) {
        self.backdrop.age_to(outlook.seconds * TICKS_PER_SECOND as f64);
        let is_ready = !self.backdrop.is_expired();
        let progress = self.reveal.as_mut().map_or(1.0, |reveal| reveal.advance_to(gpu, outlook.tick, is_ready));
        self.reveal.take_if(|_| progress >= 1.0);
        let has_land = self.edition.is_some_and(|edition| edition > PLAIN_EDITION);
        let emerged = if self.is_emerging { ramp(0.5, 1.0, progress) } else { 1.0 };
        if let Some(living) = &mut self.living {
            self.style.moon = living.set_time(gpu, outlook, has_land.then_some(emerged));
        }
        self.sheddings.retain(|shedding| !shedding.is_over_by(outlook.tick));
        self.sheddings.iter().for_each(|shedding| shedding.set_time(gpu, outlook.seconds));
        self.style.lag = (1.0 - outlook.blend) / TICKS_PER_SECOND as f32;
        self.uniform.write(gpu, &self.style);
    }

    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        self.backdrop.refresh(encoder, simulation);
        self.backdrop.copy_to(encoder, target);
        if let Some(reveal) = &self.reveal {
            reveal.draw(encoder, target);
        }
        if let Some(dust) = &self.dust {
            dust.splat(encoder, simulation);
        }
        self.draw_moving(encoder, simulation, target);
    }

    /// All that is drawn afresh in every frame.
    pub fn draw_moving(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        let mut pass = draw_over(encoder, "moving", &[target]);
        self.living.iter().for_each(|living| living.draw(&mut pass));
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
