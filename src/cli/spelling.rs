//! Screensaver hosts spell their arguments in their own ways. This turns them into the program's flags.

use std::ffi::OsString;
use std::path::Path;

const SETTINGS: &str = if cfg!(feature = "studio") { "studio" } else { "--edit-config" };

/// `arguments` starts with the program's name.
pub fn standard(arguments: Vec<OsString>) -> Vec<OsString> {
    from_x11_host(if cfg!(windows) { from_windows(arguments) } else { arguments })
}

fn from_x11_host(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().skip(1) {
        let has_one_dash = |text: &&str| matches!(text.split('=').next(), Some("-root" | "-window-id"));
        if let Some(flag) = argument.to_str().filter(has_one_dash) {
            *argument = format!("-{flag}").into();
        }
    }
    arguments
}

/// `/s`, `/p HWND` and `/c`: in any case, with `/` or `-`, and the handle after a colon or a space.
fn from_windows(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(first) = arguments.get(1).map(|first| first.to_string_lossy().to_ascii_lowercase()) else {
        let extension = arguments.first().and_then(|program| Path::new(program).extension());
        if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("scr")) {
            arguments.push(SETTINGS.into());
        }
        return arguments;
    };
    let (switch, attached) = first.split_once(':').map_or((&*first, None), |(switch, handle)| (switch, Some(handle)));
    let following = arguments.get(2).and_then(|next| next.to_str()).filter(|next| next.parse::<u64>().is_ok());
    let following = following.filter(|_| attached.is_none());
    let flag = match switch.strip_prefix(['/', '-']) {
        Some("s") => None,
        Some("p") => Some(format!("--window-id={}", attached.or(following).unwrap_or_default())),
        Some("c") => Some(SETTINGS.to_owned()),
        _ => return arguments,
    };
    let last = 1 + usize::from(following.is_some());
    arguments.splice(1..=last, flag.map(OsString::from));
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    fn respell(how: fn(Vec<OsString>) -> Vec<OsString>, line: &str) -> String {
        how(line.split(' ').map(OsString::from).collect())[1..].join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn one_dash_is_as_good_as_two() {
        assert_eq!(respell(from_x11_host, "snowhill -root -window-id 0x12 -h"), "--root --window-id 0x12 -h");
        assert_eq!(respell(from_x11_host, "snowhill -window-id=7 --root"), "--window-id=7 --root");
    }

    #[test]
    fn every_spelling_of_the_windows_switches_is_understood() {
        for (line, flags) in [
            ("snowhill.scr /s", ""),
            ("snowhill.scr -S --seed 7", "--seed 7"),
            ("snowhill.scr /p 1234", "--window-id=1234"),
            ("snowhill.scr -P:1234", "--window-id=1234"),
            ("snowhill.scr /p", "--window-id="),
            ("snowhill.scr /c", SETTINGS),
            ("snowhill.scr /C:1234", SETTINGS),
            ("snowhill.scr /c 1234", SETTINGS),
            ("SNOWHILL.SCR", SETTINGS),
            ("snowhill.exe", ""),
            ("snowhill.exe config show", "config show"),
        ] {
            assert_eq!(respell(from_windows, line), flags, "{line}");
        }
    }
}
