//! What a driver does well or badly. None of it changes the picture by more than rounding.

use wgpu::{DeviceType, FilterMode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterKind {
    Software,
    /// It shares the CPU's memory, or may.
    Integrated,
    Discrete,
}

impl From<DeviceType> for AdapterKind {
    fn from(device: DeviceType) -> Self {
        match device {
            DeviceType::Cpu => Self::Software,
            DeviceType::DiscreteGpu => Self::Discrete,
            DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Self::Integrated,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    /// Starting a thread costs more than a flake does, so each takes a batch of them.
    pub batches_flakes: bool,
    /// Filtering is dear, so each texel of the flakes' atlas is packed with its neighbours.
    pub packs_atlas: bool,
    /// For the noise in mist and smoke, which are too faint for its texels to show.
    pub faint_noise_filter: FilterMode,
    /// Copying zeros into a buffer is quicker than clearing it.
    pub clears_by_copying: bool,
    /// Splatting costs a pass over the whole screen. From this many motes on, their triangles would cost more.
    pub fewest_splatted_motes: u32,
    /// Far flakes are then cheaper to splat too.
    pub splats_specks: bool,
    /// A job of painting is about as much work as lighting this many pixels: less than a frame takes.
    pub pixels_in_a_job: u32,
}

impl Quirks {
    /// Measured on Mesa's lavapipe.
    pub const SOFTWARE: Self = Self {
        batches_flakes: true,
        packs_atlas: true,
        faint_noise_filter: FilterMode::Nearest,
        clears_by_copying: true,
        fewest_splatted_motes: 40_000,
        splats_specks: true,
        pixels_in_a_job: 40_000,
    };

    pub const HARDWARE: Self = Self {
        batches_flakes: false,
        packs_atlas: false,
        faint_noise_filter: FilterMode::Linear,
        clears_by_copying: false,
        fewest_splatted_motes: 250_000,
        splats_specks: false,
        pixels_in_a_job: 256_000,
    };
}
