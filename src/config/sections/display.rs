//! `[display]`

use std::time::Duration;

use glam::Vec2;

use crate::config::setting::{Kind, SHARE, section, within};
use crate::config::value::{FromValue, Value};

/// What a machine that runs on its battery does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnBattery {
    #[default]
    Auto,
    /// In frames a second.
    Cap(f32),
    Still,
}

impl FromValue for OnBattery {
    fn from_value(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Number(fps) => Self::Cap(*fps as f32),
            Value::Nothing(STILL) => Self::Still,
            _ => Self::Auto,
        })
    }
}

/// How much work the picture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum QualityLevel {
    Low,
    Medium,
    High,
}

const QUALITY_CHOICES: &[&str] = &["auto", "low", "medium", "high"];

impl QualityLevel {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        QUALITY_CHOICES[1 + self as usize]
    }
}

impl FromValue for QualityLevel {
    fn from_value(value: &Value) -> Option<Self> {
        Self::ALL.into_iter().find(|level| matches!(value, Value::Text(word) if word == level.name()))
    }
}

const STILL: &str = "still";
const FRAME_RATE: Kind = Kind::Number(within(5.0, 1000.0, "frames a second"));

section! {
    /// Screens and windows.
    Display in "display" {
        /// The frame cap, rounded down to suit the display. "auto" is about 60, and 30 on battery or without a graphics card,
        /// where the overlay takes 20.
        fps: Option<f32> = r#""auto""#, Kind::Or(&FRAME_RATE, "auto");
        /// A lower cap while the machine runs on its battery, or "still" for a picture that does not move.
        on_battery: OnBattery = r#""auto""#, Kind::Or(&Kind::Or(&FRAME_RATE, STILL), "auto");
        /// How finely the land is painted, and how smoothly the sky and the trees move. "auto" is low without a graphics card,
        /// medium on an integrated one, and else high.
        quality: Option<QualityLevel> = r#""auto""#, Kind::Choice(QUALITY_CHOICES);
        /// Whether the quality is lowered, and then the snow thinned, when the machine cannot keep up. Without a graphics card,
        /// and with fps on "auto", it also draws 20 frames a second and as little as half the snow, to stay near half of one core.
        adaptive: bool = "true", Kind::Switch;
        /// The graphics card that draws: any part of a name that `snowhill doctor` lists. "auto" is the one with the monitor.
        adapter: Option<String> = r#""auto""#, Kind::Or(&Kind::Text, "auto");
        /// The monitors that get snow, by name or by number from 1. The others stay black.
        monitors: Option<Vec<String>> = r#""all""#, Kind::Or(&Kind::Names, "all");
        /// Whether those monitors show one scene together, laid out as the desktop is, in place of one each.
        span: bool = "false", Kind::Switch;
        /// Below 1 the whole picture is dimmed.
        brightness: f32 = "1.0", Kind::Number(SHARE);
        /// Whether the edges of the hills are smoothed.
        antialias: bool = "true", Kind::Switch;
        /// How long the picture takes to fade in from black.
        fade_in: Duration = r#""1s""#, Kind::Duration(within(0.0, 60.0, ""));
        /// How far the pointer has to move to end the screensaver.
        wake_distance: f32 = "8", Kind::Number(within(1.0, 500.0, "pixels"));
        /// The size of the window with --windowed.
        window_size: Vec2 = "[1280, 720]", Kind::Pair(within(1.0, 16384.0, "pixels"));
    }
}
