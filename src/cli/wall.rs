//! Starts whatever covers the monitors, with the threads that bring it news.

use super::reload::Reloader;
use super::settings::{Settings, landscape_of, leave_out};
use crate::config::{Config, Fault};
use crate::desktop::lock::Lock;
use crate::desktop::{self, Part};
use crate::host::wall::{News, Post, Role, Show};

use crate::{host, journal};

pub fn run(role: Role, settings: &Settings) -> anyhow::Result<()> {
    journal::keep_log();
    let (config, faults) = settings.forgiving()?;
    let (name, noun) = match role {
        Role::Saver => (Part::Saver.name(), "screensaver"),
        Role::Kiosk => ("kiosk", "kiosk"),
        Role::Overlay => (Part::Overlay.name(), "overlay"),
        Role::Wallpaper | Role::PlugIn => (Part::Wallpaper.name(), "wallpaper"),
    };
    // The plug-in's display is its own, and has a new name each time.
    let only_copy = (role != Role::PlugIn).then(|| Lock::take(name));
    if matches!(only_copy, Some(None)) {
        log::info!("the {noun} is already showing on this display");
        return Ok(());
    }
    if role == Role::Kiosk {
        desktop::keep_awake();
        log::info!("Ctrl+Alt+End ends the kiosk");
    }

    let (display, name_shown, prints_stats) = (config.display.clone(), landscape_of(&config), settings.stats);
    let settings = settings.clone();
    // The screens are covered, and a key ends the saver, however long its pictures and shapes take.
    let start = move |post: Post| {
        #[cfg(freedesktop)]
        listen_to_the_desktop(role, name, &post)?;
        in_background("loading", move || load(role, config, faults, &settings, post))
    };
    host::run_wall(Show { role, display, name: name_shown, prints_stats, start: Box::new(start) })
}

/// Except for the saver, it does so again whenever one of the files is saved.
fn load(role: Role, config: Config, mut faults: Vec<Fault>, settings: &Settings, post: Post) {
    let reloader = Reloader::new(settings, config, &mut faults);
    leave_out(&faults);
    post(News::Loaded(Box::new(reloader.in_force())));
    if role != Role::Saver {
        reloader.follow(move |reload| {
            if reload.is_new {
                post(News::Loaded(Box::new(reload.loaded)));
            }
        });
    }
}

#[cfg(freedesktop)]
fn listen_to_the_desktop(role: Role, name: &'static str, post: &Post) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    use crate::desktop::compositors::Feed;
    use crate::desktop::idle::{self, IDLENESS_ENDED};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, IDLENESS_ENDED.as_raw()])?;
    let [on_signal, on_lock, on_windows] = [(); 3].map(|()| post.clone());
    let is_on_desk = matches!(role, Role::Overlay | Role::Wallpaper);
    let feed = is_on_desk.then(|| Feed::start(name, move |windows| on_windows(News::Windows(windows)))).transpose()?;
    in_background("signals", move || {
        let while_running = signals.forever().take_while(|&signal| signal == IDLENESS_ENDED.as_raw());
        while_running.for_each(|_| on_signal(News::IdlenessEnded));
        drop(feed);
        on_signal(News::End);
    })?;
    // The plug-in also shows on the lock screen.
    if role != Role::PlugIn {
        in_background("lock", move || idle::follow_lock(|is_locked| on_lock(News::Locked(is_locked))))?;
    }
    Ok(())
}

fn in_background(name: &str, work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    Ok(std::thread::Builder::new().name(name.into()).spawn(work).map(drop)?)
}
