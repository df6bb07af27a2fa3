// The settings of one layer of flakes.

// Ranges are (lowest, highest); lengths are in world units and times in ticks.
struct Layer {
    scales: vec2f,
    size: vec2f,
    // World units a second.
    speed: vec2f,
    sway: vec2f,
    sway_period: vec2f,
    wind_response: vec2f,
    opacity: vec2f,
    pellet_size: vec2f,
    seed: u32,
    wind_seed: u32,
    // The slots from here on are left out, when the snow is thinned.
    running: u32,
    // Over this many slots before that, flakes fade out.
    fading: f32,
    // The slots from here on hold dust.
    full_flakes: u32,
    // 1 for the nearest plane and one more for each behind it; 0 for the foreground.
    rank: u32,
    column_count: u32,
    ledge_count: u32,
    // Nothing solid, and no cover, is higher than this.
    peak: f32,
    // No flake is smaller than this, however far.
    smallest: f32,
    // From 0, with all sizes as likely, to 1, with nearly all flakes small.
    size_bias: f32,
    dust_size: f32,
    jitter: f32,
    // How long a flake lies, how long it melts, and how long a pellet takes to sink.
    rest: u32,
    melt: u32,
    sink: u32,
    typical_life: f32,
    // The depth that a flake adds to its column for each tick of its life.
    deposit: f32,
    top_speed: f32,
    gravity: f32,
    bounce: f32,
    eddies: f32,
    veils: f32,
    drift: f32,
    blow_off: f32,
    // The steepest slope of lying snow, as rise over run.
    repose: f32,
    // The slots that `populate` takes over from an earlier pool, and how much wider the world has become since.
    kept: u32,
    stretch: f32,
    // How far under the ground's outline its nearest flake lands. Only the foreground's do, on the slope of the hill.
    slope_drop: f32,
}

@if(!IN_BATCHES) var<uniform> layer: Layer;

// A software renderer reads a uniform anew at each use, and this copy only once. An entry point fills it first.
@if(IN_BATCHES) var<private> layer: Layer;
@if(IN_BATCHES) var<uniform> layer_settings: Layer;
