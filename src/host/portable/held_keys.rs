//! Tells a new key from one that was down before the saver appeared, such as the one that started it.

use std::collections::HashSet;

use winit::event::ElementState;
use winit::keyboard::PhysicalKey;

#[derive(Default)]
pub struct HeldKeys(HashSet<PhysicalKey>);

impl HeldKeys {
    pub fn is_new_press(&mut self, key: PhysicalKey, state: ElementState, was_already_down: bool) -> bool {
        match state {
            ElementState::Pressed => self.0.insert(key) && !was_already_down,
            ElementState::Released => {
                self.0.remove(&key);
                false
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_that_started_it_wakes_only_when_pressed_again() {
        let (mut keys, enter) = (HeldKeys::default(), PhysicalKey::Code(winit::keyboard::KeyCode::Enter));
        assert!(!keys.is_new_press(enter, ElementState::Pressed, true));
        assert!(!keys.is_new_press(enter, ElementState::Pressed, false), "it repeats while held");
        assert!(!keys.is_new_press(enter, ElementState::Released, false));
        assert!(keys.is_new_press(enter, ElementState::Pressed, false));
    }
}
