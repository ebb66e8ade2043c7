//! How a run stood after each generation.

use serde::{Deserialize, Serialize};

use super::state::State;
use crate::stored::at_most;

/// A longer history is thinned, so that saving a run stays quick.
const MOST_ROWS: usize = 20_000;

/// One generation. Once released, no field is removed or changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryRow {
    /// From 1.
    generation: u32,
    /// In the whole run so far.
    battles: u64,
    /// The champion's, as it was then estimated.
    fitness: f64,
    /// That of the best program of each style.
    mean_fitness: f64,
    styles: usize,
    /// With the queens.
    opponents: usize,
    /// The champion's.
    style: String,
    cells: usize,
    /// The generation that bred the champion, if that is known.
    born: Option<u32>,
}

impl HistoryRow {
    /// Nothing, until some program has lived.
    pub(super) fn of(state: &State) -> Option<Self> {
        let leaders = state.archive.leaders();
        let champion = leaders.first()?;
        // So few digits are read back exactly.
        let rounded = |fitness: f64| (fitness * 1e4).round() / 1e4;
        Some(Self {
            generation: state.generation,
            battles: state.battles,
            fitness: rounded(champion.fitness()),
            mean_fitness: rounded(leaders.iter().map(|elite| elite.fitness()).sum::<f64>() / leaders.len() as f64),
            styles: leaders.len(),
            opponents: state.recipe.opponents.len() + state.queens.len(),
            style: champion.style.name(),
            cells: champion.program().cells().len(),
            born: champion.birth.as_ref().map(|birth| birth.generation),
        })
    }
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History(#[serde(deserialize_with = "at_most::<MOST_ROWS, _, _>")] pub Vec<HistoryRow>);

impl History {
    /// When it is full, every other row of its older half goes.
    pub fn add(&mut self, row: HistoryRow) {
        if self.0.len() >= MOST_ROWS {
            let newer = self.0.split_off(MOST_ROWS / 2);
            self.0 = self.0.drain(..).step_by(2).chain(newer).collect();
        }
        self.0.push(row);
    }
}

#[test]
fn a_long_history_keeps_its_first_row_and_all_the_latest() {
    let row =
        r#"{"generation":0,"battles":0,"fitness":0,"mean_fitness":0,"styles":1,"opponents":1,"style":"","cells":1}"#;
    let row: HistoryRow = serde_json::from_str(row).unwrap();
    let mut history = History::default();
    (1..=70_001).for_each(|generation| history.add(HistoryRow { generation, ..row.clone() }));
    let generations = Vec::from_iter(history.0.iter().map(|row| row.generation));
    assert!(generations.len() <= MOST_ROWS && generations.is_sorted() && generations[0] == 1);
    assert!(generations.ends_with(&Vec::from_iter(60_002..=70_001)));
}
