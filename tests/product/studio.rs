//! The studio on a real X server, driven by pointer and key events.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};

use crate::files::convert;
use crate::support::{Home, Process, XServer, wait_for, wait_until};

const CONFIG_PATH: &str = ".config/snowhill/config.toml";
const SHAPES_PATH: &str = ".config/snowhill/shapes.json";

/// A flat white sky with nothing in it, on which every change shows.
const CONFIG: &str = "\
# My own snow.
seed = 7
from_the_future = true

[Sky] # kept plain
top = 'white'
gradient = false
stars = false
moon = false
aurora = false

[terrain]
ridges = 0

[snow]
count = 0

[display]
# Full strength, for now.
Brightness = 1.0 # or less at night
fade-in = 0
";
const SHAPES: &str = "// Drawn last winter.\n{\n  \"roof\": [[0, 9], [5, 0], [9, 9]] // steep\n}\n";

const SCENE: &str = "the scene";

/// A cup, at shares of the scene from its top left, and a place in its wall and in its hollow.
const CUP: [[f32; 2]; 8] =
    [[0.2, 0.2], [0.35, 0.2], [0.35, 0.6], [0.65, 0.6], [0.65, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
const WALL: [f32; 2] = [0.23, 0.3];
const HOLLOW: [f32; 2] = [0.5, 0.25];

const SHAPE_COLOR: [u8; 3] = [0x1c, 0x27, 0x48];
const FAULT_COLOR: [u8; 3] = [0xff, 0x7d, 0x8f];

struct Studio {
    process: Process,
    x: XServer,
    home: Home,
}

impl Studio {
    fn open(config: &str) -> Self {
        let (home, x) = (Home::new(), XServer::new(1280, 720));
        home.write(CONFIG_PATH, config);
        home.write(SHAPES_PATH, SHAPES);
        // With no portal, the file dialog is zenity. This stand-in gives the file that a test has chosen.
        let dialog = home.write("bin/zenity", "#!/bin/sh\nread -r name <chosen; echo \"$PWD/$name\"");
        std::fs::set_permissions(dialog, PermissionsExt::from_mode(0o755)).unwrap();
        std::os::unix::fs::symlink("/usr/bin/ffmpeg", home.path("bin/ffmpeg")).unwrap();
        let mut studio = home.snowhill("studio");
        studio.env("DISPLAY", &x.display).env("WINIT_X11_SCALE_FACTOR", "1").env("PATH", home.path("bin"));
        studio
            .env("RUST_LOG", "snowhill=info,snowhill::studio=trace")
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=none");
        let process = logged_through_a_pipe(&home, studio);
        let studio = Self { process, x, home };
        studio.wait_for_color(HOLLOW, [255; 3]);
        studio.x.run("xdotool search --name studio windowfocus --sync");
        studio
    }

    /// Each piece of text on show, with its left, top, width and height.
    fn controls(&self) -> Vec<(String, f32, f32, f32, f32)> {
        let log = self.home.read("stderr");
        log.lines()
            .rev()
            .find_map(|line| serde_json::from_str(line.split_once("controls: ")?.1).ok())
            .unwrap_or_default()
    }

    /// Shares of the box round the last control of this name, as a place in the window.
    #[track_caller]
    fn place_in(&self, name: &str, shares: [f32; 2]) -> [u32; 2] {
        let (_, left, top, width, height) =
            wait_for(name, || self.controls().into_iter().rfind(|(text, ..)| text == name));
        [left + shares[0] * width, top + shares[1] * height].map(|side| side as u32)
    }

    fn click_at(&self, [x, y]: [u32; 2]) {
        self.x.run(&format!("xdotool mousemove {x} {y} click 1"));
    }

    #[track_caller]
    fn click(&self, name: &str) {
        self.click_at(self.place_in(name, [0.5, 0.5]));
    }

    /// Replaces what the last field in a label's row holds.
    #[track_caller]
    fn fill_in(&self, label: &str, text: &str) {
        let row = self.place_in(label, [0.0, 0.5]).map(|side| side as f32);
        let in_row = self
            .controls()
            .into_iter()
            .filter(|(_, left, top, _, height)| *left > row[0] && (top + height / 2.0 - row[1]).abs() < 8.0);
        let (_, left, top, _, height) = in_row.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        self.click_at([left as u32 + 2, (top + height / 2.0) as u32]);
        self.keys("ctrl+a");
        assert!(
            Command::new("xdotool").args(["type", text]).env("DISPLAY", &self.x.display).status().unwrap().success()
        );
        self.keys("Tab");
    }

    #[track_caller]
    fn choose_file(&self, button: &str, name: &str) {
        self.home.write("chosen", format!("{name}\n"));
        self.click(button);
    }

    fn drag(&self, from: [f32; 2], to: [f32; 2]) {
        let [[x, y], [last_x, last_y]] = [from, to].map(|end| self.place_in(SCENE, end));
        self.x.run(&format!("xdotool mousemove {x} {y} mousedown 1 mousemove {last_x} {last_y} mouseup 1"));
    }

    fn save_and_close(&mut self) {
        self.click("Save");
        self.keys("ctrl+q");
        assert!(self.process.wait_for_exit().success());
    }

    fn keys(&self, keys: &str) {
        self.x.run(&format!("xdotool key {keys}"));
    }

    fn halve_the_brightness(&self) {
        self.fill_in("Brightness", "0.5");
        self.wait_for_color(HOLLOW, [128; 3]);
    }

    fn draw_the_cup(&self) {
        self.keys("ctrl+4");
        CUP.iter().chain(&CUP[..1]).for_each(|point| self.click_at(self.place_in(SCENE, *point)));
    }

    #[track_caller]
    fn wait_for_color(&self, place: [f32; 2], color: [u8; 3]) {
        let [x, y] = self.place_in(SCENE, place);
        wait_until(&format!("{color:?} at {place:?}"), || is_near(self.x.screenshot().get_pixel(x, y), color));
    }

    #[track_caller]
    fn wait_for_message(&self, text: &str) {
        wait_until(text, || self.home.read("stderr").contains(text));
    }

    #[track_caller]
    fn wait_for_a_fault_on_screen(&self) {
        wait_until("a fault on screen", || {
            self.x.screenshot().pixels().filter(|pixel| is_near(pixel, FAULT_COLOR)).count() > 5
        });
    }

    /// Unlike a read-only folder, this stops root too.
    fn limit_file_size(&self, bytes: &str) {
        let arguments = [format!("--pid={}", self.process.0.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
    }
}

/// A limit on the size of its files then leaves the log alone.
fn logged_through_a_pipe(home: &Home, mut command: Command) -> Process {
    let mut process = Process(command.stderr(Stdio::piped()).spawn().unwrap());
    let (mut pipe, mut log) = (process.0.stderr.take().unwrap(), std::fs::File::create(home.path("stderr")).unwrap());
    std::thread::spawn(move || std::io::copy(&mut pipe, &mut log));
    process
}

fn is_near(pixel: &Rgb<u8>, color: [u8; 3]) -> bool {
    pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 24)
}

fn render(home: &Home) -> RgbImage {
    home.render("--size 320x180")
}

#[test]
fn a_changed_setting_and_a_drawn_shape_are_saved_and_then_rendered() {
    let mut studio = Studio::open(CONFIG);
    studio.halve_the_brightness();
    studio.draw_the_cup();
    let dimmed_shape = SHAPE_COLOR.map(|channel| channel / 2);
    studio.wait_for_color(WALL, dimmed_shape);

    // The first name is taken, and Enter declines to replace its shape.
    studio.keys("s r o o f Return Return ctrl+a c u p Return ctrl+s ctrl+q");
    assert!(studio.process.wait_for_exit().success());

    let (config, shapes) = (studio.home.read(CONFIG_PATH), studio.home.read(SHAPES_PATH));
    let kept = CONFIG.replace("Brightness = 1.0", "Brightness = 0.5");
    assert!(config.starts_with(&format!("{kept}\n[[scenery]]\nshape = \"cup\"\nfile = \"shapes.json\"\n")), "{config}");
    assert!(
        shapes.starts_with("// Drawn last winter.\n{\n  \"roof\": [[0, 9], [5, 0], [9, 9]], // steep\n"),
        "{shapes}"
    );
    let frame = render(&studio.home);
    let at = |[x, y]: [f32; 2]| frame.get_pixel((x * 320.0) as u32, (y * 180.0) as u32);
    assert!([WALL, [0.5, 0.7], [0.77, 0.3]].into_iter().all(|solid| is_near(at(solid), dimmed_shape)));
    assert!([HOLLOW, [0.17, 0.5], [0.5, 0.85]].into_iter().all(|clear| is_near(at(clear), [128; 3])));
}

#[test]
fn a_failed_save_leaves_the_files_whole_says_so_and_can_be_repeated() {
    const LIMIT: usize = 8192;
    let filler = "x".repeat(LIMIT);
    let (config, shapes) = (format!("{CONFIG}# {filler}\n"), format!("{SHAPES}// {filler}\n"));
    let mut studio = Studio::open(&config);
    studio.home.write(SHAPES_PATH, &shapes);
    studio.halve_the_brightness();

    studio.limit_file_size(&LIMIT.to_string());
    studio.keys("ctrl+q Return");
    studio.wait_for_message("config.toml: File too large");
    studio.wait_for_a_fault_on_screen();
    studio.draw_the_cup();
    studio.keys("s c u p Return");
    studio.wait_for_message("shapes.json: File too large");
    assert_eq!((studio.home.read(CONFIG_PATH), studio.home.read(SHAPES_PATH)), (config, shapes));
    assert_eq!(studio.home.path(".config/snowhill").read_dir().unwrap().count(), 2);

    studio.limit_file_size("unlimited");
    studio.keys("Return ctrl+q Return");
    assert!(studio.process.wait_for_exit().success());
    assert!(
        studio.home.read(CONFIG_PATH).contains("Brightness = 0.5") && studio.home.read(SHAPES_PATH).contains("\"cup\"")
    );
}

#[test]
fn an_edit_in_a_text_editor_is_shown_and_kept_and_closing_asks_first() {
    let mut studio = Studio::open(CONFIG);
    studio.halve_the_brightness();
    studio.home.write(CONFIG_PATH, CONFIG.replace("'white'", "lime"));
    studio.wait_for_a_fault_on_screen();
    let edited = CONFIG.replace("'white'", "'lime' # for spring");
    studio.home.write(CONFIG_PATH, &edited);
    studio.wait_for_color(HOLLOW, [0, 128, 0]);

    studio.keys("ctrl+q");
    studio.wait_for_color(HOLLOW, [3, 63, 14]);
    studio.keys("Escape");
    studio.wait_for_color(HOLLOW, [0, 128, 0]);
    assert_eq!(studio.home.read(CONFIG_PATH), edited);
    studio.keys("ctrl+q Return");
    assert!(studio.process.wait_for_exit().success());
    assert_eq!(studio.home.read(CONFIG_PATH), edited.replace("Brightness = 1.0", "Brightness = 0.5"));
}

#[test]
fn a_bad_flag_is_bad_input_and_no_display_is_the_machines_fault() {
    let home = Home::new();
    for (arguments, status, cause) in [("studio --set snow.count=-1", 2, "snow.count"), ("studio", 1, "display")] {
        let output = home.snowhill(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

fn count(picture: &RgbImage, color: [u8; 3]) -> usize {
    picture.pixels().filter(|pixel| is_near(pixel, color)).count()
}

#[test]
fn a_lobby_screen_is_made_of_a_logo_a_greeting_and_a_countdown() {
    let mut studio = Studio::open(CONFIG);
    convert(&studio.home, "-size 60x60 xc:green -bordercolor white -border 20", "logo.jpg");
    studio.click("Scenery");
    studio.choose_file("A picture…", "logo.jpg");
    studio.wait_for_color([0.5, 0.94], [0, 128, 0]);
    convert(&studio.home, "-size 60x60 xc:blue -bordercolor white -border 20", "logo.jpg");
    studio.wait_for_color([0.5, 0.94], [0, 0, 255]);
    studio.click("Words");
    studio.fill_in("Text", "Hello <&> all");
    studio.place_in("“Hello <&> all”", [0.0; 2]);
    studio.fill_in("Color", "red");
    studio.click("A countdown");
    studio.fill_in("Countdown", "2031-05-06 07:08");
    studio.save_and_close();

    let config = studio.home.read(CONFIG_PATH);
    assert!(
        ["cut_out = true", "text = \"Hello <&> all\"", "2031-05-06 07:08"].iter().all(|line| config.contains(line)),
        "{config}"
    );
    let at = |now: &str| studio.home.render(&format!("--size 640x360 --set sky.top=black --now {now}"));
    let (before, after) = (at("2031-05-06T07:00:00"), at("2031-05-06T07:08:00"));
    const IVORY: [u8; 3] = [0xff, 0xee, 0xcf];
    let counts = [[0, 0, 255], [255, 0, 0], IVORY].map(|color| count(&before, color));
    assert!(counts.iter().all(|&count| count > 100) && count(&before, [255; 3]) == 0, "{counts:?}");
    assert_ne!(count(&after, IVORY), counts[2], "the countdown has run on");
}

#[test]
fn snow_settles_on_the_marks_made_on_a_photo_at_any_shape_of_screen() {
    let mut studio = Studio::open(&CONFIG.replace("[terrain]\nridges = 0\n", ""));
    // A dark town under a grey sky, with a red shed from 0.6 to 0.8 across and from 0.7 down.
    let town =
        "-size 320x72 xc:gray(40%) -size 320x108 xc:gray(10%) -append ( -size 64x54 xc:darkred ) -geometry +192+126";
    convert(&studio.home, &format!("{town} -composite"), "home.png");
    studio.click("Photo");
    studio.choose_file("Use my photo…", "home.png");
    studio.click("Guess the skyline");
    studio.drag([0.3, 0.6], [0.5, 0.6]);
    studio.click("Pick an area");
    studio.click_at(studio.place_in(SCENE, [0.7, 0.8]));
    studio.click("Rub out");
    studio.drag([0.55, 0.405], [1.0, 0.405]);
    studio.fill_in("Dim", "0.5");
    studio.save_and_close();

    let snow = "--at 12 --set snow.count=3000 --set snow.size=0.001 --set snow.depth=false --set snow.speed=0.5 --set cover.growth=0.2";
    for width in [640, 360] {
        let picture = studio.home.render(&format!("--size {width}x360 {snow}"));
        let at = |x: f32, y: f32| picture[((width as f32 / 2.0 + (x - 0.5) * 640.0) as u32, (y * 360.0) as u32)];
        assert!([[0.4, 0.395], [0.4, 0.595], [0.7, 0.695]].iter().all(|&[x, y]| at(x, y)[2] > 120), "{width}");
        assert!(at(0.7, 0.395)[2] < 100 && is_near(&at(0.7, 0.8), [70, 0, 0]) && is_near(&at(0.4, 0.61), [13; 3]));
    }
}

#[test]
fn it_saves_a_picture_and_a_film_of_the_scene() {
    let studio = Studio::open(CONFIG);
    for (button, name) in [("Picture…", "mine.png"), ("Film…", "mine.mp4")] {
        studio.choose_file(button, name);
        wait_until(name, || {
            studio.home.read("stderr").contains(&format!("saved {}", studio.home.path(name).display()))
        });
    }
    assert!(image::open(studio.home.path("mine.png")).unwrap().width() > 1000);
    assert_eq!(&std::fs::read(studio.home.path("mine.mp4")).unwrap()[4..8], b"ftyp");
}
