//! What a surface is made of. It holds an amount of each material, as amounts can be filtered and names cannot.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Needles on a plant, and a window's light on anything built. These three take their colours from the settings.
    pub accent: f32,
    pub wood: f32,
    pub snow: f32,
    /// The albedo of a coat of paint, which no setting changes.
    pub coat: Vec3,
    /// Lamplight that falls on it from no lamp, as in a shop.
    pub glow: f32,
}

/// The most accent, wood and snow that a sprite can hold, and the most glow.
pub const MOST_PAINT: Vec3 = Vec3::new(4.0, 3.0, 1.0);
pub const MOST_GLOW: f32 = 16.0;
/// The albedo of one measure of wood, unless `scene.cabin_color` is set.
const USUAL_TIMBER: Vec3 = Vec3::new(0.144, 0.089, 0.058);

impl Paint {
    pub const SNOW: Self = Self::pale(1.0, 0.0);
    const NOTHING: Self = Self { accent: 0.0, wood: 0.0, snow: 0.0, coat: Vec3::ZERO, glow: 0.0 };

    pub const fn accent(accent: f32) -> Self {
        Self { accent, ..Self::NOTHING }
    }

    pub const fn wood(wood: f32) -> Self {
        Self { wood, ..Self::NOTHING }
    }

    /// Snow's white, warmed by some wood: birch bark, plaster or rime.
    pub const fn pale(snow: f32, wood: f32) -> Self {
        Self { wood, snow, ..Self::NOTHING }
    }

    pub const fn coat(coat: Vec3) -> Self {
        Self { coat, ..Self::NOTHING }
    }

    pub const fn lit(coat: Vec3, glow: f32) -> Self {
        Self { coat, glow, ..Self::NOTHING }
    }

    /// `brightness` is up to 1.
    pub const fn bulb(brightness: f32) -> Self {
        Self::lit(Vec3::ONE, brightness * MOST_GLOW)
    }

    /// Timber that has this albedo as a rule, and still follows `scene.cabin_color`.
    pub fn stained(albedo: Vec3) -> Self {
        let wood = (albedo / USUAL_TIMBER).min_element().min(MOST_PAINT.y);
        Self { wood, coat: (albedo - wood * USUAL_TIMBER).max(Vec3::ZERO), ..Self::NOTHING }
    }

    /// Lighter or darker by this factor.
    pub fn shaded(self, factor: f32) -> Self {
        Self { wood: self.wood * factor, coat: self.coat * factor, ..self }
    }
}
