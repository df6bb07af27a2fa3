//! Times work on the GPU.

use std::time::Instant;

use wgpu::Features;

use crate::gpu::Gpu;

/// Each piece of work is timed this often, and the median counts.
const ROUNDS: usize = 9;

pub type Work<'a> = &'a mut dyn FnMut(&mut wgpu::CommandEncoder);

pub struct Stopwatch {
    gpu: Gpu,
    timestamps: Option<(wgpu::QuerySet, wgpu::Buffer)>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Self {
        // The timestamps of Mesa's software driver leave out compute work.
        let has_timestamps =
            gpu.device.features().contains(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS) && !gpu.is_software();
        let timestamps = has_timestamps.then(|| {
            let queries =
                wgpu::QuerySetDescriptor { label: Some("stopwatch"), ty: wgpu::QueryType::Timestamp, count: 2 };
            (gpu.device.create_query_set(&queries), gpu.buffer("stopwatch", 16, wgpu::BufferUsages::QUERY_RESOLVE))
        });
        Self { gpu: gpu.clone(), timestamps }
    }

    pub fn kind(&self) -> &'static str {
        if self.timestamps.is_some() { "GPU timestamps" } else { "the wall clock" }
    }

    /// Median milliseconds of each piece. They take turns, so that a busy moment on the machine slows them alike.
    pub fn compare<const N: usize>(&self, mut pieces: [Work; N]) -> anyhow::Result<[f64; N]> {
        let mut times = [const { Vec::new() }; N];
        // The first round compiles pipelines, and does not count.
        for round in 0..=ROUNDS {
            for (work, times) in pieces.iter_mut().zip(&mut times) {
                times.extend(Some(self.once(*work)?).filter(|_| round > 0));
            }
        }
        Ok(times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        }))
    }

    pub fn time(&self, mut work: impl FnMut(&mut wgpu::CommandEncoder)) -> anyhow::Result<f64> {
        Ok(self.compare([&mut work])?[0])
    }

    fn once(&self, work: Work) -> anyhow::Result<f64> {
        self.gpu.finish()?;
        let Some((queries, resolved)) = &self.timestamps else {
            let started = Instant::now();
            self.gpu.submit("timed", work);
            self.gpu.finish()?;
            return Ok(started.elapsed().as_secs_f64() * 1e3);
        };
        self.gpu.submit("timed", |encoder| {
            encoder.write_timestamp(queries, 0);
            work(encoder);
            encoder.write_timestamp(queries, 1);
            encoder.resolve_query_set(queries, 0..2, resolved, 0);
        });
        let stamps: Vec<u64> = self.gpu.read_buffer(resolved)?;
        Ok(stamps[1].saturating_sub(stamps[0]) as f64 * f64::from(self.gpu.queue.get_timestamp_period()) / 1e6)
    }
}
