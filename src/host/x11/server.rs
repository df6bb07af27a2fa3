//! Questions to the X server, on a connection that no driver can block.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use glam::{IVec2, UVec2};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::properties::WmClass;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::randr::{self, ConnectionExt as _, ModeFlag, ModeInfo, MonitorInfo, NotifyMask};
use x11rb::protocol::screensaver::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask, MapState, Screen,
    StackMode, Window,
};
use x11rb::protocol::{Event, present};
use x11rb::rust_connection::RustConnection;

use crate::host::monitors::Monitor;
use crate::host::output::pacing::refresh_at;

pub const NO_SERVER: &str = "cannot open a display: no X11 server answers at DISPLAY";

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        _GTK_FRAME_EXTENTS,
        _NET_CLIENT_LIST_STACKING,
        _NET_CURRENT_DESKTOP,
        _NET_FRAME_EXTENTS,
        _NET_RESTACK_WINDOW,
        _NET_SUPPORTED,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_BYPASS_COMPOSITOR,
        _NET_WM_DESKTOP,
        _NET_WM_STATE,
        _NET_WM_STATE_BELOW,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_SKIP_PAGER,
        _NET_WM_STATE_SKIP_TASKBAR,
        _NET_WM_STATE_STICKY,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_WINDOW_TYPE_DOCK,
    }
}

pub struct Server {
    pub connection: RustConnection,
    pub screen: Screen,
    pub atoms: Atoms,
    /// The selection that a compositor holds.
    pub compositing: Atom,
}

