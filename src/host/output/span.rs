//! One picture that several monitors share.

use glam::{DVec2, UVec2};

use crate::geometry::{Rect, Viewport};
use crate::gpu::Gpu;
use crate::host::monitors::Monitor;
use crate::render::{Excerpt, Screen};
use crate::scene::scenery::Box2;

/// That of most windows, which can then take a plain copy.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

/// The box round some monitors, as fine as the finest of them.
#[derive(Clone, Debug, PartialEq)]
pub struct SpannedMonitors {
    size: Viewport,
    /// For each monitor: its top left and its bottom right corner, as shares of the whole.
    parts: Vec<[DVec2; 2]>,
}

impl SpannedMonitors {
    pub fn of(monitors: &[&Monitor]) -> Self {
        let whole = monitors.iter().map(|monitor| monitor.area()).reduce(Rect::union).unwrap_or_default();
        let scales = monitors.iter().map(|monitor| f64::from(monitor.pixels.y) / f64::from(monitor.extent.y));
        let pixels = (whole.size().as_dvec2() * scales.fold(0.0, f64::max)).round().as_uvec2();
        let share = |corner: glam::IVec2| (corner.as_dvec2() - whole.start.as_dvec2()) / whole.size().as_dvec2();
        let parts = monitors.iter().map(|monitor| [monitor.area().start, monitor.area().end].map(share)).collect();
        Self { size: Viewport::new(pixels.x, pixels.y), parts }
    }

    /// Each monitor's bottom left and top right corner, as shares of the whole with y up.
    pub fn shares(&self) -> Vec<Box2> {
        let corner = |x: f64, down: f64| DVec2::new(x, 1.0 - down).as_vec2();
        self.parts.iter().map(|[start, end]| (corner(start.x, end.y), corner(end.x, start.y))).collect()
    }

    fn parts_of(&self, size: Viewport) -> impl Iterator<Item = Rect> {
        let size = UVec2::new(size.width, size.height).as_dvec2();
        let corners = self.parts.iter().map(move |part| part.map(|share| (share * size).round().as_ivec2()));
        corners.map(|[start, end]| Rect { start, end })
    }
}

/// A span's picture on one device.
pub struct Panorama {
    pub screen: Screen,
    pub picture: wgpu::Texture,
    /// One for each monitor.
    pub excerpts: Vec<Excerpt>,
}

impl Panorama {
    pub fn new(gpu: &Gpu, span: &SpannedMonitors) -> Self {
        let size = span.size.within(gpu.longest_texture_side());
        let picture = gpu.canvas("panorama", size, FORMAT);
        let excerpts = span.parts_of(size).map(|part| Excerpt::new(&picture, part)).collect();
        Self { screen: Screen { size, format: FORMAT }, picture, excerpts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn monitors_of_unequal_size_and_scale_keep_their_places_on_the_desktop() {
        let monitor = |position: [i32; 2], extent: [u32; 2], scale: u32| {
            let (position, extent) = (position.into(), UVec2::from(extent));
            Monitor { position, extent, pixels: extent * scale, ..Monitor::default() }
        };
        let span = SpannedMonitors::of(&[&monitor([0, 0], [1920, 1080], 1), &monitor([-1280, 400], [1280, 800], 2)]);
        assert_eq!(span.size, Viewport::new(6400, 2400));
        let parts: Vec<_> =
            span.parts_of(span.size).map(|part| (part.start.to_array(), part.size().to_array())).collect();
        assert_eq!(parts, [([2560, 0], [3840, 2160]), ([0, 800], [2560, 1600])]);
    }
}
