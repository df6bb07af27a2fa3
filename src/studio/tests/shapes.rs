//! Saving an outline in a shape file.

use std::fs;

use glam::DVec2;

use super::Folder;
use crate::import::ShapeFile;
use crate::studio::shape_file::{SaveRefusal, save};

const WIDE: [DVec2; 3] = [DVec2::ZERO, DVec2::new(40.0, 0.0), DVec2::new(0.0, 10.0)];

#[test]
fn other_shapes_and_comments_are_kept_and_a_name_is_replaced_only_with_leave() {
    let folder = Folder::empty();
    let path = folder.0.path().join("shapes.json");
    let old = "// mine\n{\n  \"Roof\": [[0, 0], [1, 0], [0, 1]], // steep\n  \"bad\": 3,\n}\n";
    fs::write(&path, old).unwrap();
    assert_eq!(save(&path, "roof", &WIDE, false), Err(SaveRefusal::Taken("Roof".into())));
    assert_eq!(fs::read_to_string(&path).unwrap(), old);

    let odd_name = r#"a "b" \ é"#;
    save(&path, odd_name, &WIDE, false).unwrap();
    assert!(fs::read_to_string(&path).unwrap().starts_with(old.trim_end_matches("}\n")));
    save(&path, "Roof", &WIDE, true).unwrap();
    let shapes = ShapeFile::load(&path).unwrap();
    assert_eq!(shapes.names().collect::<Vec<_>>(), ["Roof", "bad", odd_name]);
    assert_eq!(shapes.shape("Roof").unwrap().aspect, 4.0);
    assert!(fs::read_to_string(&path).unwrap().contains("// steep"));
}

#[test]
fn a_shape_file_that_cannot_be_read_is_left_alone() {
    let folder = Folder::empty();
    let path = folder.0.path().join("shapes.json");
    for text in ["{\"roof\": [[0, 0]", "[1, 2]"] {
        fs::write(&path, text).unwrap();
        assert!(matches!(save(&path, "new", &WIDE, true), Err(SaveRefusal::Failed(_))));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
