// Says for each pixel of a strip when the snow will change it. Blending keeps the greatest of its samples.

import package::autumn::crags::{runnels_on, snowline_on};
import package::autumn::earth::earth_at;
import package::autumn::freezing::{freezing_at, streaking_after};
import package::autumn::season::forecast_of;
import package::shared::canvas::{Canvas, vertex};
import package::shared::view::{position_along, sight_through};
import package::vista::country::rough_height_at;
import package::vista::face::face_at;
import package::vista::ground::ground_at;
import package::vista::sample::{MIRROR, MOUNTAIN, SNOW, THING, sampled_point, this_sample};
import package::vista::shown::shown_at;

var billboard_surfaces: texture_2d<f32>;

override FREEZES: bool;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let in_strip = in.fragment.xy - vec2f(this_sample.strip_left, 0.0);
    let here = shown_at(vec2i(in_strip));
    let sight = sight_through(sampled_point(in_strip));
    let position = position_along(sight, here.x);
    let ground = ground_at(position);
    var forecast = vec2f(0.0);
    if here.y == THING {
        forecast = textureLoad(billboard_surfaces, vec2i(in_strip), 0).xy;
    } else if here.y == SNOW {
        forecast = forecast_of(earth_at(position, sight, ground).lie);
    } else if here.y == MOUNTAIN {
        let face = face_at(position, ground);
        forecast = forecast_of(snowline_on(face, runnels_on(face)));
    } else if FREEZES && here.y == MIRROR {
        let freezing = freezing_at(position, -rough_height_at(position));
        forecast = max(forecast_of(freezing), forecast_of(streaking_after(freezing, 0.0)));
    }
    return vec4f(forecast, 0.0, 0.0);
}
