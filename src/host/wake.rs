//! Which input means that the user is back.

use std::collections::HashSet;

use glam::DVec2;
use winit::event::{DeviceEvent, ElementState, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// Watches one full-screen window.
#[derive(Default)]
pub struct Wake {
    /// Movement is measured from here, so that jitter never adds up and a slow drag does.
    first_position: Option<DVec2>,
    /// Keys that were down before the window appeared, such as the one that started the saver.
    held: HashSet<PhysicalKey>,
}

impl Wake {
    /// `distance` is how many pixels the pointer has to move.
    pub fn is_woken_by(&mut self, event: &WindowEvent, distance: f32) -> bool {
        match event {
            // To bring a full-screen window to the front, winit itself presses this key.
            WindowEvent::KeyboardInput { event: key, .. } if cfg!(windows) && key.physical_key == KeyCode::AltRight => {
                false
            }
            WindowEvent::KeyboardInput { event: key, is_synthetic, .. } => {
                self.is_new_press(key.physical_key, key.state, *is_synthetic) && !key.repeat
            }
            WindowEvent::CursorMoved { position, .. } => self.has_moved(DVec2::new(position.x, position.y), distance),
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) | WindowEvent::PinchGesture { .. } => true,
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                // The window moved under the pointer, which makes the pointer seem to move.
                self.first_position = None;
                false
            }
            _ => false,
        }
    }

    fn is_new_press(&mut self, key: PhysicalKey, state: ElementState, was_already_down: bool) -> bool {
        match state {
            ElementState::Pressed => self.held.insert(key) && !was_already_down,
            ElementState::Released => {
                self.held.remove(&key);
                false
            }
        }
    }

    fn has_moved(&mut self, position: DVec2, distance: f32) -> bool {
        self.first_position.get_or_insert(position).distance(position) >= f64::from(distance)
    }
}

/// With no window manager an X11 window never gets the focus, and keys arrive only as raw events, which do not repeat.
pub fn is_raw_key_press(event: &DeviceEvent) -> bool {
    cfg!(unix) && matches!(event, DeviceEvent::Key(key) if key.state.is_pressed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_never_wakes_and_a_slow_drag_does() {
        let mut wake = Wake::default();
        assert!((0..100).all(|step| !wake.has_moved(DVec2::new(500.0 + f64::from(step % 2) * 2.0, 300.0), 8.0)));
        assert_eq!((0..100).find(|&step| wake.has_moved(DVec2::new(500.0, 300.0 + f64::from(step)), 8.0)), Some(8));
    }

    #[test]
    fn the_key_that_started_it_wakes_only_when_pressed_again() {
        let (mut wake, enter) = (Wake::default(), PhysicalKey::Code(KeyCode::Enter));
        assert!(!wake.is_new_press(enter, ElementState::Pressed, true));
        assert!(!wake.is_new_press(enter, ElementState::Pressed, false), "it repeats while held");
        assert!(!wake.is_new_press(enter, ElementState::Released, false));
        assert!(wake.is_new_press(enter, ElementState::Pressed, false));
    }
}
