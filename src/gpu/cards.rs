//! Asks the system which graphics cards drive a monitor.

/// A graphics card, by its numbers on the PCI bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PciCard {
    pub vendor: u32,
    pub device: u32,
}

#[cfg(not(windows))]
pub fn displaying() -> Vec<PciCard> {
    displaying_in("/sys/class/drm".as_ref())
}

/// Linux lists each card as `card0` and so on, and its sockets as `card0-HDMI-A-1`.
#[cfg(not(windows))]
fn displaying_in(devices: &std::path::Path) -> Vec<PciCard> {
    let read = |path: String| Some(std::fs::read_to_string(devices.join(path)).ok()?.trim().to_owned());
    let card_of = |socket: String| {
        let (card, _) = socket.split_once('-')?;
        let number = |file| u32::from_str_radix(read(format!("{card}/device/{file}"))?.strip_prefix("0x")?, 16).ok();
        // NVIDIA's X driver leaves a socket that it uses marked as disabled, so only the cable counts.
        let is_connected = read(format!("{socket}/status"))? == "connected";
        is_connected.then_some(PciCard { vendor: number("vendor")?, device: number("device")? })
    };
    let names = devices.read_dir().into_iter().flatten().flatten();
    names.filter_map(|entry| card_of(entry.file_name().into_string().ok()?)).collect()
}

#[cfg(windows)]
#[allow(unsafe_code)]
pub fn displaying() -> Vec<PciCard> {
    use windows_sys::Win32::Graphics::Gdi::{DISPLAY_DEVICE_ATTACHED_TO_DESKTOP, DISPLAY_DEVICEW, EnumDisplayDevicesW};

    let nth = |index: u32| {
        let mut display = DISPLAY_DEVICEW { cb: size_of::<DISPLAY_DEVICEW>() as u32, ..Default::default() };
        // SAFETY: `display` outlives the call, and holds its own size.
        (unsafe { EnumDisplayDevicesW(std::ptr::null(), index, &raw mut display, 0) } != 0).then_some(display)
    };
    let attached = (0..).map_while(nth).filter(|display| display.StateFlags & DISPLAY_DEVICE_ATTACHED_TO_DESKTOP != 0);
    attached.filter_map(|display| from_hardware_id(&String::from_utf16_lossy(&display.DeviceID))).collect()
}

#[cfg(any(windows, test))]
fn from_hardware_id(id: &str) -> Option<PciCard> {
    let number = |label| u32::from_str_radix(id.split_once(label)?.1.get(..4)?, 16).ok();
    Some(PciCard { vendor: number("VEN_")?, device: number("DEV_")? })
}

#[cfg(all(test, not(windows)))]
mod tests {
    use super::*;

    const NVIDIA: PciCard = PciCard { vendor: 0x10de, device: 0x2684 };

    #[test]
    fn only_a_card_with_a_monitor_plugged_in_is_displaying() {
        let devices = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("card0/device/vendor", "0x8086\n"),
            ("card0/device/device", "0x4680\n"),
            ("card0-HDMI-A-1/status", "disconnected\n"),
            ("card1/device/vendor", "0x10de\n"),
            ("card1/device/device", "0x2684\n"),
            ("card1-DP-1/status", "connected\n"),
        ] {
            crate::files::write_text(&devices.path().join(name), text).unwrap();
        }
        assert_eq!(displaying_in(devices.path()), [NVIDIA]);
    }

    #[test]
    fn windows_names_a_card_by_the_same_numbers() {
        assert_eq!(from_hardware_id(r"PCI\VEN_10DE&DEV_2684&SUBSYS_16F310DE&REV_A1"), Some(NVIDIA));
        assert_eq!(from_hardware_id("RdpIdd_IndirectDisplay"), None);
    }
}
