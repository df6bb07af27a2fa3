//! A picture of all that never moves, and the small jobs in which one is painted.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, copy_whole, draw_over, size_of_texture};

/// The longest side of the map of the light on the snow.
const SNOW_LIGHT_SIDE: u32 = 480;

/// `shaders/shared/painted.wgsl` and `underlay.wgsl` say what each texture holds.
#[derive(Clone)]
pub struct Painting {
    gpu: Gpu,
    /// Made when first needed. For a landscape that is painted ahead, its maps have been freed by then.
    picture: Arc<OnceLock<wgpu::Texture>>,
    pub nearness: wgpu::Texture,
    pub snow_light: wgpu::Texture,
}

impl Painting {
    pub fn new(gpu: &Gpu, size: Viewport) -> Self {
        Self {
            gpu: gpu.clone(),
            picture: Arc::default(),
            nearness: gpu.canvas("nearness", size, PICTURE_FORMAT),
            snow_light: gpu.canvas("snow light", size.within(SNOW_LIGHT_SIDE), PICTURE_FORMAT),
        }
    }

    pub fn picture(&self) -> &wgpu::Texture {
        self.picture.get_or_init(|| self.gpu.canvas("painting", size_of_texture(&self.nearness), PICTURE_FORMAT))
    }

    /// The job that puts this painting on show, which may be where it is already.
    pub fn show_in(&self, shown: &Self, detail: Detail) -> Job {
        let paintings = [self.clone(), shown.clone()];
        Job::new(Stage::Show(detail), move |_, encoder| {
            let [from, to] = paintings.each_ref().map(|one| [one.picture(), &one.nearness, &one.snow_light]);
            let copies = from.into_iter().zip(to).filter(|(from, to)| from != to);
            copies.for_each(|(from, to)| copy_whole(encoder, from, to));
        })
    }
}

/// How much of the land a painting has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The sky and the hill alone.
    Plain,
    /// Too blurred to be shown without a veil.
    Draft,
    Sharp,
}

/// The stages of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The sky and the hill alone.
    Plain,
    /// The land's heights, forests and sprites, made on the CPU.
    Land,
    Maps,
    Shadows,
    Mist,
    Samples,
    /// When the snow will change each pixel.
    Forecast,
    PostProcess,
    Show(Detail),
    /// The next painting of a first snow is ready.
    Handover,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Land => "land",
            Self::Maps => "maps",
            Self::Shadows => "shadows",
            Self::Mist => "mist",
            Self::Samples => "samples",
            Self::PostProcess => "develop",
            Self::Forecast => "forecast",
            Self::Show(_) | Self::Handover => "show",
        }
    }
}

type Recording = Box<dyn FnOnce(&Gpu, &mut wgpu::CommandEncoder) + Send>;

/// Each is submitted by itself, so it may write uniforms that others use too.
pub struct Job {
    pub stage: Stage,
    pub record: Recording,
}

impl Job {
    pub fn new(stage: Stage, record: impl FnOnce(&Gpu, &mut wgpu::CommandEncoder) + Send + 'static) -> Self {
        Self { stage, record: Box::new(record) }
    }
}

/// Divides a picture's rows into jobs. `cost` is that of one of its pixels, against lighting one.
pub fn bands(gpu: &Gpu, size: Viewport, cost: f32) -> impl Iterator<Item = Range<u32>> + use<> {
    let rows = ((gpu.quirks().pixels_in_a_job as f32 / cost) as u32 / size.width).max(1).next_multiple_of(8);
    (0..size.height).step_by(rows as usize).map(move |top| top..size.height.min(top + rows))
}

/// The jobs that draw over the whole of some targets, a band at a time.
pub fn fill(gpu: &Gpu, stage: Stage, draw: &Draw, targets: &[&wgpu::Texture], cost: f32) -> Vec<Job> {
    let targets: Vec<_> = targets.iter().copied().cloned().collect();
    fill_later(gpu, stage, draw, size_of_texture(&targets[0]), move || targets.clone(), cost)
}

/// The same for targets of this size that need not exist until the first job runs.
pub fn fill_later(
    gpu: &Gpu,
    stage: Stage,
    draw: &Draw,
    size: Viewport,
    targets: impl Fn() -> Vec<wgpu::Texture> + Clone + Send + 'static,
    cost: f32,
) -> Vec<Job> {
    let job = |rows: Range<u32>| {
        let (draw, targets) = (draw.clone(), targets.clone());
        Job::new(stage, move |_, encoder| {
            let mut pass = draw_over(encoder, "band", &targets().iter().collect::<Vec<_>>());
            pass.set_scissor_rect(0, rows.start, size.width, rows.end - rows.start);
            draw.fill_target(&mut pass);
        })
    };
    bands(gpu, size, cost).map(job).collect()
}

/// The jobs that fill one level of a texture with these bytes. All at once, they would be staged all at once.
pub fn upload<T: Pod + Send + Sync>(gpu: &Gpu, texture: &wgpu::Texture, mip_level: u32, texels: Vec<T>) -> Vec<Job> {
    /// Against lighting a pixel.
    const COST: f32 = 0.1;
    let extent = texture.size().mip_level_size(mip_level, texture.dimension());
    let (row_bytes, texels) = (size_of_val(&texels[..]) / extent.height as usize, Arc::new(texels));
    let job = |rows: Range<u32>| {
        let (texture, texels) = (texture.clone(), texels.clone());
        Job::new(Stage::Maps, move |gpu, _| {
            let bytes = &bytemuck::cast_slice(&texels)[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
            gpu.write_rows(&texture, mip_level, rows, bytes);
        })
    };
    bands(gpu, Viewport::new(extent.width, extent.height), COST).map(job).collect()
}
