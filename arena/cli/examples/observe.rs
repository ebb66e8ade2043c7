//! Watches one battle through its events: `cargo run --example observe`.

use corelife::vm::{Battle, Event, Settings, SetupError, WriteOutcome};

fn main() -> Result<(), SetupError> {
    let programs = ["dwarf", "scanner"].map(|name| corelife::built_in(name).expect("it is built in").program);

    let outcome = Battle::new(&programs, &Settings::default(), 1)?.run_observed(&mut |event| match event {
        Event::Write { warrior, at, outcome: WriteOutcome::WonDice(_), .. } => println!("warrior {warrior} took {at}"),
        Event::Out { warrior, exit, .. } => println!("warrior {warrior} is out at tick {}", exit.tick),
        _ => {}
    });
    println!("winners: {:?}", outcome.winners);
    Ok(())
}
