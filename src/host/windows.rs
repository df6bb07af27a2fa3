//! The program's own windows: one over each monitor as a screensaver, or a single ordinary one.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId, WindowLevel};

use super::history::History;
use super::sight::Sight;
use super::wake::{self, Wake};
use super::{Command, LOOK_AROUND, LOST_DISPLAY, Output, OutputSpec, monitors};
use crate::config::ConfigFile;
use crate::geometry::Viewport;
use crate::import::Setup;
use crate::journal;
use crate::random::Seed;

pub enum Mode {
    /// Every monitor, until there is input.
    Saver,
    /// With the config that a landscape can be kept in.
    Windowed(Viewport, Option<ConfigFile>),
    #[cfg(windows)]
    Preview(super::scr::Preview),
}

pub enum Message {
    Reloaded(Box<Setup>),
    Renewed(Seed),
    Failed(WindowId, anyhow::Error),
}

/// Connects to the display.
pub fn event_loop<T>() -> anyhow::Result<EventLoop<T>> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log::debug!("{error}");
        anyhow!("cannot open a display: no X11 or Wayland session answers at DISPLAY or WAYLAND_DISPLAY. Without one, `snowhill render --out snow.png` draws a picture")
    })?;
    #[cfg(x11)]
    if winit::platform::x11::EventLoopExtX11::is_x11(&event_loop) {
        super::x11::exit_with_the_server();
    }
    Ok(event_loop)
}

/// Attributes by which desktops know the program's windows.
pub fn window_attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title("snowhill");
    #[cfg(x11)]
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
        proxy: event_loop.create_proxy(),
        setup: Arc::new(setup),
        screens: HashMap::new(),
        sight: None,
        next_look: Instant::now(),
        failure: None,
        history: History::new(journal::recent_seeds(), seed.clone()),
        mode,
        seed,
        prints_stats,
    };
    let outcome = event_loop.run_app(&mut app).context(LOST_DISPLAY);
    app.failure.map_or(outcome, Err)
}

struct App {
    proxy: EventLoopProxy<Message>,
    mode: Mode,
    setup: Arc<Setup>,
    seed: Seed,
    /// Of the ordinary window.
    history: History,
    prints_stats: bool,
    screens: HashMap<WindowId, Screen>,
    /// From the first window on.
    sight: Option<Sight>,
    next_look: Instant,
    failure: Option<anyhow::Error>,
}

struct Screen {
    window: Arc<Window>,
    output: Output,
    wake: Wake,
    /// The monitor that it covers, as a saver.
    monitor: Option<MonitorHandle>,
    /// Which of the seed's landscapes it shows. Without one it stays black.
    landscape: Option<usize>,
    is_occluded: bool,
    is_hidden: bool,
}

impl App {
    /// Gives each monitor a window. On X11, winit does not hear of monitors that come or go.
    fn cover_monitors(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let monitors = monitors::in_order(event_loop);
        if monitors.is_empty() {
            // Some servers list none, and some monitors are unplugged for as long as they sleep.
            return if self.screens.is_empty() { self.cover(event_loop, None, true) } else { Ok(()) };
        }
        let has_monitor = |screen: &Screen| screen.monitor.as_ref().is_some_and(|monitor| monitors.contains(monitor));
        if !self.screens.values().all(has_monitor) {
            // A lost monitor's workspace may be moved in front of another's snow. New windows open on top.
            self.screens.clear();
        }
        if self.screens.len() < monitors.len() {
            let chosen = monitors::chosen(self.setup.config.display.monitors.as_deref(), &monitors);
            for (monitor, is_chosen) in monitors.into_iter().map(Some).zip(chosen) {
                if self.screens.values().all(|screen| screen.monitor != monitor) {
                    self.cover(event_loop, monitor, is_chosen)?;
                }
            }
        }
        Ok(())
    }

    fn cover(
        &mut self,
        event_loop: &ActiveEventLoop,
        monitor: Option<MonitorHandle>,
        snows: bool,
    ) -> anyhow::Result<()> {
        let mut attributes = window_attributes()
            .with_decorations(false)
            .with_window_level(WindowLevel::AlwaysOnTop)
            .with_fullscreen(Some(Fullscreen::Borderless(monitor.clone())));
        if let Some(monitor) = &monitor {
            // The position and size do the work where no window manager honours the request for full screen.
            attributes = attributes.with_position(monitor.position()).with_inner_size(monitor.size());
        }
        let is_free = |number: &usize| self.screens.values().all(|screen| screen.landscape != Some(*number));
        let landscape = (0..).find(is_free).filter(|_| snows);
        let screen = self.open(event_loop, attributes, landscape)?;
        screen.window.set_cursor_visible(false);
        screen.monitor = monitor;
        Ok(())
    }

