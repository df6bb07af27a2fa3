//! The monitors, and which of them get snow.

use std::time::Duration;

use glam::{IVec2, UVec2};

use crate::geometry::Rect;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monitor {
    /// No other has the same.
    pub name: String,
    /// What else the user may call it: the sockets that show it.
    pub aliases: Vec<String>,
    /// On the desktop.
    pub position: IVec2,
    pub extent: UVec2,
    /// What it shows. On Wayland the desktop's units may be larger than pixels.
    pub pixels: UVec2,
    /// From one refresh to the next.
    pub refresh: Option<Duration>,
    pub is_primary: bool,
}

impl Monitor {
    pub fn area(&self) -> Rect {
        Rect::at(self.position, self.extent)
    }

    /// Whether it shows all that the other does.
    fn contains(&self, other: &Self) -> bool {
        self.area().contains(other.area())
    }
}

impl std::fmt::Display for Monitor {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { name, pixels, position, .. } = self;
        write!(formatter, "{name}: {}x{} at {},{}", pixels.x, pixels.y, position.x, position.y)?;
        self.refresh.map_or(Ok(()), |refresh| write!(formatter, ", {:.0} Hz", refresh.as_secs_f64().recip()))
    }
}

/// How monitors that show the same part of the desktop are covered.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(freedesktop), allow(dead_code))]
pub enum Mirrors {
    ShareAWindow,
    HaveTheirOwn,
}

/// As the user numbers them: the primary one first, and then from left to right.
pub fn in_order(mut monitors: Vec<Monitor>) -> Vec<Monitor> {
    monitors.sort_by_key(|monitor| (!monitor.is_primary, monitor.position.to_array()));
    monitors
}

/// Those that need a window, in order, each with whether it gets snow. `wanted` is `display.monitors`.
pub fn to_fill(monitors: &[Monitor], wanted: Option<&[String]>, mirrors: Mirrors) -> Vec<(Monitor, bool)> {
    let chosen = chosen(monitors, wanted);
    let is_under_another = |index: usize, monitor: &Monitor| {
        let contains_it = |(other_index, other): (usize, &Monitor)| {
            other.contains(monitor) && (other_index < index || !monitor.contains(other))
        };
        mirrors == Mirrors::ShareAWindow && monitors.iter().enumerate().any(contains_it)
    };
    let snows = |monitor: &Monitor| chosen.iter().any(|one| monitor.contains(one) || one.contains(monitor));
    let own = monitors.iter().enumerate().filter(|&(index, monitor)| !is_under_another(index, monitor));
    own.map(|(_, monitor)| (monitor.clone(), snows(monitor))).collect()
}

/// A choice that matches none would cost the user their saver, so then all get snow.
fn chosen<'a>(monitors: &'a [Monitor], wanted: Option<&[String]>) -> Vec<&'a Monitor> {
    let is_wanted = |&(number, monitor): &(usize, &Monitor)| {
        let is_called =
            |want: &str| monitor.aliases.iter().chain([&monitor.name]).any(|is| is.eq_ignore_ascii_case(want));
        wanted.is_none_or(|wanted| wanted.iter().any(|want| is_called(want) || want.parse() == Ok(number)))
    };
    let chosen: Vec<_> = (1..).zip(monitors).filter(is_wanted).map(|(_, monitor)| monitor).collect();
    if !chosen.is_empty() || monitors.is_empty() {
        return chosen;
    }
    let names: Vec<_> = monitors.iter().map(|monitor| monitor.name.as_str()).collect();
    log::warn!("display.monitors names none of these monitors, so all get snow: {}", names.join(", "));
    monitors.iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The windows of a laptop, a projector that mirrors it, a smaller mirror and a monitor beside them.
    fn windows(wanted: &str, mirrors: Mirrors) -> String {
        let monitor = |(name, x, width): (&str, i32, u32)| Monitor {
            name: name.into(),
            position: IVec2::new(x, 0),
            extent: UVec2::new(width, 1080),
            ..Monitor::default()
        };
        let all = [("side", 1920, 1920), ("laptop", 0, 1920), ("projector", 0, 1920), ("small", 0, 1280)].map(monitor);
        let filled = to_fill(&in_order(all.into()), Some(&[wanted.into()]), mirrors);
        let describe =
            |(monitor, snows): &(Monitor, bool)| format!("{}{}", monitor.name, if *snows { "*" } else { "" });
        filled.iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn mirrored_monitors_get_snow_if_any_of_them_is_chosen() {
        for wanted in ["1", "2", "Projector", "small"] {
            assert_eq!(windows(wanted, Mirrors::ShareAWindow), "laptop* side");
            assert_eq!(windows(wanted, Mirrors::HaveTheirOwn), "laptop* projector* small* side");
        }
        assert_eq!(windows("4", Mirrors::ShareAWindow), "laptop side*");
        assert_eq!(windows("none of them", Mirrors::ShareAWindow), "laptop* side*");
    }
}
