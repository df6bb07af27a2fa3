//! The scene in one window: an ordinary one, or the preview in Windows' settings.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::Failure;
use super::history::History;
use super::visibility::Visibility;
use super::window_attributes;
use crate::config::ConfigFile;
use crate::geometry::Viewport;
use crate::host::output::{Content, Order, Output, OutputSpec};
use crate::host::{LOOK_AROUND, LOST_DISPLAY, exit_now};
use crate::import::LoadedConfig;
use crate::journal;
use crate::scene::LandscapeName;

pub enum Mode {
    /// With the config that a landscape can be kept in.
    Ordinary(Viewport, Option<ConfigFile>),
    #[cfg(windows)]
    Preview(crate::host::win32::scr::DialogPreview),
}

pub enum WindowNews {
    Reloaded(Box<LoadedConfig>),
    Renewed(LandscapeName),
    Failed(anyhow::Error),
}

/// Runs until the user ends it, and then ends the process. Returns only on failure.
pub fn run(
    event_loop: EventLoop<WindowNews>,
    mode: Mode,
    loaded: LoadedConfig,
    name: LandscapeName,
    prints_stats: bool,
) -> anyhow::Result<()> {
    let mut app = Windowed {
        proxy: event_loop.create_proxy(),
        mode,
        loaded: Arc::new(loaded),
        history: History::new(journal::recent_names(), name),
        prints_stats,
        opened: None,
        visibility: Visibility::default(),
        is_occluded: false,
        next_look: Instant::now(),
        failure: Failure::default(),
    };
    let outcome = event_loop.run_app(&mut app).context(LOST_DISPLAY);
    app.failure.or(outcome)
}

struct Windowed {
    proxy: EventLoopProxy<WindowNews>,
    mode: Mode,
    loaded: Arc<LoadedConfig>,
    history: History,
    prints_stats: bool,
    opened: Option<(Arc<Window>, Output)>,
    visibility: Visibility,
    is_occluded: bool,
    next_look: Instant,
    failure: Failure,
}

impl Windowed {
    fn open(&self, event_loop: &ActiveEventLoop) -> anyhow::Result<(Arc<Window>, Output)> {
        let attributes = match self.mode {
            Mode::Ordinary(size, _) => {
                window_attributes().with_title(self.title()).with_inner_size(PhysicalSize::new(size.width, size.height))
            }
            #[cfg(windows)]
            Mode::Preview(preview) => preview.cover(window_attributes()),
        };
        let window = super::open(event_loop, attributes)?;
        let (renewals, failures) = (self.proxy.clone(), self.proxy.clone());
        let output = Output::spawn(OutputSpec {
            panes: vec![(super::pane_of(&window), window.inner_size().into())],
            content: Content::Landscape,
            refresh: None,
            loaded: self.loaded.clone(),
            name: Some(self.history.shown().clone()),
            prints_stats: self.prints_stats,
            on_renewal: Box::new(move |name| drop(renewals.send_event(WindowNews::Renewed(name.clone())))),
            on_failure: Box::new(move |error| drop(failures.send_event(WindowNews::Failed(error)))),
        })?;
        Ok((window, output))
    }

    fn look_around(&self) {
        #[cfg(windows)]
        if matches!(self.mode, Mode::Preview(preview) if !preview.exists()) {
            exit_now(0);
        }
        if let Some((window, output)) = &self.opened {
            output.send(Order::Hide(self.is_occluded || self.visibility.is_hidden(window)));
            output.send(Order::SetRefresh(window.current_monitor().as_ref().and_then(super::refresh_of)));
        }
    }

    fn press(&mut self, window: &Window, key: &Key) {
        match key {
            Key::Named(NamedKey::Escape) => exit_now(0),
            Key::Named(NamedKey::F11) => {
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Key::Named(NamedKey::ArrowRight | NamedKey::ArrowDown) => {
                let loaded = self.loaded.clone();
                self.browse(|history| history.step_on(&loaded.config));
            }
            Key::Named(NamedKey::ArrowLeft | NamedKey::ArrowUp) => self.browse(History::step_back),
            Key::Character(letter) if letter.eq_ignore_ascii_case("k") => self.keep_landscape(),
            _ => {}
        }
    }

    /// Shows the landscape that a step through the history leads to.
    fn browse(&mut self, step: impl FnOnce(&mut History)) {
        step(&mut self.history);
        self.send(Order::Show(self.history.shown().clone()));
        self.set_title(&self.title());
    }

    fn reload(&mut self, loaded: LoadedConfig) {
        let seed =
            loaded.config.general.seed.clone().filter(|seed| Some(seed) != self.loaded.config.general.seed.as_ref());
        let name = seed.map(|seed| LandscapeName::given(seed, &loaded.config));
        self.loaded = Arc::new(loaded);
        self.send(Order::Reconfigure(self.loaded.clone()));
        if let Some(name) = name.filter(|name| name != self.history.shown()) {
            self.browse(|history| history.go_to(name));
        }
    }

    #[cfg_attr(not(windows), allow(clippy::infallible_destructuring_match))]
    fn keep_landscape(&self) {
        let config = match &self.mode {
            Mode::Ordinary(_, config) => config,
            #[cfg(windows)]
            Mode::Preview(_) => return,
        };
        let config = config.as_ref().context("found no home folder for the config; give --config FILE");
        let shown = self.history.shown();
        match config.and_then(|config| {
            config.keep_landscape(&shown.seed, shown.place, shown.other_place().is_none()).map(|()| config)
        }) {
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
        if let Some((window, _)) = &self.opened {
            // A fault may quote the file, and X11 takes no NUL.
            window.set_title(&title.replace(char::is_control, " "));
        }
    }

    fn send(&self, command: Order) {
        if let Some((_, output)) = &self.opened {
            output.send(command);
        }
    }
}

impl ApplicationHandler<WindowNews> for Windowed {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.opened.is_none() {
            self.opened = self.open(event_loop).map_err(|error| self.failure.end(event_loop, error)).ok();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.next_look {
            self.look_around();
            self.next_look = Instant::now() + LOOK_AROUND;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_look));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.opened.as_ref().map(|(window, _)| window.clone()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => exit_now(0),
            WindowEvent::Resized(size) => self.send(Order::Resize(size.into())),
            WindowEvent::RedrawRequested if super::is_on_wayland(&window) => {
                self.send(Order::Refreshed(Instant::now()))
            }
            WindowEvent::RedrawRequested => self.send(Order::Redraw),
            WindowEvent::Occluded(is_occluded) => (self.is_occluded, self.next_look) = (is_occluded, Instant::now()),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if key.state.is_pressed() && !key.repeat =>
            {
                self.press(&window, &key.logical_key);
            }
            _ => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: WindowNews) {
        match message {
            // The dialog would only start it again.
            #[cfg(windows)]
            WindowNews::Failed(error) if matches!(self.mode, Mode::Preview(_)) => log::error!("{error:#}"),
            WindowNews::Failed(error) => self.failure.end(event_loop, error),
            WindowNews::Renewed(name) => {
                self.history.go_to(name);
                self.set_title(&self.title());
            }
            WindowNews::Reloaded(loaded) => self.reload(*loaded),
        }
    }
}
