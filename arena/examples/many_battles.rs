//! Fights a warrior against each built-in, on every core: `cargo run --release --example many_battles`.

use corelife::assembler::Warrior;
use corelife::vm::{Battle, Settings, SetupError};
use rayon::prelude::*;

const ROUNDS: u64 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scatter: Warrior = "rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data".parse()?;
    let settings = Settings::default();

    for opponent in corelife::built_in_names().filter_map(corelife::built_in) {
        let programs = [&scatter.program, &opponent.program];
        let fight = |seed| Ok(Battle::new(&programs, &settings, seed)?.run().points(0));
        let points: Result<u32, SetupError> = (0..ROUNDS).into_par_iter().map(fight).sum();
        println!("{:3} points against {}", points?, opponent.name);
    }
    Ok(())
}
