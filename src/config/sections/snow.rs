//! `[snow]`

use std::time::Duration;

use crate::config::setting::{Kind, SHARE, section, within};
use crate::config::value::{Color, FileRef, Range};

section! {
    /// The flakes. Sizes and speeds are those at the nearest hill; distance makes them smaller and slower.
    Snow in "snow" {
        /// The size of the flake pool on a 16:9 screen. Other shapes keep the same density.
        count: u32 = "11000", Kind::Count(within(0.0, 4e6, "flakes"));
        /// The share of the pool that may launch.
        intensity: f32 = "1.0", Kind::Number(SHARE);
        /// A cap on the average rate of launches, or 0 for none.
        spawn_rate: f32 = "0", Kind::Number(within(0.0, 1e6, "flakes a second"));
        /// The smallest and the largest diameter.
        size: Range = "[0.0065, 0.026]", Kind::Range(within(0.0005, 0.1, "world units"));
        /// How much small flakes outnumber large ones. At 0 every size is as likely.
        size_bias: f32 = "1.0", Kind::Number(SHARE);
        /// Flakes at least this wide are crystals, and smaller ones are clumps.
        crystal_size: f32 = "0.02", Kind::Number(within(0.0, 0.1, "world units"));
        /// A picture of your own to draw in place of the crystals.
        sprite: Option<FileRef> = r#""""#, Kind::Or(&Kind::Path, "");
        /// Each flake is tinted with one of these.
        colors: Vec<Color> = r##"["#ffffff", "#eef4ff", "#dde9ff", "#f7f0ff"]"##, Kind::Colors;
        /// The faintest and the most solid flake.
        opacity: Range = "[0.55, 1.0]", Kind::Range(SHARE);
        /// The slowest and the fastest fall.
        speed: Range = "[0.085, 0.13]", Kind::Range(within(0.01, 2.0, "world units a second"));
        /// How far a flake swings to each side.
        sway: Range = "[0.003, 0.016]", Kind::Range(within(0.0, 0.1, "world units"));
        /// How long a swing takes, there and back.
        sway_period: Range = "[2.5, 6.0]", Kind::Range(within(0.5, 60.0, "seconds"));
        /// The speed of each flake's own random trembling.
        jitter: f32 = "0.008", Kind::Number(within(0.0, 0.3, "world units a second"));
        /// The share of the wind's speed that a flake takes on.
        wind_response: Range = "[0.8, 1.15]", Kind::Range(within(0.0, 2.0, ""));
        /// The fastest spin, either way.
        spin: f32 = "55", Kind::Number(within(0.0, 720.0, "degrees a second"));
        /// How far crystals tip over as they fall.
        tumble: f32 = "0.8", Kind::Number(SHARE);
        /// The length of the blur behind a fast flake, as an exposure time.
        streak: f32 = "0.04", Kind::Number(within(0.0, 0.1, "seconds"));
        /// Whether snow recedes into the distance. Without depth every flake is as near as the nearest hill.
        depth: bool = "true", Kind::Switch;
        /// The share of the pool that passes in front of everything, out of focus.
        foreground: f32 = "0.017", Kind::Number(within(0.0, 0.05, ""));
        /// How long a flake lies where it has landed.
        rest: Duration = r#""1s""#, Kind::Duration(within(0.0, 600.0, ""));
        /// How long it then takes to melt.
        melt: Duration = r#""2s""#, Kind::Duration(within(0.0, 600.0, ""));
    }
}
