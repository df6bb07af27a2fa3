//! One screen's render thread, the same for every live host: it paces frames, and survives a lost device.
//!
//! Each output has a thread and a device of its own, because acquiring a frame can block.

pub mod backoff;
pub mod governor;
mod orders;
pub mod pacing;
mod runner;
mod snowfall;
mod stats;
pub mod swapchain;
#[cfg(x11)]
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

pub use self::orders::Command;
use self::orders::Orders;
use self::runner::Runner;
pub use self::stats::Stats;
use crate::gpu::Window;
use crate::import::Setup;
use crate::random::Seed;

/// A window, as a render thread needs to know it.
pub struct Pane {
    pub window: Arc<dyn Window>,
    /// Its id, if it is on the X server at `DISPLAY`.
    #[cfg(x11)]
    pub x11_window: Option<u32>,
    /// Asks for a `Command::Refreshed` after the frame that is about to be presented. No other is drawn until that.
    /// This is the only way in which Wayland says that a surface is hidden.
    pub ask_for_refresh: Option<Box<dyn Fn() + Send>>,
}

pub struct OutputSpec {
    pub pane: Pane,
    /// In pixels. Nothing is drawn while a side is zero.
    pub size: [u32; 2],
    /// From one of the display's refreshes to the next, if that is known.
    pub refresh: Option<Duration>,
    pub setup: Arc<Setup>,
    /// None keeps the screen black.
    pub seed: Option<Seed>,
    pub prints_stats: bool,
    /// Called when another landscape comes on by itself.
    pub on_renewal: Box<dyn Fn(&Seed) + Send>,
    /// Called if not even one frame can be drawn. The output then ends.
    pub on_failure: Box<dyn FnOnce(anyhow::Error) + Send>,
}

/// The thread ends when this is dropped. Nobody waits for it.
pub struct Output(Sender<Command>);

impl Output {
    pub fn spawn(spec: OutputSpec) -> anyhow::Result<Self> {
        let (sender, commands) = mpsc::channel();
        let OutputSpec { pane, size, refresh, setup, seed, prints_stats, on_renewal, on_failure } = spec;
        let runner = Runner::new(pane, Orders::new(commands, size, refresh, setup, seed), prints_stats, on_renewal);
        std::thread::Builder::new().name("output".into()).spawn(move || runner.run().unwrap_or_else(on_failure))?;
        Ok(Self(sender))
    }

    pub fn send(&self, command: Command) {
        // A thread that has ended has reported why.
        self.0.send(command).ok();
    }
}
