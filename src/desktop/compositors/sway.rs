//! sway's windows, from its tree of containers.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use serde_json::Value;

use super::{PATIENCE, entries, id_of, rect_of};
use crate::geometry::Rect;
use crate::host::desk::{AppWindow, WindowKind};

/// A message starts with this, its length and its type.
const MAGIC: &[u8] = b"i3-ipc";
const GET_TREE: u32 = 4;

pub fn windows(socket: &Path) -> anyhow::Result<Vec<AppWindow>> {
    let mut sway = UnixStream::connect(socket)?;
    sway.set_read_timeout(Some(PATIENCE))?;
    sway.write_all(&[MAGIC, &0_u32.to_ne_bytes(), &GET_TREE.to_ne_bytes()].concat())?;
    let mut heading = [0; MAGIC.len() + 8];
    sway.read_exact(&mut heading)?;
    let length: u32 = bytemuck::pod_read_unaligned(&heading[MAGIC.len()..][..4]);
    let mut tree = Vec::new();
    sway.take(length.into()).read_to_end(&mut tree)?;

    let mut windows = Vec::new();
    collect(&serde_json::from_slice(&tree)?, None, &mut windows);
    Ok(windows)
}

/// `tabs` is the container that the node is a tab of.
fn collect(node: &Value, tabs: Option<Rect>, windows: &mut Vec<AppWindow>) {
    let rect = &node["rect"];
    let Some(mut area) = rect_of(&rect["x"], &rect["y"], &rect["width"], &rect["height"]) else { return };
    // A title bar lies above the box.
    area.start.y = area.start.y.saturating_sub(node["deco_rect"]["height"].as_i64().unwrap_or_default() as i32);
    let area = tabs.unwrap_or(area);
    if node["visible"] == true && node["pid"].is_number() {
        let is_full_screen = node["fullscreen_mode"].as_u64().is_some_and(|mode| mode > 0);
        let kind = if is_full_screen { WindowKind::FullScreen } else { WindowKind::Ordinary };
        windows.push(AppWindow { id: id_of(&node["id"]), area, kind });
    }
    let has_tabs = node["layout"] == "tabbed" || node["layout"] == "stacked";
    entries(&node["nodes"]).iter().for_each(|child| collect(child, has_tabs.then_some(area), windows));
    entries(&node["floating_nodes"]).iter().for_each(|child| collect(child, None, windows));
}
