//! A window as large as one monitor: in front of everything, behind everything, or see-through.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use x11rb::connection::Connection;
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification::UserSpecified};
use x11rb::protocol::Event;
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ClipOrdering, ColormapAlloc, ConfigureWindowAux, ConnectionExt, CreateGCAux, CreateWindowAux,
    CursorWrapper, EventMask, GcontextWrapper, PixmapWrapper, PropMode, Rectangle, StackMode, Visibility, VisualClass,
    Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use super::Server;
use super::target::DrawnWindow;
use crate::host::monitors::Monitor;
use crate::host::output::{Order, Pane};
use crate::host::wall::{NativeWindow, Role, WallScreen};

pub const SEE_THROUGH_DEPTH: u8 = 32;
/// Values of `_NET_WM_DESKTOP` and `_NET_WM_BYPASS_COMPOSITOR`.
const ALL_WORKSPACES: u32 = u32::MAX;
const NEVER_BYPASS: u32 = 2;

pub struct X11Window {
    server: Arc<Server>,
    target: DrawnWindow,
    is_obscured: bool,
    is_mapped: bool,
    takes_input: bool,
}

impl X11Window {
    pub fn open(server: &Arc<Server>, monitor: &Monitor, role: Role) -> anyhow::Result<Self> {
        let window = match role {
            Role::Saver | Role::Kiosk => in_front(server, monitor),
            Role::Wallpaper | Role::PlugIn => behind(server, monitor),
            Role::Overlay => see_through(server, monitor),
        };
        let window = window.context("cannot open a window")?;
        server.follow_refreshes(window);
        let mut native = Self {
            server: server.clone(),
            target: DrawnWindow::connect(window)?,
            is_obscured: false,
            is_mapped: false,
            takes_input: role.is_in_front(),
        };
        // An overlay waits until it is known not to be in the way.
        native.show(role != Role::Overlay);
        Ok(native)
    }

    pub fn show(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.is_mapped, is_shown) != is_shown {
            let (server, window) = (&self.server.connection, self.window());
            let request = if is_shown { server.map_window(window) } else { server.unmap_window(window) };
            request.map(|request| request.check()).ok();
        }
    }

    pub fn put_above(&self, sibling: Window) {
        self.configure(&ConfigureWindowAux::new().sibling(sibling).stack_mode(StackMode::ABOVE));
    }

    pub fn window(&self) -> Window {
        self.target.window.get()
    }

    pub fn raise(&self) {
        self.configure(&ConfigureWindowAux::new().stack_mode(StackMode::ABOVE));
    }

    /// It fails only if the server has gone, which the events tell too.
    fn configure(&self, changes: &ConfigureWindowAux) {
        self.server.connection.configure_window(self.window(), changes).map(|request| request.check()).ok();
    }
}

impl NativeWindow for X11Window {
    fn pane(&self) -> Option<Pane> {
        Some(self.target.pane())
    }

    fn follow(&self, monitor: &Monitor) {
        self.configure(&place_of(monitor));
    }
}

impl Drop for X11Window {
    fn drop(&mut self) {
        self.server.connection.destroy_window(self.window()).map(|request| request.check()).ok();
    }
}

fn place_of(Monitor { position, extent, .. }: &Monitor) -> ConfigureWindowAux {
    ConfigureWindowAux::new().x(position.x).y(position.y).width(extent.x).height(extent.y)
}

/// Its depth and visual.
type Pixels = (u8, u32);
const AS_THE_SCREEN: Pixels = (COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT);

fn create(
    server: &Server,
    monitor: &Monitor,
    (depth, visual): Pixels,
    look: CreateWindowAux,
) -> anyhow::Result<Window> {
    let (connection, root) = (&server.connection, server.screen.root);
    let changes = EventMask::VISIBILITY_CHANGE | EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
    let look = look.event_mask(look.event_mask.unwrap_or_default() | changes);
    let (window, class) = (connection.generate_id()?, WindowClass::INPUT_OUTPUT);
    connection.create_window(depth, window, root, 0, 0, 1, 1, 0, class, visual, &look)?.check()?;
    for (property, text) in [(AtomEnum::WM_NAME, "snowhill"), (AtomEnum::WM_CLASS, "snowhill\0snowhill\0")] {
        connection.change_property8(PropMode::REPLACE, window, property, AtomEnum::STRING, text.as_bytes())?;
    }
    connection.configure_window(window, &place_of(monitor))?;
    Ok(window)
}

