//! The pages of an export. They load nothing.

use std::collections::BTreeMap;

use corelife_studio::link::{Link, SharedBattle};
use corelife_text::counted;
use maud::{Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::layout::{self, Links, STYLE, Site};
use super::warrior::ShownWarrior;
use super::{chart, tables};
use crate::history::{ChallengeRecord, Ranks};
use crate::melee::Melees;
use crate::replay::Replay;
use crate::secret::hex;
use crate::standings::Overview;

/// How each page begins. A checksum of the rest follows.
pub(crate) const OPENING: &str = "<!DOCTYPE html>\n<!-- Made by corelife hill export -->\n";

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/// Where the page of a melee hill's battles goes.
pub(crate) const MELEES_PATH: &str = "pairs/melees.html";
/// Each link holds up to eight sources.
const MOST_MELEE_LINKS: usize = 1000;

/// Where the page of a pair's rounds goes.
pub(crate) fn rounds_path(replay: &Replay) -> String {
    let [first, second] = replay.entries.each_ref().map(|entry| entry.number);
    format!("pairs/{}-{}.html", first.max(second), first.min(second))
}

/// `warriors` has one for each entry of the history, and `path_of` says where its file is.
pub(crate) fn index(
    site: &Site,
    hill: &Overview,
    ranks: &Ranks,
    warriors: &[ShownWarrior],
    replays: impl Iterator<Item = Replay>,
    melees: Option<&Melees>,
    path_of: fn(&ChallengeRecord) -> String,
) -> String {
    let links = Links::Exported;
    let on_hill = hill.standings.iter().map(|standing| &hill.history[standing.number as usize - 1]);
    let former = hill.history.iter().rev().filter(|entry| !entry.is_on_hill());
    let content = html! {
        (tables::terms(hill))
        nav.steps aria-label="Sections" {
            @for name in ["Standings", "Pairs", "History", "Authors", "Sources", "Battles"] {
                a href={ "#" (name) } { (name) }
            }
            @if let Some(arena) = site.arena { a href=(arena) { "Arena" } }
        }
        h2 #Standings { "Standings" } (tables::standings(&hill.standings, links))
        h2 #Pairs { "Pairs" } (tables::pairs(hill, &hill.standings, links))
        h2 #History { "History" } (chart::ranks(ranks, links))
        p.note { "Every challenge, newest first, with the rank and score that it reached." }
        (tables::history(&hill.history, links))
        h2 #Authors { "Authors" } (authors(warriors, links))
        h2 #Sources { "Sources" }
        @for entry in on_hill.chain(former) {
            h3 id={ "warrior-" (entry.number) } { (entry.name) }
            @let shown = &warriors[entry.number as usize - 1];
            p { @if shown.source.is_some() { a href=(path_of(entry)) { (path_of(entry)) } ": " } (entry.fate()) }
            (shown.listing())
        }
        h2 #Battles { "Battles" }
        @if let Some(melees) = melees {
            @if site.arena.is_some() { p { a href=(MELEES_PATH) { "Watch the latest challenge in the browser" } } }
            p.note { "Each command, run in this folder, shows a table of the latest challenge's first round." }
            (first_tables(site, melees, path_of))
        } @else {
            p.note {
                "Each command, run in this folder, shows a pair's first round. Add one to the seed for each later round."
            }
        }
        @for replay in replays {
            @let [first, second] = &replay.entries;
            p id=(links.pair(first.number, second.number).trim_start_matches('#')) {
                (first.name) " and " (second.name)
                @if site.arena.is_some() { ": " a href=(rounds_path(&replay)) { "watch in the browser" } }
                br; code { (replay.command(1, site.command, path_of)) }
            }
        }
    };
    page(&site.title, content)
}

/// The command for each table in the first round of a melee hill's challenge, but those with a hidden source.
fn first_tables(site: &Site, melees: &Melees, path_of: fn(&ChallengeRecord) -> String) -> Markup {
    let round = melees.round(1);
    let command = |table: &[usize]| {
        let paths = Vec::from_iter(melees.entries(table).into_iter().map(path_of));
        (site.command)(&Vec::from_iter(paths.iter().map(String::as_str)), &melees.terms.settings.0, round.seed)
    };
    let visible = round.tables.iter().filter(|table| !melees.has_hidden_source(table));
    html! { @for table in visible { p { code { (command(table)) } } } }
}

/// A link to the arena for each of a challenge's first battles. One whose source is hidden or damaged has none.
pub(crate) fn melees(site: &Site, arena: &str, melees: &mut Melees) -> String {
    let most_rounds = MOST_MELEE_LINKS.div_ceil(melees.round(1).tables.len().max(1));
    let rounds = Vec::from_iter((1..=melees.terms.rounds).take(most_rounds).map(|number| melees.round(number)));
    let mut link = |table: &[usize], seed| {
        let bout = melees.bout(table, seed).ok()??;
        let url = Link::Battle(SharedBattle::of(&bout)).to_url(&format!("../{arena}")).ok()?;
        Some(html! { p { a href=(url) { (bout.names().join(", ")) } } })
    };
    let content = html! {
        p { a href="../index.html" { "← " (site.title) } }
        p { "Choose a battle to watch it. These are the first " (counted(rounds.len() as u64, "round")) "." }
        @for (number, round) in (1..).zip(&rounds) {
            h2 { "Round " (number) }
            @for battle in round.tables.iter().filter_map(|table| link(table, round.seed)) { (battle) }
        }
    };
    page("The latest challenge", content)
}

/// Each author's warriors, oldest first.
fn authors(warriors: &[ShownWarrior], links: Links) -> Markup {
    let mut authors: BTreeMap<&str, (&str, Vec<&ChallengeRecord>)> = BTreeMap::new();
    for ShownWarrior { warrior, .. } in warriors {
        if let Some(name) = &warrior.entry.author {
            let account = warrior.account.as_ref().unwrap_or(name);
            authors.entry(account).or_insert((name, Vec::new())).1.push(&warrior.entry);
        }
    }
    html! {
        @for (name, entries) in authors.values() {
            p {
                strong { (name) } ": "
                @for (index, entry) in entries.iter().enumerate() {
                    @if index > 0 { ", " }
                    a href=(links.warrior(entry.number)) { (entry.name) }
                }
            }
        }
    }
}

/// A link to the arena for each of a pair's first `shown` rounds, out of `total`.
pub(crate) fn rounds(site: &Site, arena: &str, replay: &Replay, shown: u32, total: u32) -> String {
    let [first, second] = &replay.entries;
    let content = html! {
        p { a href="../index.html" { "← " (site.title) } }
        p { "Choose a round to watch it." @if shown < total { " These are the first " (shown) " of " (total) "." } }
        nav.rounds aria-label="Rounds" {
            @for round in 1..=shown {
                @if let Some(link) = replay.link(round, &format!("../{arena}")) { a href=(link) { (round) } }
            }
        }
    };
    page(&format!("{} and {}", first.name, second.name), content)
}

fn page(heading: &str, content: Markup) -> String {
    let rest = layout::finish(html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (heading) ": a CoreLife hill" }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body { main { h1 { (heading) } (content) } }
        }
    });
    signed(&rest)
}

fn signed(rest: &str) -> String {
    format!("{OPENING}<!-- SHA-256 of the rest: {} -->\n{rest}", hex(&Sha256::digest(rest)))
}

/// Whether a page is just as an export wrote it, on whatever machine.
pub(crate) fn is_unedited(page: &[u8]) -> bool {
    let rest = str::from_utf8(page).ok().and_then(|page| page.strip_prefix(OPENING)?.split_once('\n'));
    rest.is_some_and(|(_, rest)| signed(rest).as_bytes() == page)
}
