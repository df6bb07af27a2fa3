//! Rewrites a `--set` so that it means the same from any working directory.

use std::path::Path;

use toml_edit::Value;

use super::load::normalise;
use super::sections::{LISTS, SECTIONS};
use super::setting::Kind;
use crate::files;

/// An assignment with no relative path comes back as it is.
pub fn with_whole_paths(assignment: &str) -> Result<String, String> {
    let Some((key, written)) = assignment.split_once('=') else { return Ok(assignment.into()) };
    let mut value = written.trim().parse().unwrap_or_else(|_| Value::from(written.trim()));
    let before = value.to_string();
    resolve(&key.split('.').map(normalise).collect::<Vec<_>>().join("."), &mut value)?;
    Ok(if value.to_string() == before { assignment.into() } else { format!("{key}={value}") })
}

fn resolve(key: &str, value: &mut Value) -> Result<(), String> {
    match value {
        Value::Array(entries) => entries.iter_mut().try_for_each(|entry| resolve(key, entry)),
        Value::InlineTable(table) => {
            table.iter_mut().try_for_each(|(inner, value)| resolve(&format!("{key}.{}", normalise(&inner)), value))
        }
        Value::String(path) if names_a_file(key, path.value()) && Path::new(path.value()).is_relative() => {
            let whole = files::resolve(path.value().as_ref(), ".".as_ref());
            *value = whole.to_str().ok_or_else(|| format!("{whole:?} is not valid UTF-8"))?.into();
            Ok(())
        }
        _ => Ok(()),
    }
}

fn names_a_file(key: &str, text: &str) -> bool {
    let setting = key
        .split_once('.')
        .and_then(|(name, key)| SECTIONS.iter().chain(LISTS).find(|section| section.name == name)?.setting(key));
    setting.is_some_and(|setting| match setting.kind {
        Kind::Or(Kind::Path, nothing) => !text.is_empty() && !text.trim().eq_ignore_ascii_case(nothing),
        kind => matches!(kind, Kind::Path),
    })
}
