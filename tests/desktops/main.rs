//! The installed package on the desktops of Debian 13, whose Mesa is newer too. `scripts/test-desktops` runs these.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

#[path = "../hosts/desk.rs"]
mod desk;
#[allow(dead_code)]
#[path = "../product/live.rs"]
mod live;
#[allow(dead_code)]
#[path = "../hosts/session.rs"]
mod session;
#[allow(dead_code)]
#[path = "../product/support.rs"]
mod support;

mod compositors;
mod on_the_desk;
mod xfce;
