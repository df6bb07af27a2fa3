//! Adds the line that starts the idle watcher to sway's config, or takes it out, and keeps every other byte.

const COMMENT: &str = "# Added by `snowhill install`.";

pub fn add(file: &str, line: &str) -> String {
    let rest = remove(file);
    let separator = if rest.is_empty() || rest.ends_with('\n') { "" } else { "\n" };
    format!("{rest}{separator}{COMMENT}\n{line}\n")
}

pub fn remove(file: &str) -> String {
    file.split_inclusive('\n').filter(|line| line.trim() != COMMENT && !is_ours(line)).collect()
}

pub fn is_in(file: &str) -> bool {
    file.lines().any(is_ours)
}

fn is_ours(line: &str) -> bool {
    line.trim_start().starts_with("exec") && line.trim_end().trim_end_matches('\'').ends_with("/snowhill/idle.sh")
}
