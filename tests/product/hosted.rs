//! The saver in a window that someone else owns. `tests/hosts` runs it in the real hosts.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, CreateWindowAux, Window, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::live::{Area, PLAIN, crop, is_black, signal, wait_for_rest, wait_for_snow_at};
use crate::support::{Home, Process, XServer, wait_until};

const SMALL: Area = [0, 0, 320, 180];
const WHOLE: Area = [0, 0, 480, 270];

/// Owns a white window inside a frame, as a settings dialog does.
struct Host {
    server: RustConnection,
    frame: Window,
    window: Window,
    home: Home,
    x: XServer,
}

impl Host {
    fn new() -> Self {
        let x = XServer::new(480, 270);
        let server = RustConnection::connect(Some(&x.display)).unwrap().0;
        let frame = open(&server, server.setup().roots[0].root, WHOLE, 0);
        Self { window: open(&server, frame, SMALL, 0xff_ffff), frame, server, home: Home::new(), x }
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = self.home.snowhill(&format!("{PLAIN} {arguments}"));
        command.env("DISPLAY", &self.x.display).env("WAYLAND_DISPLAY", "none").env_remove("XSCREENSAVER_WINDOW");
        command
    }

    fn start_saver(&self) -> Process {
        let saver = self.home.start(&mut self.command(&format!("--window-id {}", self.window)));
        wait_for_snow_at(&self.x, SMALL);
        saver
    }
}

fn open(server: &RustConnection, parent: Window, [_, _, width, height]: Area, color: u32) -> Window {
    let (window, look) = (server.generate_id().unwrap(), CreateWindowAux::new().background_pixel(color));
    let (width, height) = (width as u16, height as u16);
    server.create_window(0, window, parent, 0, 0, width, height, 0, WindowClass::INPUT_OUTPUT, 0, &look).unwrap();
    server.map_window(window).unwrap().check().unwrap();
    window
}

#[test]
fn every_spelling_finds_the_window_and_sigterm_ends_it() {
    let host = Host::new();
    let (hex, decimal, other) = (format!("0x{:X}", host.window), host.window.to_string(), host.frame.to_string());
    for (arguments, variable) in [
        ("--root".to_owned(), &hex),
        ("-root".to_owned(), &decimal),
        (format!("--root --window-id {hex}"), &other),
        (format!("-window-id {decimal}"), &String::new()),
    ] {
        let mut saver = host.home.start(host.command(&arguments).env("XSCREENSAVER_WINDOW", variable));
        wait_for_snow_at(&host.x, SMALL);
        assert!(is_black(&crop(&host.x.screenshot(), [320, 0, 160, 270])), "{arguments}");
        signal(saver.0.id(), "TERM");
        assert!(saver.wait_for_exit().success());
    }
}

#[test]
fn it_follows_resizes_ignores_input_survives_signals_and_ends_with_its_window() {
    let host = Host::new();
    let mut saver = host.start_saver();
    host.server
        .configure_window(host.window, &ConfigureWindowAux::new().width(480).height(270))
        .unwrap()
        .check()
        .unwrap();
    wait_until("snow in the new part", || {
        crop(&host.x.screenshot(), [320, 0, 160, 100]).pixels().any(|pixel| pixel[0] < 128)
    });
    host.x.run("xdotool mousemove 10 10 mousemove 200 100 click 1 key Escape");
    signal(saver.0.id(), "USR1");
    signal(saver.0.id(), "STOP");
    wait_for_rest(saver.0.id());
    signal(saver.0.id(), "CONT");
    wait_for_snow_at(&host.x, WHOLE);
    assert!(saver.is_running());
    host.server.destroy_window(host.frame).unwrap().check().unwrap();
    assert!(saver.wait_for_exit().success());
    assert!(!host.home.read("stderr").contains("panic"), "{}", host.home.read("stderr"));
}

#[test]
fn it_rests_while_its_window_is_covered_or_unmapped() {
    let host = Host::new();
    let saver = host.start_saver();
    let cover = open(&host.server, host.frame, WHOLE, 0);
    wait_for_rest(saver.0.id());
    host.server.destroy_window(cover).unwrap().check().unwrap();
    wait_for_snow_at(&host.x, SMALL);
    host.server.unmap_window(host.frame).unwrap().check().unwrap();
    wait_for_rest(saver.0.id());
    host.server.map_window(host.frame).unwrap().check().unwrap();
    wait_for_snow_at(&host.x, SMALL);
}

#[test]
fn with_no_adapter_it_logs_that_and_stays_black() {
    let host = Host::new();
    let mut saver = host.home.start(host.command(&format!("--window-id {}", host.window)).env("WGPU_BACKEND", "metal"));
    wait_until("a black window", || is_black(&host.x.screenshot()));
    assert!(host.home.read(".local/state/snowhill/snowhill.log").contains("no usable graphics adapter"));
    wait_for_rest(saver.0.id());
    assert!(saver.is_running());
}

#[test]
fn a_window_that_is_no_window_is_refused() {
    let host = Host::new();
    for (arguments, variable, cause) in [
        ("--window-id 0x7777777", "", "no window 0x7777777"),
        ("--window-id 0", "", "expected a window's id"),
        ("--window-id 99999999999", "", "expected a window's id"),
        ("--root", "soon", "XSCREENSAVER_WINDOW"),
    ] {
        let output = host.command(arguments).env("XSCREENSAVER_WINDOW", variable).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
    }
}
