//! The keys at the top of the file.

use crate::config::presets;
use crate::config::setting::{Kind, section};
use crate::random::Seed;

section! {
    /// Which scene to show.
    General in "" {
        /// The look to start from. Every other setting is laid over it. With "any" the seed chooses a light for each
        /// landscape, and with "clock" the time of day does.
        preset: String = r#""night""#, Kind::Choice(presets::NAMES);
        /// The landscape. Without a seed each run differs.
        seed: Option<Seed> = r#""""#, Kind::Or(&Kind::Seed, "");
    }
}
