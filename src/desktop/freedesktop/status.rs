//! Whether what was installed will really start the saver.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;

use super::change::Change;
use super::places::Places;
use super::record::Record;
use super::{change, plan, sway};
use crate::desktop::lock::Lock;
use crate::desktop::{Desktop, Part, Status, delay};

const AGAIN: Option<&str> = Some("run `snowhill install` again");

/// `running` is the desktop that is in use now.
pub fn status(running: Option<Desktop>) -> Status {
    examine(running).unwrap_or_else(|error| Status::new("unknown", Some(&format!("{error:#}"))))
}

fn examine(running: Option<Desktop>) -> anyhow::Result<Status> {
    let places = Places::of_this_user()?;
    let mut record = Record::load(&places)?;
    let is_savers = |change: &Change| {
        places.part_of(&change.path) == Part::Saver && !sway::starts_more_than_the_saver(&change.after)
    };
    record.changes.retain(is_savers);
    let Some(&desktop) = Desktop::value_variants().iter().find(|desktop| desktop.to_string() == record.desktop) else {
        return Ok(match record.changes.is_empty() {
            true => Status::new("no", Some("run `snowhill install`")),
            false => Status::new("it seems so, but the record of that has gone", AGAIN),
        });
    };
    let flawed = |flaw: String| Status::new(format!("with {desktop}, but {flaw}"), AGAIN);
    // sway ignores autostart entries, and no other desktop reads its config.
    let is_elsewhere = running.is_some_and(|running| (running == Desktop::Sway) != (desktop == Desktop::Sway));
    let mut status = match record.changes.iter().find(|change| !change.is_in_place()) {
        Some(lost) => flawed(format!("{} has changed or gone", lost.path.display())),
        None if !Path::new(&record.program).exists() => flawed(format!("as {}, which has gone", record.program)),
        None if is_elsewhere => flawed("that is not the desktop that is running".into()),
        None if desktop.is_host_running() == Some(false) => {
            Status::new(format!("with {desktop}, which is not running"), None)
        }
        None => Status::new(format!("yes, with {desktop}"), None),
    };
    status.steps.extend(plan::lacks(&places, desktop, &record.program));

    let starters = [&places.autostart, &places.idle_script];
    if let Some(after) = starters.into_iter().find_map(|path| delay_in(&change::read(path).ok()??)) {
        status.steps.extend(delay::clash(after, delay::of_desktop(running.unwrap_or(desktop))));
        if running.is_some() && Lock::take("idle").is_some() {
            status.steps.push("`snowhill idle` is not running yet: log in again".into());
        }
    }
    Ok(status)
}

/// The delay that a file gives to `snowhill idle`, if it starts that.
pub fn delay_in(file: &str) -> Option<Duration> {
    let written = file.split_once(" idle --after ")?.1.split_whitespace().next()?;
    written.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(written)).ok()
}
