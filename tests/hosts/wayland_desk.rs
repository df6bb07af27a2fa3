//! The overlay, the wallpaper, the kiosk and a spanned scene on sway, and on a stand-in for Hyprland's socket.

use std::io::{Read, Write};
use std::os::unix::net::UnixListener;

use image::imageops::thumbnail;

use crate::desk::Desk;
use crate::live::{crop, wait_for_rest, wait_for_snow_at, wait_for_snow_in};
use crate::session::Session;
use crate::support::{Process, differing_pixels, wait_for, wait_until};
use crate::wayland::{nested_sway, output, start_sway};

/// With one output, on which windows float.
fn floating_sway() -> Session {
    let session = start_sway(|session| {
        let rules = "output HEADLESS-2 disable\nfor_window [app_id=snowhill] floating enable\nfont monospace 8\n";
        session.home.write(".config/sway/config", session.home.read(".config/sway/config") + rules);
    });
    session.run("swaymsg output HEADLESS-1 mode 640x480");
    session
}

fn title_bar(session: &Session) -> u32 {
    let tree: serde_json::Value = serde_json::from_str(&session.run("swaymsg -r -t get_tree")).unwrap();
    let mut outputs = tree["nodes"].as_array().unwrap().iter();
    outputs.find_map(|output| output["nodes"][0]["floating_nodes"][0]["deco_rect"]["height"].as_u64()).unwrap() as u32
}

#[test]
fn snow_gathers_on_a_window_follows_it_and_falls_when_it_closes() {
    let session = floating_sway();
    let mut desk = Desk { session: &session, screenshot: &|| output(&session, 1), title_bar: 0 };
    let window = desk.open_window();
    desk.title_bar = title_bar(&session);
    drop(window);
    let move_to = |place: &str| drop(session.run(&format!("swaymsg [app_id=snowhill] move position {place}")));
    let overlay = desk.check_that_snow_gathers_follows_and_falls(|| move_to("50 200"), || move_to("380 100"));

    let _film = desk.open_window();
    session.run("swaymsg [app_id=snowhill] fullscreen enable");
    wait_until("a screen with no snow", || output(&session, 1).pixels().all(|pixel| pixel.0 == [0, 128, 0]));
    wait_for_rest(overlay.0.id());
}

#[test]
fn the_desktop_shows_through_and_keeps_its_clicks_and_its_keys() {
    let (session, x, _) = nested_sway();
    let desk = Desk { session: &session, screenshot: &|| x.screenshot(), title_bar: 0 };
    let mut window = desk.open_window();
    session.run("swaymsg focus_follows_mouse no; focus output X11-1; [app_id=snowhill] move container to output X11-2");
    x.run("xdotool mousemove 100 100");
    wait_until("the window", || {
        x.screenshot()[(700, 150)].0 == [0, 128, 0] && x.screenshot()[(200, 150)].0 != [0, 128, 0]
    });
    let _overlay = desk.check_that_the_desktop_shows_through();
    // The click gives it the keyboard, and Esc closes it.
    x.run("xdotool mousemove 700 150 mousemove 701 150 click 1 key Escape");
    assert!(window.wait_for_exit().success());
}

#[test]
fn wallpaper_stays_behind_and_rests_while_it_is_covered() {
    let session = floating_sway();
    let desk = Desk { session: &session, screenshot: &|| output(&session, 1), title_bar: 0 };
    desk.check_that_wallpaper_stays_behind_and_rests(
        || {},
        || drop(session.run("swaymsg [app_id=snowhill] floating disable")),
    );
}

#[test]
fn wallpaper_shows_over_swaybg_whichever_starts_first() {
    let mut session = floating_sway();
    let is_red = |session: &Session| output(session, 1)[(320, 240)].0 == [255, 0, 0];
    session.start("swaybg -c #ff0000");
    wait_until("swaybg", || is_red(&session));
    let wallpaper = session.start("snowhill wallpaper");
    wait_for_snow_in(|| output(&session, 1));
    session.start("swaybg -c #ff0000");
    for _ in 0..3 {
        wait_for_snow_in(|| output(&session, 1));
    }
    crate::live::signal(wallpaper, "TERM");
    wait_until("swaybg again", || is_red(&session));
}

