//! `[sky]`

use jiff::civil::Time;

use crate::config::setting::{Kind, SHARE, section, within};
use crate::config::value::{Color, FileRef, Value, from_value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    #[default]
    Auto,
    /// "cover" in the config, as in CSS.
    Crop,
    Contain,
    Stretch,
}

/// Where the light comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lighting {
    #[default]
    Moonlight,
    /// The sun has set, and lights only the summits.
    Alpenglow,
    /// A low sun, straight ahead.
    Sunrise,
    Daylight,
    Overcast,
}

const LIGHTINGS: &[&str] = &["moonlight", "alpenglow", "sunrise", "daylight", "overcast"];

from_value! {
    Lighting: Value::Text(word) => match word.as_str() {
        "alpenglow" => Lighting::Alpenglow,
        "sunrise" => Lighting::Sunrise,
        "daylight" => Lighting::Daylight,
        "overcast" => Lighting::Overcast,
        _ => Lighting::Moonlight,
    };
    Fit: Value::Text(word) => match word.as_str() {
        "contain" => Fit::Contain,
        "stretch" => Fit::Stretch,
        "cover" => Fit::Crop,
        _ => Fit::Auto,
    };
}

section! {
    /// Everything behind the land.
    Sky in "sky" {
        /// Where the light comes from. Its colours are those of the sky and the terrain.
        light: Lighting = r#""moonlight""#, Kind::Choice(LIGHTINGS);
        /// When the sun rises, for the preset "clock".
        sunrise: Time = r#""07:30""#, Kind::TimeOfDay;
        /// When it sets.
        sunset: Time = r#""17:00""#, Kind::TimeOfDay;
        /// The colour at the top of the screen.
        top: Color = r##""#061438""##, Kind::Color;
        /// Whether the sky shades down to the horizon. If not, it is all the top's colour.
        gradient: bool = "true", Kind::Switch;
        /// The colour half way down to the horizon.
        middle: Color = r##""#143360""##, Kind::Color;
        /// The colour at the horizon.
        horizon: Color = r##""#346388""##, Kind::Color;
        /// The colour of the blush on one part of the horizon.
        blush: Color = r##""#3f6f94""##, Kind::Color;
        /// How much cloud there is over the land. Light snow thins it and heavy snow thickens it, unless it is 0.
        clouds: f32 = "0.5", Kind::Number(SHARE);
        /// Whether there are stars.
        stars: bool = "true", Kind::Switch;
        /// Whether there is a moon, which lights the land and the flakes near it.
        moon: bool = "true", Kind::Switch;
        /// The moon's diameter.
        moon_size: f32 = "0.044", Kind::Number(within(0.01, 0.4, "world units"));
        /// The colour of the moon and its light.
        moon_color: Color = r##""#fafaf5""##, Kind::Color;
        /// How clearly the moon's seas show. At 0 it passes for a winter sun.
        moon_detail: f32 = "1.0", Kind::Number(SHARE);
        /// Whether there is an aurora.
        aurora: bool = "true", Kind::Switch;
        /// The colour of the aurora's lower edge.
        aurora_color: Color = r##""#2ee6a0""##, Kind::Color;
        /// The colour of the tips of its rays.
        aurora_tips: Color = r##""#8a46e0""##, Kind::Color;
        /// How bright it is.
        aurora_brightness: f32 = "0.85", Kind::Number(SHARE);
        /// Whether the built-in picture of clouds replaces the sky.
        picture: bool = "false", Kind::Switch;
        /// A picture of your own that replaces the sky, or a folder of them, which change on scene.renew.
        image: Option<FileRef> = r#""""#, Kind::Or(&Kind::Path, "");
        /// Whether a folder's pictures come in a shuffled order, and not by name.
        shuffle: bool = "false", Kind::Switch;
        /// How much it is darkened, so that snow shows against daylight.
        dim: f32 = "0", Kind::Number(SHARE);
        /// How the picture meets a screen of another shape. With "auto" it covers the screen, unless that would crop
        /// much of it: then it is shown whole, over a soft blur of itself.
        fit: Fit = r#""auto""#, Kind::Choice(&["auto", "cover", "contain", "stretch"]);
        /// A second picture that marks the solid parts of yours, for snow to settle on. Without one, NAME.mask.png
        /// beside the photo is used if it is there.
        mask: Option<FileRef> = r#""""#, Kind::Or(&Kind::Path, "");
        /// The colour that means solid in the mask.
        mask_color: Color = r##""#ff00ff""##, Kind::Color;
        /// How far each of red, green and blue may be from that colour, as they are in a JPEG.
        mask_tolerance: f32 = "0.25", Kind::Number(SHARE);
    }
}

impl Sky {
    /// One of the gradient's colours, or the top's if there is no gradient.
    pub fn shade(&self, color: Color) -> Color {
        if self.gradient { color } else { self.top }
    }
}
