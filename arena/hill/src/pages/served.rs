//! The pages on which a served hill is read.

use maud::html;

use super::layout::{Links, Page, Site};
use super::{chart, tables};
use crate::history::{ChallengeRecord, Ranks};
use crate::ladder::Number;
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
        @if !hill.admission.closed { p { a.button href=(links.to("challenge")) { "Challenge this hill" } } }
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
            nav.steps aria-label="Pages of the history" {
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

/// A refusal that has no page of its own to appear on. The page is `depth` folders deep.
pub(crate) fn problem(site: &Site, heading: &str, reason: &str, depth: usize) -> String {
    let links = Links::Served(depth);
    let content = html! { p { (sentence(reason)) } p { a href=(links.to("")) { "Go to the standings" } } };
    Page::new(heading, links, content).render(site)
}

/// A message as a sentence of its own.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
