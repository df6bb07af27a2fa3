//! What a host tells a render thread, and how the thread waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::pacing::{self, Cadence};
use crate::geometry::Viewport;
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;
use crate::scene::sills::WindowFrame;

#[cfg_attr(not(freedesktop), allow(dead_code))]
pub enum Order {
    Resize([u32; 2]),
    /// While every pane is hidden, nothing is simulated or drawn.
    Hide(bool),
    /// The pane has lost its picture, which matters while that stands still.
    Redraw,
    /// The time from one of the display's refreshes to the next, if that is known.
    SetRefresh(Option<Duration>),
    /// The display took a frame at this moment.
    Refreshed(Instant),
    Reconfigure(Arc<LoadedConfig>),
    Show(LandscapeName),
    /// What an overlay's snow lands on, from back to front. With none it stands back, and shows nothing.
    SetWindows(Option<Vec<WindowFrame>>),
    /// Hands over the device that draws the next frame.
    #[cfg(test)]
    LendDevice(std::sync::mpsc::Sender<crate::gpu::Gpu>),
}

pub struct PaneState {
    size: [u32; 2],
    is_hidden: bool,
    /// Whether its next frame has to wait for `Order::Refreshed`.
    pub awaits_refresh: bool,
}

impl PaneState {
    pub fn takes_a_frame(&self) -> bool {
        !(self.is_hidden || self.awaits_refresh || self.size.contains(&0))
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.size[0], self.size[1])
    }
}

/// What the host wants shown, with its commands so far applied.
pub struct Orders {
    receiver: Receiver<(usize, Order)>,
    is_over: bool,
    pub panes: Vec<PaneState>,
    /// Set by whatever outdates a picture that stands still.
    pub has_changed: bool,
    pub cadence: Cadence,
    pub loaded: Arc<LoadedConfig>,
    pub name: Option<LandscapeName>,
    pub windows: Option<Vec<WindowFrame>>,
    #[cfg(test)]
    pub borrower: Option<std::sync::mpsc::Sender<crate::gpu::Gpu>>,
}

impl Orders {
    pub fn new(
        receiver: Receiver<(usize, Order)>,
        sizes: &[[u32; 2]],
        refresh: Option<Duration>,
        loaded: Arc<LoadedConfig>,
        name: Option<LandscapeName>,
    ) -> Self {
        Self {
            receiver,
            is_over: false,
            panes: sizes.iter().map(|&size| PaneState { size, is_hidden: false, awaits_refresh: false }).collect(),
            has_changed: false,
            cadence: Cadence { refresh, last_refresh: None },
            loaded,
            name,
            windows: None,
            #[cfg(test)]
            borrower: None,
        }
    }

    /// Takes commands until `deadline`, and on for as long as there is nothing to see. False once the output is dropped.
    pub fn wait_until(&mut self, deadline: Instant) -> bool {
        while !self.is_over {
            let is_paused = !self.panes.iter().any(PaneState::takes_a_frame);
            let left = deadline.saturating_duration_since(Instant::now());
            match self.receiver.recv_timeout(if is_paused { Duration::MAX } else { pacing::coarse_part(left) }) {
                Ok((pane, order)) => self.obey(pane, order),
                Err(RecvTimeoutError::Disconnected) => self.is_over = true,
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return true,
                Err(RecvTimeoutError::Timeout) => {
                    std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
                }
            }
        }
        false
    }

    fn obey(&mut self, index: usize, order: Order) {
        let (pane, sets_the_pace) = (&mut self.panes[index], index == 0);
        self.has_changed |= match order {
            Order::Hide(is_hidden) => is_hidden != pane.is_hidden,
            Order::SetRefresh(_) | Order::Refreshed(_) => false,
            _ => true,
        };
        match order {
            // A compositor waits for a frame of the new size.
            Order::Resize(size) => (pane.size, pane.awaits_refresh) = (size, false),
            Order::Hide(is_hidden) => pane.is_hidden = is_hidden,
            Order::SetRefresh(refresh) if sets_the_pace => self.cadence.refresh = refresh,
            Order::SetRefresh(_) | Order::Redraw => {}
            Order::Refreshed(moment) => {
                pane.awaits_refresh = false;
                self.cadence.last_refresh = sets_the_pace.then_some(moment).or(self.cadence.last_refresh);
            }
            Order::Reconfigure(loaded) => self.loaded = loaded,
            Order::Show(name) => self.name = self.name.as_ref().and(Some(name)),
            Order::SetWindows(windows) => self.windows = windows,
            #[cfg(test)]
            Order::LendDevice(borrower) => self.borrower = Some(borrower),
        }
    }
}
