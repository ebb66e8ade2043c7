//! The command line: flags become validated values, and results become text and exit codes.

mod arena;
mod asm;
mod battle;
mod edit;
mod evolve;
mod fmt;
pub(crate) mod hill;
mod lesson;
mod life;
mod lsp;
mod manuals;
mod presets;
mod score;
mod segregate;
mod share;
mod sow;
#[cfg(test)]
mod tests;
mod tournament;
mod tune;
mod warriors;

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use corelife_warriors::Source;

use crate::{files, terminal};

/// Core War in two dimensions, with Conway's Life on the battlefield.
///
/// With no command, it opens the arena on a battle of built-in warriors.
#[derive(Parser)]
#[command(
    name = "corelife",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  corelife                             watch a battle
  corelife lesson                      learn to write a warrior
  corelife asm warrior.cl              check a warrior
  corelife battle warrior.cl dwarf     fight it against a built-in"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Lesson(lesson::Lesson),
    Asm(asm::Asm),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Battle(battle::Fight),
    Score(score::Score),
    Tune(tune::Tune),
    Arena(arena::Arena),
    Share(share::Share),
    Edit(edit::Edit),
    Hill(hill::Hill),
    Warriors(warriors::Warriors),
    Presets(presets::Presets),
    Tournament(tournament::Tournament),
    Merge(tournament::Merge),
    Evolve(evolve::Evolve),
    Life(life::Life),
    Sow(sow::Sow),
    Segregate(segregate::Segregate),
    Completions(manuals::Completions),
    Man(manuals::Man),
}

impl Command {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Lesson(command) => command.run(out),
            Self::Asm(command) => command.run(out),
            Self::Fmt(command) => command.run(out),
            Self::Lsp(command) => command.run(out),
            Self::Battle(command) => command.run(out),
            Self::Score(command) => command.run(out),
            Self::Tune(command) => command.run(out),
            Self::Arena(command) => command.run(),
            Self::Share(command) => command.run(out),
            Self::Edit(command) => command.run(),
            Self::Hill(command) => command.run(out),
            Self::Warriors(command) => command.run(out),
            Self::Presets(command) => command.run(out),
            Self::Tournament(command) => command.run(out),
            Self::Merge(command) => command.run(out),
            Self::Evolve(command) => command.run(out),
            Self::Life(command) => command.run(out),
            Self::Sow(command) => command.run(out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
            Self::Segregate(command) => command.run(out),
        }
    }
}

/// Runs the command in the process's arguments.
pub fn run_command_line() -> ExitCode {
    // Windows leaves it to the program to expand `*.cl`.
    run_with_arguments(wild::args_os().collect()).into()
}

/// Runs the command in these arguments, of which the first is the program's name, and gives its exit code. It ends the
/// process itself after `--help` or a mistake in them.
pub fn run_with_arguments(arguments: Vec<OsString>) -> u8 {
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| suggest_battle(error).exit());
    let command = cli.command.unwrap_or_else(|| Command::Arena(arena::Arena::default()));
    let mut out = BufWriter::new(terminal::StandardOutput);
    let result = command.run(&mut out);
    let flushed = out.flush();
    match result.and(flushed.map_err(Into::into)) {
        Ok(()) => 0,
        Err(error) if terminal::is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::report(&error);
            1
        }
    }
}

/// pMARS takes its warriors with no command before them.
fn suggest_battle(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && (files::has_ending(word.as_ref(), "cl") || Source::built_in(word).is_some())
    {
        let tip = "a command comes before the warriors: `corelife battle` fights them, and `corelife arena` shows it";
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
