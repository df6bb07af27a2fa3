//! Writes settings as TOML: the commented template, and the values in force.

use super::Values;
use super::sections::{LISTS, Phase, SECTIONS};
use super::setting::{Section, Table};
use crate::config::setting::Declared;

const INTRODUCTION: &str = "\
## snowhill's settings, each at its default. To change one, remove the # in front of it.
## A setting that stays commented out follows the preset.
##
## Lengths are in world units: 1 is the height of the screen. Durations are written \"90s\", \"2m\" or \"1h 30m\".
";

const WEATHER_EXAMPLE: &str = "\
# [[weather]]
# for = \"2m\"
# intensity = 0.3
# [[weather]]
# for = \"45s\"
# intensity = 1.0
# wind = 0.6
";

const SCENERY_EXAMPLE: &str = "\
# [[scenery]]
# image = \"logo.png\"
# position = [0.5, 0.6]
# height = 0.2
";

/// The shipped `config.toml`: every key with its help, commented out so that it overrides no preset.
pub fn template() -> String {
    let mut text = INTRODUCTION.to_owned();
    for section in SECTIONS {
        if !section.name.is_empty() {
            text += &format!("\n\n[{}]\n{}", section.name, comment(section.help));
        }
        for setting in section.settings {
            let (help, allowed) = (comment(setting.help), comment(&format!("Allowed: {}.", setting.kind.allowed())));
            text += &format!("\n{help}{allowed}# {} = {}\n", setting.key(), setting.default);
        }
    }
    for section in LISTS {
        text += &format!("\n\n{}", comment(section.help));
        for setting in section.settings {
            let default =
                if setting.default.is_empty() { String::new() } else { format!(" Default: {}.", setting.default) };
            text += &comment(&format!(
                "- {}: {} Allowed: {}.{default}",
                setting.key(),
                setting.help,
                setting.kind.allowed()
            ));
        }
        text += if section.name == Phase::SECTION.name { WEATHER_EXAMPLE } else { SCENERY_EXAMPLE };
    }
    text
}

/// Only what the user has chosen, as a file that gives the same config.
#[cfg(any(web, test))]
pub fn chosen(config: &super::Config) -> String {
    let mut chosen = config.chosen.clone();
    for section in LISTS {
        let (entries, defaults) = (chosen.lists.get_mut(section.name).into_iter().flatten(), section.defaults());
        entries.for_each(|entry| entry.retain(|key, value| defaults.get(key) != Some(value)));
    }
    values(&chosen)
}

/// TOML that loads as these same values.
pub fn values(values: &Values) -> String {
    let keys = |section: &Section, table: &Table| -> String {
        let line = |key| Some(format!("{key} = {}\n", table.get(key)?.to_toml()));
        section.settings.iter().filter_map(|setting| line(setting.key())).collect()
    };
    let mut text = String::new();
    for section in SECTIONS {
        if !section.name.is_empty() && values.tables.contains_key(section.name) {
            text += &format!("\n[{}]\n", section.name);
        }
        text.extend(values.tables.get(section.name).map(|table| keys(section, table)));
    }
    for section in LISTS {
        match values.lists.get(section.name) {
            // An empty list replaces the preset's too, and a plain key has to come before the first header.
            Some(list) if list.is_empty() => text.insert_str(0, &format!("{} = []\n", section.name)),
            list => text.extend(
                list.into_iter().flatten().map(|table| format!("\n[[{}]]\n{}", section.name, keys(section, table))),
            ),
        }
    }
    text
}

fn comment(prose: &str) -> String {
    const WIDTH: usize = 110;
    let mut lines = vec![String::from("##")];
    for word in prose.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("## {word}")),
        }
    }
    lines.join("\n") + "\n"
}
