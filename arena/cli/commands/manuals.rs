//! `corelife completions` and `corelife man`, made from the same definition as `--help`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::Cli;
use crate::files;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife completions bash > ~/.local/share/bash-completion/completions/corelife
  corelife completions fish > ~/.config/fish/completions/corelife.fish")]
pub(super) struct Completions {
    /// The shell that will read them
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        // The generator panics if it cannot write, so it is given memory and not a pipe that may close.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "corelife", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife man | man -l -
  corelife man --out ~/.local/share/man/man1")]
pub(super) struct Man {
    /// Write every command's page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let Some(folder) = self.out else { return Ok(clap_mangen::Man::new(root).render(out)?) };
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", files::shown(&folder)))?;
        let mut commands = vec![&root];
        while let Some(command) = commands.pop() {
            let page = clap_mangen::Man::new(command.clone());
            files::Writer::new("man")
                .named(&folder.join(page.get_filename()), "1")?
                .write_with(|out| Ok(page.render(out)?))?;
            commands.extend(command.get_subcommands());
        }
        Ok(())
    }
}
