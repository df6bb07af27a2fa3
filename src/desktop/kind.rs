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
    /// Another compositor that swayidle works with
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
        Self::from_signs(|name| std::env::var(name).unwrap_or_default(), has_program)
    }

    fn from_signs(variable: impl Fn(&str) -> String, has_program: impl Fn(&str) -> bool) -> Option<Self> {
        let names = variable("XDG_CURRENT_DESKTOP").to_lowercase();
        let is_named = |name| names.split(':').any(|given| given == name);
        let is_set = |name| !variable(name).is_empty();
        let is_wayland = is_set("WAYLAND_DISPLAY");
        let signs = [
            (Self::Gnome, is_named("gnome")),
            (Self::Plasma, is_named("kde")),
            (Self::Sway, is_named("sway") || is_set("SWAYSOCK")),
            (Self::Wayland, is_wayland),
            (Self::Mate, is_named("mate") && has_program("mate-screensaver")),
            (Self::Xfce, is_named("xfce") && has_program("xfce4-screensaver")),
            (Self::Xscreensaver, is_set("DISPLAY") && !is_named("x-cinnamon") && has_program("xscreensaver")),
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

pub fn has_program(name: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(name).is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_desktop_is_known_by_its_name_its_display_and_its_programs() {
        for (name, display, program, desktop) in [
            ("ubuntu:GNOME", "WAYLAND_DISPLAY", "xscreensaver", Some(Desktop::Gnome)),
            ("KDE", "DISPLAY", "", Some(Desktop::Plasma)),
            ("", "SWAYSOCK", "", Some(Desktop::Sway)),
            ("Hyprland", "WAYLAND_DISPLAY", "xscreensaver", Some(Desktop::Wayland)),
            ("MATE", "DISPLAY", "mate-screensaver", Some(Desktop::Mate)),
            ("XFCE", "DISPLAY", "xfce4-screensaver", Some(Desktop::Xfce)),
            ("XFCE", "DISPLAY", "xscreensaver", Some(Desktop::Xscreensaver)),
            ("X-Cinnamon", "DISPLAY", "xscreensaver", Some(Desktop::X11)),
            ("i3", "DISPLAY", "", Some(Desktop::X11)),
            ("", "", "xscreensaver", None),
        ] {
            let variable = |asked: &str| match asked {
                "XDG_CURRENT_DESKTOP" => name.to_owned(),
                _ if asked == display => "set".to_owned(),
                _ => String::new(),
            };
            assert_eq!(Desktop::from_signs(variable, |asked| asked == program), desktop, "{name}");
        }
    }
}
