//! The program's screens, on any system: a window for each monitor, and an output that draws in it.

use std::sync::Arc;

use super::desk::{self, AppWindow};
use super::monitors::{self, Mirrors, Monitor};
use super::output::{Content, Order, Output, OutputSpec, Pane, SpannedMonitors};
use super::wake::Pointer;
use crate::config::sections::Display;
use crate::import::LoadedConfig;
use crate::random::Seed;
use crate::scene::LandscapeName;
use crate::scene::sills::WindowFrame;

/// What the windows are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(freedesktop), allow(dead_code))]
pub enum Role {
    Saver,
    /// A saver that input does not end, and that keeps the display awake.
    Kiosk,
    Wallpaper,
    /// A wallpaper in the compositor of Plasma's plug-in, which has nothing else to show.
    PlugIn,
    Overlay,
}

impl Role {
    /// Whether it hides the desktop and takes the input.
    pub fn is_in_front(self) -> bool {
        matches!(self, Self::Saver | Self::Kiosk)
    }
}

/// What reaches a wall from other threads.
#[cfg_attr(not(freedesktop), allow(dead_code))]
pub enum News {
    /// The config's pictures and shapes are ready, or have changed. Until the first time nothing is drawn.
    Loaded(Box<LoadedConfig>),
    /// The output with this serial number cannot draw.
    Failed(u64, anyhow::Error),
    /// The desktop has seen input.
    IdlenessEnded,
    /// The other programs' windows, from back to front.
    Windows(Vec<AppWindow>),
    Locked(bool),
    End,
}

pub type Post = Arc<dyn Fn(News) + Send + Sync>;

/// What a wall is to show.
pub struct Show {
    pub role: Role,
    pub display: Display,
    pub name: LandscapeName,
    pub prints_stats: bool,
    /// Starts the threads that bring news.
    pub start: Box<dyn FnOnce(Post) -> anyhow::Result<()>>,
}

/// A window as large as one monitor.
pub trait NativeWindow {
    /// None until it may be drawn in.
    fn pane(&self) -> Option<Pane>;
    /// Moves it to where its monitor now is.
    fn follow(&self, monitor: &Monitor);
}

pub struct WallScreen<W> {
    pub native: W,
    pub monitor: Monitor,
    serial: u64,
    /// Which of the seed's landscapes it shows. Without one it stays black.
    landscape: Option<usize>,
    output: Option<Output>,
    /// As the host and as the other windows have it.
    is_hidden: bool,
    is_behind_windows: bool,
    /// What an overlay's snow lands on here. None while it stands back.
    pub windows: Option<Vec<WindowFrame>>,
}

impl<W> WallScreen<W> {
    pub fn send(&self, order: Order) {
        if let Some(output) = &self.output {
            output.send(order);
        }
    }

    pub fn hide(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
            self.tell_if_hidden();
        }
    }

    fn tell_if_hidden(&self) {
        self.send(Order::Hide(self.is_hidden || self.is_behind_windows));
    }
}

pub struct Wall<W> {
    pub role: Role,
    pub screens: Vec<WallScreen<W>>,
    pub pointer: Pointer,
    display: Display,
    name: LandscapeName,
    prints_stats: bool,
    post: Post,
    loaded: Option<Arc<LoadedConfig>>,
    /// As they were last seen, and those of them that need a window.
    monitors: Vec<Monitor>,
    wanted: Vec<(Monitor, bool)>,
    is_spanned: bool,
    screens_made: u64,
    windows: Vec<AppWindow>,
    is_locked: bool,
}

impl<W: NativeWindow> Wall<W> {
    pub fn new(Show { role, display, name, prints_stats, start }: Show, post: Post) -> anyhow::Result<Self> {
        start(post.clone())?;
        Ok(Self {
            role,
            screens: Vec::new(),
            pointer: Pointer::new(display.wake_distance),
            display,
            name,
            prints_stats,
            post,
            loaded: None,
            monitors: Vec::new(),
            wanted: Vec::new(),
            is_spanned: false,
            screens_made: 0,
            windows: Vec::new(),
            is_locked: false,
        })
    }

