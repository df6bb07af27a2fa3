//! A surface over one output: in a layer, or a full-screen window where there is no layer shell.

use std::ptr::NonNull;
use std::sync::Arc;

use anyhow::Context;
use glam::UVec2;
use smithay_client_toolkit::reexports::client::globals::GlobalList;
use smithay_client_toolkit::reexports::client::protocol::wl_buffer::WlBuffer;
use smithay_client_toolkit::reexports::client::protocol::wl_compositor::WlCompositor;
use smithay_client_toolkit::reexports::client::protocol::wl_output::WlOutput;
use smithay_client_toolkit::reexports::client::protocol::wl_region::WlRegion;
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_shm::{Format, WlShm};
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::reexports::client::{Connection, Proxy, QueueHandle, delegate_noop};
use smithay_client_toolkit::reexports::protocols::wp::viewporter::client::wp_viewport::WpViewport;
use smithay_client_toolkit::reexports::protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use smithay_client_toolkit::registry::SimpleGlobal;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{Anchor, KeyboardInteractivity, Layer, LayerShell, LayerSurface};
use smithay_client_toolkit::shell::xdg::XdgShell;
use smithay_client_toolkit::shell::xdg::window::{Window, WindowDecorations};
use smithay_client_toolkit::shm::raw::RawPool;
use wgpu::rwh;

use super::client::Client;
use super::kiosk::Inhibitors;
use crate::host::monitors::Monitor;
use crate::host::output::Pane;
use crate::host::wall::{NativeWindow, Role};

/// Over the bars too.
const IGNORE_EXCLUSIVE_ZONES: i32 = -1;
const KEEP_OFF_BARS: i32 = 0;

enum Shell {
    Layers(LayerShell),
    Windows(XdgShell),
}

#[derive(Debug)]
enum ShellSurface {
    Layer(LayerSurface),
    Window(Window),
}

/// The compositor's objects that windows are made with.
pub struct WindowMaker {
    connection: Connection,
    queue: QueueHandle<Client>,
    compositor: WlCompositor,
    memory: SimpleGlobal<WlShm, 1>,
    /// Lets a frame have exactly the output's pixels, whatever the scale.
    viewporter: Option<WpViewporter>,
    shell: Shell,
    role: Role,
    kiosk: Option<Inhibitors>,
}

impl WindowMaker {
    pub fn new(
        connection: &Connection,
        globals: &GlobalList,
        queue: &QueueHandle<Client>,
        role: Role,
    ) -> anyhow::Result<Self> {
        let shell = LayerShell::bind(globals, queue).map(Shell::Layers);
        let shell = shell.or_else(|_| XdgShell::bind(globals, queue).map(Shell::Windows));
        Ok(Self {
            connection: connection.clone(),
            queue: queue.clone(),
            compositor: globals.bind(queue, 1..=4, ())?,
            memory: SimpleGlobal::bind(globals, queue)?,
            viewporter: globals.bind(queue, 1..=1, ()).ok(),
            shell: shell.context("the compositor offers neither layers nor windows")?,
            kiosk: (role == Role::Kiosk).then(|| Inhibitors::bind(globals, queue)),
            role,
        })
    }

    pub fn has_layers(&self) -> bool {
        matches!(self.shell, Shell::Layers(_))
    }

    /// The monitor as a window can show it.
    pub fn as_shown(&self, monitor: Monitor) -> Monitor {
        if self.viewporter.is_some() { monitor } else { Monitor { pixels: monitor.extent, ..monitor } }
    }

    pub fn open(&self, output: &WlOutput, seats: impl Iterator<Item = WlSeat>) -> WaylandWindow {
        let (queue, surface) = (&self.queue, self.compositor.create_surface(&self.queue, ()));
        let viewport = self.viewporter.as_ref().map(|viewporter| viewporter.get_viewport(&surface, queue, ()));
        if !self.role.is_in_front() {
            let nowhere = self.compositor.create_region(queue, ());
            surface.set_input_region(Some(&nowhere));
            nowhere.destroy();
        }
        if let Some(inhibitors) = &self.kiosk {
            inhibitors.apply_to(&surface, seats, queue);
        }
        let shape = match &self.shell {
            Shell::Layers(shell) => {
                let layer = shell.create_layer_surface(queue, surface, self.layer(), Some("snowhill"), Some(output));
                layer.set_anchor(Anchor::all());
                layer.set_exclusive_zone(if self.is_over_swaybg() { KEEP_OFF_BARS } else { IGNORE_EXCLUSIVE_ZONES });
                if self.role.is_in_front() {
                    layer.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
                }
                ShellSurface::Layer(layer)
            }
            Shell::Windows(shell) => {
                let window = shell.create_window(surface, WindowDecorations::None, queue);
                window.set_title("snowhill");
                window.set_app_id("snowhill");
                window.set_fullscreen(Some(output));
                ShellSurface::Window(window)
            }
        };
        let sheet = Arc::new(Sheet { shape, viewport, connection: self.connection.clone() });
        sheet.surface().commit();
        WaylandWindow { sheet, queue: queue.clone(), size: None }
    }

