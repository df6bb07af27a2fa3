// Goes from one painting to the next, each pixel at the time that its forecast gives.

import package::shared::canvas::{Canvas, vertex};
import package::shared::painted::Painted;

var earlier_picture: texture_2d<f32>;
var earlier_nearness: texture_2d<f32>;
var later_picture: texture_2d<f32>;
var later_nearness: texture_2d<f32>;
// As `forecast_of` in `season.wgsl` gives them.
var forecasts: texture_2d<f32>;
// The share of the way.
var<uniform> progress: f32;

// No pixel changes within less of the way than this.
const QUICKEST = 0.05;

@fragment
fn fragment(in: Canvas) -> Painted {
    let texel = vec2i(in.fragment.xy);
    let forecast = textureLoad(forecasts, texel, 0).xy;
    // What only the light changes takes the whole way.
    let start = select(min(1.0 - forecast.x, 1.0 - QUICKEST), 0.0, forecast.y == 0.0);
    let end = select(max(forecast.y, start + QUICKEST), 1.0, forecast.y == 0.0);
    let share = saturate((progress - start) / (end - start));
    let earlier = textureLoad(earlier_picture, texel, 0);
    let later = textureLoad(later_picture, texel, 0);
    // Mixed as light, half-covered ground is not grey.
    let color = sqrt(mix(earlier.rgb * earlier.rgb, later.rgb * later.rgb, share));
    let marks = mix(textureLoad(earlier_nearness, texel, 0), textureLoad(later_nearness, texel, 0), share);
    return Painted(vec4f(color, mix(earlier.a, later.a, share)), marks);
}
