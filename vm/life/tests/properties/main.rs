//! Seeded properties of cell sets and engines, each against a naive model.

mod analysis;
mod cells;
mod damage;
mod engines;
mod naive;
mod rules;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}
