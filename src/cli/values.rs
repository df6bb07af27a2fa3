//! The flags and values that several commands share.

use std::time::Duration;

use clap::Args;
use jiff::civil::DateTime;

use crate::almanac::Calendar;
use crate::geometry::Viewport;

const LONGEST_SIDE: u32 = 16_384;
const LATEST_TIME: Duration = Duration::from_secs(24 * 3600);

#[derive(Args)]
pub struct Size {
    /// The size of the screen in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size, allow_hyphen_values = true)]
    pub size: Viewport,
}

#[derive(Args)]
pub struct Start {
    /// The local time at --at 0, which the preset "clock" follows, as in 2027-01-01T07:30:00 [default: the present]
    #[arg(long, value_name = "TIME", value_parser = parse_local_time)]
    now: Option<DateTime>,
}

impl Start {
    pub fn calendar(&self) -> Calendar {
        self.now.map_or_else(|| Calendar::Incidental(Calendar::Real.at(0)), Calendar::From)
    }
}

fn parse_local_time(text: &str) -> Result<DateTime, String> {
    text.trim().parse().map_err(|_| "expected a local date and time with no zone, such as 2027-01-01T07:30:00".into())
}

pub fn parse_size(text: &str) -> Result<Viewport, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Viewport::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected a size such as 1920x1080, each side from 1 to {LONGEST_SIDE}"))
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    time.filter(|time| *time <= LATEST_TIME)
        .ok_or_else(|| "expected a time from 0 to 24h, such as 2.5, 90s or \"1h 30m\"".into())
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.trim().parse().ok().filter(|fps| (0.001..=1000.0).contains(fps));
    fps.ok_or_else(|| "expected a number of frames a second from 0.001 to 1000".into())
}
