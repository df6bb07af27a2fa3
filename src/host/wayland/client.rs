//! A wall on Wayland, in any role.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use glam::{DVec2, UVec2};
use smithay_client_toolkit::output::{OutputHandler, OutputState};
use smithay_client_toolkit::reexports::calloop::{EventLoop, channel};
use smithay_client_toolkit::reexports::calloop_wayland_source::WaylandSource;
use smithay_client_toolkit::reexports::client::globals::registry_queue_init;
use smithay_client_toolkit::reexports::client::protocol::wl_callback::{self, WlCallback};
use smithay_client_toolkit::reexports::client::protocol::wl_output::WlOutput;
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::reexports::client::{Connection, Dispatch, QueueHandle};
use smithay_client_toolkit::registry::{ProvidesRegistryState, RegistryState};
use smithay_client_toolkit::seat::SeatState;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{LayerShellHandler, LayerSurface, LayerSurfaceConfigure};
use smithay_client_toolkit::shell::xdg::window::{Window, WindowConfigure, WindowHandler};
use smithay_client_toolkit::{
    delegate_layer, delegate_output, delegate_registry, delegate_xdg_shell, delegate_xdg_window, registry_handlers,
};

use super::outputs::{monitors_of, track_outputs};
use super::window::{WaylandWindow, WindowMaker};
use crate::host::monitors::{Mirrors, Monitor};
use crate::host::output::Order;
use crate::host::wall::{Role, Show, Wall, WallScreen};
use crate::host::{LOOK_AROUND, LOST_DISPLAY, exit_now};

/// The keyboard passes from one window to another within this time. If it stays away, a locker or a window has it.
const HANDOVER: Duration = Duration::from_secs(1);

pub struct Client {
    registry: RegistryState,
    outputs: OutputState,
    pub(super) seats: SeatState,
    pub(super) maker: WindowMaker,
    pub(super) wall: Wall<WaylandWindow>,
    pub(super) keyboard_left_at: Option<Instant>,
    /// Those that are held, as the keyboard's mask.
    pub(super) modifiers: u32,
    /// The pixels in a unit of the surface that the pointer is over.
    pub(super) pointer_scale: DVec2,
    /// When the compositor last closed a window.
    closed_at: Option<Instant>,
    failure: Option<anyhow::Error>,
}

/// Runs until it is told to stop, and then ends the process. Returns only on failure.
pub fn run(connection: &Connection, show: Show) -> anyhow::Result<()> {
    let (globals, mut queue) = registry_queue_init(connection).context(LOST_DISPLAY)?;
    let (sender, news) = channel::channel();
    let mut client = Client {
        registry: RegistryState::new(&globals),
        outputs: OutputState::new(&globals, &queue.handle()),
        seats: SeatState::new(&globals, &queue.handle()),
        maker: WindowMaker::new(connection, &globals, &queue.handle(), show.role)?,
        wall: Wall::new(show, Arc::new(move |news| drop(sender.send(news))))?,
        keyboard_left_at: None,
        modifiers: 0,
        pointer_scale: DVec2::ONE,
        closed_at: None,
        failure: None,
    };
    // All the outputs have to be known before they can be numbered.
    queue.roundtrip(&mut client).context(LOST_DISPLAY)?;

    let mut events = EventLoop::try_new()?;
    let hear = |event, (): &mut (), client: &mut Client| match event {
        channel::Event::Msg(news) => match client.wall.hear(news) {
            Ok(true) => {}
            Ok(false) => exit_now(0),
            Err(error) => client.failure = Some(error),
        },
        channel::Event::Closed => {}
    };
    events.handle().insert_source(news, hear).map_err(|error| error.error)?;
    WaylandSource::new(connection.clone(), queue).insert(events.handle()).map_err(|error| error.error)?;
    loop {
        client.look_around()?;
        events.dispatch(LOOK_AROUND, &mut client).map_err(|_| anyhow!(LOST_DISPLAY))?;
        client.failure.take().map_or(Ok(()), Err)?;
    }
}

