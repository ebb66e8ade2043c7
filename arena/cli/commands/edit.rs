//! `corelife edit`.

use std::path::PathBuf;

use anyhow::Result;
use corelife_studio::host::start::Start;
use corelife_warriors::Entrant;

use crate::desktop;
use crate::flags::BoutArgs;

/// Edit a warrior cell by cell in a window, and fight the draft
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife edit new.cl
  corelife edit warrior.cl paper gardener --seed 7")]
pub(super) struct Edit {
    /// The warrior's file; a new one is made when it is first saved
    file: PathBuf,

    /// Who the draft fights: a path, `-`, or a built-in's name
    #[arg(value_name = "OPPONENT", default_value = "dwarf")]
    opponents: Vec<PathBuf>,

    #[command(flatten)]
    bout: BoutArgs,
}

impl Edit {
    pub fn run(self) -> Result<()> {
        // An imp holds the draft's seat, so that the settings are checked before the window opens.
        let entrants =
            Entrant::built_in("imp").into_iter().chain(self.bout.settings.entrants(&self.opponents)?).collect();
        desktop::open(Start::Editor(self.file, self.bout.bout(entrants)?))
    }
}
