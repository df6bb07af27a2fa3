//! Opens a device, and the best way to get its frames into each pane.

use super::Pane;
use super::swapchain::{Presenter, Swapchain};
use crate::geometry::Viewport;
#[cfg(freedesktop)]
use crate::gpu::AdapterKind;
use crate::gpu::{Drivers, Gpu};
#[cfg(freedesktop)]
use crate::host::x11::Copier;

/// Or why the driver gives none.
pub type Surface = anyhow::Result<wgpu::Surface<'static>>;

/// With a surface for each pane.
pub fn open_device(drivers: &mut Drivers, panes: &[Pane], named: Option<&str>) -> anyhow::Result<(Gpu, Vec<Surface>)> {
    let (gpu, first) = match drivers.open_with_surface(named) {
        Ok((gpu, surface)) => (gpu, Ok(surface)),
        // Drivers refuse some depths of screen, but the server takes pixels of any.
        #[cfg(freedesktop)]
        Err(refusal) if panes[0].x11_window.is_some() => (drivers.open(named)?, Err(refusal)),
        Err(refusal) => return Err(refusal),
    };
    let others = panes[1..].iter().map(|pane| drivers.surface_for(&gpu, pane.window.clone()));
    let surfaces = [first].into_iter().chain(others).collect();
    Ok((gpu, surfaces))
}

#[cfg_attr(not(freedesktop), allow(unused_variables))]
pub fn best(
    gpu: &Gpu,
    pane: &Pane,
    surface: Surface,
    size: Viewport,
    is_see_through: bool,
) -> anyhow::Result<Box<dyn Presenter>> {
    #[cfg(freedesktop)]
    if let Some(window) = pane.x11_window {
        // Mesa's software driver offers to blend, and before version 25 then shows nothing.
        let blends = |surface| Swapchain::can_blend(gpu, surface) && gpu.kind != AdapterKind::Software;
        let has_to_copy = !surface.as_ref().is_ok_and(|surface| !is_see_through || blends(surface));
        if has_to_copy || Copier::is_faster_for(gpu) {
            match Copier::new(gpu, window, size) {
                Ok(copier) => return Ok(Box::new(copier)),
                Err(reason) if has_to_copy => return Err(reason),
                Err(reason) => log::debug!("not copying frames to the X server: {reason:#}"),
            }
        }
    }
    Ok(Box::new(Swapchain::new(gpu, surface?, size, is_see_through)?))
}
