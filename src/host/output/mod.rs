//! A render thread, the same for every live host: it paces frames, and survives a lost device.
//!
//! Each output has a thread and a device of its own, because acquiring a frame can block. It draws in one pane, unless
//! its scene spans several.

pub mod backoff;
mod battery;
mod cpu_budget;
pub mod frames;
mod live_snow;
mod orders;
pub mod pacing;
mod presenters;
mod runner;
mod span;
mod stats;
pub mod swapchain;
#[cfg(freedesktop)]
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

pub use self::orders::Order;
use self::orders::Orders;
use self::runner::Runner;
pub use self::span::SpannedMonitors;
pub use self::stats::Stats;
use crate::gpu::Window;
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

/// A window, as a render thread needs to know it.
pub struct Pane {
    pub window: Arc<dyn Window>,
    /// Its id, if it is on the X server at `DISPLAY`.
    #[cfg(freedesktop)]
    pub x11_window: Option<u32>,
    /// Asks for an `Order::Refreshed` after the frame that is about to be presented. No other is drawn until that.
    /// This is the only way in which Wayland says that a surface is hidden.
    pub ask_for_refresh: Option<Box<dyn Fn() + Send>>,
}

/// What an output draws.
#[derive(Clone, Default)]
pub enum Content {
    #[default]
    Landscape,
    /// One landscape, of which each pane shows its part.
    Spanned(SpannedMonitors),
    /// Snow over the desktop, which shows through.
    Overlay,
}

pub struct OutputSpec {
    /// Each with its size in pixels. Nothing is drawn in one while a side is zero.
    pub panes: Vec<(Pane, [u32; 2])>,
    pub content: Content,
    /// From one of the first pane's refreshes to the next, if that is known.
    pub refresh: Option<Duration>,
    pub loaded: Arc<LoadedConfig>,
    /// None keeps the screen black.
    pub name: Option<LandscapeName>,
    pub prints_stats: bool,
    /// Called when another landscape comes on by itself.
    pub on_renewal: Box<dyn Fn(&LandscapeName) + Send>,
    /// Called if not even one frame can be drawn. The output then ends.
    pub on_failure: Box<dyn FnOnce(anyhow::Error) + Send>,
}

/// Speaks for one pane. The thread ends when all of these are dropped, and nobody waits for it.
pub struct Output {
    commands: Sender<(usize, Order)>,
    pane: usize,
}

impl Output {
    /// It speaks for the first pane.
    pub fn spawn(spec: OutputSpec) -> anyhow::Result<Self> {
        let (sender, commands) = mpsc::channel();
        let OutputSpec { panes, content, refresh, loaded, name, prints_stats, on_renewal, on_failure } = spec;
        let (panes, sizes): (_, Vec<_>) = panes.into_iter().unzip();
        let orders = Orders::new(commands, &sizes, refresh, loaded, name);
        let runner = Runner::new(panes, content, orders, prints_stats, on_renewal);
        std::thread::Builder::new().name("output".into()).spawn(move || runner.run().unwrap_or_else(on_failure))?;
        Ok(Self { commands: sender, pane: 0 })
    }

    pub fn for_pane(&self, pane: usize) -> Self {
        Self { commands: self.commands.clone(), pane }
    }

    pub fn send(&self, order: Order) {
        // A thread that has ended has reported why.
        self.commands.send((self.pane, order)).ok();
    }
}
