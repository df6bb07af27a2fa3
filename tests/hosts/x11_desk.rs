//! The overlay and the wallpaper under Openbox, with picom and without.

use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use crate::desk::Desk;
use crate::live::{Work, crop, signal, wait_for_rest, wait_for_snow_at};
use crate::session::Session;
use crate::support::{Home, XServer, differing_pixels, wait_until};

/// Of Openbox's default theme, with its border.
const TITLE_BAR: u32 = 20;
const THE_WINDOW: &str = "xdotool search --name snowhill:";

fn openbox() -> (Session, XServer) {
    openbox_in(Session::new())
}

fn openbox_in(mut session: Session) -> (Session, XServer) {
    let x = XServer::new(640, 480);
    session.set("DISPLAY", &x.display);
    session.start("openbox --sm-disable");
    wait_until("the window manager", || session.run("xprop -root _NET_WORKAREA").contains('='));
    (session, x)
}

/// With the compositor's process.
fn with_picom() -> (Session, XServer, u32) {
    picom_in(Session::new())
}

fn picom_in(session: Session) -> (Session, XServer, u32) {
    let (mut session, x) = openbox_in(session);
    session.run("hsetroot -solid #203060");
    let picom = session.start("picom --backend xrender --config /dev/null --log-level debug");
    // It announces itself to the server a moment before it draws anything.
    session.wait_for_words("Screen redirected");
    (session, x, picom)
}

#[test]
fn snow_gathers_on_a_window_follows_it_and_falls_when_it_closes() {
    let (session, x, _) = with_picom();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
    let move_to = |place: &str| drop(x.run(&format!("{THE_WINDOW} windowmove {place}")));
    let mut overlay = desk.check_that_snow_gathers_follows_and_falls(|| move_to("50 200"), || move_to("380 100"));

    assert!(session.try_run("snowhill overlay").is_some() && session.log().contains("already showing"));
    session.run("snowhill overlay --stop");
    assert!(overlay.wait_for_exit().success());
}

#[test]
fn the_overlay_works_on_a_card_with_a_see_through_swapchain_or_without() {
    // Before version 25, Mesa's software driver shows nothing in such a swapchain.
    let newer_driver = std::env::var("LAVAPIPE_25").expect("scripts/test-hosts says where Mesa 25's lavapipe is");
    for (name, value) in [("VK_ICD_FILENAMES", newer_driver.as_str()), ("CARD_ALPHA", "opaque")] {
        let (mut session, x, _) = picom_in(Session::in_home(Home::with_a_card()));
        session.set(name, value);
        session.set("RUST_LOG", "snowhill=debug");
        let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
        let move_to = |place: &str| drop(x.run(&format!("{THE_WINDOW} windowmove {place}")));
        desk.check_that_snow_gathers_follows_and_falls(|| move_to("50 200"), || move_to("380 100"));
        assert!(session.log().contains("drawing with Pretend card") && !session.log().contains("warning"));
    }
}

#[test]
fn a_window_sheds_its_snow_when_it_is_shaken_or_minimised() {
    let (session, x, _) = with_picom();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
    let (_window, _overlay) = (desk.open_window(), desk.start_overlay());
    let pile = desk.wait_for_pile();
    let shake = "windowmove --relative %1 30 0 sleep 0.15 windowmove --relative %1 -30 0 sleep 0.15 ";
    wait_until("a shake to shed it", || {
        x.run(&format!("{THE_WINDOW} {}", shake.replace("%1 -", "-- %1 -").repeat(3)));
        desk.snow_in(pile) < 0.5
    });
    let pile = desk.wait_for_pile();
    x.run(&format!("{THE_WINDOW} windowminimize"));
    wait_until("the pile to be gone", || desk.snow_in(pile) < 0.2);
}

#[test]
fn the_desktop_shows_through_and_keeps_its_clicks_its_keys_and_its_focus() {
    let (session, x, _) = with_picom();
    let work = Work::open(&x);
    let input = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS | EventMask::BUTTON_PRESS);
    work.server.change_window_attributes(work.window, &input).unwrap().check().unwrap();
    wait_until("the focus", || work.has_focus());
    wait_until("the background", || x.screenshot()[(0, 0)].0 == [0x20, 0x30, 0x60]);
    let listed = session.run("xprop -root _NET_CLIENT_LIST");
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
    let _overlay = desk.check_that_the_desktop_shows_through();

    assert!(work.has_focus() && session.run("xprop -root _NET_CLIENT_LIST") == listed);
    x.run(&format!("xdotool mousemove --window {} 50 50 click 1", work.window));
    wait_until("the click", || {
        matches!(x11rb::connection::Connection::poll_for_event(&work.server), Ok(Some(Event::ButtonPress(_))))
    });
    x.run("xdotool key a");
    wait_until("the key", || work.keys_typed() == 1);
}

