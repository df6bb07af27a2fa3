// Says for each pixel of a strip when the snow will change it. Blending keeps the greatest of its samples.

@group(0) @binding(32) var card_surfaces: texture_2d<f32>;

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
        forecast = textureLoad(card_surfaces, vec2i(in_strip), 0).xy;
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
