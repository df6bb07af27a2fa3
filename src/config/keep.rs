//! Writes a seed into the config, and leaves the rest of the file as it is.

use anyhow::{Context, anyhow, bail};

use super::document::{Document, Owner};
use super::{ConfigFile, Origin, print, syntax};
use crate::files;
use crate::random::Seed;

impl ConfigFile {
    /// A file that does not exist yet starts as the template.
    pub fn keep_seed(&self, seed: &Seed) -> anyhow::Result<()> {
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
        files::write_text(&self.path, kept.text()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;
    use crate::testing::seed;

    /// The file afterwards, and whether the seed was kept.
    fn keep(before: Option<&str>, text: &str) -> (String, bool) {
        let folder = tempfile::tempdir().unwrap();
        let file = ConfigFile { path: folder.path().join("config.toml"), named: false };
        before.inspect(|before| std::fs::write(&file.path, before).unwrap());
        let is_kept = file.keep_seed(&seed(text)).is_ok();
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
    fn a_file_that_cannot_be_read_in_full_is_left_alone() {
        let broken = "[snow\ncount = = 5\n";
        assert_eq!(keep(Some(broken), "7"), (broken.to_owned(), false));
    }
}
