//! Draws in a window that belongs to a screensaver host, which also keeps the input to itself.

use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Sender};

use anyhow::Context;
use signal_hook::consts::{SIGTERM, SIGUSR1};
use wgpu::rwh;
use x11rb::connection::Connection;
use x11rb::cookie::VoidCookie;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask,
    GcontextWrapper, GetGeometryReply, Rectangle, Visibility, Window, WindowClass,
};
use x11rb::xcb_ffi::XCBConnection;

use super::{Lookout, exit_for_lost_server};
use crate::host::{Command, LOOK_AROUND, Output, OutputSpec, exit_now};
use crate::import::Setup;
use crate::random::Seed;

/// Black with full alpha, for windows that are 32 bits deep.
const BLACK: u32 = 0xff00_0000;
const NO_SERVER: &str = "cannot open a display: no X11 server answers at DISPLAY";

#[derive(Debug, thiserror::Error)]
#[error("the display has no window {0:#x} to draw in")]
pub struct NoSuchWindow(Window);

enum Message {
    Event(Event),
    Failed(anyhow::Error),
}

/// Hosts stop a saver with SIGTERM. xsecurelock also sends SIGUSR1, which would end it.
pub fn handle_signals() -> std::io::Result<()> {
    signal_hook::flag::register_conditional_shutdown(SIGTERM, 0, Arc::new(AtomicBool::new(true)))?;
    signal_hook::flag::register(SIGUSR1, Arc::default()).map(drop)
}

/// Draws in `window`, or else in the root window, and ends the process when that goes. Returns only on failure.
pub fn run(window: Option<Window>, setup: Setup, seed: Seed, prints_stats: bool) -> anyhow::Result<()> {
    let lookout = Arc::new(Lookout::connect().context(NO_SERVER)?);
    super::exit_with_the_server();
    let mut target = Target::connect(window)?;
    let window = target.window.get();
    let size = follow(&lookout, window).ok().flatten().ok_or(NoSuchWindow(window))?;
    let lining = line(&lookout, window, target.screen).context("cannot draw in the host's window")?;
    target.window = lining.and_then(NonZeroU32::new).unwrap_or(target.window);

    let (sender, messages) = mpsc::channel();
    forward_events(lookout.clone(), sender.clone())?;
    let mut output = Some(Output::spawn(OutputSpec {
        instance: crate::gpu::instance(Some(Box::new(target.clone()))),
        x11_window: Some(target.window.get()),
        make_surface: Box::new(move |instance| instance.create_surface(target.clone()).context(crate::gpu::NO_SURFACE)),
        size,
        setup: Some(Arc::new(setup)),
        seed,
        prints_stats,
        on_renewal: Box::new(|_| {}),
        on_failure: Box::new(move |error| drop(sender.send(Message::Failed(error)))),
    })?);

    let (mut is_obscured, mut was_hidden) = (false, false);
    loop {
        let message = messages.recv_timeout(LOOK_AROUND).ok();
        let is_out_of_sight = match lookout.is_out_of_sight(window) {
            Ok(is_out_of_sight) => is_out_of_sight,
            Err(ReplyError::X11Error(_)) => exit_now(0),
            Err(ReplyError::ConnectionError(_)) => exit_for_lost_server(),
        };
        match message {
            Some(Message::Event(Event::ConfigureNotify(change))) => {
                let [width, height] = [change.width, change.height].map(u32::from);
                if let Some(lining) = lining {
                    let size = ConfigureWindowAux::new().width(width).height(height);
                    lookout.0.configure_window(lining, &size).map(VoidCookie::check).ok();
                }
                output.iter().for_each(|output| output.send(Command::Resize([width, height])));
            }
            Some(Message::Event(Event::VisibilityNotify(change))) => {
                is_obscured = change.state == Visibility::FULLY_OBSCURED;
            }
            Some(Message::Event(Event::Expose(_))) if output.is_none() => paint_black(&lookout, window),
            Some(Message::Failed(error)) => {
                // A host shows any exit as a crash, and may start the saver again and again.
                log::error!("{error:#}. The screen stays black");
                output = None;
                paint_black(&lookout, window);
            }
            _ => {}
        }
        let is_hidden = is_obscured || is_out_of_sight;
        if let Some(output) = output.as_ref().filter(|_| is_hidden != was_hidden) {
            output.send(Command::Hide(is_hidden));
        }
        was_hidden = is_hidden;
    }
}

