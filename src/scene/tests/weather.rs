use crate::scene::weather::Weather;
use crate::testing::{SECOND, config, seed};

const PHASES: &str = "{for='2m', intensity=0.3}, {for='45s', intensity=1, wind=0.6}";

fn weather(settings: &str) -> Weather {
    Weather::new(&config(settings), &seed("7"))
}

#[test]
fn phases_start_at_their_times_ease_in_and_fill_their_gaps_from_the_plain_settings() {
    let weather = weather(&format!("wind.speed=0.1; weather=[{PHASES}, {{intensity=0.5}}]"));
    for (second, intensity, wind) in [
        (0, 0.3, 0.1),
        (120, 0.3, 0.1),
        (125, 0.65, 0.35),
        (130, 1.0, 0.6),
        (165, 1.0, 0.6),
        (175, 0.5, 0.1),
        (999_999, 0.5, 0.1),
    ] {
        let now = weather.at(second * SECOND);
        assert!((now.intensity - intensity).abs() < 1e-5 && (now.wind - wind).abs() < 1e-5, "{now:?} at {second}");
    }
}

#[test]
fn a_list_that_ends_with_a_duration_repeats_for_years() {
    let weather = weather(&format!("weather=[{PHASES}]"));
    for second in [15, 123, 140, 168] {
        assert_eq!(weather.at(second * SECOND), weather.at((second + 165 * 2_000_000) * SECOND));
    }
    assert_eq!(weather.at(180 * SECOND).intensity, 0.3);
}

#[test]
fn even_short_phases_never_make_the_wind_jump() {
    let weather = weather("weather=[{for=0.5, wind=-3}, {for=7, wind=3}, {for=2, wind=0}]");
    assert!((0..60 * SECOND).all(|tick| (weather.at(tick).wind - weather.at(tick + 1).wind).abs() < 0.02));
}

#[test]
fn the_default_weather_wanders_gently_between_calm_and_flurries() {
    let (wandering, steady) = (weather(""), weather("wind.wander=0"));
    let seconds: Vec<_> = (0..1200).map(|second| wandering.at(second * SECOND)).collect();
    assert!(
        seconds[100..].iter().any(|now| now.intensity < 0.65)
            && seconds[100..].iter().any(|now| now.intensity > 0.95 && now.gusts > 0.1)
    );
    assert!(seconds.array_windows().all(|[a, b]| (a.intensity - b.intensity).abs() < 0.02));
    assert_eq!(steady.at(500 * SECOND), seconds[0]);
}