    fn open(
        &mut self,
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        landscape: Option<usize>,
    ) -> anyhow::Result<&mut Screen> {
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let (target, proxy, id) = (window.clone(), self.proxy.clone(), window.id());
        let renewals = self.proxy.clone();
        #[cfg(windows)]
        let target = super::scr::OnAnyThread(target);
        let output = Output::spawn(OutputSpec {
            // On GL an instance has one context, which an output that is hidden would keep locked.
            instance: crate::gpu::instance(Some(Box::new(event_loop.owned_display_handle()))),
            make_surface: Box::new(move |instance| {
                instance.create_surface(target.clone()).context(crate::gpu::NO_SURFACE)
            }),
            #[cfg(x11)]
            x11_window: winit::platform::x11::ActiveEventLoopExtX11::is_x11(event_loop)
                .then(|| super::x11::id_of(&window)),
            size: window.inner_size().into(),
            setup: landscape.map(|_| self.setup.clone()),
            seed: self.seed.for_monitor(landscape.unwrap_or_default()),
            prints_stats: self.prints_stats,
            on_renewal: Box::new(move |seed| drop(renewals.send_event(Message::Renewed(seed.clone())))),
            on_failure: Box::new(move |error| drop(proxy.send_event(Message::Failed(id, error)))),
        })?;
        let wake = Wake::default();
        let screen = Screen { window, output, wake, monitor: None, landscape, is_occluded: false, is_hidden: false };
        Ok(self.screens.entry(id).or_insert(screen))
    }

    fn look_around(&mut self, event_loop: &ActiveEventLoop) {
        match self.mode {
            Mode::Saver => self.cover_monitors(event_loop).unwrap_or_else(|error| self.fail(event_loop, error)),
            #[cfg(windows)]
            Mode::Preview(preview) if !preview.exists() => super::exit_now(0),
            _ => {}
        }
        let sight = self.sight.get_or_insert_with(|| Sight::new(event_loop));
        for screen in self.screens.values_mut() {
            let is_hidden = screen.is_occluded || sight.is_hidden(&screen.window);
            if std::mem::replace(&mut screen.is_hidden, is_hidden) != is_hidden {
                screen.output.send(Command::Hide(is_hidden));
            }
        }
    }

    /// Shows the landscape that a step through the history leads to.
    fn browse(&mut self, step: impl FnOnce(&mut History)) {
        if matches!(self.mode, Mode::Windowed(..)) {
            step(&mut self.history);
            self.screens.values().for_each(|screen| screen.output.send(Command::Show(self.history.shown().clone())));
            self.set_title(&self.title());
        }
    }

    fn keep_landscape(&self) {
        let Mode::Windowed(_, config) = &self.mode else { return };
        let config = config.as_ref().context("found no home folder for the config; give --config FILE");
        match config.and_then(|config| config.keep_seed(self.history.shown()).map(|()| config)) {
            Ok(config) => {
                log::info!("kept seed {} in {}", self.history.shown(), config.path.display());
                self.set_title(&format!("{} (kept)", self.title()));
            }
            Err(error) => {
                log::error!("cannot keep the seed: {error:#}");
                self.set_title(&format!("{} (not kept: {error:#})", self.title()));
            }
        }
    }

    fn title(&self) -> String {
        format!("snowhill: seed {}", self.history.shown())
    }

    fn set_title(&self, title: &str) {
        if matches!(self.mode, Mode::Windowed(..)) {
            // A fault may quote the file, and X11 takes no NUL.
            let title = title.replace(char::is_control, " ");
            self.screens.values().for_each(|screen| screen.window.set_title(&title));
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = match self.mode {
            _ if !self.screens.is_empty() => return,
            // The first look around finds the monitors.
            Mode::Saver => return event_loop.listen_device_events(DeviceEvents::Always),
            Mode::Windowed(size, _) => {
                window_attributes().with_title(self.title()).with_inner_size(PhysicalSize::new(size.width, size.height))
            }
            #[cfg(windows)]
            Mode::Preview(preview) => preview.cover(window_attributes()),
        };
        if let Err(error) = self.open(event_loop, attributes, Some(0)) {
            self.fail(event_loop, error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_none() && Instant::now() >= self.next_look {
            self.look_around(event_loop);
            self.next_look = Instant::now() + LOOK_AROUND;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_look));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(screen) = self.screens.get_mut(&id) else { return };
        if matches!(self.mode, Mode::Saver) && screen.wake.is_woken_by(&event, self.setup.config.display.wake_distance)
        {
            super::exit_now(0);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => super::exit_now(0),
            WindowEvent::Resized(size) => screen.output.send(Command::Resize(size.into())),
            WindowEvent::Occluded(is_occluded) => (screen.is_occluded, self.next_look) = (is_occluded, Instant::now()),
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
                    Key::Named(NamedKey::ArrowRight | NamedKey::ArrowDown) => self.browse(History::step_on),
                    Key::Named(NamedKey::ArrowLeft | NamedKey::ArrowUp) => self.browse(History::step_back),
                    Key::Character(letter) if letter.eq_ignore_ascii_case("k") => self.keep_landscape(),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if matches!(self.mode, Mode::Saver) && wake::is_raw_key_press(&event) {
            super::exit_now(0);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            // The dialog would only start it again.
            #[cfg(windows)]
            Message::Failed(_, error) if matches!(self.mode, Mode::Preview(_)) => log::error!("{error:#}"),
            Message::Failed(id, error) if self.screens.contains_key(&id) => self.fail(event_loop, error),
            // Its monitor went before the first frame.
            Message::Failed(..) => {}
            Message::Renewed(seed) => {
                self.history.go_to(seed);
                self.set_title(&self.title());
            }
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
                }
                if let Some(seed) = new_seed.filter(|seed| seed != self.history.shown()) {
                    self.browse(|history| history.go_to(seed));
                }
            }
        }
    }
}
