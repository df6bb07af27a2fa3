//! Writes a landscape's seed and place into the config, and leaves the rest of the file as it is.

use anyhow::{Context, anyhow, bail};

use super::document::{Document, Owner};
use super::sections::Place;
use super::{ConfigFile, Origin, Sources, print, syntax};
use crate::files;
use crate::random::Seed;

impl ConfigFile {
    /// A file that does not exist yet starts as the template. The place is only written if the seed would not bring it.
    pub fn keep_landscape(&self, seed: &Seed, place: Place, is_seeds_own: bool) -> anyhow::Result<()> {
        let text = match self.path.try_exists() {
            Ok(false) => print::template(),
            _ => self.read().map_err(|fault| anyhow!("{fault}"))?,
        };
        let mut unread = Vec::new();
        let parsed = syntax::parse(&text, &Origin::of(&self.path.to_string_lossy()), &mut unread);
        if let Some(fault) = unread.first() {
            bail!("{fault}");
        }
        let kept = parsed
            .and_then(|parsed| Document::from(parsed).set(Owner::Section(""), "seed", Some(&seed.to_string().into())));
        let kept = kept.with_context(|| format!("{} has a seed that is not a plain key", self.path.display()))?;
        let named = Sources { file: Some(self.clone()), ..Sources::default() }.load_text(&text).0.scene.place;
        let kept = if named.map_or(is_seeds_own, |named| named == place) {
            Some(kept)
        } else {
            kept.set(Owner::Section("scene"), "place", Some(&place.name().into()))
        };
        let kept = kept.with_context(|| format!("{} has a place that is not a plain key", self.path.display()))?;
        files::write_text(&self.path, kept.text()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::testing::seed;

    /// The file afterwards, and whether the seed was kept.
    fn keep(before: Option<&str>, text: &str) -> (String, bool) {
        let folder = tempfile::tempdir().unwrap();
        let file = ConfigFile { path: folder.path().join("config.toml"), named: false };
        before.inspect(|before| std::fs::write(&file.path, before).unwrap());
        let is_kept = file.keep_landscape(&seed(text), Place::Lake, true).is_ok();
        let loaded = Sources { file: Some(file.clone()), ..Sources::default() }.load().0;
        assert_eq!(loaded.general.seed == Some(seed(text)), is_kept);
        (std::fs::read_to_string(&file.path).unwrap(), is_kept)
    }

    #[test]
    fn only_the_seed_changes() {
        assert_eq!(keep(Some("Seed = 1 # mine\r\n[snow]\r\n"), "007").0, "Seed = \"007\" # mine\r\n[snow]\r\n");
        assert_eq!(keep(Some("[snow]\ncount = 5"), "7").0, "seed = \"7\"\n[snow]\ncount = 5");
        assert!(keep(None, "a \"quoted\" \\ word").1);
    }

    #[test]
    fn a_place_is_written_if_the_file_would_give_another() {
        for (before, is_seeds_own, after) in [
            ("", false, Some(Place::Town)),
            ("scene.place = 'any'", true, None),
            ("[scene]\nplace = 'lake'", true, Some(Place::Town)),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let file = ConfigFile { path: folder.path().join("config.toml"), named: true };
            std::fs::write(&file.path, before).unwrap();
            file.keep_landscape(&seed("7"), Place::Town, is_seeds_own).unwrap();
            let kept = Sources { file: Some(file), ..Sources::default() }.load().0;
            assert_eq!((kept.general.seed, kept.scene.place), (Some(seed("7")), after));
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_in_full_is_left_alone() {
        let broken = "[snow\ncount = = 5\n";
        assert_eq!(keep(Some(broken), "7"), (broken.to_owned(), false));
    }
}
