//! `corelife hill show` and `verify`, which only read.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corelife_hill::WHOLE_HISTORY;
use corelife_text::{counted, listed, shown};

use super::plain;
use super::target::{Jobs, Target, cannot, with_progress};
use crate::numbers::whole_number;
use crate::terminal;

/// Print the standings and the latest challenges
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill show club.hill
  corelife hill show https://hill.example.org --history 100")]
pub(super) struct Show {
    /// The hill's file, or its address on the web
    hill: PathBuf,

    /// How many of the latest challenges to list
    #[arg(long, value_name = "N", default_value = "10", conflicts_with = "json", value_parser = whole_number::<u32>(0..=u32::MAX.into()), allow_negative_numbers = true)]
    history: u32,

    /// Print the settings, standings, pairs and whole history as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let latest = if self.json { WHOLE_HISTORY } else { self.history };
        let hill = Target::open(&self.hill)?.reader().overview(latest).with_context(cannot("read", &self.hill))?;
        if self.json {
            return terminal::write_json(out, &hill);
        }
        plain::write_standings(out, &hill.standings, &hill.terms)?;
        writeln!(out, "{}", hill.admission.summary())?;
        plain::write_history(out, &hill.history)
    }
}

/// Fight a hill's battles again on this machine, and compare the results with what it says
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill verify club.hill
  corelife hill verify https://hill.example.org --standings")]
pub(super) struct Verify {
    /// The hill's file, or its address on the web
    hill: PathBuf,

    /// Check only the pairs now on the hill, not every challenge in its history
    #[arg(long)]
    standings: bool,

    /// Print what was checked and what differs as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    jobs: Jobs,
}

impl Verify {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let hill = Target::open(&self.hill)?;
        let found = with_progress(self.jobs.workers(), |workers, on_plan| {
            corelife_hill::verify(hill.reader(), self.standings, workers, on_plan)
        });
        let found = found.with_context(cannot("verify", &self.hill))?;
        let differences = found.differences.len() as u64;
        if self.json {
            terminal::write_json(out, &found)?;
        } else if differences == 0 {
            let pairs = counted(found.pairs, "pair");
            let warriors = counted(found.warriors, "warrior");
            writeln!(out, "Fought {pairs} of {warriors} again. All is as the hill says.")?;
        } else {
            found.differences.iter().try_for_each(|difference| writeln!(out, "{}", difference.message))?;
        }
        if !found.hidden.is_empty() {
            let names = listed(&found.hidden);
            terminal::note(format_args!(
                "The owner has hidden the sources of {names}, whose battles were not checked."
            ));
        }
        ensure!(differences == 0, "{} has {}", shown(&self.hill), counted(differences, "difference"));
        Ok(())
    }
}
