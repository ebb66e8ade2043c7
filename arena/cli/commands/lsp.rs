//! `corelife lsp`.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::flags::SettingFlags;

/// Serve an editor with diagnostics, explanations and completion, by the Language Server Protocol
#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this command, and speaks to it on standard input and output.

Examples:
  corelife lsp
  corelife lsp --size 200x200")]
pub(super) struct Lsp {
    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,

    #[command(flatten, next_help_heading = "Settings to assemble for")]
    settings: SettingFlags,
}

impl Lsp {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        if io::stdin().is_terminal() {
            eprintln!("This is a language server, for an editor to start. It is waiting for one; Ctrl-C ends it.");
        }
        Ok(corelife_lsp::serve(&mut io::stdin().lock(), out, self.settings.options())?)
    }
}
