//! What is wrong with a setting, and where.

use std::fmt;
use std::sync::Arc;

/// Where a setting was written: a file and its line, or a flag.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub source: Arc<str>,
    pub line: Option<usize>,
    /// Which of a list's entries it is in, counted from 0.
    pub entry: Option<usize>,
}

impl Origin {
    pub fn of(source: &str) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It is used, but perhaps not as was meant.
    Notice,
    /// An unknown key, which a later release may know.
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub severity: Severity,
    pub place: Origin,
    /// Empty when the fault is not about one key.
    pub key: String,
    pub message: String,
}

impl Fault {
    pub fn notice(place: Origin, key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Notice, ..Self::error(place, key, message) }
    }

    pub fn error(place: Origin, key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, place, key: key.into(), message: message.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.place.source)?;
        if let Some(line) = self.place.line {
            write!(formatter, ":{line}")?;
        }
        if !self.key.is_empty() {
            write!(formatter, ": {}", excerpt(&self.key))?;
        }
        write!(formatter, ": {}", self.message)
    }
}

/// The user's own text, made short and safe enough to quote on a terminal.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() { shown + "..." } else { shown }
}
