//! `corelife life`: Life on its own.

mod ages;
mod census;
mod output;
mod report;
mod start;
mod values;

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corelife_life::census::Census;
use corelife_life::{Analyser, EngineKind, Options, Pattern, Space, Universe};
use corelife_studio::host::files::{Files, Folder};
use corelife_studio::picture;

use self::output::{Kind, Output, Run};
use self::report::Setting;
use crate::disk::Disk;
use crate::files::{self, ForceFlag, Writer};
use crate::flags::JOBS;
use crate::numbers::whole_number;
use crate::patterns::{self, PatternLibrary};
use crate::pictures::LookArgs;
use crate::terminal;

/// How far `--analyse` looks unless it is told.
const USUAL_ANALYSIS: u128 = 10_000;

/// Run Conway's Life, or another rule, on a pattern
///
/// It reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, dblife, apgcodes and nested lists, gzipped or not.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife life r-pentomino --generations 100 --ages
  corelife life gosper-gun --generations 2^30
  corelife life --soup --size 200x120 --seed 1 --generations 300 --gif soup.gif
  corelife life copperhead --analyse
  corelife life r-pentomino --census
  corelife life --search 10000
  corelife life big.rle.gz -o big.mc
  corelife life acorn --watch")]
#[command(group = clap::ArgGroup::new("soups").multiple(true))]
pub(super) struct Life {
    #[command(flatten)]
    start: start::Start,

    /// Generations to run, such as 1000, 1e6 or 2^30 [default: 0; at most 100000 for a census]
    #[arg(long, short, value_name = "N", value_parser = values::generations, allow_negative_numbers = true)]
    generations: Option<u128>,

    /// How to run it; all give the same result [default: the best for the job]
    #[arg(long, value_parser = values::engine(), ignore_case = true)]
    engine: Option<EngineKind>,

    /// The most memory for the engine, and for reading macrocell, such as 500M or 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory: Option<usize>,

    /// CPU cores to use for a search or a large torus; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,

    /// Say whether it dies, settles, oscillates or moves within the generations, and from when
    #[arg(long, alias = "analyze", conflicts_with_all = ["census", "ages", "output", "png", "gif", "save", "watch", "list"])]
    analyse: bool,

    /// Run until it settles, say when, and list the objects that it leaves
    #[arg(long, conflicts_with_all = ["ages", "list"])]
    census: bool,

    /// Take the census of this many soups, 16x16 unless --soup says, with seeds for what they leave
    #[arg(long, value_name = "SOUPS", group = "soups", value_parser = whole_number::<u64>(1..=1 << 40), allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["pattern", "analyse", "ages", "output", "png", "gif", "save", "watch", "list"])]
    search: Option<u64>,

    /// Show each cell as the last digit of the generation that it was born in
    #[arg(long)]
    ages: bool,

    /// Write the result to a file, in the format of its ending, or to standard output for `-`
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,

    /// The format for -o [default: by its ending, and RLE for `-`]
    #[arg(long, requires = "output", ignore_case = true)]
    format: Option<Kind>,

    /// Draw the result
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Draw the run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    #[command(flatten)]
    look: LookArgs,

    /// Keep the result in your library, to be opened by this name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,

    #[command(flatten)]
    force: ForceFlag,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Open the result in the laboratory's window
    #[arg(long, conflicts_with_all = ["json", "ages", "output", "png", "gif", "save"])]
    watch: bool,

    /// List the classic patterns, and those in your library
    #[arg(long, conflicts_with_all = ["Start", "generations", "watch", "ages", "output", "png", "gif", "save"])]
    list: bool,
}

