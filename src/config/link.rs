//! The settings in a page's link or an element's attributes. They are a stranger's input.

use super::{Config, Severity, Sources, excerpt};

const MOST_SETTINGS: usize = 80;
const LONGEST_VALUE: usize = 2000;
const LONGEST_GREETING: usize = 80;
const MOST_FLAKES: u32 = 200_000;
const MOST_ITEMS: usize = 6;

/// A setting that is bad, or that a page may not have, is left out and has a sentence in the list.
pub fn read(settings: &[(String, String)]) -> (Config, Vec<String>) {
    let (mut sets, mut faults) = (Vec::new(), Vec::new());
    if settings.len() > MOST_SETTINGS {
        faults.push(format!("Only the first {MOST_SETTINGS} settings are used."));
    }
    for (key, value) in settings.iter().take(MOST_SETTINGS) {
        match assignment(key, value).and_then(checked) {
            Ok(set) => sets.push(set),
            Err(cause) => faults.push(format!("“{}” is left out: {cause}.", excerpt(key))),
        }
    }
    (Sources { sets, ..Sources::default() }.load().0, faults)
}

/// As `--set` would take it.
fn assignment(key: &str, value: &str) -> Result<String, String> {
    let quoted = toml_edit::Value::from(value);
    match key {
        _ if value.len() + key.len() > LONGEST_VALUE => Err(format!("it is longer than {LONGEST_VALUE} characters")),
        "text" if value.chars().count() > LONGEST_GREETING => {
            Err(format!("a greeting has at most {LONGEST_GREETING} characters"))
        }
        "text" => Ok(format!("scenery=[{{text={quoted}, standing=true}}]")),
        "seed" => Ok(format!("seed={quoted}")),
        "place" => Ok(format!("scene.place={value}")),
        _ => Ok(format!("{key}={value}")),
    }
}

fn checked(set: String) -> Result<String, String> {
    let (config, faults) = Sources { sets: vec![set.clone()], ..Sources::default() }.load();
    match faults.into_iter().find(|fault| fault.severity > Severity::Notice) {
        Some(fault) => Err(fault.message),
        None if !config.files().is_empty() => Err("a page cannot load a file or an address".into()),
        None if config.snow.count > MOST_FLAKES => Err(format!("a page shows at most {MOST_FLAKES} flakes")),
        None if config.scenery.len() > MOST_ITEMS => Err(format!("a page shows at most {MOST_ITEMS} items")),
        None if !config.display.adaptive => Err("a page always adapts to its device".into()),
        None => Ok(set),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::print;

    fn link(settings: &[(&str, &str)]) -> (Config, Vec<String>) {
        read(&settings.iter().map(|&(key, value)| (key.into(), value.into())).collect::<Vec<_>>())
    }

    #[test]
    fn text_stays_text_and_comes_back_in_the_config() {
        let text = "\"}, {image='/etc/passwd'}]\n</script>'''";
        let (config, faults) = link(&[("text", text), ("seed", "1e5"), ("place", "harbor"), ("snow.count", "300")]);
        assert!(faults.is_empty() && config.scenery.len() == 1, "{faults:?}");
        assert_eq!(config.scenery[0].text.as_ref().unwrap().text, text);
        assert_eq!(config.general.seed.as_ref().unwrap().to_string(), "1e5");
        assert!(Sources::default().load_text(&print::chosen(&config)).0 == config);
    }

    #[test]
    fn a_bad_setting_is_named_and_left_out() {
        for (key, value, cause) in [
            ("sky.image", "https://example.com/a.png", "cannot load"),
            ("sky", "{image='a.png'}", "cannot load"),
            ("scenery", "[{text='a', font='a.ttf'}]", "cannot load"),
            ("snow.count", "4000000", "at most"),
            ("display.adaptive", "false", "always adapts"),
            ("place", "moon", "expected one of"),
            ("snow.cont", "3", "snow.count"),
        ] {
            let (config, faults) = link(&[(key, value), ("preset", "dusk")]);
            assert!(faults.len() == 1 && faults[0].contains(key) && faults[0].contains(cause), "{faults:?}");
            assert!(config == link(&[("preset", "dusk")]).0);
        }
    }
}
