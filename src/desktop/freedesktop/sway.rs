//! Adds the lines that start snowhill to sway's config, or takes them out, and keeps every other byte.

const COMMENT: &str = "# Added by `snowhill install`.";
const SCRIPTS: [&str; 3] = ["/snowhill/idle.sh", "/snowhill/overlay.sh", "/snowhill/wallpaper.sh"];

/// The lines for other scripts stay.
pub fn add(file: &str, line: &str) -> String {
    let others = file.lines().filter(|other| script_in(other).is_some());
    let mut lines: Vec<_> = others.filter(|other| script_in(other) != script_in(line)).chain([line]).collect();
    lines.sort_by_key(|line| script_in(line));
    let rest = remove(file);
    let separator = if rest.is_empty() || rest.ends_with('\n') { "" } else { "\n" };
    format!("{rest}{separator}{COMMENT}\n{}\n", lines.join("\n"))
}

pub fn remove(file: &str) -> String {
    file.split_inclusive('\n').filter(|line| line.trim() != COMMENT && script_in(line).is_none()).collect()
}

pub fn is_in(file: &str) -> bool {
    file.lines().any(|line| script_in(line).is_some())
}

pub fn starts_more_than_the_saver(file: &str) -> bool {
    file.lines().filter_map(script_in).any(|script| script != SCRIPTS[0])
}

fn script_in(line: &str) -> Option<&'static str> {
    let command = line.trim_start().strip_prefix("exec")?.trim_end().trim_end_matches('\'');
    SCRIPTS.into_iter().find(|script| command.ends_with(script))
}
