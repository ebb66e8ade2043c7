//! `corelife warriors`.

use std::io::Write;

use anyhow::{Context, Result};

use crate::roster;
use crate::terminal;
use corelife_text::printable;
use corelife_vm::Preset;
use corelife_warriors::Entrant;

/// List the built-in warriors, or print the source of one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife warriors
  corelife warriors dwarf > mine.cl")]
pub(super) struct Warriors {
    /// The built-in to print
    name: Option<String>,
}

impl Warriors {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Some(name) = self.name else {
            for preset in Preset::ALL {
                let row = |entrant: Entrant| vec![entrant.origin.to_string(), entrant.warrior.strategy.join(" ")];
                let rows = corelife_warriors::built_ins_for(&preset.settings()).into_iter().map(row);
                let gap = if preset == Preset::STANDARD { "" } else { "\n" };
                writeln!(out, "{gap}{}", terminal::wrapped_table(&[preset.name, "strategy"], rows))?;
            }
            return Ok(());
        };
        let refusal = || format!("no built-in warrior is called `{}`; {}", printable(&name), roster::advice(&name));
        Ok(write!(out, "{}", Entrant::built_in(&name).with_context(refusal)?.source)?)
    }
}