impl Server {
    pub fn connect() -> anyhow::Result<Self> {
        let (connection, screen) = RustConnection::connect(None).context(NO_SERVER)?;
        let compositing = connection.intern_atom(false, format!("_NET_WM_CM_S{screen}").as_bytes())?.reply()?.atom;
        let screen = connection.setup().roots.get(screen).context(NO_SERVER)?.clone();
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self { connection, screen, atoms, compositing })
    }

    /// Empty if the window or its property is not there.
    pub fn numbers(&self, window: Window, property: Atom) -> Vec<u32> {
        const MOST_NUMBERS: u32 = 4096;
        let request = self.connection.get_property(false, window, property, AtomEnum::ANY, 0, MOST_NUMBERS);
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.and_then(|reply| Some(reply.value32()?.collect())).unwrap_or_default()
    }

    fn compositor(&self) -> Option<Window> {
        let owner = self.connection.get_selection_owner(self.compositing).ok()?.reply().ok()?.owner;
        (owner != x11rb::NONE).then_some(owner)
    }

    pub fn has_compositor(&self) -> bool {
        self.compositor().is_some()
    }

    pub fn has_picom(&self) -> bool {
        let class = |window| WmClass::get(&self.connection, window).ok()?.reply().ok()?;
        self.compositor().and_then(class).is_some_and(|class| class.class() == b"picom")
    }

    /// Asks the window manager to put one of its windows just above another.
    pub fn restack_above(&self, window: Window, sibling: Window) {
        const FROM_A_PAGER: u32 = 2;
        let words = [FROM_A_PAGER, sibling, StackMode::ABOVE.into(), 0, 0];
        let message = ClientMessageEvent::new(32, window, self.atoms._NET_RESTACK_WINDOW, words);
        let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection
            .send_event(false, self.screen.root, to_the_manager, message)
            .map(|request| request.check())
            .ok();
    }

    /// Whether windows are managed or composited, which makes the root window no place to draw.
    pub fn is_a_desktop(&self) -> bool {
        self.has_compositor() || !self.numbers(self.screen.root, self.atoms._NET_SUPPORTING_WM_CHECK).is_empty()
    }

    /// Asks for these events of the root window, and for those that tell of monitors.
    pub fn follow_root(&self, events: EventMask) -> anyhow::Result<()> {
        let wanted = ChangeWindowAttributesAux::new().event_mask(events | EventMask::STRUCTURE_NOTIFY);
        self.connection.change_window_attributes(self.screen.root, &wanted)?;
        // A server without RandR has one monitor for good.
        self.connection.randr_select_input(self.screen.root, NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE).ok();
        Ok(())
    }

    pub fn is_about_monitors(&self, event: &Event) -> bool {
        matches!(event, Event::RandrScreenChangeNotify(_) | Event::RandrNotify(_))
            || matches!(event, Event::ConfigureNotify(change) if change.window == self.screen.root)
    }

    pub fn is_connected(&self) -> bool {
        self.connection.get_input_focus().is_ok_and(|cookie| cookie.reply().is_ok())
    }

    /// Hands every event over on a thread of its own, and ends the process when the server goes.
    pub fn forward_events(self: Arc<Self>, send: impl Fn(Event) + Send + 'static) -> std::io::Result<()> {
        let forward = move || {
            while let Ok(event) = self.connection.wait_for_event() {
                send(event);
            }
            super::exit_for_lost_server()
        };
        std::thread::Builder::new().name("X11 events".into()).spawn(forward).map(drop)
    }

    /// Asks for an event whenever a driver's frame reaches the display. Not every server or driver sends them.
    pub fn follow_refreshes(&self, window: Window) {
        if let Ok(id) = self.connection.generate_id() {
            let request = present::select_input(&self.connection, id, window, present::EventMask::COMPLETE_NOTIFY);
            request.map(|request| request.ignore_error()).ok();
        }
    }

    /// Whether the display is dark, or the window or one that holds it is unmapped. No event tells of all these.
    pub fn is_out_of_sight(&self, window: Window) -> Result<bool, ReplyError> {
        let is_viewable = self.connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE;
        // A server may lack either extension.
        let power = self.connection.dpms_info().ok().and_then(|cookie| cookie.reply().ok());
        let is_asleep = power.is_some_and(|power| power.state && power.power_level != DPMSMode::ON);
        let saver =
            self.connection.screensaver_query_info(self.screen.root).ok().and_then(|cookie| cookie.reply().ok());
        // An external saver is a program, such as the locker that this one may be drawing for.
        let is_blanked = saver.is_some_and(|saver| {
            saver.state == u8::from(screensaver::State::ON) && saver.kind != screensaver::Kind::EXTERNAL
        });
        Ok(!is_viewable || is_asleep || is_blanked)
    }

    /// Where the server lists none, the whole screen is one.
    pub fn monitors(&self) -> anyhow::Result<Vec<Monitor>> {
        let mut monitors = self.listed_monitors().unwrap_or_default();
        monitors.retain(|monitor| monitor.pixels.min_element() > 0);
        if monitors.is_empty() {
            let root = self.connection.get_geometry(self.screen.root)?.reply()?;
            let pixels = UVec2::new(root.width.into(), root.height.into());
            monitors.push(Monitor { name: "screen".into(), extent: pixels, pixels, ..Monitor::default() });
        }
        Ok(monitors)
    }

    /// Of the monitor that shows a window's corner.
    pub fn refresh_under(&self, window: Window) -> Option<Duration> {
        let corner = self.connection.translate_coordinates(window, self.screen.root, 0, 0).ok()?.reply().ok()?;
        let shows_it = |monitor: &Monitor| {
            let inside = IVec2::new(corner.dst_x.into(), corner.dst_y.into()) - monitor.position;
            inside.min_element() >= 0 && inside.as_uvec2().cmplt(monitor.extent).all()
        };
        self.listed_monitors().ok()?.into_iter().find(shows_it)?.refresh
    }

    fn listed_monitors(&self) -> anyhow::Result<Vec<Monitor>> {
        let (server, root) = (&self.connection, self.screen.root);
        server.randr_query_version(1, 5)?.reply()?;
        let modes = server.randr_get_screen_resources_current(root)?.reply()?.modes;
        let socket = |output: &randr::Output| {
            let output = server.randr_get_output_info(*output, x11rb::CURRENT_TIME).ok()?.reply().ok()?;
            let mode = server.randr_get_crtc_info(output.crtc, x11rb::CURRENT_TIME).ok()?.reply().ok()?.mode;
            let refresh = modes.iter().find(|known| known.id == mode).and_then(refresh_of);
            Some((String::from_utf8_lossy(&output.name).into_owned(), refresh))
        };
        let monitor = |listed: MonitorInfo| {
            let (aliases, refreshes): (Vec<_>, Vec<_>) = listed.outputs.iter().filter_map(socket).unzip();
            let pixels = UVec2::new(listed.width.into(), listed.height.into());
            Ok(Monitor {
                name: String::from_utf8_lossy(&server.get_atom_name(listed.name)?.reply()?.name).into_owned(),
                aliases,
                position: IVec2::new(listed.x.into(), listed.y.into()),
                extent: pixels,
                pixels,
                refresh: refreshes.into_iter().flatten().next(),
                is_primary: listed.primary,
            })
        };
        server.randr_get_monitors(root, true)?.reply()?.monitors.into_iter().map(monitor).collect()
    }
}

fn refresh_of(mode: &ModeInfo) -> Option<Duration> {
    let doubled_by = |flag| if mode.mode_flags.contains(flag) { 2.0 } else { 1.0 };
    let lines = f64::from(mode.vtotal) * doubled_by(ModeFlag::DOUBLE_SCAN) / doubled_by(ModeFlag::INTERLACE);
    refresh_at(f64::from(mode.dot_clock) / (f64::from(mode.htotal) * lines))
}
