//! The program's own windows: one over each monitor as a screensaver, or a single ordinary one.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, DeviceEvents, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId, WindowLevel};

use super::wake::{self, Wake};
use super::{Command, Output, OutputSpec};
use crate::geometry::Viewport;
use crate::import::Setup;
use crate::random::Seed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Every monitor, until there is input.
    Saver,
    Windowed(Viewport),
}

pub enum Message {
    Reloaded(Box<Setup>),
    Failed(anyhow::Error),
}

/// Connects to the display.
pub fn event_loop<T>() -> anyhow::Result<EventLoop<T>> {
    EventLoop::with_user_event().build().map_err(|error| {
        log::debug!("{error}");
        anyhow!("cannot open a display: no X11 or Wayland session answers at DISPLAY or WAYLAND_DISPLAY. Without one, `snowhill render --out snow.png` draws a picture")
    })
}

/// Attributes by which desktops know the program's windows.
pub fn window_attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title("snowhill");
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "snowhill", "snowhill");
    attributes
}

/// Runs until the user ends it, and then ends the process. Returns only on failure.
pub fn run(
    event_loop: EventLoop<Message>,
    mode: Mode,
    setup: Setup,
    seed: Seed,
    prints_stats: bool,
) -> anyhow::Result<()> {
    let mut app = App {
        instance: crate::gpu::instance(Some(Box::new(event_loop.owned_display_handle()))),
        proxy: event_loop.create_proxy(),
        setup: Arc::new(setup),
        screens: HashMap::new(),
        failure: None,
        mode,
        seed,
        prints_stats,
    };
    let outcome = event_loop.run_app(&mut app).context("lost the connection to the display");
    app.failure.map_or(outcome, Err)
}

struct App {
    instance: wgpu::Instance,
    proxy: EventLoopProxy<Message>,
    mode: Mode,
    setup: Arc<Setup>,
    seed: Seed,
    prints_stats: bool,
    screens: HashMap<WindowId, Screen>,
    failure: Option<anyhow::Error>,
}

struct Screen {
    window: Arc<Window>,
    output: Output,
    wake: Wake,
}

impl App {
    fn cover_monitors(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let primary = event_loop.primary_monitor();
        let mut monitors: Vec<MonitorHandle> = event_loop.available_monitors().collect();
        monitors.sort_by_key(|monitor| (Some(monitor) != primary.as_ref(), monitor.position().x, monitor.position().y));
        let chosen = chosen_monitors(self.setup.config.display.monitors.as_deref(), &monitors);
        let mut snowing = 0;
        for (monitor, is_chosen) in monitors.into_iter().zip(chosen) {
            // The position and size do the work where no window manager honours the request for full screen.
            let attributes = window_attributes()
                .with_position(monitor.position())
                .with_inner_size(monitor.size())
                .with_decorations(false)
                .with_window_level(WindowLevel::AlwaysOnTop)
                .with_fullscreen(Some(Fullscreen::Borderless(Some(monitor))));
            self.open(event_loop, attributes, is_chosen.then(|| self.seed.for_monitor(snowing)))?
                .set_cursor_visible(false);
            snowing += usize::from(is_chosen);
        }
        event_loop.listen_device_events(DeviceEvents::Always);
        Ok(())
    }

    /// Without a seed the window stays black.
    fn open(
        &mut self,
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        seed: Option<Seed>,
    ) -> anyhow::Result<Arc<Window>> {
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let (target, proxy) = (window.clone(), self.proxy.clone());
        let output = Output::spawn(OutputSpec {
            instance: self.instance.clone(),
            make_surface: Box::new(move |instance| {
                instance.create_surface(target.clone()).context(crate::gpu::NO_SURFACE)
            }),
            size: window.inner_size().into(),
            setup: seed.is_some().then(|| self.setup.clone()),
            seed: seed.unwrap_or_else(|| self.seed.clone()),
            prints_stats: self.prints_stats,
            on_failure: Box::new(move |error| drop(proxy.send_event(Message::Failed(error)))),
        })?;
        self.screens.insert(window.id(), Screen { window: window.clone(), output, wake: Wake::default() });
        Ok(window)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = match self.mode {
            _ if !self.screens.is_empty() => Ok(()),
            Mode::Saver => self.cover_monitors(event_loop),
            Mode::Windowed(size) => {
                let attributes = window_attributes().with_inner_size(PhysicalSize::new(size.width, size.height));
                self.open(event_loop, attributes, Some(self.seed.clone())).map(drop)
            }
        };
        opened.unwrap_or_else(|error| self.fail(event_loop, error));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(screen) = self.screens.get_mut(&id) else { return };
        if self.mode == Mode::Saver && screen.wake.is_woken_by(&event, self.setup.config.display.wake_distance) {
            super::exit_now(0);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => super::exit_now(0),
            WindowEvent::Resized(size) => screen.output.send(Command::Resize(size.into())),
            WindowEvent::Occluded(is_hidden) => screen.output.send(Command::Hide(is_hidden)),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if key.state.is_pressed() && !key.repeat =>
            {
                match key.logical_key {
                    Key::Named(NamedKey::Escape) => super::exit_now(0),
                    Key::Named(NamedKey::F11) => {
                        screen.window.set_fullscreen(
                            screen.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                        );
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if self.mode == Mode::Saver && wake::is_raw_key_press(&event) {
            super::exit_now(0);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            Message::Failed(error) => self.fail(event_loop, error),
            Message::Reloaded(setup) => {
                let new_seed = setup
                    .config
                    .general
                    .seed
                    .clone()
                    .filter(|seed| Some(seed) != self.setup.config.general.seed.as_ref());
                self.setup = Arc::new(*setup);
                for screen in self.screens.values() {
                    screen.output.send(Command::Reconfigure(self.setup.clone()));
                    new_seed.iter().for_each(|seed| screen.output.send(Command::Show(seed.clone())));
                }
            }
        }
    }
}

/// Which monitors get snow. A choice that matches none would cost the user their saver, so then all do.
fn chosen_monitors(wanted: Option<&[String]>, monitors: &[MonitorHandle]) -> Vec<bool> {
    let names: Vec<String> = monitors.iter().map(|monitor| monitor.name().unwrap_or_default()).collect();
    let is_wanted = |(number, name): (usize, &String)| {
        wanted.is_none_or(|wanted| {
            wanted.iter().any(|want| want.eq_ignore_ascii_case(name) || want.parse() == Ok(number))
        })
    };
    let chosen: Vec<bool> = (1..).zip(&names).map(is_wanted).collect();
    if chosen.contains(&true) || chosen.is_empty() {
        return chosen;
    }
    log::warn!("display.monitors names none of these monitors, so all get snow: {}", names.join(", "));
    vec![true; monitors.len()]
}
