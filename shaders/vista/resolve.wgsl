// Gives the mean of a strip's sums. The blend constant weighs it against that of the samples before them.

import constants::NEARNESS_STEPS;
import package::shared::canvas::{Canvas, vertex};
import package::shared::painted::Painted;
import package::vista::sample::this_sample;
import package::vista::sums::{nearness_sums, summed_light};

var<uniform> sample_count: f32;

@fragment
fn fragment(in: Canvas) -> Painted {
    let texel = vec2i(in.fragment.xy - vec2f(this_sample.strip_left, 0.0));
    let nearness = vec4f(textureLoad(nearness_sums, texel, 0)) / NEARNESS_STEPS;
    return Painted(summed_light(texel) / sample_count, nearness / sample_count);
}
