//! The ordinary window, and what every mode does without a display or an adapter.

use crate::live::{
    Area, PLAIN, crop, is_black, is_same_landscape, start, wait_for_rest, wait_for_snow_at, wait_for_snow_in,
    window_manager,
};
use crate::support::{Home, XServer, wait_for, wait_until};

const WHOLE: Area = [0, 0, 480, 270];

/// Asks until it gets an answer, as a window cannot be found or read while it is being mapped.
fn ask(x: &XServer, program: &str, arguments: &str) -> Vec<u8> {
    let mut command = std::process::Command::new(program);
    command.args(arguments.split(' ')).env("DISPLAY", &x.display);
    wait_for(program, || Some(command.output().unwrap()).filter(|output| output.status.success())).stdout
}

fn the_window(x: &XServer) -> String {
    String::from_utf8(ask(x, "xdotool", "search --onlyvisible --class snowhill")).unwrap().trim().to_owned()
}

crate::on_both_paths!(the_window_resizes_goes_full_screen_rests_when_minimised_and_closes_on_escape);
fn the_window_resizes_goes_full_screen_rests_when_minimised_and_closes_on_escape(home: Home) {
    let x = XServer::new(640, 360);
    let _manager = window_manager(&x, &home);
    let mut program = start(&home, &x, "--windowed --size 320x180");
    let window = the_window(&x);
    let wait_for_size = |size| {
        let capture = || image::load_from_memory(&ask(&x, "import", &format!("-silent -window {window} png:-")));
        wait_until("the new size", || wait_for_snow_in(|| capture().unwrap().into_rgb8()).dimensions() == size);
    };
    wait_for_size((320, 180));
    x.run(&format!("xdotool key a click 1 windowmove {window} 0 0 windowsize {window} 500 200"));
    wait_for_size((500, 200));
    x.run("xdotool key F11");
    wait_for_size((640, 360));
    x.run("xdotool key F11");
    wait_for_size((500, 200));
    x.run(&format!("xdotool windowminimize --sync {window}"));
    wait_for_rest(program.0.id());
    x.run(&format!("xdotool windowactivate --sync {window}"));
    wait_for_size((500, 200));
    x.run("xdotool key Escape");
    assert!(program.wait_for_exit().success());
}

#[test]
fn the_window_survives_sizes_from_one_pixel_to_past_the_largest_texture() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let mut program = start(&home, &x, "--windowed --size 480x270 --seed 7 --stats");
    let (window, first) = (the_window(&x), wait_for_snow_at(&x, WHOLE));
    for size in ["1 1", "7680 2160", "17000 40", "40 17000", "480 270"] {
        x.run(&format!("xdotool windowsize --sync {window} {size}"));
        // The first of these lines may count frames of the size before.
        let lines = home.read("stderr").matches("fps=").count();
        wait_until("more frames", || home.read("stderr").matches("fps=").count() >= lines + 2);
    }
    assert!(is_same_landscape(&first, &wait_for_snow_at(&x, WHOLE)) && program.is_running());
    assert!(!home.read("stderr").contains("warning"), "{}", home.read("stderr"));
}

crate::on_both_paths!(the_window_reloads_a_linked_config_saved_by_renaming_and_keeps_the_last_good_one);
fn the_window_reloads_a_linked_config_saved_by_renaming_and_keeps_the_last_good_one(home: Home) {
    let x = XServer::new(480, 270);
    let real = home.write("dotfiles/snow.toml", "seed = 1\n");
    std::os::unix::fs::symlink(&real, home.path("link.toml")).unwrap();
    let save = |text: &str| std::fs::rename(home.write("dotfiles/new", text), &real).unwrap();
    let wait_for_words = |words: &str| wait_until(words, || home.read("stderr").contains(words));
    let _program = start(&home, &x, "--windowed --size 480x270 --config link.toml");
    let first = wait_for_snow_at(&x, WHOLE);

    save("seed = 2\n");
    wait_for_words("seed 2");
    let second = wait_for("another landscape", || {
        Some(wait_for_snow_at(&x, WHOLE)).filter(|now| !is_same_landscape(now, &first))
    });
    save("seed = 3\n[display]\nbrightness = 0\nfps = \"many\"\n");
    wait_for_words("keeping the last good config");
    assert!(home.read("stderr").contains("link.toml:4: display.fps"));
    let is_amber = |pixel: &&image::Rgb<u8>| pixel[0] > 150 && pixel[2] < pixel[0] - 50;
    wait_until("the fault in the window", || {
        crop(&x.screenshot(), [0, 0, 480, 50]).pixels().filter(is_amber).count() > 100
    });
    let land = |picture| crop(picture, [0, 90, 480, 180]);
    assert!(is_same_landscape(&land(&wait_for_snow_at(&x, WHOLE)), &land(&second)));
    save("seed = 2\n[display]\nbrightness = 0\n");
    wait_until("the picture to go dark", || is_black(&x.screenshot()));
}

