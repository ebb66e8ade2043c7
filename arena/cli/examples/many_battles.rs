//! Holds a tournament on every core: `cargo run --release --example many_battles`.

use corelife::assembler::Warrior;
use corelife::league::tournament::Tournament;
use corelife::league::{Match, Workers};
use corelife::vm::Settings;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scatter: Warrior = ".name Scatter\nrand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data".parse()?;
    let mut entrants = corelife::built_ins();
    entrants.push(scatter.into());

    let terms = Match::new(Settings::default(), 1, 10);
    let results = Tournament::new(entrants, &terms)?.run(&Workers::default())?;
    for standing in &results.standings {
        println!("{:2}  {:5.1}  {}", standing.rank, standing.record.score(), results.name(standing));
    }
    Ok(())
}
