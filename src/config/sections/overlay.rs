//! `[overlay]`

use crate::config::setting::{Kind, section, within};
use crate::config::value::Range;

section! {
    /// The snow over your desktop, with `snowhill overlay`. Its colours, speed and wind are the usual ones.
    Overlay in "overlay" {
        /// In place of snow.count.
        count: u32 = "300", Kind::Count(within(0.0, 20_000.0, "flakes"));
        /// In place of snow.size.
        size: Range = "[0.004, 0.011]", Kind::Range(within(0.0005, 0.1, "world units"));
        /// How fast snow deepens on a window.
        growth: f32 = "0.008", Kind::Number(within(0.0, 1.0, "world units a minute"));
        /// The depth that it never passes. At 0 none builds up.
        max_depth: f32 = "0.012", Kind::Number(within(0.0, 0.1, "world units"));
    }
}
