//! A headless sway with two outputs of different scale.

use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

use crate::live::{is_black, is_same_landscape, wait_for_rest, wait_for_snow_at, wait_for_snow_in};
use crate::session::Session;
use crate::support::{Process, XServer, differing_pixels, wait_for, wait_until};

const SWAY: &str = "xwayland disable
swaybg_command -
output HEADLESS-1 mode 640x360 position 0 0
output HEADLESS-2 mode 600x400 position 640 0 scale 2
output HEADLESS-3 mode 480x270 position 940 0
output X11-1 mode 480x270 position 0 0
output X11-2 mode 480x270 position 480 0
";

pub fn start_sway(prepare: impl Fn(&Session)) -> Session {
    start_sway_on(Session::new(), "WLR_BACKENDS=headless WLR_HEADLESS_OUTPUTS=2", prepare)
}

fn start_sway_on(mut session: Session, backend: &str, prepare: impl Fn(&Session)) -> Session {
    session.home.write(".config/sway/config", SWAY);
    prepare(&session);
    session.set("SWAYSOCK", session.home.path("sway.sock").to_str().unwrap());
    session.start(&format!("env {backend} WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 sway"));
    wait_for("sway", || session.try_run("swaymsg -t get_outputs"));
    session.set("WAYLAND_DISPLAY", "wayland-1");
    session
}

pub fn output(session: &Session, number: u32) -> RgbImage {
    session.picture(&format!("grim -l 0 -o HEADLESS-{number} -"))
}

/// The keyboard exists only while wtype runs, and a key that comes before the saver has taken it up is lost.
fn end_with_a_key(session: &Session, saver: u32) {
    wait_until("a key to end the saver", || {
        session.run("wtype -s 300 a");
        session.savers().iter().all(|(pid, _)| *pid != saver)
    });
}

#[test]
fn every_output_gets_snow_even_one_added_later_and_a_key_ends_it() {
    let mut session = start_sway(|_| {});
    let saver = session.start("snowhill --seed 1");
    let [first, second] = [1, 2].map(|number| wait_for_snow_in(|| output(&session, number)));
    assert!(!is_same_landscape(&first, &second));
    session.run("swaymsg create_output");
    wait_for_snow_in(|| output(&session, 3));
    end_with_a_key(&session, saver);
}

/// A sway whose outputs are X11 windows, side by side. Unlike a headless one it has a pointer, and can lose an output.
pub fn nested_sway() -> (Session, XServer, impl FnOnce()) {
    let (session, x) = Session::on_xvfb(960, 270);
    let server = RustConnection::connect(Some(&x.display)).unwrap().0;
    // sway only uses these if they exist when it starts.
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (protocols, delete) = (atom("WM_PROTOCOLS"), atom("WM_DELETE_WINDOW"));
    let session = start_sway_on(session, "WLR_BACKENDS=x11 WLR_X11_OUTPUTS=2", |_| {});
    let [_, second]: [u32; 2] = wait_for("sway's windows", || {
        server.query_tree(server.setup().roots[0].root).unwrap().reply().unwrap().children.try_into().ok()
    });
    x.run(&format!("xdotool windowmove {second} 480 0"));
    let close = ClientMessageEvent::new(32, second, protocols, [delete, 0, 0, 0, 0]);
    (session, x, move || server.send_event(false, second, EventMask::NO_EVENT, close).unwrap().check().unwrap())
}

#[test]
fn an_output_that_is_removed_does_no_harm() {
    let (mut session, x, unplug_second) = nested_sway();
    let saver = session.start("snowhill --seed 1");
    let [first, _] = [0, 480].map(|left| wait_for_snow_at(&x, [left, 0, 480, 270]));
    unplug_second();
    wait_until("one output", || !session.run("swaymsg -r -t get_outputs").contains("X11-2"));
    wait_until("the first landscape", || is_same_landscape(&first, &wait_for_snow_at(&x, [0, 0, 480, 270])));
    assert_eq!(session.wait_for_saver().0, saver);
    assert_eq!(session.log().matches("seed 1\n").count(), 1, "the snow started afresh");
    end_with_a_key(&session, saver);
}

#[test]
fn a_click_a_scroll_or_a_slow_drag_ends_it_and_jitter_does_not() {
    let (session, x, _) = nested_sway();
    for input in ["click 1", "click 5", &"mousemove_relative 1 0 ".repeat(12)] {
        x.run("xdotool mousemove 199 100 mousemove 200 100");
        let mut saver = Process(session.command("snowhill").spawn().unwrap());
        [0, 480].into_iter().for_each(|left| drop(wait_for_snow_at(&x, [left, 0, 480, 270])));
        x.run("xdotool mousemove 202 100 mousemove 200 102 mousemove 200 100");
        wait_for_snow_at(&x, [0, 0, 480, 270]);
        assert!(saver.is_running());
        x.run(&format!("xdotool {input}"));
        assert!(saver.wait_for_exit().success());
    }
}

