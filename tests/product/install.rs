//! `install`, `uninstall` and `doctor`, in a home that has been lived in.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::support::Home;

const DESKTOPS: [&str; 8] = ["xscreensaver", "mate", "xfce", "gnome", "plasma", "sway", "wayland", "x11"];
const XSCREENSAVER: &[u8] =
    b"# caf\xe9\ntimeout:\t0:10:00\nselected:\t1\nprograms:\t\\\n\t\tmaze --root \\n\\\n- GL: \tgears --root \\n\\\n\n\nlock:\tTrue\n";

fn lived_in() -> Home {
    let home = Home::new();
    let real = home.write("dotfiles/xscreensaver", XSCREENSAVER);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(real, home.path(".xscreensaver")).unwrap();
    home.write(".config/sway/config", "bindsym Mod4+Return exec foot");
    home.write(".config/autostart/snowhill.desktop", "[Desktop Entry]\nExec=my-own\n");
    home.write(".config/snowhill/config.toml", "preset = \"dusk\"\n");
    home.write(".local/share/applications/other.desktop", "[Desktop Entry]\n");
    fs::create_dir(home.path(".local/share/icons")).unwrap();
    home
}

/// Every file, folder and link, with its mode and contents.
fn contents(folder: &Path) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let mode = path.symlink_metadata().unwrap().permissions().mode();
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), (mode, fs::read(&path).unwrap_or_default()));
    }
    found
}

#[track_caller]
fn run(home: &Home, arguments: &str) -> String {
    let output = home.snowhill(arguments).env_remove("SWAYSOCK").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn install_can_be_repeated_and_uninstall_leaves_the_home_as_it_was() {
    for home in [lived_in(), Home::new()] {
        let snapshot = || contents(&home.path(""));
        let before = snapshot();
        for desktop in DESKTOPS {
            let plan = run(&home, &format!("install --desktop {desktop} --dry-run"));
            assert_eq!(snapshot(), before);
            let done = run(&home, &format!("install --desktop {desktop}"));
            assert_eq!(plan.replace("would write", "wrote"), done);
            let installed = snapshot();
            assert!(done.contains("wrote") && installed != before);
            assert!(!run(&home, &format!("install --desktop {desktop}")).contains("wrote"));
            assert!(run(&home, "uninstall --dry-run").contains("would remove"));
            assert_eq!(snapshot(), installed);
            run(&home, "uninstall");
            assert_eq!(snapshot(), before, "{desktop}");
        }
        for (seed, desktop) in DESKTOPS.iter().flat_map(|desktop| [(1, desktop), (2, desktop)]) {
            run(&home, &format!("install --desktop {desktop} --seed {seed}"));
        }
        run(&home, "uninstall");
        assert_eq!(snapshot(), before);
        assert!(run(&home, "uninstall").contains("not registered"));
    }
}

#[test]
fn what_the_user_changes_after_installing_stays() {
    let home = lived_in();
    for (desktop, file) in [("xscreensaver", ".xscreensaver"), ("sway", ".config/sway/config")] {
        let read = || fs::read(home.path(file)).unwrap();
        let before = read();
        run(&home, &format!("install --desktop {desktop}"));
        assert!(String::from_utf8_lossy(&read()).contains("snowhill"));
        home.write(file, [b"# mine\n", &read()[..]].concat());
        run(&home, "uninstall");
        assert_eq!(read().trim_ascii_end(), [b"# mine\n", before.trim_ascii_end()].concat());
    }
    run(&home, "install --desktop gnome --after 90");
    let edited = home.read(".config/autostart/snowhill.desktop").replace("--after 1m30s", "--after 7m");
    home.write(".config/autostart/snowhill.desktop", &edited);
    assert!(run(&home, "uninstall").contains("which has been edited since"));
    assert_eq!(home.read(".config/autostart/snowhill.desktop"), edited);
}

#[test]
fn install_finds_the_desktop_and_refuses_what_it_cannot_do_before_writing() {
    let home = lived_in();
    let before = contents(&home.path(""));
    for (arguments, status, cause) in [
        (&["install"][..], 1, "--desktop"),
        (&["install", "--desktop=gnome", "--after=0"], 2, "from 1s to 24h"),
        (&["install", "--desktop=gnome", "--set=snow.count=many"], 2, "snow.count"),
        (&["install", "--desktop=gnome", "--set=snow.count=5\n"], 2, "control character"),
    ] {
        let output = home.snowhill("").args(arguments).env_remove("SWAYSOCK").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments:?}: {message}");
    }
    assert_eq!(contents(&home.path("")), before);
    let output = home.snowhill("install").env("XDG_CURRENT_DESKTOP", "ubuntu:GNOME").output().unwrap();
    assert!(output.stdout.starts_with(b"desktop: GNOME\n"));
}

#[test]
fn doctor_gives_a_next_step_for_each_problem() {
    let home = lived_in();
    home.write(".config/snowhill/config.toml", "[snow]\ncuont = 5\n");
    home.write(".local/state/snowhill/seeds.txt", "2026-01-01T10:00:00Z winter\n2026-01-01T10:15:00Z 42\n");
    let report = run(&home, "doctor");
    for part in [
        env!("CARGO_PKG_VERSION"),
        "in use)",
        "next: run this from a terminal on your desktop",
        "config.toml:2: snow.cuont: unknown key",
        "snowhill config check",
        "next: run `snowhill install`",
        "seed winter",
        "seed 42",
        ".local/state/snowhill/snowhill.log",
    ] {
        assert!(report.contains(part), "{part} is not in:\n{report}");
    }
    run(&home, "install --desktop gnome");
    assert!(run(&home, "doctor").contains("yes, with GNOME"));
    fs::remove_file(home.path(".config/autostart/snowhill.desktop")).unwrap();
    assert!(run(&home, "doctor").contains("next: run `snowhill install` again"));
    let without_adapter = home.snowhill("doctor").env("WGPU_BACKEND", "metal").output().unwrap();
    assert!(String::from_utf8_lossy(&without_adapter.stdout).contains("next: found no usable graphics adapter"));
}

#[test]
fn every_choice_on_the_settings_page_is_a_valid_setting() {
    let page = include_str!("../../packaging/snowhill.xml");
    let choices: Vec<&str> = page.split("arg-set=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(choices.len() > 10);
    for choice in choices {
        run(&Home::new(), &format!("config check {choice}"));
    }
}
