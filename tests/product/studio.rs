//! The studio on a real X server, driven by pointer and key events.

use std::process::Command;

use image::{Rgb, RgbImage};

use crate::support::{Home, Process, XServer, wait_until};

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

/// Places in the window, which fills a screen of 1280x720.
const BRIGHTNESS_FIELD: [u32; 2] = [1200, 595];
const SCENE_CORNER: [f32; 2] = [16.0, 96.0];
const SCENE_SIZE: [f32; 2] = [848.0, 477.0];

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
        let process = home.start(home.snowhill("studio").env("DISPLAY", &x.display).env("WINIT_X11_SCALE_FACTOR", "1"));
        let studio = Self { process, x, home };
        studio.wait_for_color(HOLLOW, [255; 3]);
        studio.x.run("xdotool search --name studio windowfocus --sync");
        studio
    }

    fn click(&self, [x, y]: [u32; 2]) {
        self.x.run(&format!("xdotool mousemove {x} {y} click 1"));
    }

    fn keys(&self, keys: &str) {
        self.x.run(&format!("xdotool key {keys}"));
    }

    fn halve_the_brightness(&self) {
        self.click(BRIGHTNESS_FIELD);
        self.keys("ctrl+a 0 period 5 Return");
        self.wait_for_color(HOLLOW, [128; 3]);
    }

    fn draw_the_cup(&self) {
        self.keys("ctrl+4");
        CUP.iter().chain(&CUP[..1]).for_each(|point| self.click(in_window(*point)));
    }

    #[track_caller]
    fn wait_for_color(&self, place: [f32; 2], color: [u8; 3]) {
        let [x, y] = in_window(place);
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

fn in_window(place: [f32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| (SCENE_CORNER[axis] + place[axis] * SCENE_SIZE[axis]) as u32)
}

fn is_near(pixel: &Rgb<u8>, color: [u8; 3]) -> bool {
    pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 24)
}

fn render(home: &Home) -> RgbImage {
    assert!(home.snowhill("render --size 320x180 --out frame.png").output().unwrap().status.success());
    image::open(home.path("frame.png")).unwrap().into_rgb8()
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
