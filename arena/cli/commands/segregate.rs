//! `corelife segregate`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use corelife_league::Workers;
use corelife_life::segregation::{Census, Fraction, Layout, Relocation, Settings, Stop, Town};
use corelife_studio::host::start::Start;
use corelife_studio::link::{Link, SharedTown};
use corelife_studio::picture::{self, Look};
use corelife_studio::town;
use corelife_text::{grouped, percent};
use indicatif::ProgressBar;

use crate::flags::{JOBS, new_seed};
use crate::links::{self, SiteArgs};
use crate::numbers::{dimensions, whole_number};
use crate::pictures::{self, LookArgs, picture_path};
use crate::terminal;
use crate::{desktop, files};

const MOST_THRESHOLDS: usize = 1001;
/// The largest town, as NumPy writes one by default.
const LARGEST_LAYOUT: usize = 448 << 20;
const MOVING: &str = "Moving the agents";

/// Run Schelling's model of segregation
///
/// An agent is unhappy if too few of its neighbours are of its own group. Unhappy agents move to random empty squares,
/// until nobody is unhappy or nobody can move.
#[derive(clap::Args)]
#[command(after_help = "\
A fraction F is from 0 to 1, written like 0.3, 30% or 1/3.

Examples:
  corelife segregate --watch
  corelife segregate --threshold 0.6 --seed 1 --gif walls.gif
  corelife segregate --threshold 0.7 --relocate random
  corelife segregate --shares 0.3,0.7 --json
  corelife segregate --seed 7 --link --site https://example.org/play/
  corelife segregate --sweep 0:1:0.05 --seeds 20 > sweep.csv")]
pub(super) struct Segregate {
    /// A link, which the flags may change. Or a file with a row of the town on each line: groups from 0, and -1 or `.` for empty
    #[arg(value_name = "TOWN")]
    town: Option<PathBuf>,

    /// The grid, each side from 2 to 4096 [default: 40x40]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| dimensions::<u16>(text, Settings::SIDES))]
    size: Option<(u16, u16)>,

    /// The part of the grid left empty [default: 0.1]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    empty: Option<Fraction>,

    /// Each group's part of the agents: 2 to 8 fractions that add up to 1 [default: 0.5,0.5]
    #[arg(long, value_name = "F,F…", value_delimiter = ',', allow_hyphen_values = true)]
    shares: Option<Vec<Fraction>>,

    /// So many groups of equal size, from 2 to 8
    #[arg(long, value_name = "N", conflicts_with = "shares", value_parser = whole_number::<usize>(Settings::GROUPS), allow_negative_numbers = true)]
    groups: Option<usize>,

    /// The least part of its neighbours that an agent wants to be like it; or one for each group [default: 0.3]
    #[arg(long, alias = "likeness", value_name = "F[,F…]", value_delimiter = ',', allow_hyphen_values = true)]
    threshold: Vec<Fraction>,

    /// Move only to a square where the agent would be happy, or to any, as in Mesa and NetLogo [default: happy]
    #[arg(long, value_name = "RULE", value_parser = relocation(), ignore_case = true)]
    relocate: Option<Relocation>,

    /// Join opposite edges
    #[arg(long)]
    torus: bool,

    /// Decides every random draw [default: one is chosen and printed]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0..=u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Stop after this many moves [default: 100 for each square]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0..=u64::MAX), allow_negative_numbers = true)]
    max_moves: Option<u64>,

    /// Print a line of JSON for each run
    #[arg(long)]
    json: bool,

    /// Run in a window, with sliders and charts
    #[arg(long, conflicts_with_all = ["json", "sweep", "png", "gif"])]
    watch: bool,

    /// Print a link that holds the settings and the seed, and run nothing
    #[arg(long, conflicts_with_all = ["json", "watch", "sweep", "png", "gif"])]
    link: bool,

    #[command(flatten)]
    site: SiteArgs,

    /// Draw the end of the run, with its charts
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    png: Option<PathBuf>,

    /// Draw the run as an animation
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    gif: Option<PathBuf>,

    #[command(flatten)]
    look: LookArgs,

    /// Run at each of these thresholds and print CSV: F,F… or FROM:TO:STEP
    #[arg(long, value_name = "THRESHOLDS", value_parser = thresholds, allow_hyphen_values = true, conflicts_with_all = ["threshold", "png", "gif"])]
    sweep: Option<Thresholds>,

    /// Runs at each threshold of a sweep; run r, from 0, uses seed + r [default: 20]
    #[arg(long, value_name = "N", requires = "sweep", conflicts_with_all = ["threshold", "png", "gif", "watch"], value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    seeds: Option<u64>,

    /// CPU cores for a sweep; it never changes a result [default: all]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<usize>(JOBS), allow_negative_numbers = true)]
    jobs: Option<usize>,
}