impl Client {
    pub(super) fn screen_of(&mut self, surface: &WlSurface) -> Option<&mut WallScreen<WaylandWindow>> {
        self.wall.screens.iter_mut().find(|screen| screen.native.surface() == surface)
    }

    fn look_around(&mut self) -> anyhow::Result<()> {
        // A window is closed just before its output goes, which must not get another meanwhile.
        if self.closed_at.is_some_and(|moment| moment.elapsed() < LOOK_AROUND) {
            return Ok(());
        }
        let (outputs, windows_before) = (monitors_of(&self.outputs), self.wall.screens.len());
        let monitors = outputs.iter().map(|(_, monitor)| self.maker.as_shown(monitor.clone())).collect();
        let mirrors = if self.maker.has_layers() { Mirrors::HaveTheirOwn } else { Mirrors::ShareAWindow };
        self.wall.fill(monitors, mirrors, |monitor: &Monitor| {
            let (output, _) =
                outputs.iter().find(|(_, known)| known.name == monitor.name).context("an output has gone")?;
            Ok(self.maker.open(output, self.seats.seats()))
        })?;
        let has_lost_a_window = self.closed_at.take().is_some() || self.wall.screens.len() < windows_before;
        if has_lost_a_window && self.wall.role.is_in_front() {
            self.keyboard_left_at = None;
            self.wall.screens.iter().for_each(|screen| screen.native.ask_for_keyboard());
        }
        if self.wall.role == Role::Saver && self.keyboard_left_at.is_some_and(|moment| moment.elapsed() >= HANDOVER) {
            exit_now(0);
        }
        Ok(())
    }

    /// A side of zero is left to the program.
    fn resize(&mut self, surface: &WlSurface, size: UVec2) {
        if let Some(screen) = self.wall.screens.iter_mut().find(|screen| screen.native.surface() == surface) {
            let size = if size.min_element() == 0 { screen.monitor.extent } else { size };
            screen.native.configure(&self.maker, size).unwrap_or_else(|error| self.failure = Some(error));
            screen.send(Order::Resize(screen.monitor.pixels.into()));
        }
    }
}

impl Dispatch<WlCallback, WlSurface> for Client {
    fn event(
        client: &mut Self,
        _: &WlCallback,
        _: wl_callback::Event,
        surface: &WlSurface,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let Some(screen) = client.screen_of(surface) {
            screen.send(Order::Refreshed(Instant::now()));
        }
    }
}

impl LayerShellHandler for Client {
    fn closed(&mut self, _: &Connection, _: &QueueHandle<Self>, layer: &LayerSurface) {
        self.wall.screens.retain(|screen| screen.native.surface() != layer.wl_surface());
        self.closed_at = Some(Instant::now());
    }

    fn configure(
        &mut self,
        _: &Connection,
        _: &QueueHandle<Self>,
        layer: &LayerSurface,
        wanted: LayerSurfaceConfigure,
        _: u32,
    ) {
        self.resize(layer.wl_surface(), wanted.new_size.into());
    }
}

impl WindowHandler for Client {
    fn request_close(&mut self, _: &Connection, _: &QueueHandle<Self>, _: &Window) {
        if self.wall.role != Role::Kiosk {
            exit_now(0);
        }
    }

    fn configure(&mut self, _: &Connection, _: &QueueHandle<Self>, window: &Window, wanted: WindowConfigure, _: u32) {
        let sides: [Option<NonZeroU32>; 2] = wanted.new_size.into();
        self.resize(window.wl_surface(), sides.map(|side| side.map_or(0, NonZeroU32::get)).into());
    }
}

impl ProvidesRegistryState for Client {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    registry_handlers![OutputState, SeatState];
}

track_outputs!(Client);
delegate_registry!(Client);
delegate_layer!(Client);
delegate_xdg_shell!(Client);
delegate_xdg_window!(Client);