    /// Fills these monitors and no others. The snow goes on where a monitor stays, unless one scene spans them.
    pub fn fill(
        &mut self,
        monitors: Vec<Monitor>,
        mirrors: Mirrors,
        mut open: impl FnMut(&Monitor) -> anyhow::Result<W>,
    ) -> anyhow::Result<()> {
        let monitors = monitors::in_order(monitors);
        let mut is_outdated = false;
        if monitors != self.monitors {
            let mut wanted = monitors::to_fill(&monitors, self.display.monitors.as_deref(), mirrors);
            wanted.retain(|(_, snows)| *snows || self.role.is_in_front());
            let is_spanned = self.may_span() && wanted.iter().filter(|(_, snows)| *snows).count() > 1;
            is_outdated = is_spanned != self.is_spanned || (is_spanned && wanted != self.wanted);
            (self.monitors, self.wanted, self.is_spanned) = (monitors, wanted, is_spanned);
            self.pointer.forget();
        }
        // One output draws a whole span, and the next one cannot have its windows while it does.
        is_outdated |= self.is_spanned && self.screens.len() != self.wanted.len();
        let _outdated = is_outdated.then(|| std::mem::take(&mut self.screens));
        self.screens.retain(|screen| {
            let is_for = |(monitor, snows): &(Monitor, bool)| {
                monitor.name == screen.monitor.name && *snows == screen.landscape.is_some()
            };
            self.wanted.iter().any(is_for)
        });
        for (monitor, snows) in self.wanted.clone() {
            match self.screens.iter_mut().find(|screen| screen.monitor.name == monitor.name) {
                Some(screen) if screen.monitor == monitor => continue,
                Some(screen) => {
                    screen.native.follow(&monitor);
                    screen.send(Order::Resize(monitor.pixels.into()));
                    screen.send(Order::SetRefresh(monitor.refresh));
                    screen.monitor = monitor;
                }
                None => self.add(open(&monitor)?, monitor, snows),
            }
            self.heed_the_desk();
        }
        self.start_outputs()
    }

    /// Whether the wall goes on. After `Loaded` other monitors may need windows.
    pub fn hear(&mut self, news: News) -> anyhow::Result<bool> {
        match news {
            News::Loaded(loaded) => self.reconfigure(loaded.into()),
            News::Failed(serial, error) if self.screens.iter().any(|screen| screen.serial == serial) => {
                return Err(error);
            }
            // Its monitor went before the first frame.
            News::Failed(..) => {}
            // Input that the saver did not see went to something in front of it.
            News::IdlenessEnded => return Ok(self.role != Role::Saver || self.pointer.has_just_stirred()),
            News::Windows(windows) => self.windows = windows,
            News::Locked(true) if self.role == Role::Saver => return Ok(false),
            News::Locked(is_locked) => self.is_locked = is_locked,
            News::End => return Ok(false),
        }
        self.heed_the_desk();
        self.start_outputs().map(|()| true)
    }

    /// Only the main thread may make a surface on macOS, and an output is handed just one.
    fn may_span(&self) -> bool {
        self.display.span && self.role != Role::Overlay && !cfg!(target_os = "macos")
    }

    fn reconfigure(&mut self, loaded: Arc<LoadedConfig>) {
        let (config, before) = (&loaded.config, self.loaded.replace(loaded.clone()));
        let is_new =
            |seed: &Seed| before.as_ref().is_some_and(|before| before.config.general.seed.as_ref() != Some(seed));
        let named = config.general.seed.clone().filter(is_new).map(|seed| LandscapeName::given(seed, config));
        let kept =
            || before.as_ref().map_or_else(|| self.name.clone(), |before| self.name.under(&before.config, config));
        self.name = named.clone().unwrap_or_else(kept);
        for screen in &self.screens {
            screen.send(Order::Reconfigure(loaded.clone()));
            if let Some((name, number)) = named.as_ref().zip(screen.landscape) {
                screen.send(Order::Show(name.for_monitor(number, config)));
            }
        }
        if std::mem::replace(&mut self.display, config.display.clone()) != self.display {
            self.monitors.clear();
        }
    }

