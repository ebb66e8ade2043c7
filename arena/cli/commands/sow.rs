//! `corelife sow`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use corelife_vm::Settings;

use crate::files::{self, ForceFlag, Writer};
use crate::patterns::{self, sower};
use crate::terminal;

/// Turn a small Life pattern into the source of a warrior that sows it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife sow acorn -o acorn.cl
  corelife sow rabbits | corelife battle - dwarf")]
pub(super) struct Sow {
    /// A pattern file, `-`, or a name from `corelife life --list`
    pattern: PathBuf,

    /// Write the source to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,
}

impl Sow {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let pattern = patterns::find_named(&self.pattern)?;
        let source = sower::source(&pattern, "--life-period")?;
        let ticks = sower::ticks_to_sow(&pattern);
        if ticks > Settings::default().life_period.into() {
            terminal::note(format_args!(
                "note: sowing this takes {ticks} ticks, so fight it with --life-period {ticks} or more"
            ));
        }
        match self.output.filter(|path| !files::is_dash(path)) {
            Some(path) => Writer::new("sow").reading([&self.pattern]).forced(self.force).write_named(
                &path,
                "cl",
                source.as_bytes(),
            ),
            None => Ok(out.write_all(source.as_bytes())?),
        }
    }
}
