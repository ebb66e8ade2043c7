//! Watches one battle through its events: `cargo run --example observe`.

use corelife::assembler::assemble;
use corelife::vm::{Battle, Event, Settings, SetupError, WriteOutcome};

fn main() -> Result<(), SetupError> {
    let source = "rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data";
    let scatter = assemble(source, "scatter").warrior.expect("it assembles").program;

    let outcome = Battle::new(&[&scatter, &scatter], &Settings::default(), 1)?.run_observed(&mut |event| match event {
        Event::Write { warrior, at, outcome: WriteOutcome::WonDice(_), .. } => println!("warrior {warrior} took {at}"),
        Event::Out { warrior, exit, .. } => println!("warrior {warrior} is out at tick {}", exit.tick),
        _ => {}
    });
    println!("winners: {:?}", outcome.winners);
    Ok(())
}