    fn heed_the_desk(&mut self) {
        for screen in &mut self.screens {
            let is_behind_windows = match self.role {
                Role::Overlay => false,
                _ => self.is_locked || desk::is_covered(&screen.monitor, &self.windows),
            };
            if std::mem::replace(&mut screen.is_behind_windows, is_behind_windows) != is_behind_windows {
                screen.tell_if_hidden();
            }
            let shows_overlay = self.role == Role::Overlay && !self.is_locked;
            let windows = desk::frames_on(&screen.monitor, &self.windows).filter(|_| shows_overlay);
            if windows != screen.windows {
                screen.send(Order::SetWindows(windows.clone()));
                screen.windows = windows;
            }
        }
    }

    fn add(&mut self, native: W, monitor: Monitor, snows: bool) {
        let is_free = |number: &usize| self.screens.iter().all(|screen| screen.landscape != Some(*number));
        let landscape = (0..).find(|number| self.is_spanned || is_free(number)).filter(|_| snows);
        self.screens_made += 1;
        let (output, is_hidden, is_behind_windows, windows) = Default::default();
        let serial = self.screens_made;
        self.screens.push(WallScreen {
            native,
            monitor,
            serial,
            landscape,
            output,
            is_hidden,
            is_behind_windows,
            windows,
        });
    }

    /// Screens that show the same landscape share an output.
    fn start_outputs(&mut self) -> anyhow::Result<()> {
        for first in 0..self.screens.len() {
            let WallScreen { landscape, output: None, .. } = self.screens[first] else { continue };
            let is_fellow =
                |&index: &usize| index == first || landscape.is_some() && self.screens[index].landscape == landscape;
            let fellows: Vec<usize> = (0..self.screens.len()).filter(is_fellow).collect();
            let Some(spec) = self.spec_for(&fellows.iter().map(|&index| &self.screens[index]).collect::<Vec<_>>())
            else {
                continue;
            };
            let output = Output::spawn(spec)?;
            for (pane, index) in fellows.into_iter().enumerate() {
                let screen = &mut self.screens[index];
                screen.output = Some(output.for_pane(pane));
                screen.tell_if_hidden();
                screen.send(Order::SetWindows(screen.windows.clone()));
            }
        }
        Ok(())
    }

    /// None until the config is loaded and all of them may be drawn in.
    fn spec_for(&self, screens: &[&WallScreen<W>]) -> Option<OutputSpec> {
        let pane = |screen: &&WallScreen<W>| Some((screen.native.pane()?, screen.monitor.pixels.into()));
        let (post, serial) = (self.post.clone(), screens[0].serial);
        let loaded = self.loaded.as_ref()?;
        Some(OutputSpec {
            loaded: loaded.clone(),
            panes: screens.iter().map(pane).collect::<Option<_>>()?,
            content: match screens {
                _ if self.role == Role::Overlay => Content::Overlay,
                [_] => Content::Landscape,
                _ => Content::Spanned(SpannedMonitors::of(
                    &screens.iter().map(|screen| &screen.monitor).collect::<Vec<_>>(),
                )),
            },
            refresh: screens[0].monitor.refresh,
            name: screens[0].landscape.map(|number| self.name.for_monitor(number, &loaded.config)),
            prints_stats: self.prints_stats,
            on_renewal: Box::new(|_| {}),
            on_failure: Box::new(move |error| post(News::Failed(serial, error))),
        })
    }
}
