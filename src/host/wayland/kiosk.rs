//! What a kiosk asks of a compositor: a display that stays awake, and no shortcuts.

use smithay_client_toolkit::reexports::client::globals::GlobalList;
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::reexports::client::{QueueHandle, delegate_noop};
use smithay_client_toolkit::reexports::protocols::wp::idle_inhibit::zv1::client::{
    zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1, zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1,
};
use smithay_client_toolkit::reexports::protocols::wp::keyboard_shortcuts_inhibit::zv1::client::{
    zwp_keyboard_shortcuts_inhibit_manager_v1::ZwpKeyboardShortcutsInhibitManagerV1,
    zwp_keyboard_shortcuts_inhibitor_v1::ZwpKeyboardShortcutsInhibitorV1,
};

use super::client::Client;

/// A compositor may lack either.
pub struct Inhibitors {
    idleness: Option<ZwpIdleInhibitManagerV1>,
    shortcuts: Option<ZwpKeyboardShortcutsInhibitManagerV1>,
}

impl Inhibitors {
    pub fn bind(globals: &GlobalList, queue: &QueueHandle<Client>) -> Self {
        Self { idleness: globals.bind(queue, 1..=1, ()).ok(), shortcuts: globals.bind(queue, 1..=1, ()).ok() }
    }

    /// For as long as the surface lasts.
    pub fn apply_to(&self, surface: &WlSurface, seats: impl Iterator<Item = WlSeat>, queue: &QueueHandle<Client>) {
        if let Some(idleness) = &self.idleness {
            idleness.create_inhibitor(surface, queue, ());
        }
        if let Some(shortcuts) = &self.shortcuts {
            seats.for_each(|seat| drop(shortcuts.inhibit_shortcuts(surface, &seat, queue, ())));
        }
    }
}

delegate_noop!(Client: ZwpIdleInhibitManagerV1);
delegate_noop!(Client: ZwpIdleInhibitorV1);
delegate_noop!(Client: ZwpKeyboardShortcutsInhibitManagerV1);
delegate_noop!(Client: ignore ZwpKeyboardShortcutsInhibitorV1);
