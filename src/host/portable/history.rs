//! The landscapes that a window has shown, to step back and forth through.

use std::collections::VecDeque;

use crate::config::Config;
use crate::scene::LandscapeName;

const LONGEST: usize = 1000;

pub struct History {
    /// Oldest first.
    earlier: VecDeque<LandscapeName>,
    shown: LandscapeName,
    /// Those that were stepped back from, the next one last.
    later: Vec<LandscapeName>,
}

impl History {
    pub fn new(earlier: Vec<LandscapeName>, shown: LandscapeName) -> Self {
        Self { earlier: earlier.into_iter().filter(|name| *name != shown).collect(), shown, later: Vec::new() }
    }

    pub fn shown(&self) -> &LandscapeName {
        &self.shown
    }

    pub fn step_on(&mut self, config: &Config) {
        let next = self.later.last().cloned().unwrap_or_else(|| self.shown.following(config));
        self.go_to(next);
    }

    /// At the oldest, it stays.
    pub fn step_back(&mut self) {
        if let Some(name) = self.earlier.pop_back() {
            self.later.push(std::mem::replace(&mut self.shown, name));
        }
    }

    pub fn go_to(&mut self, name: LandscapeName) {
        if name == self.shown {
            return;
        }
        self.later.pop_if(|next| *next == name);
        self.earlier.push_back(std::mem::replace(&mut self.shown, name));
        if self.earlier.len() > LONGEST {
            self.earlier.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{config, name};

    #[test]
    fn stepping_back_and_on_again_meets_the_same_landscapes() {
        let mut history = History::new(vec![name("yesterday"), name("7")], name("7"));
        history.go_to(name("fjord"));
        let mut after = |step: fn(&mut History)| {
            step(&mut history);
            history.shown().clone()
        };
        let [back, on]: [fn(&mut History); 2] = [History::step_back, |history| history.step_on(&config(""))];
        let met = [back, back, back, on, on].map(&mut after);
        assert_eq!(met, ["7", "yesterday", "yesterday", "7", "fjord"].map(name));
        assert_eq!(after(on), name("fjord").following(&config("")));
    }
}
