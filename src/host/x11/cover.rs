//! A window over one monitor, which no window manager knows of, and so none can tile, move or hide.

use std::sync::Arc;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConfigureWindowAux, ConnectionExt, CreateGCAux, CreateWindowAux, CursorWrapper, EventMask,
    GcontextWrapper, PixmapWrapper, PropMode, Rectangle, StackMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use super::Server;
use super::target::Target;
use crate::host::monitors::Monitor;
use crate::host::output::Pane;
use crate::host::wall::Cover;

pub struct X11Cover {
    server: Arc<Server>,
    target: Target,
    pub is_obscured: bool,
}

impl X11Cover {
    pub fn open(server: &Arc<Server>, monitor: &Monitor) -> anyhow::Result<Self> {
        let Server { connection, screen } = &**server;
        let dot = PixmapWrapper::create_pixmap(connection, 1, screen.root, 1, 1)?;
        let eraser = GcontextWrapper::create_gc(connection, dot.pixmap(), &CreateGCAux::new().foreground(0))?;
        connection.poly_fill_rectangle(
            dot.pixmap(),
            eraser.gcontext(),
            &[Rectangle { x: 0, y: 0, width: 1, height: 1 }],
        )?;
        let no_pointer = CursorWrapper::create_cursor(connection, dot.pixmap(), dot.pixmap(), 0, 0, 0, 0, 0, 0, 0, 0)?;

        // Keys and clicks are asked for so that they stop here, and do not go on to the root window.
        let input = EventMask::KEY_PRESS | EventMask::BUTTON_PRESS | EventMask::POINTER_MOTION;
        let look = CreateWindowAux::new()
            .override_redirect(1)
            .background_pixel(screen.black_pixel)
            .cursor(no_pointer.cursor())
            .event_mask(input | EventMask::FOCUS_CHANGE | EventMask::VISIBILITY_CHANGE | EventMask::STRUCTURE_NOTIFY);
        let (window, class) = (connection.generate_id()?, WindowClass::INPUT_OUTPUT);
        connection.create_window(
            COPY_DEPTH_FROM_PARENT,
            window,
            screen.root,
            0,
            0,
            1,
            1,
            0,
            class,
            COPY_FROM_PARENT,
            &look,
        )?;
        for (property, text) in [(AtomEnum::WM_NAME, "snowhill"), (AtomEnum::WM_CLASS, "snowhill\0snowhill\0")] {
            connection.change_property8(PropMode::REPLACE, window, property, AtomEnum::STRING, text.as_bytes())?;
        }
        connection.configure_window(window, &place_of(monitor))?;
        connection.map_window(window)?.check()?;
        server.follow_refreshes(window);
        Ok(Self { server: server.clone(), target: Target::connect(window)?, is_obscured: false })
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

impl Cover for X11Cover {
    fn pane(&self) -> Option<Pane> {
        Some(self.target.pane())
    }

    fn follow(&self, monitor: &Monitor) {
        self.configure(&place_of(monitor));
    }
}

impl Drop for X11Cover {
    fn drop(&mut self) {
        self.server.connection.destroy_window(self.window()).map(|request| request.check()).ok();
    }
}

fn place_of(Monitor { position, extent, .. }: &Monitor) -> ConfigureWindowAux {
    ConfigureWindowAux::new().x(position.x).y(position.y).width(extent.x).height(extent.y)
}
