//! Idleness as a Wayland compositor tells it. It holds that back itself while a window inhibits idleness.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, bail};
use smithay_client_toolkit::reexports::client::globals::{GlobalListContents, registry_queue_init};
use smithay_client_toolkit::reexports::client::protocol::wl_registry::{self, WlRegistry};
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::{Connection, Dispatch, QueueHandle, delegate_noop};
use smithay_client_toolkit::reexports::protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use smithay_client_toolkit::reexports::protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle::OrgKdeKwinIdle;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle_timeout::{self, OrgKdeKwinIdleTimeout};

use super::Idleness;

pub struct Compositor {
    /// Whether the desktop is idle, each time that changes.
    changes: Receiver<bool>,
    after: Duration,
    is_idle: bool,
}

impl Compositor {
    pub fn connect(after: Duration) -> anyhow::Result<Self> {
        let connection = Connection::connect_to_env();
        let connection = connection.context("cannot open a display: no compositor answers at WAYLAND_DISPLAY")?;
        let (globals, mut queue) = registry_queue_init(&connection)?;
        let (handle, milliseconds) = (queue.handle(), after.as_millis() as u32);
        let seat: WlSeat = globals.bind(&handle, 1..=1, ()).context("the compositor has no seat")?;
        if let Ok(notifier) = globals.bind::<ExtIdleNotifierV1, _, _>(&handle, 1..=1, ()) {
            notifier.get_idle_notification(milliseconds, &seat, &handle, ());
        } else if let Ok(older) = globals.bind::<OrgKdeKwinIdle, _, _>(&handle, 1..=1, ()) {
            older.get_idle_timeout(&seat, milliseconds, &handle, ());
        } else {
            bail!("this compositor does not tell when it is idle: it lacks the ext-idle-notify protocol");
        }
        let (sender, changes) = mpsc::channel();
        let mut listener = Listener(sender);
        std::thread::Builder::new()
            .name("idleness".into())
            .spawn(move || while queue.blocking_dispatch(&mut listener).is_ok() {})?;
        Ok(Self { changes, after, is_idle: false })
    }
}

impl Idleness for Compositor {
    /// It tells only whether the time has run out.
    fn idle_time_after(&mut self, nap: Duration) -> anyhow::Result<Duration> {
        match self.changes.recv_timeout(nap) {
            Ok(is_idle) => self.is_idle = is_idle,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("lost the connection to the display"),
        }
        Ok(if self.is_idle { self.after } else { Duration::ZERO })
    }
}

struct Listener(Sender<bool>);

impl Dispatch<ExtIdleNotificationV1, ()> for Listener {
    fn event(
        listener: &mut Self,
        _: &ExtIdleNotificationV1,
        event: ext_idle_notification_v1::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        listener.0.send(matches!(event, ext_idle_notification_v1::Event::Idled)).ok();
    }
}

impl Dispatch<OrgKdeKwinIdleTimeout, ()> for Listener {
    fn event(
        listener: &mut Self,
        _: &OrgKdeKwinIdleTimeout,
        event: org_kde_kwin_idle_timeout::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        listener.0.send(matches!(event, org_kde_kwin_idle_timeout::Event::Idle)).ok();
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Listener {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Listener: ignore WlSeat);
delegate_noop!(Listener: ExtIdleNotifierV1);
delegate_noop!(Listener: OrgKdeKwinIdle);
