//! Whether the machine runs on its battery.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use starship_battery::{Manager, State};

const CHECKS: Duration = Duration::from_secs(10);

/// Windows calls a critical battery empty while it still runs the machine. Elsewhere an empty one is a dead one.
fn is_draining(state: State) -> bool {
    state == State::Discharging || (cfg!(windows) && state == State::Empty)
}

/// Asking can take long enough to drop a frame, so a thread of its own does it.
pub fn is_in_use() -> bool {
    static IS_IN_USE: AtomicBool = AtomicBool::new(false);
    static WATCHER: LazyLock<()> = LazyLock::new(|| {
        let watch = || {
            loop {
                let batteries = Manager::new().and_then(|manager| manager.batteries());
                let mut states = batteries.into_iter().flatten().flatten().map(|battery| battery.state());
                IS_IN_USE.store(states.any(is_draining), Ordering::Relaxed);
                std::thread::sleep(CHECKS);
            }
        };
        std::thread::Builder::new().name("battery".into()).spawn(watch).ok();
    });
    LazyLock::force(&WATCHER);
    IS_IN_USE.load(Ordering::Relaxed)
}
