//! `install`, `uninstall` and `doctor`, in a home that has been lived in.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::support::{Home, XServer};

const DESKTOPS: [&str; 8] = ["xscreensaver", "mate", "xfce", "gnome", "plasma", "sway", "wayland", "x11"];
const XSCREENSAVER: &[u8] =
    b"# caf\xe9\ntimeout:\t0:10:00\nselected:\t1\nprograms:\t\\\n\t\tmaze --root \\n\\\n- GL: \tgears --root \\n\\\n\n\nlock:\tTrue\n";

pub fn lived_in() -> Home {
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
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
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

#[test]
fn install_can_be_repeated_and_uninstall_leaves_the_home_as_it_was() {
    for home in [lived_in(), Home::new(), Home::called(b"caf\xe9")] {
        let snapshot = || contents(&home.path(""));
        let before = snapshot();
        for desktop in DESKTOPS {
            let plan = home.succeed(&format!("install --desktop {desktop} --dry-run"));
            assert_eq!(snapshot(), before);
            let done = home.succeed(&format!("install --desktop {desktop}"));
            assert_eq!(plan.replace("would write", "wrote"), done);
            let installed = snapshot();
            assert!(done.contains("wrote") && installed != before);
            assert!(!home.succeed(&format!("install --desktop {desktop}")).contains("wrote"));
            assert!(home.succeed("uninstall --dry-run").contains("would remove"));
            assert_eq!(snapshot(), installed);
            home.succeed("uninstall");
            assert_eq!(snapshot(), before, "{desktop}");
        }
        for (seed, desktop) in DESKTOPS.iter().flat_map(|desktop| [(1, desktop), (2, desktop)]) {
            home.succeed(&format!("install --desktop {desktop} --seed {seed}"));
        }
        home.succeed("uninstall");
        assert_eq!(snapshot(), before);
        assert!(home.succeed("uninstall").contains("not registered"));
    }
}

#[test]
fn what_the_user_changes_after_installing_stays() {
    let home = lived_in();
    for (desktop, file) in [("xscreensaver", ".xscreensaver"), ("sway", ".config/sway/config")] {
        let read = || fs::read(home.path(file)).unwrap();
        let before = read();
        home.succeed(&format!("install --desktop {desktop}"));
        assert!(String::from_utf8_lossy(&read()).contains("snowhill"));
        home.write(file, [b"# mine\n", &read()[..]].concat());
        home.succeed("uninstall");
        assert_eq!(read().trim_ascii_end(), [b"# mine\n", before.trim_ascii_end()].concat());
    }
    home.succeed("install --desktop gnome --after 90");
    let edited = home.read(".config/autostart/snowhill.desktop").replace("--after 1m30s", "--after 7m");
    home.write(".config/autostart/snowhill.desktop", &edited);
    let report = home.succeed("uninstall");
    assert!(report.contains("which has been edited since") && report.contains("goes on starting"), "{report}");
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
        let output = home.snowhill("").args(arguments).output().unwrap();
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
    let report = home.succeed("doctor");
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
    home.succeed("install --desktop gnome");
    assert!(home.succeed("doctor").contains("yes, with GNOME"));
    fs::remove_file(home.path(".config/autostart/snowhill.desktop")).unwrap();
    assert!(home.succeed("doctor").contains("next: run `snowhill install` again"));
    let without_adapter = home.snowhill("doctor").env("WGPU_BACKEND", "metal").output().unwrap();
    assert!(String::from_utf8_lossy(&without_adapter.stdout).contains("next: found no usable graphics adapter"));
}

#[test]
fn every_choice_on_the_settings_page_is_a_valid_setting() {
    let page = include_str!("../../packaging/snowhill.xml");
    let choices: Vec<&str> = page.split("arg-set=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(choices.len() > 10);
    for choice in choices {
        Home::new().succeed(&format!("config check {choice}"));
    }
}

#[test]
fn the_delay_is_shorter_than_the_desktops_own_and_a_clash_is_warned_of() {
    let home = Home::new();
    let autostart = || home.read(".config/autostart/snowhill.desktop");
    for desktop in ["gnome", "plasma"] {
        assert!(!home.succeed(&format!("install --desktop {desktop}")).contains("never seen"));
        assert!(autostart().contains("--after 3m\n"), "{}", autostart());
        assert!(home.succeed(&format!("install --desktop {desktop} --after 5m")).contains("never seen"));
        assert!(home.succeed("doctor").contains("never seen"));
    }
    home.write(".config/kscreenlockerrc", "[Daemon]\nTimeout=20\n");
    assert!(!home.succeed("doctor").contains("never seen"));

    let x = XServer::new(64, 64);
    x.run("xset s 100");
    assert!(home.snowhill("install").env("DISPLAY", &x.display).output().unwrap().status.success());
    assert!(autostart().contains("--after 1m\n"), "{}", autostart());
}

#[test]
fn paths_in_settings_are_handed_on_whole() {
    let home = Home::new();
    home.write("sky.png", include_bytes!("../../assets/examples/logo.png"));
    home.succeed(
        "install --desktop xscreensaver --set Sky.Image=sky.png --set scenery=[{image='sky.png'}] --set snow.count=5",
    );
    let entry = home.read(".xscreensaver");
    assert_eq!(entry.matches(home.path("sky.png").to_str().unwrap()).count(), 2, "{entry}");
    assert!(entry.contains("--set snow.count=5 "));
}

#[test]
fn sways_line_goes_into_the_config_that_sway_reads_and_is_never_doubled() {
    let home = lived_in();
    home.write(".sway/config", "# mine\n");
    home.succeed("install --desktop sway");
    home.write(".sway/config", home.read(".sway/config").replace("# Added by `snowhill install`.\n", ""));
    home.succeed("install --desktop sway");
    assert_eq!(home.read(".sway/config").matches("idle.sh").count(), 1);
    assert!(!home.read(".config/sway/config").contains("idle.sh"));
    home.succeed("uninstall");
    assert_eq!(home.read(".sway/config"), "# mine\n");
}
