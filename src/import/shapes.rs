//! Shape files: JSON from names to outlines or triangles, in pixels with y down.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};
use jsonc_parser::ParseOptions;
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use crate::config::{excerpt, has_curly_quotes};
use crate::files;
use crate::geometry::mending::{self, Filled};
use crate::geometry::polygon::{self, Triangle};

pub const LARGEST_FILE_MIB: u64 = crate::files::LARGEST_TEXT_MIB;
/// For one shape: the points of its outline and holes, or its triangles.
const MOST_POINTS: usize = 10_000;
const FARTHEST_COORDINATE: f64 = 1e9;
const DEEPEST_NESTING: usize = 64;

/// A figure's triangles, scaled to fill the unit square, with y up.
#[derive(Debug, PartialEq)]
pub struct Shape {
    pub triangles: Vec<[Vec2; 3]>,
    /// Width over height, as drawn.
    pub aspect: f32,
    /// What had to be mended in its outline.
    pub flaw: Option<String>,
}

impl Shape {
    /// From triangles in pixels with y down. None if they have no area.
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        const MOST_SLENDER: f64 = 1e5;
        let solid: Vec<_> = triangles.iter().filter(|triangle| polygon::area(*triangle) > 0.0).collect();
        let (low, high) = polygon::bounds(solid.iter().copied().flatten().copied());
        let size = high - low;
        let fit = |point: DVec2| (DVec2::new(point.x - low.x, high.y - point.y) / size).as_vec2();
        (!solid.is_empty() && size.max_element() < size.min_element() * MOST_SLENDER).then(|| Self {
            triangles: solid.iter().map(|triangle| triangle.map(fit)).collect(),
            aspect: (size.x / size.y) as f32,
            flaw: None,
        })
    }
}

enum ShapeEntry {
    Outline { outline: Vec<DVec2>, holes: Vec<Vec<DVec2>> },
    Triangles(Vec<Triangle>),
}

/// A parsed shape file. A bad shape spoils only itself.
pub struct ShapeFile {
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    drawing: Result<ShapeEntry, String>,
    /// Worked out when it is first asked for, however many items show it.
    shape: OnceLock<Result<Arc<Shape>, String>>,
}

impl Entry {
    fn work_out(&self) -> Result<Arc<Shape>, String> {
        let shape = match self.drawing.as_ref().map_err(|cause| format!("cannot be read: {cause}"))? {
            ShapeEntry::Outline { outline, holes } => {
                let Filled { triangles, flaw } = mending::fill(outline, holes)?;
                Shape::new(&triangles).map(|shape| Shape { flaw, ..shape })
            }
            ShapeEntry::Triangles(triangles) => Shape::new(triangles),
        };
        shape.map(Arc::new).ok_or_else(|| "has no area".into())
    }
}

impl ShapeFile {
    pub fn load(path: &Path) -> Result<Self, String> {
        Self::parse(&files::read_text(path, LARGEST_FILE_MIB).map_err(|error| error.to_string())?)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let root = match parse_json(text)? {
            Some(Value::Object(root)) => root,
            Some(_) => return Err("expected a JSON object from names to shapes".into()),
            None => return Ok(Self { entries: Vec::new() }),
        };
        let ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let located =
            |(offset, message): Misread| format!("line {}: {message}", ends.partition_point(|&end| end < offset) + 1);
        let entry = |shape: &jsonc_parser::ast::ObjectProp| Entry {
            name: shape.name.as_str().to_owned(),
            drawing: read_drawing(&shape.value).map_err(located),
            shape: OnceLock::new(),
        };
        Ok(Self { entries: root.properties.iter().map(entry).collect() })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// The shapes that are one outline and nothing more, with their points.
    #[cfg(feature = "studio")]
    pub fn plain_outlines(&self) -> impl Iterator<Item = (&str, &[DVec2])> {
        self.entries.iter().filter_map(|entry| match &entry.drawing {
            Ok(ShapeEntry::Outline { outline, holes }) if holes.is_empty() => Some((&*entry.name, &outline[..])),
            _ => None,
        })
    }

    /// The shape of this name, or else the only one whose name differs just in letter case.
    pub fn shape(&self, name: &str) -> Result<Arc<Shape>, String> {
        let exact = self.names().any(|known| known == name);
        let matches =
            |known: &str| if exact { known == name } else { known.trim().to_lowercase() == name.to_lowercase() };
        let named = |problem: &dyn std::fmt::Display| format!("shape \"{}\" {problem}", excerpt(name));
        match self.entries.iter().filter(|entry| matches(&entry.name)).collect::<Vec<_>>()[..] {
            [entry] => entry.shape.get_or_init(|| entry.work_out()).clone().map_err(|problem| named(&problem)),
            [] => Err(named(&format!("is not in the file, which has {}", self.listing()))),
            _ => Err(named(&"is a duplicate key: it is in the file more than once")),
        }
    }

    fn listing(&self) -> String {
        const MOST_LISTED: usize = 50;
        let names: Vec<_> = self.names().take(MOST_LISTED).map(|name| format!("\"{}\"", excerpt(name))).collect();
        match self.entries.len() {
            0 => "no shapes".into(),
            1..=MOST_LISTED => names.join(", "),
            count => format!("{} and {} more", names.join(", "), count - MOST_LISTED),
        }
    }
}

/// Comments and trailing commas are fine. A missing comma is not, as it may hide a mistyped number.
pub fn json_options() -> ParseOptions {
    ParseOptions { allow_missing_commas: false, ..ParseOptions::default() }
}

fn parse_json(text: &str) -> Result<Option<Value<'_>>, String> {
    // The parser's own limit is deep enough to exhaust a small stack.
    let mut scanner = jsonc_parser::Scanner::new(text, &Default::default());
    let mut depth = 0_usize;
    while let Ok(Some(token)) = scanner.scan() {
        use jsonc_parser::tokens::Token;
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST_NESTING {
            return Err(format!("the nesting is deeper than the limit of {DEEPEST_NESTING} levels"));
        }
    }
    jsonc_parser::parse_to_ast(text, &Default::default(), &json_options()).map(|parsed| parsed.value).map_err(|error| {
        let (before, after) = text.split_at_checked(error.range().start).unwrap_or_default();
        let line = text.lines().nth(error.line_display() - 1).unwrap_or_default();
        let digits_end = before.trim_end_matches(|c: char| c.is_ascii_digit());
        let after_comma = digits_end.strip_suffix(',').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
        let hint = if has_curly_quotes(line) {
            " (these are curly quotes: use straight ones)"
        } else if after_comma && (digits_end != before || after.starts_with(|c: char| c.is_ascii_digit())) {
            " (write decimals with a point, not a decimal comma)"
        } else {
            ""
        };
        format!("line {}: {}{hint}", error.line_display(), error.kind())
    })
}