crate::on_both_paths!(the_arrows_step_through_landscapes_the_title_names_them_and_k_keeps_one);
fn the_arrows_step_through_landscapes_the_title_names_them_and_k_keeps_one(home: Home) {
    let x = XServer::new(480, 270);
    home.write("mine.toml", "# Mine\n[snow]\ncount = 900\n");
    let _program = start(&home, &x, "--windowed --size 480x270 --config mine.toml");
    let (window, first) = (the_window(&x), wait_for_snow_at(&x, WHOLE));
    let title = || String::from_utf8(ask(&x, "xdotool", &format!("getwindowname {window}"))).unwrap().trim().to_owned();
    let first_title = title();
    let title_after = |key: &str| {
        let before = title();
        x.run(&format!("xdotool windowfocus --sync {window} key {key}"));
        wait_for("another title", || Some(title()).filter(|title| *title != before))
    };
    let second_title = title_after("Right");
    let seed = second_title.strip_prefix("snowhill: seed ").unwrap();
    wait_until("the next landscape", || home.read("stderr").contains(&format!("seed {seed}")));
    assert_eq!(title_after("Left"), first_title);
    wait_until("the first landscape", || home.read("stderr").matches(&first_title["snowhill: ".len()..]).count() == 2);
    wait_until("its picture", || is_same_landscape(&first, &wait_for_snow_at(&x, WHOLE)));
    assert_eq!(title_after("Right"), second_title);
    assert_eq!(title_after("k"), format!("{second_title} (kept)"));
    assert_eq!(home.read("mine.toml"), format!("seed = \"{seed}\"\n# Mine\n[snow]\ncount = 900\n"));
}

#[test]
fn no_display_gives_one_message_and_status_1() {
    for mode in ["", "--windowed", "--root", "--window-id 5", "idle"] {
        let home = Home::new();
        let output = home.snowhill(mode).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{mode}: {message}");
        assert!(message.contains("DISPLAY"), "{mode}: {message}");
    }
}

#[test]
fn no_adapter_gives_one_message_and_status_1() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    for mode in ["", "--windowed"] {
        let output = home.snowhill(mode).env("DISPLAY", &x.display).env("WGPU_BACKEND", "metal").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{mode}: {message}");
        assert!(message.contains("no usable graphics adapter") && message.contains("driver"), "{mode}: {message}");
    }
}

#[test]
fn losing_the_x_server_gives_a_message_and_status_1() {
    for (mode, backend) in [("", "vulkan"), ("--windowed --size 480x270", "gl"), ("--root", "vulkan"), ("--root", "gl")]
    {
        let (home, x) = (Home::new(), XServer::new(480, 270));
        let mut command = home.snowhill(&format!("{PLAIN} {mode}"));
        let mut program = home.start(command.env("DISPLAY", &x.display).env("WGPU_BACKEND", backend));
        wait_for_snow_at(&x, WHOLE);
        drop(x);
        let (status, message) = (program.wait_for_exit(), home.read("stderr"));
        assert_eq!(status.code(), Some(1), "{mode}: {message}");
        assert!(message.contains("lost the connection") && !message.contains("panic"), "{mode}: {message}");
    }
}

#[test]
fn a_named_adapter_draws_with_no_later_api_loaded_and_a_wrong_name_is_a_warning() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    home.write("mine.toml", "[display]\nadapter = \"(vulkan)\"\n");
    let mut command = home.snowhill(&format!("{PLAIN} --windowed --size 480x270 --config mine.toml"));
    let program = home.start(command.env("DISPLAY", &x.display).env("RUST_LOG", "snowhill"));
    wait_for_snow_at(&x, WHOLE);
    assert!(!std::fs::read_to_string(format!("/proc/{}/maps", program.0.id())).unwrap().contains("libEGL"));
    for (name, words) in [("(gl)", "(Gl)"), ("Voodoo", "none called \"Voodoo\" works")] {
        home.write("mine.toml", format!("[display]\nadapter = \"{name}\"\n"));
        wait_until(words, || home.read("stderr").contains(words));
        wait_for_snow_at(&x, WHOLE);
    }
}

#[test]
fn thinning_the_snow_is_said_once() {
    let (home, x) = (Home::new(), XServer::new(480, 270));
    let _program = start(&home, &x, "--windowed --stats --set snow.count=2000000 --set display.fps=1000");
    wait_until("the notice", || home.read("stderr").contains("display.adaptive"));
    let seconds = home.read("stderr").matches("fps=").count();
    wait_until("more frames", || home.read("stderr").matches("fps=").count() > seconds + 1);
    assert_eq!(home.read("stderr").matches("display.adaptive").count(), 1);
}
