//! `corelife arena`.

use std::path::PathBuf;

use anyhow::Result;

use super::settings::{BoutArgs, load_entrants};
use crate::{roster, window};

/// Watch warriors fight in a window
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  corelife arena warrior.cl dwarf
  corelife arena gardener glider --seed 7 --size 160x100")]
pub(super) struct Arena {
    /// Up to eight warriors: a path, `-`, or a built-in's name [default: four built-ins]
    #[arg(value_name = "WARRIOR")]
    warriors: Vec<PathBuf>,

    #[command(flatten)]
    bout: BoutArgs,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let entrants = if self.warriors.is_empty() { roster::showcase() } else { load_entrants(&self.warriors)? };
        window::open_arena(self.bout.bout(entrants)?)
    }
}
