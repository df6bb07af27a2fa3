//! Upright boxes on the desktop, with y down.

use glam::{IVec2, UVec2};

/// It takes in `start`, and ends just before `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub start: IVec2,
    pub end: IVec2,
}

impl Rect {
    pub fn at(start: IVec2, size: UVec2) -> Self {
        Self { start, end: start.saturating_add_unsigned(size) }
    }

    pub fn size(self) -> UVec2 {
        self.end.saturating_sub(self.start).max(IVec2::ZERO).as_uvec2()
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    #[cfg(freedesktop)]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self { start: self.start.max(other.start), end: self.end.min(other.end) })
    }

    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[cfg_attr(not(freedesktop), allow(dead_code))]
    pub fn overlaps(self, other: Self) -> bool {
        self.start.max(other.start).cmplt(self.end.min(other.end)).all()
    }

    /// Whether these boxes together leave nothing of it bare.
    #[cfg_attr(not(freedesktop), allow(dead_code))]
    pub fn is_covered_by(self, others: &[Self]) -> bool {
        // A bare part would have its top left corner on these lines.
        let ends = || others.iter().map(|other| other.end).chain([self.start]);
        let corners = ends().flat_map(|across| ends().map(move |down| IVec2::new(across.x, down.y)));
        let mut dots = corners.map(|corner| Self::at(corner, UVec2::ONE)).filter(|&dot| self.contains(dot));
        dots.all(|dot| others.iter().any(|other| other.contains(dot)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_and_a_panel_cover_a_screen_unless_there_is_a_gap() {
        let rect = |x, y, width, height| Rect::at(IVec2::new(x, y), UVec2::new(width, height));
        let (screen, panel) = (rect(100, 0, 80, 60), rect(0, 0, 500, 10));
        assert!(screen.is_covered_by(&[panel, rect(100, 10, 40, 50), rect(130, 5, 90, 90)]));
        assert!(!screen.is_covered_by(&[panel, rect(100, 11, 80, 49)]));
        assert!(!screen.is_covered_by(&[panel, rect(100, 10, 40, 50), rect(141, 5, 90, 90)]));
        assert!(!screen.is_covered_by(&[]));
    }
}
