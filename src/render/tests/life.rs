//! What lives, as it is drawn.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::{RgbImage, Rgba, RgbaImage, imageops};

use jiff::civil::Time;

use crate::import::{Figure, LoadedConfig, Picture};
use crate::scene::land::layout::Thing;
use crate::scene::life::{Life, Pigment, Stroke, near_trees};
use crate::scene::models::Crown;
use crate::scene::weather::Outlook;
use crate::testing::{SECOND, SMALL, Snowfall, TINY, config, differing_pixels, loaded, mean};

/// Flakes that cannot be seen still bring their clouds.
const LAKE: &str = "seed=1; scene.place=lake; snow.opacity=0; cover.enabled=false";
const TEN_YEARS: u64 = 3653 * 24 * 3600 * SECOND;

/// One painting, seen at any time.
struct Watch(Snowfall);

/// A box on the screen: its lowest and its highest corner.
type Spot = [Vec2; 2];

impl Watch {
    fn new(loaded: LoadedConfig) -> Self {
        Self(Snowfall::of(loaded, SMALL, 0))
    }

    fn at(&mut self, tick: u64) -> RgbImage {
        self.0.0.engine.skip_to(tick);
        self.0.picture()
    }

    fn outlook(&self, tick: u64) -> Outlook {
        self.0.0.engine.landscape().weather.outlook(tick, 1.0)
    }

    /// For everything that lives: its name, where to look, and a tick from `start` on at which it is there.
    fn sights(&self, start: u64) -> Vec<(&'static str, Spot, u64)> {
        let (scene, life) = (self.0.scene(), Life::new(self.0.scene(), true, true));
        let layout = scene.layout.as_ref().unwrap();
        let lens = layout.lens();
        let around = |centre: Vec2, reach: f32| [centre - reach, centre + reach];
        let is_in_view = |point: Vec2| (0.5..1.4).contains(&point.x);
        let ticks = || (start..start + 3600 * SECOND).step_by(10);
        let first = |name, is_it: &dyn Fn(&Stroke) -> bool| {
            let find = |tick| Some((life.strokes(&self.outlook(tick), None, Time::MIN).into_iter().find(is_it)?, tick));
            let (stroke, tick) = ticks().find_map(find).expect(name);
            (name, around(stroke.ends[1], 0.02), tick)
        };
        let fox = |tick| {
            let point = lens.project(life.visit(&self.outlook(tick))?.pose()?.0);
            (0.3..0.5).contains(&point.x).then_some(("fox", around(point + Vec2::Y * 0.025, 0.02), tick))
        };
        let trees = near_trees(layout).filter(|tree| (0.05..1.73).contains(&lens.project(tree.foot).x));
        let tree = trees.max_by(|a, b| (a.scale / a.foot.z).total_cmp(&(b.scale / b.foot.z))).unwrap();
        let chimney = layout.fittings.chimneys[0];
        let panes = life
            .strokes(&self.outlook(0), None, Time::MIN)
            .into_iter()
            .filter(|stroke| stroke.pigment == Pigment::DarkPane);
        let widest_pane = panes.map(|pane| pane.radii[0]).fold(0.0, f32::max);
        let aurora = Vec2::new(scene.heavens.aurora, 0.85);
        vec![
            ("clouds", [Vec2::new(0.0, 0.85), Vec2::new(0.6, 1.0)], start),
            ("aurora", around(aurora, 0.1), start),
            ("mirrored aurora", [Vec2::new(aurora.x - 0.3, 0.21), Vec2::new(aurora.x + 0.1, 0.27)], start),
            ("mist", [Vec2::new(0.6, lens.horizon), Vec2::new(1.3, lens.horizon + 0.05)], start),
            ("smoke", around(lens.project(chimney.mouth + Vec3::Y * 2.5), 0.03), start),
            ("tree", around(lens.project(tree.foot + Vec3::Y * 0.6 * tree.scale), 0.05), start),
            first("bird", &|stroke| stroke.pigment == Pigment::Feathers && is_in_view(stroke.ends[0])),
            first("meteor", &|stroke| {
                matches!(stroke.pigment, Pigment::Starlight(_))
                    && stroke.radii[0] == 0.0
                    && stroke.opacity > 0.9
                    && stroke.ends[1].x > 0.9
            }),
            first("powder", &|stroke| stroke.pigment == Pigment::Powder && stroke.opacity > 0.8),
            first("window", &|stroke| {
                stroke.pigment == Pigment::DarkPane
                    && stroke.radii[0] > 0.7 * widest_pane
                    && (0.5..0.9).contains(&stroke.opacity)
            }),
            ticks().find_map(fox).unwrap(),
        ]
    }
}

