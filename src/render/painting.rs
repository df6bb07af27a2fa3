//! A picture of all that never moves, and the small jobs in which one is painted.

use std::ops::Range;

use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, draw_over};

/// The longest side of the map of the light on the snow.
const SNOW_LIGHT_SIDE: u32 = 480;
/// A job is about as much work as lighting this many pixels: less than a frame takes, on either kind of adapter.
const JOB_PIXELS_IN_SOFTWARE: u32 = 40_000;
const JOB_PIXELS_IN_HARDWARE: u32 = 400_000;

/// `shaders/shared/painted.wgsl` and `underlay.wgsl` say what each texture holds.
#[derive(Clone)]
pub struct Painting {
    pub picture: wgpu::Texture,
    pub nearness: wgpu::Texture,
    pub snow_light: wgpu::Texture,
}

impl Painting {
    pub fn new(gpu: &Gpu, size: Viewport) -> Self {
        Self {
            picture: gpu.canvas("painting", size, PICTURE_FORMAT),
            nearness: gpu.canvas("nearness", size, PICTURE_FORMAT),
            snow_light: gpu.canvas("snow light", size.within(SNOW_LIGHT_SIDE), PICTURE_FORMAT),
        }
    }

    /// The job that puts this painting on show.
    pub fn hang_in(&self, shown: &Self) -> Job {
        let textures =
            |painting: &Self| [&painting.picture, &painting.nearness, &painting.snow_light].map(Clone::clone);
        let copies = textures(self).into_iter().zip(textures(shown));
        Job::new(Task::Hang, |_, encoder| {
            for (from, to) in copies {
                encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
            }
        })
    }
}

/// The stages of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// The sky and the hill alone.
    Plain,
    /// The land's heights, forests and sprites, made on the CPU.
    Land,
    Maps,
    Shadows,
    Mist,
    Samples,
    Develop,
    Hang,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Land => "land",
            Self::Maps => "maps",
            Self::Shadows => "shadows",
            Self::Mist => "mist",
            Self::Samples => "samples",
            Self::Develop => "develop",
            Self::Hang => "show",
        }
    }
}

type Recording = Box<dyn FnOnce(&Gpu, &mut wgpu::CommandEncoder) + Send>;

/// Each is submitted by itself, so it may write uniforms that others use too.
pub struct Job {
    pub task: Task,
    pub record: Recording,
}

impl Job {
    pub fn new(task: Task, record: impl FnOnce(&Gpu, &mut wgpu::CommandEncoder) + Send + 'static) -> Self {
        Self { task, record: Box::new(record) }
    }
}

pub fn pixels_in_a_job(gpu: &Gpu) -> u32 {
    if gpu.is_software() { JOB_PIXELS_IN_SOFTWARE } else { JOB_PIXELS_IN_HARDWARE }
}

/// Divides a picture's rows into jobs. `cost` is that of one of its pixels, against lighting one.
pub fn bands(gpu: &Gpu, size: Viewport, cost: f32) -> impl Iterator<Item = Range<u32>> + use<> {
    let rows = ((pixels_in_a_job(gpu) as f32 / cost) as u32 / size.width).max(1).next_multiple_of(8);
    (0..size.height).step_by(rows as usize).map(move |top| top..size.height.min(top + rows))
}

/// The jobs that draw over the whole of some targets, a band at a time.
pub fn fill(gpu: &Gpu, task: Task, draw: &Draw, targets: &[&wgpu::Texture], cost: f32) -> Vec<Job> {
    let size = Viewport::new(targets[0].width(), targets[0].height());
    let job = |rows: Range<u32>| {
        let (draw, targets): (_, Vec<_>) = (draw.clone(), targets.iter().copied().cloned().collect());
        Job::new(task, move |_, encoder| {
            let mut pass = draw_over(encoder, "band", &targets.iter().collect::<Vec<_>>());
            pass.set_scissor_rect(0, rows.start, size.width, rows.end - rows.start);
            draw.cover_target(&mut pass);
        })
    };
    bands(gpu, size, cost).map(job).collect()
}
