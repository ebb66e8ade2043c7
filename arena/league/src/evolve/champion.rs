//! A run's best program, and where it came from.

use corelife_text::counted;
use corelife_vm::Program;
use serde::Serialize;

use super::archive::{Birth, Elite};
use super::changes::changes;
use super::source::folded_source;
use super::state::State;

/// What the run last ended with, or while it breeds, the best of its archive.
#[derive(Clone, Copy, Debug)]
pub struct Champion<'a> {
    pub program: &'a Program,
    /// The elite that it is, but for idle cells. None if it is an ancestor.
    pub bred: Option<&'a Elite>,
}

/// How a champion came to be. An ancestor has none of this.
#[derive(Debug, Default, Serialize)]
pub struct Lineage {
    /// The generation that bred it, if that is known.
    pub born: Option<u32>,
    /// Its parent's source, unless it is a random program.
    pub parent: Option<String>,
    /// How it differed from that, in sentences.
    pub changes: Vec<String>,
    /// The column and row of each cell that was then dropped, or became a `nop`.
    pub idle_cells: Vec<[u16; 2]>,
}

impl<'a> Champion<'a> {
    pub(super) fn of(state: &'a State) -> Option<Self> {
        let best = state.archive.0.first()?;
        let listing = state.result.as_ref().unwrap_or(&best.listing);
        Some(Self { program: &listing.program, bred: (!state.recipe.ancestors.contains(listing)).then_some(best) })
    }

    pub(super) fn lineage(self) -> Lineage {
        Lineage {
            born: self.birth().map(|birth| birth.generation),
            parent: self.parent().map(|parent| folded_source("parent", "The champion's parent.", &[], parent)),
            changes: self.changes(),
            idle_cells: self.idle_cells(),
        }
    }

    /// Its lineage, as lines for people.
    pub fn notes(self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.birth().map(|Birth { generation, parent, is_cross }| match parent {
            None => format!("It is a random program of generation {generation}."),
            Some(_) if *is_cross => {
                format!("It was bred in generation {generation}, by a cross that changed its parent:")
            }
            Some(_) => format!("It was bred in generation {generation}, by mutations that changed its parent:"),
        }));
        notes.extend(self.changes().iter().map(|change| format!("- {change}")));
        if let idle @ 1.. = self.idle_cells().len() as u64 {
            notes.push(format!("A test showed {} to be idle, now gone or `nop`.", counted(idle, "cell")));
        }
        notes
    }

    fn birth(self) -> Option<&'a Birth> {
        self.bred?.birth.as_ref()
    }

    fn parent(self) -> Option<&'a Program> {
        Some(&self.birth()?.parent.as_ref()?.program)
    }

    fn changes(self) -> Vec<String> {
        self.parent().zip(self.bred).map(|(parent, bred)| changes(parent, bred.program())).unwrap_or_default()
    }

    fn idle_cells(self) -> Vec<[u16; 2]> {
        let bred = self.bred.into_iter().flat_map(|elite| elite.program().cells());
        let idle = bred.filter(|&(at, cell)| self.program.cell(at).with_flow(cell.flow()) != cell);
        idle.map(|(at, _)| [at.x, at.y]).collect()
    }
}
