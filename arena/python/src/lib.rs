//! The extension module under the Python package. It is private: `python/corelife/` checks the arguments, gives the
//! results their types and has the documentation. `python/_corelife/native.pyi` lists what is here.
#![allow(missing_debug_implementations, reason = "its only user is Python")]

mod batch;
mod battle;
mod command;
mod convert;
mod entrant;
mod interrupt;
mod link;
mod look;
mod pattern;
mod settings;
mod town;

#[pyo3::pymodule]
mod native {
    #[pymodule_export]
    use crate::batch::{
        battles, checked_shard, compare, compared_battles, intervals, losses, merge, records, scores, shard,
        shard_battles, total_names, tournament, tune,
    };
    #[pymodule_export]
    use crate::battle::{Battle, fight};
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::entrant::{
        Entrant, assemble, breed, built_in_names, built_in_source, closest, decode, distinct_names, opponent_names,
    };
    #[pymodule_export]
    use crate::link::open_link;
    #[pymodule_export]
    use crate::pattern::{Pattern, classic_names};
    #[pymodule_export]
    use crate::settings::{Settings, preset_names, preset_of};
    #[pymodule_export]
    use crate::town::Town;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ROUNDS_KEPT: usize = corelife_league::RoundPoints::KEPT;
    #[pymodule_export]
    const MAX_SOURCE_BYTES: usize = corelife_assembler::MAX_SOURCE_BYTES;
    #[pymodule_export]
    const MAX_PATTERN_BYTES: usize = corelife_life::format::MAX_FILE_BYTES;
    #[pymodule_export]
    const MAX_COORDINATE: i64 = corelife_life::MAX_COORDINATE;
    #[pymodule_export]
    const MAX_SOUP_SIDE: u32 = corelife_studio::patterns::MAX_SOUP_SIDE;
    #[pymodule_export]
    const DEFAULT_SITE: &str = corelife_studio::link::DEFAULT_SITE;
}
