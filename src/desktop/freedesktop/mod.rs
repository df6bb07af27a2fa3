//! Registers the saver with a Linux or BSD desktop, by writing files in the user's home.

mod change;
mod plan;
mod record;
mod xscreensaver;

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use clap::ValueEnum;

use self::change::Change;
use self::plan::Plan;
use self::record::Record;
use super::{Action, Desktop, Launch, Report, Status};

/// Takes the place of any earlier install.
pub fn install(desktop: Desktop, saver: &Launch, after: Duration, is_dry_run: bool) -> anyhow::Result<Report> {
    let Plan { edits, steps } = Plan::new(desktop, saver, after)?;
    let earlier = Record::load()?.unwrap_or_default();
    let plan = |(path, edit): &(std::path::PathBuf, _)| {
        Change::plan(path.clone(), edit, earlier.changes.iter().find(|change| change.path == *path))
    };
    let changes = edits.iter().map(plan).collect::<anyhow::Result<Vec<_>>>()?;

    let mut report = Report { actions: Vec::new(), steps };
    for unwanted in earlier.changes.iter().filter(|old| changes.iter().all(|new| new.path != old.path)) {
        undo(unwanted, is_dry_run, &mut report)?;
    }
    let (mut folders, record_path) = (earlier.folders, Record::path()?);
    for path in changes.iter().map(|change| &change.path).chain([&record_path]) {
        folders.extend(path.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned));
    }
    let record = Record { desktop: desktop.to_string(), program: saver.program.clone(), changes, folders };
    if !is_dry_run {
        // First, so that an install that fails half-way can still be undone.
        record.save()?;
    }
    for Change { path, after, .. } in &record.changes {
        let action = if change::read(path)?.as_ref() == Some(after) { Action::Keep } else { Action::Write };
        if action == Action::Write && !is_dry_run {
            change::write(path, Some(after))?;
        }
        report.actions.push((action, path.display().to_string()));
    }
    Ok(report)
}

pub fn uninstall(is_dry_run: bool) -> anyhow::Result<Report> {
    let mut report = Report::default();
    let Some(record) = Record::load()? else { return Ok(report) };
    for change in &record.changes {
        undo(change, is_dry_run, &mut report)?;
    }
    if !is_dry_run {
        let path = Record::path()?;
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        for folder in record.folders.iter().rev() {
            // It stays if something else has been put in it.
            std::fs::remove_dir(folder).ok();
        }
    }
    report.steps = plan::leftovers();
    if record.changes.iter().any(|change| change.after.contains(" idle --after ")) {
        report.steps.push("log in again, to stop a `snowhill idle` that is running".into());
    }
    Ok(report)
}

fn undo(change: &Change, is_dry_run: bool, report: &mut Report) -> anyhow::Result<()> {
    let (now, path) = (change::read(&change.path)?, change.path.display());
    let wanted = change.undone(now.clone());
    if wanted != now && !is_dry_run {
        change::write(&change.path, wanted.as_deref())?;
    }
    report.actions.extend(match wanted {
        _ if now.is_none() => None,
        _ if wanted == now && now == change.before => Some((Action::Keep, path.to_string())),
        _ if wanted == now => Some((Action::Keep, format!("{path}, which has been edited since"))),
        Some(_) => Some((Action::Restore, path.to_string())),
        None => Some((Action::Remove, path.to_string())),
    });
    Ok(())
}

/// `running` is the desktop that is in use now.
pub fn status(running: Option<Desktop>) -> Status {
    let record = match Record::load() {
        Ok(Some(record)) => record,
        Ok(None) => return Status::new("no", Some("run `snowhill install`")),
        Err(error) => return Status::new("unknown", Some(&format!("{error:#}"))),
    };
    let desktop = Desktop::value_variants().iter().copied().find(|desktop| desktop.to_string() == record.desktop);
    let lost = record.changes.iter().find(|change| !change.is_in_place());
    let flaw = match lost {
        Some(change) => format!("{} has changed or gone", change.path.display()),
        None if !Path::new(&record.program).exists() => format!("as {}, which has gone", record.program),
        None if running.is_some() && running != desktop => "that is not the desktop that is running".into(),
        None => String::new(),
    };
    let mut status = match flaw.is_empty() {
        true => Status::new(format!("yes, with {}", record.desktop), None),
        false => Status::new(format!("with {}, but {flaw}", record.desktop), Some("run `snowhill install` again")),
    };
    status.steps.extend(desktop.into_iter().flat_map(|desktop| plan::lacks(desktop, &record.program)));
    status
}
