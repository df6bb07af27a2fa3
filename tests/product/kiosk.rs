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
fn a_kiosk_keeps_its_picture_through_bad_saves_and_takes_the_next_good_one() {
    let (home, x) = (Home::new(), XServer::new(160, 90));
    const CONFIG: &str = ".config/snowhill/config.toml";
    let png = |color| {
        RgbImage::from_pixel(16, 9, Rgb(color)).save(home.path("made.png")).unwrap();
        std::fs::read(home.path("made.png")).unwrap()
    };
    // Its one fault is there from the start, and holds nothing up.
    let config = |image: &str| format!("preset = 'minimal'\nsnow.count = 0\nwind.speed = 'x'\nsky.image = '~/{image}'");
    let shows = |color| x.screenshot().pixels().all(|pixel| pixel.0 == color);
    let is_refused = |save: &dyn Fn(), color| {
        let refusals = || home.read("stderr").matches("keeping the last good config").count();
        let before = refusals();
        save();
        wait_until("the refusal", || refusals() > before);
        assert!(shows(color));
    };
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    home.write("a.png", png(red));
    home.write(CONFIG, config("a.png"));
    let _kiosk = home.start(home.snowhill("--kiosk").env("DISPLAY", &x.display));
    wait_until("the photo", || shows(red));
    is_refused(&|| drop(home.write("a.png", &png(green)[..40])), red);
    is_refused(&|| drop(home.write(CONFIG, config("a.png").trim_end_matches('\''))), red);
    is_refused(&|| drop(home.write(CONFIG, config("mistyped.png"))), red);
    is_refused(&|| std::fs::remove_file(home.path(CONFIG)).unwrap(), red);

    home.write("slides/trip/a.png", png(green));
    home.write(CONFIG, config("slides"));
    wait_until("the slide", || shows(green));
    let replace = || {
        std::fs::remove_file(home.path("slides/trip/a.png")).unwrap();
        home.write("slides/trip/b.png", &png(blue)[..40]);
    };
    is_refused(&replace, green);
    home.write("slides/trip/b.png", png(blue));
    wait_until("the slide that was written slowly", || shows(blue));
}

#[test]
fn a_slideshow_goes_on_under_a_seed_and_stays_out_of_the_recent_landscapes() {
    let (home, x) = (Home::new(), XServer::new(160, 90));
    RgbImage::new(16, 9).save(home.write("slides/a.png", "")).unwrap();
    let slides = "--preset minimal --seed 1 --set sky.image=slides";
    assert!(!home.succeed(&format!("config show {slides}")).contains("renew = \"never\""));
    let _kiosk = home.start(home.snowhill(&format!("--kiosk {slides} --set scene.renew=2")).env("DISPLAY", &x.display));
    wait_until("two slides", || home.read("stderr").matches("seed ").count() >= 2);
    assert_eq!(home.read(".local/state/snowhill/seeds.txt"), "");
}

#[test]
fn a_bad_flag_stops_every_live_mode() {
    for mode in ["", "--kiosk", "wallpaper", "overlay"] {
        assert!(Home::new().refuse(&format!("{mode} --set snow.count=many")).contains("snow.count"));
    }
}

#[test]
fn uninstall_stops_the_idle_watcher() {
    let (home, x) = (Home::new(), XServer::new(160, 90));
    home.succeed("install --desktop x11");
    let mut watcher = home.start(home.snowhill("idle --after 1h").env("DISPLAY", &x.display));
    wait_until("the watcher", || home.read("stderr").contains("waiting for"));
    assert!(home.succeed("uninstall --dry-run").contains("would stop snowhill idle") && watcher.is_running());
    assert!(home.succeed("uninstall").contains("stopped snowhill idle"));
    watcher.wait_for_exit();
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
    home.succeed("uninstall");
    assert_eq!(home.path("").read_dir().unwrap().count(), 0);
}
