//! Registers the saver with a Linux or BSD desktop, by writing files in the user's home.

mod change;
mod places;
mod plan;
mod record;
mod status;
mod sway;
mod xscreensaver;

use std::path::{Path, PathBuf};
use std::time::Duration;

use self::change::Change;
use self::places::Places;
use self::plan::InstallPlan;
use self::record::Record;
pub use self::status::status;
use super::lock::{self, Lock};
use super::{Action, Desktop, InstallReport, Launch, Part};

/// Takes the place of any earlier install of the saver. Without `after`, the delay is chosen to suit the desktop.
pub fn install(
    desktop: Desktop,
    saver: &Launch,
    after: Option<Duration>,
    is_dry_run: bool,
) -> anyhow::Result<InstallReport> {
    let places = Places::of_this_user()?;
    let plan = InstallPlan::for_saver(&places, desktop, saver, after)?;
    carry_out(&places, plan, Part::Saver, Some((desktop, saver)), is_dry_run)
}

/// The same for the overlay or the wallpaper.
pub fn install_on_desk(
    desktop: Desktop,
    part: Part,
    launch: &Launch,
    is_dry_run: bool,
) -> anyhow::Result<InstallReport> {
    let places = Places::of_this_user()?;
    carry_out(&places, InstallPlan::for_desk(&places, desktop, part, launch), part, None, is_dry_run)
}

/// The record notes for which desktop and as which program the saver was installed.
fn carry_out(
    places: &Places,
    InstallPlan { texts, steps }: InstallPlan,
    part: Part,
    saver: Option<(Desktop, &Launch)>,
    is_dry_run: bool,
) -> anyhow::Result<InstallReport> {
    let earlier = Record::load(places)?;
    let earlier_at = |path: &Path| earlier.changes.iter().find(|change| change.path == path);
    let plan = |(path, text): &(PathBuf, String)| Change::plan(path, places.share_of(path), text, earlier_at(path));
    let changes = texts.iter().map(plan).collect::<anyhow::Result<Vec<_>>>()?;

    let mut report = InstallReport { actions: Vec::new(), steps };
    let mut kept = Vec::new();
    for old in &earlier.changes {
        let now = change::read(&old.path)?;
        match changes.iter().find(|new| new.path == old.path) {
            None if places.part_of(&old.path) != part || sway::starts_more_than_the_saver(&old.after) => {
                kept.push(old.clone());
            }
            None => undo(old, is_dry_run, &mut report)?,
            Some(new) if old.is_edited(now.as_deref()) && now.as_ref() != Some(&new.after) => {
                set_aside(&old.path, now.as_deref(), is_dry_run, &mut report)?;
            }
            Some(_) => {}
        }
    }
    let (mut folders, record_path) = (earlier.folders.clone(), Record::path()?);
    for path in changes.iter().map(|change| &change.path).chain([&record_path]) {
        folders.extend(path.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned));
    }
    let (desktop, program) = match saver {
        Some((desktop, saver)) => (desktop.to_string(), saver.program.clone()),
        None => (earlier.desktop, earlier.program),
    };
    let record = Record { desktop, program, changes: [&changes[..], &kept].concat(), folders };
    if !is_dry_run {
        // First, so that an install that fails half-way can still be undone.
        record.save()?;
    }
    for Change { path, after, .. } in &changes {
        let action = if change::read(path)?.as_ref() == Some(after) { Action::Keep } else { Action::Write };
        if action == Action::Write && !is_dry_run {
            change::write(path, Some(after))?;
        }
        report.actions.push((action, path.display().to_string()));
    }
    Ok(report)
}

pub fn uninstall(is_dry_run: bool) -> anyhow::Result<InstallReport> {
    let mut report = InstallReport::default();
    let places = Places::of_this_user()?;
    let record = Record::load(&places)?;
    if record.changes.is_empty() {
        return Ok(report);
    }
    for change in &record.changes {
        undo(change, is_dry_run, &mut report)?;
    }
    if !is_dry_run && Record::path()?.exists() {
        change::write(&Record::path()?, None)?;
        for folder in record.folders.iter().rev() {
            // It stays if something else has been put in it.
            std::fs::remove_dir(folder).ok();
        }
    }
    report.steps.extend(plan::leftovers());
    let was_installed = |part: &Part| record.changes.iter().any(|change| places.part_of(&change.path) == *part);
    for part in [Part::Saver, Part::Overlay, Part::Wallpaper].into_iter().filter(was_installed) {
        let command = if part == Part::Saver { "idle" } else { part.name() };
        for held in Lock::held(command) {
            if is_dry_run || lock::stop_holder_of(&held)? {
                report.actions.push((Action::Stop, format!("snowhill {command}")));
            }
        }
    }
    Ok(report)
}

fn undo(change: &Change, is_dry_run: bool, report: &mut InstallReport) -> anyhow::Result<()> {
    let (now, path) = (change::read(&change.path)?, change.path.display());
    let wanted = change.undone(now.clone());
    if wanted != now && !is_dry_run {
        change::write(&change.path, wanted.as_deref())?;
    }
    if change.path.parent().is_some_and(|folder| folder.ends_with("autostart"))
        && wanted.as_deref().and_then(status::delay_in).is_some()
    {
        report.steps.push(format!("remove {path}, or it goes on starting `snowhill idle` at login"));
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

/// Keeps the user's edits to a file that is about to be replaced, under a name that no desktop reads.
fn set_aside(path: &Path, contents: Option<&str>, is_dry_run: bool, report: &mut InstallReport) -> anyhow::Result<()> {
    let names = (1..).map(|number| path.with_added_extension(format!("edited-{number}")));
    for copy in names.filter(|name| name.symlink_metadata().is_err()).take(1) {
        if !is_dry_run {
            change::write(&copy, contents)?;
        }
        report.actions.push((Action::Write, format!("{}, with your edits", copy.display())));
    }
    Ok(())
}
