//! Which desktop is running.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Desktop {
    /// Any X11 desktop that runs XScreenSaver
    Xscreensaver,
    Mate,
    /// With xfce4-screensaver
    Xfce,
    Gnome,
    Plasma,
    Sway,
    /// Another compositor that tells when it is idle
    Wayland,
    /// Another X11 desktop, with no screensaver host
    X11,
    Windows,
}

impl Desktop {
    pub fn detect() -> Option<Self> {
        if cfg!(windows) {
            return Some(Self::Windows);
        }
        Self::from_signs(|name| std::env::var(name).unwrap_or_default(), |host| host.is_host_running() == Some(true))
    }

    /// Whether the program that starts savers on this desktop is running. None where `snowhill idle` does that.
    #[cfg(freedesktop)]
    pub fn is_host_running(self) -> Option<bool> {
        let is_running = match self {
            Self::Xscreensaver => {
                let answer = std::process::Command::new("xscreensaver-command").arg("-version").output();
                answer.is_ok_and(|answer| answer.status.success())
            }
            Self::Mate => super::bus::Buses::connect().has("org.mate.ScreenSaver"),
            Self::Xfce => super::bus::Buses::connect().has("org.xfce.ScreenSaver"),
            _ => return None,
        };
        Some(is_running)
    }

    #[cfg(not(freedesktop))]
    fn is_host_running(self) -> Option<bool> {
        None
    }

    fn from_signs(variable: impl Fn(&str) -> String, is_running: impl Fn(Self) -> bool) -> Option<Self> {
        let names = variable("XDG_CURRENT_DESKTOP").to_lowercase();
        let is_named = |name| names.split(':').any(|given| given == name);
        let is_set = |name| !variable(name).is_empty();
        let is_wayland = is_set("WAYLAND_DISPLAY");
        let signs = [
            (Self::Gnome, is_named("gnome")),
            (Self::Plasma, is_named("kde")),
            (Self::Sway, is_named("sway") || is_set("SWAYSOCK")),
            (Self::Wayland, is_wayland),
            (Self::Mate, is_named("mate") && is_running(Self::Mate)),
            (Self::Xfce, is_named("xfce") && is_running(Self::Xfce)),
            (Self::Xscreensaver, is_set("DISPLAY") && is_running(Self::Xscreensaver)),
            (Self::X11, is_set("DISPLAY")),
        ];
        signs.into_iter().find_map(|(desktop, is_seen)| is_seen.then_some(desktop))
    }
}

impl fmt::Display for Desktop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Xscreensaver => "XScreenSaver",
            Self::Mate => "MATE",
            Self::Xfce => "Xfce",
            Self::Gnome => "GNOME",
            Self::Plasma => "Plasma",
            Self::Sway => "sway",
            Self::Wayland => "Wayland",
            Self::X11 => "X11",
            Self::Windows => "Windows",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_desktop_is_known_by_its_name_its_display_and_the_host_that_runs() {
        for (name, display, program, desktop) in [
            ("ubuntu:GNOME", "WAYLAND_DISPLAY", "XScreenSaver", Some(Desktop::Gnome)),
            ("KDE", "DISPLAY", "", Some(Desktop::Plasma)),
            ("", "SWAYSOCK", "", Some(Desktop::Sway)),
            ("Hyprland", "WAYLAND_DISPLAY", "XScreenSaver", Some(Desktop::Wayland)),
            ("MATE", "DISPLAY", "MATE", Some(Desktop::Mate)),
            ("XFCE", "DISPLAY", "Xfce", Some(Desktop::Xfce)),
            ("XFCE", "DISPLAY", "XScreenSaver", Some(Desktop::Xscreensaver)),
            ("XFCE", "DISPLAY", "", Some(Desktop::X11)),
            ("i3", "DISPLAY", "", Some(Desktop::X11)),
            ("", "", "XScreenSaver", None),
        ] {
            let variable = |asked: &str| match asked {
                "XDG_CURRENT_DESKTOP" => name.to_owned(),
                _ if asked == display => "set".to_owned(),
                _ => String::new(),
            };
            assert_eq!(Desktop::from_signs(variable, |asked| asked.to_string() == program), desktop, "{name}");
        }
    }
}
