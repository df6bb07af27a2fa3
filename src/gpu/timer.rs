//! Times work by the device's own clock, without waiting for it.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use wgpu::{BufferUsages, CommandEncoder, Features};

use super::{AdapterKind, Gpu};

const BYTES: u64 = size_of::<[u64; 2]>() as u64;

/// It times one stretch of commands at a time.
pub struct GpuTimer {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    staging: wgpu::Buffer,
    nanoseconds_a_count: f64,
    /// Says when the stamps of the last stretch can be read.
    mapped: Option<Receiver<Result<(), wgpu::BufferAsyncError>>>,
}

impl GpuTimer {
    pub(super) const FEATURES: Features = Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    /// None if the device has no clock to trust. That of Mesa's software driver leaves out compute work.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let stamps = wgpu::QuerySetDescriptor { label: Some("timer"), ty: wgpu::QueryType::Timestamp, count: 2 };
        (gpu.device.features().contains(Self::FEATURES) && gpu.kind != AdapterKind::Software).then(|| Self {
            stamps: gpu.device.create_query_set(&stamps),
            resolved: gpu.buffer("timer", BYTES, BufferUsages::QUERY_RESOLVE),
            staging: gpu.staging(BYTES),
            nanoseconds_a_count: gpu.queue.get_timestamp_period().into(),
            mapped: None,
        })
    }

    pub fn start(&self, encoder: &mut CommandEncoder) {
        encoder.write_timestamp(&self.stamps, 0);
    }

    /// A stretch is not timed if the time of the last one has yet to be taken.
    pub fn stop(&mut self, encoder: &mut CommandEncoder) {
        if self.mapped.is_none() {
            encoder.write_timestamp(&self.stamps, 1);
            encoder.resolve_query_set(&self.stamps, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.staging, 0, BYTES);
            let (sender, mapped) = mpsc::channel();
            encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Read, .., move |done| drop(sender.send(done)));
            self.mapped = Some(mapped);
        }
    }

    /// The time of the last stretch, once the device is known to have finished it.
    pub fn take(&mut self) -> Option<Duration> {
        let mapping = self.mapped.as_ref()?.try_recv().ok()?;
        self.mapped = None;
        mapping.ok()?;
        let stamps = self.staging.get_mapped_range(..).map(|bytes| bytemuck::pod_read_unaligned::<[u64; 2]>(&bytes));
        self.staging.unmap();
        let [start, stop] = stamps.ok()?;
        Some(Duration::from_nanos((stop.saturating_sub(start) as f64 * self.nanoseconds_a_count) as u64))
    }
}
