//! The page on which a challenge is followed.

use corelife_text::{counted, grouped};
use maud::html;

use super::layout::{Links, Page, Site};
use super::served::sentence;
use super::tables;
use super::warrior::{ShownWarrior, challenge_results};
use crate::messages::Progress;

/// The query that stops the page from being loaded again.
pub(crate) const STILL: &str = "still";

/// `warrior` is the challenger, once it has been fought.
pub(crate) fn page(
    site: &Site,
    name: &str,
    progress: &Progress,
    warrior: Option<&ShownWarrior>,
    refreshes: bool,
) -> String {
    let links = Links::Served(1);
    let waiting = html! {
        p {
            "The challenge goes on if you leave. "
            a href=(links.to("me")) { "Your own page" } " lists all of yours that wait."
        }
        p.note {
            @if refreshes { "This page keeps itself up to date. " a href={ "?" (STILL) } { "Stop that" } }
            @else { a href="?" { "Keep this page up to date" } }
        }
    };
    let content = match progress {
        Progress::Queued { position: 1 } => html! { p { "It is next in the queue." } (waiting) },
        Progress::Queued { position } => html! {
            p { "It is number " (position) " in the queue, behind " (counted(position - 1, "other challenge")) "." }
            (waiting)
        },
        Progress::Fighting { fought, battles } => html! {
            p { "It is fighting: " (grouped(*fought)) " of " (grouped(*battles)) " battles are done." }
            progress value=(fought) max=(battles.max(&1)) aria-label="Battles done" {}
            (waiting)
        },
        Progress::Done(verdict) => html! {
            p #verdict { strong { (verdict.summary()) } }
            p { a href=(links.warrior(verdict.number)) { "The page of " (verdict.name) } }
            @if let Some(shown) = warrior {
                (shown.warnings())
                @if !shown.warrior.results.is_empty() { (challenge_results(site, &shown.warrior, links)) }
            }
            h2 { "The hill after this challenge" }
            (tables::standings(&verdict.standings, links))
        },
        Progress::Refused { error } => html! { p.mistake { (sentence(&format!("it was not fought: {error}"))) } },
    };
    let name = if let Progress::Done(verdict) = progress { &verdict.name } else { name };
    Page::new(&format!("The challenge of {name}"), links, content).render(site)
}