fn part(picture: &RgbImage, [low, high]: Spot) -> RgbImage {
    let rows = picture.height() as f32;
    let (corner, size) = ((Vec2::new(low.x, 1.0 - high.y) * rows).as_uvec2(), ((high - low) * rows).as_uvec2());
    imageops::crop_imm(picture, corner.x, corner.y, size.x, size.y).to_image()
}

fn difference(a: &RgbImage, b: &RgbImage) -> f32 {
    mean(a.iter().zip(b.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))))
}

/// Long enough for it to have moved well on.
fn ticks_to_move(name: &str) -> u64 {
    match name {
        "clouds" | "mist" | "aurora" | "mirrored aurora" => 40 * SECOND,
        "tree" => 4 * SECOND,
        _ => 3 * SECOND / 2,
    }
}

#[test]
fn everything_moves_smoothly_and_repeats_at_the_start_and_ten_years_on() {
    let (mut watch, mut again) = (Watch::new(loaded(LAKE)), Watch::new(loaded(LAKE)));
    for start in [0, TEN_YEARS] {
        for (name, area, tick) in watch.sights(start) {
            let [now, next, later] = [0, 1, ticks_to_move(name)].map(|ticks| watch.at(tick + ticks));
            // The other has seen different moments before.
            assert!(again.at(tick + 1) == next, "the {name} does not repeat at {tick}");
            let [now, next, later] = [now, next, later].map(|picture| part(&picture, area));
            let (step, change) = (difference(&now, &next), difference(&now, &later));
            assert!(differing_pixels(&now, &later, 3) > 3, "the {name} stands still at {tick}");
            // The quick ones cross their own width in a few ticks.
            let most = if ["bird", "meteor", "fox", "powder"].contains(&name) { 0.9 } else { 0.3 };
            assert!(step < most * change, "the {name} jumps at {tick}: {step} of {change}");
            assert!(step > 0.0 || ticks_to_move(name) > 2 * SECOND, "the {name} skips a tick at {tick}");
        }
    }
}

#[test]
fn scenery_hides_everything_that_lives() {
    // A sheet floats before the whole screen, too dark for the passing shade to dim.
    let mut loaded = loaded(LAKE);
    loaded.config.scenery = config("scenery=[{image='given', position=[0.5,0.5], height=1.2}]").scenery;
    let sheet = RgbaImage::from_pixel(32, 16, Rgba([32, 32, 32, 255]));
    loaded.figures = vec![Some(Figure::Picture(Arc::new(Picture::from_premultiplied(sheet))))];
    let mut watch = Watch::new(loaded);
    let first = watch.at(0);
    for (name, _, tick) in watch.sights(20 * SECOND) {
        assert_eq!(differing_pixels(&first, &watch.at(tick), 1), 0, "the {name} shows through");
    }
}

#[test]
fn the_land_hides_the_sky_and_the_creatures_that_are_behind_it() {
    // Among a wood's trunks, in still air, only the creatures differ between the two.
    let wood = "seed=5; preset=day; scene.place=wood; snow.opacity=0; cover.enabled=false; wind.speed=0; wind.gusts=0";
    let mut watch = Watch::new(loaded(wood));
    let (scene, life) = (watch.0.scene(), Life::new(watch.0.scene(), false, true));
    let layout = scene.layout.clone().unwrap();
    let (mut behind_trunks, mut all) = (Vec::new(), 0);
    for tick in (0..300 * SECOND).step_by(3) {
        for bird in life
            .strokes(&watch.outlook(tick), None, Time::MIN)
            .iter()
            .filter(|stroke| stroke.pigment == Pigment::Feathers)
        {
            let hides = |tree: &Thing| {
                let (foot, top) =
                    (layout.lens().project(tree.foot), layout.lens().project(tree.foot + Vec3::Y * tree.scale));
                let is_low_on_it = bird.ends[0].y < foot.y + 0.8 * (top.y - foot.y);
                tree.model.kind.crown == Crown::Pointed
                    && tree.foot.z < 0.9 * bird.distance
                    && (0.0..1.77).contains(&foot.x)
                    && (bird.ends[0].x - foot.x).abs() < 0.001
                    && is_low_on_it
            };
            all += 1;
            behind_trunks.extend(layout.things.iter().any(hides).then_some((tick, bird.ends[0])));
        }
    }
    assert!(behind_trunks.len() > 5 && all > 10 * behind_trunks.len(), "{} of {all}", behind_trunks.len());
    let shown: Vec<_> = behind_trunks.iter().take(5).map(|&(tick, _)| watch.at(tick)).collect();
    watch.0.0.engine.reconfigure(Arc::new(loaded(&format!("{wood}; scene.creatures=false"))));
    let mut seen_elsewhere = 0;
    for (with, &(tick, point)) in shown.iter().zip(&behind_trunks) {
        let without = watch.at(tick);
        let pixel = ((point.x * 360.0) as u32, ((1.0 - point.y) * 360.0) as u32);
        assert_eq!(with[pixel], without[pixel], "a bird shows through a trunk at {tick}");
        seen_elsewhere += differing_pixels(with, &without, 20);
    }
    assert!(seen_elsewhere > 0);

    // Neither cloud nor aurora nor star shows on a mountain's face.
    let mut watch =
        Watch::new(loaded(&format!("{LAKE}; terrain.haze=0; terrain.relief=0; sky.clouds=0.8; scene.creatures=false")));
    let layout = watch.0.scene().layout.clone().unwrap();
    let summit =
        layout.summits.iter().map(|&summit| layout.lens().project(summit)).max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let [face, sky] = [-0.06, 0.1].map(|up| [summit + Vec2::new(-0.015, up), summit + Vec2::new(0.015, up + 0.03)]);
    let (first, later) = (watch.at(0), watch.at(40 * SECOND));
    assert_eq!(part(&first, face), part(&later, face));
    assert!(differing_pixels(&part(&first, sky), &part(&later, sky), 3) > 20);
}

