//! What a kiosk needs of the X server: a display that stays awake, and the keyboard to itself.

use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, GrabMode, GrabStatus, KeyButMask, KeyPressEvent, Keysym, Window};

use super::Server;

const END_KEY: Keysym = 0xff57;

/// For as long as the connection lasts.
pub fn keep_awake(server: &Server) {
    server.connection.screensaver_suspend(1).map(|request| request.check()).ok();
    server
        .connection
        .force_screen_saver(x11rb::protocol::xproto::ScreenSaver::RESET)
        .map(|request| request.check())
        .ok();
}

/// That keeps the window manager's shortcuts from working. False while a menu or a locker has it.
pub fn grab_keyboard(server: &Server, window: Window) -> bool {
    let request = server.connection.grab_keyboard(false, window, x11rb::CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC);
    request.is_ok_and(|request| request.reply().is_ok_and(|grab| grab.status == GrabStatus::SUCCESS))
}

/// Ctrl+Alt+End.
pub fn is_the_chord(server: &Server, key: &KeyPressEvent) -> bool {
    let meanings = server.connection.get_keyboard_mapping(key.detail, 1).ok().and_then(|request| request.reply().ok());
    key.state.contains(KeyButMask::CONTROL | KeyButMask::MOD1)
        && meanings.is_some_and(|key| key.keysyms.contains(&END_KEY))
}
