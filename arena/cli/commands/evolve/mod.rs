//! `corelife evolve`

mod folder;
mod warriors;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use self::folder::Folder;
use super::hill::expand_hills;
use crate::files::{self, ForceFlag, Writer, shown};
use crate::flags::{MeleeFlag, SettingsArgs, spelt};
use crate::numbers::whole_number;
use crate::roster::{file_of, with_built_ins};
use crate::terminal;
use corelife_league::evolve::{Champion, Conclusion, Evolution, EvolveError, Plan, State};
use corelife_league::{FightError, Record, Workers};
use corelife_text::{self as text, counted, grouped, percent};
use corelife_warriors::{Entrant, Origin};

const COUNTS: std::ops::RangeInclusive<u64> = 1..=u32::MAX as u64;
const DEFAULT_SECONDS: u32 = 60;
const SAVE_EVERY: Duration = Duration::from_secs(5);
const STYLES_SHOWN: usize = 8;

/// Breed warriors against given opponents
///
/// The folder gets champion.cl, the best warrior of each style, history.csv and the state of the run. Stop it at any
/// time: the same command goes on from where it was.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife evolve dwarf paper --out bred                     breed for a minute
  corelife evolve hill/ --out climbers --seconds 600         against every warrior in a folder
  corelife evolve imp --out queens --red-queen 20            each champion joins the opponents
  corelife evolve --built-ins --from mine.cl --out better    improve a warrior")]
pub(super) struct Evolve {
    /// Files, folders, built-in names, or a hill's file or address, which brings its settings too
    #[arg(required_unless_present_any = ["built_ins", "against"], value_name = "OPPONENT")]
    opponents: Vec<PathBuf>,

    /// More opponents, given as `score` and `tune` take them
    #[arg(long, short, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,

    /// Breed against the preset's built-in warriors too
    #[arg(long)]
    built_ins: bool,

    /// The folder for the warriors and the state; a run saved there is resumed
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,

    /// Breed for this much longer [default: 60]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(COUNTS), allow_negative_numbers = true)]
    seconds: Option<u32>,

    /// Breed until the run has this many generations in all
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = whole_number::<u32>(COUNTS), allow_negative_numbers = true)]
    generations: Option<u32>,

    /// Start from this file, folder or built-in as well as from random programs; it may be repeated
    #[arg(long, value_name = "WARRIOR")]
    from: Vec<PathBuf>,

    /// Every N generations, the champion joins the opponents
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(COUNTS), allow_negative_numbers = true)]
    red_queen: Option<u32>,

    #[command(flatten)]
    melee: MeleeFlag,

    /// Candidates in a generation
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = whole_number::<u32>(1..=100_000), allow_negative_numbers = true)]
    brood: u32,

    /// Rounds against each opponent for the final score
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole_number::<u32>(COUNTS), allow_negative_numbers = true)]
    rounds: u32,

    #[command(flatten)]
    force: ForceFlag,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl Evolve {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        self.opponents.append(&mut self.against);
        expand_hills(&mut self.opponents, &mut self.settings, &mut self.melee)?;
        let settings = self.settings.settings();
        let workers = self.settings.workers();
        let opponents = files::expand_folders(&self.opponents, "cl")?;
        let ancestors = files::expand_folders(&self.from, "cl")?;
        let mut named = self.settings.entrants(&[&opponents[..], &ancestors].concat())?;
        let writer = Writer::new("evolve").reading(named.iter().filter_map(file_of)).forced(self.force);
        let ancestors = named.split_off(opponents.len());
        let mut opponents = with_built_ins(self.built_ins, named, &settings);
        // Settings that leave no room for a battle are refused before the folder is made.
        corelife_vm::Battle::new(&vec![&opponents[0].warrior.program; self.melee.seats], &settings, 0)?;
        let (mut folder, saved) = Folder::open(&self.out, writer)?;
        if let Some(saved) = saved.as_ref().filter(|_| self.built_ins) {
            keep_its_own_built_ins(&mut opponents, saved);
        }
        let saved_seed = saved.as_ref().filter(|_| !self.settings.has_seed()).map(|state| state.seed());
        let plan = Plan {
            settings,
            melee: self.melee.seats,
            seed: saved_seed.unwrap_or_else(|| self.settings.choose_seed()),
            brood: self.brood,
            red_queen: self.red_queen,
            opponents: opponents.iter().map(|entrant| &entrant.warrior.program).collect(),
            ancestors: ancestors.iter().map(|entrant| &entrant.warrior.program).collect(),
        };
        let mut evolution = Evolution::new(&plan, saved)
            .map_err(explain)
            .with_context(|| format!("cannot breed in {}", shown(&self.out)))?;
        folder.claim_files(&evolution)?;
        terminal::note(match evolution.generation() {
            0 => format!("Breeding with seed {}.", plan.seed),
            done => format!("Resuming with seed {} after {}.", plan.seed, counted(done, "generation")),
        });
        self.breed(&mut evolution, &mut folder, &workers)?;

        let finalists = terminal::while_waiting("Testing for idle cells".into(), || evolution.finalists(&workers))?;
        let battles = (finalists.len() * opponents.len()) as u64 * u64::from(self.rounds);
        let bar = terminal::progress_bar(battles, "battles on fresh seeds");
        let conclusion = evolution.conclude(&finalists, &opponents, self.rounds, &workers.reporting(&|| bar.inc(1)))?;
        bar.finish_and_clear();
        let conclusion = conclusion.context("no program has lived yet; breed for longer")?;
        folder.save(&evolution)?;
        if self.json {
            terminal::write_json(out, &conclusion)
        } else {
            write_text(out, &conclusion, &folder.champion())?;
            let notes = evolution.champion().map(Champion::notes).unwrap_or_default();
            Ok(notes.iter().try_for_each(|note| writeln!(out, "{note}"))?)
        }
    }

    fn breed(&self, evolution: &mut Evolution, folder: &mut Folder, workers: &Workers) -> Result<()> {
        let seconds = self.generations.is_none().then(|| u64::from(self.seconds.unwrap_or(DEFAULT_SECONDS)));
        let began = Instant::now();
        let is_time_up = || seconds.is_some_and(|seconds| began.elapsed().as_secs() >= seconds);
        let style = ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is well formed");
        let bar = ProgressBar::new(seconds.or(self.generations.map(u64::from)).unwrap_or(0)).with_style(style);
        let mut saved_at = None::<Instant>;
        while evolution.generation() < self.generations.unwrap_or(u32::MAX) {
            // The first generation is always finished, so that there is a champion.
            let may_stop = evolution.generation() > 0;
            if may_stop && is_time_up() {
                break;
            }
            match evolution.advance(&workers.stopping_when(&|| may_stop && is_time_up())) {
                Err(FightError::Stopped) => break,
                result => result?,
            }
            bar.set_position(seconds.map_or(evolution.generation().into(), |_| began.elapsed().as_secs()));
            bar.set_message(progress(evolution));
            if saved_at.is_none_or(|time| time.elapsed() >= SAVE_EVERY) {
                folder.save(evolution)?;
                saved_at = Some(Instant::now());
                if bar.is_hidden() {
                    terminal::note(progress(evolution));
                }
            }
        }
        bar.finish_and_clear();
        folder.save(evolution)
    }
}

