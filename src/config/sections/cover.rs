//! `[cover]`

use crate::config::setting::{Kind, Limits, SHARE, section, within};

pub(super) const THAW: Limits = within(0.0, 10.0, "times the depth a minute");

section! {
    /// The snow that builds up where flakes land.
    Cover in "cover" {
        /// Whether snow builds up.
        enabled: bool = "true", Kind::Switch;
        /// How fast it deepens on the nearest hill at full intensity, whatever the flake count.
        growth: f32 = "0.006", Kind::Number(within(0.0, 0.2, "world units a minute"));
        /// The depth that it never passes on the nearest hill. Far ridges and scenery hold less.
        max_depth: f32 = "0.035", Kind::Number(within(0.001, 0.1, "world units"));
        /// How fast it settles and thaws.
        thaw: f32 = "0.1", Kind::Number(THAW);
        /// The steepest slope at which it lies.
        repose: f32 = "48", Kind::Number(within(10.0, 70.0, "degrees"));
        /// How much the wind carries it into drifts behind crests.
        drift: f32 = "0.6", Kind::Number(SHARE);
        /// How much strong gusts lift off the crests as spindrift.
        blow_off: f32 = "0.6", Kind::Number(SHARE);
    }
}
