//! What the tests inside the crate share.

use proptest::test_runner::{Config as Cases, RngSeed};

/// The same cases on every run.
pub fn seeded_cases(cases: u32) -> Cases {
    Cases { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Cases::default() }
}
