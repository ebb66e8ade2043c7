//! The static HTML page of a hill. It has no script and loads nothing.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::io::{Result, Write};

use super::export::relative_path;
use super::state::{Member, Standing, State};
use corelife_league::Record;
use corelife_warriors::text::printable;

/// How the page begins, by which a later export knows that it may replace it.
pub(super) const OPENING: &str = "<!DOCTYPE html>\n<!-- Made by corelife hill export -->\n";

/// Text that stays text, in an element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => write!(f, "{c}"),
        })
    }
}

pub(super) fn write(out: &mut dyn Write, state: &State, title: &str) -> Result<()> {
    let (title, style) = (Escaped(title), include_str!("page.css"));
    writeln!(
        out,
        r#"{OPENING}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: a CoreLife hill</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>"#
    )?;
    state.summary().lines().try_for_each(|line| writeln!(out, "<p>{}</p>", Escaped(line)))?;
    let standings = state.standings();
    write_standings(out, state, &standings)?;
    write_pairs(out, state, &standings)?;
    write_history(out, state)?;
    writeln!(out, "<h2>Sources</h2>")?;
    let former = state.history.iter().rev().filter(|member| member.pushed_off_by.is_some());
    for member in standings.iter().map(|standing| standing.member).chain(former) {
        write_source(out, state, member)?;
    }
    writeln!(out, "</body>\n</html>")
}

/// A heading, a note and a table. A title that starts with `>` heads a column of numbers.
fn write_table(
    out: &mut dyn Write,
    [heading, note]: [&str; 2],
    titles: &[impl AsRef<str>],
    rows: impl Iterator<Item = String>,
) -> Result<()> {
    write!(out, "<h2>{heading}</h2>\n<p>{note}</p>\n<div class=\"wide\"><table>\n<tr>")?;
    for title in titles.iter().map(AsRef::as_ref) {
        match title.strip_prefix('>') {
            Some(title) => write!(out, "<th>{title}</th>")?,
            None => write!(out, r#"<th class="text">{title}</th>"#)?,
        }
    }
    writeln!(out, "</tr>")?;
    for row in rows {
        writeln!(out, "<tr>{row}</tr>")?;
    }
    writeln!(out, "</table></div>")
}

fn name_cell(member: &Member) -> String {
    format!(r##"<td class="text"><a href="#warrior-{}">{}</a></td>"##, member.number, Escaped(&member.name))
}

fn text_cell(text: &str) -> String {
    format!(r#"<td class="text">{}</td>"#, Escaped(text))
}

fn write_standings(out: &mut dyn Write, state: &State, standings: &[Standing]) -> Result<()> {
    let row = |&Standing { rank, member, record }: &Standing| {
        let (name, author) = (name_cell(member), text_cell(member.author.as_deref().unwrap_or_default()));
        let (score, age, Record { wins, ties, losses }) = (record.score(), state.age(member), record);
        format!(
            "<td>{rank}</td>{name}{author}<td>{score:.1}</td><td>{wins}</td><td>{ties}</td><td>{losses}</td><td>{age}</td>"
        )
    };
    let note =
        "Score is points per 100 rounds: 3 for a win and 1 for a tie. Age counts the successful challenges outlasted.";
    let titles = [">rank", "warrior", "author", ">score", ">wins", ">ties", ">losses", ">age"];
    write_table(out, ["Standings", note], &titles, standings.iter().map(row))
}

fn write_pairs(out: &mut dyn Write, state: &State, standings: &[Standing]) -> Result<()> {
    let cell = |one: &Member, other: &Member| {
        let Some(record) = state.pairs.between(one.number, other.number) else { return "<td></td>".into() };
        let Record { wins, ties, losses } = record;
        let class = match wins.cmp(&losses) {
            Ordering::Greater => "ahead",
            Ordering::Equal => "level",
            Ordering::Less => "behind",
        };
        let (other, score) = (Escaped(&other.name), record.score());
        format!(r#"<td class="{class}" title="won {wins}, tied {ties}, lost {losses} against {other}">{score:.0}</td>"#)
    };
    let row = |one: &Standing| {
        let cells: String = standings.iter().map(|other| cell(one.member, other.member)).collect();
        format!("<td>{}</td>{}{cells}", one.rank, name_cell(one.member))
    };
    let ranks = standings.iter().map(|standing| format!(">{}", standing.rank));
    let titles: Vec<String> = [">rank".into(), "warrior".into()].into_iter().chain(ranks).collect();
    let note =
        "The score of each row against each column: blue where it won more rounds than it lost, orange where fewer.";
    write_table(out, ["Pairs", note], &titles, standings.iter().map(row))
}

fn write_history(out: &mut dyn Write, state: &State) -> Result<()> {
    let row = |member: &Member| {
        let Member { number, entry_rank, entry_score, .. } = member;
        let (date, name, fate) = (text_cell(member.date()), name_cell(member), text_cell(&state.fate(member)));
        format!("<td>{number}</td>{date}{name}<td>{entry_rank}</td><td>{entry_score:.1}</td>{fate}")
    };
    let note = "Every challenge, newest first, with the rank and score that it reached.";
    let titles = [">challenge", "date", "warrior", ">rank", ">score", "fate"];
    write_table(out, ["History", note], &titles, state.history.iter().rev().map(row))
}

fn write_source(out: &mut dyn Write, state: &State, member: &Member) -> Result<()> {
    let (path, fate) = (relative_path(member), state.fate(member));
    writeln!(out, r#"<h3 id="warrior-{}">{}</h3>"#, member.number, Escaped(&member.name))?;
    writeln!(out, "<p><a href=\"{path}\">{path}</a>: {}</p>\n<pre>", Escaped(&fate))?;
    member.source.lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))?;
    writeln!(out, "</pre>")
}
