//! The order in which a warrior's threads take their turns, found by running it alone.

use corelife_assembler::edit::{At, SIDE};
use corelife_vm::{Battle, Event, Point, Program, Settings};

/// Time for a block to fill the plot from a corner, and for its order to settle.
const TICKS: usize = 100;
/// This is worked out after each key, so a swarm is cut short.
const MOST_INSTRUCTIONS: u64 = 20_000;

/// For each of the first ticks, the cells of the plot that run in it, in order.
#[derive(Default)]
pub struct ThreadOrder(Vec<Vec<At>>);

impl ThreadOrder {
    pub fn of(program: &Program, settings: &Settings) -> Self {
        let mut alone = settings.clone();
        alone.origins = vec![Point::new(0, 0)];
        alone.wild_patterns = 0;
        let Ok(mut battle) = Battle::new(&[program], &alone, 0) else { return Self::default() };
        let mut ticks = Vec::new();
        while ticks.len() < TICKS && battle.instructions() < MOST_INSTRUCTIONS && !battle.is_over() {
            let mut cells = Vec::new();
            battle.step_tick(&mut |event| {
                if let Event::Run { at, .. } = event {
                    cells.extend(Some([at.x, at.y].map(usize::from)).filter(|at| at.iter().all(|&n| n < SIDE)));
                }
            });
            ticks.push(cells);
        }
        Self(ticks)
    }

    /// The last tick that is known. They count from 1.
    pub fn last_tick(&self) -> usize {
        self.0.len()
    }

    pub fn cells(&self, tick: usize) -> &[At] {
        self.0.get(tick.wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    /// The tick that shows the most, if the warrior ever has two threads. A tick whose cells all run again in the next
    /// counts double, so that a block is shown at work and not while it fills.
    pub fn busiest_tick(&self) -> Option<usize> {
        let worth = |&tick: &usize| {
            let cells = self.cells(tick);
            let next = self.cells(tick + 1);
            let is_steady = cells.len() == next.len() && cells.iter().all(|cell| next.contains(cell));
            cells.len() * if is_steady { 2 } else { 1 }
        };
        (1..=self.last_tick()).rev().filter(|&tick| self.cells(tick).len() > 1).max_by_key(worth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(source: &str) -> ThreadOrder {
        let warrior: corelife_assembler::Warrior = source.parse().unwrap();
        ThreadOrder::of(&warrior.program, &Settings::default())
    }

    #[test]
    fn a_fork_runs_north_east_south_west_and_a_lone_thread_has_no_order() {
        let stay = "jmp ^(0,0)";
        let fork = order(&format!(".start go\n. | {stay}\n{stay} | go: nop -> NESW | {stay}\n. | {stay}"));
        assert_eq!((fork.cells(1), fork.busiest_tick()), (&[[1, 1]][..], Some(2)));
        assert_eq!(fork.cells(2), [[1, 0], [2, 1], [1, 2], [0, 1]]);
        assert_eq!(order("move ^(0,0) ^(1,0) -> E").busiest_tick(), None);
    }
}
