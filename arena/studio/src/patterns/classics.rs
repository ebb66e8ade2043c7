//! Classic patterns by name. The credits follow Stephen Silver's Life Lexicon.

use corelife_life::{Pattern, format};

use self::Behaviour::{Gun, Methuselah, Oscillator, Spaceship, StillLife};
use super::entry::{ListedPattern, key};

/// What a pattern does. Its description is made from this, and a test holds it to it.
#[derive(Clone, Copy, Debug)]
enum Behaviour {
    StillLife,
    Oscillator {
        period: u32,
    },
    Spaceship {
        period: u32,
        moves: (i64, i64),
    },
    /// Fires one glider in each period.
    Gun {
        period: u32,
    },
    /// Settles at a generation, with a population.
    Methuselah {
        lifespan: u32,
        population: u32,
    },
}

impl Behaviour {
    fn describe(self) -> String {
        match self {
            StillLife => "still life".into(),
            Oscillator { period } => format!("oscillator of period {period}"),
            Spaceship { period, moves: (x, y) } => {
                let way = if x == 0 || y == 0 { "orthogonal" } else { "diagonal" };
                format!("spaceship, c/{} {way}", i64::from(period) / x.abs().max(y.abs()))
            }
            Gun { period } => format!("fires a glider every {period} generations"),
            Methuselah { lifespan, population: 0 } => format!("dies out at generation {lifespan}"),
            Methuselah { lifespan, population } => format!("settles at generation {lifespan}, with {population} cells"),
        }
    }
}

const EARLY: &str = "John Conway's group, 1970";
const CONWAY: &str = "John Conway, 1970";
const NORTON: &str = "Simon Norton, 1970";
const GOSPER: &str = "Bill Gosper, 1970";

