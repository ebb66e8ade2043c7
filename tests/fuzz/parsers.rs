//! One binary for every target, which `FUZZ_TARGET` chooses.

#![no_main]

#[path = "../fuzzed/checks.rs"]
mod checks;

use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| checks::check(&TARGET, bytes));
