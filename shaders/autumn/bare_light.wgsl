// The settings give the light for snow, whose shade is so blue that it would turn ochre to mud. So bare things get a
// warmer and stronger sky, as an eye or a camera would give them.

import package::autumn::season::{skylight_level, sunlessness};
import package::shared::light::light;
import package::shared::view::{ramp, squared};
import package::vista::lighting::{SINKING, Surface};

// Whether anything may be bare. Without it, nothing of autumn is compiled.
override IS_AUTUMN: bool;

const WARM_SKY = vec3f(1.55, 1.05, 0.42);
// With no sun, what faces the bright side of the sky stands out from what does not.
const WARM_AFTERGLOW = vec3f(2.6, 2.2, 2.3);

// The light to add.
fn warmth_on(surface: Surface) -> vec3f {
    let brightness = skylight_level();
    // The eye stops down as the ground whitens, which keeps the tufts darker than the snow between them.
    let stopped = mix(1.0, 0.42, ramp(0.12, 0.36, light.snowed));
    // Moonlight stays blue.
    let by_night = mix(0.45, 1.0, ramp(0.05, 0.13, brightness));
    let sunk = mix(light.near_shade, 1.0, ramp(SINKING.x, SINKING.y, surface.position.z));
    let skylit = surface.openness * (0.62 + 0.38 * surface.normal.y);
    let glow = sunlessness() * squared(saturate(dot(surface.normal, light.to_fill) + 0.3) * surface.openness);
    return stopped * by_night * sunk * brightness * (skylit * WARM_SKY + glow * WARM_AFTERGLOW);
}
