//! The user's language, and how it writes dates.

use pure_rust_locales::{Locale as Known, locale_match};

/// A locale's own pattern may name another, as that for `%c` may use `%r`.
const DEEPEST_PATTERN: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locale(Known);

impl Locale {
    /// As in `de_AT.UTF-8`, `de-AT` or `de`.
    pub fn named(name: &str) -> Option<Self> {
        /// The languages whose chief country has other letters than they have.
        const CHIEF: [&str; 22] = [
            "en_US", "ja_JP", "zh_CN", "ko_KR", "sv_SE", "da_DK", "nb_NO", "cs_CZ", "el_GR", "uk_UA", "he_IL", "ar_EG",
            "hi_IN", "fa_IR", "vi_VN", "ur_PK", "bn_BD", "et_EE", "sl_SI", "sr_RS", "ca_ES", "ga_IE",
        ];
        let mut parts = name.split(['.', '@']).next()?.split(['_', '-']);
        let language = parts.next()?.to_lowercase();
        let in_country = |country: &str| format!("{language}_{}", country.to_uppercase());
        let chief = CHIEF.iter().find(|chief| chief.starts_with(&in_country(""))).map(|&chief| chief.to_owned());
        let names = parts.next_back().map(in_country).into_iter().chain(chief).chain([in_country(&language)]);
        let known = names.into_iter().find_map(|name| name.parse().ok());
        known.or(matches!(&*language, "c" | "posix").then_some(Known::POSIX)).map(Self)
    }

    /// The one that the user has chosen for dates.
    pub fn of_user() -> Self {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let name = ["LC_ALL", "LC_TIME", "LANG"].into_iter().find_map(set).or_else(sys_locale::get_locale);
        name.and_then(|name| Self::named(&name)).unwrap_or_default()
    }

    /// As in `de-AT`.
    pub fn language(self) -> String {
        if self.0 == Known::POSIX { "en".into() } else { self.0.to_string().replace('_', "-") }
    }

    /// A strftime pattern with this locale's names and forms written into it, as they are at one moment.
    pub fn applied_to(self, pattern: &str, now: jiff::civil::DateTime) -> String {
        self.expand(pattern, now, DEEPEST_PATTERN)
    }

    fn expand(self, pattern: &str, now: jiff::civil::DateTime, depth: u32) -> String {
        let (day, month) = (now.weekday().to_sunday_zero_offset() as usize, now.month() as usize - 1);
        let half_of_day = usize::from(now.hour() >= 12);
        let (mut expanded, mut rest) = (String::new(), pattern);
        while let Some((before, field)) = rest.split_once('%') {
            let flags = &field[..field.find(|letter| !"_-0123456789^#.:EO".contains(letter)).unwrap_or(field.len())];
            let Some(letter) = field[flags.len()..].chars().next() else { break };
            let name = |names: &[&str], index: usize| {
                let name = names.get(index).map_or("", |name| name.trim()).replace('%', "%%");
                if flags.contains('^') { name.to_uppercase() } else { name }
            };
            let own = |own: &str| {
                self.expand(&own.replace('%', if flags.contains('^') { "%^" } else { "%" }), now, depth - 1)
            };
            expanded += before;
            expanded += &match letter {
                'A' => name(locale_match!(self.0 => LC_TIME::DAY), day),
                'a' => name(locale_match!(self.0 => LC_TIME::ABDAY), day),
                'B' => name(locale_match!(self.0 => LC_TIME::MON), month),
                'b' | 'h' => name(locale_match!(self.0 => LC_TIME::ABMON), month),
                // A locale with no names for the halves of a day keeps the English ones.
                'p' if !name(locale_match!(self.0 => LC_TIME::AM_PM), half_of_day).is_empty() => {
                    name(locale_match!(self.0 => LC_TIME::AM_PM), half_of_day)
                }
                'x' if depth > 0 => own(locale_match!(self.0 => LC_TIME::D_FMT)),
                'X' if depth > 0 => own(locale_match!(self.0 => LC_TIME::T_FMT)),
                'c' if depth > 0 => own(locale_match!(self.0 => LC_TIME::D_T_FMT)),
                // jiff has no eras and no other digits.
                _ => format!("%{}{letter}", flags.replace(['E', 'O'], "")),
            };
            rest = &field[flags.len() + letter.len_utf8()..];
        }
        expanded + rest
    }
}
