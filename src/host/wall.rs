//! The saver's screens, on any system: a cover over each monitor, and an output that draws in it.

use std::sync::Arc;

use super::monitors::{self, Mirrors, Monitor};
use super::output::{Command, Output, OutputSpec, Pane};
use super::wake::Pointer;
use crate::config::sections::Display;
use crate::import::Setup;
use crate::random::Seed;

/// What reaches a saver from other threads.
#[cfg_attr(not(x11), allow(dead_code))]
pub enum News {
    /// The config's pictures and shapes are ready. Until then the covers are black.
    Loaded(Box<Setup>),
    /// The output with this serial number cannot draw.
    Failed(u64, anyhow::Error),
    /// The desktop has seen input.
    IdlenessEnded,
    End,
}

pub type Post = Arc<dyn Fn(News) + Send + Sync>;

/// What a saver is to show.
pub struct Show {
    pub display: Display,
    pub seed: Seed,
    pub prints_stats: bool,
    /// Starts the threads that bring news.
    pub start: Box<dyn FnOnce(Post) -> anyhow::Result<()>>,
}

/// A window that hides one monitor. It is black until an output draws in it.
pub trait Cover {
    /// None until it may be drawn in.
    fn pane(&self) -> Option<Pane>;
    /// Moves it to where its monitor now is.
    fn follow(&self, monitor: &Monitor);
}

pub struct Screen<C> {
    pub cover: C,
    pub monitor: Monitor,
    serial: u64,
    /// Which of the seed's landscapes it shows. Without one it stays black.
    landscape: Option<usize>,
    output: Option<Output>,
    is_hidden: bool,
}

impl<C> Screen<C> {
    pub fn send(&self, command: Command) {
        if let Some(output) = &self.output {
            output.send(command);
        }
    }

    pub fn hide(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
            self.send(Command::Hide(is_hidden));
        }
    }
}

pub struct Wall<C> {
    pub screens: Vec<Screen<C>>,
    pub pointer: Pointer,
    display: Display,
    seed: Seed,
    prints_stats: bool,
    post: Post,
    setup: Option<Arc<Setup>>,
    /// As they were last seen, and those of them that need a cover.
    monitors: Vec<Monitor>,
    wanted: Vec<(Monitor, bool)>,
    screens_made: u64,
}

impl<C: Cover> Wall<C> {
    pub fn new(Show { display, seed, prints_stats, start }: Show, post: Post) -> anyhow::Result<Self> {
        start(post.clone())?;
        Ok(Self {
            screens: Vec::new(),
            pointer: Pointer::new(display.wake_distance),
            display,
            seed,
            prints_stats,
            post,
            setup: None,
            monitors: Vec::new(),
            wanted: Vec::new(),
            screens_made: 0,
        })
    }

    /// Covers these monitors and no others. The snow goes on where a monitor stays.
    pub fn cover(
        &mut self,
        monitors: Vec<Monitor>,
        mirrors: Mirrors,
        mut open: impl FnMut(&Monitor) -> anyhow::Result<C>,
    ) -> anyhow::Result<()> {
        let monitors = monitors::in_order(monitors);
        if monitors != self.monitors {
            self.wanted = monitors::to_cover(&monitors, self.display.monitors.as_deref(), mirrors);
            self.monitors = monitors;
            self.pointer.forget();
        }
        self.screens.retain(|screen| {
            let is_for = |(monitor, snows): &(Monitor, bool)| {
                monitor.name == screen.monitor.name && *snows == screen.landscape.is_some()
            };
            self.wanted.iter().any(is_for)
        });
        for (monitor, snows) in self.wanted.clone() {
            match self.screens.iter_mut().find(|screen| screen.monitor.name == monitor.name) {
                Some(screen) if screen.monitor == monitor => {}
                Some(screen) => {
                    screen.cover.follow(&monitor);
                    screen.send(Command::Resize(monitor.pixels.into()));
                    screen.send(Command::SetRefresh(monitor.refresh));
                    screen.monitor = monitor;
                }
                None => self.add(open(&monitor)?, monitor, snows),
            }
        }
        self.start_outputs()
    }

    /// Whether the saver goes on.
    pub fn hear(&mut self, news: News) -> anyhow::Result<bool> {
        match news {
            News::Loaded(setup) => self.setup = Some(setup.into()),
            News::Failed(serial, error) if self.screens.iter().any(|screen| screen.serial == serial) => {
                return Err(error);
            }
            // Its monitor went before the first frame.
            News::Failed(..) => {}
            // Input that the saver did not see went to something in front of it.
            News::IdlenessEnded => return Ok(self.pointer.has_just_stirred()),
            News::End => return Ok(false),
        }
        self.start_outputs().map(|()| true)
    }

    fn add(&mut self, cover: C, monitor: Monitor, snows: bool) {
        let is_free = |number: &usize| self.screens.iter().all(|screen| screen.landscape != Some(*number));
        let landscape = (0..).find(is_free).filter(|_| snows);
        self.screens_made += 1;
        self.screens.push(Screen {
            cover,
            monitor,
            serial: self.screens_made,
            landscape,
            output: None,
            is_hidden: false,
        });
    }

    fn start_outputs(&mut self) -> anyhow::Result<()> {
        let Some(setup) = &self.setup else { return Ok(()) };
        for screen in self.screens.iter_mut().filter(|screen| screen.output.is_none()) {
            let Some(pane) = screen.cover.pane() else { continue };
            let (post, serial) = (self.post.clone(), screen.serial);
            screen.output = Some(Output::spawn(OutputSpec {
                pane,
                size: screen.monitor.pixels.into(),
                refresh: screen.monitor.refresh,
                setup: setup.clone(),
                seed: screen.landscape.map(|number| self.seed.for_monitor(number)),
                prints_stats: self.prints_stats,
                on_renewal: Box::new(|_| {}),
                on_failure: Box::new(move |error| post(News::Failed(serial, error))),
            })?);
            screen.send(Command::Hide(screen.is_hidden));
        }
        Ok(())
    }
}
