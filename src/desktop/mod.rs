//! The user's desktop: which one it is, registering with it, and watching for it to fall idle.

#[cfg(any(windows, test))]
mod activation;
mod awake;
#[cfg(freedesktop)]
mod bus;
#[cfg(freedesktop)]
pub mod compositors;
#[cfg(freedesktop)]
mod delay;
#[cfg(freedesktop)]
pub mod freedesktop;
#[cfg(freedesktop)]
pub mod idle;
mod kind;
mod launch;
pub mod lock;
#[cfg(not(freedesktop))]
pub mod other_systems;
#[cfg(windows)]
pub mod registry;
#[cfg(windows)]
mod switches;
#[cfg(freedesktop)]
mod x11;

pub use awake::keep_awake;
#[cfg(freedesktop)]
pub use freedesktop as registration;
pub use kind::Desktop;
pub use launch::Launch;
#[cfg(not(freedesktop))]
pub use other_systems as idle;
#[cfg(not(any(freedesktop, windows)))]
pub use other_systems as registration;
#[cfg(windows)]
pub use registry as registration;

/// What can be installed. Installing one leaves the others as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Saver,
    Overlay,
    Wallpaper,
}

impl Part {
    /// For the last two, that is their command too.
    pub fn name(self) -> &'static str {
        ["saver", "overlay", "wallpaper"][self as usize]
    }
}

/// What installing or uninstalling did, or would do.
#[derive(Default)]
pub struct InstallReport {
    /// Each with the file or setting that it is about.
    pub actions: Vec<(Action, String)>,
    /// What is left for the user, such as whatever needs root.
    pub steps: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(freedesktop), allow(dead_code))]
pub enum Action {
    Write,
    Keep,
    Restore,
    Remove,
    #[cfg_attr(not(freedesktop), allow(dead_code))]
    Stop,
}

impl Action {
    pub fn verb(self, is_dry_run: bool) -> &'static str {
        let (done, planned) = match self {
            Self::Write => ("wrote", "would write"),
            Self::Keep => ("kept", "would keep"),
            Self::Restore => ("restored", "would restore"),
            Self::Remove => ("removed", "would remove"),
            Self::Stop => ("stopped", "would stop"),
        };
        if is_dry_run { planned } else { done }
    }
}

/// Whether the saver is registered, and what to do if something is amiss.
pub struct Status {
    pub summary: String,
    pub steps: Vec<String>,
}

impl Status {
    fn new(summary: impl Into<String>, step: Option<&str>) -> Self {
        Self { summary: summary.into(), steps: step.into_iter().map(str::to_owned).collect() }
    }
}
