//! `--totals` and `--record-every`, and their tables for people.

use std::io::{self, Write};
use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use corelife_league::{BattleResult, Recording, Totals};
use corelife_text::grouped;
use corelife_vm::Settings;

use crate::numbers::whole_number;
use crate::terminal::table;

#[derive(clap::Args)]
pub(super) struct RecordArgs {
    /// Count each warrior's instructions, threads, squares, writes, seeds and births
    #[arg(long, conflicts_with = "plain")]
    totals: bool,

    /// Record each warrior's area and threads every N ticks, and its totals
    #[arg(long, value_name = "N", conflicts_with = "plain", value_parser = whole_number::<u32>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    record_every: Option<u32>,

    /// Record without the totals, which is quicker
    #[arg(long, requires = "record_every", conflicts_with = "totals")]
    no_totals: bool,
}

impl RecordArgs {
    pub fn is_wanted(&self) -> bool {
        self.totals || self.has_series()
    }

    fn has_series(&self) -> bool {
        self.record_every.is_some()
    }

    pub fn recording(&self, settings: &Settings, is_csv: bool) -> Result<Recording> {
        ensure!(
            !(is_csv && self.totals && self.has_series()),
            "CSV is one table; give --totals or --record-every, or use --json for both"
        );
        let totals = self.totals || self.has_series() && !self.no_totals && !is_csv;
        Recording::new(totals, self.record_every.and_then(NonZeroU32::new), settings)
            .context("--record-every is too small")
    }
}

/// The sums of what was recorded in some rounds.
#[derive(Default)]
pub(super) struct Sums {
    rounds: u64,
    /// For each warrior, in the order of [`Totals::named`].
    totals: Vec<Vec<u64>>,
    rows: Vec<Row>,
    /// What the rounds so far add to a row that none of them reached.
    endings: Vec<u64>,
}

/// One tick of the series.
struct Row {
    tick: u32,
    /// Those that reached it. The others count as they ended.
    rounds: u64,
    /// Each warrior's area, and then each one's threads.
    figures: Vec<u64>,
}

fn add_to(sums: &mut Vec<u64>, figures: impl IntoIterator<Item = impl Into<u64>>) {
    for (place, figure) in figures.into_iter().enumerate() {
        sums.resize(sums.len().max(place + 1), 0);
        sums[place] += figure.into();
    }
}

impl Sums {
    pub fn add(&mut self, result: &BattleResult) {
        self.rounds += 1;
        for (warrior, totals) in result.warriors.iter().filter_map(|warrior| warrior.totals).enumerate() {
            self.totals.resize(result.warriors.len(), Vec::new());
            add_to(&mut self.totals[warrior], totals.named().map(|(_, figure)| figure));
        }
        let Some(series) = &result.series else { return };
        let new_ticks = series.tick.iter().skip(self.rows.len());
        self.rows.extend(new_ticks.map(|&tick| Row { tick, rounds: 0, figures: self.endings.clone() }));
        let (reached, later) = self.rows.split_at_mut(series.tick.len());
        for (row, (areas, threads)) in reached.iter_mut().zip(series.area.rows().zip(series.threads.rows())) {
            row.rounds += 1;
            add_to(&mut row.figures, areas.iter().chain(threads).copied());
        }
        let areas = result.warriors.iter().map(|warrior| warrior.area);
        let ending = areas.chain(result.warriors.iter().map(|warrior| warrior.threads));
        for sums in later.iter_mut().map(|row| &mut row.figures).chain([&mut self.endings]) {
            add_to(sums, ending.clone());
        }
    }

    /// Writes the figures of one round, or the means of many.
    pub fn write(&self, out: &mut dyn Write, names: &[String]) -> io::Result<()> {
        if !self.totals.is_empty() {
            writeln!(out, "\n{}", self.totals_table(names))?;
        }
        if !self.rows.is_empty() {
            writeln!(out, "\n{}", self.series_table(names))?;
            if self.rounds > 1 {
                writeln!(out, "\nThese are means of all the rounds. One that is over counts as it ended.")?;
            }
        }
        Ok(())
    }

    fn totals_table(&self, names: &[String]) -> String {
        let title = if self.rounds == 1 { "totals" } else { "mean totals" };
        let titles = Vec::from_iter([title.into()].into_iter().chain(names.iter().map(|name| format!(">{name}"))));
        let rows = Totals::default().named().enumerate().map(|(place, (name, _))| {
            [name.replace('_', " ")].into_iter().chain(self.totals.iter().map(|sums| self.mean(sums[place]))).collect()
        });
        table(&titles, rows)
    }

    fn series_table(&self, names: &[String]) -> String {
        let mut titles = vec![">tick".to_owned()];
        for figure in ["area", "threads"] {
            titles.extend(names.iter().map(|name| format!(">{name} {figure}")));
        }
        titles.extend((self.rounds > 1).then(|| ">rounds".into()));
        let rows = self.rows.iter().map(|row| {
            let means = row.figures.iter().map(|&sum| self.mean(sum));
            let rounds = (self.rounds > 1).then(|| grouped(row.rounds));
            [row.tick.to_string()].into_iter().chain(means).chain(rounds).collect()
        });
        table(&titles, rows)
    }

    fn mean(&self, sum: u64) -> String {
        if self.rounds == 1 {
            return grouped(sum);
        }
        let tenths = (10.0 * sum as f64 / self.rounds as f64).round() as u64;
        format!("{}.{}", grouped(tenths / 10), tenths % 10)
    }
}
