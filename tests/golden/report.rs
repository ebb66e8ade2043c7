//! A battle written out for a person to check: the field before, the events, the field after and the result.

use corelife_vm::{Battle, Colour, Event, Field, PLOT_SIDE, Point, Size, Target, WriteOutcome};

pub fn of(mut battle: Battle) -> String {
    let before = battle.clone();
    let size = battle.field().size();
    let mut events = Vec::new();
    let outcome = battle.run_observed(&mut |event| events.push(event));
    // The births of one generation come in no stated order.
    let birthplace = |event: &Event| if let Event::Birth { at, .. } = event { Some(*at) } else { None };
    for births in events.chunk_by_mut(|a, b| birthplace(a).and(birthplace(b)).is_some()) {
        births.sort_by_key(birthplace);
    }
    let shown: Vec<_> = size.points().filter(|&at| is_notable(&before, at) || is_notable(&battle, at)).collect();
    let points = (0..outcome.warriors.len()).map(|warrior| format!("{} {}", letter(warrior), outcome.points(warrior)));
    format!(
        "== before\n{}\n== events\n{}\n\n== after\n{}\n== result\ntick {}, points: {}\n",
        state(&before, &shown),
        joined(events.into_iter().map(|event| describe(event, size)), "\n"),
        state(&battle, &shown),
        outcome.ticks,
        joined(points, ", "),
    )
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn letter(warrior: usize) -> char {
    char::from(b'A' + warrior as u8)
}

fn colour_letter(colour: Colour) -> char {
    match colour {
        Colour::Wild => '*',
        Colour::Warrior(warrior) => letter(warrior),
    }
}

/// Whether a square differs from a blank one of the plot, or the open field, that it lies in.
fn is_notable(battle: &Battle, at: Point) -> bool {
    let field = battle.field();
    let plot = battle.warriors().position(|status| {
        let origin = status.origin;
        let place = field.size().fold(i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y));
        place.x.max(place.y) < PLOT_SIDE
    });
    !field.is_blank(at) || field.is_shielded(at) || field.life(at).is_some() || field.owner(at) != plot
}

fn state(battle: &Battle, shown: &[Point]) -> String {
    let field = battle.field();
    let mut lines = map(field, shown);
    for &at in shown.iter().filter(|&&at| is_notable(battle, at)) {
        let owner = field.owner(at).map_or('-', letter);
        let shield = if field.is_shielded(at) { "  [shield]" } else { "" };
        let life = field.life(at).map_or(String::new(), |colour| format!("  [alive {}]", colour_letter(colour)));
        lines.push(format!("{at:7} {owner} {}{shield}{life}", field.cell(at)));
    }
    for (warrior, status) in battle.warriors().enumerate() {
        let threads = joined(battle.threads(warrior).map(|at| at.to_string()), " ");
        let threads = if status.exit.is_some() { "out".to_owned() } else { format!("threads {threads}") };
        lines.push(format!("{}: origin {}, area {}, {threads}", letter(warrior), status.origin, status.area));
    }
    lines.join("\n") + "\n"
}

/// The smallest rectangle that holds the `shown` squares, under the last digit of each X.
fn map(field: &Field, shown: &[Point]) -> Vec<String> {
    let span = |axis: fn(&Point) -> u16| shown.iter().map(axis).min().unwrap()..=shown.iter().map(axis).max().unwrap();
    let symbol = |at| match field.life(at) {
        Some(colour) => colour_letter(colour),
        None if field.is_code(at) => '#',
        None if field.is_blank(at) => '.',
        None => 'o',
    };
    let columns = span(|at| at.x);
    let ruler = format!("    {}", joined(columns.clone().map(|x| (x % 10).to_string()), " "));
    let row = |y| format!("{y:3} {}", joined(columns.clone().map(|x| symbol(Point::new(x, y)).to_string()), " "));
    std::iter::once(ruler).chain(span(|at| at.y).map(row)).collect()
}

fn describe(event: Event, size: Size) -> String {
    match event {
        Event::Run { tick, warrior, at, cell, .. } => format!("tick {tick}: {} at {at} runs {cell}", letter(warrior)),
        Event::Resolved { operand, pointer, target, .. } => {
            let through = pointer.map_or(String::new(), |pointer| format!(", through {pointer}"));
            let target = match target {
                Target::Square(at) => format!("square {at}"),
                Target::Value(pair) => format!("value ({},{})", size.signed(pair).0, size.signed(pair).1),
            };
            format!("  operand {} is {target}{through}", operand + 1)
        }
        Event::Write { at, kind, outcome, .. } => {
            let outcome = match outcome {
                WriteOutcome::WonDice(odds) => format!("won at {} to {}", odds.attack, odds.defence),
                WriteOutcome::LostDice(odds) => format!("lost at {} to {}", odds.attack, odds.defence),
                other => format!("{other:?}"),
            };
            format!("  write {kind:?} on {at}: {outcome}")
        }
        Event::Shielded { at, .. } => format!("  shield on {at}"),
        Event::Sown { at, took, .. } => format!("  seed on {at} {}", if took { "takes" } else { "fails" }),
        Event::Reaped { at, .. } => format!("  reap {at}"),
        Event::Successor { at, fate, .. } => format!("  next {at}: {fate:?}"),
        Event::ThreadEnded { .. } => "  the thread ends".to_owned(),
        Event::Generation { tick, .. } => format!("tick {tick}: Life"),
        Event::Birth { at, colour, effect, .. } => format!("  {} is born on {at}: {effect:?}", colour_letter(colour)),
        Event::Out { warrior, exit, .. } => {
            format!("tick {}: {} is out, area {}, threads {}", exit.tick, letter(warrior), exit.area, exit.threads)
        }
        other => format!("  {other:?}"),
    }
}