#[test]
fn the_scaled_output_is_drawn_pixel_for_pixel() {
    let mut session = start_sway(|_| {});
    let still = "--seed 1 --set snow.count=0 --set display.monitors=[2]";
    session.run(&format!("snowhill render {still} --size 600x400 --out sharp.png"));
    let sharp = session.picture("cat sharp.png");
    session.start(&format!("snowhill {still}"));
    wait_until("the rendered picture", || differing_pixels(&output(&session, 2), &sharp) == 0);
}

#[test]
fn it_covers_a_full_screen_window_and_any_workspace_and_leaves_them_as_they_were() {
    for backend in ["vulkan", "gl"] {
        let mut session = start_sway(|_| {});
        session.start("snowhill --windowed --set display.brightness=0");
        wait_for("a window", || session.try_run("swaymsg [app_id=snowhill] fullscreen enable"));
        let layout = || session.run("swaymsg -r -t get_tree").matches(r#""fullscreen_mode": 1"#).count();
        wait_until("its black picture", || is_black(&output(&session, 1)));
        let before = layout();
        let saver = Process(session.command(&format!("env WGPU_BACKEND={backend} snowhill")).spawn().unwrap());
        wait_for_snow_in(|| output(&session, 1));
        session.run("swaymsg workspace elsewhere");
        (0..3).for_each(|_| drop(wait_for_snow_in(|| output(&session, 1))));
        session.run("swaymsg workspace 1");
        end_with_a_key(&session, saver.0.id());
        assert_eq!(layout(), before);
        assert!(!session.log().contains("starting again"), "{}", session.log());
    }
}

#[test]
fn a_window_on_a_hidden_workspace_rests() {
    let mut session = start_sway(|_| {});
    let program = session.start("snowhill --windowed");
    wait_for("a window", || session.try_run("swaymsg [app_id=snowhill] fullscreen enable"));
    wait_for_snow_in(|| output(&session, 1));
    session.run("swaymsg workspace elsewhere");
    wait_for_rest(program);
    session.run("swaymsg workspace 1");
    wait_for_snow_in(|| output(&session, 1));
}

#[test]
fn a_locker_that_starts_meanwhile_locks() {
    let (session, x, _) = nested_sway();
    let mut saver = Process(session.command("snowhill").spawn().unwrap());
    wait_for_snow_at(&x, [0, 0, 480, 270]);
    // It returns once the screen is locked. This sway leaves the saver on top until a key.
    assert!(session.command("swaylock --daemonize --color ff0000").status().unwrap().success());
    x.run("xdotool key a");
    assert!(saver.wait_for_exit().success());
    wait_until("the lock screen", || x.screenshot()[(10, 10)].0 == [255, 0, 0]);
}

#[test]
fn it_waits_out_a_film_that_only_the_bus_knows_of() {
    let mut session = start_sway(|_| {});
    let film = crate::idle::plasma_playing(&session.start_bus(), crate::idle::FILM);
    crate::idle::watch_film(&mut session, || zbus::block_on(film.close()).unwrap());
}

#[test]
fn jitter_does_not_end_a_saver_that_the_watcher_started_and_input_that_it_missed_does() {
    let (mut session, x, _) = nested_sway();
    x.run("xdotool mousemove 199 100 mousemove 200 100");
    session.start("snowhill idle --after 1 --stats");
    let (saver, _) = session.wait_for_saver();
    wait_for_snow_at(&x, [0, 0, 480, 270]);
    x.run("xdotool mousemove 202 100 mousemove 200 100");
    let seconds = session.log().matches("fps=").count();
    wait_until("the jitter to be long past", || session.log().matches("fps=").count() > seconds + 10);
    assert_eq!(session.wait_for_saver().0, saver);
    // sway keeps a key that it has a binding for.
    session.run("swaymsg bindsym F5 nop");
    x.run("xdotool key F5");
    session.wait_for_exit_of(saver);
}

#[test]
fn once_installed_sway_starts_the_saver_each_time_it_is_idle() {
    let session = start_sway(|session| session.install("--desktop sway --after 2"));
    for _ in 0..2 {
        let (saver, _) = session.wait_for_saver();
        wait_for_snow_in(|| output(&session, 1));
        session.wait_for_awkward_seed();
        assert!(session.try_run("snowhill idle").is_none() && session.savers().len() == 1);
        session.wait_for_words("already watching");
        end_with_a_key(&session, saver);
    }
}
