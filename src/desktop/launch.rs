//! A command line for someone else to run, quoted so that each word arrives as it is.
#![cfg_attr(not(freedesktop), allow(dead_code))]

#[derive(Clone)]
pub struct Launch {
    pub program: String,
    pub words: Vec<String>,
}

impl Launch {
    /// A line break or the like has no spelling that every desktop reads alike.
    pub fn new(program: String, words: Vec<String>) -> Result<Self, String> {
        if let Some(word) = words.iter().chain([&program]).find(|word| word.contains(char::is_control)) {
            return Err(format!("{word:?} holds a control character, which cannot be handed on to a desktop"));
        }
        Ok(Self { program, words })
    }

    /// With these words before the others.
    pub fn with(&self, first: &[&str]) -> Self {
        let words = first.iter().map(|&word| word.to_owned()).chain(self.words.clone()).collect();
        Self { program: self.program.clone(), words }
    }

    pub fn for_shell(&self) -> String {
        self.quoted(shell_word)
    }

    /// The value of `Exec` in a `.desktop` file.
    pub fn for_desktop_entry(&self) -> String {
        self.for_theme().replace('%', "%%")
    }

    /// The same for a screensaver host, which knows no field codes and would leave `%%` as it is.
    pub fn for_theme(&self) -> String {
        let quote = |word: &str| {
            if is_plain(word) {
                return word.to_owned();
            }
            let escaped =
                ['\\', '"', '`', '$'].iter().fold(word.to_owned(), |word, c| word.replace(*c, &format!("\\{c}")));
            format!("\"{escaped}\"")
        };
        // The file's own escapes are undone before the quotes are.
        self.quoted(quote).replace('\\', r"\\")
    }

    fn quoted(&self, quote: impl Fn(&str) -> String) -> String {
        [&self.program].into_iter().chain(&self.words).map(|word| quote(word)).collect::<Vec<_>>().join(" ")
    }
}

pub fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=+,".contains(c))
}

/// Never has two spaces in a row, which XScreenSaver would close up even between quotes.
pub fn shell_word(word: &str) -> String {
    if is_plain(word) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''").replace("  ", " '' ").replace("  ", " '' "))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(64))]

        #[test]
        fn a_shell_hands_on_every_word_as_it_is(words in prop::collection::vec(r#"[a é'"\\$`;%#*~=&|<(]{0,12}"#, 1..4)) {
            let line = Launch::new("printf".into(), words.clone()).unwrap().with(&[r"%s\n"]).for_shell();
            let printed = std::process::Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
            prop_assert_eq!(String::from_utf8(printed).unwrap(), words.join("\n") + "\n");
            prop_assert!(!line.contains("  "));
        }
    }
}
