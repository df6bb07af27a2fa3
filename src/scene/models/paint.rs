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
    /// Autumn's two pigments, from 0 to 1.
    pub gold: f32,
    pub russet: f32,
    /// From 0 to 1: how late the first snow dusts it, or for a blade or a leaf how late it goes.
    pub order: f32,
    pub presence: Presence,
}

/// When a surface is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Always,
    /// Like snow and icicles.
    InWinter,
    InAutumn,
    /// It is white with rime in winter, and dark before.
    Rimed,
    /// Snow lies on it in winter.
    UnderSnow,
}

/// The most accent, wood and snow that a sprite can hold, and the most glow.
pub const MOST_PAINT: Vec3 = Vec3::new(4.0, 3.0, 1.0);
pub const MOST_GLOW: f32 = 16.0;
/// The albedo of one measure of wood, unless `scene.cabin_color` is set.
const USUAL_TIMBER: Vec3 = Vec3::new(0.144, 0.089, 0.058);

impl Paint {
    pub const SNOW: Self = Self::pale(1.0, 0.0).only(Presence::InWinter);
    const NOTHING: Self = Self {
        accent: 0.0,
        wood: 0.0,
        snow: 0.0,
        coat: Vec3::ZERO,
        glow: 0.0,
        gold: 0.0,
        russet: 0.0,
        order: 0.3,
        presence: Presence::Always,
    };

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

    /// Ice, or snow that has blown thinly against something.
    pub const fn frost(whiteness: f32) -> Self {
        Self::pale(whiteness, 0.0).only(Presence::InWinter)
    }

    pub const fn autumn(gold: f32, russet: f32) -> Self {
        Self { gold, russet, presence: Presence::InAutumn, ..Self::NOTHING }
    }

    pub const fn in_order(self, order: f32) -> Self {
        Self { order, ..self }
    }

    pub const fn only(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub const fn under_snow_if(self, is_snowy: bool) -> Self {
        if is_snowy { self.only(Presence::UnderSnow) } else { self }
    }

    /// None if it is not there then.
    pub fn in_winter(self) -> Option<Self> {
        match self.presence {
            Presence::InAutumn => None,
            Presence::UnderSnow => Some(Self::SNOW),
            _ => Some(self),
        }
    }

    pub fn in_autumn(self) -> Option<Self> {
        match self.presence {
            Presence::InWinter => None,
            Presence::Rimed if self.accent > 0.0 => Some(Self { snow: 0.0, ..self }),
            Presence::Rimed => Some(Self { snow: 0.0, wood: 0.55, ..self }),
            _ => Some(self),
        }
    }

    /// Lighter or darker by this factor.
    pub fn shaded(self, factor: f32) -> Self {
        Self { wood: self.wood * factor, coat: self.coat * factor, ..self }
    }
}
