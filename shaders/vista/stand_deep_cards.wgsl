// Draws cards whose texels each hide by their own distance. Flat cards are kept apart, for the early depth test.

import package::vista::standing_card::depth_at;
@if(WINTER) import package::vista::winter_card::{Point, card_at, vertex};
@if(!WINTER) import package::autumn::seasoned_card::{Point, vertex};
@if(BARE) import package::autumn::bare_card::card_at;
@if(FORECAST) import package::autumn::forecast_card::card_at;

struct DeepCard {
    @location(0) surface: vec4f,
    @location(1) facing: vec4f,
    @location(2) body: vec4f,
    @location(3) finish: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: Point) -> DeepCard {
    let card = card_at(in);
    return DeepCard(card.surface, card.facing, card.body, card.finish, depth_at(max(card.body.x, 1.0)));
}
