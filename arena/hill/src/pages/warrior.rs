//! The page of one warrior.

use corelife_assembler::LocatedDiagnostic;
use corelife_league::Record;
use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::served::sentence;
use super::{chart, diagnostics, tables};
use crate::history::{ChallengeRecord, Ranks, Warrior};
use crate::standings::Overview;

/// A warrior, with its source as it is shown and downloaded.
#[derive(Clone, Debug)]
pub(crate) struct ShownWarrior {
    pub warrior: Warrior,
    /// Nothing, if the owner has hidden it.
    pub source: Option<String>,
    warnings: Vec<LocatedDiagnostic>,
}

impl ShownWarrior {
    pub fn new(warrior: Warrior, warnings_of: impl FnOnce(&str) -> Vec<LocatedDiagnostic>) -> Self {
        let source = (!warrior.hidden).then(|| warrior.named_source());
        let warnings = source.as_deref().map(warnings_of).unwrap_or_default();
        Self { warrior, source, warnings }
    }

    pub(super) fn warnings(&self) -> Markup {
        diagnostics::warnings(&self.warnings, self.source.as_deref().unwrap_or_default())
    }

    /// Its warnings and its source.
    pub(super) fn listing(&self) -> Markup {
        match &self.source {
            Some(source) => html! { (self.warnings()) (tables::source(source)) },
            None => html! { p { "The hill's owner has withdrawn this source from view." } },
        }
    }
}

/// How the form to retire a warrior stands for one visitor.
pub(crate) struct Retirement {
    /// Whether the browser has the key of its author.
    pub is_own: bool,
    /// Why an attempt failed.
    pub refusal: Option<String>,
}

pub(crate) fn page(
    site: &Site,
    hill: &Overview,
    shown: &ShownWarrior,
    ranks: &Ranks,
    retirement: &Retirement,
) -> String {
    let warrior = &shown.warrior;
    let links = Links::Served(1);
    let entry = &warrior.entry;
    let standing = hill.standings.iter().find(|standing| standing.number == entry.number);
    let content = html! {
        @if let Some(refusal) = &retirement.refusal { p.mistake role="alert" { (refusal) } }
        p {
            @if entry.author.is_some() { "By " (tables::author(entry.number, entry.author.as_deref(), links)) ". " }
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
            @if site.is_melee && !warrior.results.is_empty() {
                " " a href=(links.melee(entry.number, 1, 1)) { "Its melees" }
            }
        }
        @if !ranks.lines.is_empty() { h2 { "Rank" } (chart::ranks(ranks, links)) }
        @if standing.is_some() {
            @if hill.standings.len() > 1 { h2 { "Against the hill" } (against_the_hill(hill, entry, links)) }
        } @else if !warrior.results.is_empty() {
            h2 { "Its challenge" }
            (challenge_results(site, warrior, links))
        }
        h2 { "Source" }
        (shown.listing())
        @if shown.source.is_some() {
            p { a href=(links.to(format!("sources/{}", entry.file_name()))) { "Download " (entry.file_name()) } }
        }
        @if standing.is_some() && warrior.account.is_some() && !hill.admission.closed {
            h2 { "Retire" }
            form method="post" action=(links.warrior(entry.number)) enctype="multipart/form-data" {
                @if retirement.is_own {
                    p { "This warrior is yours, so you can take it off the hill." }
                    // A form with no field is not valid multipart.
                    input name="key" type="hidden";
                } @else {
                    label for="key" { "Author's key" small { "Its author can take this warrior off the hill." } }
                    // For password managers, which keep a key under its name.
                    input type="text" value=[&entry.author] autocomplete="username" hidden;
                    input #key name="key" type="password" required autocomplete="current-password";
                    br;
                }
                button { "Retire it" }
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
    tables::results(own.number, hill.latest_melee(), results, links)
}

pub(super) fn challenge_results(site: &Site, warrior: &Warrior, links: Links) -> Markup {
    let results = warrior.results.iter().map(|other| (other.number, &*other.result.against, other.result.tally));
    tables::results(warrior.entry.number, site.is_melee.then_some(warrior.entry.number), results, links)
}
