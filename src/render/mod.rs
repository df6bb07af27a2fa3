//! Draws a landscape: a slow painting, a cached backdrop made from it, and over that what lives and the flakes.
//! It only reads the simulation.

mod backdrop;
mod bare;
mod blit;
mod dissolve;
mod dust;
mod excerpt;
mod flakes;
mod life;
mod light;
mod near;
mod painter;
mod painting;
mod piles;
mod plain;
mod quality;
mod renderer;
mod shaders;
mod shed;
mod sky;
mod snowing;
mod sources;
mod sprites;
mod squall;
mod style;
mod subject;
mod sweep;
#[cfg(test)]
mod tests;
mod tone;
mod transition;
mod view;
mod vista;

pub use bare::BareLook;
pub use blit::Blit;
pub use dust::DustPath;
pub use excerpt::Excerpt;
pub use flakes::Flakes;
pub use painter::Painter;
pub use painting::Stage;
pub use piles::PileDraws;
pub use quality::Quality;
pub use renderer::Renderer;
pub use sources::{RenderSources, Screen};
pub use sprites::{Atlas, Sprites};
pub use subject::Subject;
