//! `corelife battle`.

mod json;
mod plain;
mod trace;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use corelife_league::{Match, Schedule};
use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::Explainer;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::picture;
use corelife_vm::{Battle, Outcome};
use indicatif::ProgressBar;

use self::trace::{TraceArgs, tick_range};
use crate::files;
use crate::flags::BoutArgs;
use crate::numbers::whole_number;
use crate::pictures::{self, picture_path};
use crate::{links, terminal};

/// The least by which the bar of a single battle moves.
const TICKS_TO_A_STEP: u32 = 32;

/// Fight warriors with no window
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife battle warrior.cl dwarf
  corelife battle paper gardener --rounds 1000 --seed 1
  corelife battle gardener glider --seed 7 --gif battle.gif
  corelife battle warrior.cl --ticks 20 --no-life --trace
  corelife battle warrior.cl dwarf --seed 5 --trace-warrior dwarf --trace-ticks 270..280")]
pub(super) struct Fight {
    /// One to eight warriors: a path, `-`, or a built-in's name. Or one link
    #[arg(value_name = "WARRIOR", required = true)]
    warriors: Vec<PathBuf>,

    /// Battles to fight; round r, from 0, uses seed + r
    #[arg(long, short, value_name = "N", default_value = "1", value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    rounds: u64,

    /// Print a line of JSON for each round
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    trace: TraceArgs,

    /// Say why each loser lost, from the cell that was hit back to what began it
    #[arg(long)]
    why: bool,

    /// List the cells that are not blank at the end
    #[arg(long)]
    dump: bool,

    /// Use the plain interpreter: slower, with the same results, as a check on the fast one
    #[arg(long)]
    plain: bool,

    /// Draw the end of the first round, with names and scores
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    png: Option<PathBuf>,

    /// Draw the first round as an animation, of ten seconds at most
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    gif: Option<PathBuf>,

    /// Animate only these ticks: 100..200, 100.. or ..200
    #[arg(long, value_name = "FROM..TO", value_parser = tick_range, requires = "gif")]
    gif_ticks: Option<RangeInclusive<u32>>,

    /// Write a web page that replays the first round, in one file that needs no server
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    html: Option<PathBuf>,

    /// The built site, which --html is made from [default: CORELIFE_WEB, or target/web]
    #[arg(long, value_name = "DIR", requires = "html")]
    web: Option<PathBuf>,

    #[command(flatten)]
    bout: BoutArgs,
}

impl Fight {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let bout = match links::among(&self.warriors)? {
            Some(link) => self.bout.linked(&links::battle(link)?)?,
            None => self.bout.bout(self.bout.settings.entrants(&self.warriors)?)?,
        };
        let traces = self.trace.is_wanted();
        let filter = self.trace.filter(&bout)?;
        self.draw(&bout)?;
        let terms = Match::new(bout.settings.clone(), bout.seed, self.rounds);
        let schedule = Schedule::of_one_table(bout.programs(), &terms);
        let mut summary = plain::Summary::new(&bout, &schedule);
        // A bar would be torn by lines printed to the same terminal.
        let prints_as_it_goes = traces || (self.json || self.dump || self.why) && io::stdout().is_terminal();
        let bar = match self.rounds {
            1 if !traces => terminal::progress_bar(bout.settings.tick_limit.into(), "ticks"),
            _ if prints_as_it_goes => ProgressBar::hidden(),
            rounds => terminal::progress_bar(rounds, "rounds"),
        };
        let mut record = |out: &mut dyn Write, round, (report, outcome): (Result<Vec<u8>>, Outcome)| {
            summary.add(round, &outcome);
            anyhow::Ok(out.write_all(&report?)?)
        };
        let explainer = Explainer::new(&bout);
        let summarise = |battle: &Battle, outcome| (self.report(&bout, &explainer, battle, &outcome), outcome);
        if traces {
            for round in 0..self.rounds {
                let mut battle = schedule.job(round).start()?;
                let mut stderr = BufWriter::new(io::stderr());
                trace::write(&mut battle, &bout, &filter, if self.json { &mut stderr } else { out })?;
                let outcome = battle.run();
                record(out, round, summarise(&battle, outcome))?;
            }
        } else {
            let start = |round| {
                let mut battle = schedule.job(round).start()?;
                if self.plain {
                    battle.run_plainly();
                }
                while self.rounds == 1 && !battle.is_over() {
                    battle.run_ticks(TICKS_TO_A_STEP.max(battle.ticks() / 1000));
                    bar.set_position(battle.ticks().into());
                }
                Ok(battle)
            };
            let count_round = || bar.inc(1);
            let workers = self.bout.settings.workers().reporting(&count_round);
            let consume = |round, result| record(out, round, result);
            if self.plain || self.rounds == 1 {
                workers.fight(self.rounds, start, summarise, consume)?;
            } else {
                workers.fight_jobs(self.rounds, |round| schedule.job(round), summarise, consume)?;
            }
        }
        bar.finish_and_clear();
        if !self.json && self.rounds > 1 {
            summary.write(out, &terms)?;
        }
        Ok(())
    }

    /// Writes the pictures. They come first, so that a path that cannot be written costs no long match.
    fn draw(&self, bout: &Bout) -> Result<()> {
        let named = [("html", &self.html), ("png", &self.png), ("gif", &self.gif)];
        for (place, (format, path)) in named.iter().enumerate() {
            if let (Some(path), Some((other, _))) = (path, named[..place].iter().find(|(_, other)| other == path)) {
                bail!("--{other} and --{format} both name {}", files::shown(path));
            }
        }
        let writer = files::Writer::new("battle").reading(&self.warriors);
        let claim = |path: &Option<PathBuf>, format| path.as_ref().map(|path| writer.named(path, format)).transpose();
        let html = claim(&self.html, "html")?;
        let png = claim(&self.png, "png")?;
        let gif = claim(&self.gif, "gif")?;
        let ticks = self.gif_ticks.clone().unwrap_or(0..=u32::MAX);
        if let Some(mut output) = html {
            bout.start()?;
            let link = Link::Battle(SharedBattle::of(bout));
            output.write(links::standalone_page(&link, self.web.as_deref())?.as_ref())?;
        }
        if let Some(output) = png {
            pictures::draw_into(output, || Ok(picture::battle::png(bout)?))?;
        }
        gif.map_or(Ok(()), |output| pictures::draw_into(output, || Ok(picture::battle::gif_of_ticks(bout, ticks)?)))
    }

    /// What is printed for one finished round.
    fn report(&self, bout: &Bout, explainer: &Explainer, battle: &Battle, outcome: &Outcome) -> Result<Vec<u8>> {
        let mut report = Vec::new();
        let why = self.why.then(|| explainer.explain(outcome.seed)).transpose()?;
        if self.json {
            terminal::write_json(
                &mut report,
                &json::Round::new(bout, outcome, self.dump.then(|| battle.field()), why),
            )?;
            return Ok(report);
        }
        if self.dump {
            plain::write_dump(&mut report, bout, battle.field())?;
        }
        if self.rounds == 1 || self.dump || self.trace.is_wanted() || self.why {
            let explanations = why.into_iter().flatten().flatten().map(|why| why.explanation);
            plain::write_round(&mut report, bout, outcome, explanations)?;
        }
        Ok(report)
    }
}
