//! A layer's pool of flakes.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::{BindingResource, BufferUsages};

use super::buffers::Buffers;
use super::shaders::{FLAKE_BATCH, FLAKE_GROUP, POPULATE, STEP, STEP_IN_BATCHES};
use super::uniforms::Moment;
use super::wind::Wind;
use crate::gpu::compute_pass;
use crate::gpu::{Compute, Gpu, Uniform};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Flake {
    pub position: Vec2,
    pub velocity: Vec2,
    pub status: u32,
    pub flight: u32,
    pub generation: u32,
    pub alpha: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Created,
    Falling,
    Fallen,
    Melting,
    Melted,
}

impl State {
    /// In the order of a life, which is also that of the shader's numbers.
    pub const ALL: [Self; 5] = [Self::Created, Self::Falling, Self::Fallen, Self::Melting, Self::Melted];

    pub fn name(self) -> &'static str {
        ["created", "falling", "fallen", "melting", "melted"][self as usize]
    }
}

/// The numbers are the shader's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlakeKind {
    Snow = 0,
    Pellet = 8,
    Spindrift = 16,
}

impl FlakeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Snow => "snow",
            Self::Pellet => "pellet",
            Self::Spindrift => "spindrift",
        }
    }
}

impl Flake {
    pub fn kind(&self) -> FlakeKind {
        [FlakeKind::Pellet, FlakeKind::Spindrift]
            .into_iter()
            .find(|&kind| self.status & kind as u32 != 0)
            .unwrap_or(FlakeKind::Snow)
    }

    pub fn state(&self) -> State {
        State::ALL.get(self.status as usize & 7).copied().unwrap_or(State::Melted)
    }
}

pub struct Pool {
    pub buffer: wgpu::Buffer,
    count: u32,
    step: Compute,
    flakes_a_thread: u32,
}

impl Pool {
    pub(super) fn new(gpu: &Gpu, count: u32, buffers: &Buffers, moment: &Uniform<Moment>, wind: &Wind) -> Self {
        // An empty buffer cannot be bound, and flakes are drawn in pairs.
        let buffer = gpu.buffer(
            "flakes",
            bytes_for(count.max(1).next_multiple_of(2)),
            BufferUsages::STORAGE | BufferUsages::VERTEX,
        );
        let own = [("flakes", buffer.as_entire_binding()), ("air", BindingResource::TextureView(&wind.air))];
        let (shader, flakes_a_thread) =
            if gpu.quirks().batches_flakes { (&STEP_IN_BATCHES, FLAKE_BATCH) } else { (&STEP, 1) };
        let step = gpu.compute(shader, &buffers.bindings(moment, own));
        Self { buffer, count, step, flakes_a_thread }
    }

    pub(super) fn copy_from(&self, encoder: &mut wgpu::CommandEncoder, before: &Self, count: u32) {
        encoder.copy_buffer_to_buffer(&before.buffer, 0, &self.buffer, 0, bytes_for(count));
    }

    pub(super) fn populate(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        buffers: &Buffers,
        moment: &Uniform<Moment>,
    ) {
        let populate = gpu.compute(&POPULATE, &buffers.bindings(moment, [("flakes", self.buffer.as_entire_binding())]));
        populate.dispatch(&mut compute_pass(encoder, "populate"), self.count.div_ceil(FLAKE_GROUP), 1);
    }

    pub(super) fn step(&self, pass: &mut wgpu::ComputePass, running: u32) {
        if running > 0 {
            self.step.dispatch(pass, running.div_ceil(FLAKE_GROUP * self.flakes_a_thread), 1);
        }
    }

    pub fn read(&self, gpu: &Gpu) -> anyhow::Result<Vec<Flake>> {
        let mut flakes = gpu.read_buffer(&self.buffer)?;
        flakes.truncate(self.count as usize);
        Ok(flakes)
    }
}

fn bytes_for(count: u32) -> u64 {
    u64::from(count) * size_of::<Flake>() as u64
}
