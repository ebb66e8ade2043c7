//! Styles and variation for one program at a time, for a search that is written elsewhere.

use corelife_vm::{Program, Settings};

use super::breeder::Breeder;
use super::genome::Genome;
use super::solo_run::{SoloRun, Style};
use crate::search::Chance;

/// Only a parent that is far from living alone uses them all.
const ATTEMPTS: usize = 1000;

/// What a new program is made from.
#[derive(Clone, Copy, Debug)]
pub enum Parents<'a> {
    /// Nothing: it is random.
    None,
    /// One that is mutated.
    One(&'a Program),
    /// One that takes something from a mate.
    Two(&'a Program, &'a Program),
}

/// The settings must be [allowed](Settings::check).
pub fn style_of(program: &Program, settings: &Settings) -> Style {
    SoloRun::of(program, settings).style
}

/// A program that differs from its parents and lives when alone, without its dead cells. The settings must be
/// [allowed](Settings::check).
pub fn breed_one(parents: Parents, settings: &Settings, seed: u64) -> Option<Program> {
    let mut chance = Chance::keyed(&[seed]);
    (0..ATTEMPTS).find_map(|_| {
        let mut breeder = Breeder { genome: Genome::default(), chance: &mut chance, settings };
        let known = match parents {
            Parents::None => {
                breeder.invent();
                [None, None]
            }
            Parents::One(parent) => {
                breeder.genome = Genome::of(parent);
                breeder.mutate();
                [Some(parent), None]
            }
            Parents::Two(parent, mate) => {
                breeder.genome = Genome::of(parent);
                breeder.cross(&Genome::of(mate));
                [Some(parent), Some(mate)]
            }
        };
        let (program, _) = SoloRun::finish(breeder.genome, settings, |program| known.contains(&Some(program)))?;
        Some(program)
    })
}
