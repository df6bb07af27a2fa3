//! `snowhill doctor`

use std::fmt::Display;

use super::settings::Settings;
use crate::config::Fault;
use crate::desktop::{Desktop, registration};
use crate::gpu::{AdapterKind, Drivers};
use crate::host::{self, monitors};
use crate::import::Importer;
use crate::journal;

#[cfg(freedesktop)]
const PICOM_RULE: &str = r#"blur-background-exclude = [ "class_g = 'snowhill'" ];"#;

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let mut report = Findings::default();
    report.add("version", [env!("CARGO_PKG_VERSION")]);
    let (loaded, faults) = settings.load(&mut Importer::default());
    report.adapters(loaded.config.display.adapter.as_deref());
    report.display();
    report.config(settings, &faults);
    report.desktop();
    report.history();
    super::outcome::print(|output| output.write_all(report.0.as_bytes()))
}

#[derive(Default)]
struct Findings(String);

impl Findings {
    fn add(&mut self, topic: &str, lines: impl IntoIterator<Item = impl Display>) {
        for (index, line) in lines.into_iter().enumerate() {
            self.0 += &format!("{:12}{line}\n", if index == 0 { topic } else { "" });
        }
    }

    fn advise(&mut self, step: impl Display) {
        self.add("", [format!("next: {step}")]);
    }

    fn adapters(&mut self, named: Option<&str>) {
        let drivers = Drivers::default();
        let gpu = drivers.open(named);
        let in_use = gpu.as_ref().ok().map(|gpu| gpu.adapter.get_info());
        let describe = |(_, adapter): (_, wgpu::Adapter)| {
            let info = adapter.get_info();
            let mark = if in_use.as_ref() == Some(&info) { ", in use" } else { "" };
            format!("{} ({:?}, {:?}{mark})", info.name, info.backend, info.device_type)
        };
        let adapters: Vec<String> = drivers.adapters(named).map(describe).collect();
        self.add("adapters", if adapters.is_empty() { vec!["none".into()] } else { adapters });
        match gpu {
            Ok(gpu) if gpu.kind == AdapterKind::Software => {
                self.advise("the CPU does the drawing. If there is a graphics card, install its driver");
            }
            Ok(_) => {}
            Err(error) => self.advise(error),
        }
    }

    fn display(&mut self) {
        let named = |system: &str, variable: &str| {
            std::env::var(variable).ok().filter(|name| !name.is_empty()).map(|name| format!("{system} {name}"))
        };
        let name =
            named("Wayland", "WAYLAND_DISPLAY").or_else(|| named("X11", "DISPLAY")).filter(|_| cfg!(freedesktop));
        if let Ok(found) = host::list_monitors() {
            self.add("display", [name.as_deref().unwrap_or(std::env::consts::OS)]);
            let numbered = (1..).zip(monitors::in_order(found));
            return self.add("monitors", numbered.map(|(number, monitor)| format!("{number} {monitor}")));
        }
        self.add("display", [name.map_or("none".into(), |name| format!("{name}, which cannot be opened"))]);
        self.advise("run this from a terminal on your desktop. `snowhill render --out snow.png` needs no display");
    }

    fn config(&mut self, settings: &Settings, faults: &[Fault]) {
        let file = match settings.sources().file {
            Some(file) if file.named || file.path.exists() => file.path.display().to_string(),
            Some(file) => format!("the defaults; `snowhill config init` writes {}", file.path.display()),
            None => "the defaults, as there is no home folder".into(),
        };
        self.add("config", [file]);
        self.add("faults", faults.is_empty().then_some("none"));
        self.add("faults", faults);
        if !faults.is_empty() {
            self.advise("mend these and run `snowhill config check`. Until then the screensaver leaves them out");
        }
    }

    fn desktop(&mut self) {
        let desktop = Desktop::detect();
        self.add("desktop", [desktop.map_or("none found".into(), |desktop| desktop.to_string())]);
        let status = registration::status(desktop);
        self.add("registered", [status.summary]);
        status.steps.iter().for_each(|step| self.advise(step));
        #[cfg(freedesktop)]
        if crate::host::x11::Server::connect().is_ok_and(|server| server.has_picom()) {
            self.advise(format!("if picom blurs the desktop under the overlay, add to its config: {PICOM_RULE}"));
        }
    }

    fn history(&mut self) {
        let landscapes = journal::recent_landscapes();
        let describe = |(time, name): &(String, _)| format!("{time} seed {name}");
        self.add("landscapes", landscapes.is_empty().then_some("none shown yet"));
        self.add("landscapes", landscapes.iter().rev().map(describe));
        let log = journal::log_path().map_or("none, as there is no home folder".into(), |path| {
            format!("{}{}", path.display(), if path.exists() { "" } else { " (no unattended run yet)" })
        });
        self.add("log", [log]);
        if let Some(trouble) = journal::log_trouble() {
            self.advise(format!("{trouble}. Until that is mended, the screensaver's faults go unrecorded"));
        }
    }
}
