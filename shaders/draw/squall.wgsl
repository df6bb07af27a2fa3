// The squall in which a landscape opens.

struct SquallState {
    seconds: f32,
    // 1 if it blows to the right, and -1 if to the left.
    downwind: f32,
    // From 0 while it is shut to 1 once it has gone.
    clearing: f32,
}

var<uniform> squall: SquallState;
