//! What a host tells a render thread, and how the thread waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::pacing::{self, Cadence};
use crate::geometry::Viewport;
use crate::import::Setup;
use crate::random::Seed;

pub enum Command {
    Resize([u32; 2]),
    /// While hidden, nothing is simulated or drawn.
    Hide(bool),
    /// The time from one of the display's refreshes to the next, if that is known.
    SetRefresh(Option<Duration>),
    /// The display took a frame at this moment.
    Refreshed(Instant),
    Reconfigure(Arc<Setup>),
    Show(Seed),
    /// Hands over the device that draws the next frame.
    #[cfg(test)]
    LendDevice(std::sync::mpsc::Sender<wgpu::Device>),
}

/// What the host wants shown, with its commands so far applied.
pub struct Orders {
    commands: Receiver<Command>,
    size: [u32; 2],
    is_hidden: bool,
    is_over: bool,
    /// Whether the next frame has to wait for `Command::Refreshed`.
    pub awaits_refresh: bool,
    pub cadence: Cadence,
    pub setup: Arc<Setup>,
    pub seed: Option<Seed>,
    #[cfg(test)]
    pub borrower: Option<std::sync::mpsc::Sender<wgpu::Device>>,
}

impl Orders {
    pub fn new(
        commands: Receiver<Command>,
        size: [u32; 2],
        refresh: Option<Duration>,
        setup: Arc<Setup>,
        seed: Option<Seed>,
    ) -> Self {
        Self {
            commands,
            size,
            is_hidden: false,
            is_over: false,
            awaits_refresh: false,
            cadence: Cadence { refresh, last_refresh: None },
            setup,
            seed,
            #[cfg(test)]
            borrower: None,
        }
    }

    /// Takes commands until `deadline`, and on for as long as there is nothing to see. False once the output is dropped.
    pub fn wait_until(&mut self, deadline: Instant) -> bool {
        while !self.is_over {
            let is_paused = self.is_hidden || self.awaits_refresh || self.size.contains(&0);
            let left = deadline.saturating_duration_since(Instant::now());
            match self.commands.recv_timeout(if is_paused { Duration::MAX } else { pacing::coarse_part(left) }) {
                Ok(command) => self.obey(command),
                Err(RecvTimeoutError::Disconnected) => self.is_over = true,
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return true,
                Err(RecvTimeoutError::Timeout) => {
                    std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
                }
            }
        }
        false
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.size[0], self.size[1])
    }

    fn obey(&mut self, command: Command) {
        match command {
            // A compositor waits for a frame of the new size.
            Command::Resize(size) => (self.size, self.awaits_refresh) = (size, false),
            Command::Hide(is_hidden) => self.is_hidden = is_hidden,
            Command::SetRefresh(refresh) => self.cadence.refresh = refresh,
            Command::Refreshed(moment) => (self.cadence.last_refresh, self.awaits_refresh) = (Some(moment), false),
            Command::Reconfigure(setup) => self.setup = setup,
            Command::Show(seed) => self.seed = Some(seed),
            #[cfg(test)]
            Command::LendDevice(borrower) => self.borrower = Some(borrower),
        }
    }
}
