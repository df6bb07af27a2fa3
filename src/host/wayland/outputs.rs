//! A compositor's outputs as monitors.

use glam::{IVec2, UVec2};
use smithay_client_toolkit::output::{OutputHandler, OutputInfo, OutputState};
use smithay_client_toolkit::reexports::client::globals::{Global, registry_queue_init};
use smithay_client_toolkit::reexports::client::protocol::wl_output::{Transform, WlOutput};
use smithay_client_toolkit::reexports::client::{Connection, QueueHandle};
use smithay_client_toolkit::registry::{ProvidesRegistryState, RegistryState};
use smithay_client_toolkit::{delegate_output, delegate_registry, registry_handlers};

use crate::host::monitors::Monitor;
use crate::host::output::pacing::refresh_at;

pub fn monitors_of(outputs: &OutputState) -> Vec<(WlOutput, Monitor)> {
    outputs.outputs().filter_map(|output| Some((output.clone(), monitor_of(&outputs.info(&output)?)?))).collect()
}

fn monitor_of(output: &OutputInfo) -> Option<Monitor> {
    let mode = output.modes.iter().rfind(|mode| mode.current)?;
    let is_turned =
        matches!(output.transform, Transform::_90 | Transform::_270 | Transform::Flipped90 | Transform::Flipped270);
    let (width, height) = mode.dimensions;
    let pixels = if is_turned { IVec2::new(height, width) } else { IVec2::new(width, height) };
    let extent = output.logical_size.map_or(pixels / output.scale_factor.max(1), IVec2::from);
    Some(Monitor {
        name: output.name.clone().unwrap_or_else(|| format!("output-{}", output.id)),
        aliases: Vec::new(),
        position: output.logical_position.unwrap_or(output.location).into(),
        extent: extent.as_uvec2().max(UVec2::ONE),
        pixels: pixels.try_into().ok()?,
        refresh: refresh_at(f64::from(mode.refresh_rate) / 1000.0),
        is_primary: false,
    })
}

pub fn list_monitors(connection: &Connection) -> anyhow::Result<Vec<Monitor>> {
    let (globals, mut queue) = registry_queue_init(connection)?;
    let mut listing =
        OutputListing { registry: RegistryState::new(&globals), outputs: OutputState::new(&globals, &queue.handle()) };
    queue.roundtrip(&mut listing)?;
    Ok(monitors_of(&listing.outputs).into_iter().map(|(_, monitor)| monitor).collect())
}

pub fn has_layers(connection: &Connection) -> bool {
    let is_listed = |globals: &[Global]| globals.iter().any(|global| global.interface == "zwlr_layer_shell_v1");
    registry_queue_init::<OutputListing>(connection).is_ok_and(|(globals, _)| globals.contents().with_list(is_listed))
}

struct OutputListing {
    registry: RegistryState,
    outputs: OutputState,
}

/// Has the toolkit keep a state's `outputs` up to date. They are read afresh after every batch of events.
macro_rules! track_outputs {
    ($state:ty) => {
        impl OutputHandler for $state {
            fn output_state(&mut self) -> &mut OutputState {
                &mut self.outputs
            }

            fn new_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}

            fn update_output(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}

            fn output_destroyed(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlOutput) {}
        }

        delegate_output!($state);
    };
}
pub(super) use track_outputs;

track_outputs!(OutputListing);
delegate_registry!(OutputListing);

impl ProvidesRegistryState for OutputListing {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    registry_handlers![OutputState];
}
