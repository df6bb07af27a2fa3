// Draws billboards that are flat: each hides by the distance of its foot.

import package::vista::g_buffer::GBuffer;
@if(WINTER) import package::vista::winter_billboard::{Point, billboard_at, vertex};
@if(!WINTER) import package::autumn::seasoned_billboard::{Point, vertex};
@if(BARE) import package::autumn::bare_billboard::billboard_at;
@if(FORECAST) import package::autumn::forecast_billboard::billboard_at;

@fragment
fn fragment(in: Point) -> GBuffer {
    return billboard_at(in);
}
