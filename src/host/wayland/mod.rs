//! Wayland without winit, which has no layer shell.

pub mod client;
mod input;
mod kiosk;
mod outputs;
mod window;

pub use outputs::{has_layers, list_monitors};
use smithay_client_toolkit::reexports::client::Connection;

/// None if no compositor answers.
pub fn connect() -> Option<Connection> {
    Connection::connect_to_env().ok()
}
