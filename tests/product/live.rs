//! Watching a saver that is running: its picture, its processor time and its signals.

use std::process::{Command, Stdio};
use std::time::Duration;

use image::RgbImage;

use crate::support::{Process, XServer, differing_pixels, wait_for, wait_until};

/// Cheap to draw, and with a landscape that stands still.
pub const PLAIN: &str = "--preset classic --set display.fade_in=0 --set display.fps=15";

/// Left, top, width and height.
pub type Area = [u32; 4];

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
pub fn window_manager(x: &XServer, home: &crate::support::Home) -> Process {
    let mut openbox = Command::new("openbox");
    openbox.args(["--sm-disable", "--startup", "touch managing"]).current_dir(home.path(""));
    openbox.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", home.path("")).env("DISPLAY", &x.display);
    let process = Process(openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until("the window manager", || home.path("managing").exists());
    process
}
