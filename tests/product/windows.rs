//! The full-screen saver and the window, on a real X server.

use crate::live::{
    Area, PLAIN, is_black, is_same_landscape, wait_for_rest, wait_for_snow_at, wait_for_snow_in, window_manager,
};
use crate::support::{Home, Process, XServer, wait_for, wait_until};

#[test]
fn the_saver_shows_moving_snow_survives_jitter_and_ends_on_a_key() {
    let (home, x) = (Home::new(), XServer::new(640, 360));
    x.run("xdotool mousemove 300 200");
    let mut saver = home.start(home.snowhill("--seed 7").env("DISPLAY", &x.display));
    x.wait_for_moving_snow();
    x.run("xdotool mousemove 302 200 mousemove 300 202 mousemove 298 199 mousemove 300 200");
    x.wait_for_moving_snow();
    assert!(saver.is_running());
    x.run("xdotool key a");
    assert!(saver.wait_for_exit().success());
    assert!(
        home.read("stderr").contains("seed 7") && home.read(".local/state/snowhill/snowhill.log").contains("seed 7")
    );
}

const WHOLE: Area = [0, 0, 480, 270];

fn start(home: &Home, x: &XServer, arguments: &str) -> Process {
    home.start(home.snowhill(&format!("{PLAIN} {arguments}")).env("DISPLAY", &x.display))
}

/// Asks until it gets an answer, as a window cannot be found or read while it is being mapped.
fn ask(x: &XServer, program: &str, arguments: &str) -> Vec<u8> {
    let mut command = std::process::Command::new(program);
    command.args(arguments.split(' ')).env("DISPLAY", &x.display);
    wait_for(program, || Some(command.output().unwrap()).filter(|output| output.status.success())).stdout
}

fn the_window(x: &XServer) -> String {
    String::from_utf8(ask(x, "xdotool", "search --onlyvisible --class snowhill")).unwrap().trim().to_owned()
}

fn each_input_ends_the_saver(home: &Home, x: &XServer) {
    let slow_drag = "mousemove_relative 1 0 ".repeat(12);
    for input in ["key Shift_L", "click 1", "click 5", &slow_drag] {
        x.run("xdotool mousemove 200 100 keydown Return");
        let mut saver = start(home, x, "");
        wait_for_snow_at(x, WHOLE);
        // The server repeats a key that has been down for long enough.
        wait_for_snow_at(x, WHOLE);
        x.run("xdotool keyup Return mousemove 202 100 mousemove 200 102 mousemove 200 100");
        wait_for_snow_at(x, WHOLE);
        assert!(saver.is_running(), "it ended before {input}");
        x.run(&format!("xdotool {input}"));
        assert!(saver.wait_for_exit().success());
    }
}

fn server_with_quick_repeat() -> XServer {
    let x = XServer::new(480, 270);
    x.run("xset r rate 50 50");
    x
}

#[test]
fn a_key_click_scroll_or_slow_drag_ends_the_saver_and_the_key_that_started_it_does_not() {
    each_input_ends_the_saver(&Home::new(), &server_with_quick_repeat());
}

#[test]
fn the_same_input_ends_it_under_a_window_manager() {
    let (home, x) = (Home::new(), server_with_quick_repeat());
    let _manager = window_manager(&x, &home);
    each_input_ends_the_saver(&home, &x);
}

#[test]
fn gl_presents_too() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let mut command = home.snowhill(PLAIN);
    let _saver = home.start(command.env("DISPLAY", &x.display).env("WGPU_BACKEND", "gl").env("RUST_LOG", "snowhill"));
    wait_for_snow_at(&x, WHOLE);
    assert!(home.read("stderr").contains("(Gl)"), "{}", home.read("stderr"));
}

#[test]
fn a_second_saver_leaves_the_display_to_the_first() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let mut first = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    assert!(start(&home, &x, "").wait_for_exit().success());
    assert!(home.read("stderr").contains("already showing") && first.is_running());
}

#[test]
fn a_bad_config_is_logged_and_the_saver_runs_all_the_same() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    home.write(".config/snowhill/config.toml", "seed = 12\n[snow]\ncount = -3\n[sky]\nimage = \"gone.png\"\n");
    for mode in ["", "--root"] {
        home.write(".local/state/snowhill/snowhill.log", "");
        let _saver = start(&home, &x, mode);
        wait_for_snow_at(&x, WHOLE);
        let log = home.read(".local/state/snowhill/snowhill.log");
        assert!(["config.toml:3: snow.count", "gone.png", "seed 12"].iter().all(|part| log.contains(part)), "{log}");
    }
}

#[test]
fn the_window_resizes_goes_full_screen_rests_when_minimised_and_closes_on_escape() {
    let (home, x) = (Home::new(), XServer::new(640, 360));
    let _manager = window_manager(&x, &home);
    let mut program = start(&home, &x, "--windowed --size 320x180");
    let window = the_window(&x);
    let wait_for_size = |size| {
        let capture = || image::load_from_memory(&ask(&x, "import", &format!("-silent -window {window} png:-")));
        wait_until("the new size", || wait_for_snow_in(|| capture().unwrap().into_rgb8()).dimensions() == size);
    };
    wait_for_size((320, 180));
    x.run(&format!("xdotool key a click 1 windowmove {window} 0 0 windowsize {window} 500 200"));
    wait_for_size((500, 200));
    x.run("xdotool key F11");
    wait_for_size((640, 360));
    x.run("xdotool key F11");
    wait_for_size((500, 200));
    x.run(&format!("xdotool windowminimize --sync {window}"));
    wait_for_rest(program.0.id());
    x.run(&format!("xdotool windowactivate --sync {window}"));
    wait_for_size((500, 200));
    x.run("xdotool key Escape");
    assert!(program.wait_for_exit().success());
}