fn relocation() -> impl TypedValueParser<Value = Relocation> {
    let names = Relocation::ALL.iter().map(|rule| rule.name());
    PossibleValuesParser::new(names).try_map(|name| Relocation::named(&name).ok_or("no such rule"))
}

#[derive(Clone)]
struct Thresholds(Vec<Fraction>);

fn thresholds(text: &str) -> Result<Thresholds, String> {
    let fraction = |text: &str| text.parse::<Fraction>().map_err(|error| format!("for `{text}`, {error}"));
    let mut all = Vec::new();
    for item in text.split(',') {
        match item.split(':').map(fraction).collect::<Result<Vec<_>, _>>()?[..] {
            [one] => all.push(one),
            [from, to, step] if from <= to && step.to_f64() > 0.0 => {
                let steps = std::iter::successors(Some(from), |last| last.checked_add(step));
                all.extend(steps.take_while(|&next| next <= to).take(MOST_THRESHOLDS + 1));
            }
            _ => return Err("write a range as FROM:TO:STEP, rising by a step above 0, like 0:1:0.05".into()),
        }
        if all.len() > MOST_THRESHOLDS {
            return Err(format!("a sweep has from 1 to {MOST_THRESHOLDS} thresholds"));
        }
    }
    Ok(Thresholds(all))
}

/// A finished run, as a line of JSON or CSV.
#[derive(serde::Serialize)]
struct TownJson {
    /// None if the groups differ in it.
    threshold: Option<f64>,
    thresholds: Vec<f64>,
    relocate: &'static str,
    torus: bool,
    seed: u64,
    moves: u64,
    likeness: f64,
    unhappy: f64,
    stopped: &'static str,
    examined: u64,
    groups: Vec<GroupJson>,
}

#[derive(serde::Serialize)]
struct GroupJson {
    agents: u32,
    likeness: f64,
    unhappy: f64,
}

impl TownJson {
    const CSV_HEADER: &str = "threshold,seed,moves,likeness,unhappy,stopped";

    fn of_run(settings: &Settings, seed: u64) -> Result<Self> {
        let mut town = Town::new(settings, seed)?;
        let stopped = town.run().name();
        let group = |it: Census| GroupJson { agents: it.agents(), likeness: it.likeness(), unhappy: it.unhappy() };
        Ok(Self {
            threshold: settings.common_threshold().map(Fraction::to_f64),
            thresholds: (0..settings.shares.len()).map(|group| settings.threshold_of(group).to_f64()).collect(),
            relocate: settings.relocation.name(),
            torus: settings.is_torus,
            seed,
            moves: town.moves(),
            likeness: town.census().likeness(),
            unhappy: town.census().unhappy(),
            stopped,
            examined: town.examined(),
            groups: town.groups().map(group).collect(),
        })
    }

    fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let Self { threshold, seed, moves, likeness, unhappy, stopped, .. } = self;
        let threshold = threshold.context("a sweep gives everybody one threshold")?;
        Ok(writeln!(out, "{threshold},{seed},{moves},{likeness:.6},{unhappy:.6},{stopped}")?)
    }
}

