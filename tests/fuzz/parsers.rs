//! One binary for every target, which `FUZZ_TARGET` chooses. The checks are in `arena/fuzzing.rs`.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| corelife::fuzzing::check(&TARGET, bytes));
