//! What the desktop's services on D-Bus tell: idleness, who inhibits it, and whether the screen is locked.

use std::time::Duration;

use anyhow::Context;
use zbus::connection::Builder;
use zbus::proxy::{CacheProperties, MethodFlags};
use zbus::{Connection, Proxy};

/// A service that hangs must not keep the saver away for good.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// GNOME's flag for an inhibitor of idleness, as against one of logging out or suspending.
const INHIBITS_IDLENESS: u32 = 8;
/// PowerDevil's flag for a program that wants the screen left alone, as against one that only wants no sleep.
const KEEPS_SCREEN_ON: u32 = 4;

/// A name on the bus, an object's path and an interface.
pub(super) type Service = [&'static str; 3];

const MUTTER: Service =
    ["org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core", "org.gnome.Mutter.IdleMonitor"];
/// MATE's and Cinnamon's sessions go by this name too.
const SESSION: Service = ["org.gnome.SessionManager", "/org/gnome/SessionManager", "org.gnome.SessionManager"];
const POWERDEVIL: Service = [
    "org.kde.Solid.PowerManagement",
    "/org/kde/Solid/PowerManagement/PolicyAgent",
    "org.kde.Solid.PowerManagement.PolicyAgent",
];
/// Xfce's. Plasma has it too, but there it only tells of sleep, which a music player holds off.
const POWER: Service = [
    "org.freedesktop.PowerManagement",
    "/org/freedesktop/PowerManagement/Inhibit",
    "org.freedesktop.PowerManagement.Inhibit",
];
const SCREEN_SAVER: Service =
    ["org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver", "org.freedesktop.ScreenSaver"];
const LOGIND: Service = ["org.freedesktop.login1", "/org/freedesktop/login1", PROPERTIES];
const OWN_LOGIN: Service = ["org.freedesktop.login1", "/org/freedesktop/login1/session/auto", PROPERTIES];
const LOCKERS: [Service; 3] = [
    ["org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"],
    ["org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"],
    ["org.cinnamon.ScreenSaver", "/org/cinnamon/ScreenSaver", "org.cinnamon.ScreenSaver"],
];
const BUS: Service = ["org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"];
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

/// Either may be missing.
pub struct Buses {
    session: Option<Connection>,
    system: Option<Connection>,
}

impl Buses {
    pub fn connect() -> Self {
        let connect = |bus: Builder<'_>| zbus::block_on(bus.method_timeout(PATIENCE).build()).ok();
        Self { session: connect(Builder::session()), system: connect(Builder::system()) }
    }

    pub fn mutter_idle_time(&self) -> anyhow::Result<Duration> {
        call(self.session.as_ref(), MUTTER, "GetIdletime", &()).map(Duration::from_millis)
    }

    pub fn is_inhibited(&self) -> bool {
        let blocked = || self.system_property::<String>(LOGIND, "org.freedesktop.login1.Manager", "BlockInhibited");
        let session = self.session.as_ref();
        let by_power_manager = || {
            call(session, POWERDEVIL, "HasInhibition", &KEEPS_SCREEN_ON)
                .or_else(|_| call(session, POWER, "HasInhibit", &()))
        };
        call(session, SESSION, "IsInhibited", &INHIBITS_IDLENESS).unwrap_or(false)
            || by_power_manager().unwrap_or(false)
            || blocked().is_some_and(|blocked| blocked.split(':').any(|what| what == "idle"))
    }

    pub fn is_locked(&self) -> bool {
        LOCKERS.into_iter().any(|locker| call(self.session.as_ref(), locker, "GetActive", &()).unwrap_or(false))
            || self.system_property(OWN_LOGIN, "org.freedesktop.login1.Session", "LockedHint").unwrap_or(false)
    }

    /// Until the connection closes.
    pub fn inhibit_idleness(&self) {
        let (session, who_and_why) = (self.session.as_ref(), ("snowhill", "showing snow as a kiosk"));
        for service in [SCREEN_SAVER, POWER] {
            call::<u32>(session, service, "Inhibit", &who_and_why).ok();
        }
    }

    /// Whether a program in the session goes by this name.
    pub fn has(&self, name: &str) -> bool {
        call(self.session.as_ref(), BUS, "NameHasOwner", &name).unwrap_or(false)
    }

    fn system_property<T: TryFrom<zbus::OwnedVariant>>(&self, of: Service, interface: &str, name: &str) -> Option<T> {
        let value: zbus::OwnedVariant = call(self.system.as_ref(), of, "Get", &(interface, name)).ok()?;
        value.try_into().ok()
    }
}

/// Asks a service that is running, and starts none that is not.
pub(super) fn call<Reply: for<'a> zbus::wire::DynamicDeserialize<'a>>(
    bus: Option<&Connection>,
    [name, path, interface]: Service,
    method: &str,
    arguments: &(impl zbus::export::serde::Serialize + zbus::DynamicType),
) -> anyhow::Result<Reply> {
    let bus = bus.context("there is no bus")?;
    let reply = zbus::block_on(async {
        let proxy = zbus::proxy::Builder::<Proxy>::new(bus).destination(name).path(path).interface(interface);
        let proxy = proxy.cache_properties(CacheProperties::No).build().await?;
        proxy.call_with_flags(method, MethodFlags::NO_AUTO_START, arguments).await
    });
    reply?.context("there was no reply")
}
