//! The studio's window and its event loop.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::graphics::Graphics;
use super::layout::PANEL_WIDTH;
use super::{Draft, Studio};
use crate::config::Watched;
use crate::geometry::Viewport;
use crate::gpu::{Drivers, Gpu, survive};
use crate::host::output::Stats;
use crate::host::output::backoff::Backoff;
use crate::host::output::pacing::Cadence;
use crate::host::portable::Failure;
use crate::host::{LOST_DISPLAY, exit_now, portable};

/// In points. A smaller screen is filled.
const WINDOW_SIZE: LogicalSize<f64> = LogicalSize::new(1520.0, 760.0);
/// The height that a title bar and a task bar may take, in points.
const DESKTOP_BARS: f64 = 90.0;

/// Runs until the user closes it, and then ends the process. Returns only on failure.
pub fn run(draft: Draft, prints_stats: bool) -> anyhow::Result<()> {
    let event_loop = portable::event_loop()?;
    let watched = Watched::new(draft.files());
    let mut studio = Studio::new(draft);
    crate::journal::recent_names().iter().for_each(|name| studio.recent.note(name));
    let mut app = StudioWindow {
        studio,
        watched,
        window: None,
        drivers: None,
        gpu: None,
        graphics: None,
        stats: prints_stats.then(Stats::default),
        deadline: Instant::now(),
        is_hidden: false,
        drawing_since: None,
        backoff: Backoff::default(),
        failure: Failure::default(),
    };
    let outcome = event_loop.run_app(&mut app).context(LOST_DISPLAY);
    // The process is about to end, and a failed driver need not be asked to tidy up.
    std::mem::forget(app.graphics);
    app.failure.or(outcome)
}

struct StudioWindow {
    studio: Studio,
    watched: Watched,
    window: Option<Arc<Window>>,
    drivers: Option<Drivers>,
    /// The device in use.
    gpu: Option<Gpu>,
    graphics: Option<Graphics>,
    stats: Option<Stats>,
    deadline: Instant,
    is_hidden: bool,
    /// None until a frame has been drawn.
    drawing_since: Option<Instant>,
    backoff: Backoff,
    failure: Failure,
}

impl StudioWindow {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Arc<Window>> {
        let (mut size, mut is_cramped) = (WINDOW_SIZE, false);
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        if let Some(monitor) = monitor.filter(|monitor| monitor.size().width.min(monitor.size().height) > 1) {
            let screen: LogicalSize<f64> = monitor.size().to_logical(monitor.scale_factor());
            size = LogicalSize::new(size.width.min(screen.width), size.height.min(screen.height));
            if screen.height > screen.width {
                size.height = screen.height - DESKTOP_BARS;
            }
            is_cramped = screen.width < WINDOW_SIZE.width || screen.height < WINDOW_SIZE.height + DESKTOP_BARS;
            self.studio.screen = Viewport::new(monitor.size().width, monitor.size().height);
        }
        let attributes = portable::window_attributes()
            .with_title("snowhill studio")
            .with_theme(Some(winit::window::Theme::Dark))
            .with_inner_size(size)
            .with_maximized(is_cramped)
            .with_min_inner_size(LogicalSize::new(PANEL_WIDTH, 360.0));
        portable::open(event_loop, attributes)
    }

    /// A device that fails after it has worked is opened again, as closing would lose the unsaved changes.
    fn frame(&mut self, window: &Arc<Window>) -> anyhow::Result<()> {
        let drivers = self.drivers.get_or_insert_with(|| Drivers::for_window(window.clone()));
        let draw = || {
            let graphics = match &mut self.graphics {
                Some(graphics) => graphics,
                none => {
                    let named = self.studio.draft.loaded().config.display.adapter.as_deref();
                    let (gpu, surface) = drivers.open_with_surface(named)?;
                    none.insert(Graphics::new(window, self.gpu.insert(gpu).clone(), surface)?)
                }
            };
            graphics.frame(window, &mut self.studio, self.stats.as_mut())
        };
        match survive(draw) {
            Ok(period) => {
                self.drawing_since.get_or_insert_with(Instant::now);
                self.deadline = Cadence::default().next_deadline(self.deadline, Instant::now(), period);
            }
            Err(error) => {
                self.graphics = None;
                match self.gpu.take() {
                    Some(gpu) if drivers.give_up_on(&gpu, &error) => return Ok(()),
                    Some(_) => {}
                    None => drivers.forgive(),
                }
                let Some(since) = self.drawing_since else { return Err(error) };
                let wait = self.backoff.report(&error, since.elapsed());
                self.deadline = Instant::now() + wait;
                self.drawing_since = Some(self.deadline);
            }
        }
        Ok(())
    }
}

impl ApplicationHandler for StudioWindow {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.window = self.open(event_loop).map_err(|error| self.failure.end(event_loop, error)).ok();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::Destroyed => exit_now(0),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::CloseRequested => {
                // Only a pass over the panel can tell whether a field holds a change.
                if self.graphics.as_ref().is_some_and(|graphics| graphics.input.egui_ctx().text_edit_focused()) {
                    self.studio.is_asked_to_close = true;
                } else {
                    self.studio.ask_to_close();
                }
                // The question has to be seen, even if the request came from a task bar.
                window.set_minimized(false);
            }
            WindowEvent::RedrawRequested if Instant::now() >= self.deadline && !self.failure.has_happened() => {
                self.frame(&window).unwrap_or_else(|error| self.failure.end(event_loop, error));
            }
            _ => self.graphics.iter_mut().for_each(|graphics| _ = graphics.input.on_window_event(&window, &event)),
        }
        if self.studio.is_over {
            self.studio.export = None;
            exit_now(0);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.watched.change_to(self.studio.draft.files());
        if self.watched.has_been_saved() {
            self.studio.reload();
            self.studio.library.refresh();
        }
        let is_due = Instant::now() >= self.deadline;
        event_loop.set_control_flow(if is_due { ControlFlow::Wait } else { ControlFlow::WaitUntil(self.deadline) });
        if let Some(window) = self.window.as_ref().filter(|_| is_due && !self.is_hidden) {
            window.request_redraw();
        }
    }
}
