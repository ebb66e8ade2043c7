//! Turns a small Life pattern into a warrior that sows it.

use corelife_life::{Pattern, Rule};
use corelife_text::printable;
use corelife_vm::{PLOT_SIDE, Settings};

/// Two threads share the plot, and one cell of it is for resting on.
const MOST_CELLS: u128 = 141;
/// With `EAST_OF_ORIGIN`, this still fits the default field.
const LONGEST_SIDE: u64 = 80;
/// Where the pattern's west edge goes: just clear of the plot.
const EAST_OF_ORIGIN: i64 = 14;

/// The ticks that sowing takes. The Life period must be at least this, or a generation finds the pattern half sown.
///
/// Seeds are sure to take only while a warrior has one or two threads, and in the first tick it has one.
pub fn ticks_to_sow(pattern: &Pattern) -> u128 {
    pattern.cells.population() / 2 + 1
}

/// Why a pattern cannot be sown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SowError {
    #[error("there is no live cell to sow")]
    Empty,
    #[error("Life on the battlefield is {conway}, and this pattern is for {0}", conway = Rule::CONWAY)]
    OtherRule(Rule),
    #[error("a warrior has room to sow {MOST_CELLS} cells, and this pattern has {0}")]
    TooManyCells(u128),
    #[error("a pattern to sow may be {LONGEST_SIDE} × {LONGEST_SIDE}, and this one is {width} × {height}")]
    TooLarge { width: u64, height: u64 },
}

/// The source of a warrior that sows the pattern once, east of its plot.
///
/// If it needs a longer Life period, its strategy says "It needs `period_setting` 9 or more".
pub fn source(pattern: &Pattern, period_setting: &str) -> Result<String, SowError> {
    let bounds = pattern.cells.bounds().ok_or(SowError::Empty)?;
    let population = pattern.cells.population();
    let width = bounds.width();
    let height = bounds.height();
    if pattern.rule != Rule::CONWAY {
        return Err(SowError::OtherRule(pattern.rule));
    } else if population > MOST_CELLS {
        return Err(SowError::TooManyCells(population));
    } else if width.max(height) > LONGEST_SIDE {
        return Err(SowError::TooLarge { width, height });
    }

    let mut west: Vec<String> =
        pattern.cells.iter().map(|(x, y)| format!("sow &(X+{},Y+{})", x - bounds.left, y - bounds.top)).collect();
    let ticks = ticks_to_sow(pattern);
    let east = west.split_off(ticks as usize);
    west[0].insert_str(0, "begin: ");
    west.push("rest: jmp ^(rest)".into());

    let name = printable(pattern.name.as_deref().unwrap_or("Pattern"));
    let mut text = format!(
        ".name {name} sower\n.strategy Sows the {population} cells of {name} beside its plot, and lets Life do the rest.\n"
    );
    if ticks > Settings::default().life_period.into() {
        text += &format!(".strategy It needs {period_setting} {ticks} or more.\n");
    }
    if let Some(author) = &pattern.author {
        text += &format!("\n; The pattern's credit: {}", printable(author));
    }
    text += "\n; The first cell forks, and two threads sow everything before Life's first generation.\n\n";
    text += &format!(
        ".const X {EAST_OF_ORIGIN} ; the pattern's top left, from the origin\n.const Y 0\n.start begin\n\n{}",
        rows(&west, &east)
    );
    Ok(corelife_assembler::format(&text, None).expect("the source is well formed and fits the plot"))
}

/// Lays out two threads' cells as mirrored snakes that start in the middle of the top row.
fn rows(west: &[String], east: &[String]) -> String {
    let side = usize::from(PLOT_SIDE);
    let half = if west.len() <= 3 * side { west.len().min(3) } else { side / 2 };
    let mut grid = vec![vec![String::from("."); 2 * half]; west.len().div_ceil(half)];
    for (cells, is_west) in [(west, true), (east, false)] {
        for (index, cell) in cells.iter().enumerate() {
            let row = index / half;
            let along = index % half;
            let outwards = row % 2 == 0;
            let from_middle = if outwards { along } else { half - 1 - along };
            let flow = match () {
                () if index + 1 == cells.len() => "",
                () if is_west && index == 0 && !east.is_empty() => " -> EW",
                () if along + 1 == half => " -> S",
                () if outwards == is_west => " -> W",
                () => " -> E",
            };
            grid[row][if is_west { half - 1 - from_middle } else { half + from_middle }] = format!("{cell}{flow}");
        }
    }
    grid.into_iter().map(|row| row.join(" | ") + "\n").collect()
}

#[cfg(test)]
mod tests {
    use corelife_life::{Cells, Options, Universe};
    use corelife_vm::{Battle, Colour, Point};

    use super::*;
    use crate::patterns::{classic, classics};

    fn source(pattern: &Pattern) -> Result<String, SowError> {
        super::source(pattern, "a Life period of")
    }

    fn assert_appears(pattern: &Pattern) {
        let text = source(pattern).unwrap();
        let assembly = corelife_assembler::assemble(&text, "sower");
        assert!(assembly.diagnostics.is_empty(), "{text}\n{:?}", assembly.diagnostics);
        let mut settings = Settings::default();
        settings.life_period = settings.life_period.max(ticks_to_sow(pattern) as u16);
        settings.origins = vec![Point::new(10, 20)];
        settings.wild_patterns = 0;
        let mut battle = Battle::new(&[assembly.warrior.unwrap().program], &settings, 1).unwrap();
        (0..3 * settings.life_period).for_each(|_| battle.step_tick(&mut ()));
        assert!(!battle.is_over());

        let mut alone = Universe::new(pattern, &Options::default()).unwrap();
        alone.advance(3).unwrap();
        let bounds = pattern.cells.bounds().unwrap();
        let expected = alone.cells().unwrap().translated(10 + EAST_OF_ORIGIN - bounds.left, 20 - bounds.top).unwrap();
        let own = settings.size.points().filter(|&at| battle.field().life(at) == Some(Colour::Warrior(0)));
        assert_eq!(own.map(|at| (at.x.into(), at.y.into())).collect::<Cells>(), expected, "{text}");
    }

    #[test]
    fn every_classic_appears_on_the_field_and_lives_as_it_does_alone() {
        classics().iter().for_each(|entry| assert_appears(&classic(&entry.name).unwrap()));
    }

    #[test]
    fn so_do_patterns_of_sizes_up_to_the_limit() {
        let mut places: Vec<(i64, i64)> = (0..400).map(|n| (n % 20, n / 20)).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut places);
        let pattern = |cells: usize| Pattern::new(places[..cells].iter().copied().collect());
        // The layout changes shape among the small sizes, and widens from 70 cells.
        (1..=16).chain([69, 70, 71, 140, 141]).for_each(|cells| assert_appears(&pattern(cells)));
        assert!(source(&pattern(142)).unwrap_err().to_string().contains("room to sow 141"));
        assert!(!source(&pattern(15)).unwrap().contains("Life period"));
        assert!(source(&pattern(16)).unwrap().contains("a Life period of 9 or more"));
    }
}
