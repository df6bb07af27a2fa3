//! The full-screen saver, on a real X server.

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus};

use crate::live::{
    Area, PLAIN, Work, crop, is_black, is_same_landscape, signal, start, wait_for_rest, wait_for_snow_at,
    window_manager,
};
use crate::support::{Home, XServer, wait_until};

const WHOLE: Area = [0, 0, 480, 270];

crate::on_both_paths!(the_saver_shows_moving_snow_survives_jitter_and_ends_on_a_key);
fn the_saver_shows_moving_snow_survives_jitter_and_ends_on_a_key(home: Home) {
    let x = XServer::new(640, 360);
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
fn it_takes_the_keyboard_from_old_and_new_windows_and_gives_it_back() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let _manager = window_manager(&x, &home);
    let work = Work::open(&x);
    wait_until("the focus", || work.has_focus());
    let saver = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    assert!(!work.has_focus());
    signal(saver.0.id(), "TERM");
    wait_until("the focus to come back", || work.has_focus());
    drop(saver);

    let mut saver = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    let newcomer = Work::open(&x);
    x.run(&format!("xdotool windowfocus {}", newcomer.window));
    wait_until("the saver to take it again", || !newcomer.has_focus());
    wait_for_snow_at(&x, WHOLE);
    x.run("xdotool key a");
    assert!(saver.wait_for_exit().success() && newcomer.has_focus());
    assert_eq!(work.keys_typed() + newcomer.keys_typed(), 0);
}

#[test]
fn it_covers_an_open_menu_and_movement_still_ends_it() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let _manager = window_manager(&x, &home);
    x.run("xdotool mousemove 100 50 click 3");
    wait_until("the menu", || !is_black(&x.screenshot()));
    let mut saver = start(&home, &x, "--seed 7 --set snow.count=0");
    let expected = home.render(&format!("{PLAIN} --seed 7 --set snow.count=0 --size 480x270"));
    wait_until("nothing but the picture", || crate::support::differing_pixels(&x.screenshot(), &expected) == 0);
    x.run("xdotool mousemove_relative 30 30");
    assert!(saver.wait_for_exit().success());
}

#[test]
fn a_locker_can_grab_the_input_and_the_saver_then_ends() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let Work { server, window } = Work::open(&x);
    let mut saver = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    let mode = GrabMode::ASYNC;
    let pointer = server.grab_pointer(false, window, 0_u32.into(), mode, mode, 0_u32, 0_u32, CURRENT_TIME).unwrap();
    let keyboard = server.grab_keyboard(false, window, CURRENT_TIME, mode, mode).unwrap();
    assert_eq!([pointer.reply().unwrap().status, keyboard.reply().unwrap().status], [GrabStatus::SUCCESS; 2]);
    assert!(saver.wait_for_exit().success());
}

crate::on_both_paths!(monitors_that_come_and_go_are_covered_and_the_others_snow_on);
fn monitors_that_come_and_go_are_covered_and_the_others_snow_on(home: Home) {
    let x = XServer::new(960, 270);
    let _manager = window_manager(&x, &home);
    x.run("xrandr --setmonitor left 480/127x270/71+0+0 screen");
    let mut saver = start(&home, &x, "--seed 7");
    let left = wait_for_snow_at(&x, WHOLE);
    x.run("xrandr --setmonitor right 480/127x270/71+480+0 none");
    assert!(!is_same_landscape(&left, &wait_for_snow_at(&x, [480, 0, 480, 270])));
    let report = home.snowhill("doctor").env("DISPLAY", &x.display).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&report).contains("2 right: 480x270 at 480,0"));
    x.run("xrandr --delmonitor right");
    wait_until("the cover to go", || is_black(&crop(&x.screenshot(), [480, 0, 480, 270])));
    wait_for_snow_at(&x, WHOLE);
    assert!(saver.is_running() && home.read("stderr").matches("seed 7\n").count() == 1, "{}", home.read("stderr"));
}

#[test]
fn screens_of_any_depth_get_the_same_landscape_with_or_without_shared_memory() {
    let home = Home::new();
    let expected = home.render(&format!("{PLAIN} --seed 7 --size 480x270"));
    for screen in ["16", "30", "24 -extension MIT-SHM"] {
        for mode in ["", "--root"] {
            let x = XServer::with(&format!("-screen 0 480x270x{screen}"));
            let _saver = start(&home, &x, &format!("--seed 7 {mode}"));
            assert!(is_same_landscape(&expected, &wait_for_snow_at(&x, WHOLE)), "{screen} {mode}");
        }
    }
}

crate::on_both_paths!(it_rests_while_the_server_blanks_the_screen);
fn it_rests_while_the_server_blanks_the_screen(home: Home) {
    let x = XServer::new(480, 270);
    let saver = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    x.run("xset s activate");
    wait_for_rest(saver.0.id());
    x.run("xset s reset");
    wait_for_snow_at(&x, WHOLE);
}

#[test]
fn the_screen_is_covered_and_a_key_ends_it_before_heavy_scenery_is_ready() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let point = |index: u32| {
        let (angle, radius) = (f64::from(index) / 1e4 * std::f64::consts::TAU, f64::from(900 + index % 2 * 100));
        [radius * angle.cos(), radius * angle.sin()]
    };
    home.write("star.json", serde_json::json!({ "star": (0..10_000).map(point).collect::<Vec<_>>() }).to_string());
    home.write("heavy.toml", "[[scenery]]\nfile = \"star.json\"\nshape = \"star\"\n".repeat(256));
    x.run("xsetroot -solid white");
    let mut saver = start(&home, &x, "--config heavy.toml");
    wait_until("a black screen", || is_black(&x.screenshot()));
    x.run("xdotool key a");
    assert!(saver.wait_for_exit().success());
    assert_eq!(home.read("stderr"), "");
}

#[test]
fn a_log_that_cannot_be_written_is_mentioned_once_and_by_the_doctor() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    home.write(".local/state/snowhill", "a file in the folder's place");
    home.write(".config/snowhill/config.toml", "sead = 1");
    let _saver = start(&home, &x, "");
    wait_for_snow_at(&x, WHOLE);
    assert_eq!(home.read("stderr").matches("cannot write the log").count(), 1);
    assert!(home.succeed("doctor").contains("cannot write the log"));
}
