//! How long to wait before a device that failed is opened again.

use std::time::Duration;

/// Waits longer after each failure in a row, and has less and less to say about them.
#[derive(Default)]
pub struct Backoff {
    failures: u32,
}

impl Backoff {
    const FIRST_WAIT: Duration = Duration::from_millis(100);
    const LONGEST_WAIT: Duration = Duration::from_secs(30);
    /// A run this long counts as a recovery.
    const HEALTHY: Duration = Duration::from_secs(60);

    /// How long to wait after a run that lasted this long and then failed.
    pub fn report(&mut self, error: &anyhow::Error, lasted: Duration) -> Duration {
        let (wait, is_news) = self.after_failure(lasted);
        if is_news {
            log::warn!("{error:#}; starting again");
        }
        wait
    }

    /// The wait, and whether the failure is worth logging.
    fn after_failure(&mut self, lasted: Duration) -> (Duration, bool) {
        self.failures = if lasted >= Self::HEALTHY { 1 } else { self.failures.saturating_add(1) };
        let wait = Self::FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.failures - 1));
        (wait.min(Self::LONGEST_WAIT), self.failures.is_power_of_two())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_failures_neither_spins_nor_floods_the_log() {
        let mut backoff = Backoff::default();
        let (mut waited, mut attempts, mut lines) = (Duration::ZERO, 0, 0);
        while waited < Duration::from_secs(86_400) {
            let (wait, is_logged) = backoff.after_failure(Duration::ZERO);
            (waited, attempts, lines) = (waited + wait, attempts + 1, lines + u32::from(is_logged));
        }
        assert!(attempts < 3000 && lines < 15, "{attempts} attempts, {lines} lines");
        assert_eq!(backoff.after_failure(Duration::from_secs(600)), (Backoff::FIRST_WAIT, true));
    }
}
