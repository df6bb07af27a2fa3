//! `snowhill` with no command: the screensaver, or the same in a window or as a kiosk.

use super::outcome::BadInput;
use super::reload::{Reload, Reloader};
use super::settings::{Settings, landscape_of, refuse};
use super::values::parse_size;
use crate::config::Severity;
use crate::geometry::Viewport;
use crate::host::portable;
use crate::host::portable::windowed::{self, Mode, WindowNews};
use crate::host::wall::Role;
use crate::import::{LoadedConfig, notice};
#[cfg(any(freedesktop, windows))]
use crate::journal;

#[derive(clap::Args)]
pub struct Options {
    /// Run in a window that reloads the config when it is saved. The arrow keys step through landscapes, K keeps one in
    /// the config, F11 toggles full screen, and Esc closes it
    #[arg(long)]
    windowed: bool,
    /// The size of that window in pixels [default: display.window_size]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "windowed", allow_hyphen_values = true)]
    size: Option<Viewport>,
    /// Cover every monitor and keep them awake, until Ctrl+Alt+End. The config and its pictures reload when saved
    #[arg(long, conflicts_with_all = ["windowed", "root", "window_id"])]
    kiosk: bool,
    /// Draw in the X11 window that XSCREENSAVER_WINDOW names, or else behind all windows
    #[arg(long, conflicts_with = "windowed", overrides_with = "root")]
    root: bool,
    /// Draw in a screensaver host's window, given in decimal or as 0x and hex. Wins over --root
    #[arg(long, value_name = "ID", value_parser = parse_window, conflicts_with = "windowed", overrides_with = "window_id")]
    window_id: Option<u32>,
    /// What Windows' Settings button does in a build without the studio
    #[cfg(all(windows, not(feature = "studio")))]
    #[arg(long, hide = true)]
    edit_config: bool,
}

fn parse_window(text: &str) -> Result<u32, String> {
    let text = text.trim().to_ascii_lowercase();
    let id = text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16));
    id.ok().filter(|&id| id != 0).ok_or_else(|| "expected a window's id, such as 4194305 or 0x400001".into())
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    #[cfg(all(windows, not(feature = "studio")))]
    if options.edit_config {
        return edit_config(settings);
    }
    if options.windowed {
        return run_windowed(options, settings);
    }
    if options.root || options.window_id.is_some() {
        return run_hosted(options.window_id, settings);
    }
    super::wall::run(if options.kiosk { Role::Kiosk } else { Role::Saver }, settings)
}

#[cfg(any(freedesktop, windows))]
fn load_forgivingly(settings: &Settings) -> Result<LoadedConfig, BadInput> {
    let (config, mut faults) = settings.forgiving()?;
    let loaded = Reloader::new(settings, config, &mut faults).in_force();
    super::settings::leave_out(&faults);
    Ok(loaded)
}

#[cfg(freedesktop)]
fn run_hosted(window: Option<u32>, settings: &Settings) -> anyhow::Result<()> {
    use crate::host::x11::Server;
    use crate::host::x11::foreign::{self, NoSuchWindow};

    let named = std::env::var("XSCREENSAVER_WINDOW").ok().filter(|id| window.is_none() && !id.trim().is_empty());
    let named = named.map(|id| parse_window(&id).map_err(|why| BadInput(format!("XSCREENSAVER_WINDOW: {why}"))));
    let window = window.or(named.transpose()?);
    if window.is_none() && Server::connect().is_ok_and(|server| server.is_a_desktop()) {
        return super::wall::run(Role::Wallpaper, settings);
    }
    journal::keep_log();
    foreign::handle_signals()?;
    let loaded = load_forgivingly(settings)?;
    let name = landscape_of(&loaded.config);
    foreign::run(window, loaded, name, settings.stats)
        .map_err(|error| if error.is::<NoSuchWindow>() { BadInput(error.to_string()).into() } else { error })
}

#[cfg(windows)]
fn run_hosted(window: Option<u32>, settings: &Settings) -> anyhow::Result<()> {
    journal::keep_log();
    let preview = window.and_then(crate::host::win32::scr::DialogPreview::in_window);
    let preview = preview.ok_or_else(|| BadInput("a preview needs the handle of a window that exists".into()))?;
    let loaded = load_forgivingly(settings)?;
    let name = landscape_of(&loaded.config);
    windowed::run(portable::event_loop()?, Mode::Preview(preview), loaded, name, settings.stats)
}

#[cfg(not(any(freedesktop, windows)))]
fn run_hosted(_: Option<u32>, _: &Settings) -> anyhow::Result<()> {
    Err(BadInput("--root and --window-id are for X11 screensaver hosts, which this system does not have".into()).into())
}

#[cfg(all(windows, not(feature = "studio")))]
fn edit_config(settings: &Settings) -> anyhow::Result<()> {
    use anyhow::Context;

    let path = settings.sources().file.context("found no home folder for the config")?.path;
    if !path.exists() {
        super::config::init(&path)?;
    }
    std::process::Command::new("notepad.exe").arg(&path).status().map(drop).context("cannot start Notepad")
}

fn run_windowed(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let (config, mut faults) = settings.sources().load();
    let reloader = Reloader::new(settings, config, &mut faults);
    let loaded = reloader.in_force();
    refuse(&faults, Severity::Error)?;
    let [width, height] = loaded.config.display.window_size.as_uvec2().to_array();
    let mode = Mode::Ordinary(options.size.unwrap_or(Viewport::new(width, height)), settings.sources().file);
    let event_loop = portable::event_loop()?;

    let proxy = event_loop.create_proxy();
    reloader.follow(move |Reload { loaded, fault, .. }| {
        let shown: LoadedConfig = fault.map_or_else(|| loaded.clone(), |fault| notice::show(&fault, &loaded));
        proxy.send_event(WindowNews::Reloaded(Box::new(shown))).ok();
    });

    let name = landscape_of(&loaded.config);
    windowed::run(event_loop, mode, loaded, name, settings.stats)
}
