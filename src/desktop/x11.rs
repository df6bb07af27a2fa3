//! What the X server tells of idleness, and of when it darkens the screen by itself.

use std::time::Duration;

use anyhow::Context;
use x11rb::connection::Connection;
use x11rb::protocol::dpms::ConnectionExt as _;
use x11rb::protocol::res::ConnectionExt as _;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

pub struct IdleWatch {
    connection: RustConnection,
    root: Window,
}

impl IdleWatch {
    pub fn connect() -> anyhow::Result<Self> {
        let (connection, screen) =
            RustConnection::connect(None).context("cannot open a display: no X11 server answers at DISPLAY")?;
        let root = connection.setup().roots.get(screen).context("the display has no such screen")?.root;
        let server = Self { connection, root };
        server.idle_time().context("the X server lacks the MIT-SCREEN-SAVER extension")?;
        Ok(server)
    }

    pub fn idle_time(&self) -> anyhow::Result<Duration> {
        let info = self.connection.screensaver_query_info(self.root)?.reply()?;
        Ok(Duration::from_millis(info.ms_since_user_input.into()))
    }

    /// The idle time after which it blanks the screen or lets it sleep, as `xset q` shows them.
    pub fn blanking_delay(&self) -> Option<Duration> {
        let blanking = self.connection.get_screen_saver().ok()?.reply().ok()?.timeout;
        let sleeping = || {
            let is_enabled = self.connection.dpms_info().ok()?.reply().ok()?.state;
            let after = self.connection.dpms_get_timeouts().ok()?.reply().ok()?;
            is_enabled.then_some([after.standby_timeout, after.suspend_timeout, after.off_timeout])
        };
        let delays = sleeping().into_iter().flatten().chain([blanking]);
        delays.filter(|&seconds| seconds > 0).min().map(|seconds| Duration::from_secs(seconds.into()))
    }

    /// Whether a program, such as a film player, has called `XScreenSaverSuspend`.
    pub fn is_inhibited(&self) -> bool {
        // The extension does not say, but the server keeps a resource of this type for each such client.
        let look = || -> anyhow::Result<bool> {
            let suspension = self.connection.intern_atom(false, b"SaverSuspend")?.reply()?.atom;
            Ok(self.connection.res_query_clients()?.reply()?.clients.iter().any(|client| {
                let owned = self.connection.res_query_client_resources(client.resource_base).ok();
                let owned = owned.and_then(|cookie| cookie.reply().ok());
                owned.is_some_and(|owned| owned.types.iter().any(|kind| kind.resource_type == suspension))
            }))
        };
        look().unwrap_or(false)
    }
}