#[test]
fn smoke_leans_and_clouds_drift_the_way_that_the_wind_blows() {
    let still = format!(
        "{LAKE}; wind.gusts=0; wind.wander=0; sky.aurora=false; sky.clouds=0.7; terrain.relief=0; scene.creatures=false"
    );
    let mut watch = Watch::new(loaded(&still));
    let layout = watch.0.scene().layout.clone().unwrap();
    let beside_chimney = |side: f32| {
        let centre = layout.lens().project(layout.fittings.chimneys[0].mouth + Vec3::new(3.0 * side, 1.8, 0.0));
        [centre - 0.02, centre + 0.02]
    };
    let strip = |left: f32| [Vec2::new(left, 0.85), Vec2::new(left + 0.75, 0.975)];
    for side in [-1.0, 1.0] {
        watch.0.0.engine.reconfigure(Arc::new(loaded(&format!("{still}; wind.speed={}", 0.25 * side))));
        let tick = watch.0.0.engine.tick();
        let (first, later) = (watch.at(tick), watch.at(tick + 4 * SECOND));
        let change = |from: Spot, to: Spot| difference(&part(&first, from), &part(&later, to));
        let [downwind, upwind] = [side, -side].map(|side| change(beside_chimney(side), beside_chimney(side)));
        assert!(downwind > 4.0 * upwind, "smoke: {downwind} {upwind}");
        let pace = watch.0.0.engine.inputs().quality().sky_pace();
        let later = watch.at(tick + (4.0 / pace).round() as u64 * SECOND);
        let change = |side: f32| difference(&part(&first, strip(0.75)), &part(&later, strip(0.75 + 0.025 * side)));
        let [downwind, upwind] = [side, -side].map(change);
        assert!(downwind < 0.6 * upwind, "clouds: {downwind} {upwind}");
    }
}

#[test]
fn heavy_snow_shuts_the_sky_unless_clouds_are_off() {
    let day = "seed=2; preset=day; scene.place=meadow; snow.opacity=0; sky.moon=false; wind.wander=0";
    let mut snow = Snowfall::of(loaded(day), TINY, 0);
    let mut sky_with = |settings: &str| {
        snow.0.engine.reconfigure(Arc::new(loaded(&format!("{day}; {settings}"))));
        part(&snow.picture(), [Vec2::new(0.0, 0.8), Vec2::new(1.75, 1.0)])
    };
    let clear = sky_with("sky.clouds=0");
    assert_eq!(sky_with("sky.clouds=0; snow.count=40000"), clear);
    let [fair, usual, heavy] = ["snow.intensity=0.1", "", "snow.count=40000"]
        .map(|snow| differing_pixels(&sky_with(snow), &clear, 8) as f32 / (clear.len() / 3) as f32);
    assert!(fair < usual && usual < 0.6 && heavy > 0.85, "{fair} {usual} {heavy}");
}

#[test]
fn next_to_nothing_stays_bright_for_ten_minutes_of_a_night() {
    let mut watch = Watch::new(loaded("seed=fjord; snow.opacity=0"));
    let mut is_burning = vec![true; (SMALL.width * SMALL.height) as usize];
    for tick in (0..=600 * SECOND).step_by(20 * SECOND as usize) {
        for (is_burning, pixel) in is_burning.iter_mut().zip(watch.at(tick).pixels()) {
            *is_burning &= pixel.0.iter().any(|&level| level >= 200);
        }
    }
    let share = mean(is_burning.into_iter().map(f32::from));
    assert!(share <= 0.003, "{share}");
}

