//! `corelife tune`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use corelife_assembler::MAX_SOURCE_BYTES;
use corelife_league::tune::{Tuned, Tuner};
use corelife_studio::editor::resave;
use corelife_text::{counted, grouped};
use corelife_warriors::Entrant;

use super::hill::expand_hills;
use crate::files::{self, ForceFlag, Output, Writer};
use crate::flags::{MeleeFlag, OpponentArgs, SettingsArgs};
use crate::numbers::whole_number;
use crate::roster::file_of;
use crate::signals::StopRequest;
use crate::terminal;

const DEFAULT_SECONDS: u64 = 60;

/// Search for the best values of a warrior's constants
///
/// It searches each constant that has a range, as in `.const STEP 7 in 1..99`, and then scores the warrior before and
/// after on seeds that the search never used. Ctrl-C or `kill` ends the search early and keeps the best so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife tune mine.cl -o tuned.cl
  corelife tune mine.cl --against champion nomad --seconds 600 -o mine.cl
  corelife tune mine.cl -D STEP=7 --battles 20000 --seed 1 --json")]
pub(super) struct Tune {
    /// A path, `-`, or a built-in's name
    file: PathBuf,

    #[command(flatten)]
    opponents: OpponentArgs,

    #[command(flatten)]
    melee: MeleeFlag,

    /// Search for this long [default: 60]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    seconds: Option<u64>,

    /// Search with at most this many battles; with a seed, the result is always the same
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = whole_number::<u64>(1..=u64::MAX), allow_negative_numbers = true)]
    battles: Option<u64>,

    /// Rounds against each opponent for the scores before and after [default: enough for 2,000 battles each]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    rounds: Option<u64>,

    /// Write the source with the new values, and nothing else changed; it may be FILE itself
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl Tune {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        expand_hills(&mut self.opponents.against, &mut self.settings, &mut self.melee)?;
        let seed = self.settings.choose_seed();
        let (mut warriors, settings) = self.settings.entrants_in_own_preset(std::slice::from_ref(&self.file))?;
        let warrior = warriors.remove(0);
        let opponents = self.opponents.load(&settings)?;
        let mut tuner = Tuner::new(&warrior, &opponents, &settings, seed)
            .and_then(|tuner| tuner.with_melee(self.melee.seats))
            .with_context(|| format!("cannot tune {}", warrior.origin))?;
        let claim = |path| TunedFile::claim(path, &warrior, &opponents, self.force);
        let mut output = self.output.as_deref().map(claim).transpose()?;

        self.search(&mut tuner)?;
        // From here Ctrl-C ends the program, so the search's result is told and saved first. The source itself is
        // replaced only by values that have been tested.
        match &tuner.best_constants()[..] {
            [] => {
                terminal::note("warning: the search ended before it had tried one brood; give it more time or battles")
            }
            best => {
                let flags: Vec<_> = best.iter().map(|define| format!("-D {define}")).collect();
                terminal::note(format_args!("Testing the best that was found: {}", flags.join(" ")));
            }
        }
        if let Some(output) = output.as_mut().filter(|output| !output.is_the_source) {
            // A failure comes again below, where it is told.
            let _ = output.write_untested(&tuner.best_source());
        }
        let rounds = self.rounds.unwrap_or(tuner.usual_rounds());
        let bar = terminal::progress_bar(tuner.concluding_battles(rounds), "battles on fresh seeds");
        let tuned = tuner.conclude(rounds, &self.settings.workers().reporting(&|| bar.inc(1)))?;
        bar.finish_and_clear();

        // The values are printed even if they cannot be saved.
        let saved = output.map_or(Ok(()), |mut output| output.write(&tuned.source));
        let printed = if self.json {
            terminal::write_json(out, &tuned)
        } else {
            self.write_text(out, &warrior, &tuned, rounds, saved.is_ok())
        };
        saved.and(printed)
    }

    fn search(&self, tuner: &mut Tuner) -> Result<()> {
        let stop = StopRequest::listen()?;
        let seconds = self.battles.is_none().then(|| self.seconds.unwrap_or(DEFAULT_SECONDS));
        let began = Instant::now();
        let battles = AtomicU64::new(0);
        let bar = terminal::progress_bar(
            seconds.or(self.battles).unwrap_or(0),
            if seconds.is_some() { "seconds" } else { "battles" },
        );
        let count_battle = || {
            let fought = battles.fetch_add(1, Ordering::Relaxed) + 1;
            bar.set_position(seconds.map_or(fought, |_| began.elapsed().as_secs()));
        };
        let is_time_up = || seconds.is_some_and(|seconds| began.elapsed() >= Duration::from_secs(seconds));
        let should_stop = || stop.has_come() || is_time_up();
        let workers = self.settings.workers().reporting(&count_battle).stopping_when(&should_stop);
        tuner.search(self.battles.unwrap_or(u64::MAX), &workers)?;
        bar.finish_and_clear();
        stop.let_ctrl_c_end();
        Ok(())
    }

    fn write_text(
        &self,
        out: &mut dyn Write,
        warrior: &Entrant,
        tuned: &Tuned,
        rounds: u64,
        is_saved: bool,
    ) -> Result<()> {
        let Tuned { before, after, gain, seed, fresh_seed, .. } = *tuned;
        let name = warrior.name();
        let [low, high] = gain.interval;
        // The order of loading follows from the programs, so the two scores may have had other seats.
        let is_their_difference = (after - before - gain.score).abs() < 0.05;
        let seats = if is_their_difference { "" } else { " when both versions are loaded in the same order" };
        let change =
            format!("from {before:.1} to {after:.1}, a gain of {:.1}{seats} (95%: {low:.1} to {high:.1})", gain.score);
        if gain.is_real {
            writeln!(out, "{name}'s score rises {change}.\n")?;
        } else if after > before {
            writeln!(out, "There is no real gain: {name}'s score goes {change}, which could be luck.\n")?;
        } else {
            writeln!(
                out,
                "There is no real gain: nothing that was tried beats {name}'s own values, which score {before:.1}.\n"
            )?;
        }
        let rows = tuned.constants.iter().filter_map(|new| {
            let old = warrior.constants.iter().find(|constant| constant.is_named(&new.name))?;
            let range = old.range.as_ref().map(|range| format!("{}..{}", range.start(), range.end()))?;
            Some(vec![new.name.clone(), range, old.value?.to_string(), new.value.to_string()])
        });
        writeln!(out, "{}\n", terminal::table(&["constant", "range", ">before", ">after"], rows))?;
        let candidates = grouped(tuned.candidates);
        let battles = grouped(tuned.battles);
        writeln!(
            out,
            "Seed {seed}: {candidates} candidates in {battles} battles. Scores are from {} on fresh seeds, from --seed {fresh_seed}.",
            counted(rounds, "round")
        )?;
        match &self.output {
            Some(path) if is_saved => writeln!(out, "{} has these values.", files::shown(path))?,
            None if after > before => {
                writeln!(out, "Nothing was saved; -o FILE writes the source with the new values.")?
            }
            _ => {}
        }
        Ok(())
    }
}

