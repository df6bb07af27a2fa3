//! Writes a config's fault into the picture, for someone who is not watching the terminal.

use std::path::Path;

use super::{Importer, LoadedConfig};
use crate::config::{Fault, Origin, Sources};

const LINE_LETTERS: usize = 64;
const MOST_LINES: usize = 5;
/// In world units.
const LINE_HEIGHT: f32 = 0.06;
const STYLE: &str = "position = [0.5, 0.96], pivot = [0.5, 1], color = '#ffd27a', standing = false";

/// The same scene, with the fault as one more item of scenery.
pub fn show(fault: &Fault, loaded: &LoadedConfig) -> LoadedConfig {
    let file = Path::new(&*fault.place.source).file_name().unwrap_or_default().to_string_lossy();
    let place = Origin { source: file.into(), ..fault.place.clone() };
    let lines = wrapped(&Fault { place, ..fault.clone() }.to_string());
    let (text, height) = (serde_json::Value::from(lines.join("\n")), LINE_HEIGHT * lines.len() as f32);
    let (words, _) =
        Sources::default().load_text(&format!("scenery = [{{ text = {text}, height = {height}, {STYLE} }}]"));

    let mut shown = LoadedConfig { config: loaded.config.with_scenery_of(&words), ..loaded.clone() };
    shown.figures.extend(Importer::default().import(words, &mut Vec::new()).figures);
    shown
}

fn wrapped(message: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in message.split_whitespace().map(crate::config::excerpt) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_LETTERS => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines.truncate(MOST_LINES);
    lines
}
