//! What an item says: fixed words, the time, or the time left.

use std::sync::Arc;

use glam::Vec2;
use jiff::Zoned;
use jiff::civil::{DateTime, date};
use jiff::tz::TimeZone;

use super::Picture;
use super::fonts::Typeface;
use super::typesetting::{BASELINE, Glyph, LINE, Style};
use crate::config::sections::SceneryItem;

/// A Wednesday in September, which have the longest names, at an hour of two digits on any clock.
const WIDEST_MOMENT: DateTime = date(2000, 9, 27).at(22, 22, 22, 0);
const WIDEST_COUNTDOWN: &str = "00d 00:00:00";
const DAY: i64 = 24 * 3600;

pub struct Words {
    text: Option<String>,
    pattern: Option<String>,
    deadline: Option<DateTime>,
    style: Style,
    /// The box that all it may say is set in, so that its size and place stay the same.
    room: Vec2,
    /// Those that no font has.
    pub missing_letters: Vec<char>,
}

/// They are shared, never copied, so comparing their addresses is enough.
impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Words {
    pub fn new(item: &SceneryItem, typeface: Typeface) -> Self {
        let [text, pattern] = [&item.text, &item.clock].map(|quoted| quoted.as_ref().map(|quoted| quoted.text.clone()));
        let time = pattern.as_deref().map(|pattern| time_in(pattern, WIDEST_MOMENT));
        let samples: Vec<_> =
            [text.clone(), time, item.countdown.map(|_| WIDEST_COUNTDOWN.into())].into_iter().flatten().collect();
        let changes = pattern.is_some() || item.countdown.is_some();
        let style = Style::new(typeface.ready_for(&samples.concat()), item.color, changes);
        let room = samples.iter().map(|sample| style.size_of(sample)).fold(Vec2::ONE, Vec2::max);
        let missing_letters = style.missing_letters(&samples.concat());
        Self { text, pattern, deadline: item.countdown, style, room, missing_letters }
    }

    pub fn aspect(&self) -> f32 {
        self.room.x / self.room.y
    }

    pub fn lines(&self) -> f32 {
        self.room.y / LINE
    }

    /// Points along the foot of the last line, in the unit square of the box.
    pub fn baseline(&self) -> [Vec2; 9] {
        std::array::from_fn(|step| Vec2::new(step as f32 / 8.0, (LINE - BASELINE) / self.room.y))
    }

    pub fn tells_the_time(&self) -> bool {
        self.pattern.is_some() || self.deadline.is_some()
    }

    pub fn at(&self, now: DateTime) -> String {
        // A change to summer time on the way counts too.
        let left = self
            .deadline
            .map(|deadline| (zoned(now).duration_until(&zoned(deadline)).as_secs_f64().ceil() as i64).max(0));
        match (left, &self.text, &self.pattern) {
            (Some(0) | None, Some(text), _) => text.clone(),
            (Some(left), ..) => {
                let days = if left >= DAY { format!("{}d ", left / DAY) } else { String::new() };
                format!("{days}{:02}:{:02}:{:02}", left % DAY / 3600, left / 60 % 60, left % 60)
            }
            (None, None, pattern) => time_in(pattern.as_deref().unwrap_or_default(), now),
        }
    }

    /// A picture of the whole box, with so many pixels along its longer side.
    pub fn set(&self, text: &str, longest: f32) -> Option<(Arc<Picture>, Vec<Glyph>)> {
        let (drawing, glyphs) = self.style.set(text, self.room)?;
        let pixels = drawing.pixels((longest.round() as u32).min(super::picture::LONGEST_KEPT_SIDE));
        Some((Arc::new(Picture::from_premultiplied(pixels)), glyphs))
    }
}

fn zoned(local: DateTime) -> Zoned {
    local.to_zoned(TimeZone::system()).unwrap_or_default()
}

/// The pattern has been checked.
fn time_in(pattern: &str, now: DateTime) -> String {
    jiff::fmt::strtime::format(pattern, &zoned(now)).unwrap_or_default()
}
