//! How warriors stand, and how a battle ended.

use crate::{Exit, Point};

/// One warrior's state at some moment of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The top-left square of its plot.
    pub origin: Point,
    /// The number of squares that it owns.
    pub area: u32,
    /// The number of its threads.
    pub threads: u32,
    /// When and why it went out, if it has.
    pub exit: Option<Exit>,
}

/// The result of a finished battle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The seed that it was fought with.
    pub seed: u64,
    /// How many ticks it lasted.
    pub ticks: u32,
    /// Every thread step, a fatal `data` too.
    pub instructions: u64,
    /// The live squares at the end.
    pub population: u64,
    /// The winner's number, or the numbers of those that tied. Empty if a warrior alone went out.
    pub winners: Vec<usize>,
    /// Each warrior at the end.
    pub warriors: Vec<Status>,
}

impl Outcome {
    /// The points for a win.
    pub const WIN_POINTS: u32 = 3;
    /// The points for a tie.
    pub const TIE_POINTS: u32 = 1;

    /// A warrior's points: 3 for a win, 1 for a tie and 0 for a loss.
    pub fn points(&self, warrior: usize) -> u32 {
        match (self.winners.contains(&warrior), self.winners.len()) {
            (false, _) => 0,
            (true, 1) => Self::WIN_POINTS,
            (true, _) => Self::TIE_POINTS,
        }
    }

    /// A warrior's place, from 1. Those that are still in come first, by area, and then the others by how long they
    /// lasted. Equals share a place.
    pub fn place(&self, warrior: usize) -> usize {
        let merit = |status: &Status| status.exit.map_or((true, status.area), |exit| (false, exit.tick));
        1 + self.warriors.iter().filter(|other| merit(other) > merit(&self.warriors[warrior])).count()
    }
}

/// Who won a battle that ended after `last_tick`.
pub(crate) fn winners(warriors: &[Status], last_tick: u32) -> Vec<usize> {
    let largest_survivor = warriors.iter().filter(|status| status.exit.is_none()).map(|status| status.area).max();
    let wins = |status: &Status| match (largest_survivor, status.exit) {
        (Some(largest), None) => status.area == largest,
        (None, Some(exit)) => warriors.len() > 1 && exit.tick == last_tick,
        _ => false,
    };
    (0..warriors.len()).filter(|&warrior| wins(&warriors[warrior])).collect()
}
