//! What the commands show: errors, diagnostics, progress, tables and JSON lines.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use comfy_table::{CellAlignment, ContentArrangement, Table};
use corelife_assembler::{Diagnostic, line_and_column};
use corelife_league::Match;
use corelife_text::counted;
use corelife_vm::Preset;
use indicatif::{ProgressBar, ProgressStyle};

use corelife_warriors::{Entrant, Rejected, Source};

const MOST_WARNINGS: usize = 8;

/// A failure that has been explained already, and only needs its exit code.
#[derive(Debug)]
pub(crate) struct AlreadyReported;

impl Display for AlreadyReported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("see the errors above")
    }
}

impl std::error::Error for AlreadyReported {}

/// Standard output, whose errors say that they are its own.
pub(crate) struct StandardOutput;

impl StandardOutput {
    fn blame(error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(Self::blame)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(Self::blame)
    }
}

fn uses_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A line on standard error. If that is closed there is nobody left to tell, so it cannot fail.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn report(error: &anyhow::Error) {
    if let Some(rejected) = error.downcast_ref::<Rejected>() {
        show_diagnostics(&rejected.source, &rejected.diagnostics);
    }
    if !error.is::<AlreadyReported>() {
        note(format_args!("{} {error:#}", if uses_colour() { "\x1b[1;31merror:\x1b[0m" } else { "error:" }));
    }
}

pub(crate) fn show_diagnostics(source: &Source, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        note(diagnostic.render(&source.origin.to_string(), &source.text, uses_colour()).trim_end());
    }
}

/// A line for each of the first few warriors that the assembler doubts.
pub(crate) fn show_warnings(entrants: &[Entrant]) {
    let mut doubted = entrants.iter().filter_map(|entrant| Some((entrant, entrant.warning.as_ref()?)));
    for (Entrant { origin, source, .. }, warning) in doubted.by_ref().take(MOST_WARNINGS) {
        let (line, column) = line_and_column(source, warning.span.start);
        note(format_args!("warning: {origin}:{line}:{column}: {}; `corelife asm` says more", warning.message));
    }
    if let others @ 1.. = doubted.count() {
        note(format_args!("warning: {others} more of the warriors may have a mistake"));
    }
}

/// Runs every job and reports every failure, so that one run names all the bad files.
pub(crate) fn try_all<T>(jobs: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut results = Vec::new();
    let mut failed = false;
    for job in jobs {
        match job {
            Ok(result) => results.push(result),
            Err(error) if is_closed_pipe(&error) => return Err(error),
            Err(error) => {
                report(&error);
                failed = true;
            }
        }
    }
    if failed { Err(AlreadyReported.into()) } else { Ok(results) }
}

/// A bar on standard error, drawn only if that is a terminal, and erased when it is dropped.
pub(crate) fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::new(total).with_style(style);
    if !bar.is_hidden() {
        // So that it shows even while the first of some long steps is under way.
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Does work of unknown length. If it lasts, a terminal shows what it is and the time so far.
pub(crate) fn while_waiting<T>(doing: String, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed} so far").expect("the template is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style);
    thread::scope(|scope| {
        // Dropping the sender ends the wait at once, also in a panic.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(doing.clone());
                spinner.tick();
            }
        });
        work()
    })
}

/// Aligned columns under a header. A title that starts with `>` heads a column of numbers, set to the right.
pub(crate) fn table(titles: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    columns(titles, rows).trim_fmt()
}

/// A [`table`] of prose, which is wrapped to fit the narrowest usual terminal.
pub(crate) fn wrapped_table(titles: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    columns(titles, rows).set_content_arrangement(ContentArrangement::Dynamic).set_width(80).trim_fmt()
}

fn columns(titles: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(titles.iter().map(|title| title.as_ref().trim_start_matches('>'))).add_rows(rows);
    for (column, title) in table.column_iter_mut().zip(titles) {
        column.set_padding((0, 2));
        if title.as_ref().starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// The lines under a table of scores. `of_duels` follows the number of rounds, if they are of duels.
pub(crate) fn terms_in_words(terms: &Match, of_duels: &str) -> String {
    let rounds = counted(terms.rounds, "round");
    let game = Preset::of(&terms.settings).filter(|&preset| preset != Preset::STANDARD);
    let game = game.map(|preset| format!(" in {}", preset.name)).unwrap_or_default();
    let scoring = match terms.melee {
        2 => format!("{rounds} {of_duels}{game}. Score is points per 100 rounds"),
        seats => format!(
            "{rounds} of melees of {seats}{game}. Score is points per 100 results, and each pair in a melee is one"
        ),
    };
    format!("Seed {}, {scoring}.\n{}", terms.seed, other_battles(terms))
}

/// Seeds that are near each other share most of their rounds, so a result is confirmed only by one that is far enough.
pub(crate) fn other_battles(terms: &Match) -> String {
    format!("To confirm this on other battles, use --seed {}.", terms.next_seed())
}

pub(crate) fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    // As an `io::Error`, a closed pipe is still known for one.
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
