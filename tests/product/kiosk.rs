//! `--kiosk`, and starting the overlay and the wallpaper at login.

use image::{Rgb, RgbImage};

use crate::live::{Work, window_manager};
use crate::support::{Home, XServer, wait_until};

crate::on_both_paths!(a_kiosk_ignores_input_stays_awake_and_reloads_its_config_and_its_pictures);
fn a_kiosk_ignores_input_stays_awake_and_reloads_its_config_and_its_pictures(home: Home) {
    let x = XServer::new(320, 180);
    let _manager = window_manager(&x, &home);
    let work = Work::open(&x);
    let paint = |name: &str, color| RgbImage::from_pixel(8, 8, Rgb(color)).save(home.path(name)).unwrap();
    let show =
        |name: &str| home.write("lobby.toml", format!("preset = 'minimal'\nsnow.count = 0\nsky.image = '{name}'"));
    let wait_for_color =
        |color| wait_until(&format!("{color:?}"), || x.screenshot().pixels().all(|pixel| pixel.0 == color));
    paint("first.png", [255, 0, 0]);
    show("first.png");
    let mut kiosk = home.start(home.snowhill("--kiosk --config lobby.toml").env("DISPLAY", &x.display));
    wait_for_color([255, 0, 0]);

    x.run("xdotool mousemove 10 10 mousemove 200 100 click 1 key a Escape alt+F4 alt+Tab End");
    x.run("xset s 1");
    paint("first.png", [0, 255, 0]);
    wait_for_color([0, 255, 0]);
    let saver = || {
        let root = x11rb::connection::Connection::setup(&work.server).roots[0].root;
        x11rb::protocol::screensaver::query_info(&work.server, root).unwrap().reply().unwrap()
    };
    wait_until("the time for blanking to pass", || saver().ms_since_user_input > 2500);
    assert_ne!(saver().state, u8::from(x11rb::protocol::screensaver::State::ON));

    paint("second.png", [0, 0, 255]);
    show("second.png");
    wait_for_color([0, 0, 255]);
    assert!(kiosk.is_running() && work.keys_typed() == 0);
    x.run("xdotool key ctrl+alt+End");
    assert!(kiosk.wait_for_exit().success());
}

#[test]
fn each_part_is_installed_beside_the_others_and_all_are_uninstalled() {
    let home = Home::new();
    let entry = |name: &str| home.read(&format!(".config/autostart/{name}.desktop"));
    home.succeed("install --desktop gnome --overlay --seed 5");
    home.succeed("install --desktop gnome");
    home.succeed("install --desktop gnome --wallpaper");
    assert!(entry("snowhill-overlay").contains("snowhill overlay --seed 5\n"));
    assert!(entry("snowhill-wallpaper").contains("snowhill wallpaper\n") && entry("snowhill").contains(" idle "));

    home.succeed("install --desktop plasma --wallpaper");
    let plug_in = home.read(".local/share/plasma/wallpapers/org.snowhill.wallpaper/contents/ui/main.qml");
    assert!(plug_in.contains("snowhill wallpaper --plug-in\"\n") && entry("snowhill-wallpaper").is_empty());
    assert!(home.succeed("uninstall").contains("snowhill overlay --stop"));
    assert_eq!(home.path("").read_dir().unwrap().count(), 0);
}
