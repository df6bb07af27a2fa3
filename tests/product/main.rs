//! Tests of the built binary, as a user runs it.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod adapters;
mod commands;
mod files;
mod films;
mod hosted;
mod install;
mod kiosk;
mod live;
mod opening;
mod reinstall;
mod released;
mod saver;
mod scenery;
#[cfg(feature = "studio")]
mod studio;
mod support;
mod windows;
