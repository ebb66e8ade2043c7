use std::collections::BTreeMap;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use super::square::EMPTY;
use super::*;

fn fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

fn settings(threshold: &str, shares: &str) -> Settings {
    Settings {
        threshold: fraction(threshold),
        shares: shares.split(',').map(fraction).collect(),
        ..Settings::default()
    }
}

/// A town of two groups from rows of `0`, `1` and `.`.
fn drawn(rows: &[&str], threshold: &str, seed: u64) -> (Town, Settings) {
    let settings = Settings { width: rows[0].len() as u16, height: rows.len() as u16, ..settings(threshold, ".5,.5") };
    let kinds: Vec<u8> = rows.concat().bytes().map(|c| if c == b'.' { EMPTY as u8 } else { c - b'0' }).collect();
    (Town::with_squares(&settings, &kinds, SplitMix64::seed_from_u64(seed)), settings)
}

/// The model by recounting, with each group's threshold in hundredths.
#[derive(Clone)]
struct Naive {
    width: usize,
    groups: Vec<Option<usize>>,
    percents: [usize; MOST_GROUPS],
    is_torus: bool,
}

impl Naive {
    fn of(town: &Town, settings: &Settings) -> Self {
        let squares = (0..settings.height).flat_map(|y| (0..settings.width).map(move |x| town.agent(x, y)));
        Self {
            width: settings.width.into(),
            groups: squares.map(|agent| Some(agent?.group)).collect(),
            percents: std::array::from_fn(|group| settings.threshold_of(group).of_rounded(100) as usize),
            is_torus: settings.is_torus,
        }
    }

    /// The like neighbours of a square, and all of them.
    fn count(&self, at: usize) -> (usize, usize) {
        let apart = |a: usize, b: usize, side: usize| match a.abs_diff(b) {
            gap if self.is_torus => gap.min(side - gap),
            gap => gap,
        };
        let width = self.width;
        let height = self.groups.len() / width;
        let distance = |to: usize| apart(at % width, to % width, width).max(apart(at / width, to / width, height));
        let near: Vec<_> =
            (0..self.groups.len()).filter(|&to| distance(to) == 1).filter_map(|to| self.groups[to]).collect();
        (near.iter().filter(|&&group| Some(group) == self.groups[at]).count(), near.len())
    }

    fn is_happy(&self, at: usize) -> bool {
        let (like, all) = self.count(at);
        like * 100 >= self.percents[self.groups[at].unwrap()] * all.max(1)
    }

    fn agents(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|&at| self.groups[at].is_some())
    }

    fn moved(&self, from: usize, to: usize) -> Self {
        let mut after = self.clone();
        after.groups.swap(from, to);
        after
    }

    fn moves(&self) -> Vec<(usize, usize)> {
        let empties = || (0..self.groups.len()).filter(|&at| self.groups[at].is_none());
        let pairs = self.agents().filter(|&at| !self.is_happy(at)).flat_map(|from| empties().map(move |to| (from, to)));
        let would_be_happy = |&(from, to): &(usize, usize)| {
            let mut imagined = self.clone();
            imagined.groups[to] = self.groups[from];
            imagined.is_happy(to)
        };
        pairs.filter(would_be_happy).collect()
    }
}

