//! Prints the message that has a web worker fight a link's battle, for each link on standard input. The tests and the
//! benchmark of the page send these. The argument is the number of rounds.

use anyhow::{Context, Result, bail};
use corelife_league::{Job, round_seed};
use corelife_studio::host::errand::Errand;
use corelife_studio::link::Link;

fn main() -> Result<()> {
    let rounds = std::env::args().nth(1).context("give the number of rounds")?.parse()?;
    for line in std::io::stdin().lines() {
        let Link::Battle(battle) = Link::parse(&line?)? else { bail!("a link holds no battle") };
        let bout = battle.bout()?;
        let job =
            |round| Job { programs: bout.programs(), settings: &bout.settings, seed: round_seed(bout.seed, round) };
        println!("{}", serde_json::to_string(&Errand::fight(&Vec::from_iter((0..rounds).map(job))))?);
    }
    Ok(())
}
