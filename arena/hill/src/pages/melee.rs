//! The pages of a melee hill's battles: one among the others of its round, and those in which a pair met.

use std::cmp::Ordering;

use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{Link, SharedBattle};
use corelife_vm::Outcome;
use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::pair::page_of_rounds;
use crate::history::ChallengeRecord;
use crate::ladder::Number;

/// Where a battle is. Rounds and tables count from 1.
#[derive(Clone, Copy, serde::Deserialize)]
pub(crate) struct BattleAddress {
    pub challenge: Number,
    pub round: u32,
    pub table: usize,
}

pub(crate) struct Table<'a> {
    /// In seat order.
    pub entries: Vec<&'a ChallengeRecord>,
    /// Nothing, if a source is hidden or there was no time to fight it.
    pub outcome: Option<Outcome>,
}

/// `bout` is the battle at `address`, unless one of its sources is hidden.
pub(crate) fn page(site: &Site, address: BattleAddress, rounds: u32, tables: &[Table], bout: Option<&Bout>) -> String {
    let BattleAddress { challenge, round, table } = address;
    let links = Links::Served(3);
    let (first, last) = page_of_rounds(round, rounds).into_inner();
    let to_round = |round: u32| format!("../{round}/1");
    let content = html! {
        p { "In " a href=(links.warrior(challenge)) { "this challenge" } ", all on the hill fought again." }
        h2 { "Round " (round) " of " (rounds) ", table " (table) " of " (tables.len()) }
        @if let Some(bout) = bout { (battle(site, address, &tables[table - 1], bout, links)) }
        @else { p { "The hill's owner has withdrawn one of its sources from view, so it cannot be replayed." } }
        h2 { "The tables of this round" }
        p.note { "Each warrior's place is in brackets." }
        table {
            tr { th { "table" } th.text { "warriors" } }
            @for (number, other) in (1..).zip(tables) {
                tr.ahead[number == table] {
                    td { a href=(number) aria-current=[(number == table).then_some("page")] { "Table " (number) } }
                    td.text { (placings(other)) }
                }
            }
        }
        h2 { "Rounds" }
        nav.rounds aria-label="Rounds" {
            @for number in first..=last {
                a href=(to_round(number)) aria-current=[(number == round).then_some("page")] { (number) }
            }
        }
        nav.steps aria-label="Other rounds" {
            @if first > 1 { a href=(to_round(first - 1)) { "← Earlier rounds" } }
            @if last < rounds { a href=(to_round(last + 1)) { "Later rounds →" } }
        }
    };
    Page::new(&format!("The melees of challenge {challenge}"), links, content).render(site)
}

fn battle(site: &Site, address: BattleAddress, own: &Table, bout: &Bout, links: Links) -> Markup {
    let BattleAddress { challenge, round, table } = address;
    let files = Vec::from_iter(own.entries.iter().map(|entry| entry.file_name()));
    let link = site.arena.and_then(|arena| Link::Battle(SharedBattle::of(bout)).to_url(&links.to(arena)).ok());
    html! {
        @if let Some(outcome) = &own.outcome { p { (bout.verdict(outcome)[0]) } }
        @if let Some(link) = link { p { a.button href=(link) { "Watch this battle" } } }
        img src=(links.to(format!("melees/{challenge}/{round}/{table}/picture"))) alt="The field at the end of this battle";
        p {
            "To watch it on your own machine, download "
            @for file in &files { a href=(links.to(format!("sources/{file}"))) { (file) } ", " }
            "and run:"
        }
        pre.command { ((site.command)(&Vec::from_iter(files.iter().map(String::as_str)), &bout.settings, bout.seed)) }
    }
}

/// A table's warriors, best first.
fn placings(table: &Table) -> String {
    let place = |seat| table.outcome.as_ref().map(|outcome| outcome.place(seat));
    let mut seats = Vec::from_iter(0..table.entries.len());
    seats.sort_by_key(|&seat| place(seat));
    let words = seats.into_iter().map(|seat| match place(seat) {
        Some(place) => format!("{} ({place})", table.entries[seat].name),
        None => table.entries[seat].name.clone(),
    });
    Vec::from_iter(words).join(", ")
}

/// Two warriors in a challenge, from this round on.
#[derive(Clone, Copy, serde::Deserialize)]
pub(crate) struct PairAddress {
    pub challenge: Number,
    pub own: Number,
    pub other: Number,
    pub round: u32,
}

/// A battle that both of a pair were in.
pub(crate) struct Meeting {
    pub round: u32,
    pub table: usize,
    /// How the first one's place compares with the other's, if the battle could be fought again.
    pub order: Option<Ordering>,
}

pub(crate) fn pair(
    site: &Site,
    address: PairAddress,
    pair: &[&ChallengeRecord],
    meetings: &[Meeting],
    next_round: Option<u32>,
) -> String {
    let links = Links::Served(5);
    let content = html! {
        p {
            "These are the battles of " a href=(links.warrior(address.challenge)) { "challenge " (address.challenge) }
            " in which they met, by round. " (pair[0].name) " won if it had the better place."
        }
        nav.rounds aria-label="Battles" {
            @for Meeting { round, table, order } in meetings {
                @let (class, word) = match order {
                    Some(Ordering::Less) => ("ahead", "won"),
                    Some(Ordering::Equal) => ("level", "tied"),
                    Some(Ordering::Greater) => ("behind", "lost"),
                    None => ("level", ""),
                };
                a class=(class) href=(links.melee(address.challenge, *round, *table)) { (round) small { (word) } }
            }
        }
        nav.steps aria-label="Other rounds" {
            @if address.round > 1 { a href="1" { "← First rounds" } }
            @if let Some(round) = next_round { a href=(round) { "Later rounds →" } }
        }
    };
    Page::new(&format!("{} and {}", pair[0].name, pair[1].name), links, content).render(site)
}
