//! Several X11 monitors, which Xvfb lacks and Xorg's dummy driver has.

use image::RgbImage;

use crate::live::{crop, is_black, is_same_landscape, wait_for_snow_in};
use crate::session::Session;
use crate::support::{differing_pixels, wait_until};

const XORG: &str = r#"
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 32768
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    DefaultDepth 24
EndSection
"#;

/// With two monitors of 480x270, side by side.
fn on_xorg() -> Session {
    let mut session = Session::new();
    session.home.write("xorg.conf", XORG);
    session.home.write("xorg.conf.d/none.conf", "");
    let arguments = "-displayfd 1 -config xorg.conf -configdir xorg.conf.d -logfile xorg.log -nolisten tcp -noreset";
    let number = session.start_server(&format!("/usr/lib/xorg/Xorg {arguments} -novtswitch -sharevts"));
    session.set("DISPLAY", &format!(":{number}"));
    session.run("xrandr --newmode small 9 480 488 496 512 270 272 274 290");
    session.run("xrandr --addmode DUMMY0 small");
    session.run("xrandr --addmode DUMMY1 small");
    session.run("xrandr --fb 960x270 --output DUMMY0 --mode small --primary --output DUMMY1 --mode small --pos 480x0");
    session
}

fn monitor(session: &Session, index: u32) -> RgbImage {
    crop(&session.picture("import -silent -window root png:-"), [480 * index, 0, 480, 270])
}

#[test]
fn each_monitor_has_its_own_landscape_and_the_first_has_the_seeds() {
    for has_window_manager in [false, true] {
        let mut session = on_xorg();
        if has_window_manager {
            session.start("openbox --sm-disable");
            wait_until("the window manager", || session.run("xprop -root _NET_SUPPORTING_WM_CHECK").contains("0x"));
        }
        session.run("snowhill render --seed 1 --size 480x270 --out seed.png");
        session.start("snowhill --seed 1");
        let [first, second] = [0, 1].map(|index| wait_for_snow_in(|| monitor(&session, index)));
        assert!(is_same_landscape(&first, &session.picture("cat seed.png")) && !is_same_landscape(&first, &second));
    }
}

#[test]
fn a_monitor_that_is_not_chosen_is_black() {
    let mut session = on_xorg();
    session.run("xsetroot -solid white");
    session.start("snowhill --set display.monitors=[\"dummy1\"]");
    wait_for_snow_in(|| monitor(&session, 1));
    wait_until("a black monitor", || is_black(&monitor(&session, 0)));
}

#[test]
fn mirrored_monitors_get_snow_whichever_is_chosen() {
    for number in [1, 2] {
        let mut session = on_xorg();
        session.run("xrandr --output DUMMY1 --same-as DUMMY0");
        session.start(&format!("snowhill --set display.monitors=[{number}]"));
        wait_for_snow_in(|| monitor(&session, 0));
    }
}

#[test]
fn a_monitor_that_is_switched_on_later_is_covered() {
    let mut session = on_xorg();
    session.run("xrandr --output DUMMY1 --off");
    session.start("snowhill");
    wait_for_snow_in(|| monitor(&session, 0));
    session.run("xrandr --output DUMMY1 --mode small --pos 480x0");
    wait_for_snow_in(|| monitor(&session, 1));
    assert!(session.run("snowhill doctor").contains("2 DUMMY1: 480x270 at 480,0, 61 Hz"));
}

#[test]
fn two_spanned_monitors_match_one_wide_render() {
    let mut session = on_xorg();
    let both = |session: &Session| session.picture("import -silent -window root png:-");
    let still = "seed = 1\npreset = 'classic'\n[display]\nspan = true\nfps = 15\n[snow]\n";
    session.home.write(".config/snowhill/config.toml", format!("{still}count = 0"));
    session.run("snowhill render --size 960x270 --out wide.png");
    let wide = session.picture("cat wide.png");
    session.start("snowhill --kiosk");
    wait_until("the wide render", || differing_pixels(&both(&session), &wide) == 0);

    // One engine draws both, so flakes lie across the border.
    session.home.write(".config/snowhill/config.toml", format!("{still}size = 0.1\ncount = 100"));
    wait_until("a flake on both monitors", || {
        let now = both(&session);
        let is_flake = |x, y| now[(x, y)][0] > wide[(x, y)][0].saturating_add(100);
        let [left, right] = [479, 480].map(|x| (0..270).filter(|&y| is_flake(x, y)).collect::<Vec<_>>());
        left.len() > 20 && left.iter().filter(|y| right.contains(y)).count() > left.len() * 2 / 3
    });
}
