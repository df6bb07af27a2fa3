//! The overlay and the wallpaper on X11.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xproto::EventMask;

use super::stack::Stack;
use super::window::X11Window;
use super::{Message, Server};
use crate::host::desk::{AppWindow, WindowKind};
use crate::host::monitors::{Mirrors, Monitor};
use crate::host::wall::{News, Role, Show, Wall};
use crate::host::{LOOK_AROUND, exit_now};

/// Windows are looked at this long after the first of a burst of changes, and so about once a frame in a drag.
const SETTLING: Duration = Duration::from_millis(12);
/// 24.1. Older ones ignore a window's input shape.
const FIRST_XWAYLAND: u32 = 12_401_000;
const NO_COMPOSITOR: &str =
    "no compositor is running, so the overlay waits for one. Switch on your desktop's, or start picom";

struct Desk {
    server: Arc<Server>,
    wall: Wall<X11Window>,
    next_look: Instant,
    have_monitors_changed: bool,
    have_windows_changed: bool,
    /// Without a compositor an overlay would hide the windows.
    lacks_compositor: bool,
}

pub fn check_xwayland(server: &Server) -> anyhow::Result<()> {
    ensure!(
        server.connection.setup().release_number >= FIRST_XWAYLAND,
        "this compositor has no layer shell, and its Xwayland is older than 24.1, so the overlay would swallow your clicks"
    );
    Ok(())
}

/// Runs until it is told to stop, and then ends the process. Returns only on failure.
pub fn run(server: Server, show: Show) -> anyhow::Result<()> {
    super::exit_with_the_server();
    server.follow_root(EventMask::SUBSTRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE)?;
    if show.role == Role::Overlay {
        follow_compositor(&server).context("the X server lacks the XFIXES extension")?;
    }
    let (server, (sender, messages)) = (Arc::new(server), mpsc::channel());
    let events = sender.clone();
    server.clone().forward_events(move |event| drop(events.send(Message::Event(event))))?;
    let wall = Wall::new(show, Arc::new(move |news| drop(sender.send(Message::News(news)))))?;
    let next_look = Instant::now();
    let mut desk = Desk {
        server,
        wall,
        next_look,
        have_monitors_changed: true,
        have_windows_changed: true,
        lacks_compositor: false,
    };
    loop {
        let patience = desk.next_look.checked_duration_since(Instant::now());
        match patience.and_then(|patience| messages.recv_timeout(patience).ok()) {
            Some(Message::Event(event)) => desk.handle(&event)?,
            Some(Message::News(news)) => desk.hear(news)?,
            None => desk.look_around()?,
        }
    }
}

fn follow_compositor(Server { connection, screen, compositing, .. }: &Server) -> anyhow::Result<()> {
    connection.xfixes_query_version(2, 0)?.reply()?;
    let changes = SelectionEventMask::SET_SELECTION_OWNER
        | SelectionEventMask::SELECTION_WINDOW_DESTROY
        | SelectionEventMask::SELECTION_CLIENT_CLOSE;
    Ok(connection.xfixes_select_selection_input(screen.root, *compositing, changes)?.check()?)
}

impl Desk {
    fn handle(&mut self, event: &Event) -> anyhow::Result<()> {
        self.wall.screens.iter_mut().for_each(|screen| screen.heed(event));
        match event {
            Event::XfixesSelectionNotify(_) => (self.have_windows_changed, self.next_look) = (true, Instant::now()),
            Event::PresentCompleteNotify(_) | Event::Expose(_) => {}
            _ => {
                self.have_monitors_changed |= self.server.is_about_monitors(event);
                self.look_soon();
            }
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> anyhow::Result<()> {
        self.have_monitors_changed |= matches!(news, News::Loaded(_));
        self.look_soon();
        if !self.wall.hear(news)? {
            exit_now(0);
        }
        Ok(())
    }

    fn look_soon(&mut self) {
        self.have_windows_changed = true;
        self.next_look = self.next_look.min(Instant::now() + SETTLING);
    }

    fn look_around(&mut self) -> anyhow::Result<()> {
        self.next_look = Instant::now() + LOOK_AROUND;
        let role = self.wall.role;
        if std::mem::take(&mut self.have_monitors_changed) {
            let as_shown = |monitor| if role == Role::Overlay { without_top_row(monitor) } else { monitor };
            let monitors = self.server.monitors()?.into_iter().map(as_shown).collect();
            self.wall.fill(monitors, Mirrors::ShareAWindow, |monitor| X11Window::open(&self.server, monitor, role))?;
        }
        if std::mem::take(&mut self.have_windows_changed) {
            self.follow_windows()?;
        }
        for screen in &mut self.wall.screens {
            screen.native.show(role != Role::Overlay || screen.windows.is_some());
            screen.hide_if_unseen(&self.server);
        }
        Ok(())
    }

    fn follow_windows(&mut self) -> anyhow::Result<()> {
        let screens = self.wall.screens.iter();
        let (ours, monitors): (Vec<_>, Vec<_>) =
            screens.map(|screen| (screen.native.window(), screen.monitor.clone())).unzip();
        let Stack { mut windows, intruder, buried } = Stack::read(&self.server, &ours, &monitors)?;
        if let Some(intruder) = intruder.filter(|_| self.wall.role == Role::Overlay) {
            self.wall.screens.iter().for_each(|screen| screen.native.put_above(intruder));
        }
        buried.into_iter().for_each(|(widget, wallpaper)| self.server.restack_above(widget, wallpaper));

        let lacked = std::mem::replace(
            &mut self.lacks_compositor,
            self.wall.role == Role::Overlay && !self.server.has_compositor(),
        );
        if self.lacks_compositor {
            if !lacked {
                log::warn!("{NO_COMPOSITOR}");
            }
            // It stands back as it does from a game, for which compositors pause.
            let game = |monitor: &Monitor| AppWindow { id: 0, area: monitor.area(), kind: WindowKind::FullScreen };
            windows.extend(monitors.iter().map(game));
        }
        self.wall.hear(News::Windows(windows)).map(drop)
    }
}

/// GNOME takes a window that fills a monitor for a game, and hides its bar and its notifications.
fn without_top_row(mut monitor: Monitor) -> Monitor {
    monitor.position.y += 1;
    monitor.extent.y = monitor.extent.y.saturating_sub(1).max(1);
    Monitor { pixels: monitor.extent, ..monitor }
}
