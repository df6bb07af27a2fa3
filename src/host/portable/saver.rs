//! The full-screen saver and the kiosk on Windows and macOS.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use glam::{DVec2, IVec2, UVec2};
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{ModifiersState, NamedKey};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId, WindowLevel};

use super::Failure;
use super::held_keys::HeldKeys;
use super::visibility::Visibility;
use crate::host::monitors::{Mirrors, Monitor};
use crate::host::output::{Order, Pane};
use crate::host::wall::{NativeWindow, News, Role, Show, Wall};
use crate::host::{LOOK_AROUND, LOST_DISPLAY, exit_now};

struct WinitWindow {
    window: Arc<Window>,
    is_occluded: bool,
}

struct PortableSaver {
    wall: Wall<WinitWindow>,
    keys: HeldKeys,
    modifiers: ModifiersState,
    visibility: Visibility,
    next_look: Instant,
    failure: Failure,
}

/// Runs until the user is back, and then ends the process. Returns only on failure.
pub fn run(show: Show) -> anyhow::Result<()> {
    let event_loop = super::event_loop()?;
    let proxy = event_loop.create_proxy();
    let wall = Wall::new(show, Arc::new(move |news| drop(proxy.send_event(news))))?;
    let (keys, modifiers, visibility) = Default::default();
    let mut saver =
        PortableSaver { wall, keys, modifiers, visibility, next_look: Instant::now(), failure: Failure::default() };
    let outcome = event_loop.run_app(&mut saver).context(LOST_DISPLAY);
    saver.failure.or(outcome)
}

/// It can be called once, and not in a process that shows windows.
pub fn list_monitors() -> anyhow::Result<Vec<Monitor>> {
    struct MonitorListing(Vec<Monitor>);

    impl ApplicationHandler for MonitorListing {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            self.0 = monitors_of(event_loop).into_iter().map(|(_, monitor)| monitor).collect();
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    let mut listing = MonitorListing(Vec::new());
    super::event_loop()?.run_app(&mut listing)?;
    Ok(listing.0)
}

fn monitors_of(event_loop: &ActiveEventLoop) -> Vec<(MonitorHandle, Monitor)> {
    let primary = event_loop.primary_monitor();
    let describe = |handle: MonitorHandle| {
        let pixels = UVec2::new(handle.size().width, handle.size().height);
        let position = IVec2::new(handle.position().x, handle.position().y);
        let name = handle.name().unwrap_or_default();
        let monitor = Monitor {
            // macOS names a monitor after its model.
            name: if cfg!(windows) { name.clone() } else { format!("{name} at {position}") },
            aliases: vec![name],
            position,
            extent: pixels,
            pixels,
            refresh: super::refresh_of(&handle),
            is_primary: Some(&handle) == primary.as_ref(),
        };
        (handle, monitor)
    };
    event_loop.available_monitors().map(describe).collect()
}

impl WinitWindow {
    fn open(event_loop: &ActiveEventLoop, handle: Option<&MonitorHandle>, monitor: &Monitor) -> anyhow::Result<Self> {
        // On Windows winit presses Alt to go full screen, which restarts the idle time. A topmost window does as well.
        let attributes = super::window_attributes()
            .with_decorations(false)
            .with_resizable(false)
            .with_window_level(WindowLevel::AlwaysOnTop)
            .with_position(PhysicalPosition::new(monitor.position.x, monitor.position.y))
            .with_inner_size(PhysicalSize::new(monitor.pixels.x, monitor.pixels.y))
            .with_fullscreen((!cfg!(windows)).then(|| Fullscreen::Borderless(handle.cloned())));
        let window = super::open(event_loop, attributes)?;
        window.set_cursor_visible(false);
        #[cfg(windows)]
        crate::host::win32::reveal::take_keyboard(&window);
        Ok(Self { window, is_occluded: false })
    }
}

impl NativeWindow for WinitWindow {
    fn pane(&self) -> Option<Pane> {
        Some(super::pane_of(&self.window))
    }

    fn follow(&self, monitor: &Monitor) {
        self.window.set_outer_position(PhysicalPosition::new(monitor.position.x, monitor.position.y));
        _ = self.window.request_inner_size(PhysicalSize::new(monitor.pixels.x, monitor.pixels.y));
    }
}

impl PortableSaver {
    fn look_around(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        for screen in &mut self.wall.screens {
            screen.hide(screen.native.is_occluded || self.visibility.is_hidden(&screen.native.window));
        }
        // Monitors come and go while they sleep, and a new window can wake them.
        #[cfg(windows)]
        if crate::host::win32::display_power::is_off() && !self.wall.screens.is_empty() {
            return Ok(());
        }
        let known = monitors_of(event_loop);
        self.wall.fill(
            known.iter().map(|(_, monitor)| monitor.clone()).collect(),
            Mirrors::ShareAWindow,
            |monitor| {
                let handle = known.iter().find(|(_, other)| other == monitor).map(|(handle, _)| handle);
                WinitWindow::open(event_loop, handle, monitor)
            },
        )?;
        // A window is resized when it comes to a monitor of another scale.
        for screen in &self.wall.screens {
            if <[u32; 2]>::from(screen.native.window.inner_size()) != screen.monitor.pixels.to_array() {
                screen.native.follow(&screen.monitor);
            }
        }
        Ok(())
    }
}

impl ApplicationHandler<News> for PortableSaver {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.failure.has_happened() && Instant::now() >= self.next_look {
            self.look_around(event_loop).unwrap_or_else(|error| self.failure.end(event_loop, error));
            self.next_look = Instant::now() + LOOK_AROUND;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_look));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(screen) = self.wall.screens.iter_mut().find(|screen| screen.native.window.id() == id) else { return };
        let is_chord = self.modifiers.contains(ModifiersState::CONTROL | ModifiersState::ALT);
        let is_over = match event {
            WindowEvent::KeyboardInput { event: key, .. } if is_chord && key.logical_key == NamedKey::End => {
                exit_now(0)
            }
            WindowEvent::ModifiersChanged(held) => {
                self.modifiers = held.state();
                false
            }
            WindowEvent::RedrawRequested => {
                screen.send(Order::Redraw);
                false
            }
            WindowEvent::KeyboardInput { event: key, is_synthetic, .. } => {
                self.keys.is_new_press(key.physical_key, key.state, is_synthetic) && !key.repeat
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.wall.pointer.wakes_at(screen.monitor.position.as_dvec2() + DVec2::new(position.x, position.y))
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) | WindowEvent::PinchGesture { .. } => true,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => true,
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.wall.pointer.forget();
                false
            }
            WindowEvent::Occluded(is_occluded) => {
                screen.native.is_occluded = is_occluded;
                false
            }
            _ => false,
        };
        if is_over && self.wall.role == Role::Saver {
            exit_now(0);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, news: News) {
        match self.wall.hear(news) {
            Ok(true) => {}
            Ok(false) => exit_now(0),
            Err(error) => self.failure.end(event_loop, error),
        }
    }
}
