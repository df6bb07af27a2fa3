//! Installing over what is already there: the user's own entries, their edits, a lost record and a released install.

use std::fs;

use crate::install::{contents, lived_in};
use crate::support::Home;

const AUTOSTART: &str = ".config/autostart/snowhill.desktop";
const OWN_ENTRY: &str = "programs: maze --root \\n\\\n  snowhill --root --preset hail \\n\\\n\n";

fn files_that_mention_snowhill(home: &Home) -> Vec<String> {
    let mentions = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("snowhill");
    let files = contents(&home.path("")).into_iter().filter(|(_, (_, bytes))| mentions(bytes));
    files.map(|(path, _)| path.strip_prefix(home.path("")).unwrap().display().to_string()).collect()
}

#[test]
fn the_users_own_entry_for_snowhill_stays() {
    // XScreenSaver's dialog drops an entry's name.
    for name in ["\"Snowhill\" ", ""] {
        let home = Home::new();
        home.write(".xscreensaver", OWN_ENTRY);
        home.succeed("install --desktop xscreensaver");
        home.write(".xscreensaver", home.read(".xscreensaver").replace("\"Snowhill\" ", name) + "lock: True\n");
        home.succeed("install --desktop xscreensaver --seed 7");
        assert_eq!(home.read(".xscreensaver").matches("snowhill --root").count(), 2);
        home.succeed("uninstall");
        assert_eq!(home.read(".xscreensaver"), format!("{OWN_ENTRY}lock: True\n"));
    }
}

#[test]
fn an_edited_autostart_entry_is_set_aside_and_not_brought_back() {
    let home = Home::new();
    home.succeed("install --desktop gnome --after 90");
    let edited = home.read(AUTOSTART).replace("1m30s", "2m");
    home.write(AUTOSTART, &edited);
    assert!(home.succeed("install --desktop gnome").contains("with your edits"));
    home.succeed("uninstall");
    assert_eq!(files_that_mention_snowhill(&home), [format!("{AUTOSTART}.edited-1")]);
    assert_eq!(home.read(&format!("{AUTOSTART}.edited-1")), edited);
}

#[test]
fn an_install_whose_record_is_lost_is_still_taken_back() {
    for (desktop, installs_again) in
        ["gnome", "sway", "xscreensaver", "mate"].iter().flat_map(|name| [(name, true), (name, false)])
    {
        let home = lived_in();
        home.succeed(&format!("install --desktop {desktop}"));
        fs::remove_dir_all(home.path(".local/state")).unwrap();
        assert!(home.succeed("doctor").contains("the record of that has gone"));
        if installs_again {
            home.succeed(&format!("install --desktop {desktop} --seed 7"));
        }
        home.succeed("uninstall");
        assert_eq!(files_that_mention_snowhill(&home), [""; 0], "{desktop}");
        assert!(!home.path(".local/share/icons/hicolor/scalable/apps/snowhill.svg").exists());
    }
}

/// A home as a release left it. `/home/user` in its record stands for the home.
fn released(record: &str) -> Home {
    let home = Home::new();
    let record = record.replace("/home/user/", home.path("").to_str().unwrap());
    home.write(".local/state/snowhill/installed.json", &record);
    for change in serde_json::from_str::<serde_json::Value>(&record).unwrap()["changes"].as_array().unwrap() {
        home.write(change["path"].as_str().unwrap(), change["after"].as_str().unwrap());
    }
    home
}

#[test]
fn released_installs_are_taken_back() {
    for first in ["uninstall --dry-run", "install --desktop xscreensaver"] {
        let home = released(include_str!("../fixtures/v1/installed-xscreensaver.json"));
        home.write(".xscreensaver", home.read(".xscreensaver") + "lock: True\n");
        home.succeed(first);
        home.succeed("uninstall");
        assert_eq!(home.read(".xscreensaver"), format!("{OWN_ENTRY}lock: True\n"));
        assert_eq!(files_that_mention_snowhill(&home), [".xscreensaver"]);
    }
    for record in [
        include_str!("../fixtures/v1/installed-sway.json"),
        include_str!("../fixtures/v1/installed-gnome.json"),
        include_str!("../fixtures/v2/installed-sway.json"),
        include_str!("../fixtures/v2/installed-gnome.json"),
        include_str!("../fixtures/v2/installed-plasma.json"),
    ] {
        let home = released(record);
        home.succeed("uninstall");
        assert_eq!(files_that_mention_snowhill(&home), [""; 0]);
    }
}
