//! What a save does to the text of the config.

use super::Folder;
use crate::config::document::Owner;
use crate::config::sections::SECTIONS;
use crate::config::{Sources, print};
use crate::random::Seed;
use crate::studio::edit::Edit;

const SNOW: Owner = Owner::Section("snow");

fn set(owner: Owner, key: &'static str, value: impl Into<toml_edit::Value>) -> Edit {
    Edit::Set(owner, key, Some(value.into()))
}

fn phase(index: usize) -> Owner {
    Owner::Entry("weather", index)
}

#[track_caller]
fn saved(before: &str, edit: Edit) -> String {
    let folder = Folder::with(before);
    let mut draft = folder.open();
    draft.apply(vec![edit]).unwrap();
    draft.save().unwrap();
    folder.read()
}

#[test]
fn a_key_is_changed_where_and_how_the_user_wrote_it() {
    for (before, after) in [
        ("# a\n[SNOW] # b\n  Spawn-Rate  =  1_0 # c\nodd = 1\n", "# a\n[SNOW] # b\n  Spawn-Rate  =  5 # c\nodd = 1\n"),
        ("[snow]\nspin = 1 # a\n\n# b\n[wind]\n", "[snow]\nspin = 1 # a\nspawn_rate = 5\n\n# b\n[wind]\n"),
        ("[snow]\n# spawn-rate = 0\nspin = 1", "[snow]\n# spawn-rate = 0\nspawn_rate = 5\nspin = 1"),
        ("[snow]\r\nspin = 1\r\n", "[snow]\r\nspin = 1\r\nspawn_rate = 5\r\n"),
        ("Snow.spin = 1\nwind.speed = 1\n", "Snow.spin = 1\nSnow.spawn_rate = 5\nwind.speed = 1\n"),
        ("snow = {spin = 1} # a\n", "snow = {spin = 1, spawn_rate = 5 } # a\n"),
        ("seed = 7 # é", "seed = 7 # é\n\n[snow]\nspawn_rate = 5\n"),
        ("[snow]", "[snow]\nspawn_rate = 5\n"),
    ] {
        assert_eq!(saved(before, set(SNOW, "spawn_rate", 5)), after);
    }
    assert_eq!(saved("[snow]\n", set(Owner::Section(""), "seed", "7")), "seed = \"7\"\n[snow]\n");
}

#[test]
fn removing_a_key_or_an_entry_keeps_the_comments() {
    let reset = || Edit::Set(SNOW, "size", None);
    assert_eq!(
        saved("[snow]\n# a\nsize = [\n  0.01,\n  0.02,\n] # b\nspin = 1\n", reset()),
        "[snow]\n# a\n# b\nspin = 1\n"
    );
    assert_eq!(saved("snow = {size = 0.01}\n", reset()), "snow = {}\n");
    let two = "# a\n[[weather]] # b\nfor = 5 # c\nwind = 1\n\n[[weather]]\nwind = 2\n";
    assert_eq!(saved(two, Edit::Remove("weather", 0)), "# a\n# b\n# c\n\n[[weather]]\nwind = 2\n");
    assert_eq!(saved(two, Edit::Remove("weather", 1)), "# a\n[[weather]] # b\nfor = 5 # c\nwind = 1\n");
}

#[test]
fn an_entry_is_added_in_the_form_that_the_list_has() {
    let add = || Edit::Add("weather", vec![("wind", 1.into())]);
    assert_eq!(saved("[[Weather]]\nfor = 5\n", add()), "[[Weather]]\nfor = 5\n\n[[Weather]]\nwind = 1\n");
    assert_eq!(saved("weather = [{for = 5}]\n", add()), "weather = [{for = 5}, { wind = 1 }]\n");
    assert_eq!(saved("weather = []\n", add()), "[[weather]]\nwind = 1\n");
}

#[test]
fn a_new_file_is_the_template_with_each_key_below_its_help() {
    let folder = Folder::empty();
    let mut draft = folder.open();
    let mut expected = print::template();
    let mut from = 0;
    for section in SECTIONS {
        for setting in section.settings {
            let value = setting.default_value().unwrap().to_toml();
            let commented = format!("\n# {} = {}\n", setting.key(), setting.default);
            from += expected[from..].find(&commented).unwrap() + commented.len();
            expected.insert_str(from, &format!("{} = {value}\n", setting.key()));
            draft.apply(vec![set(Owner::Section(section.name), setting.key(), value)]).unwrap();
        }
    }
    assert!(!folder.config().exists());
    draft.save().unwrap();
    assert_eq!(folder.read(), expected);
}

