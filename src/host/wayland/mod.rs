//! Wayland without winit, which has no layer shell.

mod cover;
mod input;
mod outputs;
pub mod saver;

pub use outputs::list_monitors;
use smithay_client_toolkit::reexports::client::Connection;

/// None if no compositor answers.
pub fn connect() -> Option<Connection> {
    Connection::connect_to_env().ok()
}
