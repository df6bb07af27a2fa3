//! Reads one TOML value as a setting's kind: generous about form, strict about meaning.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::{DateTime, Time};
use toml_edit::Value as Toml;

use super::Origin;
use super::fault::excerpt;
use super::setting::{Kind, Limits, MOST_COLORS, MOST_LETTERS};
use super::syntax::{BACKSLASHES, CURLY_QUOTES, DECIMAL_COMMA, has_curly_quotes, has_decimal_comma};
use super::value::{Color, FileRef, Quoted, Value};
use crate::files;
use crate::random::Seed;

/// What reading a path needs to know.
#[derive(Default)]
pub struct Context {
    pub folder: PathBuf,
    pub place: Origin,
}

/// Each with the choice that it stands for.
const OTHER_SPELLINGS: [(&str, &str); 1] = [("harbor", "harbour")];

/// A refusal, with its cause when there is more to say than what is allowed.
type Read<T> = Result<T, Option<String>>;

impl Kind {
    /// The value, or a message that says what is wrong and what is allowed.
    pub fn read(&self, toml: &Toml, context: &Context) -> Result<Value, String> {
        self.convert(toml, context).map_err(|cause| {
            let written = excerpt(&toml.clone().decorated("", "").to_string());
            let cause = cause.or_else(|| has_curly_quotes(&written).then(|| CURLY_QUOTES.to_owned()));
            let cause = cause.map_or_else(String::new, |cause| format!(" ({cause})"));
            format!("{written} is not allowed{cause}; expected {}", self.allowed())
        })
    }

    fn convert(&self, toml: &Toml, context: &Context) -> Read<Value> {
        let quoted = |text| Value::Quoted(Quoted { text, place: context.place.clone() });
        Ok(match self {
            Self::Or(_, word) if toml.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word)) => {
                Value::Nothing(word)
            }
            Self::Or(kind, _) => kind.convert(toml, context)?,
            Self::Switch => Value::Switch(switch(toml)?),
            Self::Number(limits) => Value::Number(number(toml, limits)?),
            Self::Count(limits) => Value::Number(Some(number(toml, limits)?).filter(|n| n.fract() == 0.0).ok_or(None)?),
            Self::Range(limits) => Value::Numbers(range(toml, limits)?),
            Self::Pair(limits) => Value::Numbers(pair(toml, limits)?),
            Self::Duration(limits) => Value::Duration(duration(toml, limits)?),
            Self::TimeOfDay => Value::TimeOfDay(time_of_day(toml)?),
            Self::Color => Value::Color(color(toml)?),
            Self::Colors if (1..=MOST_COLORS).contains(&entries(toml).len()) => {
                Value::Colors(entries(toml).into_iter().map(color).collect::<Read<_>>()?)
            }
            Self::Colors => return Err(None),
            Self::Choice(choices) => {
                let word = text(toml)?;
                let word = OTHER_SPELLINGS
                    .iter()
                    .find(|(other, _)| other.eq_ignore_ascii_case(&word))
                    .map_or(&*word, |pair| pair.1);
                Value::Text((*choices.iter().find(|choice| choice.eq_ignore_ascii_case(word)).ok_or(None)?).to_owned())
            }
            Self::Seed => Value::Text(Seed::parse(&text(toml)?)?.to_string()),
            Self::Text => Value::Text(text(toml)?),
            Self::Words => quoted(words(toml)?),
            Self::TimePattern => quoted(time_pattern(toml)?),
            Self::DateAndTime => Value::DateAndTime(date_and_time(toml)?),
            Self::Font if names_a_font_file(&text(toml)?) => Value::File(file(toml, context)?),
            Self::Font => quoted(words(toml)?),
            Self::Names => Value::Names(entries(toml).into_iter().map(text).collect::<Read<_>>()?),
            Self::Path => Value::File(file(toml, context)?),
        })
    }
}

/// A list's entries, or a lone value as a list of one.
fn entries(toml: &Toml) -> Vec<&Toml> {
    toml.as_array().map_or_else(|| vec![toml], |array| array.iter().collect())
}

fn text(toml: &Toml) -> Read<String> {
    match toml {
        Toml::String(text) => Ok(text.value().trim().to_owned()),
        Toml::Integer(number) => Ok(number.value().to_string()),
        Toml::Float(number) if number.value().fract() == 0.0 => Ok(number.value().to_string()),
        _ => Err(None),
    }
}

fn switch(toml: &Toml) -> Read<bool> {
    toml.as_bool().ok_or(()).or_else(|()| match text(toml)?.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(None),
    })
}

