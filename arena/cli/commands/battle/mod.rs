//! `corelife battle`.

mod json;
mod plain;
mod record;
mod spreadsheet;
mod trace;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use corelife_league::{BattleResult, Match, Measurements, Schedule};
use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::{Explainer, Why};
use corelife_studio::battle::trace::Filter;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::picture;
use corelife_vm::{Battle, Outcome};
use indicatif::ProgressBar;

use self::record::{RecordArgs, Sums};
use self::trace::{TraceArgs, tick_range};
use crate::files;
use crate::flags::BoutArgs;
use crate::numbers::whole_number;
use crate::pictures::{self, LookArgs, picture_path};
use crate::{links, terminal};

/// The least by which the bar of a single battle moves.
const TICKS_TO_A_STEP: u32 = 32;

/// Fight warriors with no window
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife battle warrior.cl dwarf
  corelife battle paper gardener --rounds 1000 --seed 1
  corelife battle paper harrow --record-every 100
  corelife battle paper harrow --rounds 1000 --totals --csv > totals.csv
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

    /// Print CSV: a row for each round and warrior, and with --record-every for each tick too
    #[arg(long, conflicts_with_all = ["json", "TraceArgs", "why", "dump"])]
    csv: bool,

    #[command(flatten)]
    record: RecordArgs,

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

    #[command(flatten)]
    look: LookArgs,

    /// Write a web page that replays the first round, in one file that needs no server
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    html: Option<PathBuf>,

    /// The built site, which --html is made from [default: CORELIFE_WEB, or target/web]
    #[arg(long, value_name = "DIR", requires = "html")]
    web: Option<PathBuf>,

    #[command(flatten)]
    bout: BoutArgs,
}

/// A round that has been fought.
struct Fought {
    outcome: Outcome,
    /// What is printed for it.
    text: Result<Vec<u8>>,
    /// Its result, if what was recorded goes into the means at the end.
    recorded: Option<BattleResult>,
}

