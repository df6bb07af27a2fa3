//! What the overlay and the wallpaper have to do on any desktop, judged by screenshots.

use image::{Rgb, RgbImage};

use crate::live::{Area, crop, signal, wait_for_rest, wait_for_snow_in};
use crate::session::Session;
use crate::support::{Process, differing_pixels, wait_for, wait_until};

/// So that piles grow in seconds.
const QUICK_SNOW: &str = "[display]\nfps = 15\n[overlay]\ngrowth = 1\nmax_depth = 0.04\n";
const CONFIG: &str = ".config/snowhill/config.toml";
/// A window of one flat colour, on X11 and on Wayland alike.
pub const WINDOW: &str = "snowhill --windowed --size 200x100 --config window.toml";
const WINDOW_COLOR: [u8; 3] = [0, 128, 0];

/// A desktop on which `WINDOW` can be opened.
pub struct Desk<'a> {
    pub session: &'a Session,
    pub screenshot: &'a dyn Fn() -> RgbImage,
    /// The height of a title bar.
    pub title_bar: u32,
}

impl Desk<'_> {
    pub fn start(&self, line: &str) -> Process {
        Process(self.session.command(line).spawn().unwrap())
    }

    pub fn open_window(&self) -> Process {
        let flat = "preset = 'minimal'\nsnow.count = 0\nsky.top = 'green'\ndisplay = { fps = 5, fade_in = 0 }";
        self.session.home.write("window.toml", flat);
        let window = self.start(WINDOW);
        wait_for("the window", || self.window());
        window
    }

    pub fn start_overlay(&self) -> Process {
        self.session.home.write(CONFIG, QUICK_SNOW);
        self.start("snowhill overlay")
    }

    /// The box round the window's colour.
    pub fn window(&self) -> Option<Area> {
        let picture = (self.screenshot)();
        let own = || picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == WINDOW_COLOR);
        let [left, top] = [own().map(|(x, ..)| x).min()?, own().map(|(_, y, _)| y).min()?];
        Some([left, top, own().map(|(x, ..)| x).max()? + 1 - left, own().map(|(_, y, _)| y).max()? + 1 - top])
    }

    /// Waits for a pile on the window, and gives a strip through it.
    #[track_caller]
    pub fn wait_for_pile(&self) -> Area {
        wait_for("snow on the window", || {
            let [left, top, width, _] = self.window()?;
            Some([left + 20, top.checked_sub(self.title_bar + 6)?, width - 40, 3])
                .filter(|&strip| self.snow_in(strip) > 0.9)
        })
    }

    /// The share of an area that is white.
    pub fn snow_in(&self, area: Area) -> f32 {
        let picture = crop(&(self.screenshot)(), area);
        picture.pixels().filter(|pixel| pixel.0.iter().all(|&level| level > 170)).count() as f32
            / picture.pixels().len() as f32
    }

    /// Opens a window and the overlay, moves the window with `shift`, and closes it. Leaves the overlay running.
    #[track_caller]
    pub fn check_that_snow_gathers_follows_and_falls(&self, place: impl Fn(), shift: impl Fn()) -> Process {
        let window = self.open_window();
        place();
        let overlay = self.start_overlay();
        let before = self.wait_for_pile();

        // From here on no snow is added, so what lies on the window afterwards has come with it.
        self.session.home.write(CONFIG, format!("{QUICK_SNOW}count = 0"));
        self.session.wait_for_words("reloaded the config");
        shift();
        wait_until("the pile to move", || self.snow_in(before) == 0.0);
        let [left, top, width, _] = self.wait_for_pile();

        let below = [left, top + 20, width, (self.screenshot)().height() - 40 - top - 20];
        drop(window);
        wait_until("the pile to fall", || self.window().is_none() && self.snow_in(below) > 0.005);
        wait_until("the pile to be gone", || self.snow_in([left, top, width, below[3]]) == 0.0);
        overlay
    }

    /// Starts the overlay, and waits for flakes over a desktop that is otherwise as it was.
    #[track_caller]
    pub fn check_that_the_desktop_shows_through(&self) -> Process {
        let bare = (self.screenshot)();
        self.session.home.write(CONFIG, "display.fps = 15");
        let overlay = self.start("snowhill overlay");
        let snowy = wait_for("flakes", || Some((self.screenshot)()).filter(|now| differing_pixels(now, &bare) > 300));
        // Mutter dithers its background anew whenever it draws that.
        let is_same = |a: &Rgb<u8>, b: &Rgb<u8>| a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 2);
        let unchanged = snowy.pixels().zip(bare.pixels()).filter(|(now, before)| is_same(now, before)).count();
        assert!(unchanged > bare.pixels().len() / 100 * 95, "only {unchanged} pixels are as they were");
        overlay
    }

    /// `cover` makes the window fill the screen.
    #[track_caller]
    pub fn check_that_wallpaper_stays_behind_and_rests(&self, place: impl Fn(), cover: impl Fn()) {
        let window = self.open_window();
        place();
        let mut wallpaper = self.start("snowhill wallpaper");
        let corner = || crop(&(self.screenshot)(), [0, 0, 400, 60]);
        wait_for_snow_in(corner);
        let area = self.window().unwrap();
        assert!(crop(&(self.screenshot)(), area).pixels().all(|pixel| pixel.0 == WINDOW_COLOR));

        cover();
        wait_for_rest(wallpaper.0.id());
        drop(window);
        wait_for_snow_in(corner);
        signal(wallpaper.0.id(), "TERM");
        assert!(wallpaper.wait_for_exit().success());
        wait_until("the bare desktop", || {
            let corner = corner();
            corner.pixels().all(|pixel| *pixel == corner[(0, 0)])
        });
    }
}
