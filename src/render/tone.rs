//! Between linear light and the colours that a screen shows, as in `shaders/shared/tone.wgsl`.

use glam::Vec3;

use crate::config::value::Color;

pub const EXPOSURE: f32 = 1.75;
pub const CONTRAST: f32 = 1.17;
/// White would take endless light. This much of it still shows as white.
pub const WHITEST: f32 = 0.9995;

/// The share of light that paint of this colour reflects.
pub fn albedo(color: Color) -> Vec3 {
    color.rgb().map(|shown| if shown < 0.04045 { shown / 12.92 } else { ((shown + 0.055) / 1.055).powf(2.4) })
}

/// The light that shows as this colour.
pub fn untone(color: Color) -> Vec3 {
    albedo(color).map(|exposed| (-(1.0 - exposed.min(WHITEST)).ln() / EXPOSURE).powf(1.0 / CONTRAST))
}

/// The colour that this light shows as.
pub fn tone(light: Vec3) -> Vec3 {
    let exposed = light.map(|light| 1.0 - (-EXPOSURE * light.powf(CONTRAST)).exp());
    exposed.map(|exposed| if exposed < 0.003_130_8 { 12.92 * exposed } else { 1.055 * exposed.powf(1.0 / 2.4) - 0.055 })
}
