//! The ground of a garden: soft banks round a pond.

use glam::Vec2;

use crate::geometry::ramp;
use crate::scene::noise::Noise;

pub const BED: f32 = -1.5;

#[derive(Clone)]
pub struct Bank {
    pub centre: Vec2,
    /// Of its shore.
    pub radii: Vec2,
    pub height: f32,
}

#[derive(Clone)]
pub struct Pond {
    pub banks: Vec<Bank>,
    /// The distance at which it ends.
    pub far_shore: f32,
    pub noise: Noise,
}

impl Pond {
    /// About how many metres it is to the water. Below 0 in the pond.
    pub fn inland(&self, spot: Vec2) -> f32 {
        const FILLET: f32 = 2.0;
        let beyond = spot.y - self.far_shore + 9.0 * self.noise.at(spot / 30.0);
        let joined = self.banks.iter().fold(beyond, |all, bank| {
            let one = (1.0 - ((spot - bank.centre) / bank.radii).length()) * bank.radii.min_element();
            all.max(one) + (1.0 - (all - one).abs() / FILLET).max(0.0).powi(2) * FILLET / 4.0
        });
        joined + 0.6 * self.noise.layered(spot / 3.0, 2)
    }

    /// `hills` is what the swells add.
    pub fn height(&self, spot: Vec2, hills: f32) -> f32 {
        // No bank matters this far back, where most of the map lies.
        if spot.y > self.far_shore + 60.0 {
            return 0.82 + 0.3 * self.noise.at(spot / 8.0) + hills;
        }
        let inland = self.inland(spot);
        if inland < 0.0 {
            return inland.max(BED);
        }
        let dome = |bank: &Bank| bank.height * ramp(1.0, 0.1, ((spot - bank.centre) / bank.radii).length());
        let pillows =
            0.26 * self.noise.at(spot / 2.6 + 7.0) * ramp(200.0, 90.0, spot.y) + 0.3 * self.noise.at(spot / 8.0);
        let inner = self.banks.iter().map(dome).fold(0.0, f32::max) + hills * ramp(0.0, 25.0, inland);
        0.72 * (1.0 - (-inland / 0.55).exp()) + (pillows + 0.1) * ramp(0.0, 2.0, inland) + inner
    }
}
