//! KWin's windows, which a script inside it reports over D-Bus.

use std::io::Write;

use anyhow::Context;
use serde_json::Value;
use tempfile::NamedTempFile;
use zbus::Connection;

use super::{entries, id_of, rect_of};
use crate::desktop::bus::{PATIENCE, Service, call};
use crate::host::desk::{AppWindow, WindowKind};

const SCRIPTING: Service = ["org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting"];

pub struct Script {
    bus: Connection,
    name: String,
    /// KWin reads it some time after it is loaded.
    _file: NamedTempFile,
}

struct KwinListener(Box<dyn Fn(Vec<AppWindow>) + Send + Sync>);

#[zbus::interface(name = "org.snowhill.Windows", spawn = false)]
impl KwinListener {
    fn report(&self, windows: &str) {
        let window = |window: &Value| {
            let kind = match (window["full"] == true, window["dock"] == true) {
                (true, _) => WindowKind::FullScreen,
                (_, true) => WindowKind::Panel,
                _ => WindowKind::Ordinary,
            };
            let area = rect_of(&window["x"], &window["y"], &window["width"], &window["height"])?;
            Some(AppWindow { id: id_of(&window["id"]), area, kind })
        };
        self.0(entries(&serde_json::from_str(windows).unwrap_or_default()).iter().filter_map(window).collect());
    }
}

impl Script {
    pub fn load(name: &str, tell: impl Fn(Vec<AppWindow>) + Send + Sync + 'static) -> anyhow::Result<Self> {
        let bus =
            zbus::connection::Builder::session().method_timeout(PATIENCE).serve_at("/", KwinListener(Box::new(tell)));
        let (bus, name) = (zbus::block_on(bus.build())?, format!("snowhill-{name}"));
        // One that was killed has left its script behind.
        call::<bool>(Some(&bus), SCRIPTING, "unloadScript", &name)?;

        let mut file = NamedTempFile::with_suffix(".js")?;
        let listener = Value::from(bus.unique_name().context("the bus gave no name")?.as_str());
        write!(file, "const LISTENER = {listener}, OWN_PID = {};\n{}", std::process::id(), include_str!("kwin.js"))?;
        call::<i32>(Some(&bus), SCRIPTING, "loadScript", &(&*file.path().to_string_lossy(), &name))?;
        call::<()>(Some(&bus), SCRIPTING, "start", &())?;
        Ok(Self { bus, name, _file: file })
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        call::<bool>(Some(&self.bus), SCRIPTING, "unloadScript", &self.name).ok();
    }
}
