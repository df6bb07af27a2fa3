//! Draws in a window that belongs to a screensaver host, which also keeps the input to itself.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::time::Instant;

use anyhow::Context;
use signal_hook::consts::{SIGTERM, SIGUSR1};
use x11rb::connection::Connection;
use x11rb::cookie::VoidCookie;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask,
    GcontextWrapper, GetGeometryReply, Rectangle, Visibility, Window, WindowClass,
};

use super::target::DrawnWindow;
use super::{Server, exit_for_lost_server};
use crate::host::output::{Content, Order, Output, OutputSpec};
use crate::host::{LOOK_AROUND, exit_now};
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

/// Black with full alpha, for windows that are 32 bits deep.
const BLACK: u32 = 0xff00_0000;

#[derive(Debug, thiserror::Error)]
#[error("the display has no window {0:#x} to draw in")]
pub struct NoSuchWindow(Window);

enum ForeignNews {
    Event(Event),
    Failed(anyhow::Error),
}

/// Hosts stop a saver with SIGTERM. xsecurelock also sends SIGUSR1, which would end it.
pub fn handle_signals() -> std::io::Result<()> {
    signal_hook::flag::register_conditional_shutdown(SIGTERM, 0, Arc::new(AtomicBool::new(true)))?;
    signal_hook::flag::register(SIGUSR1, Arc::default()).map(drop)
}

/// Draws in `window`, or else in the root window, and ends the process when that goes. Returns only on failure.
pub fn run(
    window: Option<Window>,
    loaded: LoadedConfig,
    name: LandscapeName,
    prints_stats: bool,
) -> anyhow::Result<()> {
    let server = Arc::new(Server::connect()?);
    super::exit_with_the_server();
    let window = window.unwrap_or(server.screen.root);
    let size = follow(&server, window).ok().flatten().ok_or(NoSuchWindow(window))?;
    let lining = line(&server, window).context("cannot draw in the host's window")?;
    server.follow_refreshes(lining.unwrap_or(window));

    let (sender, messages) = mpsc::channel();
    let events = sender.clone();
    server.clone().forward_events(move |event| drop(events.send(ForeignNews::Event(event))))?;
    let mut output = Some(Output::spawn(OutputSpec {
        panes: vec![(DrawnWindow::connect(lining.unwrap_or(window))?.pane(), size)],
        content: Content::Landscape,
        refresh: server.refresh_under(window),
        loaded: Arc::new(loaded),
        name: Some(name),
        prints_stats,
        on_renewal: Box::new(|_| {}),
        on_failure: Box::new(move |error| drop(sender.send(ForeignNews::Failed(error)))),
    })?);

    let (mut is_obscured, mut was_hidden) = (false, false);
    let (mut is_out_of_sight, mut next_look) = (false, Instant::now());
    loop {
        let message = messages.recv_timeout(next_look.saturating_duration_since(Instant::now())).ok();
        // That event comes with every frame.
        if !matches!(message, Some(ForeignNews::Event(Event::PresentCompleteNotify(_)))) || Instant::now() >= next_look
        {
            next_look = Instant::now() + LOOK_AROUND;
            is_out_of_sight = match server.is_out_of_sight(window) {
                Ok(is_out_of_sight) => is_out_of_sight,
                Err(ReplyError::X11Error(_)) => exit_now(0),
                Err(ReplyError::ConnectionError(_)) => exit_for_lost_server(),
            };
        }
        match message {
            Some(ForeignNews::Event(Event::ConfigureNotify(change))) => {
                let [width, height] = [change.width, change.height].map(u32::from);
                if let Some(lining) = lining {
                    let size = ConfigureWindowAux::new().width(width).height(height);
                    server.connection.configure_window(lining, &size).map(VoidCookie::check).ok();
                }
                output.iter().for_each(|output| output.send(Order::Resize([width, height])));
            }
            Some(ForeignNews::Event(Event::PresentCompleteNotify(_))) => {
                output.iter().for_each(|output| output.send(Order::Refreshed(Instant::now())));
            }
            Some(ForeignNews::Event(Event::VisibilityNotify(change))) => {
                is_obscured = change.state == Visibility::FULLY_OBSCURED;
            }
            Some(ForeignNews::Event(Event::Expose(_))) => match &output {
                Some(output) => output.send(Order::Redraw),
                None => paint_black(&server, window),
            },
            Some(ForeignNews::Failed(error)) => {
                // A host shows any exit as a crash, and may start the saver again and again.
                log::error!("{error:#}. The screen stays black");
                output = None;
                paint_black(&server, window);
            }
            _ => {}
        }
        let is_hidden = is_obscured || is_out_of_sight;
        if let Some(output) = output.as_ref().filter(|_| is_hidden != was_hidden) {
            output.send(Order::Hide(is_hidden));
        }
        was_hidden = is_hidden;
    }
}

/// Asks to hear of changes to the window, and returns its size if it can be drawn in.
fn follow(Server { connection: server, .. }: &Server, window: Window) -> Result<Option<[u32; 2]>, ReplyError> {
    let changes = EventMask::STRUCTURE_NOTIFY | EventMask::VISIBILITY_CHANGE | EventMask::EXPOSURE;
    server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(changes))?.check()?;
    let is_drawable = server.get_window_attributes(window)?.reply()?.class == WindowClass::INPUT_OUTPUT;
    let geometry = server.get_geometry(window)?.reply()?;
    Ok(is_drawable.then_some([geometry.width.into(), geometry.height.into()]))
}

/// Some drivers draw nothing in a window that is deeper than the screen. Such a one gets a plain child to draw in.
fn line(Server { connection: server, screen, .. }: &Server, window: Window) -> anyhow::Result<Option<Window>> {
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

/// Needs no graphics driver. If it fails the window or the server has gone, which the next look finds out.
fn paint_black(Server { connection: server, .. }: &Server, window: Window) {
    if let Ok(brush) = GcontextWrapper::create_gc(server, window, &CreateGCAux::new().foreground(BLACK)) {
        let all = Rectangle { x: 0, y: 0, width: u16::MAX / 2, height: u16::MAX / 2 };
        server.poly_fill_rectangle(window, brush.gcontext(), &[all]).ok();
    }
    server.flush().ok();
}
