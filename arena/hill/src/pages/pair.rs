//! The page of a pair's battles.

use std::ops::RangeInclusive;

use corelife_league::Record;
use corelife_vm::Outcome;
use maud::html;

use super::layout::{Links, Page, Site};
use crate::history::ChallengeRecord;
use crate::ladder::Number;
use crate::replay::Replay;

const ROUNDS_PER_PAGE: u32 = 100;

/// The rounds that are listed with this one, out of `total`. They count from 1.
pub(crate) fn page_of_rounds(round: u32, total: u32) -> RangeInclusive<u32> {
    let first = round - (round - 1) % ROUNDS_PER_PAGE;
    first..=total.min(first.saturating_add(ROUNDS_PER_PAGE - 1))
}

/// Some of a pair's rounds, fought again.
#[derive(Debug)]
pub(crate) struct Rounds {
    pub replay: Replay,
    /// As the hill has it, from the side of the first seat.
    pub record: Record,
    pub numbers: RangeInclusive<u32>,
    /// From the first of `numbers`, for as many as there was time to fight.
    pub outcomes: Vec<Outcome>,
}

/// One round of `total`, from the side of the warrior `own`.
pub(crate) fn page(site: &Site, rounds: &Rounds, own: Number, round: u32, total: u32) -> String {
    let Rounds { replay, numbers, .. } = rounds;
    let links = Links::Served(3);
    let seat = usize::from(replay.entries[1].number == own);
    let one = &replay.entries[seat];
    let other = &replay.entries[1 - seat];
    let Record { wins, ties, losses } = if seat == 0 { rounds.record } else { rounds.record.reversed() };
    let outcome_of = |round: u32| rounds.outcomes.get((round - numbers.start()) as usize);
    let mark = |round| match outcome_of(round).map(|outcome| outcome.points(seat)) {
        Some(Outcome::WIN_POINTS) => ("ahead", "won"),
        Some(Outcome::TIE_POINTS) => ("level", "tied"),
        Some(_) => ("behind", "lost"),
        None => ("level", ""),
    };
    let named = |entry: &ChallengeRecord| html! { a href=(links.warrior(entry.number)) { (entry.name) } };
    let download = |entry: &ChallengeRecord| html! { a href=(links.to(format!("sources/{}", entry.file_name()))) { (entry.file_name()) } };
    let content = html! {
        p {
            (named(one)) " won " (wins) ", tied " (ties) " and lost " (losses) " against " (named(other)) ". "
            (replay.entries[0].name) " is loaded first."
        }
        h2 { "Round " (round) " of " (total) }
        @if let Some(outcome) = outcome_of(round) {
            p { (replay.bout.verdict(outcome)[0]) }
        }
        @if let Some(link) = site.arena.and_then(|arena| replay.link(round, &links.to(arena))) {
            p { a.button href=(link) { "Watch this round" } }
        }
        img src=(links.to(format!("pictures/{}/{}/{round}", one.number, other.number)))
            alt="The field at the end of this round";
        p { "To watch it on your own machine, download " (download(one)) " and " (download(other)) ", and run:" }
        pre.command { (replay.command(round, site.command, ChallengeRecord::file_name)) }
        h2 { "Rounds, from the side of " (one.name) }
        nav.rounds aria-label="Rounds" {
            @for number in numbers.clone() {
                @let (class, word) = mark(number);
                a class=(class) href=(number) aria-current=[(number == round).then_some("page")] {
                    (number) small { (word) }
                }
            }
        }
        nav.steps aria-label="Other rounds" {
            @if *numbers.start() > 1 { a href=(numbers.start() - 1) { "← Earlier rounds" } }
            @if *numbers.end() < total { a href=(numbers.end() + 1) { "Later rounds →" } }
        }
    };
    Page::new(&format!("{} against {}", one.name, other.name), links, content).render(site)
}