/// Where the tuned source goes.
struct TunedFile {
    output: Output,
    is_the_source: bool,
    /// The file that was read, whose line ends the output keeps.
    original: Vec<u8>,
}

impl TunedFile {
    /// Refuses a path that cannot be written, before a search is lost to it.
    fn claim(path: &Path, warrior: &Entrant, opponents: &[Entrant], force: ForceFlag) -> Result<Self> {
        ensure!(!files::is_dash(path), "-o needs a file, since the result goes to standard output");
        // A pipe cannot be read again.
        let source = file_of(warrior).filter(|file| file.is_file());
        let original = source.map(|file| files::read(file, MAX_SOURCE_BYTES)).transpose()?.unwrap_or_default();
        resave::in_style_of(&original, &warrior.source).with_context(|| format!("cannot tune {}", warrior.origin))?;
        let is_the_source = source.is_some_and(|file| files::is_same_file(file, path));
        let output = if is_the_source {
            Output::in_place(path, &original)?
        } else {
            Writer::new("tune").reading(opponents.iter().filter_map(file_of)).forced(force).named(path, "cl")?
        };
        Ok(Self { output, is_the_source, original })
    }

    fn write_untested(&mut self, source: &str) -> Result<()> {
        self.output.write(&resave::in_style_of(&self.original, source)?)
    }

    fn write(&mut self, source: &str) -> Result<()> {
        self.output.write_with(|out| Ok(out.write_all(&resave::in_style_of(&self.original, source)?)?))
    }
}
