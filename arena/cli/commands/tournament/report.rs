//! A tournament's results as text, JSON or CSV, and the choice of their form.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::document::{Document, ReplayLinks};
use crate::files::{self, Output, Writer};
use crate::spreadsheet::{self, inert};
use crate::terminal::{self, table};
use corelife_league::Record;
use corelife_league::tournament::{Results, Standing};

/// A table of pairs for more warriors than this is wider than any terminal.
pub(super) const MOST_COLUMNS: usize = 32;

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Print CSV: the standings, with a column for each opponent
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print a web page
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    html: bool,

    /// Print Markdown
    #[arg(long, conflicts_with_all = ["json", "csv", "html"])]
    markdown: bool,

    /// Write to this file; the ending .json, .csv, .html or .md chooses that form
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// What the results are written as.
#[derive(Clone, Copy)]
enum Form {
    Plain,
    Json,
    Csv,
    Html,
    Markdown,
}

/// Where the results go, and in what form.
pub(super) struct Outlet {
    form: Form,
    file: Option<Output>,
}

impl ReportArgs {
    /// Refuses an output that cannot be written, before hours of fighting are lost to it. A shard is always JSON.
    pub fn outlet(&self, inputs: &[PathBuf], is_shard: bool) -> Result<Outlet> {
        let path = self.output.as_deref().filter(|path| !files::is_dash(path));
        let ends_in = |ending: &str| path.is_some_and(|path| files::has_ending(path, ending));
        let forms = [
            (self.json || is_shard, Form::Json, "json"),
            (self.csv, Form::Csv, "csv"),
            (self.html, Form::Html, "html"),
            (self.markdown, Form::Markdown, "md"),
        ];
        let by_flag = forms.iter().find(|(is_asked_for, ..)| *is_asked_for);
        let chosen = by_flag.or_else(|| forms.iter().find(|(.., ending)| ends_in(ending)));
        let (form, ending) = chosen.map_or((Form::Plain, "txt"), |&(_, form, ending)| (form, ending));
        let writer = Writer::new("tournament").reading(inputs);
        Ok(Outlet { form, file: path.map(|path| writer.named(path, ending)).transpose()? })
    }
}

impl Outlet {
    pub fn shows_links(&self) -> bool {
        matches!(self.form, Form::Html | Form::Markdown)
    }

    pub fn fill(self, out: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self.file {
            Some(mut file) => file.write_with(fill),
            None => fill(out),
        }
    }

    pub fn write(self, out: &mut dyn Write, results: &Results, links: &ReplayLinks) -> Result<()> {
        let form = self.form;
        self.fill(out, |out| match form {
            Form::Plain => write_plain(out, results),
            Form::Json => terminal::write_json(out, results),
            Form::Csv => write_csv(out, results),
            Form::Html => Ok(out.write_all(Document::new(results, links).to_html().as_bytes())?),
            Form::Markdown => Ok(out.write_all(Document::new(results, links).to_markdown().as_bytes())?),
        })
    }
}

/// A warrior's score against each one in the standings, itself included.
fn scores(results: &Results, standing: &Standing) -> impl Iterator<Item = Option<f64>> {
    results.standings.iter().map(|opponent| results.record(standing.player, opponent.player).map(Record::score))
}

fn counts(Record { wins, ties, losses }: Record) -> [String; 3] {
    [wins, ties, losses].map(|count| count.to_string())
}

fn write_plain(out: &mut dyn Write, results: &Results) -> Result<()> {
    let Results { terms, standings, .. } = results;
    let rows = standings.iter().map(|standing| {
        let [low, high] = standing.interval;
        let score = standing.record.score();
        let lead = [
            standing.rank.to_string(),
            results.name(standing).into(),
            format!("{score:.1}"),
            format!("{low:.1} to {high:5.1}"),
        ];
        lead.into_iter().chain(counts(standing.record)).chain([terms.warriors[standing.player].file.clone()]).collect()
    });
    writeln!(
        out,
        "{}\n",
        table(&[">rank", "warrior", ">score", ">95% interval", ">wins", ">ties", ">losses", "from"], rows)
    )?;
    if standings.len() <= MOST_COLUMNS {
        let titles = [">".into(), "score against".into()]
            .into_iter()
            .chain((1..=standings.len()).map(|place| format!(">{place}")));
        let rows = standings.iter().zip(1..).map(|(standing, place): (_, usize)| {
            let cells = scores(results, standing).map(|score| score.map_or("-".into(), |score| format!("{score:.0}")));
            [place.to_string(), results.name(standing).into()].into_iter().chain(cells).collect()
        });
        writeln!(out, "{}\n", table(&titles.collect::<Vec<String>>(), rows))?;
    } else {
        writeln!(out, "The table of pairs is too wide to show; --csv and --json have it.")?;
    }
    Ok(writeln!(out, "{}", terminal::terms_in_words(&terms.of_each_pair(), "for each pair"))?)
}

fn write_csv(out: &mut dyn Write, results: &Results) -> Result<()> {
    let mut csv = spreadsheet::writer().from_writer(Vec::new());
    let titles = ["rank", "name", "score", "low", "high", "wins", "ties", "losses", "file", "seed"].map(String::from);
    csv.write_record(
        titles.into_iter().chain(results.standings.iter().map(|opponent| format!("vs {}", results.name(opponent)))),
    )?;
    let figure = |score: f64| format!("{score:.2}");
    for standing in &results.standings {
        let mut row = vec![standing.rank.to_string(), inert(results.name(standing)), figure(standing.record.score())];
        row.extend(standing.interval.map(figure).into_iter().chain(counts(standing.record)));
        row.extend([inert(&results.terms.warriors[standing.player].file), results.terms.seed.to_string()]);
        row.extend(scores(results, standing).map(|score| score.map(figure).unwrap_or_default()));
        csv.write_record(row)?;
    }
    Ok(out.write_all(&csv.into_inner()?)?)
}
