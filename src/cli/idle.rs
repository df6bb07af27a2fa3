//! `snowhill idle`

use std::time::Duration;

use anyhow::Context;

use super::outcome::BadInput;
use super::settings::Settings;
use super::values::parse_time;
use crate::config::with_whole_paths;
use crate::desktop::Launch;
use crate::desktop::lock::Lock;
use crate::{files, journal};

#[derive(clap::Args)]
pub struct Options {
    /// How long the desktop has to be idle before the screensaver starts
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = parse_wait, allow_hyphen_values = true)]
    after: Duration,
}

pub fn parse_wait(text: &str) -> Result<Duration, String> {
    let wait = parse_time(text).ok().filter(|wait| *wait >= Duration::from_secs(1));
    wait.ok_or_else(|| "expected a time from 1s to 24h, such as 90s, 5m or \"1h 30m\"".into())
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    journal::keep_log();
    let saver = launch(settings)?;
    let _only_copy = Lock::take("idle").context("`snowhill idle` is already watching this display")?;
    crate::desktop::idle::watch(options.after, &saver)
}

/// How to start this program later with the settings that it has now.
pub fn launch(settings: &Settings) -> anyhow::Result<Launch> {
    let sources = settings.sources();
    let text_of = |path: &std::path::Path| {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        absolute.into_os_string().into_string().map_err(|path| BadInput(format!("{path:?} is not valid UTF-8")))
    };
    // MATE and Xfce hide XDG_CONFIG_HOME from a saver, which then looks only in the usual place.
    let usual = files::resolve("~/.config/snowhill/config.toml".as_ref(), ".".as_ref());
    let file =
        sources.file.filter(|file| file.named || (cfg!(freedesktop) && file.path != usual && file.path.exists()));
    let flags = [
        ("--config", file.map(|file| text_of(&file.path)).transpose()?),
        ("--preset", sources.preset),
        ("--seed", sources.seed.map(|seed| seed.to_string())),
    ];
    // The saver will start in another folder.
    let sets = sources.sets.iter().map(|set| with_whole_paths(set).map_err(BadInput)).collect::<Result<Vec<_>, _>>()?;
    let mut words = Vec::new();
    for (flag, value) in flags.into_iter().chain(sets.into_iter().map(|set| ("--set", Some(set)))) {
        match value {
            Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}")),
            // XScreenSaver's settings page only recognises a value that is a word of its own.
            Some(value) => words.extend([flag.to_owned(), value]),
            None => {}
        }
    }
    words.extend(settings.stats.then(|| "--stats".to_owned()));
    let program = text_of(&std::env::current_exe().context("cannot find out where this program is")?)?;
    Launch::new(program, words).map_err(|problem| BadInput(problem).into())
}
