//! A hill as HTML. The templates escape all text.

use std::cmp::Ordering;
use std::collections::HashMap;

use corelife_league::Record;
use corelife_warriors::text::printable;
use maud::{Markup, PreEscaped, html};

use crate::report::{Entry, Overview, Standing};

/// How an exported page begins, by which a later export knows that it may replace it.
pub(crate) const EXPORT_OPENING: &str = "<!DOCTYPE html>\n<!-- Made by corelife hill export -->\n";

/// One page with no script and nothing to load. `path_of` says where a source is.
pub(crate) fn exported(title: &str, hill: &Overview, sources: &[String], path_of: fn(&Entry) -> String) -> String {
    let title = printable(title);
    let on_hill = hill.standings.iter().map(|standing| &hill.history[standing.number as usize - 1]);
    let former = hill.history.iter().rev().filter(|entry| !entry.is_on_hill());
    let page = html! {
        (PreEscaped(EXPORT_OPENING))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) ": a CoreLife hill" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                @for sentence in hill.terms.summary(hill.standings.len()) { p { (sentence) } }
                h2 { "Standings" } (standings(&hill.standings))
                h2 { "Pairs" } (pairs(hill))
                h2 { "History" } (history(&hill.history))
                h2 { "Sources" }
                @for entry in on_hill.chain(former) {
                    h3 id={ "warrior-" (entry.number) } { (entry.name) }
                    p { a href=(path_of(entry)) { (path_of(entry)) } ": " (entry.fate()) }
                    pre { "\n" @for line in sources[entry.number as usize - 1].lines() { (printable(line)) "\n" } }
                }
            }
        }
    };
    // maud leaves apostrophes alone. Escaped, a name stays text in whatever markup it is copied into.
    page.into_string().replace('\'', "&#39;")
}

fn name_cell(number: u32, name: &str) -> Markup {
    html! { td.text { a href={ "#warrior-" (number) } { (name) } } }
}

fn standings(standings: &[Standing]) -> Markup {
    html! {
        p { "Score is points per 100 rounds: 3 for a win and 1 for a tie. Age counts the successful challenges outlasted." }
        .wide { table {
            tr {
                th { "rank" } th.text { "warrior" } th.text { "author" }
                th { "score" } th { "wins" } th { "ties" } th { "losses" } th { "age" }
            }
            @for Standing { rank, number, name, author, age, tally } in standings {
                tr {
                    td { (rank) } (name_cell(*number, name)) td.text { (author.as_deref().unwrap_or_default()) }
                    td { (format!("{:.1}", tally.score)) }
                    td { (tally.wins) } td { (tally.ties) } td { (tally.losses) } td { (age) }
                }
            }
        } }
    }
}

fn pairs(hill: &Overview) -> Markup {
    let mut records = HashMap::new();
    for pair in &hill.pairs {
        records.insert([&pair.name, &pair.against], Record::from(pair.tally));
        records.insert([&pair.against, &pair.name], Record::from(pair.tally).reversed());
    }
    let cell = |one: &Standing, other: &Standing| {
        let Some(record) = records.get(&[&one.name, &other.name]) else { return html! { td {} } };
        let Record { wins, ties, losses } = record;
        let class = match wins.cmp(losses) {
            Ordering::Greater => "ahead",
            Ordering::Equal => "level",
            Ordering::Less => "behind",
        };
        let title = format!("won {wins}, tied {ties}, lost {losses} against {}", other.name);
        html! { td class=(class) title=(title) { (format!("{:.0}", record.score())) } }
    };
    html! {
        p { "The score of each row against each column: blue where it won more rounds than it lost, orange where fewer." }
        .wide { table {
            tr { th { "rank" } th.text { "warrior" } @for column in &hill.standings { th { (column.rank) } } }
            @for row in &hill.standings {
                tr { td { (row.rank) } (name_cell(row.number, &row.name)) @for column in &hill.standings { (cell(row, column)) } }
            }
        } }
    }
}

fn history(entries: &[Entry]) -> Markup {
    html! {
        p { "Every challenge, newest first, with the rank and score that it reached." }
        .wide { table {
            tr { th { "challenge" } th.text { "date" } th.text { "warrior" } th { "rank" } th { "score" } th.text { "fate" } }
            @for entry in entries.iter().rev() {
                tr {
                    td { (entry.number) } td.text { (entry.date()) } (name_cell(entry.number, &entry.name))
                    td { (entry.rank) } td { (format!("{:.1}", entry.score)) } td.text { (entry.fate()) }
                }
            }
        } }
    }
}