#[test]
fn every_move_total_and_ending_agrees_with_a_recount() {
    let mut endings = BTreeMap::new();
    for seed in 0..420 {
        let threshold = |index: usize| Fraction::new([0, 25, 30, 50, 60, 75, 100][index % 7], 100).unwrap();
        let groups = 2 + seed / 60;
        let settings = Settings {
            width: 4 + seed as u16 % 5,
            height: 5 + seed as u16 % 2,
            empty: Fraction::new(seed as u64 % 6, 10).unwrap(),
            shares: Settings::equal_shares(groups),
            threshold: threshold(seed),
            group_thresholds: (seed..seed + groups).map(threshold).filter(|_| seed % 11 < 4).collect(),
            is_torus: seed % 13 < 5,
            move_limit: Some(12),
            ..Settings::default()
        };
        let mut town = Town::new(&settings, seed as u64).unwrap();
        let mut naive = Naive::of(&town, &settings);
        let mut examined = naive.agents().count();
        let stop = loop {
            for ((group, census), size) in town.groups().enumerate().zip(settings.group_sizes().unwrap()) {
                let members = || naive.agents().filter(|&at| naive.groups[at] == Some(group));
                let likeness = |at| (840 * naive.count(at).0 / naive.count(at).1.max(1)) as u64;
                let unhappy = members().filter(|&at| !naive.is_happy(at)).count() as u32;
                assert_eq!(census, Census { agents: size, unhappy, likeness_sum: members().map(likeness).sum() });
            }
            assert_eq!(town.examined(), examined as u64);
            let moves = naive.moves();
            let expected = match moves.is_empty() {
                true if naive.agents().all(|at| naive.is_happy(at)) => Some(Stop::Settled),
                true => Some(Stop::Stuck),
                false => (town.moves() == 12).then_some(Stop::MoveLimit),
            };
            assert_eq!(town.stop(), expected, "seed {seed}");
            if let Some(stop) = expected {
                break stop;
            }
            town.advance(1);
            let after = Naive::of(&town, &settings);
            let made = moves.into_iter().find(|&(from, to)| naive.moved(from, to).groups == after.groups);
            let (from, to) = made.expect("the move is one that the rules allow");
            examined += 1 + naive.count(from).1 + after.count(to).1;
            naive = after;
        };
        *endings.entry(stop.name()).or_insert(0) += 1;
    }
    assert!(endings.len() == 3 && endings.values().all(|&count| count > 10), "{endings:?}");
}

#[test]
fn every_possible_move_is_equally_likely() {
    let rows = ["00.10", "01.0.", ".1101", "10..0"];
    let (town, settings) = drawn(&rows, "0.5", 0);
    let start = Naive::of(&town, &settings);
    let mut counts: BTreeMap<_, i32> =
        start.moves().iter().map(|&(from, to)| (start.moved(from, to).groups, 0)).collect();
    assert!(counts.len() > 10);
    for seed in 0..2000 * counts.len() as u64 {
        let mut town = drawn(&rows, "0.5", seed).0;
        town.advance(1);
        *counts.get_mut(&Naive::of(&town, &settings).groups).unwrap() += 1;
    }
    // Four standard deviations.
    assert!(counts.values().all(|count| (count - 2000).abs() < 180), "{:?}", counts.values());
}

#[test]
fn in_a_random_round_everybody_moves_once_who_began_it_unhappy() {
    for seed in 0..40 {
        let usual = settings("0.6", ".5,.5");
        let settings =
            Settings { width: 7, height: 6, is_torus: seed % 2 == 0, relocation: Relocation::Random, ..usual };
        let mut town = Town::new(&settings, seed).unwrap();
        let mut waiting = Vec::new();
        while town.stop().is_none() && town.moves() < 100 {
            let before = Naive::of(&town, &settings);
            let unhappy: Vec<_> = before.agents().filter(|&at| !before.is_happy(at)).collect();
            assert_eq!(town.census().unhappy as usize, unhappy.len());
            if waiting.is_empty() {
                waiting = unhappy;
            }
            town.advance(1);
            let after = Naive::of(&town, &settings);
            let mover = waiting.iter().position(|&at| after.groups[at].is_none());
            waiting.remove(mover.expect("the mover had yet to move in this round"));
        }
        assert!(town.moves() > 0);
    }
    let full = Settings { empty: fraction("0"), relocation: Relocation::Random, ..Settings::default() };
    assert_eq!(Town::new(&full, 1).unwrap().run(), Stop::Stuck);
}

#[test]
fn a_layout_is_the_start_however_it_is_written() {
    let layout: Layout = "0.1\n110".parse().unwrap();
    for text in ["0,,1\r\n1,1,0\r\n", "0;-1;1;\n;;;\n\n1;1;0;", "[[ 0 -1  1]\n [ 1  1  0]]", "# a\n0e0 -1.0 1.0\n1 1 0"]
    {
        assert_eq!(text.parse(), Ok(layout.clone()), "{text}");
    }
    let mut settings = Settings::default();
    settings.set_layout(layout);
    let town = Town::new(&settings, 1).unwrap();
    assert_eq!(Naive::of(&town, &settings).groups, [Some(0), None, Some(1), Some(1), Some(1), Some(0)]);
    assert_eq!(settings.shares, ["0.4", "0.6"].map(fraction));
    for (text, error) in [
        ("01\n0", LayoutError::Ragged { row: 2, squares: 1, width: 2 }),
        ("01\n08", LayoutError::Square { row: 2, column: 2 }),
        ("0,1\n0.5,1", LayoutError::Square { row: 2, column: 1 }),
        ("12\n.1", LayoutError::MissingGroup(0)),
        ("01", LayoutError::Size { width: 2, height: 1 }),
    ] {
        assert_eq!(text.parse::<Layout>(), Err(error));
    }
}

