//! The CSS that design tools write and usvg does not read: variables, and colours in other spaces.

use vello_cpu::color::{Srgb, parse_color};

const COLOR_FUNCTIONS: [&str; 6] = ["color(", "oklch(", "oklab(", "lch(", "lab(", "hwb("];
/// A variable's value may use another, to this depth.
const DEEPEST_VARIABLE: usize = 8;

/// What cannot be worked out is left for usvg to warn about.
pub fn in_plain_values(svg: &str) -> String {
    let mut text = svg.replace(":root", "svg");
    for _ in 0..DEEPEST_VARIABLE {
        text = replace_calls(&text, "var(", |call| value_of(&call["var(".len()..call.len() - 1], svg));
    }
    COLOR_FUNCTIONS.into_iter().fold(text, |text, function| replace_calls(&text, function, in_srgb))
}

/// `arguments` are a variable's name, and perhaps a fallback. Its last declaration counts, wherever that stands.
fn value_of(arguments: &str, svg: &str) -> Option<String> {
    let (name, fallback) = arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
    let name = Some(name.trim()).filter(|name| name.starts_with("--"))?;
    let declared =
        svg.rmatch_indices(name).find_map(|(start, _)| svg[start + name.len()..].trim_start().strip_prefix(':'));
    let value = declared.and_then(|rest| rest.split([';', '}', '"', '\'', '<']).next());
    Some(value.or(fallback)?.trim().to_owned())
}

fn in_srgb(color: &str) -> Option<String> {
    Some(format!("{:x}", parse_color(color).ok()?.to_alpha_color::<Srgb>().to_rgba8()))
}

/// `replacement` is given each call whole, up to its closing bracket.
fn replace_calls(text: &str, function: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(function) {
        let mut depth = 0;
        let closes = |letter: char| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ')' && depth == 0
        };
        let Some(length) = rest[start..].find(closes) else { break };
        let call = &rest[start..=start + length];
        replaced += &rest[..start];
        replaced += replacement(call).as_deref().unwrap_or(call);
        rest = &rest[start + call.len()..];
    }
    replaced + rest
}
