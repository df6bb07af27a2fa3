//! The monitors, and which of them get snow.

use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;

/// The primary one first, and then from left to right.
pub fn in_order(event_loop: &ActiveEventLoop) -> Vec<MonitorHandle> {
    let primary = event_loop.primary_monitor();
    let mut monitors: Vec<MonitorHandle> = event_loop.available_monitors().collect();
    monitors.sort_by_key(|monitor| (Some(monitor) != primary.as_ref(), monitor.position().x, monitor.position().y));
    monitors
}

/// A choice that matches none would cost the user their saver, so then all get snow.
pub fn chosen(wanted: Option<&[String]>, monitors: &[MonitorHandle]) -> Vec<bool> {
    let names: Vec<String> = monitors.iter().map(|monitor| monitor.name().unwrap_or_default()).collect();
    let is_wanted = |(number, name): (usize, &String)| {
        wanted.is_none_or(|wanted| {
            wanted.iter().any(|want| want.eq_ignore_ascii_case(name) || want.parse() == Ok(number))
        })
    };
    let chosen: Vec<bool> = (1..).zip(&names).map(is_wanted).collect();
    if chosen.contains(&true) || chosen.is_empty() {
        return chosen;
    }
    log::warn!("display.monitors names none of these monitors, so all get snow: {}", names.join(", "));
    vec![true; monitors.len()]
}