/// No window manager knows of it, and so none can tile, move or hide it.
fn in_front(server: &Server, monitor: &Monitor) -> anyhow::Result<Window> {
    let Server { connection, screen, .. } = server;
    let dot = PixmapWrapper::create_pixmap(connection, 1, screen.root, 1, 1)?;
    let eraser = GcontextWrapper::create_gc(connection, dot.pixmap(), &CreateGCAux::new().foreground(0))?;
    connection.poly_fill_rectangle(
        dot.pixmap(),
        eraser.gcontext(),
        &[Rectangle { x: 0, y: 0, width: 1, height: 1 }],
    )?;
    let no_pointer = CursorWrapper::create_cursor(connection, dot.pixmap(), dot.pixmap(), 0, 0, 0, 0, 0, 0, 0, 0)?;

    // Keys and clicks are asked for so that they stop here, and do not go on to the root window.
    let input = EventMask::KEY_PRESS | EventMask::BUTTON_PRESS | EventMask::POINTER_MOTION | EventMask::FOCUS_CHANGE;
    let look = CreateWindowAux::new().override_redirect(1).background_pixel(screen.black_pixel);
    create(server, monitor, AS_THE_SCREEN, look.cursor(no_pointer.cursor()).event_mask(input))
}

/// A desktop window. A manager that knows none, as i3 does not, would tile it, and so is not told of it.
fn behind(server: &Server, monitor: &Monitor) -> anyhow::Result<Window> {
    let Server { connection, screen, atoms, .. } = server;
    let is_managed = server.numbers(screen.root, atoms._NET_SUPPORTED).contains(&atoms._NET_WM_WINDOW_TYPE_DESKTOP);
    let look = CreateWindowAux::new().override_redirect(u32::from(!is_managed)).background_pixel(screen.black_pixel);
    let window = create(server, monitor, AS_THE_SCREEN, look)?;

    let states = [
        atoms._NET_WM_STATE_BELOW,
        atoms._NET_WM_STATE_STICKY,
        atoms._NET_WM_STATE_SKIP_TASKBAR,
        atoms._NET_WM_STATE_SKIP_PAGER,
    ];
    let set = |property, kind, values: &[u32]| {
        connection.change_property32(PropMode::REPLACE, window, property, kind, values)
    };
    set(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_DESKTOP])?;
    set(atoms._NET_WM_STATE, AtomEnum::ATOM, &states)?;
    set(atoms._NET_WM_DESKTOP, AtomEnum::CARDINAL, &[ALL_WORKSPACES])?;
    WmHints { input: Some(false), ..WmHints::new() }.set(connection, window)?;
    let position = Some((UserSpecified, monitor.position.x, monitor.position.y));
    WmSizeHints { position, ..WmSizeHints::new() }.set_normal_hints(connection, window)?;
    connection.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::BELOW))?;
    Ok(window)
}

/// It is shaped to take no input before it can be seen.
fn see_through(server: &Server, monitor: &Monitor) -> anyhow::Result<Window> {
    let Server { connection, screen, atoms, .. } = server;
    let deep = screen.allowed_depths.iter().filter(|depth| depth.depth == SEE_THROUGH_DEPTH);
    let visual = deep.flat_map(|depth| &depth.visuals).find(|visual| visual.class == VisualClass::TRUE_COLOR);
    let visual = visual.context("the X server has no see-through windows")?.visual_id;
    let colors = connection.generate_id()?;
    connection.create_colormap(ColormapAlloc::NONE, colors, screen.root, visual)?;
    let look = CreateWindowAux::new().override_redirect(1).background_pixel(0).border_pixel(0).colormap(colors);
    let window = create(server, monitor, (SEE_THROUGH_DEPTH, visual), look)?;

    let_input_through(server, window)?;
    let set = |property, kind, values: &[u32]| {
        connection.change_property32(PropMode::REPLACE, window, property, kind, values)
    };
    set(atoms._NET_WM_BYPASS_COMPOSITOR, AtomEnum::CARDINAL, &[NEVER_BYPASS])?;
    // As compositors are usually set up, they give no shadow or blur to docks, nor to windows that draw their own.
    set(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_DOCK])?;
    set(atoms._GTK_FRAME_EXTENTS, AtomEnum::CARDINAL, &[0; 4])?;
    Ok(window)
}

fn let_input_through(Server { connection, .. }: &Server, window: Window) -> anyhow::Result<()> {
    let shaping = connection.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, window, 0, 0, &[]);
    shaping.ok().and_then(|request| request.check().ok()).context("the X server cannot let clicks through a window")
}

impl WallScreen<X11Window> {
    /// Takes note of an event, if that is about its own window.
    pub fn heed(&mut self, event: &Event) {
        let own = self.native.window();
        match event {
            Event::VisibilityNotify(change) if change.window == own => {
                self.native.is_obscured = change.state == Visibility::FULLY_OBSCURED;
            }
            Event::PresentCompleteNotify(frame) if frame.window == own => self.send(Order::Refreshed(Instant::now())),
            // The root window has the desktop's menus. Openbox heeds only a shape that is set while it manages the window.
            Event::MapNotify(mapped) if mapped.window == own && !self.native.takes_input => {
                let_input_through(&self.native.server, own).ok();
            }
            Event::Expose(exposed) if exposed.window == own => self.send(Order::Redraw),
            _ => {}
        }
    }

    pub fn hide_if_unseen(&mut self, server: &Server) {
        self.hide(self.native.is_obscured || server.is_out_of_sight(self.native.window()).unwrap_or(true));
    }
}
