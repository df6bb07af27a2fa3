//! Keeps a live run's config up to date, and the last good one in force while a save is bad.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::settings::{Settings, leave_out, refuse};
use crate::config::{Config, Fault, Origin, Severity, Watched};
use crate::import::{Importer, LoadedConfig};

/// What is in force after a save.
pub struct Reload {
    pub loaded: LoadedConfig,
    /// False if `loaded` is the last good config.
    pub is_new: bool,
    /// The gravest that the save brought.
    pub fault: Option<Fault>,
}

pub struct Reloader {
    settings: Settings,
    importer: Importer,
    watched: Watched,
    in_force: LoadedConfig,
    /// What was left out of that. It must not keep every later save out too.
    known_faults: Vec<Fault>,
    has_file: bool,
}

impl Reloader {
    /// Loads the files of a config that has just been read with these faults, and adds theirs.
    pub fn new(settings: &Settings, config: Config, faults: &mut Vec<Fault>) -> Self {
        let (mut watched, mut importer) = (Watched::new(settings.files_of(&config)), Importer::default());
        let in_force = import_or_do_without(config, faults, |config, faults| importer.import(config, faults));
        watched.add(importer.slideshow_stamps());
        let (known_faults, has_file) = (faults.clone(), has_file(settings));
        Self { settings: settings.clone(), importer, watched, in_force, known_faults, has_file }
    }

    pub fn in_force(&self) -> LoadedConfig {
        self.in_force.clone()
    }

    /// Calls `tell` on another thread after each save, for as long as the program runs.
    pub fn follow(mut self, mut tell: impl FnMut(Reload) + Send + 'static) {
        std::mem::take(&mut self.watched).follow(move |watched| {
            let reload = self.reload(watched);
            let is_new = reload.is_new;
            tell(reload);
            if is_new { log::info!("reloaded the config") } else { log::warn!("keeping the last good config") }
        });
    }

    fn reload(&mut self, watched: &mut Watched) -> Reload {
        let (config, mut faults) = self.settings.sources().load();
        // Before they are read, so that a save during the reading is not missed.
        watched.change_to(self.settings.files_of(&config));
        let loaded = import_or_do_without(config, &mut faults, |config, faults| self.importer.import(config, faults));
        watched.add(self.importer.slideshow_stamps());

        let has_file = has_file(&self.settings);
        if let Some(file) = self.settings.sources().file.filter(|file| self.has_file && !has_file && !file.named) {
            faults.push(Fault::error(Origin::of(&file.path.to_string_lossy()), "", "the config has been deleted"));
        }
        let is_known = |fault: &Fault| {
            self.known_faults.iter().any(|known| known.key == fault.key && known.message == fault.message)
        };
        let (known, fresh): (Vec<_>, Vec<_>) = faults.iter().cloned().partition(is_known);
        leave_out(&known);
        let is_new = refuse(&fresh, Severity::Error).is_ok();
        if is_new {
            (self.in_force, self.known_faults, self.has_file) = (loaded, faults, has_file);
        }
        let fault = fresh.into_iter().rev().max_by_key(|fault| fault.severity);
        Reload { loaded: self.in_force(), is_new, fault: fault.filter(|fault| fault.severity > Severity::Notice) }
    }
}

fn has_file(settings: &Settings) -> bool {
    settings.sources().file.is_some_and(|file| file.path.exists())
}

/// A decoder that panics on a file must not leave the screen without snow.
fn import_or_do_without(
    config: Config,
    faults: &mut Vec<Fault>,
    import: impl FnOnce(Config, &mut Vec<Fault>) -> LoadedConfig,
) -> LoadedConfig {
    catch_unwind(AssertUnwindSafe(|| import(config.clone(), faults))).unwrap_or_else(|_| {
        faults.push(Fault::error(Origin::of("the config"), "", "loading its pictures, fonts and shapes broke off"));
        LoadedConfig::without_files(config)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_while_loading_is_a_fault_and_leaves_the_settings() {
        let (config, mut faults) = (crate::testing::config("snow.count=7; scenery=[{text='a'}]"), Vec::new());
        let loaded = import_or_do_without(config, &mut faults, |_, _| panic!("a decoder"));
        assert!(loaded.config.snow.count == 7 && loaded.figures == [None]);
        assert_eq!(faults[0].severity, Severity::Error);
    }
}
