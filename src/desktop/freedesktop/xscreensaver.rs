//! Adds the saver to the `programs:` list in `~/.xscreensaver`, or takes it out, and keeps every other byte.

use std::ops::Range;

use crate::desktop::Launch;
use crate::desktop::launch::is_plain;

const NAME: &str = "\"Snowhill\"";
/// Inside a value: the end of an entry, and a line that goes on.
const END: &str = r"\n";
const GOES_ON: &str = "\\\n";

/// The saver's entry in the list.
pub fn entry(saver: &Launch) -> String {
    // XScreenSaver takes everything up to the first space for the name of a file, which has to exist.
    let runner = if is_plain(&saver.program) { "" } else { "env " };
    format!("{NAME} {runner}{}", saver.with(&["--root"]).for_shell().replace('\\', r"\\"))
}

/// The file before an install and after it, which tell snowhill's entry from the user's own that run it too.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

/// Puts it last, or where it already is, so that `selected:` goes on meaning the same program.
pub fn add(file: &str, entry: &str, earlier: Option<Trace>) -> String {
    // An older release put its entry in the place of the user's own.
    let file = &if earlier.and_then(displaced).is_some() { remove(file, earlier) } else { file.to_owned() };
    if file.is_empty() {
        return format!("mode:\t\tone\nselected:\t0\nprograms:{GOES_ON}  {entry} {END}\n");
    }
    let Some(list) = value_of(file, "programs") else {
        let separator = if file.ends_with('\n') { "" } else { "\n" };
        return format!("{file}{separator}programs:{GOES_ON}  {entry} {END}\n");
    };
    let entries = entries(file, list.clone());
    let place = ours(file, &entries, earlier).map(|index| entries[index].clone());
    let end = entries.last().map_or(list.start, |last| last.end);
    let Range { start, end } = place.unwrap_or(end..end);
    let separator = if start == list.start || file[..start].ends_with(END) { "" } else { END };
    format!("{}{separator}{GOES_ON}  {entry} {END}{}", &file[..start], &file[end..])
}

pub fn remove(file: &str, trace: Option<Trace>) -> String {
    let entries = listed(file);
    let mut rest = file.to_owned();
    let Some(index) = ours(file, &entries, trace) else { return rest };
    if let Some(own) = trace.and_then(displaced) {
        rest.replace_range(entries[index].clone(), &format!("{}{END}", own.trim_end_matches(END)));
        return rest;
    }
    rest.replace_range(entries[index].clone(), "");
    let selected =
        value_of(&rest, "selected").and_then(|place| Some((rest[place.clone()].trim().parse().ok()?, place)));
    if let Some((selected, place)) = selected.filter(|(selected, _): &(usize, _)| *selected > index) {
        rest.replace_range(place, &format!("\t{}", selected - 1));
    }
    rest
}

/// Which of the entries an install wrote.
fn ours(file: &str, entries: &[Range<usize>], trace: Option<Trace>) -> Option<usize> {
    let commands: Vec<_> = entries.iter().map(|entry| words_of(&file[entry.clone()])).collect();
    commands.iter().position(|words| has_our_name(words)).or_else(|| {
        // The settings dialog drops the name when it is the same as the program's, and may rewrite the arguments.
        let Trace { before, after } = trace?;
        let written = commands_in(after).find(|words| has_our_name(words))?;
        let is_users = |words: &Vec<&str>| commands_in(before).any(|own| own == *words);
        commands.iter().rposition(|words| words.first() == written.get(1) && !is_users(words))
    })
}

/// An install always gives the program's whole path.
fn has_our_name(words: &[&str]) -> bool {
    matches!(words, [NAME, program, ..] if program.starts_with('/') || *program == "env")
}

/// The user's own entry, if the install took its place.
fn displaced(Trace { before, after }: Trace<'_>) -> Option<&str> {
    let mut earlier = listed(before).into_iter().map(|entry| &before[entry]);
    earlier.find(|entry| !has_our_name(&words_of(entry)) && commands_in(after).all(|words| words != words_of(entry)))
}

