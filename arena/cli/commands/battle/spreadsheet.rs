//! `corelife battle --csv`: a row for each round and warrior, or with a series for each of its ticks too.

use anyhow::Result;
use corelife_league::{BattleResult, Series};
use serde::Serialize;

use crate::spreadsheet::{inert, writer};

#[derive(Serialize)]
struct EndRow<'a> {
    seed: u64,
    ticks: u32,
    warrior: usize,
    name: &'a str,
    place: Option<usize>,
    points: u32,
    area: u32,
    threads: u32,
    out_at: Option<u32>,
}

#[derive(Serialize)]
struct SeriesRow<'a> {
    seed: u64,
    tick: u32,
    warrior: usize,
    name: &'a str,
    area: u32,
    threads: u32,
}

/// The rows of one round, after the header if it is the first.
pub(super) fn rows(result: &BattleResult, is_first: bool) -> Result<Vec<u8>> {
    let mut csv = writer().has_headers(is_first).from_writer(Vec::new());
    let names = Vec::from_iter(result.warriors.iter().map(|warrior| inert(&warrior.name)));
    let BattleResult { seed, ticks, .. } = *result;
    if let Some(Series { tick, area, threads, .. }) = &result.series {
        for (&tick, (areas, threads)) in tick.iter().zip(area.rows().zip(threads.rows())) {
            for (warrior, name) in names.iter().enumerate() {
                csv.serialize(SeriesRow {
                    seed,
                    tick,
                    warrior,
                    name,
                    area: areas[warrior],
                    threads: threads[warrior],
                })?;
            }
        }
        return Ok(csv.into_inner()?);
    }
    for (warrior, (end, name)) in result.warriors.iter().zip(&names).enumerate() {
        let row = EndRow {
            seed,
            ticks,
            warrior,
            name,
            place: end.place,
            points: result.points[warrior],
            area: end.area,
            threads: end.threads,
            out_at: end.out_at,
        };
        match end.totals {
            Some(totals) => csv.serialize((row, totals))?,
            None => csv.serialize(row)?,
        }
    }
    Ok(csv.into_inner()?)
}
