//! Xfce's own screensaver.

use crate::live::wait_for_snow_at;
use crate::session::Session;
use crate::support::wait_until;

#[test]
fn xfce_shows_the_theme_that_install_writes_until_a_key() {
    let (mut session, x) = Session::on_xvfb(640, 360);
    session.set("XDG_CURRENT_DESKTOP", "XFCE");
    let bus = session.start_bus();
    session.set("DBUS_SYSTEM_BUS_ADDRESS", &bus);
    session.start(&format!("/usr/lib/{}-linux-gnu/xfce4/xfconf/xfconfd", std::env::consts::ARCH));
    session.wait_for_service("org.xfce.Xfconf");
    for setting in [
        "/saver/mode -t int -s 2",
        "/saver/themes/list -t string -s screensavers-snowhill --force-array",
        "/lock/enabled -t bool -s false",
    ] {
        session.run(&format!("xfconf-query -c xfce4-screensaver --create -p {setting}"));
    }
    session.install("--desktop xfce");
    session.start("xfce4-screensaver");
    session.wait_for_service("org.xfce.ScreenSaver");
    assert!(session.run("snowhill install --dry-run").starts_with("desktop: Xfce"));
    session.run("xfce4-screensaver-command --activate");
    wait_for_snow_at(&x, [0, 0, 640, 360]);
    session.wait_for_awkward_seed();
    x.run("xdotool key a");
    wait_until("the saver to end", || session.savers().is_empty());
}
