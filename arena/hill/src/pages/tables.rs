//! The parts that served and exported pages share.

use std::cmp::Ordering;
use std::collections::HashMap;

use corelife_league::Record;
use corelife_text::printable;
use maud::{Markup, html};

use super::layout::Links;
use crate::history::ChallengeRecord;
use crate::ladder::Number;
use crate::standings::{Overview, ScoredRecord, Standing};

pub(super) fn terms(hill: &Overview) -> Markup {
    html! {
        p.note { (hill.terms.summary(hill.standings.len()).join(" ")) }
        p class=(if hill.admission.closed { "warning" } else { "note" }) { (hill.admission.summary()) }
    }
}

fn name_cell(number: Number, name: &str, links: Links) -> Markup {
    html! { td.text { a href=(links.warrior(number)) { (name) } } }
}

/// The name of a warrior's author, which leads to their others.
pub(super) fn author(number: Number, name: Option<&str>, links: Links) -> Markup {
    html! { @if let Some(name) = name { a href=(links.author(number)) { (name) } } }
}

fn class_of(record: Record) -> &'static str {
    match record.wins.cmp(&record.losses) {
        Ordering::Greater => "ahead",
        Ordering::Equal => "level",
        Ordering::Less => "behind",
    }
}

pub(super) fn standings(standings: &[Standing], links: Links) -> Markup {
    html! {
        .wide { table {
            tr {
                th { "rank" } th.text { "warrior" } th.text { "author" }
                th { "score" } th.extra { "wins" } th.extra { "ties" } th.extra { "losses" } th { "age" }
            }
            @for Standing { rank, number, name, author, age, tally } in standings {
                tr {
                    td { (rank) } (name_cell(*number, name, links)) td.text { (self::author(*number, author.as_deref(), links)) }
                    td { (format!("{:.1}", tally.score)) }
                    td.extra { (tally.wins) } td.extra { (tally.ties) } td.extra { (tally.losses) } td { (age) }
                }
            }
        } }
        p.note {
            "Score is points per 100 results against another warrior: 3 for a win and 1 for a tie. "
            "Age counts the successful challenges outlasted."
        }
    }
}

/// Every pair among `shown`.
pub(super) fn pairs(hill: &Overview, shown: &[Standing], links: Links) -> Markup {
    let mut records = HashMap::new();
    for pair in &hill.pairs {
        records.insert([&pair.name, &pair.against], Record::from(pair.tally));
        records.insert([&pair.against, &pair.name], Record::from(pair.tally).reversed());
    }
    let cell = |one: &Standing, other: &Standing| {
        let Some(&record) = records.get(&[&one.name, &other.name]) else { return html! { td {} } };
        let Record { wins, ties, losses } = record;
        let title = format!("won {wins}, tied {ties}, lost {losses} against {}", other.name);
        html! {
            td class=(class_of(record)) title=(title) {
                a href=(links.battles(one.number, other.number, hill.latest_melee())) { (format!("{:.0}", record.score())) }
            }
        }
    };
    html! {
        p.note {
            "The score of each row against each column: blue where it won more often than it lost, "
            "orange where less. A score leads to its battles."
        }
        .wide { table.matrix {
            tr {
                th { "rank" } th.text { "warrior" }
                @for column in shown { th title=(column.name) { (column.rank) } }
            }
            @for row in shown {
                tr {
                    td { (row.rank) } (name_cell(row.number, &row.name, links))
                    @for column in shown { (cell(row, column)) }
                }
            }
        } }
    }
}

/// One warrior's results, each with the number and the name of the other.
pub(super) fn results<'a>(
    own: Number,
    melee: Option<Number>,
    results: impl Iterator<Item = (Number, &'a str, ScoredRecord)>,
    links: Links,
) -> Markup {
    html! {
        .wide { table {
            tr { th.text { "against" } th { "score" } th.text { "won, tied, lost" } }
            @for (other, name, tally) in results {
                tr {
                    (name_cell(other, name, links))
                    td class=(class_of(tally.into())) { (format!("{:.1}", tally.score)) }
                    td.text { a href=(links.battles(own, other, melee)) { (tally.wins) ", " (tally.ties) ", " (tally.losses) } }
                }
            }
        } }
        p.note { "A result leads to its battles." }
    }
}

/// Newest first.
pub(super) fn history(entries: &[ChallengeRecord], links: Links) -> Markup {
    html! {
        .wide { table {
            tr {
                th { "no." } th.extra { "date" } th.text { "warrior" } th.text.extra { "author" }
                th { "rank" } th.extra { "score" } th.text { "fate" }
            }
            @for entry in entries.iter().rev() {
                tr {
                    td { (entry.number) } td.extra { (entry.date()) } (name_cell(entry.number, &entry.name, links))
                    td.text.extra { (author(entry.number, entry.author.as_deref(), links)) }
                    td { (entry.rank) } td.extra { (format!("{:.1}", entry.score)) } td.text { (entry.fate()) }
                }
            }
        } }
    }
}

pub(super) fn source(text: &str) -> Markup {
    // A browser drops the first line end in `pre`. It can be focused, so that keys can scroll it.
    html! { pre tabindex="0" { "\n" @for line in text.lines() { (printable(line)) "\n" } } }
}
