//! Where firs grow: in stands, with clearings between them.

use std::ops::Range;

use glam::Vec2;

use super::canvas::Canvas;
use super::fir::Fir;
use super::scenery::{Prop, Stance};
use super::solids::Solids;
use super::{MARGIN, Site};

/// How a ridge is wooded.
struct Woods {
    tallest: f32,
    firs_in_a_stand: Range<f32>,
    clearing: Range<f32>,
}

const WOODS: [Woods; 4] = [
    Woods { tallest: 0.34, firs_in_a_stand: 2.0..4.6, clearing: 0.75..1.15 },
    Woods { tallest: 0.105, firs_in_a_stand: 3.0..9.0, clearing: 0.1..0.42 },
    Woods { tallest: 0.042, firs_in_a_stand: 7.0..30.0, clearing: 0.03..0.3 },
    Woods { tallest: 0.022, firs_in_a_stand: 8.0..30.0, clearing: 0.1..0.4 },
];

/// Plants a ridge from left to right, so that a wider screen only adds firs. None grows on `keep_clear`.
pub(super) fn plant(site: &Site, keep_clear: Option<Range<f32>>) -> Vec<Vec<Fir>> {
    let Some(woods) = WOODS.get(site.index).filter(|_| !site.ridge.is_mountains) else {
        return Vec::new();
    };
    let mut random = site.seed.stream("forest", site.index);
    let mut stands = Vec::new();
    let mut x = random.between(0.0, 0.1);
    while x < site.width + MARGIN {
        let count = random.between(woods.firs_in_a_stand.start, woods.firs_in_a_stand.end) as usize;
        let elder = random.between(0.0, count as f32).floor();
        let tallest = woods.tallest * random.between(0.8, 1.0);
        let mut stand = Vec::new();
        for place in 0..count {
            // Heights fall away from the stand's elder, so that it has a crown and not a hedge's flat top.
            let from_elder = (place as f32 - elder).abs() / count as f32;
            let height =
                tallest * if from_elder == 0.0 { 1.0 } else { (1.0 - 0.6 * from_elder) * random.between(0.6, 0.95) };
            let stride = height * random.between(0.06, 0.22);
            x += stride;
            let fir = Fir::new(Vec2::new(x, site.ridge.height_at(x)), height, &mut random);
            let reach = fir.bounds();
            if keep_clear.as_ref().is_none_or(|clear| reach.1.x < clear.start || reach.0.x > clear.end) {
                stand.push(fir);
            }
            x += stride;
        }
        stands.push(stand);
        x += random.between(woods.clearing.start, woods.clearing.end);
    }
    stands
}

pub(super) fn build_stand(site: &Site, mut stand: Vec<Fir>, solids: &mut Solids) -> Option<Prop> {
    let (low, high) = stand.iter().map(Fir::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let mut canvas = Canvas::aligned(low, high, site.sharpness)?;
    stand.sort_by(|a, b| b.height.total_cmp(&a.height));
    for fir in &stand {
        fir.paint(site, &mut canvas);
        fir.add_to(solids);
    }
    canvas.into_prop(Stance::Planted)
}
