//! The tops of a desktop's windows, as places for snow. Each keeps one slot, and its snow, for as long as it is there.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::clock::TICKS_PER_SECOND;

pub const MOST_SILLS: usize = 48;
/// The other slots are for snow that is on its way down.
const MOST_WINDOWS: usize = 32;
/// How long that takes.
pub const SHEDDING_TICKS: u64 = 2 * TICKS_PER_SECOND;
/// A shake is this many strokes, each against the last and at least this long, within this many ticks.
const SHAKE_STROKES: usize = 4;
const SHORTEST_STROKE: f32 = 0.02;
const SHAKE_TICKS: u64 = 3 * TICKS_PER_SECOND / 2;

/// The box round a window, in one monitor's world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(freedesktop), allow(dead_code))]
pub struct WindowFrame {
    pub id: u64,
    pub top_left: Vec2,
    pub size: Vec2,
}

/// `shaders/sills/sill.wgsl` describes each field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sill {
    pub top_left: Vec2,
    pub size: Vec2,
    pub moved: Vec2,
    pub rank: f32,
    pub shed_for: f32,
}

#[derive(Default)]
enum Tenant {
    #[default]
    Nobody,
    Window(u64, [Strokes; 2]),
    /// Snow that has been falling since this tick.
    Shed(u64),
}

pub struct Sills {
    pub all: [Sill; MOST_SILLS],
    tenants: [Tenant; MOST_SILLS],
}

impl Default for Sills {
    fn default() -> Self {
        Self { all: [Sill::default(); MOST_SILLS], tenants: std::array::from_fn(|_| Tenant::Nobody) }
    }
}

impl Sills {
    /// Follows `windows`, which run from back to front. Gives the slots that start anew, with no snow.
    pub fn follow(&mut self, windows: &[WindowFrame], tick: u64) -> Vec<usize> {
        let windows = &windows[windows.len().saturating_sub(MOST_WINDOWS)..];
        for (sill, tenant) in self.all.iter_mut().zip(&mut self.tenants) {
            if let Tenant::Window(id, strokes) = tenant {
                let found = windows.iter().enumerate().find(|(_, window)| window.id == *id);
                let mut is_shaken =
                    |at: Vec2| strokes[0].end_in_a_shake(at.x, tick) | strokes[1].end_in_a_shake(at.y, tick);
                match found.filter(|(_, window)| !is_shaken(window.top_left)) {
                    Some((rank, window)) => {
                        *sill = Sill { moved: window.top_left - sill.top_left, ..top_of(window, rank) }
                    }
                    None => *tenant = Tenant::Shed(tick),
                }
            }
            match *tenant {
                Tenant::Shed(since) if tick - since >= SHEDDING_TICKS => (*sill, *tenant) = Default::default(),
                Tenant::Shed(since) => sill.shed_for = (tick - since + 1) as f32 / TICKS_PER_SECOND as f32,
                _ => {}
            }
        }
        windows.iter().enumerate().filter_map(|(rank, window)| self.admit(window, rank)).collect()
    }

    /// No slot from this one on is in use.
    pub fn end(&self) -> usize {
        self.tenants.iter().rposition(|tenant| !matches!(tenant, Tenant::Nobody)).map_or(0, |last| last + 1)
    }

    /// None if it has a slot already, or has to wait for one.
    fn admit(&mut self, window: &WindowFrame, rank: usize) -> Option<usize> {
        if self.tenants.iter().any(|tenant| matches!(tenant, Tenant::Window(id, _) if *id == window.id)) {
            return None;
        }
        let slot = self.tenants.iter().position(|tenant| matches!(tenant, Tenant::Nobody))?;
        self.tenants[slot] = Tenant::Window(window.id, window.top_left.to_array().map(Strokes::starting_at));
        self.all[slot] = top_of(window, rank);
        Some(slot)
    }
}

fn top_of(window: &WindowFrame, rank: usize) -> Sill {
    Sill { top_left: window.top_left, size: window.size, rank: rank as f32, ..Sill::default() }
}

/// A window's recent movement along one axis.
struct Strokes {
    /// How far the present stroke has got, and which way it goes: 1, -1, or 0 before the first.
    reached: f32,
    direction: f32,
    /// The ticks at which the last few began.
    starts: VecDeque<u64>,
}

impl Strokes {
    fn starting_at(place: f32) -> Self {
        Self { reached: place, direction: 0.0, starts: VecDeque::new() }
    }

    fn end_in_a_shake(&mut self, place: f32, tick: u64) -> bool {
        let step = place - self.reached;
        if step * self.direction > 0.0 {
            self.reached = place;
        } else if step.abs() >= SHORTEST_STROKE {
            (self.reached, self.direction) = (place, step.signum());
            self.starts.push_back(tick);
        }
        self.starts.retain(|start| tick - start < SHAKE_TICKS);
        self.starts.len() >= SHAKE_STROKES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(id: u64, x: f32) -> WindowFrame {
        WindowFrame { id, top_left: Vec2::new(x, 0.5), size: Vec2::splat(0.3) }
    }

    #[test]
    fn moving_a_window_changes_its_own_sill_and_no_other() {
        let mut sills = Sills::default();
        assert_eq!(sills.follow(&[window(1, 0.0), window(2, 0.5), window(3, 1.0)], 0), [0, 1, 2]);
        let before = sills.all;
        assert_eq!(sills.follow(&[window(1, 0.0), window(2, 0.75), window(3, 1.0)], 1), [0; 0]);
        assert_eq!((0..MOST_SILLS).filter(|&slot| sills.all[slot] != before[slot]).collect::<Vec<_>>(), [1]);
        assert_eq!(sills.all[1].moved, Vec2::new(0.25, 0.0));
    }

    #[test]
    fn a_shake_sheds_the_snow_and_a_drag_or_a_tremble_does_not() {
        let sheds = |x_at: fn(f32) -> f32| {
            let mut sills = Sills::default();
            (0..600).any(|tick| {
                sills.follow(&[window(1, x_at(tick as f32 / 60.0))], tick);
                sills.all[0].shed_for > 0.0
            })
        };
        assert!(sheds(|seconds| 0.04 * (15.0 * seconds).sin()));
        assert!(!sheds(|seconds| 3.0 * seconds));
        assert!(!sheds(|seconds| 0.5 * (2.0 * seconds).sin()));
        assert!(!sheds(|seconds| 0.005 * (40.0 * seconds).sin()));
    }

    #[test]
    fn of_too_many_windows_the_front_ones_get_snow_and_slots_come_free_again() {
        let mut sills = Sills::default();
        let windows: Vec<_> = (0..200).map(|id| window(id, id as f32)).collect();
        sills.follow(&windows, 0);
        assert_eq!((sills.end(), sills.all[MOST_WINDOWS - 1].top_left.x), (MOST_WINDOWS, 199.0));
        sills.follow(&[], 1);
        sills.follow(&[], 1 + SHEDDING_TICKS);
        assert_eq!(sills.end(), 0);
    }
}