#[test]
fn a_lone_agent_chases_its_own_company_until_the_move_limit() {
    let mut town = drawn(&["0...", "...1"], "0.3", 0).0;
    assert_eq!((town.run(), town.moves(), town.census().likeness()), (Stop::MoveLimit, 800, 0.0));
}

#[test]
fn thresholds_compare_exactly() {
    let is_happy = |rows: &[&str], threshold| drawn(rows, threshold, 0).0.agent(1, 0).unwrap().happy;
    let three_fifths = ["000", "011"];
    let one_third = ["001", ".1."];
    assert!(is_happy(&three_fifths, "0.6") && !is_happy(&three_fifths, "0.6000000000000000001"));
    assert!(is_happy(&one_third, "1/3") && is_happy(&one_third, "0.333") && !is_happy(&one_third, "0.334"));
}

#[test]
fn twenty_seeds_give_the_known_figures() {
    let mean = |seeds: u32, settings: Settings, figure: fn(Census) -> f64| {
        let runs = (0..seeds.into()).map(|seed| {
            let mut town = Town::new(&settings, seed).unwrap();
            town.run();
            figure(town.census())
        });
        runs.sum::<f64>() / f64::from(seeds)
    };
    for (figure, expected) in [
        (mean(20, settings("0.3", "0.5,0.5"), Census::likeness), 0.73..0.77),
        (mean(20, settings("0.6", "0.5,0.5"), Census::likeness), 0.95..0.975),
        // This mean is near 0.072, and over 20 seeds its standard error is 0.003. More seeds hold it closer.
        (mean(20, settings("0.3", "0.3,0.7"), Census::unhappy), 0.06..0.08),
        (mean(500, settings("0.3", "0.3,0.7"), Census::unhappy), 0.069..0.075),
    ] {
        assert!(expected.contains(&figure), "{figure} is not in {expected:?}");
    }
}

#[test]
fn a_seed_gives_the_same_run_for_ever() {
    let ending = |settings: Settings| {
        let mut town = Town::new(&settings, 1).unwrap();
        (town.run(), town.moves(), town.examined(), town.census().likeness_sum)
    };
    let endings = [settings("0.3", ".5,.5"), settings("0.5", ".2,.3,.5")].map(ending);
    assert_eq!(endings, [(Stop::Settled, 331, 6275, 918_392), (Stop::Stuck, 855, 13_743, 1_019_471)]);
}

#[test]
fn groups_have_exact_sizes() {
    let sizes = |shares| settings("0.3", shares).group_sizes();
    assert_eq!(sizes("0.3,0.7"), Ok(vec![432, 1008]));
    assert_eq!(sizes("0.33,0.33,0.33"), Ok(vec![480; 3]));
    assert_eq!(sizes("1/7,2/7,4/7"), Ok(vec![206, 411, 823]));
    assert_eq!(sizes("1,0"), Err(SettingsError::NoAgents(1)));
    assert_eq!(sizes("1"), Err(SettingsError::Groups(1)));
    assert_eq!(sizes("0.5,0.25"), Err(SettingsError::Shares(0.75)));
    assert_eq!(Settings { height: 0, ..Settings::default() }.group_sizes(), Err(SettingsError::Side(0)));
}

#[test]
fn fractions_read_back_as_they_are_shown() {
    for (text, shown) in
        [(" .30", "0.3"), ("12.5%", "0.125"), ("2/6", "1/3"), ("1.", "1"), ("0", "0"), ("1/20", "0.05")]
    {
        assert_eq!(fraction(text).to_string(), shown);
    }
    assert_eq!(fraction(&fraction("1/11").to_string()), fraction("1/11"));
    for text in ["", ".", "1.01", "-0.1", "NaN", "0/0", "30", ".+3", "0.3.1", &"9".repeat(60)] {
        assert_eq!(text.parse::<Fraction>(), Err(ParseFractionError), "{text}");
    }
}
