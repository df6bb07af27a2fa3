//! `[[weather]]`

use std::time::Duration;

use super::{cover, wind};
use crate::config::setting::{Kind, SHARE, section, within};

section! {
    /// The weather, as phases in order. If the last has a `for`, the list repeats. Your list replaces the preset's,
    /// and what a phase leaves out comes from the plain settings.
    Phase in "weather" {
        /// How long the phase lasts. Only the last may leave it out.
        r#for: Option<Duration> = "", Kind::Duration(within(0.02, 604_800.0, ""));
        /// As snow.intensity.
        intensity: Option<f32> = "", Kind::Number(SHARE);
        /// As wind.speed.
        wind: Option<f32> = "", Kind::Number(wind::SPEED);
        /// As wind.gusts.
        gusts: Option<f32> = "", Kind::Number(wind::GUSTS);
        /// As pellets.share.
        pellets: Option<f32> = "", Kind::Number(SHARE);
        /// As cover.thaw.
        thaw: Option<f32> = "", Kind::Number(cover::THAW);
    }
}

impl Phase {
    pub(super) fn check(&self, is_last: bool) -> Result<(), &'static str> {
        if self.r#for.is_none() && !is_last {
            return Err("`for` is missing, and only the last phase may last for ever; add, say, for = \"2m\"");
        }
        Ok(())
    }
}
