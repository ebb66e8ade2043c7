//! `corelife tournament` and `corelife merge`.

mod document;
mod report;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use self::document::ReplayLinks;
use self::report::ReportArgs;
use crate::files;
use crate::flags::{MeleeFlag, SettingsArgs, spelt};
use crate::links::SiteArgs;
use crate::numbers::whole_number;
use crate::roster::with_built_ins;
use crate::terminal;
use corelife_league::tournament::{self, MAX_PART_BYTES, MergeError, Merger, Mismatch, Part, Shard};
use corelife_league::{FormatError, Match};

/// Fight every warrior against every other, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife tournament mine.cl --built-ins
  corelife tournament warriors/ --rounds 500 --seed 1 --csv -o table.csv
  corelife tournament warriors/ --seed 1 --shard 2/8 --json -o part-2.json")]
pub(super) struct Tournament {
    /// Files, folders of `.cl` files, or built-ins' names
    #[arg(value_name = "PATH", required_unless_present = "built_ins")]
    paths: Vec<PathBuf>,

    /// Enter the preset's built-in warriors too
    #[arg(long)]
    built_ins: bool,

    /// Battles for each pair
    #[arg(long, short, value_name = "N", default_value = "100", value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    rounds: u64,

    #[command(flatten)]
    melee: MeleeFlag,

    /// Fight only part I of N, from 1, and write it as JSON for `corelife merge`
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with_all = ["csv", "html", "markdown"])]
    shard: Option<Shard>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    site: SiteArgs,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl Tournament {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let terms =
            Match::new(self.settings.settings(), self.settings.choose_seed(), self.rounds).with_melee(self.melee.seats);
        let paths = files::expand_folders(&self.paths, "cl")?;
        let entrants = with_built_ins(self.built_ins, self.settings.entrants(&paths)?, &terms.settings);
        let tournament = tournament::Tournament::new(entrants, &terms)?;
        let outlet = self.report.outlet(&paths, self.shard.is_some())?;
        if self.shard.is_some() && !self.settings.has_seed() {
            terminal::note(format_args!("note: the other shards must be given --seed {}", terms.seed));
        }
        let mut links = ReplayLinks::default();
        if outlet.shows_links() {
            links = ReplayLinks::of(&tournament, &terms, &self.site.address()?)?;
        }
        let bar = terminal::progress_bar(tournament.battles(self.shard.unwrap_or(Shard::WHOLE)), "battles");
        let count_battle = || bar.inc(1);
        let workers = self.settings.workers().reporting(&count_battle);
        if let Some(shard) = self.shard {
            let part = tournament.run_shard(shard, &workers)?;
            bar.finish_and_clear();
            outlet.fill(out, |out| terminal::write_json(out, &part))
        } else {
            let results = tournament.run(&workers)?;
            bar.finish_and_clear();
            outlet.write(out, &results, &links)
        }
    }
}

fn shard(text: &str) -> Result<Shard, String> {
    let number = whole_number::<u32>(1..=u32::MAX.into());
    let shard = text.split_once('/').and_then(|(index, count)| Shard::new(number(index).ok()?, number(count).ok()?));
    shard.ok_or_else(|| "write it as I/N, with I from 1 to N".into())
}

/// Join the shards of a tournament into its standings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife merge part-*.json
  corelife merge part-*.json --json")]
pub(super) struct Merge {
    /// The output of `corelife tournament --shard`, in any order, or a folder of it
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    report: ReportArgs,
}

impl Merge {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let paths = files::expand_folders(&self.files, "json")?;
        let outlet = self.report.outlet(&paths, false)?;
        let mut merger = Merger::default();
        for path in paths {
            let name = files::shown(&path);
            let read = || files::read(&path, MAX_PART_BYTES).map(|bytes| Part::parse(&bytes));
            let part = terminal::while_waiting(format!("Reading {name}"), read)?.map_err(explain_bad_part);
            let part = part.with_context(|| format!("cannot merge {name}"))?;
            merger.add(name, part).map_err(explain_mismatch)?;
        }
        let results = merger.finish()?;
        // Shards hold no source, so there can be no links.
        outlet.write(out, &results, &ReplayLinks::default())
    }
}

fn explain_bad_part(error: FormatError) -> anyhow::Error {
    match error {
        FormatError::Empty => anyhow!("{error}; run its shard again"),
        FormatError::OtherFormat { .. } => anyhow!("it is not the output of `corelife tournament --shard`"),
        _ => error.into(),
    }
}

fn explain_mismatch(error: MergeError) -> anyhow::Error {
    if let MergeError::OtherTournament { part, first, mismatch } = &error
        && let Mismatch::Term { expected, found } = &**mismatch
    {
        return anyhow!(
            "{part} is not of the same tournament as {first}: it has {}, not {}",
            spelt(found),
            spelt(expected)
        );
    }
    error.into()
}
