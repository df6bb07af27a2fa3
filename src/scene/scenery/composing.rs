//! Finds room for the items that were given no place. What stands gets the middle of the slope if that is free, and all
//! that floats is one centred column over it. Every arrangement has a cost, and the cheapest wins.

use glam::{Affine2, Vec2};

use super::box_around;
use super::placing::{Box2, DISTANCES, Item, MARGIN, Placement, Seat, Surroundings, base_of, height_of, turned};
use crate::import::Figure;

/// The share of a monitor, each way, that an item or the column may fill.
const LARGEST_SHARE: Vec2 = Vec2::new(0.86, 0.62);
/// Less of its width for a picture in a column, and less of its height for what stands, unless that has its own.
const PICTURE_SHARE: f32 = 0.52;
const STANDING_SHARE: f32 = 0.36;
/// The sizes that are tried, against the largest that fits.
const SCALES: [f32; 7] = [1.0, 0.88, 0.77, 0.66, 0.56, 0.46, 0.36];
/// Words are broken into at most this many more lines.
const MOST_BREAKS: usize = 3;
/// Places are tried on a grid of this many steps to each side of the middle.
const STEPS: i32 = 12;
/// The column would like its middle at this height.
const EYE_LEVEL: f32 = 0.78;
/// In a column of several: the heights of a picture, of a line of words, and of one that tells the time.
const COLUMN_HEIGHTS: [f32; 3] = [0.15, 0.11, 0.085];
/// The room under a picture and under words, which bring some of their own.
const GAPS: [f32; 2] = [0.022, 0.004];

/// Hiding this area of anything costs 1.
const HIDDEN_AREA: f32 = 0.0006;
/// The costs of shrinking e-fold, of each break, and of each step towards the eye.
const SHRINKING: f32 = 1.7;
const BREAKING: f32 = 0.3;
const NEARING: f32 = 0.14;
/// The costs of being a monitor's width aside, and its height too high or too low.
const STRAYING: Vec2 = Vec2::new(4.0, 1.5);

/// An item as it may be shown: how many times it has been broken, and at the size that it would like.
struct Form {
    figure: Figure,
    breaks: usize,
    turned: Affine2,
}

impl Form {
    /// `height` is that of the item as it was written.
    fn of((item, written): Item, breaks: usize, height: f32) -> Self {
        let Figure::Words(words) = written else {
            return Self { figure: written.clone(), breaks: 0, turned: turned(item, written, height) };
        };
        let forms = std::iter::successors(Some(words), |words| words.broken()).enumerate();
        let (breaks, broken) = forms.take(breaks + 1).last().unwrap_or((0, words));
        let figure = Figure::Words(broken.clone());
        Self { turned: turned(item, &figure, height * broken.lines() / words.lines()), figure, breaks }
    }

    fn size(&self) -> Vec2 {
        let (low, high) = box_around(self.turned);
        high - low
    }

    /// Scaled, with the middle of its box at the origin.
    fn centred(&self, scale: f32) -> Affine2 {
        let middle = self.turned.transform_point2(Vec2::splat(0.5));
        Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-middle) * self.turned
    }
}

impl Surroundings {
    /// Fills in the placements that are missing.
    pub(super) fn compose(&self, items: &[Item], placements: &mut [Option<Placement>]) {
        let boxes = placements.iter().flatten().map(|placement| box_around(placement.onto_screen));
        let mut taken: Vec<Box2> = self.foci.iter().copied().chain(boxes).collect();
        let unplaced: Vec<usize> = (0..items.len()).filter(|&index| placements[index].is_none()).collect();
        let has_words = unplaced.iter().any(|&index| items[index].0.is_words());
        let (column, grounded): (Vec<usize>, Vec<usize>) =
            unplaced.into_iter().partition(|&index| self.seat_of(items[index], has_words) == Seat::Floating);
        let mut axis = None;
        for index in grounded {
            let Some((placement, filled)) = self.on_the_ground(items[index], &taken) else { continue };
            axis.get_or_insert(filled.0.x.midpoint(filled.1.x));
            taken.push(filled);
            placements[index] = Some(placement);
        }
        let floating: Vec<Item> = column.iter().map(|&index| items[index]).collect();
        let is_alone = floating.len() == 1 && axis.is_none();
        for (index, placement) in column.into_iter().zip(self.in_a_column(&floating, is_alone, axis, &taken)) {
            placements[index] = Some(placement);
        }
    }

