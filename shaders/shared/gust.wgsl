// The gusts that cross the whole landscape. Flakes, smoke and trees all feel the same ones.

import package::shared::noise::{Phase, living_noise};

fn gusting(wind: f32, gusts: f32, seed: u32, time: Phase) -> f32 {
    return wind + 1.1 * gusts * living_noise(seed, 0.0, time);
}
