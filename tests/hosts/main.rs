//! The installed package inside real screensaver hosts and desktops. `scripts/test-hosts` runs these.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../product/live.rs"]
mod live;
#[allow(dead_code)]
#[path = "../product/support.rs"]
mod support;

mod desk;
mod i3;
mod idle;
mod monitors;
mod package;
mod session;
mod wayland;
mod wayland_desk;
mod x11_desk;
mod x11_hosts;
