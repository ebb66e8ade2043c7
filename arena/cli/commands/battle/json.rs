//! The fields of `corelife battle --json`. Once released, none is removed or changed.

use corelife_league::BattleResult;
use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::Why;
use corelife_vm::{Field, Outcome};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Round {
    #[serde(flatten)]
    result: BattleResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<PlacedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Vec<Option<Why>>>,
}

#[derive(Serialize)]
struct PlacedCell {
    at: [u16; 2],
    cell: String,
}

impl Round {
    pub fn new(bout: &Bout, outcome: &Outcome, dump: Option<&Field>, why: Option<Vec<Option<Why>>>) -> Self {
        let cells = |field: &Field| {
            field.cells().map(|(at, cell)| PlacedCell { at: [at.x, at.y], cell: cell.to_string() }).collect()
        };
        Self { result: bout.result(outcome), cells: dump.map(cells), why }
    }
}
