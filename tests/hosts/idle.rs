//! `snowhill idle` on plain X11 and under Mutter.

use x11rb::protocol::screensaver::ConnectionExt;
use x11rb::rust_connection::RustConnection;

use crate::live::wait_for_snow_at;
use crate::session::Session;
use crate::support::{Process, wait_until};

const WHOLE: [u32; 4] = [0, 0, 480, 270];
const STAYING_AWAY: &str = "staying away while a program inhibits idleness";

/// Stand-ins for the services of desktops that are too large to start here. Each says that a film is playing.
struct SessionManager;
struct PowerManager;
struct Logind;

#[zbus::interface(name = "org.gnome.SessionManager")]
impl SessionManager {
    fn is_inhibited(&self, flags: u32) -> bool {
        flags & 8 != 0
    }
}

#[zbus::interface(name = "org.freedesktop.PowerManagement.Inhibit")]
impl PowerManager {
    fn has_inhibit(&self) -> bool {
        true
    }
}

#[zbus::interface(name = "org.freedesktop.login1.Manager")]
impl Logind {
    #[zbus(property)]
    fn block_inhibited(&self) -> &str {
        "sleep:idle"
    }
}

/// PowerDevil's flags for what a program holds off: sleep, and with a film the screen's darkening too.
const MUSIC: u32 = 1;
pub const FILM: u32 = 5;

struct PowerDevil(u32);
struct Locker;

#[zbus::interface(name = "org.kde.Solid.PowerManagement.PolicyAgent")]
impl PowerDevil {
    fn has_inhibition(&self, kinds: u32) -> bool {
        self.0 & kinds != 0
    }
}

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl Locker {
    fn get_active(&self) -> bool {
        true
    }
}

pub fn plasma_playing(bus: &str, playing: u32) -> zbus::Connection {
    serve(bus, "org.kde.Solid.PowerManagement", "/org/kde/Solid/PowerManagement/PolicyAgent", PowerDevil(playing))
}

fn power_manager(bus: &str) -> zbus::Connection {
    serve(bus, "org.freedesktop.PowerManagement", "/org/freedesktop/PowerManagement/Inhibit", PowerManager)
}

fn serve(bus: &str, name: &str, path: &str, service: impl zbus::object_server::Interface) -> zbus::Connection {
    zbus::block_on(zbus::connection::Builder::address(bus).name(name).serve_at(path, service).build()).unwrap()
}

fn gnome_film(bus: &str) -> zbus::Connection {
    serve(bus, "org.gnome.SessionManager", "/org/gnome/SessionManager", SessionManager)
}

/// Starts the watcher during a film, and expects the saver only after it.
pub fn watch_film(session: &mut Session, end_film: impl FnOnce()) {
    session.start("snowhill idle --after 1 --stats");
    session.wait_for_words(STAYING_AWAY);
    assert!(session.savers().is_empty() && !session.log().contains("seed"));
    end_film();
    session.wait_for_saver();
}

#[test]
fn the_autostart_entry_starts_one_saver_each_time_x11_is_idle() {
    let (session, x) = Session::on_xvfb(480, 270);
    session.install("--desktop x11 --after 2");
    session.run("desktop-file-validate .config/autostart/snowhill.desktop");
    let launched = session.command("gio launch .config/autostart/snowhill.desktop").status();
    assert!(launched.unwrap().success());
    for _ in 0..2 {
        let (saver, _) = session.wait_for_saver();
        wait_for_snow_at(&x, WHOLE);
        session.wait_for_awkward_seed();
        assert!(session.try_run("snowhill idle").is_none() && session.savers().len() == 1);
        x.run("xdotool key a");
        session.wait_for_exit_of(saver);
    }
}

#[test]
fn the_watcher_waits_for_its_time_and_ends_with_the_x_server() {
    let (session, x) = Session::on_xvfb(480, 270);
    let mut watcher = Process(session.command("snowhill idle --after 1h").spawn().unwrap());
    session.wait_for_words("waiting for 1h of idleness, as told by the X server");
    crate::live::wait_for_rest(watcher.0.id());
    assert!(session.savers().is_empty());
    drop(x);
    assert_eq!(watcher.wait_for_exit().code(), Some(1));
}

#[test]
fn it_stays_away_while_a_player_suspends_the_x_servers_saver() {
    let (mut session, x) = Session::on_xvfb(480, 270);
    let player = RustConnection::connect(Some(&x.display)).unwrap().0;
    player.screensaver_suspend(1).unwrap().check().unwrap();
    watch_film(&mut session, || player.screensaver_suspend(0).unwrap().check().unwrap());
}

#[test]
fn it_stays_away_while_a_service_on_the_bus_inhibits_idleness() {
    let plasma = |bus: &str| plasma_playing(bus, FILM);
    let logind = |bus: &str| serve(bus, "org.freedesktop.login1", "/org/freedesktop/login1", Logind);
    for start_film in [gnome_film, power_manager, plasma, logind] {
        let (mut session, _x) = Session::on_xvfb(480, 270);
        let bus = session.start_bus();
        session.set("DBUS_SYSTEM_BUS_ADDRESS", &bus);
        let film = start_film(&bus);
        watch_film(&mut session, || zbus::block_on(film.close()).unwrap());
    }
}

#[test]
fn music_on_plasma_does_not_keep_it_away_and_a_locked_screen_does() {
    let (mut session, _x) = Session::on_xvfb(480, 270);
    let bus = session.start_bus();
    let _music = (plasma_playing(&bus, MUSIC), power_manager(&bus));
    session.start("snowhill idle --after 1");
    let (saver, _) = session.wait_for_saver();
    let _lock = serve(&bus, "org.freedesktop.ScreenSaver", "/ScreenSaver", Locker);
    session.wait_for_exit_of(saver);
    session.wait_for_words("staying away while the screen is locked");
}

#[test]
fn under_mutter_it_waits_out_a_film_and_then_draws() {
    let mut session = Session::new();
    let bus = session.start_bus();
    session.set("DBUS_SYSTEM_BUS_ADDRESS", &bus);
    session.start("mutter --headless --wayland --no-x11 --sm-disable --virtual-monitor 480x270");
    session.wait_for_service("org.gnome.Mutter.IdleMonitor");
    wait_until("its socket", || session.home.path("wayland-0").exists());
    session.set("WAYLAND_DISPLAY", "wayland-0");
    let film = gnome_film(&bus);
    watch_film(&mut session, || zbus::block_on(film.close()).unwrap());
    session.wait_for_words("as told by Mutter");
    // Frames only keep coming while the compositor shows them.
    wait_until("frames", || session.log().matches("fps=").count() >= 2);
}
