//! The fields of `corelife battle --json`. Once released, none is removed or changed.

use corelife_league::BattleResult;
use corelife_studio::battle::losses::Why;
use corelife_vm::Field;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Round<'a> {
    /// Tells it from the lines of a trace that come before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'static str>,
    #[serde(flatten)]
    result: &'a BattleResult,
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

impl<'a> Round<'a> {
    pub fn new(
        result: &'a BattleResult,
        ends_trace: bool,
        dump: Option<&Field>,
        why: Option<Vec<Option<Why>>>,
    ) -> Self {
        let cells = |field: &Field| {
            field.cells().map(|(at, cell)| PlacedCell { at: [at.x, at.y], cell: cell.to_string() }).collect()
        };
        Self { event: ends_trace.then_some("result"), result, cells: dump.map(cells), why }
    }
}
