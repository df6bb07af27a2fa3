//! Reports on a long simulation: a bar, the seed of each landscape, and with `--stats` its speed.

use crate::host::output::Stats;
use crate::scene::LandscapeName;

pub struct Progress {
    pub bar: indicatif::ProgressBar,
    name: LandscapeName,
    tick: u64,
    stats: Option<Stats>,
}

impl Progress {
    /// The bar's length is in ticks, or in work that takes about as long.
    pub fn new(length: u64, name: &LandscapeName, prints_stats: bool) -> Self {
        log::info!("seed {name}");
        Self { bar: progress_bar(length), name: name.clone(), tick: 0, stats: prints_stats.then(Default::default) }
    }

    pub fn show(&mut self, tick: u64, (name, flakes): (&LandscapeName, u32)) {
        let ticks = tick - std::mem::replace(&mut self.tick, tick);
        if let Some(stats) = &mut self.stats {
            stats.count(ticks, flakes);
        }
        self.bar.inc(ticks);
        if *name != self.name {
            self.name = name.clone();
            self.bar.suspend(|| log::info!("seed {}", self.name));
        }
    }
}

/// Shows on a terminal only, and leaves no trace.
pub fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta} left");
    let style = style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar());
    indicatif::ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
