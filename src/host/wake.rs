//! Which movement of the pointer means that the user is back.

use std::time::{Duration, Instant};

use glam::DVec2;

/// Word that idleness has ended comes within this time of the input that ended it.
const RECENT: Duration = Duration::from_secs(3);

pub struct Pointer {
    /// In pixels.
    wake_distance: f64,
    /// Movement is measured from here, so that jitter never adds up and a slow drag does.
    anchor: Option<DVec2>,
    stirred_at: Option<Instant>,
}

impl Pointer {
    pub fn new(wake_distance: f32) -> Self {
        Self { wake_distance: wake_distance.into(), anchor: None, stirred_at: None }
    }

    pub fn wakes_at(&mut self, position: DVec2) -> bool {
        self.anchor.get_or_insert(position).distance(position) >= self.wake_distance
    }

    /// It has been reported to move, though perhaps by less than a pixel.
    #[cfg(freedesktop)]
    pub fn stir(&mut self) {
        self.stirred_at = Some(Instant::now());
    }

    /// Call it when the desktop may have moved the pointer, or moved things under it.
    pub fn forget(&mut self) {
        self.anchor = None;
    }

    pub fn has_just_stirred(&self) -> bool {
        self.stirred_at.is_some_and(|moment| moment.elapsed() < RECENT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_never_wakes_and_a_slow_drag_does() {
        let mut pointer = Pointer::new(8.0);
        assert!((0..100).all(|step| !pointer.wakes_at(DVec2::new(500.0 + f64::from(step % 2) * 2.0, 300.0))));
        assert_eq!((0..100).find(|&step| pointer.wakes_at(DVec2::new(500.0, 300.0 + f64::from(step)))), Some(8));
        pointer.forget();
        assert!(!pointer.wakes_at(DVec2::ZERO));
    }
}
