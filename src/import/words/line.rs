//! A line of shaped text, and a block of them. Lengths are in hundredths of the type's size, with y down.

use std::ops::Range;

use glam::Vec2;

pub const EM: f32 = 100.0;
/// The least room that a line has above its baseline and below it, and in all.
const ASCENT: f32 = 98.0;
const DESCENT: f32 = 32.0;
pub const LINE: f32 = ASCENT + DESCENT;
/// The least room to each side of a block, and round any ink.
const SIDE_ROOM: f32 = 14.0;
const INK_ROOM: f32 = 3.0;
/// Large type that has snow on it needs this much of its size more between its words.
pub const WIDER_SPACES: f32 = 0.06;
/// The size of a countdown's units against that of its numbers.
pub const SMALL_PRINT: f32 = 0.48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Prose,
    /// Every digit has the room of the widest, so that none moves when another changes.
    Clock,
    /// The same, with its letters in small print.
    Countdown,
}

/// What a reader takes for one character.
pub struct Cluster {
    pub letter: char,
    pub span: Range<f32>,
}

/// It starts at the origin, on its baseline. `Ink` is its glyphs, as the typesetter keeps them.
pub struct Line<Ink> {
    pub ink: Ink,
    pub clusters: Vec<Cluster>,
    pub width: f32,
    /// The top left and the bottom right corner of a box that holds all its ink.
    pub reach: [Vec2; 2],
    /// The letters that no font has.
    pub missing: Vec<char>,
}

impl<Ink: Default> Default for Line<Ink> {
    fn default() -> Self {
        let reach = [Vec2::new(0.0, -ASCENT), Vec2::new(0.0, DESCENT)];
        Self { ink: Ink::default(), clusters: Vec::new(), width: 0.0, reach, missing: Vec::new() }
    }
}

impl<Ink> Line<Ink> {
    pub fn reach_to(&mut self, ink: Vec2) {
        self.reach = [self.reach[0].min(ink - INK_ROOM), self.reach[1].max(ink + INK_ROOM)];
    }

    /// It is the same to both sides, so that lines are centred by their widths.
    fn side_room(&self) -> f32 {
        SIDE_ROOM.max(-self.reach[0].x).max(self.reach[1].x - self.width)
    }
}

/// Lines under one another, each centred.
pub struct Block<Ink> {
    /// Each with where it starts.
    pub lines: Vec<(Line<Ink>, Vec2)>,
    pub size: Vec2,
}

impl<Ink> Block<Ink> {
    pub fn new(lines: Vec<Line<Ink>>) -> Self {
        let width = lines.iter().map(|line| line.width + 2.0 * line.side_room()).fold(2.0 * SIDE_ROOM, f32::max);
        let mut height = 0.0;
        let stack = |line: Line<Ink>| {
            let start = Vec2::new((width - line.width) / 2.0, height - line.reach[0].y);
            height = start.y + line.reach[1].y;
            (line, start)
        };
        Self { lines: lines.into_iter().map(stack).collect(), size: Vec2::new(width, height.max(LINE)) }
    }

    /// In the middle of a room of this size, or of a larger one of the same shape if it does not fit.
    pub fn centred_in(mut self, room: Vec2) -> Self {
        let size = room * (self.size / room).max_element().max(1.0);
        self.lines.iter_mut().for_each(|(_, start)| *start += (size - self.size) / 2.0);
        Self { size, ..self }
    }
}
