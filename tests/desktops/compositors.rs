//! KWin, Mutter and sway, each with its screen in a window on Xvfb.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, MapState};
use x11rb::rust_connection::RustConnection;

use crate::live::{Area, wait_for_rest, wait_for_snow_at};
use crate::session::Session;
use crate::support::{Process, XServer, wait_for, wait_until};

const WHOLE: Area = [0, 0, 800, 600];

pub fn nested(start: impl Fn(&mut Session, &str)) -> (Session, XServer) {
    let (mut session, x) = (Session::new(), XServer::new(800, 600));
    let bus = session.start_bus();
    session.set("DBUS_SYSTEM_BUS_ADDRESS", &bus);
    start(&mut session, &x.display);
    wait_until("the compositor", || session.home.path("wayland-1").exists());
    session.set("WAYLAND_DISPLAY", "wayland-1");
    let server = RustConnection::connect(Some(&x.display)).unwrap().0;
    let is_shown = |window: &u32| {
        let attributes = server.get_window_attributes(*window).unwrap().reply();
        attributes.is_ok_and(|shown| shown.map_state == MapState::VIEWABLE && !shown.override_redirect)
    };
    let windows = || server.query_tree(server.setup().roots[0].root).unwrap().reply().unwrap().children;
    let window = wait_for("its window", || windows().into_iter().find(is_shown));
    x.run(&format!("xdotool windowsize {window} 800 600 windowfocus {window} mousemove 299 300 mousemove 300 300"));
    (session, x)
}

pub fn kwin() -> (Session, XServer) {
    nested(|session, display| {
        session.set("XDG_CURRENT_DESKTOP", "KDE");
        // The installed file asks for a capability, and cannot start where that is withheld. A copy asks for none.
        session.run("cp /usr/bin/kwin_wayland .");
        let screen = format!("--x11-display {display} --width 800 --height 600 --socket wayland-1");
        session.start(&format!(
            "env KWIN_COMPOSE=Q KWIN_WAYLAND_NO_PERMISSION_CHECKS=1 ./kwin_wayland {screen} --no-global-shortcuts"
        ));
        session.wait_for_service("org.freedesktop.ScreenSaver");
    })
}

fn mutter() -> (Session, XServer) {
    nested(|session, display| {
        session.set("XDG_CURRENT_DESKTOP", "GNOME");
        let mutter = "mutter --nested --wayland --no-x11 --wayland-display wayland-1";
        session.start(&format!("env DISPLAY={display} MUTTER_DEBUG_DUMMY_MODE_SPECS=800x600 {mutter}"));
        session.wait_for_service("org.gnome.Mutter.IdleMonitor");
    })
}

fn sway() -> (Session, XServer) {
    nested(|session, display| {
        session.home.write(".config/sway/config", "xwayland disable\nswaybg_command -\n");
        session.set("SWAYSOCK", session.home.path("sway.sock").to_str().unwrap());
        session.start(&format!("env DISPLAY={display} WLR_BACKENDS=x11 WLR_RENDERER=pixman sway"));
    })
}

fn start_saver(session: &Session, x: &XServer) -> Process {
    let saver = Process(session.command("snowhill").spawn().unwrap());
    wait_for_snow_at(x, WHOLE);
    saver
}

#[test]
fn each_shows_snow_that_outlasts_jitter_and_ends_on_input() {
    for desktop in [kwin, mutter, sway] {
        let (session, x) = desktop();
        for input in ["key a", "click 1", "mousemove 320 300 mousemove 340 300"] {
            x.run("xdotool mousemove 300 300");
            let mut saver = start_saver(&session, &x);
            x.run("xdotool mousemove 302 300 mousemove 300 300");
            wait_for_snow_at(&x, WHOLE);
            assert!(saver.is_running());
            x.run(&format!("xdotool {input}"));
            assert!(saver.wait_for_exit().success());
        }
    }
}

#[test]
fn on_each_the_installed_watcher_starts_it_whenever_the_desktop_is_idle() {
    for desktop in [kwin, mutter] {
        let (session, x) = desktop();
        session.install("--after 2");
        assert!(session.command("gio launch .config/autostart/snowhill.desktop").status().unwrap().success());
        for _ in 0..2 {
            let (saver, _) = session.wait_for_saver();
            wait_for_snow_at(&x, WHOLE);
            x.run("xdotool key a");
            session.wait_for_exit_of(saver);
        }
    }
}

#[test]
fn gnomes_own_delay_is_read() {
    let session = Session::new();
    session.run("gsettings set org.gnome.desktop.session idle-delay 100");
    assert!(session.run("snowhill install --desktop gnome").contains("idle --after 1m "));
}

#[test]
fn plasma_keeps_it_away_for_a_film_but_not_for_music() {
    let (mut session, _x) = kwin();
    session.start(&format!("/usr/lib/{}-linux-gnu/libexec/org_kde_powerdevil", std::env::consts::ARCH));
    session.wait_for_service("org.freedesktop.PowerManagement");
    let address = format!("unix:path={}", session.home.path("bus").display());
    let inhibit = |name: &str, path: &str, interface: &str| {
        let player = zbus::block_on(zbus::connection::Builder::address(&*address).build()).unwrap();
        zbus::block_on(player.call_method(Some(name), path, Some(interface), "Inhibit", &("player", "playing")))
            .unwrap();
        player
    };
    let power = "org.freedesktop.PowerManagement";
    let _music = inhibit(power, "/org/freedesktop/PowerManagement/Inhibit", &format!("{power}.Inhibit"));
    let film = inhibit("org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver");
    // PowerDevil takes a few seconds to believe a program.
    let agent = "-d org.kde.Solid.PowerManagement -o /org/kde/Solid/PowerManagement/PolicyAgent";
    let question = format!("gdbus call -e {agent} -m org.kde.Solid.PowerManagement.PolicyAgent.HasInhibition 4");
    wait_until("the film", || session.run(&question).contains("true"));
    session.start("snowhill idle --after 1");
    session.wait_for_words("staying away while a program inhibits idleness");
    assert!(session.savers().is_empty());
    zbus::block_on(film.close()).unwrap();
    session.wait_for_saver();
}

#[test]
fn plasmas_lock_and_sways_end_it() {
    let lock_plasma =
        "gdbus call -e -d org.freedesktop.ScreenSaver -o /ScreenSaver -m org.freedesktop.ScreenSaver.Lock";
    for (desktop, lock) in [(kwin as fn() -> _, lock_plasma), (sway, "swaylock")] {
        let (mut session, x) = desktop();
        let mut saver = start_saver(&session, &x);
        session.start(lock);
        assert!(saver.wait_for_exit().success());
    }
}

#[test]
fn a_saver_behind_the_lock_screen_and_a_hidden_window_draw_nothing() {
    let (mut session, x) = sway();
    let window = session.start("snowhill --windowed");
    wait_for("a window", || session.try_run("swaymsg [app_id=snowhill] fullscreen enable"));
    wait_for_snow_at(&x, WHOLE);
    session.start("swaylock --color ff0000");
    wait_until("the lock screen", || x.screenshot()[(10, 10)].0 == [255, 0, 0]);
    wait_for_rest(window);
    let saver = session.start("snowhill --seed behind");
    session.wait_for_words("seed behind");
    wait_for_rest(saver);
}
