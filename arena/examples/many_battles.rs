//! Fights two warriors a thousand times, on every core: `cargo run --release --example many_battles`.

use corelife::assembler::assemble;
use corelife::vm::{Battle, Settings, SetupError};
use rayon::prelude::*;

const ROUNDS: u64 = 1000;
const SOURCES: [(&str, &str); 2] =
    [("imp", "move ^(0,0) ^(1,0) -> E"), ("scatter", "rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data")];

fn main() -> Result<(), SetupError> {
    let programs = SOURCES.map(|(name, source)| assemble(source, name).warrior.expect("it assembles").program);
    let mut settings = Settings::default();
    settings.life = false;

    let fight = |seed| Ok(Battle::new(&programs, &settings, seed)?.run());
    let outcomes = (0..ROUNDS).into_par_iter().map(fight).collect::<Result<Vec<_>, SetupError>>()?;
    for (warrior, (name, _)) in SOURCES.iter().enumerate() {
        println!("{name}: {} points", outcomes.iter().map(|outcome| outcome.points(warrior)).sum::<u32>());
    }
    Ok(())
}