    fn layer(&self) -> Layer {
        match self.role {
            Role::Saver | Role::Kiosk => Layer::Overlay,
            // Full-screen windows and lock screens go over this one.
            Role::Overlay => Layer::Top,
            // Plasma raises its own desktop over the lowest at the first click. Elsewhere bars live in the next.
            Role::Wallpaper if std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|name| name.contains("KDE")) => {
                Layer::Bottom
            }
            Role::Wallpaper if self.is_over_swaybg() => Layer::Bottom,
            Role::Wallpaper | Role::PlugIn => Layer::Background,
        }
    }

    /// swaybg may lie over all else in the lowest layer, and starts anew whenever sway's config is read. So the
    /// wallpaper shares the next layer with the bars, and leaves them their room.
    fn is_over_swaybg(&self) -> bool {
        self.role == Role::Wallpaper && std::env::var_os("SWAYSOCK").is_some_and(|socket| !socket.is_empty())
    }

    /// Shows at once, before any driver has been loaded.
    fn blacken(&self, surface: &WlSurface, size: UVec2) -> anyhow::Result<()> {
        let [width, height] = if self.viewporter.is_some() { [1, 1] } else { size.as_ivec2().into() };
        let mut zeros = RawPool::new(4 * width as usize * height as usize, &self.memory)?;
        surface.attach(
            Some(&zeros.create_buffer(0, width, height, 4 * width, Format::Xrgb8888, (), &self.queue)),
            0,
            0,
        );
        surface.damage(0, 0, i32::MAX, i32::MAX);
        surface.commit();
        Ok(())
    }
}

pub struct WaylandWindow {
    sheet: Arc<Sheet>,
    queue: QueueHandle<Client>,
    /// In the desktop's units. None until the compositor has given one.
    size: Option<UVec2>,
}

impl WaylandWindow {
    pub fn surface(&self) -> &WlSurface {
        self.sheet.surface()
    }

    /// Once an output draws in it, only that may commit the surface, or it could catch the driver half-way.
    pub fn configure(&mut self, maker: &WindowMaker, size: UVec2) -> anyhow::Result<()> {
        if let Some(viewport) = &self.sheet.viewport {
            viewport.set_destination(size.x as i32, size.y as i32);
        }
        let is_first = self.size.replace(size).is_none();
        if is_first && maker.role.is_in_front() { maker.blacken(self.surface(), size) } else { Ok(()) }
    }

    /// sway does not hand the keyboard on when the surface that had it goes.
    pub fn ask_for_keyboard(&self) {
        if let ShellSurface::Layer(layer) = &self.sheet.shape {
            layer.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
        }
    }
}

impl NativeWindow for WaylandWindow {
    fn pane(&self) -> Option<Pane> {
        let (sheet, queue) = (self.sheet.clone(), self.queue.clone());
        let ask_for_refresh = Box::new(move || drop(sheet.surface().frame(&queue, sheet.surface().clone())));
        self.size.map(|_| Pane { window: self.sheet.clone(), x11_window: None, ask_for_refresh: Some(ask_for_refresh) })
    }

    /// The compositor does that.
    fn follow(&self, _: &Monitor) {}
}

/// The surface itself. The render thread shares it, so that it outlives the driver's use of it.
#[derive(Debug)]
struct Sheet {
    shape: ShellSurface,
    viewport: Option<WpViewport>,
    connection: Connection,
}

impl Sheet {
    fn surface(&self) -> &WlSurface {
        match &self.shape {
            ShellSurface::Layer(layer) => layer.wl_surface(),
            ShellSurface::Window(window) => window.wl_surface(),
        }
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        self.viewport.iter().for_each(WpViewport::destroy);
    }
}

#[allow(unsafe_code)]
impl rwh::HasDisplayHandle for Sheet {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        let display =
            NonNull::new(self.connection.backend().display_ptr().cast()).ok_or(rwh::HandleError::Unavailable)?;
        // SAFETY: the connection stays open for as long as `self` is borrowed.
        Ok(unsafe { rwh::DisplayHandle::borrow_raw(rwh::WaylandDisplayHandle::new(display).into()) })
    }
}

#[allow(unsafe_code)]
impl rwh::HasWindowHandle for Sheet {
    fn window_handle(&self) -> Result<rwh::WindowHandle<'_>, rwh::HandleError> {
        let surface = NonNull::new(self.surface().id().as_ptr().cast()).ok_or(rwh::HandleError::Unavailable)?;
        // SAFETY: the surface is only destroyed with its shape, which `self` holds.
        Ok(unsafe { rwh::WindowHandle::borrow_raw(rwh::WaylandWindowHandle::new(surface).into()) })
    }
}

delegate_noop!(Client: WlCompositor);
delegate_noop!(Client: WlRegion);
delegate_noop!(Client: WpViewporter);
delegate_noop!(Client: WpViewport);
delegate_noop!(Client: ignore WlShm);
delegate_noop!(Client: ignore WlBuffer);
delegate_noop!(Client: ignore WlSurface);
