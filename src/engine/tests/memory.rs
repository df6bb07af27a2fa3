//! What a landscape holds on the device.

use super::advance;
use crate::engine::{Engine, MAPS_KEPT, Timing};
use crate::geometry::Viewport;
use crate::gpu::AdapterKind;
use crate::host::offscreen;
use crate::scene::LandscapeName;
use crate::testing::{SECOND, gpu, loaded, seed};

#[test]
fn a_4k_scene_at_high_quality_holds_300_mib_and_550_while_the_next_is_painted() {
    // On a device of its own, which other tests add nothing to. The wood has the largest sprites.
    let gpu = gpu().with_limits(gpu().device.limits()).posing_as(AdapterKind::Discrete);
    let settings = "scene.place=wood; display.fade_in=0; scene.renew=10m; scene.crossfade=1";
    let inputs = offscreen::inputs(&gpu, loaded(settings), Viewport::new(3840, 2160));
    let target = gpu.canvas("frame", inputs.screen.size, inputs.screen.format);
    let frame = gpu.memory_in_use().unwrap();
    let name = LandscapeName::given(seed("1"), &inputs.loaded.config);
    let mut engine = Engine::new(inputs, &name, 0, Timing::Live);
    // Gives the most MiB that were held on the way.
    let run_until = |engine: &mut Engine, is_done: &dyn Fn(&Engine) -> bool| {
        let mut most = 0;
        while !is_done(engine) {
            let inputs = engine.inputs.clone();
            let landscapes = [&mut engine.landscape].into_iter().chain(engine.renewal.next_mut());
            landscapes.for_each(|landscape| landscape.painter(&inputs).skip_samples());
            engine.paint(1);
            if !engine.is_painting() {
                advance(engine, SECOND / 2);
                gpu.submit("frame", |encoder| engine.draw(encoder, &target, 1.0));
            }
            gpu.finish().unwrap();
            most = most.max((gpu.memory_in_use().unwrap() - frame) >> 20);
        }
        most
    };
    run_until(&mut engine, &Engine::is_settled);
    let later = engine.tick() + MAPS_KEPT;
    engine.skip_to(later);
    run_until(&mut engine, &|engine| engine.tick() > later);
    let settled = run_until(&mut engine, &|engine| engine.tick() > later + SECOND);
    engine.skip_to(600 * SECOND);
    let renewing = run_until(&mut engine, &|engine| engine.landscape().scene.seed != seed("1"));
    assert!((120..=300).contains(&settled) && (settled + 100..=550).contains(&renewing), "{settled} {renewing}");
}
