// The layer's settings, for every pass but the step, which keeps a copy of its own.

@group(0) @binding(0) var<uniform> layer: Layer;