impl Fight {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        self.json |= self.trace.trace_json;
        let bout = match links::among(&self.warriors)? {
            Some(link) => self.bout.linked(&links::battle(link)?)?,
            None => self.bout.bout(self.bout.settings.entrants(&self.warriors)?)?,
        };
        let filter = self.trace.filter(&bout)?;
        let recording = self.record.recording(&bout.settings, self.csv)?;
        self.draw(&bout)?;
        let terms = Match::new(bout.settings.clone(), bout.seed, self.rounds);
        let schedule = Schedule::of_one_table(bout.programs(), &terms);
        let mut summary = plain::Summary::new(&bout, &schedule);
        let mut sums = Sums::default();
        let mut print = |out: &mut dyn Write, round, fought: Fought| {
            summary.add(round, &fought.outcome);
            fought.recorded.iter().for_each(|result| sums.add(result));
            anyhow::Ok(out.write_all(&fought.text?)?)
        };
        let explainer = Explainer::new(&bout);
        let summarise =
            |battle: &Battle, outcome, measured| self.summarise(&bout, &explainer, battle, outcome, measured);
        let bar = self.progress_bar(&bout);
        let count_round = || bar.inc(1);
        let workers = self.bout.settings.workers().reporting(&count_round);
        if self.trace.is_wanted() {
            for round in 0..self.rounds {
                let mut battle = schedule.job(round).start()?;
                self.write_trace(out, battle.clone(), &bout, &filter)?;
                let measured = recording.fight(&mut battle, &workers)?;
                let outcome = battle.run();
                print(out, round, summarise(&battle, outcome, measured))?;
            }
        } else if self.plain || self.shows_ticks() {
            let start = |round| Ok(self.fought_slowly(schedule.job(round).start()?, &bar));
            let summarise = |battle: &Battle, outcome| summarise(battle, outcome, Measurements::default());
            workers.fight(self.rounds, start, summarise, |round, fought| print(out, round, fought))?;
        } else {
            let job = |round| schedule.job(round);
            workers.record_jobs(self.rounds, job, recording, summarise, |round, fought| print(out, round, fought))?;
        }
        bar.finish_and_clear();
        if self.is_for_people() && self.rounds > 1 {
            summary.write(out, &terms)?;
        }
        Ok(sums.write(out, &bout.names())?)
    }

    fn is_for_people(&self) -> bool {
        !self.json && !self.csv
    }

    /// Whether progress is shown in ticks, and not in rounds.
    fn shows_ticks(&self) -> bool {
        self.rounds == 1 && !self.trace.is_wanted() && !self.record.is_wanted()
    }

    fn progress_bar(&self, bout: &Bout) -> ProgressBar {
        let prints_each_round = !self.is_for_people() || self.dump || self.why;
        if self.shows_ticks() {
            terminal::progress_bar(bout.settings.tick_limit.into(), "ticks")
        } else if self.trace.is_wanted() || prints_each_round && io::stdout().is_terminal() {
            // A bar would be torn by lines printed to the same terminal.
            ProgressBar::hidden()
        } else {
            terminal::progress_bar(self.rounds, "rounds")
        }
    }

    /// Fights a battle with the plain interpreter, or in steps that move the bar.
    fn fought_slowly(&self, mut battle: Battle, bar: &ProgressBar) -> Battle {
        if self.plain {
            battle.run_plainly();
        }
        while !battle.is_over() {
            battle.run_ticks(TICKS_TO_A_STEP.max(battle.ticks() / 1000));
            bar.set_position(battle.ticks().into());
        }
        battle
    }

    fn write_trace(&self, out: &mut dyn Write, mut battle: Battle, bout: &Bout, filter: &Filter) -> Result<()> {
        if self.trace.trace_json {
            trace::write_json(&mut battle, filter, out)
        } else if self.json {
            trace::write_words(&mut battle, bout, filter, &mut BufWriter::new(io::stderr()))
        } else {
            trace::write_words(&mut battle, bout, filter, out)
        }
    }

    /// Writes the pictures. They come first, so that a path that cannot be written costs no long match.
    fn draw(&self, bout: &Bout) -> Result<()> {
        let named = [("html", &self.html), ("png", &self.png), ("gif", &self.gif)];
        for (place, (format, path)) in named.iter().enumerate() {
            if let (Some(path), Some((other, _))) = (path, named[..place].iter().find(|(_, other)| other == path)) {
                bail!("--{other} and --{format} both name {}", files::shown(path));
            }
        }
        let look = self.look.look(self.png.is_some() || self.gif.is_some())?;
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
            pictures::draw_into(output, || Ok(picture::battle::png(bout, &look)?))?;
        }
        gif.map_or(Ok(()), |output| pictures::draw_into(output, || Ok(picture::battle::gif(bout, ticks, &look)?)))
    }

    fn summarise(
        &self,
        bout: &Bout,
        explainer: &Explainer,
        battle: &Battle,
        outcome: Outcome,
        measured: Measurements,
    ) -> Fought {
        let is_used = !self.is_for_people() || self.record.is_wanted();
        let result = is_used.then(|| bout.result(&outcome).with(measured));
        let why = self.why.then(|| explainer.explain(outcome.seed)).transpose().map_err(anyhow::Error::from);
        let text = why.and_then(|why| match &result {
            Some(result) if self.csv => spreadsheet::rows(result, outcome.seed == bout.seed),
            Some(result) if self.json => self.json_of(result, battle, why),
            _ => self.words_for(bout, battle, &outcome, why),
        });
        Fought { outcome, text, recorded: result.filter(|_| self.is_for_people()) }
    }

    fn json_of(&self, result: &BattleResult, battle: &Battle, why: Option<Vec<Option<Why>>>) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let round = json::Round::new(result, self.trace.trace_json, self.dump.then(|| battle.field()), why);
        terminal::write_json(&mut line, &round)?;
        Ok(line)
    }

    fn words_for(
        &self,
        bout: &Bout,
        battle: &Battle,
        outcome: &Outcome,
        why: Option<Vec<Option<Why>>>,
    ) -> Result<Vec<u8>> {
        let mut report = Vec::new();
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