fn number(toml: &Toml, limits: &Limits) -> Read<f64> {
    let number = match toml {
        Toml::Integer(number) => *number.value() as f64,
        Toml::Float(number) => *number.value(),
        Toml::String(text) if has_decimal_comma(text.value()) => return Err(Some(DECIMAL_COMMA.into())),
        _ => text(toml)?.parse().map_err(|_| None)?,
    };
    if (limits.min..=limits.max).contains(&number) { Ok(number) } else { Err(None) }
}

fn pair(toml: &Toml, limits: &Limits) -> Read<[f64; 2]> {
    match entries(toml)[..] {
        [first, second] => Ok([number(first, limits)?, number(second, limits)?]),
        [_, _, _] | [_, _, _, _] => Err(Some(format!("too many numbers: {DECIMAL_COMMA}"))),
        _ => Err(None),
    }
}

fn range(toml: &Toml, limits: &Limits) -> Read<[f64; 2]> {
    if let [only] = entries(toml)[..] {
        return Ok([number(only, limits)?; 2]);
    }
    let [low, high] = pair(toml, limits)?;
    if low <= high { Ok([low, high]) } else { Err(Some(format!("the wrong way round: write [{high}, {low}]"))) }
}

fn duration(toml: &Toml, limits: &Limits) -> Read<Duration> {
    let seconds = number(toml, limits).or_else(|cause| {
        let written = toml.as_str().filter(|_| cause.is_none()).ok_or(cause)?;
        let seconds = humantime::parse_duration(written.trim()).map_err(|_| None)?.as_secs_f64();
        number(&seconds.into(), limits)
    })?;
    Duration::try_from_secs_f64(seconds).map_err(|_| None)
}

/// To the minute.
fn time_of_day(toml: &Toml) -> Read<Time> {
    const FORMS: [&str; 4] = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I %p"];
    let written = toml.as_datetime().map_or_else(|| text(toml), |bare| Ok(bare.to_string()))?;
    let time = FORMS.iter().find_map(|form| Time::strptime(form, &written).ok()).ok_or(None)?;
    time.with().second(0).build().map_err(|_| None)
}

fn words(toml: &Toml) -> Read<String> {
    Some(text(toml)?).filter(|words| (1..=MOST_LETTERS).contains(&words.chars().count())).ok_or(None)
}

fn time_pattern(toml: &Toml) -> Read<String> {
    let pattern = words(toml)?;
    let shown = jiff::fmt::strtime::format(&pattern, &jiff::Zoned::default()).map_err(|error| error.to_string())?;
    match shown {
        _ if !pattern.contains('%') => Err(Some("it has no % field, and so would never change".into())),
        shown if shown.chars().count() > MOST_LETTERS => Err(Some(format!("it gives over {MOST_LETTERS} characters"))),
        _ => Ok(pattern),
    }
}

fn date_and_time(toml: &Toml) -> Read<DateTime> {
    let written = toml.as_datetime().map_or_else(|| text(toml), |bare| Ok(bare.to_string()))?;
    let pieces = jiff::fmt::temporal::Pieces::parse(&written).map_err(|error| error.to_string())?;
    if pieces.offset().is_some() || pieces.time_zone_annotation().is_some() {
        return Err(Some("leave out the time zone".into()));
    }
    Ok(pieces.date().to_datetime(pieces.time().unwrap_or_default()))
}

fn names_a_font_file(name: &str) -> bool {
    let endings = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];
    name.contains(['/', '\\']) || endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether a colour, or one in a list, is not opaque.
pub fn has_alpha(toml: &Toml) -> bool {
    let colors = entries(toml).into_iter().filter_map(|entry| csscolorparser::parse(&text(entry).ok()?).ok());
    colors.into_iter().any(|color| color.a < 1.0)
}

fn color(toml: &Toml) -> Read<Color> {
    let [red, green, blue, _] = csscolorparser::parse(&text(toml)?).map_err(|_| None)?.to_rgba8();
    Ok(Color([red, green, blue]))
}

fn file(toml: &Toml, context: &Context) -> Read<FileRef> {
    let written = toml.as_str().filter(|path| !path.is_empty()).ok_or(None)?;
    // "C:\new\tree.png" is valid TOML, for a path with a line break and a tab in it.
    if written.chars().any(char::is_control) {
        return Err(Some(BACKSLASHES.into()));
    }
    Ok(FileRef { path: files::resolve(Path::new(written), &context.folder), place: context.place.clone() })
}
