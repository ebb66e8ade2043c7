//! What is printed: the result in words, as a picture in text or as JSON, and the library.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use corelife_life::{Bounds, Pattern, Space, Universe};
use serde::Serialize;

use crate::disk::Disk;
use crate::patterns::{self, PatternLibrary};
use crate::terminal;

/// The largest pattern that is drawn unasked.
const SMALL: (u64, u64) = (100, 60);
const MAX_AGES_SIDE: u64 = 10_000;

fn summary(out: &mut dyn Write, universe: &Universe) -> Result<()> {
    Ok(writeln!(out, "generation {}, population {}", universe.generation(), universe.population())?)
}

pub(super) fn plain(out: &mut dyn Write, universe: &Universe, may_draw: bool) -> Result<()> {
    summary(out, universe)?;
    if may_draw && universe.population() <= (SMALL.0 * SMALL.1).into() {
        let cells = universe.cells()?;
        if let Some(bounds) = cells.bounds().filter(|bounds| bounds.width() <= SMALL.0 && bounds.height() <= SMALL.1) {
            draw(out, bounds, b'.', cells.iter().map(|(x, y)| (x, y, b'O')))?;
        }
    }
    Ok(())
}

/// In reading order.
fn births(universe: &Universe) -> Result<Vec<(i64, i64, u128)>> {
    let mut births = universe.births().context("this engine does not know when cells were born")?;
    births.sort_unstable_by_key(|&(x, y, _)| (y, x));
    Ok(births)
}

pub(super) fn ages(out: &mut dyn Write, universe: &Universe) -> Result<()> {
    summary(out, universe)?;
    let Some(bounds) = universe.cells()?.bounds() else { return Ok(()) };
    let (width, height) = (bounds.width(), bounds.height());
    ensure!(
        width.max(height) <= MAX_AGES_SIDE,
        "the pattern is {width} × {height}, and --ages draws at most {MAX_AGES_SIDE} a side; add --json for a list"
    );
    draw(out, bounds, b' ', births(universe)?.into_iter().map(|(x, y, born)| (x, y, b'0' + (born % 10) as u8)))
}

/// Rows between bars, each after its Y. The marks come in reading order.
fn draw(out: &mut dyn Write, bounds: Bounds, dead: u8, marks: impl Iterator<Item = (i64, i64, u8)>) -> Result<()> {
    let margin = bounds.top.to_string().len().max(bounds.bottom.to_string().len()).max(3);
    let mut marks = marks.peekable();
    for y in bounds.top..=bounds.bottom {
        let mut row = vec![dead; bounds.width() as usize];
        while let Some((x, _, mark)) = marks.next_if(|mark| mark.1 == y) {
            row[x.abs_diff(bounds.left) as usize] = mark;
        }
        writeln!(out, "{y:margin$} |{}|", str::from_utf8(&row)?)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Outcome {
    generation: u128,
    population: u128,
    rule: String,
    size: Option<[u32; 2]>,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    births: Option<Vec<(i64, i64, u128)>>,
}

pub(super) fn json(out: &mut dyn Write, end: &Universe, start: &Pattern, seed: Option<u64>, ages: bool) -> Result<()> {
    let outcome = Outcome {
        generation: end.generation(),
        population: end.population(),
        rule: start.rule.to_string(),
        size: (start.space != Space::PLANE).then_some([start.space.width, start.space.height]),
        engine: end.engine().to_string(),
        seed,
        births: ages.then(|| births(end)).transpose()?,
    };
    terminal::write_json(out, &outcome)
}

pub(super) fn library(out: &mut dyn Write, json: bool) -> Result<()> {
    // A machine with no home folder still has the classics.
    let own = PatternLibrary::of(&Disk).map_or(Ok(Vec::new()), |library| library.entries())?;
    let libraries = [("classic", patterns::classics()), ("yours", own)];
    if json {
        let entries = libraries.iter().flat_map(|(library, entries)| {
            entries.iter().map(move |entry| {
                serde_json::json!({
                    "name": entry.name, "credit": entry.credit, "description": entry.description, "library": library,
                })
            })
        });
        return terminal::write_json(out, &serde_json::json!({ "patterns": entries.collect::<Vec<_>>() }));
    }
    let tables = libraries.into_iter().filter(|(_, entries)| !entries.is_empty()).map(|(library, entries)| {
        let rows = entries.into_iter().map(|entry| vec![entry.name, entry.credit, entry.description]);
        terminal::table(&[library, "found by", "what it is"], rows)
    });
    Ok(writeln!(out, "{}", tables.collect::<Vec<_>>().join("\n\n"))?)
}
