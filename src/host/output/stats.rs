//! The line that `--stats` prints each second.

use std::io::Write;
use std::time::Instant;

#[derive(Default)]
pub struct Stats {
    /// From the first frame on.
    since: Option<Instant>,
    frames: u64,
}

impl Stats {
    pub fn count(&mut self, frames: u64, flakes: u32) {
        self.frames += if self.since.is_some() { frames } else { 0 };
        let seconds = self.since.get_or_insert_with(Instant::now).elapsed().as_secs_f32();
        if seconds >= 1.0 {
            let line = format!("fps={:.1} flakes={flakes}\n", self.frames as f32 / seconds);
            // Straight to standard error, as it would crowd everything else out of the log.
            std::io::stderr().write_all(line.as_bytes()).ok();
            *self = Self { since: Some(Instant::now()), frames: 0 };
        }
    }
}
