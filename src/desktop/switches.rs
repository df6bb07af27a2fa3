//! Reads and sets Windows' switches for screensavers, and keeps a note of what installing did to them.

use std::io::{self, ErrorKind};
use std::path::Path;

use serde_json::json;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SPIF_SENDCHANGE, SystemParametersInfoW,
};
use winreg::RegKey;

use super::activation::Activation;
use crate::files;

const IS_ON: &str = "ScreenSaveActive";
const SECONDS: &str = "ScreenSaveTimeOut";

pub fn read(key: &RegKey) -> Activation {
    let number = |name| key.get_value::<String, _>(name).ok()?.trim().parse::<u32>().ok();
    Activation { is_on: number(IS_ON).map(|number| number != 0), seconds: number(SECONDS) }
}

#[allow(unsafe_code)]
pub fn write(key: &RegKey, activation: Activation) -> io::Result<()> {
    let switches = [
        (SECONDS, SPI_SETSCREENSAVETIMEOUT, activation.seconds),
        (IS_ON, SPI_SETSCREENSAVEACTIVE, activation.is_on.map(u32::from)),
    ];
    for (name, action, value) in switches {
        // Windows reads the registry only at logon, and this tells the session that is running.
        // SAFETY: neither action uses the pointer.
        unsafe { SystemParametersInfoW(action, value.unwrap_or_default(), std::ptr::null_mut(), SPIF_SENDCHANGE) };
        match value {
            Some(value) => key.set_value(name, &value.to_string())?,
            None => key.delete_value(name).or_else(ignore_absence)?,
        }
    }
    Ok(())
}

pub fn ignore_absence(error: io::Error) -> io::Result<()> {
    if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) }
}

/// What they would be without snowhill. With no note they were never touched.
pub fn original(key: &RegKey, note: &Path) -> Activation {
    let noted = files::read(note, 1).ok().and_then(|bytes| serde_json::from_slice::<[_; 2]>(&bytes).ok());
    let noted = noted.map(|both| both.map(|(is_on, seconds)| Activation { is_on, seconds }));
    noted.map_or_else(|| read(key), |[before, installed]| read(key).undone(before, installed))
}

pub fn keep_note(note: &Path, before: Activation, installed: Activation) -> io::Result<()> {
    let both = json!([before, installed].map(|Activation { is_on, seconds }| (is_on, seconds)));
    files::write_atomically(note, both.to_string().as_bytes())
}
