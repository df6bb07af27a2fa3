//! The overlay and the wallpaper on KWin, in Plasma and on Mutter.

use crate::compositors::{kwin, nested};
use crate::desk::Desk;
use crate::live::{wait_for_rest, wait_for_snow_at};
use crate::session::Session;
use crate::support::{wait_for, wait_until};

const SCRIPTING: &str = "gdbus call -e -d org.kde.KWin -o /Scripting -m org.kde.kwin.Scripting";
const MAXIMISE: &str = "window.setMaximize(true, true)";

/// Has KWin do something to the test's window.
fn with_the_window(session: &Session, statement: &str) {
    let each = "for (const window of workspace.windowList()) if (window.caption.startsWith('snowhill:'))";
    let script = session.home.write("act.js", format!("{each} {statement};"));
    session.run(&format!("{SCRIPTING}.unloadScript act"));
    session.run(&format!("{SCRIPTING}.loadScript {} act", script.display()));
    session.run(&format!("{SCRIPTING}.start"));
}

fn libexec(program: &str) -> String {
    format!("/usr/lib/{}-linux-gnu/libexec/{program}", std::env::consts::ARCH)
}

#[test]
fn on_kwin_snow_gathers_on_a_window_follows_it_and_falls_when_it_closes() {
    let (session, x) = kwin();
    x.run("xdotool mousemove 790 10");
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 };
    let move_to = |place: &str| {
        with_the_window(
            &session,
            &format!("{{ window.noBorder = true; window.frameGeometry = {{ {place}, width: 200, height: 100 }} }}"),
        );
    };
    let mut overlay =
        desk.check_that_snow_gathers_follows_and_falls(|| move_to("x: 50, y: 200"), || move_to("x: 380, y: 100"));
    session.run("snowhill overlay --stop");
    assert!(overlay.wait_for_exit().success());
    assert!(session.run(&format!("{SCRIPTING}.isScriptLoaded snowhill-overlay")).contains("false"));
}

#[test]
fn on_kwin_the_desktop_shows_through_keeps_its_input_and_stops_the_snow_when_locked() {
    let (session, x) = kwin();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 };
    let mut window = desk.open_window();
    with_the_window(&session, "workspace.activeWindow = null");
    let overlay = desk.check_that_the_desktop_shows_through();
    // The click gives it the keyboard, and Esc closes it.
    x.run("xdotool mousemove 400 310 click 1 key Escape");
    assert!(window.wait_for_exit().success());
    session.run("gdbus call -e -d org.freedesktop.ScreenSaver -o /ScreenSaver -m org.freedesktop.ScreenSaver.Lock");
    wait_for_rest(overlay.0.id());
}

#[test]
fn on_kwin_wallpaper_stays_behind_and_rests_while_it_is_covered() {
    let (session, x) = kwin();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 };
    desk.check_that_wallpaper_stays_behind_and_rests(|| {}, || with_the_window(&session, MAXIMISE));
}

#[test]
fn plasmas_plug_in_shows_on_the_lock_screen_and_the_desktop_and_rests_while_covered() {
    let (mut session, x) = kwin();
    session.install("--wallpaper");
    session.set("QT_QUICK_BACKEND", "software");
    session.set("QT_QPA_PLATFORM", "wayland");
    session.home.write(".config/kscreenlockerrc", "[Greeter]\nWallpaperPlugin=org.snowhill.wallpaper\n");
    let (sky, greeter) = ([0, 0, 800, 60], format!("{} --testing", libexec("kscreenlocker_greet")));
    let greeter = crate::support::Process(session.command(&greeter).spawn().unwrap());
    wait_for_snow_at(&x, sky);
    session.wait_for_awkward_seed();
    let (first, _) = session.wait_for_saver();
    drop(greeter);
    session.wait_for_exit_of(first);

    session.start(&libexec("kactivitymanagerd"));
    session.wait_for_service("org.kde.ActivityManager");
    session.start("plasmashell");
    let choose = "gdbus call -e -d org.kde.plasmashell -o /PlasmaShell -m org.kde.PlasmaShell.evaluateScript";
    let (wallpaper, _) = wait_for("the plug-in", || {
        session.try_run(&format!("{choose} desktops()[0].wallpaperPlugin=`org.snowhill.wallpaper`"));
        session.savers().pop()
    });
    wait_for_snow_at(&x, sky);
    let window = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 }.open_window();
    with_the_window(&session, MAXIMISE);
    wait_for_rest(wallpaper);
    drop(window);
    wait_for_snow_at(&x, sky);
}

#[test]
fn on_mutter_the_overlay_goes_through_xwayland_and_the_wallpaper_is_refused() {
    let (mut session, x) = nested(|session, display| {
        let mutter = "mutter --nested --wayland --wayland-display wayland-1";
        session.start(&format!("env DISPLAY={display} MUTTER_DEBUG_DUMMY_MODE_SPECS=800x600 {mutter} "));
        session.wait_for_service("org.gnome.Mutter.IdleMonitor");
    });
    let is_authority = |path: &std::path::PathBuf| path.to_string_lossy().contains("Xwaylandauth");
    let authority = session.home.path("").read_dir().unwrap().map(|file| file.unwrap().path()).find(is_authority);
    session.set("XAUTHORITY", authority.unwrap().to_str().unwrap());
    // Mutter takes the lowest free number for its public display, and notes its process in that one's lock.
    let mutter = session.pid_of("mutter").to_string();
    let is_mutters =
        |number: &u32| std::fs::read_to_string(format!("/tmp/.X{number}-lock")).is_ok_and(|pid| pid.trim() == mutter);
    session.set("DISPLAY", &format!(":{}", (0..64).find(is_mutters).unwrap()));

    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 };
    assert_eq!(desk.start("snowhill wallpaper").wait_for_exit().code(), Some(1));
    session.wait_for_words("no layer shell");
    let mut window = desk.open_window();
    let still = || Some(x.screenshot()).filter(|before| *before == x.screenshot());
    wait_for("the window to have opened", still);
    let _overlay = desk.check_that_the_desktop_shows_through();
    let [left, top, width, _] = desk.window().unwrap();
    let (across, down) = (left + width - 18, top - 18);
    // That is the button that closes it.
    x.run(&format!("xdotool mousemove {} {down} mousemove {across} {down} click 1", across - 1));
    assert!(window.wait_for_exit().success());
    wait_until("snow on the bottom of the screen", || desk.snow_in([0, 599, 800, 1]) > 0.2);
}
