//! Watching a saver that is running: its picture, its processor time and its signals.

use std::process::{Command, Stdio};
use std::time::Duration;

use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, MapState, Window, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::support::{Home, Process, XServer, differing_pixels, wait_for, wait_until};

/// Cheap to draw, and with a landscape that stands still.
pub const PLAIN: &str = "--preset classic --set display.fade_in=0 --set display.fps=15";

/// Left, top, width and height.
pub type Area = [u32; 4];

pub fn start(home: &Home, x: &XServer, arguments: &str) -> Process {
    home.start(home.snowhill(&format!("{PLAIN} {arguments}")).env("DISPLAY", &x.display))
}

pub fn crop(picture: &RgbImage, [left, top, width, height]: Area) -> RgbImage {
    image::imageops::crop_imm(picture, left, top, width, height).to_image()
}

pub fn is_black(picture: &RgbImage) -> bool {
    picture.iter().all(|&level| level == 0)
}

/// Waits for a picture that is lit all over, in which small things move and the rest stands still.
#[track_caller]
pub fn wait_for_snow_in(capture: impl Fn() -> RgbImage) -> RgbImage {
    let mut before = capture();
    wait_for("moving snow", || {
        let now = capture();
        let all = now.pixels().len();
        let lit = now.pixels().filter(|pixel| pixel[2] > 8).count();
        let is_same_size = now.dimensions() == before.dimensions();
        let moved = differing_pixels(&std::mem::replace(&mut before, now.clone()), &now);
        (is_same_size && lit > all / 100 * 97 && (30..all / 4).contains(&moved)).then_some(now)
    })
}

#[track_caller]
pub fn wait_for_snow_at(x: &XServer, area: Area) -> RgbImage {
    wait_for_snow_in(|| crop(&x.screenshot(), area))
}

/// Whether two pictures show the same landscape, whatever their flakes are doing.
pub fn is_same_landscape(a: &RgbImage, b: &RgbImage) -> bool {
    // Flakes are brighter than what they hide, so only hills make large patches of difference.
    let small = |picture| image::imageops::thumbnail(picture, 32, 18);
    let differing = small(a).iter().zip(small(b).iter()).filter(|(a, b)| a.abs_diff(**b) > 45).count();
    differing < 12
}

/// Waits for a whole second in which the process does next to nothing.
#[track_caller]
pub fn wait_for_rest(pid: u32) {
    let ticks = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2).map(|n| n.parse::<u64>().unwrap()).sum()
    };
    wait_until("the program to rest", || {
        let before = ticks();
        std::thread::sleep(Duration::from_secs(1));
        ticks() - before <= 1
    });
}

pub fn signal(pid: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {pid}")]).status().unwrap().success());
}

/// Starts openbox, and waits until it manages windows.
pub fn window_manager(x: &XServer, home: &Home) -> Process {
    let mut openbox = Command::new("openbox");
    openbox.args(["--sm-disable", "--startup", "touch managing"]).current_dir(home.path(""));
    openbox.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", home.path("")).env("DISPLAY", &x.display);
    let process = Process(openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until("the window manager", || home.path("managing").exists());
    process
}

/// The user's own work: a black window that takes keys.
pub struct Work {
    pub server: RustConnection,
    pub window: Window,
}

impl Work {
    pub fn open(x: &XServer) -> Self {
        let server = RustConnection::connect(Some(&x.display)).unwrap().0;
        let (window, root) = (server.generate_id().unwrap(), server.setup().roots[0].root);
        let look = CreateWindowAux::new().background_pixel(0).event_mask(EventMask::KEY_PRESS);
        server.create_window(0, window, root, 0, 0, 150, 100, 0, WindowClass::INPUT_OUTPUT, 0, &look).unwrap();
        server.map_window(window).unwrap();
        let is_shown =
            || server.get_window_attributes(window).unwrap().reply().unwrap().map_state == MapState::VIEWABLE;
        wait_until("the window", is_shown);
        Self { server, window }
    }

    pub fn has_focus(&self) -> bool {
        self.server.get_input_focus().unwrap().reply().unwrap().focus == self.window
    }

    /// Since the last time that this was asked.
    pub fn keys_typed(&self) -> usize {
        self.has_focus();
        let events = std::iter::from_fn(|| self.server.poll_for_event().unwrap());
        events.filter(|event| matches!(event, Event::KeyPress(_))).count()
    }
}
