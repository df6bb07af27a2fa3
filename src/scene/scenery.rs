//! The user's own scenery: shapes, pictures and the photo mask, placed as props.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use image::{Rgba, RgbaImage};

use super::canvas::Canvas;
use super::hill::Hill;
use super::solids::Solids;
pub use super::solids::box_around;
use crate::config::sections::{Fit, SceneryItem};
use crate::config::value::Color;
use crate::import::{Figure, Picture, Setup, Shape};

/// All shapes together are painted into at most this many pixels.
const SHAPE_PIXEL_BUDGET: f32 = 64e6;
const LONGEST_MASK_SIDE: u32 = 4096;

/// A picture that stands in the landscape.
pub struct Prop {
    pub picture: Arc<Picture>,
    /// Takes the picture's unit square, with y up, to the world.
    pub placement: Affine2,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// The hill hides its foot.
    Planted,
    InFront,
    /// Not drawn, as the photo already shows it. It only hides farther snow.
    Mask,
}

/// Takes an item's unit square, with y up, to the world.
pub fn placement(item: &SceneryItem, figure: &Figure, hill: Option<&Hill>, width: f32) -> Affine2 {
    let size = Vec2::new(figure.aspect(), 1.0) * item.height;
    let pivoted_at = |pivot: Vec2| {
        Affine2::from_scale_angle_translation(size, item.rotation.to_radians(), pivot)
            * Affine2::from_translation(-item.pivot)
    };
    if let Some(position) = item.position {
        return pivoted_at(position * Vec2::new(width, 1.0));
    }
    let x = item.x.unwrap_or(0.5) * width;
    let loose = pivoted_at(Vec2::new(x, 0.0));
    let points: Vec<Vec2> = solid_points(figure).into_iter().map(|point| loose.transform_point2(point)).collect();
    let lowest = points.iter().map(|point| point.y).reduce(f32::min).unwrap_or_default();
    // Sink it until the whole of its base is in the ground.
    let base = points.iter().filter(|point| point.y <= lowest + 0.02 * item.height);
    let rise = base.map(|point| hill.map_or(0.0, |hill| hill.height_at(point.x)) - lowest).reduce(f32::min);
    pivoted_at(Vec2::new(x, rise.unwrap_or_default() - 0.002))
}

/// Takes a background picture's unit square to the world.
pub fn fitted(picture: &Picture, fit: Fit, width: f32) -> Affine2 {
    let screen = Vec2::new(width, 1.0);
    let natural = Vec2::new(picture.aspect(), 1.0);
    let size = match fit {
        Fit::Cover => natural * (screen / natural).max_element(),
        Fit::Contain => natural * (screen / natural).min_element(),
        Fit::Stretch => screen,
    };
    Affine2::from_scale_angle_translation(size, 0.0, (screen - size) / 2.0)
}

/// All of the user's that snow settles on.
#[derive(PartialEq)]
pub(super) struct Scenery {
    mask: Option<Mask>,
    items: Vec<(SceneryItem, Figure)>,
}

#[derive(PartialEq)]
struct Mask {
    picture: Arc<Picture>,
    color: Color,
    tolerance: f32,
    /// The photo that it lies on, and how that meets the screen.
    photo: Arc<Picture>,
    fit: Fit,
}

impl Scenery {
    pub fn of(setup: &Setup) -> Self {
        let sky = &setup.config.sky;
        let mask = |(picture, photo)| Mask {
            picture,
            color: sky.mask_color,
            tolerance: sky.mask_tolerance,
            photo,
            fit: sky.fit,
        };
        let items = setup.config.scenery.iter().zip(&setup.figures);
        Self {
            mask: setup.mask.clone().zip(setup.sky.clone()).map(mask),
            items: items.filter_map(|(item, figure)| Some((item.clone(), figure.clone()?))).collect(),
        }
    }

    /// Adds it to the nearest plane. `sharpness` is in painted pixels for each world unit.
    pub fn place(&self, hill: Option<&Hill>, width: f32, sharpness: f32, solids: &mut Solids) -> Vec<Prop> {
        let mut props = Vec::new();
        if let Some(mask) = &self.mask {
            let picture = Arc::new(keyed(mask));
            let placement = fitted(&mask.photo, mask.fit, width);
            solids.add_picture(&picture, placement);
            props.push(Prop { picture, placement, stance: Stance::Mask });
        }
        for (item, figure) in &self.items {
            let placement = placement(item, figure, hill, width);
            let stance = if item.position.is_some() { Stance::InFront } else { Stance::Planted };
            match figure {
                Figure::Picture(picture) => {
                    solids.add_picture(picture, placement);
                    props.push(Prop { picture: picture.clone(), placement, stance });
                }
                Figure::Shape(shape) => {
                    let triangles = placed_triangles(shape, placement);
                    triangles.iter().for_each(|triangle| solids.add_polygon(triangle));
                    let (low, high) = box_around(placement);
                    let (low, high) = (low.max(Vec2::ZERO) - 0.004, high.min(Vec2::new(width, 1.0)) + 0.004);
                    let affordable =
                        (SHAPE_PIXEL_BUDGET / self.items.len() as f32 / (high - low).element_product()).sqrt();
                    props.extend(Canvas::aligned(low, high, sharpness.min(affordable)).and_then(|mut canvas| {
                        canvas.fill_all(&triangles, item.color.rgb().extend(1.0));
                        canvas.into_prop(stance)
                    }));
                }
            }
        }
        props
    }
}

pub fn placed_triangles(shape: &Shape, placement: Affine2) -> Vec<[Vec2; 3]> {
    shape.triangles.iter().map(|triangle| triangle.map(|corner| placement.transform_point2(corner))).collect()
}

/// Points of the unit square that outline what is solid in a figure.
fn solid_points(figure: &Figure) -> Vec<Vec2> {
    match figure {
        Figure::Shape(shape) => shape.triangles.as_flattened().to_vec(),
        Figure::Picture(picture) => {
            let level = &picture.levels_within(256)[0];
            let size = Vec2::new(level.width() as f32, level.height() as f32);
            let opaque = level.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] >= 128);
            opaque.map(|(x, y, _)| Vec2::new(x as f32 + 0.5, size.y - y as f32 - 1.0) / size).collect()
        }
    }
}

/// A picture that is opaque where the mask has the solid colour.
fn keyed(mask: &Mask) -> Picture {
    let level = &mask.picture.levels_within(LONGEST_MASK_SIDE)[0];
    let tolerance = (mask.tolerance * 255.0) as u8;
    Picture::from_premultiplied(RgbaImage::from_fn(level.width(), level.height(), |x, y| {
        let pixel = level.get_pixel(x, y).0;
        let matches = pixel.iter().zip(mask.color.0).all(|(channel, solid)| channel.abs_diff(solid) <= tolerance);
        Rgba([0, 0, 0, if matches && pixel[3] >= 128 { u8::MAX } else { 0 }])
    }))
}
