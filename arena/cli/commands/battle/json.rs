//! The fields of `corelife battle --json`. Once released, none is removed or changed.

use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::Why;
use corelife_vm::{Field, Outcome};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Round<'a> {
    seed: u64,
    ticks: u32,
    instructions: u64,
    population: u64,
    winners: &'a [usize],
    warriors: Vec<Warrior<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<PlacedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Vec<Option<Why>>>,
}

#[derive(Serialize)]
struct Warrior<'a> {
    name: &'a str,
    origin: [u16; 2],
    area: u32,
    threads: u32,
    out_at: Option<u32>,
}

#[derive(Serialize)]
struct PlacedCell {
    at: [u16; 2],
    cell: String,
}

impl<'a> Round<'a> {
    pub fn new(bout: &'a Bout, outcome: &'a Outcome, dump: Option<&Field>, why: Option<Vec<Option<Why>>>) -> Self {
        let warriors = bout.entrants.iter().zip(&outcome.warriors).map(|(entrant, status)| Warrior {
            name: &entrant.warrior.name,
            origin: [status.origin.x, status.origin.y],
            area: status.area,
            threads: status.threads,
            out_at: status.exit.map(|exit| exit.tick),
        });
        let cells = |field: &Field| {
            field.cells().map(|(at, cell)| PlacedCell { at: [at.x, at.y], cell: cell.to_string() }).collect()
        };
        Self {
            seed: outcome.seed,
            ticks: outcome.ticks,
            instructions: outcome.instructions,
            population: outcome.population,
            winners: &outcome.winners,
            warriors: warriors.collect(),
            cells: dump.map(cells),
            why,
        }
    }
}