impl Segregate {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let look = self.look.look(self.png.is_some() || self.gif.is_some())?;
        let given = self.given_town()?;
        let settings = self.changed(given.settings)?;
        let seed = self.seed.unwrap_or(given.seed);
        if self.link {
            let url = Link::Town(SharedTown { settings, seed }).to_url(&self.site.address()?)?;
            return Ok(writeln!(out, "{url}")?);
        }
        if self.watch {
            return desktop::open_with_site(Start::Town(settings, seed), &self.site);
        }
        if let Some(Thresholds(thresholds)) = &self.sweep {
            return self.sweep(out, &settings, seed, thresholds);
        }
        self.draw(&settings, seed, &look)?;
        if self.json {
            terminal::write_json(out, &terminal::while_waiting(MOVING.into(), || TownJson::of_run(&settings, seed))?)
        } else {
            tell(out, &settings, seed)
        }
    }

    fn draw(&self, settings: &Settings, seed: u64, look: &Look) -> Result<()> {
        if let Some(path) = &self.png {
            ensure!(self.gif.as_ref() != Some(path), "--png and --gif both name {}", files::shown(path));
        }
        let writer = files::Writer::new("segregate").reading(&self.town);
        let png = self.png.as_deref().map(|path| writer.named(path, "png")).transpose()?;
        let gif = self.gif.as_deref().map(|path| writer.named(path, "gif")).transpose()?;
        if let Some(file) = png {
            pictures::draw_into(file, || Ok(picture::segregation::png(settings, seed, u64::MAX, look)?))?;
        }
        if let Some(file) = gif {
            pictures::draw_into(file, || Ok(picture::segregation::gif(settings, seed, look)?))?;
        }
        Ok(())
    }

    /// The run of the link or the file, or else the default one.
    fn given_town(&self) -> Result<SharedTown> {
        let mut settings = Settings::default();
        if let Some(argument) = &self.town {
            match links::read(argument)? {
                Some(link) => return links::town(link),
                None => settings.set_layout(read_layout(argument)?),
            }
        }
        Ok(SharedTown { settings, seed: new_seed() })
    }

    /// Changes whatever the flags give.
    fn changed(&self, mut settings: Settings) -> Result<Settings> {
        let scatters = self.size.is_some() || self.empty.is_some() || self.shares.is_some() || self.groups.is_some();
        ensure!(
            !(scatters && settings.layout.is_some()),
            "this town gives every square, so --size, --empty, --shares and --groups cannot change it"
        );
        if let Some((width, height)) = self.size {
            settings.width = width;
            settings.height = height;
        }
        settings.empty = self.empty.unwrap_or(settings.empty);
        settings.shares = self.shares.clone().or(self.groups.map(Settings::equal_shares)).unwrap_or(settings.shares);
        if !self.threshold.is_empty() {
            settings.set_thresholds(&self.threshold);
        }
        settings.relocation = self.relocate.unwrap_or(settings.relocation);
        settings.is_torus |= self.torus;
        settings.move_limit = self.max_moves.or(settings.move_limit);
        settings.group_sizes()?;
        Ok(settings)
    }

    fn sweep(&self, out: &mut dyn Write, settings: &Settings, seed: u64, thresholds: &[Fraction]) -> Result<()> {
        let seeds = self.seeds.unwrap_or(20);
        let runs = seeds * thresholds.len() as u64;
        // A bar would be torn by lines printed to the same terminal.
        let bar = if io::stdout().is_terminal() { ProgressBar::hidden() } else { terminal::progress_bar(runs, "runs") };
        let run = |index: u64| {
            let mut settings = settings.clone();
            settings.set_thresholds(&[thresholds[(index / seeds) as usize]]);
            TownJson::of_run(&settings, seed.wrapping_add(index % seeds)).inspect(|_| bar.inc(1))
        };
        if !self.json {
            // The columns are fixed, and have no room for the rule.
            if io::stderr().is_terminal() {
                bar.suspend(|| terminal::note(rule_in_words(settings)));
            }
            writeln!(out, "{}", TownJson::CSV_HEADER)?;
        }
        Workers::new(self.jobs.and_then(NonZeroUsize::new)).in_order(runs, run, |report| {
            if self.json { terminal::write_json(out, &report?) } else { report?.write_csv(out) }
        })?;
        bar.finish_and_clear();
        Ok(())
    }
}

fn read_layout(path: &Path) -> Result<Layout> {
    let layout = Layout::read(&files::read(path, LARGEST_LAYOUT)?).with_context(|| files::shown(path))?;
    if layout.is_full() {
        terminal::note(format_args!("note: {} has no empty square; 0 is a group, and -1 is empty", files::shown(path)));
    }
    Ok(layout)
}

fn rule_in_words(settings: &Settings) -> String {
    format!("{} (--relocate {}).", settings.relocation.description(), settings.relocation.name())
}

/// Runs the model and describes it in words.
fn tell(out: &mut dyn Write, settings: &Settings, seed: u64) -> Result<()> {
    let mut town = terminal::while_waiting("Placing the agents".into(), || Town::new(settings, seed))?;
    let censuses = |town: &Town| town.groups().chain([town.census()]).collect::<Vec<_>>();
    let before = censuses(&town);
    let stop = terminal::while_waiting(MOVING.into(), || town.run());
    let Settings { width, height, .. } = settings;
    let shape = if settings.is_torus { " torus" } else { "" };
    let empty = percent(settings.empty.to_f64());
    let thresholds = town::listed(settings.thresholds());
    writeln!(out, "Seed {seed}: {width} × {height}{shape}, {empty} empty, threshold {thresholds}")?;
    writeln!(out, "{}", rule_in_words(settings))?;
    let hint = if stop == Stop::MoveLimit { " Raise it with --max-moves." } else { "" };
    let plural = if town.moves() == 1 { "" } else { "s" };
    writeln!(out, "{} after {} move{plural}.{hint}\n", stop.reason(), grouped(town.moves()))?;
    let names = (1..before.len()).map(|number| number.to_string()).chain(["all".into()]);
    let rows = names.zip(before.iter().zip(censuses(&town))).map(|(name, (start, end))| {
        let figures = [start.likeness(), end.likeness(), start.unhappy(), end.unhappy()].map(percent);
        [name, grouped(end.agents().into())].into_iter().chain(figures).collect()
    });
    let titles = ["group", ">agents", ">likeness at start", ">at end", ">unhappy at start", ">at end"];
    Ok(writeln!(out, "{}", terminal::table(&titles, rows))?)
}
