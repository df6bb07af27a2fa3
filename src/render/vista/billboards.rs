//! The things on the land, as billboards: each model's sprite, and where it stands.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wgpu::BindingResource::{self, TextureView};

use super::shaders::{
    BARE_BILLBOARDS, Billboard, CAST_BARE_SHADOW, CAST_SHADOW, FORECAST_BILLBOARDS, WINTER_BILLBOARDS, motion_mark,
};
use crate::gpu::{Bindings, Draw, Gpu, PICTURE_FORMAT, Uniform, view_of};
use crate::import::Picture;
use crate::render::painting::{Job, Stage, upload};
use crate::scene::land::baked::Batch;
use crate::scene::land::layout::Layout;
use crate::scene::models::{Layers, Material, Sprite};

/// `Model` in `shaders/vista/billboard.wgsl`, which describes each field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ModelLook {
    pub bounds: Vec4,
    pub depth: f32,
    pub radius: f32,
    pub translucency: f32,
    pub is_built: f32,
    pub is_round: f32,
    pub texels_per_unit: f32,
    pub top_edge: Vec2,
    pub motion: f32,
    pub habit: u32,
    pub fill_light: f32,
    padding: f32,
}

/// What billboards are drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Winter,
    Autumn,
    Forecast,
}

/// One for each model. It is None for what is out of season.
pub type Draws = Vec<Option<Draw>>;

/// A model's sprite in one season.
struct Outfit {
    look: Uniform<ModelLook>,
    /// Its paint, relief and finish. The paint stands in for a finish that it lacks, as something has to be bound.
    layers: [wgpu::TextureView; 3],
    has_finish: bool,
}

/// All the billboards of one model.
struct SpriteBatch {
    winter: Outfit,
    /// With its dates.
    bare: Option<(Outfit, wgpu::TextureView)>,
    is_deep: bool,
    is_sward: bool,
    /// Nearest first, each with the x's that it spans on the screen.
    billboards: Vec<(Billboard, Range<f32>)>,
}

pub struct Billboards {
    /// Nearest first, so that the depth test spares the most.
    sprite_batchs: Vec<SpriteBatch>,
    /// Those of the job in hand.
    chosen: wgpu::Buffer,
}

impl Billboards {
    /// It adds the jobs that upload their sprites.
    pub fn new(gpu: &Gpu, layout: &Layout, batches: Vec<Batch>, jobs: &mut Vec<Job>) -> Self {
        let mut sprite_batchs: Vec<_> =
            batches.into_iter().map(|batch| SpriteBatch::new(gpu, layout, batch, jobs)).collect();
        sprite_batchs.sort_by(|a, b| a.billboards[0].0.foot.z.total_cmp(&b.billboards[0].0.foot.z));
        let count: usize = sprite_batchs.iter().map(|sprite_batch| sprite_batch.billboards.len()).sum();
        let chosen =
            gpu.buffer("billboards", (count.max(1) * size_of::<Billboard>()) as u64, wgpu::BufferUsages::VERTEX);
        Self { sprite_batchs, chosen }
    }

    /// Sward casts its shadow only if `is_finest`, as no other shadow map could show it.
    pub fn shadow_draws(&self, gpu: &Gpu, variant: Variant, is_finest: bool, shared: Bindings) -> Draws {
        let spec = if variant == Variant::Winter { &CAST_SHADOW } else { &CAST_BARE_SHADOW };
        let draw = |sprite_batch: &SpriteBatch| {
            let bindings = sprite_batch.bindings(variant).filter(|_| is_finest || !sprite_batch.is_sward)?;

            Some(gpu.draw(spec, PICTURE_FORMAT, &[shared, &bindings].concat()))
        };
        self.sprite_batchs.iter().map(draw).collect()
    }

    pub fn standing_draws(&self, gpu: &Gpu, variant: Variant, shared: Bindings) -> Draws {
        let specs = match variant {
            Variant::Winter => &WINTER_BILLBOARDS,
            Variant::Autumn => &BARE_BILLBOARDS,
            Variant::Forecast => &FORECAST_BILLBOARDS,
        };
        let draw = |sprite_batch: &SpriteBatch| {
            let bindings = [shared, &sprite_batch.bindings(variant)?].concat();
            let constants = [("HAS_FINISH", (sprite_batch.winter.has_finish && variant != Variant::Forecast).into())];
            Some(gpu.draw_with(&specs[usize::from(sprite_batch.is_deep)], &constants, PICTURE_FORMAT, &bindings))
        };
        self.sprite_batchs.iter().map(draw).collect()
    }

