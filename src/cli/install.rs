//! `snowhill install` and `snowhill uninstall`

use std::time::Duration;

use anyhow::Context;

use super::idle;
use super::settings::Settings;
use crate::desktop::{Desktop, Report, registration};

#[derive(clap::Args)]
pub struct Options {
    /// The desktop to register with [default: the one that is running]
    #[arg(long, value_enum, ignore_case = true)]
    desktop: Option<Desktop>,
    /// How long the desktop has to be idle before the screensaver starts [default: 5m, or less if the desktop would
    /// blank or lock the screen first]
    #[arg(long, value_name = "TIME", value_parser = idle::parse_wait, allow_hyphen_values = true)]
    after: Option<Duration>,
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
    let report = registration::install(desktop, &idle::launch(settings)?, options.after, options.how.dry_run)?;
    print(&format!("desktop: {desktop}\n"), &report, &options.how)
}

pub fn uninstall(how: &DryRun) -> anyhow::Result<()> {
    let report = registration::uninstall(how.dry_run)?;
    print(if report.actions.is_empty() { "snowhill is not registered for this user\n" } else { "" }, &report, how)
}

fn print(heading: &str, report: &Report, how: &DryRun) -> anyhow::Result<()> {
    super::print(|output| {
        output.write_all(heading.as_bytes())?;
        for (action, subject) in &report.actions {
            writeln!(output, "{} {subject}", action.verb(how.dry_run))?;
        }
        report.steps.iter().try_for_each(|step| writeln!(output, "next: {step}"))
    })
}