impl Life {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut outputs = self.outputs()?;
        let look = self.look.look(outputs.iter().any(Output::is_picture))?;
        if self.list {
            return report::library(out, self.json);
        }
        let options = self.options()?;
        let within = self.generations.unwrap_or(Census::USUAL_GENERATIONS);
        if let Some(soups) = self.search {
            return census::search(out, &self.start.search(soups, within)?, &options, self.json);
        }
        let library = self.library()?;
        let (start, seed) = self.start.pattern(options.memory_limit)?;
        if self.analyse {
            return self.analyse(out, &start, &options, seed);
        }
        if outputs.iter().any(Output::is_picture) {
            picture::life::check(&start, &look)?;
        }
        let writer = self.writer(&start);
        let planned = self.generations.unwrap_or(0);
        outputs.iter_mut().try_for_each(|output| output.claim(&writer, &start, planned))?;
        let census = self.census.then(|| take_census(&start, &options, within)).transpose()?;
        let generations = census.as_ref().map_or(planned, |census| census.generation - start.generation);
        let tell_census = |out: &mut dyn Write, census| match self.json {
            true => census::json(out, census, within, Setting::of(&start, seed)),
            false => census::plain(out, census),
        };
        if let Some(census) = census.as_ref().filter(|_| outputs.is_empty() && library.is_none()) {
            tell_census(out, census)?;
            if !self.watch {
                return Ok(());
            }
        }
        let universe = terminal::while_waiting(format!("Running {generations} generations"), || {
            self.advance(&start, &options, generations)
        })?;
        if self.watch {
            let pattern = self.start.named(universe.pattern()?);
            drop(universe);
            return crate::desktop::open(corelife_studio::host::start::Start::Laboratory(pattern, options));
        }
        if let Some((library, name)) = library {
            let _lock = lock_library()?;
            let path = library.save(name, &universe.pattern()?, self.force.force)?;
            terminal::note(format_args!("Saved as {}", files::shown(&path)));
            if patterns::classic(name).is_some() {
                terminal::note("note: that name now opens your pattern; delete the file to have the classic back");
            }
        }
        let run = Run { start: &start, options: &options, end: &universe, look: &look };
        outputs.iter_mut().try_for_each(|output| output.write(&run, out))?;
        if outputs.iter().any(|output| files::is_dash(output.path)) {
            Ok(())
        } else if let Some(census) = &census {
            tell_census(out, census)
        } else if self.json {
            report::json(
                out,
                &universe,
                Setting::of(&start, seed),
                self.ages.then(|| ages::births(&universe)).transpose()?,
            )
        } else if self.ages {
            ages::draw(out, &universe)
        } else {
            report::plain(out, &universe, outputs.is_empty())
        }
    }

    fn advance(&self, start: &Pattern, options: &Options, generations: u128) -> Result<Universe> {
        let mut options = options.clone();
        options.births = self.ages;
        let explain = if self.ages { ages::explain } else { anyhow::Error::from };
        let mut universe = Universe::new(start, &options).map_err(explain)?;
        if self.ages {
            ages::check(start, &options, generations, !self.json)?;
        }
        // One call, since an engine skips cycles and picks its stride by the whole count.
        universe.advance(generations).map_err(explain)?;
        Ok(universe)
    }

    fn analyse(&self, out: &mut dyn Write, start: &Pattern, options: &Options, seed: Option<u64>) -> Result<()> {
        let within = self.generations.unwrap_or(USUAL_ANALYSIS);
        let fate = terminal::while_waiting(format!("Analysing {within} generations"), || {
            Analyser::new(start, options).fate_within(within)
        })?;
        // Only on the plane can a pattern settle and yet never repeat as a whole.
        let needs_census = fate.is_none() && start.space == Space::PLANE;
        let census_within = self.generations.unwrap_or(Census::USUAL_GENERATIONS);
        // It runs further, and so may pass a limit that the analysis kept within.
        let census = needs_census.then(|| take_census(start, options, census_within).ok()).flatten();
        if self.json {
            report::fate_as_json(out, fate, census.as_ref(), within, Setting::of(start, seed))
        } else {
            report::fate(out, fate, census.as_ref(), within)
        }
    }

    fn options(&self) -> Result<Options> {
        ensure!(
            !(self.ages && self.engine == Some(EngineKind::HashLife)),
            "--ages needs the dense or the change-list engine, as hashlife does not know when cells were born"
        );
        let mut options = Options::default();
        options.engine = self.engine;
        options.threads = self.jobs;
        options.memory_limit = self.memory.unwrap_or(options.memory_limit);
        Ok(options)
    }

    fn outputs(&self) -> Result<Vec<Output<'_>>> {
        let named = [(&self.output, self.format), (&self.png, Some(Kind::Png)), (&self.gif, Some(Kind::Gif))];
        let mut outputs: Vec<Output> = Vec::new();
        for (path, kind) in named.into_iter().filter_map(|(path, kind)| Some((path.as_deref()?, kind))) {
            ensure!(outputs.iter().all(|other| other.path != path), "two outputs both name {}", files::shown(path));
            ensure!(
                !(files::is_dash(path) && (self.json || self.ages || self.census)),
                "standard output cannot take both a file and --json, --ages or --census; give the file a name"
            );
            outputs.push(Output::new(path, kind)?);
        }
        Ok(outputs)
    }

    /// With `--force` the pattern's own file may be replaced, unless some of its text could not be read.
    fn writer(&self, start: &Pattern) -> Writer {
        let mut texts = start.name.iter().chain(&start.author).chain(&start.comments);
        let is_kept = !self.force.force || texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER));
        Writer::new("life").reading(self.start.argument().filter(|_| is_kept)).forced(self.force)
    }

    /// Where to save, checked before a run that may be long.
    fn library(&self) -> Result<Option<(PatternLibrary<'static>, &str)>> {
        let Some(name) = self.save.as_deref() else { return Ok(None) };
        let library = PatternLibrary::of(&Disk)?;
        ensure!(self.force.force || !library.has(name), "your library already has that name; --force replaces it");
        Ok(Some((library, name)))
    }
}

fn take_census(start: &Pattern, options: &Options, within: u128) -> Result<Census> {
    let doing = "Running until it settles".into();
    Ok(terminal::while_waiting(doing, || Analyser::new(start, options).census_within(within))?)
}

/// Until this is dropped no other command saves, so two cannot both find a name free.
fn lock_library() -> Result<File> {
    let folder = Disk.folder(Folder::Patterns)?;
    let lock = || {
        fs::create_dir_all(&folder)?;
        // Windows cannot lock a folder.
        let file = if cfg!(windows) { File::create(folder.join(".lock")) } else { File::open(&folder) }?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("cannot write to {}", files::shown(&folder)))
}