/// Title, credit, behaviour and cells.
#[rustfmt::skip]
const CLASSICS: &[(&str, &str, Behaviour, &str)] = &[
    ("Glider", "Richard Guy, 1970", Spaceship { period: 4, moves: (1, 1) }, "bo$2bo$3o"),
    ("LWSS", CONWAY, Spaceship { period: 4, moves: (-2, 0) }, "bo2bo$o$o3bo$4o"),
    ("MWSS", CONWAY, Spaceship { period: 4, moves: (-2, 0) }, "3bo$bo3bo$o$o4bo$5o"),
    ("HWSS", CONWAY, Spaceship { period: 4, moves: (-2, 0) }, "3b2o$bo4bo$o$o5bo$6o"),
    ("Loafer", "Josh Ball, 2013", Spaceship { period: 7, moves: (-1, 0) },
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o"),
    ("Copperhead", "zdr, 2016", Spaceship { period: 10, moves: (0, -1) },
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o"),
    ("Gosper gun", GOSPER, Gun { period: 30 },
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"),
    ("Simkin gun", "Michael Simkin, 2015", Gun { period: 120 },
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo"),
    ("R-pentomino", CONWAY, Methuselah { lifespan: 1103, population: 116 }, "b2o$2o$bo"),
    ("Acorn", "Charles Corderman", Methuselah { lifespan: 5206, population: 633 }, "bo$3bo$2o2b3o"),
    ("Rabbits", "Andrew Trevorrow, 1986", Methuselah { lifespan: 17331, population: 1744 }, "o3b3o$3o2bo$bo"),
    ("Diehard", "discoverer unknown", Methuselah { lifespan: 130, population: 0 }, "6bo$2o$bo3b3o"),
    ("B-heptomino", EARLY, Methuselah { lifespan: 148, population: 28 }, "ob2o$3o$bo"),
    ("Pi-heptomino", EARLY, Methuselah { lifespan: 173, population: 55 }, "3o$obo$obo"),
    ("Herschel", EARLY, Methuselah { lifespan: 128, population: 24 }, "o$3o$obo$2bo"),
    ("Blinker", CONWAY, Oscillator { period: 2 }, "3o"),
    ("Toad", NORTON, Oscillator { period: 2 }, "b3o$3o"),
    ("Beacon", CONWAY, Oscillator { period: 2 }, "2o$2o$2b2o$2b2o"),
    ("Clock", NORTON, Oscillator { period: 2 }, "2bo$obo$bobo$bo"),
    ("Pulsar", CONWAY, Oscillator { period: 3 },
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"),
    ("Mold", "Achim Flammenkamp, 1988", Oscillator { period: 4 }, "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo"),
    ("Octagon 2", "Sol Goodman and Arthur Taber, 1971", Oscillator { period: 5 },
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o"),
    ("Unix", "Dave Buckingham, 1976", Oscillator { period: 6 }, "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o"),
    ("Figure eight", NORTON, Oscillator { period: 8 }, "3o$3o$3o$3b3o$3b3o$3b3o"),
    ("Kok's galaxy", "Jan Kok, 1971", Oscillator { period: 8 },
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o"),
    ("Tumbler", "George Collins, 1970", Oscillator { period: 14 }, "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o"),
    ("Pentadecathlon", CONWAY, Oscillator { period: 15 }, "2bo4bo$2ob4ob2o$2bo4bo"),
    ("Queen bee shuttle", GOSPER, Oscillator { period: 30 },
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo"),
    ("Block", EARLY, StillLife, "2o$2o"),
    ("Beehive", EARLY, StillLife, "b2o$o2bo$b2o"),
    ("Loaf", EARLY, StillLife, "b2o$o2bo$bobo$2bo"),
    ("Boat", EARLY, StillLife, "2o$obo$bo"),
    ("Tub", EARLY, StillLife, "bo$obo$bo"),
    ("Pond", EARLY, StillLife, "b2o$o2bo$o2bo$b2o"),
    ("Eater", "Bill Gosper, 1971", StillLife, "2o$obo$2bo$2b2o"),
];

pub fn classics() -> Vec<ListedPattern> {
    let entry = |&(title, credit, behaviour, _): &(&str, &str, Behaviour, _)| ListedPattern {
        name: key(title),
        credit: credit.into(),
        description: behaviour.describe(),
    };
    CLASSICS.iter().map(entry).collect()
}

/// A classic, centred on the origin.
pub fn classic(name: &str) -> Option<Pattern> {
    let wanted = key(name);
    let &(title, credit, behaviour, rle) = CLASSICS.iter().find(|(title, ..)| key(title) == wanted)?;
    let cells = format::read(format!("{rle}!").as_bytes()).expect("a test reads every classic").cells;
    let bounds = cells.bounds()?;
    let centre = |first: i64, length: u64| -first - length as i64 / 2;
    let mut pattern =
        Pattern::new(cells.translated(centre(bounds.left, bounds.width()), centre(bounds.top, bounds.height())).ok()?);
    pattern.name = Some(title.into());
    pattern.author = Some(credit.into());
    pattern.comments = vec![behaviour.describe()];
    Some(pattern)
}

#[cfg(test)]
mod tests {
    use corelife_life::{Cells, Options, Universe};

    use super::*;

    /// The cells at `count` generations in a row, from `first`.
    fn generations(title: &str, first: u32, count: u32) -> Vec<Cells> {
        let mut universe = Universe::new(&classic(title).unwrap(), &Options::default()).unwrap();
        let strides = std::iter::once(first).chain(std::iter::repeat(1)).take(count as usize);
        strides.map(|stride| universe.advance(stride.into()).and_then(|()| universe.cells()).unwrap()).collect()
    }

    fn assert_repeats(title: &str, period: u32, (east, south): (i64, i64)) {
        let phases = generations(title, 0, period + 1);
        let moved = phases[0].translated(east, south).unwrap();
        assert_eq!(phases[1..].iter().position(|phase| *phase == moved), Some(period as usize - 1), "{title}");
    }

    #[test]
    fn each_classic_has_the_period_speed_or_lifespan_that_it_claims() {
        assert!(CLASSICS.len() >= 30);
        for &(title, _, behaviour, _) in CLASSICS {
            match behaviour {
                StillLife => assert_repeats(title, 1, (0, 0)),
                Oscillator { period } => assert_repeats(title, period, (0, 0)),
                Spaceship { period, moves } => assert_repeats(title, period, moves),
                Gun { period } => {
                    let phases = generations(title, 10 * period, period + 1);
                    let first = &phases[0];
                    let last = &phases[period as usize];
                    assert!(first.difference(last).is_empty() && last.difference(first).population() == 5, "{title}");
                }
                Methuselah { lifespan, population } => {
                    let populations: Vec<u128> =
                        generations(title, lifespan - 1, 200).iter().map(Cells::population).collect();
                    assert_eq!(populations[1], population.into(), "{title}");
                    assert_ne!(populations[0], populations[2], "{title} settles sooner");
                    assert!(populations[1..].windows(3).all(|three| three[0] == three[2]), "{title} settles later");
                }
            }
        }
    }
}
