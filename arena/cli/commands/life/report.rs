//! What is printed: the result in words, as a picture in text or as JSON, and the library.

use std::io::Write;

use anyhow::Result;
use corelife_life::census::{Census, Ending};
use corelife_life::{Bounds, Fate, FateKind, Pattern, Space, Universe};
use serde::Serialize;

use super::census::CensusJson;
use crate::disk::Disk;
use crate::patterns::{self, PatternLibrary};
use crate::terminal;

/// The largest pattern that is drawn unasked.
const SMALL: (u64, u64) = (100, 60);

pub(super) fn summary(out: &mut dyn Write, universe: &Universe) -> Result<()> {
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

/// Rows between bars, each after its Y. The marks come in reading order.
pub(super) fn draw(
    out: &mut dyn Write,
    bounds: Bounds,
    dead: u8,
    marks: impl Iterator<Item = (i64, i64, u8)>,
) -> Result<()> {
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

/// What was run, in JSON.
#[derive(Serialize)]
pub(super) struct Setting {
    rule: String,
    size: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Setting {
    pub fn of(&Pattern { rule, space, .. }: &Pattern, seed: Option<u64>) -> Self {
        let size = (space != Space::PLANE).then_some([space.width, space.height]);
        Self { rule: rule.to_string(), size, grid: (!space.is_plain_torus()).then(|| space.suffix()), seed }
    }
}

#[derive(Serialize)]
struct Outcome {
    generation: u128,
    population: u128,
    #[serde(flatten)]
    setting: Setting,
    engine: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    births: Option<Vec<(i64, i64, u128)>>,
}

pub(super) fn json(
    out: &mut dyn Write,
    end: &Universe,
    setting: Setting,
    births: Option<Vec<(i64, i64, u128)>>,
) -> Result<()> {
    let generation = end.generation();
    let population = end.population();
    let engine = end.engine().name();
    terminal::write_json(out, &Outcome { generation, population, setting, engine, births })
}

#[derive(Serialize)]
struct Analysis<'a> {
    fate: &'static str,
    period: Option<u128>,
    displacement: Option<(i64, i64)>,
    from_generation: Option<u128>,
    within: u128,
    /// For a pattern that does not repeat as a whole.
    #[serde(flatten)]
    census: Option<CensusJson<'a>>,
    #[serde(flatten)]
    setting: Setting,
}

pub(super) fn fate_as_json(
    out: &mut dyn Write,
    fate: Option<Fate>,
    census: Option<&Census>,
    within: u128,
    setting: Setting,
) -> Result<()> {
    let analysis = Analysis {
        fate: fate.map_or("unknown", |fate| fate.kind.name()),
        period: fate.map(|fate| fate.period),
        displacement: fate.map(|fate| fate.displacement),
        from_generation: fate.map(|fate| fate.from_generation),
        within,
        census: census.map(CensusJson::of),
        setting,
    };
    terminal::write_json(out, &analysis)
}

pub(super) fn fate(out: &mut dyn Write, fate: Option<Fate>, census: Option<&Census>, within: u128) -> Result<()> {
    let Some(fate @ Fate { from_generation: from, displacement: (x, y), .. }) = fate else {
        return Ok(match census {
            Some(census) if census.ending == Ending::Growing => writeln!(out, "{census}"),
            Some(census) if census.ending == Ending::Settled => {
                writeln!(out, "{census}{}", if census.objects.is_empty() { "" } else { "; --census lists them" })
            }
            Some(census) if census.ending == Ending::Unsettled => {
                writeln!(
                    out,
                    "Unknown: it has not settled by generation {}; --generations looks further",
                    census.generation
                )
            }
            _ => writeln!(out, "Unknown: it does not repeat within {within} generations; --generations looks further"),
        }?);
    };
    Ok(match fate.kind {
        FateKind::Dies => writeln!(out, "{fate} at generation {from}"),
        FateKind::Spaceship => writeln!(out, "{fate}, displacement ({x},{y}), from generation {from}"),
        _ => writeln!(out, "{fate}, from generation {from}"),
    }?)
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
