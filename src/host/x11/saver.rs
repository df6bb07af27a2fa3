//! The full-screen saver and the kiosk on X11.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::DVec2;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, EventMask, Window};

use super::focus::Focus;
use super::window::X11Window;
use super::{Message, Server, kiosk};
use crate::host::monitors::Mirrors;
use crate::host::wall::{News, Role, Show, Wall};
use crate::host::{LOOK_AROUND, exit_now};

/// Changes come in bursts, and are looked at this long after the first.
const SETTLING: Duration = Duration::from_millis(40);
/// A window manager that moves the pointer moves the focus or changes the workspace too, within this time.
const FOCUS_FOLLOWS: Duration = Duration::from_millis(400);

struct X11Saver {
    server: Arc<Server>,
    wall: Wall<X11Window>,
    focus: Focus,
    next_look: Instant,
    have_monitors_changed: bool,
    /// Since when the pointer has been far from its place, though no device moved it there.
    displaced_at: Option<Instant>,
}

/// Runs until the user is back, and then ends the process. Returns only on failure.
pub fn run(server: Server, show: Show) -> anyhow::Result<()> {
    super::exit_with_the_server();
    let (server, (sender, messages)) = (Arc::new(server), mpsc::channel());
    listen(&server)?;
    if show.role == Role::Kiosk {
        kiosk::keep_awake(&server);
    }
    let events = sender.clone();
    server.clone().forward_events(move |event| drop(events.send(Message::Event(event))))?;
    let wall = Wall::new(show, Arc::new(move |news| drop(sender.send(Message::News(news)))))?;
    let mut saver = X11Saver {
        server,
        wall,
        focus: Focus::default(),
        next_look: Instant::now(),
        have_monitors_changed: true,
        displaced_at: None,
    };
    let outcome = loop {
        let patience = saver.next_look.checked_duration_since(Instant::now());
        let goes_on = match patience.and_then(|patience| messages.recv_timeout(patience).ok()) {
            Some(Message::Event(event)) => saver.handle(event),
            Some(Message::News(news)) => {
                saver.have_monitors_changed |= matches!(news, News::Loaded(_));
                saver.wall.hear(news)
            }
            None => saver.look_around(),
        };
        if !matches!(goes_on, Ok(true)) {
            break goes_on;
        }
    };
    if !saver.server.is_connected() {
        super::exit_for_lost_server();
    }
    // The window that had it may have gone.
    saver.focus.give_back(&saver.server, &saver.windows()).ok();
    outcome.map(|_| exit_now(0))
}

/// Raw events come from devices alone, never repeat, and arrive even while an open menu has a grab.
fn listen(server: &Server) -> anyhow::Result<()> {
    let Server { connection, screen, .. } = server;
    connection.xinput_xi_query_version(2, 2).context("the X server lacks XInput 2")?.reply()?;
    let presses = XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_TOUCH_BEGIN;
    let raw = xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![presses | XIEventMask::RAW_MOTION],
    };
    connection.xinput_xi_select_events(screen.root, &[raw])?.check()?;
    server.follow_root(EventMask::PROPERTY_CHANGE)?;
    Ok(())
}

/// Each method that gives a `bool` says whether the saver goes on.
impl X11Saver {
    fn handle(&mut self, event: Event) -> anyhow::Result<bool> {
        self.wall.screens.iter_mut().for_each(|screen| screen.heed(&event));
        let input_ends_it = self.wall.role == Role::Saver;
        match event {
            Event::KeyPress(key) if kiosk::is_the_chord(&self.server, &key) => return Ok(false),
            Event::XinputRawKeyPress(_) | Event::XinputRawButtonPress(_) | Event::XinputRawTouchBegin(_)
                if input_ends_it =>
            {
                return Ok(false);
            }
            Event::XinputRawMotion(_) if input_ends_it => {
                self.wall.pointer.stir();
                return self.is_pointer_at_rest();
            }
            // With no raw event a program moved it: a remote desktop for its user, or the window manager for itself.
            Event::MotionNotify(_) => {
                self.wall.pointer.stir();
                self.look_soon();
            }
            Event::FocusIn(change) => self.focus.note(change.mode),
            Event::FocusOut(change) => {
                self.focus.note(change.mode);
                self.wall.pointer.forget();
                self.look_soon();
            }
            Event::PropertyNotify(change) if change.atom == self.server.atoms._NET_CURRENT_DESKTOP => {
                self.wall.pointer.forget()
            }
            _ if self.server.is_about_monitors(&event) => self.expect_other_monitors(),
            Event::VisibilityNotify(_) => self.look_soon(),
            Event::DestroyNotify(gone) => return Ok(!self.windows().contains(&gone.window)),
            _ => {}
        }
        Ok(true)
    }

    fn look_around(&mut self) -> anyhow::Result<bool> {
        self.next_look = Instant::now() + LOOK_AROUND;
        let role = self.wall.role;
        if std::mem::take(&mut self.have_monitors_changed) {
            let open = |monitor: &_| X11Window::open(&self.server, monitor, role);
            self.wall.fill(self.server.monitors()?, Mirrors::ShareAWindow, open)?;
        }
        if self.focus.take(&self.server, &self.windows())? {
            // Whatever had taken it is a new window, and may lie on top.
            self.wall.screens.iter().for_each(|screen| screen.native.raise());
            self.wall.pointer.forget();
        }
        self.wall.screens.iter_mut().for_each(|screen| screen.hide_if_unseen(&self.server));
        if role == Role::Kiosk {
            // It stays over notices and new windows, but not over a locker.
            if self.windows().first().is_some_and(|&first| kiosk::grab_keyboard(&self.server, first)) {
                self.wall.screens.iter().for_each(|screen| screen.native.raise());
            }
            return Ok(true);
        }
        self.displaced_at = (!self.is_pointer_at_rest()?).then(|| self.displaced_at.unwrap_or_else(Instant::now));
        if self.displaced_at.is_some() {
            self.look_soon();
        }
        let is_moved_by_user = self.displaced_at.is_some_and(|moment| moment.elapsed() >= FOCUS_FOLLOWS);
        Ok(!is_moved_by_user && !self.focus.is_locked_away())
    }

    fn is_pointer_at_rest(&mut self) -> anyhow::Result<bool> {
        let pointer = self.server.connection.query_pointer(self.server.screen.root)?.reply()?;
        Ok(!self.wall.pointer.wakes_at(DVec2::new(pointer.root_x.into(), pointer.root_y.into())))
    }

    fn expect_other_monitors(&mut self) {
        self.have_monitors_changed = true;
        self.wall.pointer.forget();
        self.look_soon();
    }

    fn look_soon(&mut self) {
        self.next_look = self.next_look.min(Instant::now() + SETTLING);
    }

    fn windows(&self) -> Vec<Window> {
        self.wall.screens.iter().map(|screen| screen.native.window()).collect()
    }
}
