// The layer's settings, for every pass that does not work in batches.

@group(0) @binding(0) var<uniform> layer: Layer;
