//! Saves an outline in a shape file, beside the shapes and comments that are there.

use std::io::ErrorKind;
use std::path::Path;

use glam::DVec2;
use jsonc_parser::cst::{CstInputValue as Json, CstRootNode};

use crate::files;
use crate::import::ShapeFile;
use crate::import::shapes::{LARGEST_FILE_MIB, json_options};

#[derive(Debug, PartialEq, Eq)]
pub enum SaveRefusal {
    /// The file has a shape of that name, in this spelling.
    Taken(String),
    Failed(String),
}

/// A file that does not exist yet has no shapes.
pub fn open(path: &Path) -> Result<ShapeFile, String> {
    read(path).and_then(|text| ShapeFile::parse(&text)).map_err(|cause| format!("{}: {cause}", path.display()))
}

pub fn save(path: &Path, name: &str, outline: &[DVec2], may_replace: bool) -> Result<(), SaveRefusal> {
    let failed = |cause: String| SaveRefusal::Failed(format!("cannot save {}: {cause}", path.display()));
    let text = read(path).map_err(failed)?;
    let shapes = ShapeFile::parse(&text).map_err(failed)?;
    // Loading ignores letter case where it can, so a name that differs in no other way is the same name.
    let exact = shapes.names().find(|known| *known == name);
    let taken = exact.or_else(|| shapes.names().find(|known| known.trim().to_lowercase() == name.to_lowercase()));
    if let Some(known) = taken.filter(|_| !may_replace) {
        return Err(SaveRefusal::Taken(known.to_owned()));
    }

    let root = CstRootNode::parse(&text, &json_options()).map_err(|error| failed(error.to_string()))?;
    let points = outline.iter().map(|point| Json::Array(vec![point.x.into(), point.y.into()]));
    let shape = Json::Object(vec![("outline".into(), Json::Array(points.collect()))]);
    let object = root.object_value_or_set();
    match taken.and_then(|known| object.get(known)) {
        Some(old) => old.set_value(shape),
        None => drop(object.append(name, shape)),
    }
    let text = root.to_string();
    ShapeFile::parse(&text).and_then(|shapes| shapes.shape(taken.unwrap_or(name))).map_err(failed)?;
    files::write_text(path, &text).map_err(|error| failed(error.to_string()))
}

fn read(path: &Path) -> Result<String, String> {
    match files::read_text(path, LARGEST_FILE_MIB) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        text => text.map_err(|error| error.to_string()),
    }
}
