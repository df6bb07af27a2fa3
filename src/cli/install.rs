//! `snowhill install` and `snowhill uninstall`

use std::time::Duration;

use anyhow::Context;

use super::idle;
use super::settings::Settings;
use crate::desktop::{Desktop, InstallReport, Part, registration};

#[derive(clap::Args)]
pub struct Options {
    /// The desktop to register with [default: the one that is running]
    #[arg(long, value_enum, ignore_case = true)]
    desktop: Option<Desktop>,
    /// How long the desktop has to be idle before the screensaver starts [default: 5m, or less if the desktop would
    /// blank or lock the screen first]
    #[arg(long, value_name = "TIME", value_parser = idle::parse_wait, allow_hyphen_values = true)]
    after: Option<Duration>,
    /// In place of the screensaver, start `snowhill overlay` at login
    #[arg(long, conflicts_with = "after")]
    overlay: bool,
    /// In place of the screensaver, start `snowhill wallpaper` at login, or on Plasma add it as a wallpaper plug-in
    #[arg(long, conflicts_with = "after")]
    wallpaper: bool,
    #[command(flatten)]
    how: DryRun,
}

#[derive(clap::Args)]
pub struct DryRun {
    /// Show what would be done, and do nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn install(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    // Now someone is there to read about a fault.
    settings.strict()?;
    let desktop = options.desktop.or_else(Desktop::detect);
    let desktop = desktop.context("found no desktop. Run this from a terminal on yours, or name it with --desktop")?;
    let (launch, is_dry_run) = (idle::launch(settings)?, options.how.dry_run);
    let is_on_desk = options.overlay || options.wallpaper;
    let parts = [(Part::Saver, !is_on_desk), (Part::Overlay, options.overlay), (Part::Wallpaper, options.wallpaper)];
    let mut heading = format!("desktop: {desktop}\n");
    for (part, _) in parts.into_iter().filter(|(_, is_wanted)| *is_wanted) {
        let report = match part {
            Part::Saver => registration::install(desktop, &launch, options.after, is_dry_run)?,
            #[cfg(freedesktop)]
            _ => registration::install_on_desk(desktop, part, &launch, is_dry_run)?,
            #[cfg(not(freedesktop))]
            _ => return Err(super::desk::not_available(part)),
        };
        print(&std::mem::take(&mut heading), &report, &options.how)?;
    }
    Ok(())
}

pub fn uninstall(how: &DryRun) -> anyhow::Result<()> {
    let report = registration::uninstall(how.dry_run)?;
    print(if report.actions.is_empty() { "snowhill is not registered for this user\n" } else { "" }, &report, how)
}

fn print(heading: &str, report: &InstallReport, how: &DryRun) -> anyhow::Result<()> {
    super::outcome::print(|output| {
        output.write_all(heading.as_bytes())?;
        for (action, subject) in &report.actions {
            writeln!(output, "{} {subject}", action.verb(how.dry_run))?;
        }
        report.steps.iter().try_for_each(|step| writeln!(output, "next: {step}"))
    })
}
