//! The local time, and what follows from it or from the seed: which light a landscape has, and the moon's phase.

use std::time::SystemTime;

use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::clock::TICKS_PER_SECOND;
use crate::config::sections::Festive;
use crate::config::{Config, presets};
use crate::random::Seed;

const DAY: i64 = 24 * 3600;
/// The seconds for which dawn lasts before sunrise and after it, and dusk before sunset and after it.
const DAWN: [i64; 2] = [30 * 60, 75 * 60];
const DUSK: [i64; 2] = [30 * 60, 25 * 60];
/// The blue hour lasts until this many seconds after sunset.
const TWILIGHT_ENDS: i64 = 70 * 60;

const A_NEW_MOON: DateTime = DateTime::constant(2000, 1, 6, 14, 20, 0, 0);
/// The mean time from one new moon to the next, in days. A real one is up to 14 hours early or late.
const LUNATION: f64 = 29.530_588_86;

/// What `any` draws from. The quiet lights come up more often than the storms.
/// A seed keeps its light for good, so none can be added here.
const DRAWN: [&str; 12] =
    ["night", "night", "night", "dusk", "dusk", "dawn", "dawn", "day", "snowfall", "snowfall", "blizzard", "hail"];

/// Where the local time comes from.
#[derive(Clone, Copy, Debug)]
pub enum Calendar {
    /// The computer's clock and time zone, whatever is done to them.
    Real,
    /// This time at tick 0, and on from there with the ticks.
    From(DateTime),
    /// The same, where nobody chose the time: it is when a picture happened to be made.
    Incidental(DateTime),
}

impl Calendar {
    pub fn instant(self, tick: u64) -> Timestamp {
        match self {
            #[cfg(web)]
            Self::Real => Timestamp::now(),
            #[cfg(not(web))]
            Self::Real => Timestamp::try_from(SystemTime::now()).unwrap_or_default(),
            Self::From(start) | Self::Incidental(start) => {
                let beyond = if start.year() > 0 { Timestamp::MAX } else { Timestamp::MIN };
                let since =
                    SignedDuration::from_nanos_i128(i128::from(tick) * 1_000_000_000 / i128::from(TICKS_PER_SECOND));
                TimeZone::system().to_timestamp(start).and_then(|start| start.checked_add(since)).unwrap_or(beyond)
            }
        }
    }

    pub fn at(self, tick: u64) -> DateTime {
        TimeZone::system().to_datetime(self.instant(tick))
    }
}

/// The preset that `any` or `clock` chooses for a landscape. None if the config names its own.
pub fn chosen_light(config: &Config, seed: &Seed, now: DateTime) -> Option<&'static str> {
    match config.general.preset.as_str() {
        presets::ANY => Some(DRAWN[seed.stream("light", 0).below(DRAWN.len())]),
        presets::CLOCK => Some(light_of_the_hour(now.time(), config.sky.sunrise, config.sky.sunset)),
        _ => None,
    }
}

/// Sunset may come after midnight, and a day or a night may be too short for the whole of its twilights.
fn light_of_the_hour(now: Time, sunrise: Time, sunset: Time) -> &'static str {
    let after_sunrise = |time: Time| time.duration_since(sunrise).as_secs().rem_euclid(DAY);
    let (now, day) = (after_sunrise(now), after_sunrise(sunset));
    let night = DAY - day;
    match now {
        _ if day == 0 => "night",
        now if now < DAWN[1].min(day / 2) => "dawn",
        now if now < day - DUSK[0].min(day / 2) => "day",
        now if now < day + DUSK[1].min(night / 2) => "dusk",
        now if now < day + TWILIGHT_ENDS.min(night / 2) => "twilight",
        now if now < DAY - DAWN[0].min(night / 2) => "night",
        _ => "dawn",
    }
}

/// Whether `scene.festive` has the lights up.
pub fn is_festive(config: &Config, now: DateTime) -> bool {
    match config.scene.festive {
        Festive::December => now.month() == 12 || (now.month() == 1 && now.day() <= 6),
        fixed => fixed == Festive::Always,
    }
}

/// From 0 at new moon, through 0.5 at full, to 1.
pub fn moon_phase(now: DateTime) -> f32 {
    (now.duration_since(A_NEW_MOON).as_secs_f64() / DAY as f64 / LUNATION).rem_euclid(1.0) as f32
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{config, seed};

    /// Each light of a day, with the time at which it begins.
    fn timetable(settings: &str) -> String {
        let (config, midnight) = (config(&format!("preset=clock; {settings}")), DateTime::default());
        let minutes = (0..24 * 60).map(|minute| Calendar::From(midnight).at(minute * 60 * TICKS_PER_SECOND));
        let mut lights: Vec<_> = minutes.map(|now| (now, chosen_light(&config, &seed("7"), now).unwrap())).collect();
        lights.dedup_by_key(|(_, light)| *light);
        lights.iter().map(|(now, light)| format!("{} {light}", now.strftime("%H:%M"))).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn the_clock_goes_through_the_lights_of_any_day() {
        assert_eq!(timetable(""), "00:00 night, 07:00 dawn, 08:45 day, 16:30 dusk, 17:25 twilight, 18:10 night");
        assert_eq!(
            timetable("sky.sunrise=3:00; sky.sunset=00:10"),
            "00:00 dusk, 00:35 twilight, 01:20 night, 02:30 dawn, 04:15 day, 23:40 dusk"
        );
        assert_eq!(
            timetable("sky.sunrise=11:40; sky.sunset=12:20"),
            "00:00 night, 11:10 dawn, 12:00 dusk, 12:45 twilight, 13:30 night"
        );
        assert_eq!(timetable("sky.sunrise=12:00; sky.sunset=12:00"), "00:00 night");
    }

    #[test]
    fn seeds_choose_among_the_released_lights_at_any_hour() {
        let config = config("preset=any");
        let lights_at = |now| (0..100).map(|number| chosen_light(&config, &seed(&number.to_string()), now)).collect();
        let [early, late]: [Vec<_>; 2] = [DateTime::MIN, DateTime::MAX].map(lights_at);
        assert_eq!(early, late);
        let drawn = presets::LIGHTS.into_iter().filter(|&light| light != "twilight");
        assert_eq!(early.into_iter().flatten().collect::<BTreeSet<_>>(), drawn.collect());
    }

    #[test]
    fn december_lasts_until_epiphany() {
        let config = config("scene.festive=december");
        let days = ["2026-11-30T23:59", "2026-12-01T00:00", "2027-01-06T23:59", "2027-01-07T00:00", "2027-06-01T00:00"];
        assert_eq!(days.map(|day| is_festive(&config, day.parse().unwrap())), [false, true, true, false, false]);
    }

    #[test]
    fn the_moon_is_new_at_eclipses_of_the_sun_and_full_at_its_own() {
        for (time, phase) in
            [("2024-04-08T18:17", 0.0), ("2026-08-12T17:46", 0.0), ("2025-03-14T06:58", 0.5), ("1999-08-11T11:03", 0.0)]
        {
            let error = (moon_phase(time.parse().unwrap()) - phase).abs();
            assert!(error.min(1.0 - error) < 0.025, "{time}");
        }
    }
}
