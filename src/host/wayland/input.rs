//! The keys, clicks, touches and movement that end the saver.

use std::time::Instant;

use glam::DVec2;
use smithay_client_toolkit::delegate_seat;
use smithay_client_toolkit::reexports::client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use smithay_client_toolkit::reexports::client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_touch::{self, WlTouch};
use smithay_client_toolkit::reexports::client::{Connection, Dispatch, QueueHandle, WEnum};
use smithay_client_toolkit::seat::{Capability, SeatHandler, SeatState};

use super::saver::Saver;
use crate::host::exit_now;

impl Saver {
    fn move_pointer(&mut self, on_surface: DVec2) {
        if self.wall.pointer.wakes_at(on_surface * self.pointer_scale) {
            exit_now(0);
        }
    }
}

impl SeatHandler for Saver {
    fn seat_state(&mut self) -> &mut SeatState {
        &mut self.seats
    }

    fn new_seat(&mut self, _: &Connection, _: &QueueHandle<Self>, _: WlSeat) {}

    fn new_capability(&mut self, _: &Connection, queue: &QueueHandle<Self>, seat: WlSeat, capability: Capability) {
        match capability {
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

delegate_seat!(Saver);

impl Dispatch<WlKeyboard, ()> for Saver {
    fn event(
        saver: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            // The key that started the saver is only listed on entering, and no key repeats by itself.
            wl_keyboard::Event::Key { state: WEnum::Value(KeyState::Pressed), .. } => exit_now(0),
            wl_keyboard::Event::Enter { .. } => saver.keyboard_left_at = None,
            wl_keyboard::Event::Leave { surface, .. } if saver.screen_of(&surface).is_some() => {
                saver.keyboard_left_at = Some(Instant::now());
            }
            _ => {}
        }
    }
}

impl Dispatch<WlPointer, ()> for Saver {
    fn event(
        saver: &mut Self,
        pointer: &WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_pointer::Event::Enter { serial, surface, surface_x, surface_y } => {
                pointer.set_cursor(serial, None, 0, 0);
                let monitor = saver.screen_of(&surface).map(|screen| &screen.monitor);
                saver.pointer_scale = monitor.map_or(DVec2::ONE, |at| at.pixels.as_dvec2() / at.extent.as_dvec2());
                saver.wall.pointer.forget();
                // A window is entered while it still zooms into view, and Mutter gives a place in its shrunken picture.
                if saver.maker.has_layers() {
                    saver.move_pointer(DVec2::new(surface_x, surface_y));
                }
            }
            wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
                saver.wall.pointer.stir();
                saver.move_pointer(DVec2::new(surface_x, surface_y));
            }
            wl_pointer::Event::Button { state: WEnum::Value(ButtonState::Pressed), .. }
            | wl_pointer::Event::Axis { .. } => exit_now(0),
            _ => {}
        }
    }
}

impl Dispatch<WlTouch, ()> for Saver {
    fn event(_: &mut Self, _: &WlTouch, event: wl_touch::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        if matches!(event, wl_touch::Event::Down { .. }) {
            exit_now(0);
        }
    }
}
