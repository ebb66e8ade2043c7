//! A tournament's standings as a web page or as Markdown, with links that replay its battles.

use std::collections::BTreeMap;

use anyhow::Result;
use corelife_league::tournament::{Results, Standing, Tournament};
use corelife_studio::link::{Link, SharedBattle};
use maud::{DOCTYPE, PreEscaped, html};

use super::report::MOST_COLUMNS;
use crate::terminal;

const STYLE: &str = "\
    :root { color-scheme: light dark } body { font: 16px/1.4 system-ui, sans-serif; margin: 2em auto; max-width: 70em; padding: 0 1em } \
    section { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums } \
    th, td { padding: 0.25em 0.6em; text-align: right; white-space: nowrap; border-bottom: 1px solid #8884 } \
    :is(th, td):nth-child(2) { text-align: left }";

/// For each pair of players, the earlier first, a link to their first battle.
#[derive(Default)]
pub(super) struct ReplayLinks(BTreeMap<[usize; 2], String>);

impl ReplayLinks {
    /// There are none if the table of pairs is too wide to show.
    pub fn of(tournament: &Tournament, terms: &corelife_league::Match, site: &str) -> Result<Self> {
        let entrants = tournament.entrants();
        if entrants.len() > MOST_COLUMNS {
            return Ok(Self::default());
        }
        let link = |(pair, table): (_, Vec<usize>)| {
            let warriors = table.into_iter().map(|player| (&entrants[player]).into()).collect();
            Ok((pair, Link::Battle(SharedBattle::new(warriors, terms.settings.clone(), terms.seed)).to_url(site)?))
        };
        tournament.first_battles().into_iter().map(link).collect::<Result<_>>().map(Self)
    }
}

struct Cell<'a> {
    text: String,
    link: Option<&'a str>,
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self { text, link: None }
    }
}

/// Its second column has names, and the others numbers.
struct Table<'a> {
    title: &'static str,
    columns: Vec<String>,
    rows: Vec<Vec<Cell<'a>>>,
}

pub(super) struct Document<'a> {
    tables: Vec<Table<'a>>,
    footnotes: Vec<String>,
}

impl<'a> Document<'a> {
    pub fn new(results: &Results, links: &'a ReplayLinks) -> Self {
        let mut tables = vec![standings(results)];
        let terms = terminal::terms_in_words(&results.terms.of_each_pair(), "for each pair");
        let mut footnotes = Vec::from_iter(terms.lines().map(String::from));
        if results.standings.len() <= MOST_COLUMNS {
            tables.push(pairs(results, links));
        }
        if !links.0.is_empty() {
            footnotes.insert(0, "Each score against an opponent leads to the first battle of the two.".into());
        }
        Self { tables, footnotes }
    }

    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "CoreLife tournament" }
                    style { (PreEscaped(STYLE)) }
                }
                body { main {
                    h1 { "CoreLife tournament" }
                    @for table in &self.tables {
                        h2 { (table.title) }
                        section tabindex="0" aria-label=(table.title) { table {
                            tr { @for column in &table.columns { th { (column) } } }
                            @for row in &table.rows { tr { @for cell in row { td {
                                @if let Some(link) = cell.link { a href=(link) { (cell.text) } } @else { (cell.text) }
                            } } } }
                        } }
                    }
                    @for footnote in &self.footnotes { p { (footnote) } }
                } }
            }
        };
        page.into_string() + "\n"
    }

    pub fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut text = String::from("# CoreLife tournament\n");
        for table in &self.tables {
            text += &format!("\n## {}\n\n", table.title);
            text += &line(table.columns.clone());
            text +=
                &line((0..table.columns.len()).map(|column| if column == 1 { "---" } else { "--:" }.into()).collect());
            text.extend(table.rows.iter().map(|row| line(row.iter().map(in_markdown).collect())));
        }
        text.extend(self.footnotes.iter().map(|footnote| format!("\n{footnote}\n")));
        text
    }
}

fn in_markdown(cell: &Cell) -> String {
    let mut text = String::new();
    for character in cell.text.chars() {
        text.extend((character.is_ascii_punctuation() && character != '.').then_some('\\'));
        text.push(character);
    }
    match cell.link {
        Some(link) => format!("[{text}](<{}>)", link.replace('<', "%3C").replace('>', "%3E").replace('|', "%7C")),
        None => text,
    }
}

fn standings(results: &Results) -> Table<'static> {
    let row = |standing: &Standing| {
        let Standing { rank, record, interval: [low, high], .. } = *standing;
        let figures = [format!("{:.1}", record.score()), format!("{low:.1} to {high:.1}")];
        let counts = [record.wins, record.ties, record.losses].map(|count| count.to_string());
        [rank.to_string(), results.name(standing).into()]
            .into_iter()
            .chain(figures)
            .chain(counts)
            .map(Cell::from)
            .collect()
    };
    let columns = ["rank", "warrior", "score", "95% interval", "wins", "ties", "losses"].map(String::from).into();
    Table { title: "Standings", columns, rows: results.standings.iter().map(row).collect() }
}

fn pairs<'a>(results: &Results, links: &'a ReplayLinks) -> Table<'a> {
    let cell = |own: usize, other: usize| Cell {
        text: results.record(own, other).map(|record| format!("{:.0}", record.score())).unwrap_or_default(),
        link: links.0.get(&[own.min(other), own.max(other)]).map(String::as_str),
    };
    let row = |(standing, place): (&Standing, usize)| {
        let scores = results.standings.iter().map(|opponent| cell(standing.player, opponent.player));
        [place.to_string(), results.name(standing).into()].map(Cell::from).into_iter().chain(scores).collect()
    };
    let places = (1..=results.standings.len()).map(|place| place.to_string());
    let columns = ["number", "score against"].map(String::from).into_iter().chain(places).collect();
    Table { title: "Pairs", columns, rows: results.standings.iter().zip(1..).map(row).collect() }
}