#[test]
fn the_overlay_stands_back_from_a_full_screen_window_a_locker_and_a_dark_display() {
    let (session, x, _) = with_picom();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
    let (window, overlay) = (desk.open_window(), desk.start_overlay());
    let wait_for_flakes = || {
        let before = x.screenshot();
        wait_until("flakes", || {
            differing_pixels(&crop(&x.screenshot(), [0, 0, 640, 80]), &crop(&before, [0, 0, 640, 80])) > 50
        });
    };
    let wait_for_nothing_but = |color: [u8; 3]| {
        wait_until("a screen with no snow", || x.screenshot().pixels().all(|pixel| pixel.0 == color));
        wait_for_rest(overlay.0.id());
    };
    desk.wait_for_pile();
    x.run("wmctrl -r snowhill: -b add,fullscreen");
    wait_for_nothing_but([0, 128, 0]);
    drop(window);

    let locker = desk.start("i3lock -n -u -c ff0000");
    wait_for_nothing_but([255, 0, 0]);
    drop(locker);
    wait_until("the desktop", || desk.snow_in([0, 474, 640, 3]) > 0.5);
    wait_for_flakes();

    x.run("xset s activate");
    wait_for_rest(overlay.0.id());
    x.run("xset s reset");
    wait_until("the desktop", || desk.snow_in([0, 474, 640, 3]) > 0.5);
    wait_for_flakes();
}

#[test]
fn the_overlay_waits_for_a_compositor_and_comes_back_with_it() {
    let (mut session, x) = openbox();
    session.run("hsetroot -solid #203060");
    let snowy = || x.screenshot().pixels().filter(|pixel| pixel.0 != [0x20, 0x30, 0x60]).count();
    session.start("snowhill overlay");
    for round in 1..=2 {
        wait_until("its word", || session.log().matches("no compositor is running").count() == round);
        session.run("hsetroot -solid #203060");
        wait_until("the bare desktop", || snowy() == 0);
        let picom = session.start("picom --backend xrender --config /dev/null");
        wait_until("flakes", || (300..30_000).contains(&snowy()));
        assert!(session.run("snowhill doctor").contains("blur-background-exclude"));
        signal(picom, "KILL");
    }
}

#[test]
fn wallpaper_leaves_conky_in_sight_and_the_desktop_its_menu() {
    let (mut session, x) = openbox();
    let conky = "conky.config = { own_window = true, own_window_type = 'desktop', own_window_colour = 'ff0000', \
        alignment = 'top_left', gap_x = 20, gap_y = 20, minimum_width = 120, minimum_height = 60 }\nconky.text = ''";
    session.home.write("conky.conf", conky);
    session.start("conky -c conky.conf");
    let shows_conky = || x.screenshot()[(80, 60)].0 == [255, 0, 0];
    wait_until("conky", shows_conky);
    session.start("snowhill wallpaper");
    wait_for_snow_at(&x, [200, 0, 440, 480]);
    wait_until("conky again", shows_conky);

    x.run("xdotool mousemove 300 100 click 2");
    let is_menu = |pixel: &&image::Rgb<u8>| pixel.0.iter().all(|&level| level > 190);
    wait_until("the menu", || crop(&x.screenshot(), [305, 105, 60, 40]).pixels().filter(is_menu).count() > 800);
}

#[test]
fn wallpaper_stays_behind_and_rests_while_it_is_covered() {
    for (session, x) in
        [openbox, || Some(with_picom()).map(|(session, x, _)| (session, x)).unwrap()].map(|start| start())
    {
        let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: TITLE_BAR };
        let maximise = || drop(x.run("wmctrl -r snowhill: -b add,maximized_vert,maximized_horz"));
        desk.check_that_wallpaper_stays_behind_and_rests(|| {}, maximise);
    }
}

#[test]
fn on_a_desktop_the_root_flag_gives_wallpaper_that_rests_under_a_file_manager() {
    let (mut session, x, _) = with_picom();
    let wallpaper = session.start("snowhill --root");
    wait_for_snow_at(&x, [0, 0, 640, 480]);
    let icons = Work::open(&x);
    let set_type = "-f _NET_WM_WINDOW_TYPE 32a -set _NET_WM_WINDOW_TYPE _NET_WM_WINDOW_TYPE_DESKTOP";
    wait_until("a window in front", || crop(&x.screenshot(), [300, 220, 40, 40]).iter().all(|&level| level == 0));
    x.run(&format!("xdotool windowunmap --sync {}", icons.window));
    x.run(&format!("xprop -id {} {set_type}", icons.window));
    x.run(&format!("xdotool windowmap --sync {0} windowmove {0} 0 0 windowsize {0} 640 480", icons.window));
    wait_for_rest(wallpaper);
}