    /// The monitor that items keep to: the largest, and of equals the one nearest the middle.
    fn stage(&self) -> Box2 {
        let worth = |(low, high): &Box2| (*high - *low).element_product() - 0.01 * (low.x + high.x - self.width).abs();
        let best = self.monitors.iter().copied().max_by(|a, b| worth(a).total_cmp(&worth(b)));
        best.unwrap_or((Vec2::ZERO, Vec2::new(self.width, 1.0)))
    }

    /// With the box that it fills.
    fn on_the_ground(&self, item: Item, taken: &[Box2]) -> Option<(Placement, Box2)> {
        let (stage, seat) = (self.stage(), self.seat_of(item, false));
        let (room, middle) = (stage.1 - stage.0, stage.0.x.midpoint(stage.1.x));
        let seats = if seat == Seat::Planted { vec![seat] } else { DISTANCES.map(Seat::Standing).into() };
        let mut best = Cheapest::default();
        for form in forms(|breaks| vec![Form::of(item, breaks, height_of(item.0, item.1, seat))]).flatten() {
            let tallest = if item.0.height.is_some() { f32::MAX } else { STANDING_SHARE * room.y };
            let fitting = fitting(form.size(), room).min(tallest / form.size().y);
            let base = base_of(form.centred(1.0), &form.figure);
            // The letters of standing words follow the slope, and have only snow under their baseline.
            let follows_slope = matches!((&form.figure, seat), (Figure::Words(_), Seat::Standing(_)));
            for scale in SCALES.map(|scale| scale * fitting) {
                let base: Vec<Vec2> = base.iter().map(|&point| point * scale).collect();
                let leeway = ((room.x - form.size().x * scale) / 2.0 - MARGIN).max(0.0);
                for (x, (nearing, &seat)) in
                    steps().flat_map(|step| seats.iter().enumerate().map(move |seat| (middle + step * leeway, seat)))
                {
                    let onto_screen = self.grounded(form.centred(scale), &base, x, seat);
                    let (mut low, mut high) = box_around(onto_screen);
                    let grounds = || base.iter().map(|point| self.ground_at(x + point.x, seat));
                    low.y = grounds().fold(f32::MAX, f32::min);
                    high.y += if follows_slope { grounds().fold(low.y, f32::max) - low.y } else { 0.0 };
                    let cost = hiding((low, high), taken)
                        + SHRINKING * -scale.ln()
                        + BREAKING * form.breaks as f32
                        + NEARING * nearing as f32
                        + STRAYING.x * (x - middle).abs() / room.x;
                    best.offer(cost, || (Placement { figure: form.figure.clone(), onto_screen, seat }, (low, high)));
                }
            }
        }
        best.0.map(|(_, best)| best)
    }

