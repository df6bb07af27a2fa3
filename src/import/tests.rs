//! Shape files. Pictures are tested through the built binary, on files that another program has made.

use super::ShapeFile;
use crate::geometry::polygon;

fn area_of(text: &str, name: &str) -> Result<(f64, f32), String> {
    let shape = ShapeFile::parse(text)?.shape(name)?;
    let area: f64 =
        shape.triangles.iter().map(|triangle| polygon::area(&triangle.map(|corner| corner.as_dvec2()))).sum();
    Ok(((area * 1e4).round() / 1e4, shape.aspect))
}

#[test]
fn a_list_of_triangles_is_fitted_to_its_own_box_with_y_up() {
    let text = r#"{ "sign": [ { "p1": {"x": 10.0, "y": 80.0}, "p2": {"x": 90.0, "y": 80.0}, "p3": {"x": 50.0, "y": 5.0} } ] ,}"#;
    let shape = ShapeFile::parse(text).unwrap().shape("sign").unwrap();
    assert_eq!(shape.triangles[0].map(|corner| corner.to_array()), [[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]);
    assert_eq!(shape.aspect, 80.0 / 75.0);
}

#[test]
fn an_outline_means_the_same_however_it_is_typed() {
    for text in [
        r#"{"a": {"outline": [[0,0],[8,0],[8,4],[0,4]], "holes": [[[1,1],[5,1],[5,3],[1,3]]]}}"#,
        "// mine\n{\"A\": {\t\"Outline\": [[100,4],[108,4],[108,0],[104,0],[104,0],[100,0],[100,4],], /* a hole */\n\
         \"HOLES\": [[{\"X\":\"101\",\"y\":1.0},[105,1],[105,3],[101,3]]]}}",
    ] {
        assert_eq!(area_of(text, "a"), Ok((0.75, 2.0)));
    }
}

#[test]
fn each_mistake_is_named_and_spoils_only_its_own_shape() {
    let many = format!("[{}]", "[1,2],".repeat(10_001));
    let scribble = format!("{:?}", (0..200).map(|step| [step * 37 % 101, step * step % 89]).collect::<Vec<_>>());
    for (bad, cause) in [
        (&*scribble, "more often than the limit of 1000 times"),
        ("[[0,0],[1,1],[2,2]]", "shape \"bad\" has no area"),
        (r#"[{"p1":[0,0],"p2":[0,0],"p3":[1,1]}]"#, "shape \"bad\" has no area"),
        (r#"[{"p1":[0,0],"p2":[0,1]}]"#, "line 2: \"p3\" is missing"),
        ("[[0,5,0],[4,4],[4,0]]", "decimal comma"),
        (r#"[["0,5",0],[4,4],[4,0]]"#, "decimal comma"),
        ("[[1e999,0],[4,4],[4,0]]", "expected a number"),
        (r#"[{"x":1,"x":2,"y":0}]"#, "duplicate key \"x\""),
        (&many, "the limit is 10000"),
    ] {
        let text = format!("{{\"good\": [[0,0],[1,0],[0,1]],\n\"bad\": {bad}}}");
        assert!(area_of(&text, "bad").unwrap_err().contains(cause), "{:?}", area_of(&text, "bad"));
        assert_eq!(area_of(&text, "good"), Ok((0.5, 1.0)));
    }
}

#[test]
fn a_file_that_cannot_serve_says_why() {
    for (text, cause) in [
        (r#"{"fir": [], "hut": []}"#, "is not in the file, which has \"fir\", \"hut\""),
        ("", "which has no shapes"),
        (r#"{"a": [], "a": []}"#, "duplicate key"),
        ("{“a”: []}", "curly quotes"),
        (r#"{"a": [{"x": 1,5, "y": 2}]}"#, "decimal comma"),
        (&"[".repeat(100_000), "nesting"),
    ] {
        assert!(area_of(text, "a").unwrap_err().contains(cause), "{:?}", area_of(text, "a"));
    }
}

#[test]
fn an_outline_as_a_tool_left_it_is_filled_and_its_flaw_is_named() {
    let with_holes = |holes: &str| format!(r#"{{"outline": [[0,0],[10,0],[10,10],[0,10]], "holes": [{holes}]}}"#);
    for (shape, area, flaw) in [
        (with_holes("[[1,1],[3,1],[3,3],[1,3]], [[7,7]], [[1,8],[2,8],[3,8]]"), 0.96, None),
        ("[[0,0],[4,4],[4,0],[0,4]]".into(), 0.5, Some("crosses itself near (2.0, 2.0)")),
        (with_holes("[[1,1],[5,1],[5,5],[1,5]], [[4,1],[4,5],[9,5],[9,1]]"), 0.68, Some("near (5.0, 3.0)")),
        (with_holes("[[20,0],[22,0],[22,2]]"), 1.0, Some("near (21.0, 0.0)")),
    ] {
        let text = format!(r#"{{"a": {shape}}}"#);
        assert_eq!(area_of(&text, "a"), Ok((area, 1.0)), "{shape}");
        let found = ShapeFile::parse(&text).unwrap().shape("a").unwrap().flaw.clone();
        assert!(
            found.is_some() == flaw.is_some() && found.iter().zip(flaw).all(|(found, flaw)| found.ends_with(flaw)),
            "{found:?}"
        );
    }
}
