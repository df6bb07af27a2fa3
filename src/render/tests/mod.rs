//! The shipped drawing shaders, run on a real adapter, and the layouts that all shaders share with Rust.

mod layouts;
mod pictures;
