//! Hyprland's windows.

use std::io::{BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use serde_json::Value;

use super::{PATIENCE, entries, id_of, rect_of};
use crate::geometry::Rect;
use crate::host::desk::{AppWindow, WindowKind};

/// A bit of `fullscreen`. The one below it means maximised, and before version 0.42 it was true or false.
const FULL_SCREEN: u64 = 2;

pub fn windows(socket: &Path) -> anyhow::Result<Vec<AppWindow>> {
    Ok(windows_in(&ask(socket, "j/monitors")?, &ask(socket, "j/clients")?))
}

fn windows_in(monitors: &Value, clients: &Value) -> Vec<AppWindow> {
    let is_shown = |client: &&Value| {
        let is_drawn = client["mapped"] == true && client["hidden"] != true && client["visible"] != false;
        is_drawn && (client["pinned"] == true || entries(monitors).iter().any(|monitor| shows(monitor, client)))
    };
    let mut shown: Vec<_> = entries(clients).iter().filter(is_shown).collect();
    shown.sort_by_key(|client| (client["floating"] == true, std::cmp::Reverse(client["focusHistoryID"].as_i64())));
    let window = |client: &Value| {
        let state = &client["fullscreen"];
        let is_full_screen = *state == true || state.as_u64().is_some_and(|state| state & FULL_SCREEN != 0);
        let area = rect_of(&client["at"][0], &client["at"][1], &client["size"][0], &client["size"][1])?;
        // A scrolling layout puts tiles beyond their monitor, and they are not drawn on the next.
        let own =
            entries(monitors).iter().find(|monitor| monitor["id"] == client["monitor"] && client["floating"] != true);
        Some(AppWindow {
            id: id_of(&client["address"]),
            area: own.and_then(area_of).map_or(Some(area), |monitor| monitor.intersection(area))?,
            kind: if is_full_screen { WindowKind::FullScreen } else { WindowKind::Ordinary },
        })
    };
    shown.into_iter().filter_map(window).collect()
}

/// After version 0.56 a special or named workspace has no id.
fn shows(monitor: &Value, client: &Value) -> bool {
    let own = &client["workspace"];
    let key = if own["id"].is_null() { "name" } else { "id" };
    !own[key].is_null() && ["activeWorkspace", "specialWorkspace"].iter().any(|shown| monitor[shown][key] == own[key])
}

/// Its size is given in pixels, before it is turned.
fn area_of(monitor: &Value) -> Option<Rect> {
    let side = |name: &str| Some(Value::from(monitor[name].as_f64()? / monitor["scale"].as_f64()?));
    let is_upright = monitor["transform"].as_u64().is_some_and(|quarters| quarters % 2 == 1);
    let [across, down] = if is_upright { ["height", "width"] } else { ["width", "height"] };
    rect_of(&monitor["x"], &monitor["y"], &side(across)?, &side(down)?)
}

/// Hyprland stands still for as long as a connection is open, so each question has its own.
fn ask(socket: &Path, question: &str) -> anyhow::Result<Value> {
    let mut hyprland = UnixStream::connect(socket)?;
    hyprland.write_all(question.as_bytes())?;
    hyprland.set_read_timeout(Some(PATIENCE))?;
    Ok(serde_json::from_reader(BufReader::new(hyprland))?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_hyprland_draws_takes_snow() {
        let monitors = json!([{
            "id": 0, "x": 0, "y": 0, "width": 2000, "height": 1000, "scale": 2.0, "transform": 0,
            "activeWorkspace": {"name": "mail"}, "specialWorkspace": {"name": ""},
        }]);
        let width_of = |changes: Value| {
            let mut client =
                json!({"mapped": true, "monitor": 0, "at": [0, 0], "size": [300, 200], "workspace": {"name": "mail"}});
            client.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
            windows_in(&monitors, &json!([client])).first().map(|window| window.area.size().x)
        };
        for (changes, width) in [
            (json!({}), Some(300)),
            (json!({"workspace": {"name": "special:music"}}), None),
            (json!({"workspace": {"id": 2, "name": "2"}, "pinned": true}), Some(300)),
            (json!({"visible": false}), None),
            (json!({"at": [900, 0]}), Some(100)),
            (json!({"at": [1100, 0]}), None),
            (json!({"at": [900, 0], "floating": true}), Some(300)),
        ] {
            assert_eq!(width_of(changes.clone()), width, "{changes}");
        }
    }
}
