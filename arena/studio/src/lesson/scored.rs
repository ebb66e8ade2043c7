//! The check of a lesson whose goal is a score. It is the league's, from seed 1, on every core.

use corelife_league::score::{Loss, Scorecard, Scoring};
use corelife_league::{FightError, Fighter, Match, Record, Workers};
use corelife_text::listed;
use corelife_warriors::Entrant;

use super::check::Runner;
use super::{Failure, Figures, Lesson, Scene, Sight, Verdict};
use crate::battle::losses::{Cause, Detail, examine};
use crate::debugger::Goal;

const FIRST_SEED: u64 = 1;

pub(super) async fn check(
    lesson: &Lesson,
    answer: &Entrant,
    wanted: u32,
    runner: &Runner,
) -> Result<Verdict, FightError> {
    let workers = Workers::default();
    let fighter = runner.dispatcher().map_or(&workers as &dyn Fighter, |dispatcher| dispatcher);
    let terms = Match::new(lesson.settings.clone(), FIRST_SEED, lesson.rounds.into());
    let scoring = Scoring::new(std::slice::from_ref(answer), &lesson.opponents, &terms)?;
    let card = scoring.finish_with(fighter, |_| runner.count_battle()).await?.warriors.remove(0);
    let score = rounded_down(card.opponents.iter().map(|matchup| matchup.versus.record).sum());
    if score >= wanted {
        return Ok(Ok(Figures { cells: answer.warrior.program.cells().len() as u32, ticks: None, score: Some(score) }));
    }
    let summary = format!("It scores {score} of 300, and needs {wanted}{}.", by_opponent(&card));
    let Some((opponent, loss)) = typical_loss(&card) else { return Ok(Err(Failure { reason: summary, scene: None })) };
    let whys = match runner.dispatcher() {
        _ if !loss.went_out => Vec::new(),
        Some(dispatcher) => {
            dispatcher.examine(&[loss], Detail::Explanation, answer, &lesson.opponents, &lesson.settings).await?
        }
        None => examine(&[loss], Detail::Explanation, answer, &lesson.opponents, &lesson.settings, &workers)?,
    };
    let why = whys.first().map_or("You lasted to the end, but owned fewer squares.", |why| &why.explanation);
    let blame = if whys.iter().any(|why| why.cause == Cause::OwnDoing) { ", and it was your own doing" } else { "" };
    let battle = (loss.seed - FIRST_SEED) as u32 * lesson.opponents.len() as u32 + opponent as u32;
    let name = &card.opponents[opponent].versus.name;
    let reason = format!("{summary} Battle {}, against {name}, is a typical loss{blame}. {why}", battle + 1);
    let sight = if loss.went_out { Sight::CauseOfExit(loss.table.seat()) } else { Sight::Field };
    Ok(Err(Failure { reason, scene: Some(Scene { battle, moment: Goal::Tick(loss.tick), sight }) }))
}

fn rounded_down(record: Record) -> u32 {
    (100 * record.points() / record.rounds()) as u32
}

/// It is empty for one opponent.
fn by_opponent(card: &Scorecard) -> String {
    let each = card.opponents.iter().map(|it| format!("{} against {}", rounded_down(it.versus.record), it.versus.name));
    if card.opponents.len() > 1 { format!(": {}", listed(&Vec::from_iter(each))) } else { String::new() }
}

/// The loss of middling length, and its opponent.
fn typical_loss(card: &Scorecard) -> Option<(usize, Loss)> {
    let each = card.opponents.iter().enumerate();
    let mut losses = Vec::from_iter(each.flat_map(|(opponent, it)| it.lost.iter().map(move |&loss| (opponent, loss))));
    losses.sort_by_key(|(_, loss)| loss.tick);
    losses.get(losses.len().checked_sub(1)? / 2).copied()
}
