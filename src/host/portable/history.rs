//! The landscapes that a window has shown, to step back and forth through.

use std::collections::VecDeque;

use crate::random::Seed;
use crate::scene::heavens;

const LONGEST: usize = 1000;

pub struct History {
    /// Oldest first.
    earlier: VecDeque<Seed>,
    shown: Seed,
    /// Those that were stepped back from, the next one last.
    later: Vec<Seed>,
}

impl History {
    pub fn new(earlier: Vec<Seed>, shown: Seed) -> Self {
        Self { earlier: earlier.into_iter().filter(|seed| *seed != shown).collect(), shown, later: Vec::new() }
    }

    pub fn shown(&self) -> &Seed {
        &self.shown
    }

    pub fn step_on(&mut self) {
        let next = self.later.last().cloned().unwrap_or_else(|| heavens::following(&self.shown));
        self.go_to(next);
    }

    /// At the oldest, it stays.
    pub fn step_back(&mut self) {
        if let Some(seed) = self.earlier.pop_back() {
            self.later.push(std::mem::replace(&mut self.shown, seed));
        }
    }

    pub fn go_to(&mut self, seed: Seed) {
        if seed == self.shown {
            return;
        }
        self.later.pop_if(|next| *next == seed);
        self.earlier.push_back(std::mem::replace(&mut self.shown, seed));
        if self.earlier.len() > LONGEST {
            self.earlier.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seed;

    #[test]
    fn stepping_back_and_on_again_meets_the_same_landscapes() {
        let mut history = History::new(vec![seed("yesterday"), seed("7")], seed("7"));
        history.go_to(seed("fjord"));
        let mut after = |step: fn(&mut History)| {
            step(&mut history);
            history.shown().clone()
        };
        let [back, on]: [fn(&mut History); 2] = [History::step_back, History::step_on];
        let met = [back, back, back, on, on].map(&mut after);
        assert_eq!(met, ["7", "yesterday", "yesterday", "7", "fjord"].map(seed));
        assert_eq!(after(on), heavens::following(&seed("fjord")));
    }
}
