//! `[wind]`

use crate::config::setting::{Kind, Limits, SHARE, section, within};

pub(super) const SPEED: Limits = within(-3.0, 3.0, "world units a second");
pub(super) const GUSTS: Limits = within(0.0, 1.0, "world units a second");

section! {
    /// The one field of moving air that carries every flake.
    Wind in "wind" {
        /// The steady wind, positive to the right.
        speed: f32 = "0.03", Kind::Number(SPEED);
        /// How much slow gusts add to it or take from it.
        gusts: f32 = "0.07", Kind::Number(GUSTS);
        /// The speed of the swirls in it.
        eddies: f32 = "0.035", Kind::Number(within(0.0, 0.5, "world units a second"));
        /// How much the snow gathers into veils.
        veils: f32 = "0.8", Kind::Number(SHARE);
        /// How far the weather wanders between calm and flurries by itself. It does not when there are phases.
        wander: f32 = "1.0", Kind::Number(SHARE);
    }
}