/// Asks to hear of changes to the window, and returns its size if it can be drawn in.
fn follow(Lookout(server): &Lookout, window: Window) -> Result<Option<[u32; 2]>, ReplyError> {
    let changes = EventMask::STRUCTURE_NOTIFY | EventMask::VISIBILITY_CHANGE | EventMask::EXPOSURE;
    server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(changes))?.check()?;
    let is_drawable = server.get_window_attributes(window)?.reply()?.class == WindowClass::INPUT_OUTPUT;
    let geometry = server.get_geometry(window)?.reply()?;
    Ok(is_drawable.then_some([geometry.width.into(), geometry.height.into()]))
}

/// Some drivers draw nothing in a window that is deeper than the screen. Such a one gets a plain child to draw in.
fn line(Lookout(server): &Lookout, window: Window, screen: usize) -> anyhow::Result<Option<Window>> {
    let screen = server.setup().roots.get(screen).context(NO_SERVER)?;
    let GetGeometryReply { depth, width, height, .. } = server.get_geometry(window)?.reply()?;
    if depth == screen.root_depth {
        return Ok(None);
    }
    let (child, class) = (server.generate_id()?, WindowClass::INPUT_OUTPUT);
    let look = CreateWindowAux::new().background_pixel(BLACK).border_pixel(BLACK).colormap(screen.default_colormap);
    server.create_window(screen.root_depth, child, window, 0, 0, width, height, 0, class, screen.root_visual, &look)?;
    server.map_window(child)?.check()?;
    Ok(Some(child))
}

fn forward_events(lookout: Arc<Lookout>, sender: Sender<Message>) -> std::io::Result<()> {
    let forward = move || {
        while let Ok(event) = lookout.0.wait_for_event() {
            sender.send(Message::Event(event)).ok();
        }
        exit_for_lost_server()
    };
    std::thread::Builder::new().name("host's window".into()).spawn(forward).map(drop)
}

/// Needs no graphics driver. If it fails the window or the server has gone, which the next look finds out.
fn paint_black(Lookout(server): &Lookout, window: Window) {
    if let Ok(brush) = GcontextWrapper::create_gc(server, window, &CreateGCAux::new().foreground(BLACK)) {
        let all = Rectangle { x: 0, y: 0, width: u16::MAX / 2, height: u16::MAX / 2 };
        server.poly_fill_rectangle(window, brush.gcontext(), &[all]).ok();
    }
    server.flush().ok();
}

/// A window, with a connection that only the graphics driver uses.
#[derive(Clone, Debug)]
pub struct Target {
    pub server: Arc<XCBConnection>,
    pub screen: usize,
    pub window: NonZeroU32,
}

impl Target {
    fn connect(window: Option<Window>) -> anyhow::Result<Self> {
        x11rb::xcb_ffi::load_libxcb().context("cannot load libxcb (libxcb1 on Debian and Ubuntu)")?;
        let (server, screen) = XCBConnection::connect(None).context(NO_SERVER)?;
        let window = window.or(server.setup().roots.get(screen).map(|screen| screen.root)).unwrap_or_default();
        Ok(Self { server: Arc::new(server), screen, window: NonZeroU32::new(window).ok_or(NoSuchWindow(window))? })
    }
}

#[allow(unsafe_code)]
impl rwh::HasDisplayHandle for Target {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        let handle = rwh::XcbDisplayHandle::new(NonNull::new(self.server.get_raw_xcb_connection()), self.screen as i32);
        // SAFETY: the connection stays open for as long as `self` is borrowed.
        Ok(unsafe { rwh::DisplayHandle::borrow_raw(handle.into()) })
    }
}

#[allow(unsafe_code)]
impl rwh::HasWindowHandle for Target {
    fn window_handle(&self) -> Result<rwh::WindowHandle<'_>, rwh::HandleError> {
        // SAFETY: a window's id is no pointer. If the host destroys the window, requests on it only fail.
        Ok(unsafe { rwh::WindowHandle::borrow_raw(rwh::XcbWindowHandle::new(self.window).into()) })
    }
}
