//! `[pellets]`

use std::time::Duration;

use crate::config::setting::{Kind, SHARE, section, within};
use crate::config::value::Range;

section! {
    /// Graupel and hail: round, fast and bouncing.
    Pellets in "pellets" {
        /// The share of launches that are pellets.
        share: f32 = "0.0", Kind::Number(SHARE);
        /// The smallest and the largest diameter.
        size: Range = "[0.004, 0.008]", Kind::Range(within(0.0005, 0.03, "world units"));
        /// The speed that a pellet never passes.
        top_speed: f32 = "0.7", Kind::Number(within(0.05, 3.0, "world units a second"));
        /// How fast it gathers speed.
        gravity: f32 = "1.2", Kind::Number(within(0.1, 10.0, "world units a second, each second"));
        /// The share of its speed that it keeps in a bounce. 0.94 is lively.
        bounce: f32 = "0.42", Kind::Number(within(0.0, 0.98, ""));
        /// How long a pellet at rest takes to sink out of sight.
        sink: Duration = r#""3s""#, Kind::Duration(within(0.0, 600.0, ""));
    }
}
