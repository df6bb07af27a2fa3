//! `snowhill` with no command: the screensaver, or the same in a window.

use std::sync::{Mutex, PoisonError};

use super::BadInput;
use super::arguments::parse_size;
use super::settings::{Settings, import_forgivingly, refuse, seed_of};
use crate::config::{Severity, Watcher};
use crate::desktop::lock::Lock;
use crate::geometry::Viewport;
use crate::host::portable::windowed::{self, Message, Mode};
use crate::host::wall::{News, Post, Show};
use crate::host::{self, portable};
use crate::import::Importer;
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
    /// Draw in the X11 window that XSCREENSAVER_WINDOW names, or else in the root window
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
    journal::keep_log();
    if options.root || options.window_id.is_some() {
        run_hosted(options.window_id, settings)
    } else {
        run_full_screen(settings)
    }
}

#[cfg(x11)]
fn run_hosted(window: Option<u32>, settings: &Settings) -> anyhow::Result<()> {
    use crate::host::x11::foreign::{self, NoSuchWindow};

    foreign::handle_signals()?;
    let named = std::env::var("XSCREENSAVER_WINDOW").ok().filter(|id| window.is_none() && !id.trim().is_empty());
    let named = named.map(|id| parse_window(&id).map_err(|why| BadInput(format!("XSCREENSAVER_WINDOW: {why}"))));
    let window = window.or(named.transpose()?);
    let setup = import_forgivingly(settings.forgiving());
    let seed = seed_of(&setup.config);
    foreign::run(window, setup, seed, settings.stats)
        .map_err(|error| if error.is::<NoSuchWindow>() { BadInput(error.to_string()).into() } else { error })
}

#[cfg(windows)]
fn run_hosted(window: Option<u32>, settings: &Settings) -> anyhow::Result<()> {
    let preview = window.and_then(host::win32::scr::Preview::in_window);
    let preview = preview.ok_or_else(|| BadInput("a preview needs the handle of a window that exists".into()))?;
    let setup = import_forgivingly(settings.forgiving());
    let seed = seed_of(&setup.config);
    windowed::run(portable::event_loop()?, Mode::Preview(preview), setup, seed, settings.stats)
}

#[cfg(not(any(x11, windows)))]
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

fn run_full_screen(settings: &Settings) -> anyhow::Result<()> {
    let Some(_only_copy) = Lock::take("saver") else {
        log::info!("the screensaver is already showing on this display");
        return Ok(());
    };
    let config = settings.forgiving();
    let (display, seed) = (config.display.clone(), seed_of(&config));
    // The screens are covered, and a key ends the saver, however long its pictures and shapes take.
    let start = move |post: Post| {
        #[cfg(x11)]
        listen_to_the_desktop(&post)?;
        in_background("loading", move || post(News::Loaded(Box::new(import_forgivingly(config)))))
    };
    host::run_saver(Show { display, seed, prints_stats: settings.stats, start: Box::new(start) })
}

#[cfg(x11)]
fn listen_to_the_desktop(post: &Post) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    use crate::desktop::idle::{self, IDLENESS_ENDED};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, IDLENESS_ENDED.as_raw()])?;
    let news_of = |signal| if signal == IDLENESS_ENDED.as_raw() { News::IdlenessEnded } else { News::End };
    let (on_signal, on_lock) = (post.clone(), post.clone());
    in_background("signals", move || signals.forever().for_each(|signal| on_signal(news_of(signal))))?;
    in_background("lock", move || {
        idle::wait_for_lock();
        on_lock(News::End);
    })
}

fn in_background(name: &str, work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    Ok(std::thread::Builder::new().name(name.into()).spawn(work).map(drop)?)
}

fn run_windowed(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let setup = settings.strict()?;
    let [width, height] = setup.config.display.window_size.as_uvec2().to_array();
    let mode = Mode::Ordinary(options.size.unwrap_or(Viewport::new(width, height)), settings.sources().file);
    let event_loop = portable::event_loop()?;

    let (proxy, reloaded, importer) = (event_loop.create_proxy(), settings.clone(), Mutex::new(Importer::default()));
    let reload = move || {
        let (setup, faults) = reloaded.load(&mut importer.lock().unwrap_or_else(PoisonError::into_inner));
        if refuse(&faults, Severity::Error).is_err() {
            return log::warn!("keeping the last good config");
        }
        log::info!("reloaded the config");
        proxy.send_event(Message::Reloaded(Box::new(setup))).ok();
    };
    let watcher = settings.sources().file.map(|file| Watcher::new(&file.path, reload)).transpose();
    let _watcher = watcher.inspect_err(|error| log::warn!("cannot watch the config for changes: {error:#}"));

    let seed = seed_of(&setup.config);
    windowed::run(event_loop, mode, setup, seed, settings.stats)
}
