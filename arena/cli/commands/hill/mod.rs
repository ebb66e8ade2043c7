//! `corelife hill`.

mod plain;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use corelife_hill::Error;
use corelife_hill::report::Terms;
use indicatif::ProgressBar;

use crate::flags::{self, SettingsArgs, whole_number};
use crate::terminal;
use crate::{files, roster};
use corelife_league::Workers;
use corelife_warriors::text::counted;

/// Keep a lasting king-of-the-hill in one file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill new club.hill --built-ins
  corelife hill challenge club.hill mine.cl
  corelife hill show club.hill
  corelife hill export club.hill site")]
pub(super) struct Hill {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    New(New),
    Challenge(Challenge),
    Show(Show),
    Export(Export),
}

impl Hill {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self.action {
            Action::New(action) => action.run(out),
            Action::Challenge(action) => action.run(out),
            Action::Show(action) => action.run(out),
            Action::Export(action) => action.run(out),
        }
    }
}

/// Make a hill, whose settings then never change
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill new club.hill --built-ins
  corelife hill new small.hill imp dwarf mine/ --places 5 --size 64x64 --no-life")]
struct New {
    /// The file to make; it must not exist
    hill: PathBuf,

    /// The first challengers: files, folders or built-ins
    #[arg(value_name = "WARRIOR")]
    warriors: Vec<PathBuf>,

    /// Let every built-in warrior challenge first
    #[arg(long)]
    built_ins: bool,

    /// The size of the hill: how many warriors it holds
    #[arg(long, value_name = "N", default_value = "20", value_parser = whole_number::<u32>(2..=1000), allow_negative_numbers = true)]
    places: u32,

    /// Battles for each pair
    #[arg(long, short, value_name = "N", default_value = "100", value_parser = whole_number::<u32>(1..=1_000_000), allow_negative_numbers = true)]
    rounds: u32,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl New {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        // A hill called `imp` would hide that built-in from every later command in its folder.
        let is_warrior = files::is_dash(&self.hill)
            || files::has_ending(&self.hill, "cl")
            || self.hill.to_str().and_then(corelife_warriors::Source::built_in).is_some();
        ensure!(
            !is_warrior,
            "`{}` stands for a warrior; name the hill's file first, such as club.hill",
            files::shown(&self.hill)
        );
        let founders = roster::with_built_ins(
            self.built_ins,
            self.settings.entrants(&files::expand_folders(&self.warriors, "cl")?)?,
            &self.settings.settings(),
        );
        let terms = Terms::new(self.places, self.rounds, self.settings.choose_seed(), &self.settings.settings());
        let (bar, workers) = (terminal::progress_bar(0, "battles"), self.settings.workers());
        let made =
            corelife_hill::Hill::create(&self.hill, &terms, &founders, &workers.reporting(&|| bar.inc(1)), &|total| {
                restart(&bar, total)
            });
        bar.finish_and_clear();
        let made = made.map_err(with_advice).with_context(|| format!("cannot make {}", files::shown(&self.hill)))?;
        plain::write_standings(out, &made.standings, &made.terms)
    }
}

/// Fight each warrior on the hill, and push the last one off if it is full
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill challenge club.hill mine.cl
  corelife hill challenge club.hill inbox/ --json")]
struct Challenge {
    /// The hill's file
    hill: PathBuf,

    /// Files, folders, built-ins or `-`; they challenge one after another
    #[arg(value_name = "WARRIOR", required = true)]
    warriors: Vec<PathBuf>,

    /// Print a line of JSON for each challenger
    #[arg(long)]
    json: bool,

    /// CPU cores to use; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(flags::JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl Challenge {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let hill = open(&self.hill)?;
        let terms = hill.overview().with_context(|| cannot_read(&self.hill))?.terms;
        let challengers = roster::load_entrants_in_folders(&self.warriors, &Default::default(), &Default::default())?;
        let workers = Workers::new(self.jobs.and_then(std::num::NonZeroUsize::new));
        // A closed pipe stops the report, but must not cost the remaining challengers their turn.
        let mut reported = Ok(());
        for (index, challenger) in challengers.iter().enumerate() {
            let bar = terminal::progress_bar(0, "battles");
            let verdict = hill.challenge(challenger, &workers.reporting(&|| bar.inc(1)), &|total| restart(&bar, total));
            bar.finish_and_clear();
            let verdict = verdict
                .with_context(|| format!("{} cannot challenge {}", challenger.name(), files::shown(&self.hill)))?;
            reported = reported.and_then(|()| {
                if self.json {
                    terminal::write_json(out, &verdict)?;
                } else {
                    plain::write_verdict(out, &verdict)?;
                    if index + 1 == challengers.len() {
                        plain::write_standings(out, &verdict.standings, &terms)?;
                    }
                }
                Ok(out.flush()?)
            });
        }
        reported
    }
}

fn open(path: &Path) -> Result<corelife_hill::Hill> {
    let on_wait = || terminal::note("The hill is locked; waiting for another challenge or program to finish.");
    corelife_hill::Hill::open(path, on_wait)
        .map_err(with_advice)
        .with_context(|| format!("cannot open {}", files::shown(path)))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", files::shown(path))
}

/// Adds what the library cannot say, since it knows no commands or flags.
fn with_advice(error: Error) -> anyhow::Error {
    match error {
        Error::Missing => anyhow!("{error}; `corelife hill new` makes a hill"),
        Error::Unplayable(_) => {
            anyhow!(error).context("--size is the size of the field, and --places that of the hill")
        }
        _ => error.into(),
    }
}

fn restart(bar: &ProgressBar, battles: u64) {
    bar.set_length(battles);
    bar.reset();
}

/// Print the standings and the latest challenges
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill show club.hill
  corelife hill show club.hill --history 100")]
struct Show {
    /// The hill's file
    hill: PathBuf,

    /// How many of the latest challenges to list
    #[arg(long, value_name = "N", default_value = "10", conflicts_with = "json", value_parser = whole_number::<usize>(0..=u32::MAX.into()), allow_negative_numbers = true)]
    history: usize,

    /// Print the settings, standings, pairs and whole history as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let hill = open(&self.hill)?.overview().with_context(|| cannot_read(&self.hill))?;
        if self.json {
            return terminal::write_json(out, &hill);
        }
        plain::write_standings(out, &hill.standings, &hill.terms)?;
        plain::write_history(out, &hill.history, self.history)
    }
}

/// Write every source, and a web page with the standings, pairs, history and sources
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill export club.hill site
  corelife hill export club.hill site --title 'The Tuesday Club'")]
struct Export {
    /// The hill's file
    hill: PathBuf,

    /// Where to write; it is made if need be, and an earlier export there is brought up to date
    folder: PathBuf,

    /// The page's heading [default: the name of the hill's file]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Export {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let archive = open(&self.hill)?.archive().with_context(|| cannot_read(&self.hill))?;
        let title = self.title.unwrap_or_else(|| self.hill.file_stem().unwrap_or_default().to_string_lossy().into());
        let export = archive.export(&title, &self.folder)?;
        for folder in &export.folders {
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", files::shown(folder)))?;
        }
        export.files.iter().try_for_each(|(path, bytes)| files::write(path, bytes))?;
        for path in &export.outdated {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", files::shown(path)))?;
        }
        let (page, sources) = (self.folder.join("index.html"), counted(archive.source_count() as u64, "source"));
        Ok(writeln!(out, "Wrote {} and {sources}.", files::shown(&page))?)
    }
}
