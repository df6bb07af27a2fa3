//! A tiling window manager, and its locker.

use crate::live::{Work, wait_for_snow_at};
use crate::session::Session;
use crate::support::{Process, XServer, wait_for, wait_until};

const MONITORS: [[u32; 4]; 2] = [[0, 0, 480, 270], [480, 0, 480, 270]];

fn start_i3() -> (Session, XServer, Work) {
    let (mut session, x) = Session::on_xvfb(960, 270);
    x.run("xrandr --setmonitor left 480/127x270/71+0+0 screen");
    x.run("xrandr --setmonitor right 480/127x270/71+480+0 none");
    x.run("xdotool mousemove 100 100");
    session.home.write(".config/i3/config", "# i3 config file (v4)\nfont pango:monospace 8\n");
    session.start("i3");
    wait_for("i3", || session.try_run("i3-msg nop"));
    let work = Work::open(&x);
    wait_until("the focus", || work.has_focus());
    (session, x, work)
}

fn start_saver(session: &Session, x: &XServer) -> Process {
    let saver = Process(session.command("snowhill").spawn().unwrap());
    MONITORS.into_iter().for_each(|monitor| drop(wait_for_snow_at(x, monitor)));
    saver
}

#[test]
fn it_covers_both_monitors_over_a_tiled_or_full_screen_window_which_gets_no_key() {
    let (session, x, work) = start_i3();
    for layout in ["disable", "enable"] {
        session.run(&format!("i3-msg fullscreen {layout}"));
        let mut saver = start_saver(&session, &x);
        assert!(saver.is_running());
        x.run("xdotool key a");
        assert!(saver.wait_for_exit().success() && work.keys_typed() == 0);
        x.run("xdotool key b");
        wait_until("typing to reach the window again", || work.keys_typed() == 1);
    }
}

#[test]
fn a_pointer_that_i3_moves_does_not_end_it() {
    let (session, x, _work) = start_i3();
    let mut saver = start_saver(&session, &x);
    session.run("i3-msg focus output right");
    assert!(x.run("xdotool getmouselocation").starts_with(b"x:720 "));
    (0..5).for_each(|_| drop(wait_for_snow_at(&x, MONITORS[1])));
    assert!(saver.is_running());
}

#[test]
fn a_locker_that_starts_over_it_locks() {
    let (session, x, work) = start_i3();
    let mut saver = start_saver(&session, &x);
    let mut locker = Process(session.command("i3lock --nofork --color=ff0000 --no-unlock-indicator").spawn().unwrap());
    assert!(saver.wait_for_exit().success());
    x.run("xdotool key a");
    assert!(x.screenshot().pixels().all(|pixel| pixel.0 == [255, 0, 0]));
    assert!(locker.is_running() && work.keys_typed() == 0);
}
