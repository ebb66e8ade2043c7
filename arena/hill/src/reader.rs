//! Reading a hill, whether it is in a file or on a server, and trying warriors against it.

use std::collections::HashSet;

use corelife_league::Workers;

use crate::board::{Board, Challenger};
use crate::error::Result;
use crate::history::Warrior;
use crate::ladder::Number;
use crate::naming::numbered;
use crate::standings::{AdmissionRules, Overview, Verdict};

/// For [`Reader::overview`]: every challenge that there has been.
pub const WHOLE_HISTORY: u32 = u32::MAX;

/// A hill that can be read.
pub trait Reader {
    /// The hill, with its `latest` challenges as the history.
    fn overview(&self, latest: u32) -> Result<Overview>;

    /// A warrior, by the number of its challenge.
    fn warrior(&self, number: Number) -> Result<Warrior>;

    /// Whether a challenge would reach it over the network, where the rules are stricter.
    fn is_remote(&self) -> bool;
}

/// A copy of a hill in memory, on which challenges leave no trace.
#[derive(Debug)]
pub struct DryRun {
    board: Board,
    names: HashSet<String>,
    /// The rules for challenges over the network, if they apply.
    admission: Option<AdmissionRules>,
}

impl DryRun {
    /// Copies a hill.
    pub fn of(hill: &dyn Reader) -> Result<Self> {
        let overview = hill.overview(WHOLE_HISTORY)?;
        let board = Board::load(&overview, |number| hill.warrior(number))?;
        let names = overview.history.into_iter().map(|entry| entry.name).collect();
        Ok(Self { board, names, admission: hill.is_remote().then_some(overview.admission) })
    }

    /// What would come of a challenge. The next one meets the copy as this one leaves it.
    pub fn challenge(
        &mut self,
        mut challenger: Challenger,
        workers: &Workers,
        on_plan: &dyn Fn(u64),
    ) -> Result<Verdict> {
        if let Some(rules) = self.admission {
            challenger.come_over_network(rules.quota);
        }
        let mut decision = self.board.challenge(&mut challenger, workers, on_plan)?;
        if !decision.already_there {
            let name =
                (1..).map(|repeat| numbered(&challenger.name, repeat)).find(|name| self.names.insert(name.clone()));
            self.board.rename(&mut decision, name.expect("the repeats never end"));
        }
        Ok(self.board.verdict(&decision))
    }
}
