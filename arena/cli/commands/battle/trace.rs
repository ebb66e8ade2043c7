//! `--trace`, and the flags that narrow it.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::trace::{Filter, JsonLine, Narrator};
use corelife_vm::{Battle, Point};

use crate::flags::point;
use crate::numbers::whole_number;
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct TraceArgs {
    /// Show each instruction, its operands and its writes (on standard error with --json)
    #[arg(long)]
    trace: bool,

    /// Print the trace as lines of JSON, and then the result as --json does
    #[arg(long)]
    pub trace_json: bool,

    /// Trace only this warrior, by name or by number from 1; may be repeated
    #[arg(long, value_name = "NAME")]
    trace_warrior: Vec<String>,

    /// Trace only these ticks: 100..200, 100.., ..200 or 150
    #[arg(long, value_name = "FROM..TO", value_parser = tick_range)]
    trace_ticks: Option<RangeInclusive<u32>>,

    /// Trace only what runs on this square, names it or is born on it; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    trace_square: Vec<Point>,
}

impl TraceArgs {
    pub fn is_wanted(&self) -> bool {
        let is_narrowed = self.trace_ticks.is_some() || !self.trace_warrior.is_empty() || !self.trace_square.is_empty();
        self.trace || self.trace_json || is_narrowed
    }

    pub fn filter(&self, bout: &Bout) -> Result<Filter> {
        let size = bout.settings.size;
        let limit = bout.settings.tick_limit;
        for &Point { x, y } in &self.trace_square {
            ensure!(x < size.width && y < size.height, "--trace-square {x},{y} is off the {size} field");
        }
        let ticks = self.trace_ticks.clone().unwrap_or(0..=u32::MAX);
        ensure!(*ticks.start() <= limit, "--trace-ticks begins at {}, after the limit of {limit}", ticks.start());
        let warriors = self.trace_warrior.iter().map(|wanted| find_warrior(bout, wanted)).collect::<Result<_>>()?;
        Ok(Filter { ticks, warriors, squares: self.trace_square.clone() })
    }
}

/// By its number, its name, or the name of its file.
fn find_warrior(bout: &Bout, wanted: &str) -> Result<usize> {
    let names = bout.names();
    let by_number = wanted.parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number));
    let by_name = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    let by_file = || bout.entrants.iter().position(|entrant| entrant.origin.to_string() == wanted);
    by_number.map(|number| number - 1).or_else(by_name).or_else(by_file).with_context(|| {
        let choices: Vec<_> = (1..).zip(&names).map(|(number, name)| format!("{number} is {name}")).collect();
        format!("--trace-warrior {wanted} is not in this battle: {}", choices.join(", "))
    })
}

/// `FROM..TO`, with both ends included and either left out, or one tick. A dash does as well as the dots.
pub(super) fn tick_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (from, to) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    let end = |number: &str, default| match number.trim() {
        "" if !text.trim().is_empty() => Ok(default),
        number => whole_number(0..=u32::MAX.into())(number),
    };
    match (end(from, 0), end(to, u32::MAX)) {
        (Ok(from), Ok(to)) if from <= to => Ok(from..=to),
        (Ok(from), Ok(to)) => Err(format!("it must run forwards, as in {to}..{from}")),
        _ => Err("write it in whole ticks, as 100..200, 100.., ..200 or 150".into()),
    }
}

pub(super) fn write_words(battle: &mut Battle, bout: &Bout, filter: &Filter, out: &mut dyn Write) -> Result<()> {
    let narrator = Narrator { names: &bout.names(), size: bout.settings.size };
    filter.trace(battle, |events| writeln!(out, "{}", narrator.line(events, !filter.squares.is_empty())))?;
    writeln!(out)?;
    Ok(out.flush()?)
}

pub(super) fn write_json(battle: &mut Battle, filter: &Filter, out: &mut dyn Write) -> Result<()> {
    let size = battle.settings().size;
    let seed = battle.seed();
    filter.trace(battle, |events| {
        JsonLine::new(events, size, seed).map_or(Ok(()), |line| terminal::write_json(out, &line))
    })
}