/// Where in the text something is wrong, and what.
type Misread = (usize, String);

fn misread<T>(at: &impl Ranged, message: impl Into<String>) -> Result<T, Misread> {
    Err((at.start(), message.into()))
}

fn read_drawing(value: &Value) -> Result<ShapeEntry, Misread> {
    let is_triangle =
        |value: &Value| value.as_object().is_some_and(|object| matches!(field(object, "p1"), Ok(Some(_))));
    let (drawing, size) = match value {
        Value::Array(array) if array.elements.iter().any(is_triangle) => {
            (ShapeEntry::Triangles(read_list(value, read_triangle)?), array.elements.len())
        }
        Value::Array(array) => {
            (ShapeEntry::Outline { outline: read_list(value, read_point)?, holes: Vec::new() }, array.elements.len())
        }
        Value::Object(object) => {
            let outline = read_list(required(object, "outline")?, read_point)?;
            let holes = field(object, "holes")?.map(|holes| read_list(holes, |hole| read_list(hole, read_point)));
            let holes = holes.transpose()?.unwrap_or_default();
            let size = outline.len() + holes.iter().map(|hole| hole.len().max(3)).sum::<usize>();
            (ShapeEntry::Outline { outline, holes }, size)
        }
        _ => return misread(value, "expected {\"outline\": [...]} or a list of triangles"),
    };
    if size > MOST_POINTS {
        return misread(value, format!("it has {size} points or triangles, and the limit is {MOST_POINTS}"));
    }
    Ok(drawing)
}

fn read_list<T>(value: &Value, read: impl Fn(&Value) -> Result<T, Misread>) -> Result<Vec<T>, Misread> {
    value
        .as_array()
        .map_or_else(|| misread(value, "expected a list"), |array| array.elements.iter().map(read).collect())
}

fn read_triangle(value: &Value) -> Result<Triangle, Misread> {
    let Some(object) = value.as_object() else {
        return misread(value, "expected a triangle, with p1, p2 and p3");
    };
    let corner = |name| read_point(required(object, name)?);
    Ok([corner("p1")?, corner("p2")?, corner("p3")?])
}

fn read_point(value: &Value) -> Result<DVec2, Misread> {
    let [x, y] = match value {
        Value::Object(object) => [required(object, "x")?, required(object, "y")?],
        Value::Array(array) if array.elements.len() == 2 => [&array.elements[0], &array.elements[1]],
        _ => return misread(value, "expected a point, [x, y] or {\"x\": x, \"y\": y}, with no decimal comma"),
    };
    Ok(DVec2::new(read_number(x)?, read_number(y)?))
}

fn read_number(value: &Value) -> Result<f64, Misread> {
    let written = match value {
        Value::NumberLit(number) => number.value,
        Value::StringLit(text) => text.value.trim(),
        _ => "",
    };
    match written.parse::<f64>() {
        Ok(number) if number.abs() <= FARTHEST_COORDINATE => Ok(number),
        _ if written.contains(',') => misread(value, "write decimals with a point, not a decimal comma"),
        _ => misread(value, format!("expected a number from -{FARTHEST_COORDINATE} to {FARTHEST_COORDINATE}")),
    }
}

fn field<'a>(object: &'a Object, name: &str) -> Result<Option<&'a Value<'a>>, Misread> {
    let mut found = object.properties.iter().filter(|field| field.name.as_str().trim().eq_ignore_ascii_case(name));
    match (found.next(), found.next()) {
        (_, Some(twice)) => misread(twice, format!("duplicate key \"{name}\"")),
        (field, None) => Ok(field.map(|field| &field.value)),
    }
}

fn required<'a>(object: &'a Object, name: &str) -> Result<&'a Value<'a>, Misread> {
    field(object, name)?.map_or_else(|| misread(object, format!("\"{name}\" is missing")), Ok)
}