#[test]
fn the_window_survives_sizes_from_one_pixel_to_past_the_largest_texture() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let mut program = start(&home, &x, "--windowed --size 480x270 --seed 7 --stats");
    let (window, first) = (the_window(&x), wait_for_snow_at(&x, WHOLE));
    for size in ["1 1", "7680 2160", "17000 40", "40 17000", "480 270"] {
        x.run(&format!("xdotool windowsize --sync {window} {size}"));
        // The first of these lines may count frames of the size before.
        let lines = home.read("stderr").matches("fps=").count();
        wait_until("more frames", || home.read("stderr").matches("fps=").count() >= lines + 2);
    }
    assert!(is_same_landscape(&first, &wait_for_snow_at(&x, WHOLE)) && program.is_running());
    assert!(!home.read("stderr").contains("warning"), "{}", home.read("stderr"));
}

#[test]
fn the_window_reloads_a_linked_config_saved_by_renaming_and_keeps_the_last_good_one() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let real = home.write("dotfiles/snow.toml", "seed = 1\n");
    std::os::unix::fs::symlink(&real, home.path("link.toml")).unwrap();
    let save = |text: &str| std::fs::rename(home.write("dotfiles/new", text), &real).unwrap();
    let wait_for_words = |words: &str| wait_until(words, || home.read("stderr").contains(words));
    let _program = start(&home, &x, "--windowed --size 480x270 --config link.toml");
    let first = wait_for_snow_at(&x, WHOLE);

    save("seed = 2\n");
    wait_for_words("seed 2");
    let second = wait_for("another landscape", || {
        Some(wait_for_snow_at(&x, WHOLE)).filter(|now| !is_same_landscape(now, &first))
    });
    save("seed = 3\n[display]\nbrightness = 0\nfps = \"many\"\n");
    wait_for_words("keeping the last good config");
    assert!(home.read("stderr").contains("link.toml:4: display.fps"));
    assert!(is_same_landscape(&wait_for_snow_at(&x, WHOLE), &second));
    save("seed = 2\n[display]\nbrightness = 0\n");
    wait_until("the picture to go dark", || is_black(&x.screenshot()));
}

#[test]
fn the_arrows_step_through_landscapes_the_title_names_them_and_k_keeps_one() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    home.write("mine.toml", "# Mine\n[snow]\ncount = 900\n");
    let _program = start(&home, &x, "--windowed --size 480x270 --config mine.toml");
    let (window, first) = (the_window(&x), wait_for_snow_at(&x, WHOLE));
    let title = || String::from_utf8(ask(&x, "xdotool", &format!("getwindowname {window}"))).unwrap().trim().to_owned();
    let first_title = title();
    let title_after = |key: &str| {
        let before = title();
        x.run(&format!("xdotool windowfocus --sync {window} key {key}"));
        wait_for("another title", || Some(title()).filter(|title| *title != before))
    };
    let second_title = title_after("Right");
    let seed = second_title.strip_prefix("snowhill: seed ").unwrap();
    wait_until("the next landscape", || home.read("stderr").contains(&format!("seed {seed}")));
    assert_eq!(title_after("Left"), first_title);
    wait_until("the first landscape", || home.read("stderr").matches(&first_title["snowhill: ".len()..]).count() == 2);
    wait_until("its picture", || is_same_landscape(&first, &wait_for_snow_at(&x, WHOLE)));
    assert_eq!(title_after("Right"), second_title);
    assert_eq!(title_after("k"), format!("{second_title} (kept)"));
    assert_eq!(home.read("mine.toml"), format!("seed = \"{seed}\"\n# Mine\n[snow]\ncount = 900\n"));
}

#[test]
fn no_display_gives_one_message_and_status_1() {
    for mode in ["", "--windowed", "--root", "--window-id 5", "idle"] {
        let home = Home::new();
        let mut command = home.snowhill(mode);
        let output = command.env("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=none").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{mode}: {message}");
        assert!(message.contains("DISPLAY"), "{mode}: {message}");
    }
}

#[test]
fn no_adapter_gives_one_message_and_status_1() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    for mode in ["", "--windowed"] {
        let output = home.snowhill(mode).env("DISPLAY", &x.display).env("WGPU_BACKEND", "metal").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{mode}: {message}");
        assert!(message.contains("no usable graphics adapter") && message.contains("driver"), "{mode}: {message}");
    }
}

#[test]
fn losing_the_x_server_gives_a_message_and_status_1() {
    for (mode, backend) in [("", "vulkan"), ("--windowed --size 480x270", "gl"), ("--root", "vulkan"), ("--root", "gl")]
    {
        let (home, x) = (Home::new(), XServer::new(480, 270));
        let mut command = home.snowhill(&format!("{PLAIN} {mode}"));
        let mut program = home.start(command.env("DISPLAY", &x.display).env("WGPU_BACKEND", backend));
        wait_for_snow_at(&x, WHOLE);
        drop(x);
        let (status, message) = (program.wait_for_exit(), home.read("stderr"));
        assert_eq!(status.code(), Some(1), "{mode}: {message}");
        assert!(message.contains("lost the connection") && !message.contains("panic"), "{mode}: {message}");
    }
}
