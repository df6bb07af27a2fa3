//! `snowhill overlay` and `snowhill wallpaper`

use super::settings::Settings;
use crate::desktop::Part;
#[cfg(freedesktop)]
use crate::{desktop::lock::Lock, host::wall::Role};

#[derive(clap::Args)]
pub struct Options {
    /// End the one that is running on this display
    #[arg(long)]
    stop: bool,
}

#[derive(clap::Args)]
pub struct WallpaperOptions {
    #[command(flatten)]
    options: Options,
    /// As Plasma's wallpaper plug-in runs it
    #[arg(long, hide = true)]
    plug_in: bool,
}

#[cfg(freedesktop)]
pub fn overlay(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    if options.stop { stop(Part::Overlay) } else { super::wall::run(Role::Overlay, settings) }
}

#[cfg(freedesktop)]
pub fn wallpaper(WallpaperOptions { options, plug_in }: &WallpaperOptions, settings: &Settings) -> anyhow::Result<()> {
    if *plug_in {
        crate::host::offscreen::present_through_shared_memory();
    }
    let role = if *plug_in { Role::PlugIn } else { Role::Wallpaper };
    if options.stop { stop(Part::Wallpaper) } else { super::wall::run(role, settings) }
}

#[cfg(freedesktop)]
fn stop(part: Part) -> anyhow::Result<()> {
    use anyhow::Context;

    if !Lock::stop_holder(part.name()).with_context(|| format!("cannot stop the {}", part.name()))? {
        log::info!("no {} is running on this display", part.name());
    }
    Ok(())
}

#[cfg(not(freedesktop))]
pub fn overlay(_: &Options, _: &Settings) -> anyhow::Result<()> {
    Err(not_available(Part::Overlay))
}

#[cfg(not(freedesktop))]
pub fn wallpaper(_: &WallpaperOptions, _: &Settings) -> anyhow::Result<()> {
    Err(not_available(Part::Wallpaper))
}

#[cfg(not(freedesktop))]
pub fn not_available(part: Part) -> anyhow::Error {
    anyhow::anyhow!("the {} is not available on {}", part.name(), if cfg!(windows) { "Windows" } else { "macOS" })
}
