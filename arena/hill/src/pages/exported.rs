//! The pages of an export. They load nothing.

use maud::{Markup, PreEscaped, html};

use super::layout::{self, Links, STYLE, Site};
use super::{chart, tables};
use crate::history::{ChallengeRecord, Ranks};
use crate::replay::Replay;
use crate::standings::Overview;

/// How each page begins, by which a later export knows that it may replace it.
pub(crate) const OPENING: &str = "<!DOCTYPE html>\n<!-- Made by corelife hill export -->\n";

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/// Where the page of a pair's rounds goes.
pub(crate) fn rounds_path(replay: &Replay) -> String {
    let [first, second] = replay.entries.each_ref().map(|entry| entry.number);
    format!("pairs/{}-{}.html", first.max(second), first.min(second))
}

/// `sources` has one for each entry of the history, and `path_of` says where its file is.
pub(crate) fn index(
    site: &Site,
    hill: &Overview,
    ranks: &Ranks,
    sources: &[String],
    replays: impl Iterator<Item = Replay>,
    path_of: fn(&ChallengeRecord) -> String,
) -> String {
    let links = Links::Exported;
    let on_hill = hill.standings.iter().map(|standing| &hill.history[standing.number as usize - 1]);
    let former = hill.history.iter().rev().filter(|entry| !entry.is_on_hill());
    let content = html! {
        (tables::terms(hill))
        nav.steps {
            @for name in ["Standings", "Pairs", "History", "Sources", "Battles"] { a href={ "#" (name) } { (name) } }
            @if site.has_arena { a href="arena/" { "Arena" } }
        }
        h2 #Standings { "Standings" } (tables::standings(&hill.standings, links))
        h2 #Pairs { "Pairs" } (tables::pairs(hill, &hill.standings, links))
        h2 #History { "History" } (chart::ranks(ranks, links))
        p.note { "Every challenge, newest first, with the rank and score that it reached." }
        (tables::history(&hill.history, links))
        h2 #Sources { "Sources" }
        @for entry in on_hill.chain(former) {
            h3 id={ "warrior-" (entry.number) } { (entry.name) }
            p { a href=(path_of(entry)) { (path_of(entry)) } ": " (entry.fate()) }
            (tables::source(&sources[entry.number as usize - 1]))
        }
        h2 #Battles { "Battles" }
        p.note {
            "Each command, run in this folder, shows a pair's first round. Add one to the seed for each later round."
        }
        @for replay in replays {
            @let [first, second] = &replay.entries;
            p id=(links.pair(first.number, second.number).trim_start_matches('#')) {
                (first.name) " and " (second.name)
                @if site.has_arena { ": " a href=(rounds_path(&replay)) { "watch in the browser" } }
                br; code { (replay.command(1, site.command, path_of)) }
            }
        }
    };
    page(&site.title, content)
}

/// A link to the arena for each of a pair's first `shown` rounds, out of `total`.
pub(crate) fn rounds(site: &Site, replay: &Replay, shown: u32, total: u32) -> String {
    let [first, second] = &replay.entries;
    let content = html! {
        p { a href="../index.html" { "← " (site.title) } }
        p { "Choose a round to watch it." @if shown < total { " These are the first " (shown) " of " (total) "." } }
        nav.rounds {
            @for round in 1..=shown {
                @if let Some(link) = replay.link(round, "../arena/") { a href=(link) { (round) } }
            }
        }
    };
    page(&format!("{} and {}", first.name, second.name), content)
}

fn page(heading: &str, content: Markup) -> String {
    layout::finish(html! {
        (PreEscaped(OPENING))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (heading) ": a CoreLife hill" }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body { h1 { (heading) } (content) }
        }
    })
}