fn commands_in(file: &str) -> impl Iterator<Item = Vec<&str>> {
    listed(file).into_iter().map(|entry| words_of(&file[entry]))
}

/// Its name, if it has one, its program and its arguments.
fn words_of(entry: &str) -> Vec<&str> {
    let words = entry.trim_end_matches(END).split_whitespace();
    words.filter(|word| !matches!(*word, "-" | "\\") && !word.ends_with(':')).collect()
}

fn listed(file: &str) -> Vec<Range<usize>> {
    value_of(file, "programs").map(|list| entries(file, list)).unwrap_or_default()
}

/// Where a key's value is, over however many lines. The last one counts.
fn value_of(file: &str, key: &str) -> Option<Range<usize>> {
    let ends = file.match_indices('\n').map(|(at, _)| at).filter(|&at| !file[..at].ends_with('\\'));
    let (mut start, mut found) = (0, None);
    for end in ends.chain([file.len()]) {
        let line = file.get(start..end).unwrap_or_default();
        if let Some((name, _)) = line.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case(key)) {
            found = Some(start + name.len() + 1..end);
        }
        start = end + 1;
    }
    found
}

/// Each with the space before it and its end mark.
fn entries(file: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let mut ends = Vec::new();
    let mut bytes = list.clone().zip(file[list.clone()].bytes());
    while let Some((at, byte)) = bytes.next() {
        if byte == b'\\' && bytes.next().is_some_and(|(_, escaped)| escaped == b'n') {
            ends.push(at + END.len());
        }
    }
    // The last may lack the mark.
    ends.push(list.start + file[list.clone()].trim_end_matches([' ', '\t', '\\', '\n']).len());
    let ranges = ends.into_iter().scan(list.start, |start, end| Some(std::mem::replace(start, end)..end));
    ranges.filter(|entry| file.get(entry.clone()).is_some_and(has_a_program)).collect()
}

fn has_a_program(entry: &str) -> bool {
    entry.trim_end_matches(END).contains(|c: char| c != '\\' && !c.is_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OURS: &str = "GL: \"Snowhill\" /bin/snowhill --root";
    const FILE: &str = "# programs: no\nselected:\t1\nprograms:  \\\n  maze --root \\n\\\n- GL: gears \\\n --root \\n\\\n\n\nlock: True\n";

    #[test]
    fn the_entry_goes_last_once_and_comes_out_without_a_trace() {
        let added = add(FILE, OURS, None);
        assert_eq!(added, FILE.replace("\\\n\n\n", &format!("\\\n  {OURS} \\n\\\n\n\n")));
        assert_eq!(add(&added, OURS, None), added);
        assert_eq!(remove(&added, None), FILE);
    }

    #[test]
    fn a_list_that_is_missing_empty_or_unfinished_takes_the_entry() {
        for (file, count) in [("", 1), ("lock: True", 1), ("programs:\nlock: True\n", 1), ("programs: maze --root", 2)]
        {
            let added = add(file, OURS, None);
            let entries = entries(&added, value_of(&added, "programs").unwrap());
            assert_eq!(entries.len(), count, "{added}");
            assert!(
                ours(&added, &entries, None) == Some(count - 1) && !remove(&added, None).contains("snowhill"),
                "{added}"
            );
        }
    }

    #[test]
    fn the_selected_program_stays_selected_when_the_entry_is_taken_from_before_it() {
        let file = "selected:\t2\nprograms: a \\n\\\n  GL: /bin/snowhill --root \\n\\\n  b snowhill \\n\n";
        let trace = Trace { before: "", after: &add("", OURS, None) };
        assert_eq!(remove(file, Some(trace)), "selected:\t1\nprograms: a \\n\\\n  b snowhill \\n\n");
    }
}
