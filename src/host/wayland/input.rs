//! The keys, clicks, touches and movement that end the saver, and the chord that ends the kiosk.

use std::time::Instant;

use glam::DVec2;
use smithay_client_toolkit::delegate_seat;
use smithay_client_toolkit::reexports::client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use smithay_client_toolkit::reexports::client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_touch::{self, WlTouch};
use smithay_client_toolkit::reexports::client::{Connection, Dispatch, QueueHandle, WEnum};
use smithay_client_toolkit::seat::{Capability, SeatHandler, SeatState};

use super::client::Client;
use crate::host::exit_now;
use crate::host::wall::Role;

/// The kernel's code for the key, and every keymap's bits for the two modifiers.
const END_KEY: u32 = 107;
const CONTROL_AND_ALT: u32 = 0b1100;

impl Client {
    fn wake(&self) {
        if self.wall.role == Role::Saver {
            exit_now(0);
        }
    }

    fn move_pointer(&mut self, on_surface: DVec2) {
        if self.wall.pointer.wakes_at(on_surface * self.pointer_scale) {
            self.wake();
        }
    }
}

impl SeatHandler for Client {
    fn seat_state(&mut self) -> &mut SeatState {
        &mut self.seats
    }

    fn new_seat(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlSeat) {}

    fn new_capability(&mut self, _: &Connection, queue: &QueueHandle<Self>, seat: WlSeat, capability: Capability) {
        match capability {
            _ if !self.wall.role.is_in_front() => {}
            Capability::Keyboard => drop(seat.get_keyboard(queue, ())),
            Capability::Pointer => drop(seat.get_pointer(queue, ())),
            Capability::Touch => drop(seat.get_touch(queue, ())),
            _ => {}
        }
    }

    fn remove_capability(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlSeat, _: Capability) {
        // A keyboard that is unplugged or falls asleep leaves too.
        self.keyboard_left_at = None;
    }

    fn remove_seat(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlSeat) {}
}

delegate_seat!(Client);

impl Dispatch<WlKeyboard, ()> for Client {
    fn event(
        client: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_keyboard::Event::Modifiers { mods_depressed, .. } => client.modifiers = mods_depressed,
            wl_keyboard::Event::Key { key: END_KEY, .. } if client.modifiers & CONTROL_AND_ALT == CONTROL_AND_ALT => {
                exit_now(0);
            }
            // The key that started the saver is only listed on entering, and no key repeats by itself.
            wl_keyboard::Event::Key { state: WEnum::Value(KeyState::Pressed), .. } => client.wake(),
            wl_keyboard::Event::Enter { .. } => client.keyboard_left_at = None,
            wl_keyboard::Event::Leave { surface, .. } if client.screen_of(&surface).is_some() => {
                client.keyboard_left_at = Some(Instant::now());
            }
            _ => {}
        }
    }
}

impl Dispatch<WlPointer, ()> for Client {
    fn event(
        client: &mut Self,
        pointer: &WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_pointer::Event::Enter { serial, surface, surface_x, surface_y } => {
                pointer.set_cursor(serial, None, 0, 0);
                let monitor = client.screen_of(&surface).map(|screen| &screen.monitor);
                client.pointer_scale = monitor.map_or(DVec2::ONE, |at| at.pixels.as_dvec2() / at.extent.as_dvec2());
                client.wall.pointer.forget();
                // A window is entered while it still zooms into view, and Mutter gives a place in its shrunken picture.
                if client.maker.has_layers() {
                    client.move_pointer(DVec2::new(surface_x, surface_y));
                }
            }
            wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
                client.wall.pointer.stir();
                client.move_pointer(DVec2::new(surface_x, surface_y));
            }
            wl_pointer::Event::Button { state: WEnum::Value(ButtonState::Pressed), .. }
            | wl_pointer::Event::Axis { .. } => client.wake(),
            _ => {}
        }
    }
}

impl Dispatch<WlTouch, ()> for Client {
    fn event(client: &mut Self, _: &WlTouch, event: wl_touch::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        if matches!(event, wl_touch::Event::Down { .. }) {
            client.wake();
        }
    }
}