#[test]
fn the_moon_travels_and_has_the_seeds_phase_but_is_never_absent() {
    let moon_at = |seed: u32, tick: u64| {
        let settings = format!("seed={seed}; terrain.ridges=0; snow.count=0; sky.aurora=false; sky.stars=false");
        let picture = Snowfall::of(loaded(&settings), SMALL, tick).picture();
        let lit = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 190);
        lit.map(|(x, y, _)| (x, y)).collect::<std::collections::BTreeSet<_>>()
    };
    let sizes: Vec<usize> = (0..12).map(|seed| moon_at(seed, 0).len()).collect();
    let (least, most) = (*sizes.iter().min().unwrap(), *sizes.iter().max().unwrap());
    assert!(least > 20 && most > 2 * least, "{sizes:?}");
    for start in [0, TEN_YEARS] {
        assert!(moon_at(2, start).is_disjoint(&moon_at(2, start + 600 * SECOND)));
    }
}

#[test]
fn stars_twinkle_and_the_snow_fills_the_tracks() {
    let mut sky = Snowfall::new("terrain.ridges=0; snow.count=0; sky.aurora=false; sky.moon=false");
    let (first, later) = (sky.picture(), sky.run(SECOND).picture());
    assert!(differing_pixels(&first, &later, 1) > 10 && differing_pixels(&first, &later, 40) == 0);

    let mut watch = Watch::new(loaded(&format!("{LAKE}; preset=day; terrain.relief=0")));
    let (_, fox, tick) = watch.sights(0).pop().unwrap();
    let ground = [fox[0] - Vec2::Y * 0.02, fox[1]];
    let [bare, fresh, old, filled] =
        [-4, 6, 60, 110].map(|seconds| part(&watch.at(tick.strict_add_signed(60 * seconds)), ground));
    let depths = [fresh, old, filled].map(|tracks| difference(&tracks, &bare));
    assert!(depths[0] > 1.5 * depths[1] && depths[1] > 0.0 && depths[2] == 0.0, "{depths:?}");
}

#[test]
fn the_sea_laps_boats_bob_and_the_beacon_turns_but_the_houses_hold_still() {
    let mut watch = Watch::new(loaded(
        "seed=3; scene.place=harbour; preset=twilight; snow.opacity=0; cover.enabled=false; scene.creatures=false; display.quality=medium",
    ));
    let layout = watch.0.scene().layout.clone().unwrap();
    let around = |position: Vec3, reach: f32| [-reach, reach].map(|reach| layout.lens().project(position) + reach);
    let boat = layout.things.iter().find(|thing| thing.model.kind.name == "fishing boat").unwrap().foot;
    let house = layout.things.iter().find(|thing| thing.model.kind.name == "house on stilts").unwrap().foot;
    let [before, after] = [0, 2 * SECOND].map(|tick| watch.at(tick));
    let change = |spot: Spot| difference(&part(&before, spot), &part(&after, spot));
    let still = change(around(house + Vec3::Y * 2.0, 0.012));
    for (name, position) in
        [("water", house.with_y(-4.0)), ("boat", boat + Vec3::Y * 1.5), ("beam", layout.fittings.beacons[0].flame)]
    {
        assert!(
            change(around(position, 0.03)) > 0.5 + 2.0 * still,
            "{name}: {} to {still}",
            change(around(position, 0.03))
        );
    }
}

#[test]
fn festive_lights_brighten_every_place() {
    for place in crate::config::sections::Place::ALL {
        let [plain, festive] = [false, true].map(|is_festive| {
            let settings = format!("seed=8; scene.place={}; snow.count=0; scene.festive={is_festive}", place.name());
            let picture = Snowfall::of(loaded(&settings), TINY, 0).picture();
            picture.pixels().filter(|pixel| pixel[0] > 120 && pixel[0] > pixel[2]).count()
        });
        assert!(festive > plain + 4, "{place:?}: {festive} to {plain}");
    }
}

#[test]
fn the_aurora_goes_on_smoothly_where_its_count_of_periods_wraps() {
    const PERIOD: u64 = 75 * SECOND;
    let sky_alone =
        "terrain.ridges=0; snow.count=0; sky.clouds=0; sky.stars=false; sky.moon=false; display.quality=high";
    let mut watch = Watch::new(loaded(sky_alone));
    let pictures = [0, 1, 2, 3].map(|second| watch.at((PERIOD << 32) - 3 * SECOND / 2 + second * SECOND));
    let [before, across, after] = [0, 1, 2].map(|step| difference(&pictures[step], &pictures[step + 1]));
    assert!(before > 0.0 && across < before + after, "{before} {across} {after}");
}
