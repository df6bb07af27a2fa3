//! The full-screen saver on X11.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::DVec2;
use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, NotifyMask};
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{Atom, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Visibility, Window};

use super::Server;
use super::cover::X11Cover;
use super::focus::Focus;
use crate::host::monitors::Mirrors;
use crate::host::output::Command;
use crate::host::wall::{News, Screen, Show, Wall};
use crate::host::{LOOK_AROUND, exit_now};

/// Changes come in bursts, and are looked at this long after the first.
const SETTLING: Duration = Duration::from_millis(40);
/// A window manager that moves the pointer moves the focus or changes the workspace too, within this time.
const FOCUS_FOLLOWS: Duration = Duration::from_millis(400);

enum Message {
    Event(Event),
    News(News),
}

struct Saver {
    server: Arc<Server>,
    wall: Wall<X11Cover>,
    focus: Focus,
    /// The property of the root window that names the workspace.
    workspace: Atom,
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
    let workspace = server.connection.intern_atom(false, b"_NET_CURRENT_DESKTOP")?.reply()?.atom;
    let events = sender.clone();
    server.clone().forward_events(move |event| drop(events.send(Message::Event(event))))?;
    let wall = Wall::new(show, Arc::new(move |news| drop(sender.send(Message::News(news)))))?;
    let mut saver = Saver {
        server,
        wall,
        focus: Focus::default(),
        workspace,
        next_look: Instant::now(),
        have_monitors_changed: true,
        displaced_at: None,
    };
    let outcome = loop {
        let patience = saver.next_look.checked_duration_since(Instant::now());
        let goes_on = match patience.and_then(|patience| messages.recv_timeout(patience).ok()) {
            Some(Message::Event(event)) => saver.handle(event),
            Some(Message::News(news)) => saver.wall.hear(news),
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
fn listen(Server { connection, screen }: &Server) -> anyhow::Result<()> {
    connection.xinput_xi_query_version(2, 2).context("the X server lacks XInput 2")?.reply()?;
    let presses = XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_TOUCH_BEGIN;
    let raw = xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![presses | XIEventMask::RAW_MOTION],
    };
    connection.xinput_xi_select_events(screen.root, &[raw])?.check()?;
    let layout = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE);
    connection.change_window_attributes(screen.root, &layout)?;
    // A server without RandR has one monitor for good.
    connection.randr_select_input(screen.root, NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE).ok();
    Ok(())
}

/// Each method that gives a `bool` says whether the saver goes on.
impl Saver {
    fn handle(&mut self, event: Event) -> anyhow::Result<bool> {
        match event {
            Event::XinputRawKeyPress(_) | Event::XinputRawButtonPress(_) | Event::XinputRawTouchBegin(_) => {
                return Ok(false);
            }
            Event::XinputRawMotion(_) => {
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
            Event::PropertyNotify(change) if change.atom == self.workspace => self.wall.pointer.forget(),
            Event::RandrScreenChangeNotify(_) | Event::RandrNotify(_) => self.expect_other_monitors(),
            Event::ConfigureNotify(change) if change.window == self.server.screen.root => self.expect_other_monitors(),
            Event::VisibilityNotify(change) => {
                let is_obscured = change.state == Visibility::FULLY_OBSCURED;
                self.screen_of(change.window).into_iter().for_each(|screen| screen.cover.is_obscured = is_obscured);
                self.look_soon();
            }
            Event::PresentCompleteNotify(frame) => {
                self.screen_of(frame.window)
                    .into_iter()
                    .for_each(|screen| screen.send(Command::Refreshed(Instant::now())));
            }
            Event::DestroyNotify(gone) => return Ok(self.screen_of(gone.window).is_none()),
            _ => {}
        }
        Ok(true)
    }

    fn look_around(&mut self) -> anyhow::Result<bool> {
        self.next_look = Instant::now() + LOOK_AROUND;
        if std::mem::take(&mut self.have_monitors_changed) {
            let open = |monitor: &_| X11Cover::open(&self.server, monitor).context("cannot open a window");
            self.wall.cover(self.server.monitors()?, Mirrors::ShareACover, open)?;
        }
        if self.focus.take(&self.server, &self.windows())? {
            // Whatever had taken it is a new window, and may lie on top.
            self.wall.screens.iter().for_each(|screen| screen.cover.raise());
            self.wall.pointer.forget();
        }
        for screen in &mut self.wall.screens {
            let is_out_of_sight = self.server.is_out_of_sight(screen.cover.window()).unwrap_or(true);
            screen.hide(screen.cover.is_obscured || is_out_of_sight);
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
        self.wall.screens.iter().map(|screen| screen.cover.window()).collect()
    }

    fn screen_of(&mut self, window: Window) -> Option<&mut Screen<X11Cover>> {
        self.wall.screens.iter_mut().find(|screen| screen.cover.window() == window)
    }
}
