//! `corelife hill challenge` and `retire`: what an author does, on a file or on a server.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use corelife_hill::{Answer, Author, Challenger, Client, DryRun, HillTerms, Progress, Reader, Verdict, Withdrawal};
use corelife_text::shown;
use corelife_warriors::Entrant;
use serde::Serialize;

use super::keys::Keys;
use super::plain;
use super::target::{self, Jobs, Target, cannot, with_progress};
use crate::defines::DefineArgs;
use crate::{roster, terminal};

/// Fight each warrior on the hill, and push the last one off if it is full
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill challenge club.hill mine.cl
  corelife hill challenge club.hill inbox/ --json
  corelife hill challenge https://hill.example.org mine.cl --dry-run
  corelife hill challenge https://hill.example.org mine.cl --author Ann")]
pub(super) struct Challenge {
    /// The hill's file, or its address on the web
    hill: PathBuf,

    /// Files, folders, built-ins or `-`; they challenge one after another
    #[arg(value_name = "WARRIOR", required = true)]
    warriors: Vec<PathBuf>,

    /// Fight on this machine, say where each would come, and change nothing
    #[arg(long)]
    dry_run: bool,

    /// Whose warriors these are [default: each one's .author]
    #[arg(long, value_name = "NAME")]
    author: Option<Author>,

    #[command(flatten)]
    keys: Keys,

    /// Print a line of JSON for each challenger
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    defines: DefineArgs,

    #[command(flatten)]
    jobs: Jobs,
}

/// A line of `--json`.
#[derive(Serialize)]
struct ChallengeJson {
    #[serde(flatten)]
    verdict: Verdict,
    /// A new author's, from a server.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
}

impl Challenge {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        let mut hill = Target::open(&self.hill)?;
        let terms = hill.reader().overview(0).with_context(cannot("read", &self.hill))?.terms;
        let entrants = roster::load_entrants_in_folders(&self.warriors, &terms.settings.0, &self.defines)?;
        let mut copy =
            self.dry_run.then(|| DryRun::of(hill.reader())).transpose().with_context(cannot("read", &self.hill))?;
        if let (Target::Server(_), None) = (&hill, &copy) {
            entrants.iter().try_for_each(|entrant| self.author_of(entrant).map(drop))?;
        }
        // A closed pipe stops the report, but must not cost the remaining challengers their turn.
        let mut reported = Ok(());
        for (later, entrant) in (0..entrants.len()).rev().zip(&entrants) {
            let report = self.fight(&mut hill, copy.as_mut(), entrant, &terms);
            let report =
                report.with_context(|| format!("{} cannot challenge {}", entrant.name(), shown(&self.hill)))?;
            reported = reported.and_then(|()| self.write(out, &report, (later == 0).then_some(&terms)));
        }
        reported
    }

    fn fight(
        &mut self,
        hill: &mut Target,
        copy: Option<&mut DryRun>,
        entrant: &Entrant,
        terms: &HillTerms,
    ) -> Result<ChallengeJson> {
        let challenger = Challenger::new(entrant, self.author.as_ref(), terms)?;
        let workers = self.jobs.workers();
        let verdict = match (copy, hill) {
            (Some(copy), _) => with_progress(workers, |workers, on_plan| copy.challenge(challenger, workers, on_plan))?,
            (None, Target::File(hill)) => {
                with_progress(workers, |workers, on_plan| hill.challenge(challenger, workers, on_plan))?
            }
            (None, Target::Server(server)) => match self.send(server, entrant)? {
                Some(report) => return Ok(report),
                // The server says only that it is there. The rest follows from the hill, with no battle.
                None => {
                    let verdict = DryRun::of(server)?.challenge(challenger, &workers, &|_| {})?;
                    ensure!(verdict.already_there, "it was on the hill, but has just left; send it again");
                    verdict
                }
            },
        };
        Ok(ChallengeJson { verdict, key: None })
    }

    /// Nothing, if its program is on the hill already.
    fn send(&mut self, server: &Client, entrant: &Entrant) -> Result<Option<ChallengeJson>> {
        let author = self.author_of(entrant)?;
        let accepted = match self.keys.submit(server, entrant, &author)? {
            Answer::Accepted(accepted) => accepted,
            Answer::OnHill => return Ok(None),
            Answer::Refused { reason, .. } => bail!(reason),
        };
        let bar = terminal::progress_bar(0, "battles");
        let verdict = server.wait_for(accepted.id, &|progress| match *progress {
            Progress::Queued { position } => bar.set_message(format!("(number {position} in the queue)")),
            Progress::Fighting { fought, battles } => {
                bar.set_length(battles);
                bar.set_position(fought);
                bar.set_message("");
            }
            Progress::Done(_) | Progress::Refused { .. } => {}
        });
        bar.finish_and_clear();
        Ok(Some(ChallengeJson { verdict: verdict?, key: accepted.key }))
    }

    fn author_of(&self, entrant: &Entrant) -> Result<Author> {
        if let Some(author) = &self.author {
            return Ok(author.clone());
        }
        let signed = entrant.warrior.author.as_deref();
        let name =
            signed.with_context(|| format!("{} has no .author; give your name with --author", entrant.origin))?;
        name.parse()
            .with_context(|| format!("the .author of {} will not do; give a name with --author", entrant.origin))
    }

    /// `terms` are given with the last challenger, which the standings follow.
    fn write(&self, out: &mut dyn Write, report: &ChallengeJson, terms: Option<&HillTerms>) -> Result<()> {
        if self.json {
            terminal::write_json(out, report)?;
        } else {
            plain::write_verdict(out, &report.verdict)?;
            if let Some(terms) = terms {
                plain::write_standings(out, &report.verdict.standings, terms)?;
                if self.dry_run {
                    let caveat = if terms.fresh_seeds { " A real challenge will have another seed." } else { "" };
                    writeln!(out, "\nThis was a dry run, so the hill is as it was.{caveat}")?;
                }
            }
        }
        Ok(out.flush()?)
    }
}

/// Take a warrior of yours off the hill
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill retire https://hill.example.org 'Scatter #2'")]
pub(super) struct Retire {
    /// The hill's file, or its address on the web
    hill: PathBuf,

    /// Its name on the hill, or the number of its challenge
    warrior: String,

    #[command(flatten)]
    keys: Keys,
}

impl Retire {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        let hill = Target::open(&self.hill)?;
        let member = target::find_warrior(hill.reader(), &self.hill, &self.warrior)?;
        let retired = match hill {
            Target::File(hill) => hill.withdraw(member.number, Withdrawal::Retired),
            Target::Server(server) => {
                server.warrior(member.number).and_then(|warrior| self.keys.retire(&server, &warrior))
            }
        };
        let entry = retired.with_context(|| format!("cannot retire {}", member.name))?;
        Ok(writeln!(out, "{} is {}.", entry.name, entry.fate())?)
    }
}