/// For a saved run, `--built-ins` stands for the built-ins among its own opponents. Later releases have more.
fn keep_its_own_built_ins(opponents: &mut Vec<Entrant>, saved: &State) {
    let is_its_own = |entrant: &Entrant| saved.has_opponent(&entrant.warrior.program);
    let is_built_in = |entrant: &Entrant| matches!(entrant.origin, Origin::BuiltIn(_));
    if !opponents.iter().any(|entrant| is_built_in(entrant) && is_its_own(entrant)) {
        return;
    }
    let others = Vec::from_iter(opponents.extract_if(.., |entrant| is_built_in(entrant) && !is_its_own(entrant)));
    if !others.is_empty() {
        let names = text::listed(&others.iter().map(Entrant::name).collect::<Vec<_>>());
        terminal::note(format_args!("note: the saved run keeps its own opponents, which do not include {names}"));
    }
}

fn explain(error: EvolveError) -> anyhow::Error {
    let EvolveError::OtherPlan(differences) = error else { return error.into() };
    let differences = text::listed(&differences.iter().map(spelt).collect::<Vec<_>>());
    anyhow!("the run saved there has {differences}; repeat its arguments, or choose another folder")
}

fn progress(evolution: &Evolution) -> String {
    let leaders = evolution.leaders();
    let best = leaders.first().map(|best| format!(", fitness {:.2} ({})", best.fitness(), best.style.name()));
    let battles = grouped(evolution.battles());
    let styles = counted(leaders.len() as u64, "style");
    format!("generation {}: {battles} battles, {styles}{}", evolution.generation(), best.unwrap_or_default())
}

fn write_text(out: &mut dyn Write, conclusion: &Conclusion, champion: &Path) -> Result<()> {
    let Conclusion { seed, fresh_seed, score, .. } = *conclusion;
    let generations = counted(conclusion.generations, "generation");
    let styles = counted(conclusion.styles.len() as u64, "style");
    writeln!(out, "Seed {seed}: {generations}, {} battles, {styles}.\n", grouped(conclusion.battles))?;
    let rows = (conclusion.styles.iter().take(STYLES_SHOWN))
        .map(|style| vec![style.name.clone(), format!("{:.2}", style.fitness), grouped(style.battles)]);
    writeln!(out, "{}\n", terminal::table(&["best styles", ">fitness", ">battles"], rows))?;
    let rows = conclusion.opponents.iter().map(|versus| {
        let Record { wins, ties, losses } = versus.record;
        vec![versus.name.clone(), grouped(wins), grouped(ties), grouped(losses), format!("{:.1}", versus.score)]
    });
    writeln!(out, "{}\n", terminal::table(&["champion against", ">wins", ">ties", ">losses", ">score"], rows))?;
    let champion = shown(champion);
    let share = percent(score / Record::BEST_SCORE);
    writeln!(out, "{champion} takes {share} of the points on fresh seeds, from --seed {fresh_seed}.")?;
    let [low, high] = conclusion.interval;
    writeln!(out, "That is a score of {score:.1} (95%: {low:.1} to {high:.1}).")?;
    match conclusion.ancestor_score {
        _ if conclusion.is_ancestor => {
            writeln!(out, "It is one of the --from warriors, since nothing bred so far does better.")?
        }
        Some(before) => writeln!(out, "The best of the --from warriors scores {before:.1}.")?,
        None => {}
    }
    Ok(())
}
