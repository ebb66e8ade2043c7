//! The census and the search, against published figures and against plain runs.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use corelife_life::census::{self, Census, Ending, Findings, Search};
use corelife_life::{Analyser, Cells, FateKind, Options, Pattern, Space, Universe, format, soup};

const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn read(text: &str) -> Pattern {
    format::read(text.as_bytes()).unwrap()
}

fn census_of(pattern: &Pattern) -> Census {
    Analyser::new(pattern, &Options::default()).census_within(Census::USUAL_GENERATIONS).unwrap()
}

fn in_words(census: &Census) -> String {
    let objects = census.objects.iter().map(|it| format!("{} {}", it.count, it.name.unwrap_or(&it.apgcode)));
    objects.collect::<Vec<_>>().join(", ")
}

fn after(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = Universe::new(pattern, &Options::default()).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern().unwrap()
}

fn placed(parts: &[(&str, i64, i64)]) -> Pattern {
    let cells = parts.iter().map(|&(text, x, y)| read(text).cells.translated(x, y).unwrap());
    Pattern::new(cells.fold(Cells::default(), |all, part| all.union(&part)))
}

fn search(search: &Search, threads: usize) -> Findings {
    let mut options = Options::default();
    options.threads = Some(threads);
    search.run(&options, &|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    for (text, generation, population) in [
        ("b2o$2o$bo!", 1103, 116),
        ("bo$3bo$2o2b3o!", 5206, 633),
        ("o3b3o$3o2bo$bo!", 17_331, 1744),
        ("6bo$2o$bo3b3o!", 130, 0),
        ("3o$obo$obo!", 173, 55),
        ("#CXRLE Gen=1000\nob2o$3o$bo!", 1148, 28),
        ("x = 0, y = 0\n!", 0, 0),
    ] {
        let census = census_of(&read(text));
        assert_eq!((census.settled_at(), census.population), (Some(generation), population), "{text}");
    }
    let ash = in_words(&census_of(&read("b2o$2o$bo!")));
    assert_eq!(ash, "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship");
}

#[test]
fn objects_count_apart_unless_they_need_each_other() {
    for (text, objects) in [
        ("2ob2o$2ob2o!", "2 block"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "4 block"),
        ("3o$bo!", "4 blinker"),
        ("2o$o2bo$2b2o!", "1 aircraft carrier"),
        ("2o$o$3bo$2b2o!", "1 beacon"),
        ("o2bo$4o2$2o$2o!", "1 block on table"),
        ("o2bo$4o2$2o$2o2$2o$2o!", "1 block, 1 block on table"),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", "1 ship-tie"),
    ] {
        assert_eq!(in_words(&census_of(&read(text))), objects, "{text}");
    }
    assert_eq!(in_words(&census_of(&placed(&[("bo$2bo$3o!", 0, 0), ("bo$2bo$3o!", 5, 0)]))), "2 glider");
}

#[test]
fn a_glider_on_its_way_to_a_collision_has_not_settled() {
    let near_miss = census_of(&placed(&[("bo$2bo$3o!", 0, 0), ("2o$2o!", 2000, 2008)]));
    assert_eq!((near_miss.settled_at(), &*in_words(&near_miss)), (Some(0), "1 block, 1 glider"));
    let hit = census_of(&placed(&[("bo$2bo$3o!", 0, 0), ("2o$2o!", 2000, 2000)]));
    assert!(hit.settled_at() > Some(7900) && !in_words(&hit).contains("glider"), "{hit}");
}

#[test]
fn parts_that_lie_far_apart_are_one_object() {
    let mut pattern = placed(&[(GOSPER_GUN, 0, 0), ("2o$obo$2bo$2b2o!", 54, 40), ("3o$o$bo!", -20, -20)]);
    pattern = after(&pattern, 300);
    let census = census_of(&pattern);
    assert_eq!(census.objects.len(), 2, "{census}");
    assert_eq!((census.objects[0].name, &census.objects[1].apgcode[..5]), (Some("glider"), "xp30_"));
}

#[test]
fn growth_is_told_from_a_run_that_is_too_short() {
    assert_eq!(census_of(&read(GOSPER_GUN)).ending, Ending::Growing);
    let explosion = census_of(&read("x = 3, y = 2, rule = Seeds\n2o$2bo$o!"));
    assert!(explosion.ending == Ending::Growing && explosion.generation < 10_000, "{explosion}");
    assert_eq!(census_of(&read("x = 1, y = 1, rule = B1/S012345678:T0,40\no!")).ending, Ending::Growing);
    let acorn = Analyser::new(&read("bo$3bo$2o2b3o!"), &Options::default()).census_within(5000).unwrap();
    assert_eq!((acorn.ending, acorn.generation, acorn.objects), (Ending::Unsettled, 5000, vec![]));
}

/// Whatever the rule and the grid, the objects are all the cells, and each apgcode opens as that object.
#[test]
fn objects_account_for_every_cell_and_open_as_themselves() {
    for rule in
        ["B3/S23", "B36/S23", "tlife", "B2/S34H", "B3/S12", "B01245/S0125", "AntiLife", "Life:T30,24", "Life:K30*,24"]
    {
        let (own_rule, space) = format::parse_rule(rule).unwrap();
        let mut apgcodes = BTreeSet::new();
        for seed in 0..12 {
            let mut pattern = Pattern::new(soup(12, 12, 0.5, seed));
            pattern.rule = own_rule;
            pattern.space = space.unwrap_or_default();
            pattern.generation = u128::from(seed % 2);
            let census = Analyser::new(&pattern, &Options::default()).census_within(4000).unwrap();
            let Some(settled_at) = census.settled_at() else { continue };
            let later = after(&pattern, settled_at + 1001);
            let places: Vec<_> =
                census.objects.iter().flat_map(|it| census.places(&it.apgcode, later.generation)).collect();
            assert_eq!(places.len() as u64, census.objects.iter().map(|it| it.count).sum::<u64>());
            if space.is_none() {
                assert!(
                    later.cells.iter().all(|(x, y)| places.iter().any(|place| place.contains(x, y))),
                    "{rule} {seed}"
                );
                assert!(
                    places.iter().all(|&place| later.cells.cropped(place).bounds() == Some(place)),
                    "{rule} {seed}"
                );
            }
            apgcodes.extend(census.objects.into_iter().map(|it| it.apgcode));
        }
        assert!(!apgcodes.is_empty(), "{rule}");
        for apgcode in apgcodes {
            let alone = census_of(&read(&format!("{apgcode}/{own_rule}")));
            assert_eq!((alone.settled_at(), alone.objects.len(), &alone.objects[0].apgcode), (Some(0), 1, &apgcode));
        }
    }
}

#[test]
fn on_a_grid_objects_may_cross_an_edge_or_need_one() {
    let across = read("#CXRLE Pos=9,9\nx = 4, y = 3, rule = Life:T20,20\nb2o$o2bo$b2o!");
    assert_eq!(in_words(&census_of(&across)), "1 beehive");
    assert_eq!(in_words(&census_of(&read("x = 3, y = 3, rule = Life:T20,20\nbo$2bo$3o!"))), "1 glider");
    assert_eq!(in_words(&census_of(&read("x = 8, y = 4, rule = Life:T8,4\n8o2$8o!"))), "1 PATHOLOGICAL");
    assert_eq!(in_words(&census_of(&read("#CXRLE Pos=12,3\nx = 3, y = 3, rule = Life:S30\nbo$2bo$3o!"))), "1 glider");
}

#[test]
fn a_large_spaceship_across_an_edge_is_a_spaceship() {
    let glider = read("bo$2bo$3o!").cells;
    let fleet =
        (0..1600).filter(|&ship| ship != 777).map(|ship| glider.translated(ship % 40 * 6, ship / 40 * 6).unwrap());
    let mut pattern = Pattern::new(fleet.flat_map(|ship| ship.iter().collect::<Vec<_>>()).collect());
    pattern.space = Space::torus(240, 240);
    let fate = Analyser::new(&pattern, &Options::default()).fate_within(100).unwrap().unwrap();
    assert_eq!((fate.kind, fate.period, fate.displacement), (FateKind::Spaceship, 4, (1, 1)));
}

#[test]
fn a_frame_leaves_out_only_ships_that_have_left() {
    let width = |parts: &[(&str, i64, i64)]| census::frame(&placed(parts)).unwrap().width();
    let block = ("2o$2o!", 0, 0);
    assert_eq!(width(&[block, ("bo$2bo$3o!", 100, 100)]), 2);
    assert_eq!(width(&[block, ("bo$2bo$3o!", 10, 10)]), 13);
    assert_eq!(width(&[block, ("bo$2bo$3o!", -100, -100)]), 102);
    assert_eq!(width(&[("3o$o$bo!", 0, 0), ("bo$2bo$3o!", 100, 100)]), 103);
}

#[test]
fn a_search_is_the_sum_of_its_soups_on_any_number_of_threads() {
    let soups = Search::new(70, 5);
    let findings = search(&soups, 1);
    assert_eq!(findings, search(&soups, 3));
    let each: Vec<_> =
        (0..70).map(|soup| 5 + soup * 1_000_003).map(|seed| (seed, census_of(&soups.soup(seed)))).collect();
    for find in &findings.objects {
        let count_in = |census: &Census| census.places(&find.object.apgcode, census.generation).len() as u64;
        assert_eq!(each.iter().map(|(_, census)| count_in(census)).sum::<u64>(), find.object.count);
        assert_eq!(each.iter().find(|(_, census)| count_in(census) > 0).unwrap().0, find.seed);
    }
    let mut lives: Vec<_> = each.iter().map(|(seed, census)| (census.generation, *seed)).collect();
    lives.sort_by_key(|&(generation, _)| std::cmp::Reverse(generation));
    assert!(findings.longest_lived.iter().map(|soup| (soup.settled_at, soup.seed)).eq(lives.into_iter().take(10)));
}

/// Catagolue finds 21.85 objects in a soup. The standard error of 3,000 soups is about 0.45.
#[test]
fn a_search_agrees_with_catagolue() {
    let findings = search(&Search::new(3000, 1), 2);
    let objects: u64 = findings.objects.iter().map(|find| find.object.count).sum();
    assert!((objects as f64 / 3000.0 - 21.85).abs() < 1.0, "{objects}");
    let commonest: Vec<_> = findings.objects.iter().take(7).filter_map(|find| find.object.name).collect();
    assert_eq!(commonest, ["block", "blinker", "beehive", "glider", "loaf", "boat", "ship"]);
}
