//! What a clock and a countdown read.

use jiff::civil::{DateTime, date};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp, Zoned};

use super::locale::Locale;

const DAY: i64 = 24 * 3600;
/// The most days for which a countdown keeps room. With more it is set smaller.
pub const LONGEST_WAIT: i64 = 888 * DAY;

/// The pattern has been checked.
pub fn time(pattern: &str, locale: Locale, now: &Zoned) -> String {
    let reading = jiff::fmt::strtime::format(locale.applied_to(pattern, now.datetime()), now).unwrap_or_default();
    // `%e` and `%l` pad with a space, which only lines up in a terminal.
    reading.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What it reads on each weekday of each month, at an hour of two digits on any clock.
pub fn samples(pattern: &str, locale: Locale) -> Vec<String> {
    let days = (1..=12).flat_map(|month| (22..=28).map(move |day| date(2000, month, day).at(22, 22, 22, 0)));
    let readings = days.filter_map(|day| Some(time(pattern, locale, &day.to_zoned(TimeZone::system()).ok()?)));
    let alike = readings.map(|reading| reading.replace(|letter: char| letter.is_ascii_digit(), "0"));
    alike.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The time that will pass until the zone's clocks first read `deadline`.
pub fn time_left(deadline: DateTime, now: Timestamp, zone: &TimeZone) -> SignedDuration {
    let (AmbiguousOffset::Unambiguous { offset: then }
    | AmbiguousOffset::Gap { before: then, .. }
    | AmbiguousOffset::Fold { before: then, .. }) = zone.to_ambiguous_timestamp(deadline).offset();
    // Civil times reach later years than timestamps do.
    deadline.duration_since(zone.to_datetime(now)) - then.duration_since(zone.to_offset(now))
}

/// Outside English the units are the international symbols.
pub fn countdown(seconds: i64, locale: Locale) -> String {
    let (days, hours) = (seconds / DAY, seconds % DAY / 3600);
    let units = match locale.language().starts_with("en") {
        true => [if days == 1 { "day" } else { "days" }, "hours", "min", "sec"],
        false => ["d", "h", "min", "s"],
    };
    let numbers =
        [days.to_string()].into_iter().chain([hours, seconds / 60 % 60, seconds % 60].map(|part| format!("{part:02}")));
    let parts = numbers.zip(units).skip(usize::from(days == 0)).map(|(number, unit)| format!("{number}\u{2009}{unit}"));
    parts.collect::<Vec<_>>().join("  ")
}