#[test]
fn an_edit_made_meanwhile_is_kept_and_wins() {
    let folder = Folder::with("[snow]\ncount = 1\n[[weather]]\nfor = 1\n[[weather]]\nfor = 2\n");
    let mut draft = folder.open();
    for edit in [set(SNOW, "count", 2), set(SNOW, "spin", 3), set(phase(1), "wind", 1), Edit::Remove("weather", 0)] {
        draft.apply(vec![edit]).unwrap();
    }
    folder.write("# new\n[snow]\ncount = 9\n[[weather]]\nfor = 7\n[[weather]]\nfor = 1\n[[weather]]\nfor = 2\n");
    assert_eq!(draft.reload(), ["snow.count"]);
    draft.save().unwrap();
    assert_eq!(
        folder.read(),
        "# new\n[snow]\ncount = 9\nspin = 3\n[[weather]]\nfor = 7\n[[weather]]\nfor = 2\nwind = 1\n"
    );
}

#[test]
fn a_file_that_is_not_toml_is_not_saved_until_it_is_mended() {
    let broken = "[snow]\nintensity = 0,5\n";
    let folder = Folder::with(broken);
    let mut draft = folder.open();
    draft.apply(vec![set(SNOW, "count", 2)]).unwrap();
    assert_eq!(draft.loaded().config.snow.count, 2);
    assert!(draft.save().unwrap_err().contains("mend line 2"));
    assert_eq!(folder.read(), broken);
    folder.write("[snow\n");
    assert!(draft.reload().is_empty() && draft.save().unwrap_err().contains("mend line 1"));

    folder.write("[snow]\nintensity = 0.5\n");
    assert!(draft.reload().is_empty());
    draft.save().unwrap();
    assert_eq!(folder.read(), "[snow]\nintensity = 0.5\ncount = 2\n");
}

#[test]
fn an_edit_that_brings_a_fault_is_refused_and_old_faults_keep_their_lines() {
    let folder = Folder::with("[snow]\n[wind]\nspeed = 99\n");
    let mut draft = folder.open();
    assert!(
        draft
            .apply(vec![set(SNOW, "rest", "soon")])
            .unwrap_err()
            .contains("“Rest” under Snow: \"soon\" is not allowed")
    );
    assert!(
        draft.apply(vec![Edit::Add("scenery", vec![("image", "gone.png".into())])]).unwrap_err().contains("gone.png")
    );
    assert!(!draft.is_changed());
    draft.apply(vec![set(SNOW, "count", 2)]).unwrap();
    assert_eq!(draft.faults().map(|fault| fault.place.line).collect::<Vec<_>>(), [Some(3)]);
}

#[test]
fn flags_are_not_saved_and_give_way_to_a_change() {
    let folder = Folder::with("");
    let sets = vec!["Snow.Count=5".into(), "snow.spin=1".into()];
    let mut draft = folder.open_under(Sources { sets, seed: Seed::parse("7").ok(), ..Sources::default() });
    draft.apply(vec![set(SNOW, "count", 6)]).unwrap();
    assert_eq!((draft.loaded().config.snow.count, draft.loaded().config.snow.spin), (6, 1.0));
    assert_eq!(draft.flags(), ["--set snow.spin=1", "--seed 7"]);
    draft.save().unwrap();
    assert_eq!(folder.read(), "[snow]\ncount = 6\n");
}

#[test]
fn a_drag_is_undone_in_one_step() {
    let mut draft = Folder::with("").open();
    for edit in [set(SNOW, "spin", 1), set(SNOW, "count", 2), set(SNOW, "count", 3)] {
        draft.apply(vec![edit]).unwrap();
    }
    draft.undo();
    assert_eq!(draft.document().text(), "[snow]\nspin = 1\n");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let (folder, dotfiles) = (Folder::empty(), Folder::with("[snow]\n"));
    std::os::unix::fs::symlink(dotfiles.config(), folder.config()).unwrap();
    let mut draft = folder.open();
    draft.apply(vec![set(SNOW, "count", 2)]).unwrap();
    draft.save().unwrap();
    assert!(folder.config().is_symlink());
    assert_eq!(dotfiles.read(), "[snow]\ncount = 2\n");
}
