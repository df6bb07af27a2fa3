//! Smooth noise on the map.

use glam::{IVec2, Mat2, Vec2};

use crate::random::Stream;

/// Brings gradient noise to about -1 to 1.
const GAIN: f32 = 3.4;
/// Each octave is twice as fine as the last, and turned so that their grids do not line up.
const NEXT_OCTAVE: Mat2 = Mat2::from_cols_array(&[1.6, 1.2, -1.2, 1.6]);

#[derive(Clone, Copy)]
pub struct Noise(u32);

impl Noise {
    /// For a pattern that need not differ with the seed.
    pub const FIXED: Self = Self(1);

    pub fn new(random: &mut Stream) -> Self {
        Self(random.bits() as u32)
    }

    /// A point in the unit square for each cell of a grid.
    pub fn scatter(self, cell: IVec2) -> Vec2 {
        let key = cell.as_uvec2();
        let mut bits = key.x.wrapping_mul(0x9e37_79b1).wrapping_add(key.y.wrapping_mul(0x85eb_ca77)) ^ self.0;
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
        bits ^= bits >> 16;
        Vec2::new(f32::from(bits as u16), f32::from((bits >> 16) as u16)) / 65536.0
    }

    /// About -1 to 1, with a swell or a hollow in each unit.
    pub fn at(self, point: Vec2) -> f32 {
        let cell = cell_of(point);
        let within = point - cell.as_vec2();
        let share = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let slope = |corner: IVec2| (self.scatter(cell + corner) - 0.5).dot(within - corner.as_vec2());
        let row = |left: f32, right: f32| left + (right - left) * share.x;
        let (near, far) = (row(slope(IVec2::ZERO), slope(IVec2::X)), row(slope(IVec2::Y), slope(IVec2::ONE)));
        GAIN * (near + (far - near) * share.y)
    }

    pub fn layered(self, mut point: Vec2, octaves: u32) -> f32 {
        let (mut sum, mut strength) = (0.0, 0.6);
        for _ in 0..octaves {
            sum += strength * self.at(point);
            point = NEXT_OCTAVE * point + 7.3;
            strength /= 2.0;
        }
        sum
    }

    /// Broader noise, with a standard deviation of 1.
    pub fn swell(self, x: f32, y: f32) -> f32 {
        3.0 * self.at(0.45 * Vec2::new(x, y))
    }
}

/// Rounds down. `floor` is a library call on plain x86-64, and would be most of the noise's cost.
pub fn cell_of(point: Vec2) -> IVec2 {
    let down = |value: f32| value as i32 - i32::from(value < (value as i32) as f32);
    IVec2::new(down(point.x), down(point.y))
}
