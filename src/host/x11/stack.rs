//! The other programs' windows on an X11 desktop.

use glam::{IVec2, UVec2};
use x11rb::protocol::xproto::{ConnectionExt as _, MapState, Window, WindowClass};

use super::Server;
use super::window::SEE_THROUGH_DEPTH;
use crate::geometry::Rect;
use crate::host::desk::{AppWindow, WindowKind};
use crate::host::monitors::Monitor;

pub struct Stack {
    /// From back to front.
    pub windows: Vec<AppWindow>,
    /// The highest window that the manager has put over one of snowhill's own.
    pub intruder: Option<Window>,
    /// Small desktop windows that a wallpaper hides, such as conky's, each with the wallpaper's highest window.
    pub buried: Vec<(Window, Window)>,
}

/// A window that can be seen.
struct Shown {
    id: Window,
    area: Rect,
    is_managed: bool,
    is_opaque: bool,
}

impl Stack {
    /// A window that goes meanwhile is left out.
    pub fn read(server: &Server, ours: &[Window], monitors: &[Monitor]) -> anyhow::Result<Self> {
        let clients = server.numbers(server.screen.root, server.atoms._NET_CLIENT_LIST_STACKING);
        // Whatever is listed below a wallpaper is another desktop window, which that hides.
        let above = clients.iter().position(|client| ours.contains(client)).unwrap_or_default();
        let others = clients[above..].iter().filter(|client| !ours.contains(client));
        let mut windows: Vec<_> = others.filter_map(|&client| managed(server, client)).collect();

        let highest_own = clients.iter().rposition(|client| ours.contains(client)).unwrap_or_default();
        let is_widget = |client: &&Window| !ours.contains(client) && is_widget(server, **client, monitors);
        let buried =
            clients[..highest_own].iter().filter(is_widget).map(|&widget| (widget, clients[highest_own])).collect();

        let children = server.connection.query_tree(server.screen.root)?.reply()?.children;
        let lowest_own = children.iter().position(|child| ours.contains(child)).unwrap_or(children.len());
        let mut intruder = None;
        // Lockers and savers go past the manager, and lie over all that it manages.
        for (place, &child) in children.iter().enumerate().rev().filter(|(_, child)| !ours.contains(child)) {
            let Some(Shown { id, area, is_managed, is_opaque }) = shown(server, child) else { continue };
            if is_managed {
                intruder = (place > lowest_own).then_some(id);
                break;
            }
            let is_wallpaper =
                server.numbers(id, server.atoms._NET_WM_WINDOW_TYPE) == [server.atoms._NET_WM_WINDOW_TYPE_DESKTOP];
            if is_opaque && !is_wallpaper && monitors.iter().any(|monitor| area.contains(monitor.area())) {
                windows.push(AppWindow { id: id.into(), area, kind: WindowKind::FullScreen });
            }
        }
        Ok(Self { windows, intruder, buried })
    }
}

/// A file manager's desktop is as large as a monitor, less its panels.
fn is_widget(server: &Server, client: Window, monitors: &[Monitor]) -> bool {
    let pixels = |size: UVec2| u64::from(size.x) * u64::from(size.y);
    shown(server, client)
        .is_some_and(|shown| monitors.iter().all(|monitor| 2 * pixels(shown.area.size()) < pixels(monitor.extent)))
}

fn shown(Server { connection, screen, .. }: &Server, id: Window) -> Option<Shown> {
    let attributes = connection.get_window_attributes(id).ok()?.reply().ok()?;
    if attributes.map_state != MapState::VIEWABLE || attributes.class != WindowClass::INPUT_OUTPUT {
        return None;
    }
    let (geometry, corner) =
        (connection.get_geometry(id).ok()?, connection.translate_coordinates(id, screen.root, 0, 0));
    let (geometry, corner) = (geometry.reply().ok()?, corner.ok()?.reply().ok()?);
    let start = IVec2::new(corner.dst_x.into(), corner.dst_y.into());
    let area = Rect::at(start, UVec2::new(geometry.width.into(), geometry.height.into()));
    Some(Shown { id, area, is_managed: !attributes.override_redirect, is_opaque: geometry.depth != SEE_THROUGH_DEPTH })
}

fn managed(server: &Server, client: Window) -> Option<AppWindow> {
    let (Shown { area, is_opaque, .. }, atoms) = (shown(server, client)?, &server.atoms);
    let [states, types] = [atoms._NET_WM_STATE, atoms._NET_WM_WINDOW_TYPE].map(|list| server.numbers(client, list));
    let kind = match () {
        () if states.contains(&atoms._NET_WM_STATE_HIDDEN) => return None,
        () if states.contains(&atoms._NET_WM_STATE_FULLSCREEN) => WindowKind::FullScreen,
        () if types.contains(&atoms._NET_WM_WINDOW_TYPE_DOCK) => WindowKind::Panel,
        () if types.contains(&atoms._NET_WM_WINDOW_TYPE_DESKTOP) => is_opaque.then_some(WindowKind::Desktop)?,
        () => WindowKind::Ordinary,
    };
    let margins = |property| match server.numbers(client, property)[..] {
        [left, right, top, bottom] => {
            [[left, top], [right, bottom]].map(|pair| IVec2::from(pair.map(|side| i32::from(side as u16))))
        }
        _ => [IVec2::ZERO; 2],
    };
    let (frame, shadow) = (margins(atoms._NET_FRAME_EXTENTS), margins(atoms._GTK_FRAME_EXTENTS));
    let area = Rect { start: area.start - frame[0] + shadow[0], end: area.end + frame[1] - shadow[1] };
    Some(AppWindow { id: client.into(), area, kind })
}