#[test]
fn idle_stays_away_while_a_window_is_full_screen() {
    let mut session = floating_sway();
    let film = Desk { session: &session, screenshot: &|| output(&session, 1), title_bar: 0 }.open_window();
    session.run("swaymsg [app_id=snowhill] fullscreen enable");
    session.start("snowhill idle --after 1");
    session.wait_for_words("staying away while a window is full screen");
    assert_eq!(session.savers().len(), 1, "only the film's window");
    drop(film);
    session.wait_for_saver();
}

#[test]
fn snow_lies_where_a_stand_in_for_hyprland_says_that_a_window_is() {
    const MONITORS: &str = r#"[{"activeWorkspace": {"id": 1}, "specialWorkspace": {"id": 0}}]"#;
    let client = |x: u32, workspace: u32| {
        let place = format!(r#""at": [{x}, 200], "size": [200, 100], "workspace": {{"id": {workspace}}}"#);
        format!(
            r#"{{"address": "0x{x}", "mapped": true, "hidden": false, "floating": true, "fullscreen": 0, {place}}}"#
        )
    };
    let clients = format!("[{}, {}]", client(50, 1), client(350, 2));
    let mut session = floating_sway();
    session.home.write("hypr/one/hyprland.lock", "");
    let socket = UnixListener::bind(session.home.path("hypr/one/.socket.sock")).unwrap();
    std::thread::spawn(move || {
        for mut asker in socket.incoming().flatten() {
            let mut question = [0; 64];
            let length = asker.read(&mut question).unwrap_or_default();
            asker.write_all(if &question[..length] == b"j/clients" { &clients } else { MONITORS }.as_bytes()).ok();
        }
    });
    session.set("SWAYSOCK", "");
    session.set("HYPRLAND_INSTANCE_SIGNATURE", "one");
    let desk = Desk { session: &session, screenshot: &|| output(&session, 1), title_bar: 0 };
    let _overlay = desk.start_overlay();
    wait_until("a pile", || desk.snow_in([70, 194, 160, 3]) > 0.9);
    assert!(desk.snow_in([370, 194, 160, 3]) < 0.3, "that window is on another workspace");
}

#[test]
fn a_scene_spans_outputs_of_unequal_size_and_scale() {
    let mut session = start_sway(|_| {});
    let still = "--seed 1 --set snow.count=0";
    // The desktop is 940x360, and its finer output has two pixels to a unit.
    session.run(&format!("snowhill render {still} --size 1880x720 --out wide.png"));
    let wide = session.picture("cat wide.png");
    session.start(&format!("snowhill {still} --set display.span=true"));
    wait_until("the finer part", || differing_pixels(&output(&session, 2), &crop(&wide, [1280, 0, 600, 400])) == 0);
    let coarser = thumbnail(&crop(&wide, [0, 0, 1280, 720]), 640, 360);
    wait_until("the coarser part", || differing_pixels(&output(&session, 1), &coarser) == 0);
}

#[test]
fn the_kiosk_ends_on_its_chord_alone() {
    let (session, x, _) = nested_sway();
    let mut kiosk = Process(session.command("snowhill --kiosk").spawn().unwrap());
    wait_for_snow_at(&x, [0, 0, 480, 270]);
    x.run("xdotool mousemove 100 100 mousemove 300 200 click 1 key a Escape End ctrl+End");
    wait_for_snow_at(&x, [480, 0, 480, 270]);
    assert!(kiosk.is_running());
    x.run("xdotool key ctrl+alt+End");
    assert!(kiosk.wait_for_exit().success());
}

#[test]
fn sway_starts_the_installed_overlay_and_wallpaper() {
    let session = start_sway(|session| {
        let before = session.home.read(".config/sway/config");
        session.run("snowhill install --desktop sway --overlay --wallpaper");
        session.run("snowhill uninstall");
        assert_eq!(session.home.read(".config/sway/config"), before);
        session.run("snowhill install --desktop sway --overlay");
        session.run("snowhill install --desktop sway --wallpaper");
    });
    wait_for_snow_in(|| output(&session, 1));
    for part in ["overlay", "wallpaper"] {
        let (running, _) = wait_for(part, || session.savers().into_iter().find(|(_, words)| words[1] == part));
        wait_until("its end", || {
            session.try_run(&format!("snowhill {part} --stop"));
            session.savers().iter().all(|(pid, _)| *pid != running)
        });
    }
}
