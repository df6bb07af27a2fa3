//! Holds the keyboard's focus, so that the waking key is typed into nobody's work, and gives it back.
//!
//! It is never grabbed, as a locker gives up if it cannot have the grab.

use std::time::{Duration, Instant};

use x11rb::CURRENT_TIME;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt, GetInputFocusReply, InputFocus, NotifyMode, Window};

use super::Server;

/// A grab that lasts this long is a locker's, or a password prompt's. By then its own window is up.
const LOCKING_GRAB: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Focus {
    /// Who would have it without the saver.
    owner: Option<GetInputFocusReply>,
    /// Whether the keyboard has been seen ungrabbed. A menu may have been open since before the saver began.
    was_free: bool,
    /// When another program grabbed the keyboard away from the saver.
    grabbed_at: Option<Instant>,
}

impl Focus {
    /// Takes it for the first of `ours`, unless one has it or the keyboard is grabbed. Says whether it did.
    pub fn take(&mut self, server: &Server, ours: &[Window]) -> Result<bool, ReplyError> {
        let holder = server.connection.get_input_focus()?.reply()?;
        let Some(&first) = ours.first().filter(|_| !ours.contains(&holder.focus) && self.grabbed_at.is_none()) else {
            return Ok(false);
        };
        // When a window goes with its monitor, the focus falls to no window at all.
        if self.owner.is_none() || holder.focus > u32::from(InputFocus::POINTER_ROOT) {
            self.owner = Some(holder);
        }
        server.connection.set_input_focus(InputFocus::POINTER_ROOT, first, CURRENT_TIME)?;
        Ok(true)
    }

    pub fn give_back(&self, server: &Server, ours: &[Window]) -> Result<(), ReplyError> {
        let holder = server.connection.get_input_focus()?.reply()?.focus;
        match self.owner.filter(|_| ours.contains(&holder)) {
            Some(owner) => server.connection.set_input_focus(owner.revert_to, owner.focus, CURRENT_TIME)?.check(),
            None => Ok(()),
        }
    }

    /// The mode of each focus event tells of grabs.
    pub fn note(&mut self, mode: NotifyMode) {
        match mode {
            NotifyMode::GRAB => self.grabbed_at = Some(Instant::now()),
            NotifyMode::WHILE_GRABBED => self.grabbed_at = self.grabbed_at.or(self.was_free.then(Instant::now)),
            _ => (self.grabbed_at, self.was_free) = (None, true),
        }
    }

    pub fn is_locked_away(&self) -> bool {
        self.grabbed_at.is_some_and(|moment| moment.elapsed() >= LOCKING_GRAB)
    }
}
