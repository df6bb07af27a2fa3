//! Parses TOML past its mistakes: a line that does not parse is reported and left out, and the rest is kept.

use toml_edit::Document;

use super::fault::excerpt;
use super::{Fault, Origin};

pub const DECIMAL_COMMA: &str = "write decimals with a point, not a decimal comma, and no comma between thousands";
pub const CURLY_QUOTES: &str = "these are curly quotes: use straight ones";
pub const BACKSLASHES: &str = "backslashes in double quotes are escapes: put the path in single quotes, or use /";

/// A file with more broken lines than this is not a config, and each costs another parse.
const MOST_BROKEN_LINES: usize = 20;

pub fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes().array_windows().any(|[a, b, c]| a.is_ascii_digit() && *b == b',' && c.is_ascii_digit())
}

pub fn has_curly_quotes(text: &str) -> bool {
    text.contains(['“', '”', '„', '‘', '’'])
}

/// Finds the line of a byte.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// Counted from one.
    pub fn number_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}

/// Parses what can be parsed. Lines keep their numbers.
pub fn parse(text: &str, place: &Origin, faults: &mut Vec<Fault>) -> Option<Document<String>> {
    let mut lines: Vec<&str> = text.split('\n').collect();
    for _ in 0..MOST_BROKEN_LINES {
        let text = lines.join("\n");
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Some(document),
            Err(error) => error,
        };
        let Some(span) = error.span() else {
            faults.push(Fault::error(place.clone(), "", error.message().to_owned()));
            return None;
        };
        let broken = culprit(&lines, Lines::of(&text).number_at(span.start) - 1);
        let place = Origin { line: Some(broken + 1), ..place.clone() };
        faults.push(Fault::error(place, key_at(&lines, broken), explain(lines[broken], error.message())));
        leave_out(&mut lines, broken);
    }
    faults.push(Fault::error(place.clone(), "", "too many lines are not TOML, so none of the file is used"));
    None
}

fn leave_out(lines: &mut [&str], broken: usize) {
    if !is_header(lines[broken]) {
        lines[broken] = "";
        return;
    }
    // A section pasted below the template's own empty one loses nothing if that one goes instead.
    let is_empty =
        |header: usize| lines[header + 1..].iter().find(|line| is_code(line)).is_some_and(|line| is_header(line));
    let twin = (0..broken)
        .find(|&header| without_comment(lines[header]) == without_comment(lines[broken]) && is_empty(header));
    let header = twin.unwrap_or(broken);
    // Its keys would otherwise land in the table before it.
    lines[header + 1..].iter_mut().take_while(|line| !is_header(line)).for_each(|line| *line = "");
    lines[header] = "";
}

fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn without_comment(line: &str) -> &str {
    line.split_once(" #").map_or(line, |(code, _)| code).trim()
}

/// The line to blame. The parser notices an unclosed list only on a later line.
fn culprit(lines: &[&str], noticed: usize) -> usize {
    let mut code = (0..=noticed).rev().filter(|&index| is_code(lines[index]));
    let last = code.next().unwrap_or(noticed);
    let unclosed = |index: &usize| {
        let line = without_comment(lines[*index]);
        line.matches('[').count() > line.matches(']').count() && !line.ends_with('[')
    };
    let starts_anew = lines[last].contains('=') || is_header(lines[last]);
    code.next().filter(|before| starts_anew && unclosed(before)).unwrap_or(last)
}

fn key_at(lines: &[&str], index: usize) -> String {
    let Some((key, _)) = lines[index].split_once('=') else {
        return String::new();
    };
    match lines[..index].iter().rfind(|line| is_header(line)) {
        Some(header) => format!("{}.{}", without_comment(header).trim_matches(['[', ']', ' ']), key.trim()),
        None => key.trim().to_owned(),
    }
}

fn explain(line: &str, parser_says: &str) -> String {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let code = without_comment(value);
    let cause = if parser_says.contains("duplicate") && is_header(line) {
        "duplicate key: this section is already above, so move these keys there"
    } else if parser_says.contains("duplicate") {
        "duplicate key: it is already set above, and only one can count"
    } else if has_curly_quotes(without_comment(line)) {
        CURLY_QUOTES
    } else if line.contains('\u{a0}') {
        "it has a no-break space, as text copied from a web page does: type an ordinary one"
    } else if code.contains('\\') {
        BACKSLASHES
    } else if has_decimal_comma(code) {
        DECIMAL_COMMA
    } else if value.starts_with('#') {
        "# starts a comment: put a colour in quotes"
    } else if code.parse::<u128>().is_ok_and(|number| number > i64::MAX as u128) {
        "this number is too large for TOML: put it in quotes"
    } else if code.starts_with(char::is_alphanumeric) && code.contains(char::is_alphabetic) {
        "words and durations go in quotes"
    } else {
        parser_says
    };
    format!("cannot read `{}`: {cause}", excerpt(line))
}
