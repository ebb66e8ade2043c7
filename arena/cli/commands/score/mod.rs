//! `corelife score`.

mod text;

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use anyhow::{Result, ensure};
use corelife_league::score::{Loss, Scorecard, Scoring};
use corelife_league::{FightError, Match, Workers};
use corelife_studio::battle::losses::{LossSummary, Losses};
use corelife_warriors::Entrant;

use super::hill::expand_hills;
use crate::flags::{MeleeFlag, OpponentArgs, SettingsArgs};
use crate::numbers::whole_number;
use crate::watch::Watcher;
use crate::{files, replay, terminal};

/// Fight a warrior against the built-ins or others, and say why it loses
///
/// Given two or more, it fights them on the same seeds, and says whether each differs from the first by more than luck.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife score mine.cl
  corelife score mine.cl --against champion rivals/ --watch
  corelife score mine.cl --against https://hill.example.org
  corelife score old.cl new.cl --rounds 500
  corelife score mine.cl mine.cl -D 2:STEP=7")]
pub(super) struct Score {
    /// Files, folders, `-` or built-ins' names
    #[arg(value_name = "WARRIOR", required = true)]
    warriors: Vec<PathBuf>,

    #[command(flatten)]
    opponents: OpponentArgs,

    /// Battles against each opponent
    #[arg(long, short, value_name = "N", default_value = "100", value_parser = whole_number::<u64>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    rounds: u64,

    #[command(flatten)]
    melee: MeleeFlag,

    /// Score again, on the same seeds, whenever a warrior's file is saved
    #[arg(long)]
    watch: bool,

    /// Print a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl Score {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        expand_hills(&mut self.opponents.against, &mut self.settings, &mut self.melee)?;
        let seed = self.settings.choose_seed();
        let paths = files::expand_folders(&self.warriors, "cl")?;
        if self.watch {
            self.keep_scoring(out, &paths, seed)
        } else {
            self.score(out, &paths, seed, self.settings.workers()).map(drop)
        }
    }

    fn keep_scoring(&self, out: &mut dyn Write, paths: &[PathBuf], seed: u64) -> Result<()> {
        let all = [paths, &files::expand_folders(&self.opponents.against, "cl")?].concat();
        ensure!(
            !all.iter().any(|path| files::is_dash(path)),
            "--watch needs files, since standard input can be read only once"
        );
        ensure!(paths.iter().any(|path| path.is_file()), "--watch needs a warrior that is a file");
        let watched = Vec::from_iter(all.into_iter().filter(|path| path.is_file()));
        let (tell, saves) = mpsc::channel();
        let is_outdated = Arc::new(AtomicBool::new(false));
        let outdate = Arc::clone(&is_outdated);
        let _watcher = Watcher::start(&watched, move |_| {
            outdate.store(true, Ordering::Relaxed);
            let _ = tell.send(());
        })?;
        let mut earlier = None;
        loop {
            // A save makes the battles under way pointless.
            let should_stop = || is_outdated.load(Ordering::Relaxed);
            match self.score(out, paths, seed, self.settings.workers().stopping_when(&should_stop)) {
                Ok(score) => {
                    let change =
                        earlier.replace(score).map(|earlier| format!("Before this save it scored {earlier:.1}. "));
                    out.flush()?;
                    terminal::note(format_args!("{}Waiting for a save; Ctrl-C ends.\n", change.unwrap_or_default()));
                }
                Err(error) if terminal::is_closed_pipe(&error) => return Err(error),
                Err(error) if error.downcast_ref() == Some(&FightError::Stopped) => {}
                Err(error) => terminal::report(&error),
            }
            saves.recv()?;
            saves.try_iter().for_each(drop);
            is_outdated.store(false, Ordering::Relaxed);
        }
    }

    /// Prints the results, and gives the last warrior's score.
    fn score(&self, out: &mut dyn Write, paths: &[PathBuf], seed: u64, workers: Workers) -> Result<f64> {
        let (warriors, settings) = self.settings.entrants_in_own_preset(paths)?;
        let terms = &Match::new(settings, seed, self.rounds).with_melee(self.melee.seats);
        terms.check()?;
        let opponents = self.opponents.load(&terms.settings)?;
        let scoring = Scoring::comparing(&warriors, &opponents, terms)?;
        let scores = {
            let bar = terminal::progress_bar(scoring.schedule().battles(), "battles");
            let scores = scoring.finish(&workers.reporting(&|| bar.inc(1)));
            bar.finish_and_clear();
            scores?
        };
        let cards = &scores.warriors;
        let replays = |place: usize| replay_commands(&cards[place], &warriors[place], &opponents, terms);
        let find_causes = || find_causes(cards, &warriors, &opponents, terms, workers);
        if self.json {
            let mut json = serde_json::to_value(&scores)?;
            for (place, summary) in find_causes()?.iter().enumerate() {
                let card = &mut json["warriors"][place];
                card["why"] = serde_json::to_value(summary)?;
                for (opponent, command) in replays(place).into_iter().enumerate() {
                    card["opponents"][opponent]["replay"] = command.into();
                }
            }
            terminal::write_json(out, &json)?;
        } else {
            for (place, card) in cards.iter().enumerate() {
                text::write_card(out, card, &replays(place))?;
            }
            let origins: Vec<_> = warriors.iter().map(|warrior| warrior.origin.to_string()).collect();
            text::write_comparison(out, cards, &origins)?;
            out.flush()?;
            match find_causes() {
                Ok(summaries) => text::write_causes(out, cards, &summaries)?,
                // The scores have been shown, so they are still the ones to compare the next save with.
                Err(FightError::Stopped) => {}
                Err(error) => return Err(error.into()),
            }
            writeln!(out, "{}", terminal::terms_in_words(terms, "against each"))?;
        }
        Ok(cards.last().map_or(0.0, |card| card.score))
    }
}

/// Why each warrior lost.
fn find_causes(
    cards: &[Scorecard],
    warriors: &[Entrant],
    opponents: &[Entrant],
    terms: &Match,
    workers: Workers,
) -> Result<Vec<LossSummary>, FightError> {
    let losses: Vec<_> = cards.iter().map(Losses::of).collect();
    let bar = terminal::progress_bar(losses.iter().map(Losses::replays).sum(), "losses examined");
    let count_loss = || bar.inc(1);
    let workers = workers.reporting(&count_loss);
    let summarise = |(losses, warrior): (&Losses, _)| losses.summarise(warrior, opponents, &terms.settings, &workers);
    let summaries = losses.iter().zip(warriors).map(summarise).collect();
    bar.finish_and_clear();
    summaries
}

/// For each opponent, the command that shows the first round that was lost to it.
fn replay_commands(card: &Scorecard, warrior: &Entrant, opponents: &[Entrant], terms: &Match) -> Vec<Option<String>> {
    let command =
        |loss: &Loss| replay::command("arena", &loss.table.line_up(warrior, opponents), &terms.settings, loss.seed);
    card.opponents.iter().map(|matchup| matchup.lost.first().map(command)).collect()
}
