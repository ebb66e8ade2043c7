//! The pages on which a served hill is read.

use corelife_league::Record;
use corelife_league::hill::Number;
use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::{chart, tables};
use crate::history::{ChallengeRecord, Ranks, Warrior};
use crate::standings::Overview;

/// Challenges on a page of the history.
pub(crate) const HISTORY_LENGTH: u32 = 100;
const LATEST_ON_FRONT: usize = 5;
const MOST_IN_MATRIX: usize = 50;

pub(crate) fn standings(site: &Site, hill: &Overview) -> String {
    let links = Links::Served(0);
    let content = html! {
        (tables::terms(hill))
        @if hill.standings.is_empty() { p { "Nobody is on the hill." } }
        @else { (tables::standings(&hill.standings, links)) }
        p { a.button href=(links.to("challenge")) { "Challenge this hill" } }
        @if !hill.history.is_empty() {
            h2 { "Latest challenges" }
            (tables::history(&hill.history[hill.history.len().saturating_sub(LATEST_ON_FRONT)..], links))
        }
    };
    Page::new("Standings", links, content).render(site)
}

pub(crate) fn pairs(site: &Site, hill: &Overview) -> String {
    let links = Links::Served(0);
    let shown = &hill.standings[..hill.standings.len().min(MOST_IN_MATRIX)];
    let content = html! {
        @if shown.len() < 2 { p { "There is no pair on the hill yet." } } @else { (tables::pairs(hill, shown, links)) }
        @if shown.len() < hill.standings.len() {
            p.note { "These are the first " (shown.len()) ". A warrior's own page has all of its pairs." }
        }
    };
    Page::new("Pairs", links, content).render(site)
}

/// A page of the history, out of `total` challenges. It is `depth` folders deep.
pub(crate) fn history(site: &Site, entries: &[ChallengeRecord], ranks: &Ranks, total: Number, depth: usize) -> String {
    let links = Links::Served(depth);
    let content = match (entries.first(), entries.last()) {
        (Some(first), Some(last)) => html! {
            p.note { "Each line is a warrior's rank after each change of the hill. Grey ones have left." }
            (chart::ranks(ranks, links))
            h2 { "Challenges " (first.number) " to " (last.number) }
            p.note { "Newest first, with the rank and score that each reached." }
            (tables::history(entries, links))
            nav.steps {
                @if last.number < total {
                    a href=(links.to(format!("history/{}", total.min(last.number + HISTORY_LENGTH)))) { "← Newer" }
                }
                @if first.number > 1 { a href=(links.to(format!("history/{}", first.number - 1))) { "Older →" } }
            }
        },
        _ => html! { p { "Nobody has challenged yet." } },
    };
    Page::new("History", links, content).render(site)
}

/// `refusal` says why an attempt to retire it failed.
pub(crate) fn warrior(site: &Site, hill: &Overview, warrior: &Warrior, ranks: &Ranks, refusal: Option<&str>) -> String {
    let links = Links::Served(1);
    let entry = &warrior.entry;
    let standing = hill.standings.iter().find(|standing| standing.number == entry.number);
    let content = html! {
        @if let Some(refusal) = refusal { p.mistake role="alert" { (refusal) } }
        p {
            @if let Some(author) = &entry.author { "By " (author) ". " }
            @if let Some(standing) = standing {
                "Rank " (standing.rank) " with a score of " (format!("{:.1}", standing.tally.score))
                ", at age " (standing.age) "."
            } @else {
                (sentence(&entry.fate()))
            }
        }
        p.note {
            "Challenge " (entry.number) ", on " (entry.date()) ", where it reached rank " (entry.rank)
            " with " (format!("{:.1}", entry.score)) "."
        }
        @if !ranks.lines.is_empty() { h2 { "Rank" } (chart::ranks(ranks, links)) }
        @if standing.is_some() {
            @if hill.standings.len() > 1 { h2 { "Against the hill" } (against_the_hill(hill, entry, links)) }
        } @else if !warrior.results.is_empty() {
            h2 { "Its challenge" }
            (challenge_results(warrior, links))
        }
        h2 { "Source" }
        (tables::source(&warrior.source))
        p { a href=(links.to(format!("sources/{}", entry.file_name()))) { "Download " (entry.file_name()) } }
        @if standing.is_some() && warrior.account.is_some() {
            h2 { "Retire" }
            form method="post" action=(links.warrior(entry.number)) enctype="multipart/form-data" {
                label for="key" { "Author's key" small { "Its author can take this warrior off the hill." } }
                // For password managers, which keep a key under its name.
                input type="text" value=[&entry.author] autocomplete="username" hidden;
                input #key name="key" type="password" required autocomplete="current-password";
                br; button { "Retire it" }
            }
        }
    };
    Page::new(&entry.name, links, content).render(site)
}

fn against_the_hill(hill: &Overview, own: &ChallengeRecord, links: Links) -> Markup {
    let own_pairs = hill.pairs.iter().filter_map(|pair| match (pair.name == own.name, pair.against == own.name) {
        (true, _) => Some((&pair.against, pair.tally)),
        (_, true) => Some((&pair.name, Record::from(pair.tally).reversed().into())),
        _ => None,
    });
    let tallies: std::collections::HashMap<_, _> = own_pairs.collect();
    let results =
        hill.standings.iter().filter_map(|other| Some((other.number, &*other.name, *tallies.get(&other.name)?)));
    tables::results(own.number, results, links)
}

pub(super) fn challenge_results(warrior: &Warrior, links: Links) -> Markup {
    let results = warrior.results.iter().map(|other| (other.number, &*other.result.against, other.result.tally));
    tables::results(warrior.entry.number, results, links)
}

/// A refusal that has no page of its own to appear on. The page is `depth` folders deep.
pub(crate) fn problem(site: &Site, heading: &str, reason: &str, depth: usize) -> String {
    Page::new(heading, Links::Served(depth), html! { p { (sentence(reason)) } }).render(site)
}

/// A message as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
