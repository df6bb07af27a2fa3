//! Wayland without winit, which has no layer shell.

pub mod client;
mod window;
mod input;
mod kiosk;
mod outputs;

pub use outputs::{has_layers, list_monitors};
use smithay_client_toolkit::reexports::client::Connection;

/// None if no compositor answers.
pub fn connect() -> Option<Connection> {
    Connection::connect_to_env().ok()
}
