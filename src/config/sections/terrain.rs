//! `[terrain]`

use crate::config::setting::{Kind, SHARE, section, within};
use crate::config::value::{Color, Range};

section! {
    /// The hills. A seed gives the same nearest hill for as long as the two knot ranges stay the same.
    Terrain in "terrain" {
        /// How far the land reaches: 0 is none, 1 the nearest hill alone, and 4 takes in the mountains.
        ridges: u32 = "4", Kind::Count(within(0.0, 5.0, ""));
        /// The distance from one knot of the hill's spline to the next.
        knot_spacing: Range = "[0.22, 0.42]", Kind::Range(within(0.05, 2.0, "world units"));
        /// The height of a knot.
        knot_height: Range = "[0.095, 0.215]", Kind::Range(within(0.0, 0.9, "world units"));
        /// The colour of snow in the light.
        color: Color = r##""#a8c3dd""##, Kind::Color;
        /// The colour of snow in shadow.
        shadow: Color = r##""#1e3763""##, Kind::Color;
        /// The colour that far land fades into, and of the mist that lies on it.
        haze_color: Color = r##""#385e85""##, Kind::Color;
        /// How thick that haze is.
        haze: f32 = "0.7", Kind::Number(SHARE);
        /// How much light and shadow model the slopes. At 0 a hill is one flat colour.
        relief: f32 = "1.0", Kind::Number(SHARE);
        /// Whether the snow glints here and there.
        glints: bool = "true", Kind::Switch;
    }
}
