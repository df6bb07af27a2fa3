//! How long to wait before the saver starts, given how long the desktop waits before it blanks or locks the screen.

use std::process::Command;
use std::time::Duration;

use etcetera::BaseStrategy;

use super::Desktop;
use super::x11::IdleWatch;
use crate::files;

const USUAL: Duration = Duration::from_mins(5);
/// Of the desktop's own delay.
const LONGEST_SHARE: f64 = 0.6;
/// GNOME's and Plasma's, until the user changes it.
const DESKTOPS_DEFAULT: Duration = Duration::from_mins(5);

/// The desktop's own delay. None if it has none, or none that can be found out.
pub fn of_desktop(desktop: Desktop) -> Option<Duration> {
    let delay = match desktop {
        Desktop::Gnome => gnome().unwrap_or(DESKTOPS_DEFAULT),
        Desktop::Plasma => plasma(&plasma_settings()),
        Desktop::X11 => IdleWatch::connect().ok()?.blanking_delay()?,
        _ => return None,
    };
    (!delay.is_zero()).then_some(delay)
}

/// One that leaves time to see the snow.
pub fn before(desktops: Option<Duration>) -> Duration {
    let seconds = |delay: Duration| Duration::from_secs(((delay.as_secs_f64() * LONGEST_SHARE) as u64).max(1));
    desktops.map_or(USUAL, seconds).min(USUAL)
}

/// What to do if the desktop comes first.
pub fn clash(after: Duration, desktops: Option<Duration>) -> Option<String> {
    let [desktops, after] = [desktops.filter(|&delay| delay <= after)?, after].map(humantime::format_duration);
    Some(format!(
        "the desktop blanks or locks the screen after {desktops}, so snow that starts after {after} is never seen: lengthen that delay, or run `snowhill install` without --after"
    ))
}

fn gnome() -> Option<Duration> {
    let answer = Command::new("gsettings").args(["get", "org.gnome.desktop.session", "idle-delay"]).output().ok()?;
    String::from_utf8(answer.stdout).ok()?.trim().strip_prefix("uint32 ")?.parse().ok().map(Duration::from_secs)
}

/// The system's, and then the user's.
fn plasma_settings() -> String {
    let own = etcetera::choose_base_strategy().map(|folders| folders.config_dir());
    let folders = ["/etc/xdg".into()].into_iter().chain(own);
    folders
        .filter_map(|folder| files::read_text(&folder.join("kscreenlockerrc"), 1).ok())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Zero for never. Neither key is in any other group of the file.
fn plasma(settings: &str) -> Duration {
    let pairs = || settings.lines().filter_map(|line| line.split_once('='));
    let value_of = |wanted| pairs().rfind(|(key, _)| key.trim() == wanted).map(|(_, value)| value.trim());
    if value_of("Autolock") == Some("false") {
        return Duration::ZERO;
    }
    let minutes = value_of("Timeout").and_then(|minutes| minutes.parse::<f64>().ok());
    minutes.and_then(|minutes| Duration::try_from_secs_f64(60.0 * minutes).ok()).unwrap_or(DESKTOPS_DEFAULT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_delay_is_shorter_than_the_desktops() {
        let desktops = [None, Some(30), Some(60), Some(300), Some(900)].map(|seconds| seconds.map(Duration::from_secs));
        assert_eq!(desktops.map(|delay| before(delay).as_secs()), [300, 18, 36, 180, 300]);
        assert!(desktops.into_iter().all(|delay| clash(before(delay), delay).is_none()));
        assert_eq!(desktops.map(|delay| clash(USUAL, delay).is_some()), [false, true, true, true, false]);
    }

    #[test]
    fn plasmas_last_word_counts() {
        let files =
            ["", "[Daemon]\nTimeout=10\n[Daemon]\nTimeout=1.5\n", "[Daemon]\nAutolock=false\nTimeout=2", "Timeout=-1"];
        assert_eq!(files.map(|settings| plasma(settings).as_secs()), [300, 90, 0, 300]);
    }
}
