//! What the studio calls settings and their values, which is not always what the config does.

use crate::config::sections::{LISTS, SECTIONS};
use crate::config::setting::{Kind, Limits, Setting};
use crate::config::{Fault, Severity};

/// For keys that are no words, or mean something else in everyday speech.
const LABELS: &[(&str, &str)] = &[
    ("adapter", "Graphics card"),
    ("adaptive", "Spare the machine"),
    ("antialias", "Smooth edges"),
    ("cabin", "Buildings"),
    ("cabin_color", "Timber color"),
    ("fir_color", "Tree color"),
    ("firs", "Trees"),
    ("fps", "Frame rate"),
    ("knot_height", "Hill height"),
    ("knot_spacing", "Hill length"),
    ("max_depth", "Greatest depth"),
    ("repose", "Steepest slope"),
    ("ridges", "Reach of the land"),
    ("size_bias", "Small ones first"),
    ("snow_in", "Time to snow in"),
    ("snowed", "Snow so far"),
    ("spawn_rate", "New flakes"),
    ("sprite", "Own picture"),
];
const WORLD_UNITS: &str = "world units";

/// `moon_size` as "Moon size".
pub fn title(key: &str) -> String {
    let words = key.replace('_', " ");
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
}

pub fn label(key: &str) -> String {
    LABELS.iter().find(|(known, _)| *known == key).map_or_else(|| title(key), |(_, label)| (*label).to_owned())
}

/// With each setting that it names by its key, such as `sky.image`, called as the panel calls it.
pub fn plain(message: &str) -> String {
    let relabel = |word: &str| {
        let path = word.trim_end_matches([',', '.', ':', ';', ' ']);
        let (name, key) = path.split_once('.')?;
        let setting = SECTIONS.iter().chain(LISTS).find(|section| section.name == name)?.setting(key)?;
        Some(format!("“{}” under {}{}", label(setting.key()), title(name), &word[path.len()..]))
    };
    message.split_inclusive(' ').map(|word| relabel(word).unwrap_or_else(|| word.to_owned())).collect()
}

pub fn fault(fault: &Fault) -> String {
    let line = fault.place.line.map_or_else(String::new, |line| format!("Line {line}: "));
    match (fault.severity, fault.key.as_str()) {
        (_, "") => line + &plain(&fault.message),
        // An unknown key can only be mended in the file, and so both keep their spelling.
        (Severity::Warning, key) => format!("{line}{key}: {}", fault.message),
        (_, key) => line + &plain(&format!("{key}: {}", fault.message)),
    }
}

pub fn help(setting: &Setting) -> String {
    let measure = match setting.kind {
        Kind::Number(limits) | Kind::Range(limits) if percent_sign(&limits).is_some() => {
            "It is measured against the height of the screen.".into()
        }
        kind => format!("Allowed: {}.", kind.allowed()),
    };
    format!("{} {measure}", plain(setting.help))
}

/// What follows a length or a speed, which is shown in hundredths of the screen's height.
pub fn percent_sign(limits: &Limits) -> Option<&'static str> {
    Some(match limits.unit.strip_prefix(WORLD_UNITS)? {
        "" => "%",
        " a second" => "%/s",
        " a minute" => "%/min",
        _ => "%/s²",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_become_labels_and_other_words_stay() {
        assert_eq!(
            plain("sky.mask: snow.png needs display.fps, too."),
            "“Mask” under Sky: snow.png needs “Frame rate” under Display, too."
        );
        assert!(LABELS.iter().all(|(key, _)| SECTIONS.iter().any(|section| section.setting(key).is_some())));
    }
}
