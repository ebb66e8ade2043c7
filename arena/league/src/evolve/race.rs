//! Spending battles where they tell the most: a candidate fights on only while it keeps up.

use corelife_vm::{Battle, Program, Settings};

use super::archive::{Archive, Elite, Tally};
use super::chance::Chance;
use super::listing::Listing;
use super::solo_run::Style;
use crate::workers::FightError;

/// The fewest battles in a lap. A lap meets every opponent equally often.
const LAP: usize = 8;
/// The laps of a candidate that may be the new champion.
const CONTENDER_LAPS: usize = 3;
/// How far below the champion's fitness a program may be and still contend.
const CONTENDER_MARGIN: f64 = 0.08;
/// A program of a weak style has to keep up with this share of the champion's fitness.
const PACE_OF_CHAMPION: f64 = 0.55;

/// One task's battles.
pub(super) struct Evaluator<'a> {
    pub opponents: &'a [&'a Program],
    pub settings: &'a Settings,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
    pub chance: Chance,
    pub battles: u64,
}

impl Evaluator<'_> {
    fn fight(&mut self, program: &Program, opponent: usize, tallies: &mut [Tally]) -> Result<f64, FightError> {
        if (self.should_stop)() {
            return Err(FightError::Stopped);
        }
        self.battles += 1;
        let outcome =
            Battle::new(&[program, self.opponents[opponent]], self.settings, self.chance.breeding_seed())?.run();
        Ok(tallies[opponent].count(&outcome, self.settings.tick_limit))
    }

    fn lap(&mut self) -> Vec<usize> {
        let count = self.opponents.len();
        let mut lap: Vec<_> = (0..count * LAP.div_ceil(count)).map(|index| index % count).collect();
        self.chance.shuffle(&mut lap);
        lap
    }

    /// Races a candidate against the record of its style's leader. `None` if it falls behind.
    pub fn race(&mut self, program: Program, style: Style, archive: &Archive) -> Result<Option<Elite>, FightError> {
        let (leader, champion) = (archive.leader(style), archive.0.first());
        let best = champion.map_or(0.0, Elite::fitness);
        // Whose record to keep up with, and what share of it.
        let pace = leader.zip(champion).map(|(leader, champion)| {
            if leader.fitness() < PACE_OF_CHAMPION * best { (champion, PACE_OF_CHAMPION) } else { (leader, 1.0) }
        });
        let mut tallies = vec![Tally::default(); self.opponents.len()];
        let (mut fought, mut total, mut deficit) = (0.0_f64, 0.0, 0.0);
        for _ in 0..CONTENDER_LAPS {
            for opponent in self.lap() {
                let fitness = self.fight(&program, opponent, &mut tallies)?;
                (fought, total) = (fought + 1.0, total + fitness);
                if let Some((pacer, share)) = pace {
                    deficit += share * pacer.tallies[opponent].fitness() - fitness;
                    if deficit > pacer.fitness() * share * (0.9 + 0.25 * fought.sqrt()) {
                        return Ok(None);
                    }
                }
            }
            if champion.is_none() || total / fought < best - CONTENDER_MARGIN {
                break;
            }
        }
        Ok(Some(Elite { style, listing: Listing::new(program), tallies }))
    }

    /// An elite's tallies after one more lap.
    pub fn retest(&mut self, elite: &Elite) -> Result<Vec<Tally>, FightError> {
        let mut tallies = elite.tallies.clone();
        for opponent in self.lap() {
            self.fight(elite.program(), opponent, &mut tallies)?;
        }
        Ok(tallies)
    }

    /// An elite's tallies with one more, for the opponent that has just joined.
    pub fn meet_newest(&mut self, elite: &Elite) -> Result<Vec<Tally>, FightError> {
        let mut tallies = elite.tallies.clone();
        tallies.push(Tally::default());
        for _ in 0..(elite.battles() / elite.tallies.len() as u64).clamp(2, 16) {
            self.fight(elite.program(), elite.tallies.len(), &mut tallies)?;
        }
        Ok(tallies)
    }
}
