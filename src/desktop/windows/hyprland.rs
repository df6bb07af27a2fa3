//! Hyprland's windows.

use std::io::{BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use serde_json::Value;

use super::{PATIENCE, entries, id_of, rect_of};
use crate::host::desk::{AppWindow, WindowKind};

/// A bit of `fullscreen`. The one below it means maximised, and before version 0.42 it was true or false.
const FULL_SCREEN: u64 = 2;

pub fn windows(socket: &Path) -> anyhow::Result<Vec<AppWindow>> {
    let (monitors, clients) = (ask(socket, "j/monitors")?, ask(socket, "j/clients")?);
    let workspaces =
        entries(&monitors).iter().flat_map(|at| [&at["activeWorkspace"]["id"], &at["specialWorkspace"]["id"]]);
    let workspaces: Vec<_> = workspaces.collect();
    let is_shown = |client: &&Value| {
        client["mapped"] == true && client["hidden"] != true && workspaces.contains(&&client["workspace"]["id"])
    };
    let mut shown: Vec<_> = entries(&clients).iter().filter(is_shown).collect();
    shown.sort_by_key(|client| (client["floating"] == true, std::cmp::Reverse(client["focusHistoryID"].as_i64())));
    let window = |client: &Value| {
        let state = &client["fullscreen"];
        let is_full_screen = *state == true || state.as_u64().is_some_and(|state| state & FULL_SCREEN != 0);
        Some(AppWindow {
            id: id_of(&client["address"]),
            area: rect_of(&client["at"][0], &client["at"][1], &client["size"][0], &client["size"][1])?,
            kind: if is_full_screen { WindowKind::FullScreen } else { WindowKind::Ordinary },
        })
    };
    Ok(shown.into_iter().filter_map(window).collect())
}

/// Hyprland stands still for as long as a connection is open, so each question has its own.
fn ask(socket: &Path, question: &str) -> anyhow::Result<Value> {
    let mut hyprland = UnixStream::connect(socket)?;
    hyprland.write_all(question.as_bytes())?;
    hyprland.set_read_timeout(Some(PATIENCE))?;
    Ok(serde_json::from_reader(BufReader::new(hyprland))?)
}