    /// `axis` is the x that it would like to be centred on.
    fn in_a_column(&self, items: &[Item], is_alone: bool, axis: Option<f32>, taken: &[Box2]) -> Vec<Placement> {
        let stage = self.stage();
        let (room, middle) = (stage.1 - stage.0, stage.0.midpoint(stage.1));
        let wanted = Vec2::new(axis.unwrap_or(middle.x), stage.0.y + EYE_LEVEL * room.y);
        let crest = self.hill.as_ref().map_or(0.0, |hill| hill.heights_between(stage.0.x, stage.1.x).y);
        let height = |item: Item| {
            if is_alone { height_of(item.0, item.1, Seat::Floating) } else { height_in_column(item, room.x) }
        };
        let mut best = Cheapest::default();
        for column in forms(|breaks| items.iter().map(|&item| Form::of(item, breaks, height(item))).collect()) {
            let (size, rows) = stack(&column, room.x);
            let breaks: usize = column.iter().map(|form| form.breaks).sum();
            let narrowing = rows.iter().map(|row| row.narrowing).fold(1.0, f32::min);
            for scale in SCALES.map(|scale| scale * fitting(size, room)) {
                let leeway = ((room - size * scale) / 2.0 - MARGIN).max(Vec2::ZERO);
                let across = steps()
                    .map(|step| middle.x + step * leeway.x)
                    .chain([wanted.x.clamp(middle.x - leeway.x, middle.x + leeway.x)]);
                for centre in across.flat_map(|x| steps().map(move |step| Vec2::new(x, middle.y + step * leeway.y))) {
                    let placed = |(form, row): (&Form, &Row)| {
                        Affine2::from_translation(centre + Vec2::Y * row.y * scale)
                            * form.centred(scale * row.narrowing)
                    };
                    let sunk = (crest - (centre.y - size.y * scale / 2.0)).max(0.0);
                    let mut cost = SHRINKING * -(scale * narrowing).ln()
                        + BREAKING * breaks as f32
                        + STRAYING.dot((centre - wanted).abs() / room)
                        + STRAYING.x * sunk;
                    if best.could_be(cost) {
                        cost += column.iter().zip(&rows).map(|row| hiding(box_around(placed(row)), taken)).sum::<f32>();
                    }
                    let placement = |row: (&Form, &Row)| Placement {
                        figure: row.0.figure.clone(),
                        onto_screen: placed(row),
                        seat: Seat::Floating,
                    };
                    best.offer(cost, || column.iter().zip(&rows).map(placement).collect());
                }
            }
        }
        best.0.map(|(_, best)| best).unwrap_or_default()
    }
}

/// The best of what it has been offered, with its cost.
struct Cheapest<T>(Option<(f32, T)>);

impl<T> Default for Cheapest<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Cheapest<T> {
    fn could_be(&self, cost: f32) -> bool {
        self.0.as_ref().is_none_or(|(least, _)| cost < *least)
    }

    fn offer(&mut self, cost: f32, make: impl FnOnce() -> T) {
        if self.could_be(cost) {
            self.0 = Some((cost, make()));
        }
    }
}

/// One item of a column: the height of its middle, and how much it has shrunk to fit the width.
struct Row {
    y: f32,
    narrowing: f32,
}

/// Gives the column's size too. Its middle is at the origin.
fn stack(column: &[Form], room: f32) -> (Vec2, Vec<Row>) {
    let (mut size, mut gap, mut rows) = (Vec2::ZERO, 0.0, Vec::new());
    for form in column {
        let narrowing = (LARGEST_SHARE.x * room / form.size().x).min(1.0);
        let own = form.size() * narrowing;
        rows.push(Row { y: -(size.y + gap + own.y / 2.0), narrowing });
        size = Vec2::new(size.x.max(own.x), size.y + gap + own.y);
        gap = GAPS[usize::from(matches!(form.figure, Figure::Words(_)))];
    }
    rows.iter_mut().for_each(|row| row.y += size.y / 2.0);
    (size, rows)
}

/// Some items with ever more breaks, for as long as any of them takes another.
fn forms(with_breaks: impl Fn(usize) -> Vec<Form>) -> impl Iterator<Item = Vec<Form>> {
    (0..=MOST_BREAKS).map_while(move |breaks| {
        Some(with_breaks(breaks)).filter(|forms| forms.iter().any(|form| form.breaks == breaks))
    })
}

fn height_in_column((item, figure): Item, room: f32) -> f32 {
    item.height.unwrap_or(match figure {
        Figure::Words(words) => words.lines() * COLUMN_HEIGHTS[if words.fixed().is_some() { 1 } else { 2 }],
        _ => COLUMN_HEIGHTS[0].min(PICTURE_SHARE * room / figure.aspect()),
    })
}

/// From -1 to 1.
fn steps() -> impl Iterator<Item = f32> {
    (-STEPS..=STEPS).map(|step| step as f32 / STEPS as f32)
}

fn fitting(size: Vec2, room: Vec2) -> f32 {
    (LARGEST_SHARE * room / size).min_element().min(1.0)
}

fn hiding((low, high): Box2, taken: &[Box2]) -> f32 {
    let hidden = |other: &Box2| (high.min(other.1) - low.max(other.0)).max(Vec2::ZERO).element_product();
    taken.iter().map(hidden).sum::<f32>() / HIDDEN_AREA
}
