//! Loading: layers, forgiveness of form, and the messages for real mistakes.

use std::time::Duration;

use super::sections::{LISTS, SECTIONS};
use super::setting::Kind;
use super::value::{FromValue, Value};
use super::{Config, ConfigFile, Severity, Sources, presets, print};
use crate::testing::{config, seed};

fn load(text: &str) -> (Config, Vec<String>) {
    let (config, faults) = Sources::default().load_text(text);
    (config, faults.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn clean(text: &str) -> Config {
    let (config, faults) = load(text);
    assert_eq!(faults, [""; 0]);
    config
}

/// Whether a field of this type gets the values of a kind. `section!` asks it of every setting.
pub(super) fn suits<T: FromValue>(kind: Kind) -> bool {
    let example = match kind {
        Kind::Or(inner, word) => return suits::<T>(*inner) && T::from_value(&Value::Nothing(word)).is_some(),
        Kind::Switch => "true".into(),
        Kind::Number(limits) | Kind::Count(limits) | Kind::Range(limits) | Kind::Duration(limits) => {
            limits.max.to_string()
        }
        Kind::Pair(limits) => format!("[{0}, {0}]", limits.max),
        Kind::TimeOfDay => "'07:30'".into(),
        Kind::DateAndTime => "'2027-01-01 00:00'".into(),
        Kind::Choice(choices) => format!("'{}'", choices[choices.len() - 1]),
        Kind::Colors | Kind::Names => "['red']".into(),
        Kind::Color | Kind::Seed | Kind::Text | Kind::Words | Kind::Font | Kind::Path => "'red'".into(),
        Kind::TimePattern => "'%H'".into(),
    };
    T::holds(&kind.read(&example.parse().unwrap(), &Default::default()).ok().unwrap())
}

#[test]
fn a_type_that_disagrees_with_its_kind_is_found_out() {
    assert!(!suits::<f32>(Kind::Switch));
    assert!(!suits::<Option<f32>>(Kind::Color));
    assert!(!suits::<bool>(Kind::Or(&Kind::Switch, "auto")));
}

#[test]
fn every_default_is_allowed_and_every_setting_has_help() {
    for section in SECTIONS.iter().chain(LISTS) {
        for setting in section.settings {
            let may_be_absent = setting.default.is_empty() && LISTS.iter().any(|list| list.name == section.name);
            assert!(may_be_absent || setting.default_value().is_some(), "{}", setting.key());
            assert!(setting.help.ends_with('.'), "{}", setting.key());
        }
    }
}

#[test]
fn the_template_overrides_nothing_and_shows_the_true_defaults() {
    let template = print::template();
    assert_eq!(clean(&format!("preset = 'day'\n{template}")), clean("preset = 'day'"));
    let (plain, examples) = template.split_at(template.find("# [[weather]]").unwrap());
    let uncomment =
        |text: &str| text.lines().map(|line| line.strip_prefix("# ").unwrap_or(line)).collect::<Vec<_>>().join("\n");
    assert_eq!(clean(&uncomment(plain)), clean(""));
    let examples = clean(&uncomment(examples));
    assert_eq!((examples.weather.len(), examples.scenery.len()), (2, 1));
    assert_eq!(
        plain.lines().filter(|line| line.starts_with("# ")).count(),
        SECTIONS.iter().map(|section| section.settings.len()).sum::<usize>()
    );
}

#[test]
fn presets_are_faultless_leave_the_knots_alone_and_print_as_they_load() {
    for name in presets::NAMES {
        let preset = config(&format!("preset={name}; seed=\"a \\\"b\\\" \\\\\"; weather=[]"));
        assert!(!presets::text(name).contains("knot"));
        assert_eq!(clean(&print::values(&preset.values)), preset);
        let preset = config(&format!("preset={name}"));
        assert_eq!(clean(&print::values(&preset.values)), preset);
    }
    assert!(load("preset = 'nite'").1[0].ends_with(&presets::NAMES.join(", ")));
}

#[test]
fn later_layers_win() {
    let file = "preset = 'day'\nseed = 1\n[snow]\nspin = 1\njitter = 0.1";
    let sets = ["snow.spin=2", "seed=2", "snow.spin=3"].map(String::from).into();
    let (config, _) = Sources { file: None, preset: Some("hail".into()), sets, seed: Some(seed("3")) }.load_text(file);
    assert_eq!((config.snow.spin, config.snow.jitter, config.pellets.share), (3.0, 0.1, 0.96));
    assert_eq!((config.general.seed, config.weather.len()), (Some(seed("3")), 2));
    assert_eq!(clean("preset = 'hail'\n[[weather]]\nwind = 1").weather.len(), 1);
}

#[test]
fn a_seed_keeps_its_landscape_unless_renewal_is_asked_for() {
    assert_eq!(config("").scene.renew, Some(Duration::from_secs(900)));
    assert_eq!(config("seed=7").scene.renew, None);
    assert_eq!(config("seed=7; scene.renew=1h 30m").scene.renew, Some(Duration::from_secs(5400)));
}

#[test]
fn settings_mean_the_same_however_they_are_typed() {
    let expected = clean(
        "preset = 'dusk'\nseed = '7'\n[snow]\ncount = 5000\nspawn_rate = 2.0\nsize = [0.01, 0.01]\nrest = '90s'\ncolors = ['#112233']",
    );
    for text in [
        "PRESET = 'Dusk'\nSeed = 7\n[Snow]\n\tCount\t=\t5000.0\nspawn-rate = 2\nsize = 0.01\nrest = 90\ncolors = '112233'",
        "preset = ' dusk '\nseed = 7\nsnow = { count = '5000', Spawn-Rate = '2', size = ['0.01'], rest = '1m 30s', colors = [112233] }",
    ] {
        assert_eq!(clean(text), expected);
    }
}

#[test]
fn files_mean_the_same_however_they_are_saved() {
    let text = "# Schnee für alle\r\nseed = 'snö'\r\n[snow]\r\ncount = 5";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    let folder = tempfile::tempdir().unwrap();
    let file = ConfigFile { path: folder.path().join("config.toml"), named: true };
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1] {
        std::fs::write(&file.path, bytes).unwrap();
        let (loaded, faults) = Sources { file: Some(file.clone()), ..Sources::default() }.load();
        assert!(faults.is_empty(), "{faults:?}");
        assert_eq!(loaded, config("seed=snö; snow.count=5"));
    }
}

#[test]
fn each_mistake_is_named_with_its_line_and_key_and_costs_only_itself() {
    let mistakes = [
        ("count = -1", "snow.count", "a whole number from 0 to 4000000"),
        ("count = 2.5", "snow.count", "a whole number"),
        ("count = 5,000", "snow.count", "no comma between thousands"),
        ("intensity = nan", "snow.intensity", "a number from 0 to 1"),
        ("intensity = 'inf'", "snow.intensity", "a number from 0 to 1"),
        ("intensity = 0,5", "snow.intensity", "decimal comma"),
        ("intensity = '0,5'", "snow.intensity", "decimal comma"),
        ("sway_period = [1,5, 2,5]", "snow.sway_period", "decimal comma"),
        ("size = [0.02, 0.01]", "snow.size", "the wrong way round"),
        ("size = [0.01, 0.02", "snow.size", "cannot read"),
        ("sprite = “a.png”", "snow.sprite", "curly quotes"),
        (r#"sprite = "C:\Users\a.png""#, "snow.sprite", "backslashes"),
        (r#"sprite = "C:\new\tree.png""#, "snow.sprite", "backslashes"),
        ("count\u{a0}= 1", "snow.count", "no-break space"),
        ("colors = #ffffff", "snow.colors", "in quotes"),
        ("rest = 2m", "snow.rest", "in quotes"),
        ("rest = '-2s'", "snow.rest", "a duration from"),
        ("spin = 2", "snow.spin", "duplicate key"),
        ("Spin = 2", "snow.spin", "duplicate key"),
        ("cuont = 1", "snow.cuont", "the nearest is snow.count"),
        ("gusts = 1", "snow.gusts", "the nearest is wind.gusts"),
    ];
    for (line, key, cause) in mistakes {
        let (loaded, faults) = load(&format!("[snow]\nspin = 1\n{line}\njitter = 0.1\n"));
        assert!(
            faults.len() == 1 && faults[0].starts_with(&format!("config.toml:3: {key}: ")) && faults[0].contains(cause),
            "{line}: {faults:?}"
        );
        assert_eq!(loaded, config("snow.spin=1; snow.jitter=0.1"), "{line}");
    }
}

#[test]
fn every_fault_is_listed_at_once_and_only_an_unknown_key_in_a_file_is_a_warning() {
    let sources = Sources { sets: vec!["snow.cuont=1".into()], ..Sources::default() };
    let (_, faults) = sources.load_text("[snow]\ncount = -1\nspin = 1,5\ncuont = 1\n[wind]\nspeed = 99");
    let found: Vec<_> = faults.iter().map(|fault| (fault.place.line, fault.severity == Severity::Error)).collect();
    assert_eq!(found, [(Some(2), true), (Some(3), true), (Some(4), false), (Some(6), true), (None, true)]);
}

#[test]
fn the_keys_of_a_repeated_section_never_land_in_another() {
    for (first, expected) in [("", "wind.speed=1"), ("gusts = 0", "wind.gusts=0")] {
        let (loaded, faults) = load(&format!("[wind]\n{first}\n[snow]\n[wind]\nspeed = 1"));
        assert!(faults.len() == 1 && faults[0].starts_with("config.toml:4: ") && faults[0].contains("already above"));
        assert_eq!(loaded, config(expected));
    }
}

#[test]
fn a_bad_phase_is_named() {
    for (second, cause) in
        [("wind = 1", "`for` is missing"), ("for = 0", "a duration from"), ("for = '-5s'", "a duration from")]
    {
        let (config, faults) = load(&format!("[[weather]]\nfor = 1\n[[weather]]\n{second}\n[[weather]]\nwind = 2"));
        assert!(faults.len() == 1 && faults[0].contains("phase 2: ") && faults[0].contains(cause), "{faults:?}");
        assert_eq!(config.weather.len(), 2);
    }
}

#[test]
fn absurd_nesting_is_refused() {
    for text in [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}", "{b=".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
    ] {
        let (loaded, faults) = load(&text);
        assert!(loaded == config("") && faults.len() == 1 && faults[0].len() < 300, "{faults:?}");
    }
}

#[test]
fn paths_start_at_the_config_file_or_at_home() {
    let file = ConfigFile { path: std::env::temp_dir().join("config.toml"), named: true };
    let (config, _) =
        Sources { file: Some(file), ..Sources::default() }.load_text("[sky]\nimage = 'a b/é.png'\nmask = '~/m.png'");
    assert_eq!(config.sky.image.unwrap().path, std::env::temp_dir().join("a b/é.png"));
    assert_eq!(config.sky.mask.unwrap().path, etcetera::home_dir().unwrap().join("m.png"));
}