    /// Draws the billboards that `is_chosen` picks by themselves and their span. Only once in a job.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        draws: &Draws,
        is_chosen: impl Fn(&Billboard, &Range<f32>) -> bool,
    ) {
        let mut chosen: Vec<Billboard> = Vec::new();
        for (sprite_batch, draw) in
            self.sprite_batchs.iter().zip(draws).filter_map(|(sprite_batch, draw)| Some((sprite_batch, draw.as_ref()?)))
        {
            let first = chosen.len();
            chosen.extend(
                sprite_batch
                    .billboards
                    .iter()
                    .filter(|(billboard, span)| is_chosen(billboard, span))
                    .map(|(billboard, _)| billboard),
            );
            if chosen.len() > first {
                draw.set(pass);
                pass.set_vertex_buffer(0, self.chosen.slice((first * size_of::<Billboard>()) as u64..));
                pass.draw(0..4, 0..(chosen.len() - first) as u32);
            }
        }
        gpu.queue.write_buffer(&self.chosen, 0, bytemuck::cast_slice(&chosen));
    }
}

impl SpriteBatch {
    fn new(gpu: &Gpu, layout: &Layout, batch: Batch, jobs: &mut Vec<Job>) -> Self {
        let Sprite { winter, bare, bounds, depth } = batch.sprite;
        let look = ModelLook {
            bounds,
            depth,
            radius: batch.radius,
            translucency: batch.translucency,
            is_built: (batch.material == Material::Built).into(),
            is_round: batch.is_round.into(),
            top_edge: winter.top_edge,
            motion: motion_mark(batch.motion),
            habit: batch.habit as u32,
            fill_light: batch.fill_light,
            ..Zeroable::zeroed()
        };
        let billboard = |(foot, scale, run, tint): (glam::Vec3, f32, glam::Vec3, f32)| {
            let [left, right] = [bounds.x, bounds.z].map(|x| layout.lens().project(foot + run * x).x);
            (Billboard { foot, scale, run, tint }, left.min(right)..left.max(right))
        };
        let mut billboards: Vec<_> = batch.things.into_iter().map(billboard).collect();
        billboards.sort_by(|a, b| a.0.foot.z.total_cmp(&b.0.foot.z));
        Self {
            winter: Outfit::new(gpu, winter, look, jobs),
            bare: bare.map(|(layers, dates)| (Outfit::new(gpu, layers, look, jobs), upload_sprite(gpu, dates, jobs))),
            is_deep: batch.is_in_perspective,
            is_sward: batch.is_sward,
            billboards,
        }
    }

    /// None if it is out of season.
    fn bindings(&self, variant: Variant) -> Option<Vec<(&'static str, BindingResource<'_>)>> {
        let mut bindings: Vec<_> =
            ["paint", "relief", "finish"].into_iter().zip(self.winter.layers.iter().map(TextureView)).collect();
        if variant == Variant::Winter {
            bindings.push(("model", self.winter.look.binding()));
            return (!self.is_sward).then_some(bindings);
        }
        let (bare, dates) = self.bare.as_ref()?;
        bindings
            .extend(["bare_paint", "bare_relief", "bare_finish"].into_iter().zip(bare.layers.iter().map(TextureView)));
        bindings.extend([("model", bare.look.binding()), ("dates", TextureView(dates))]);
        Some(bindings)
    }
}

impl Outfit {
    /// Its billboard is wide enough for its own outline, and for that of `look`.
    fn new(gpu: &Gpu, layers: Layers, look: ModelLook, jobs: &mut Vec<Job>) -> Self {
        let [paint, relief] = [layers.paint, layers.relief].map(|picture| upload_sprite(gpu, picture, jobs));
        let finish = layers.finish.map(|picture| upload_sprite(gpu, picture, jobs));
        let look = ModelLook {
            texels_per_unit: paint.texture().height() as f32 / (look.bounds.w - look.bounds.y),
            top_edge: Vec2::new(look.top_edge.x.min(layers.top_edge.x), look.top_edge.y.max(layers.top_edge.y)),
            ..look
        };
        Self {
            look: Uniform::new(gpu, "model", &look),
            has_finish: finish.is_some(),
            layers: [paint.clone(), relief, finish.unwrap_or(paint)],
        }
    }
}

fn upload_sprite(gpu: &Gpu, picture: Picture, jobs: &mut Vec<Job>) -> wgpu::TextureView {
    let levels = picture.into_levels();
    let (size, usage) = (levels[0].dimensions().into(), wgpu::TextureUsages::COPY_DST);
    let texture = gpu.texture("sprite", size, levels.len() as u32, PICTURE_FORMAT, usage);
    let uploads = (0..).zip(levels).flat_map(|(mip_level, level)| upload(gpu, &texture, mip_level, level.into_raw()));
    // All but the largest levels are too small for a job each.
    let mut uploads: Vec<_> = uploads.collect();
    let small = uploads.split_off(uploads.len() + 2 - texture.mip_level_count().max(2) as usize);
    jobs.extend(uploads);
    jobs.push(Job::new(Stage::Maps, |gpu, encoder| small.into_iter().for_each(|job| (job.record)(gpu, encoder))));
    view_of(&texture)
}
