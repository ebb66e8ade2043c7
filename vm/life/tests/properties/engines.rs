use corelife_life::{Cells, EngineKind, LifeError, Options, Pattern, Rule, Space, Universe};
use proptest::prelude::*;

use crate::naive::{self, Places, patches, rules};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const ON_THE_PLANE: [Option<EngineKind>; 4] =
    [None, Some(EngineKind::Dense), Some(EngineKind::HashLife), Some(EngineKind::ChangeList)];

fn start(alive: &Places, rule: Rule, space: Space, engine: Option<EngineKind>) -> Result<Universe, LifeError> {
    let mut pattern = Pattern::new(naive::cells(alive));
    let mut options = Options::default();
    pattern.rule = rule;
    pattern.space = space;
    options.engine = engine;
    Universe::new(&pattern, &options)
}

fn agree(
    alive: &Places,
    rule: Rule,
    space: Space,
    strides: &[u128],
    engines: &[Option<EngineKind>],
) -> Result<(), TestCaseError> {
    let mut alive: Places = alive.iter().map(|&(x, y)| space.wrap(x, y)).collect();
    let mut universes: Vec<_> = engines.iter().map(|&engine| start(&alive, rule, space, engine).unwrap()).collect();
    for &stride in strides {
        let first = universes[0].generation();
        alive = (first..first + stride).fold(alive, |alive, generation| naive::step(&alive, rule, space, generation));
        for universe in &mut universes {
            universe.advance(stride).unwrap();
            prop_assert_eq!(&naive::places(&universe.cells().unwrap()), &alive, "{}", universe.engine());
            prop_assert_eq!(universe.population(), alive.len() as u128);
        }
    }
    Ok(())
}

fn strides() -> impl Strategy<Value = Vec<u128>> {
    prop::collection::vec(0..12_u128, 1..4)
}

fn sides() -> impl Strategy<Value = u32> {
    prop_oneof![1..12_u32, 60..70_u32, 120..140_u32]
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn on_a_torus_every_engine_agrees_with_the_naive_one(alive in patches(70), rule in rules(), width in sides(), height in sides(), strides in strides()) {
        agree(&alive, rule, Space::torus(width, height), &strides, &[None, Some(EngineKind::Dense), Some(EngineKind::ChangeList)])?;
    }

    #[test]
    fn on_a_tube_too(alive in patches(20), rule in rules(), side in sides(), upright: bool, strides in strides()) {
        let space = if upright { Space::torus(side, 0) } else { Space::torus(0, side) };
        agree(&alive, rule, space, &strides, &[None])?;
    }

    #[test]
    fn and_on_the_plane(alive in patches(70), rule in rules(), strides in strides()) {
        agree(&alive, rule, Space::PLANE, &strides, &ON_THE_PLANE)?;
    }
}

#[test]
fn a_glider_goes_round_connells_torus_any_number_of_times() {
    // It moves one square in four generations, and 240 is the least multiple of both sides.
    for (engine, laps) in [(EngineKind::ChangeList, 1), (EngineKind::Dense, 1 << 100)] {
        let mut universe = start(&GLIDER.into(), Rule::CONWAY, Space::torus(80, 48), Some(engine)).unwrap();
        universe.advance(4 * 240 * laps + 4).unwrap();
        assert_eq!(universe.cells().unwrap(), GLIDER.map(|(x, y)| (x + 1, y + 1)).into_iter().collect());
    }
}

#[test]
fn what_cannot_be_held_is_refused() {
    let at_the_edge = GLIDER.map(|(x, y)| (corelife_life::MAX_COORDINATE - 9 + x, y)).into();
    for engine in ON_THE_PLANE {
        let mut universe = start(&at_the_edge, Rule::CONWAY, Space::PLANE, engine).unwrap();
        assert_eq!(universe.advance(100), Err(LifeError::CoordinateOverflow));
        assert_eq!(universe.cells(), Err(LifeError::CoordinateOverflow));
    }
    let refusal = |space, engine| start(&GLIDER.into(), Rule::CONWAY, space, engine).err().unwrap().to_string();
    assert!(refusal(Space::torus(2, 9), None).contains("3 × 3, which does not fit on a torus of 2 × 9"));
    assert!(refusal(Space::torus(1 << 20, 1 << 20), Some(EngineKind::Dense)).contains("memory limit of 1024 MiB"));
}

const GOSPER_GUN: [&str; 9] = [
    "........................O",
    "......................O.O",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO",
    "OO........O...O.OO....O.O",
    "..........O.....O.......O",
    "...........O...O",
    "............OO",
];
const ACORN: [&str; 3] = [".O", "...O", "OO..OOO"];

fn drawn(rows: &[&str]) -> Places {
    (0..).zip(rows).flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y))).collect()
}

fn limited(cells: Cells, engine: Option<EngineKind>, memory_limit: usize) -> Result<Universe, LifeError> {
    let mut options = Options::default();
    options.engine = engine;
    options.memory_limit = memory_limit;
    Universe::new(&Pattern::new(cells), &options)
}

fn after(alive: &Places, engine: Option<EngineKind>, generations: u128) -> Result<Universe, LifeError> {
    let mut universe = start(alive, Rule::CONWAY, Space::PLANE, engine)?;
    universe.advance(generations).map(|()| universe)
}

/// Each count is used several times running, as a window does, so that tiles fall asleep and futures are reused.
fn long_strides(longest: u128) -> impl Strategy<Value = Vec<u128>> {
    prop::collection::vec((prop_oneof![1..10_u128, 1..longest], 1..6_usize), 1..5)
        .prop_map(|runs| runs.into_iter().flat_map(|(stride, times)| vec![stride; times]).collect())
}

fn agree_with_each_other(mut universes: Vec<Universe>, strides: &[u128]) -> Result<(), TestCaseError> {
    for &stride in strides {
        universes.iter_mut().for_each(|universe| universe.advance(stride).unwrap());
        let expected = universes[0].cells().unwrap();
        for universe in &universes[1..] {
            prop_assert_eq!(&universe.cells().unwrap(), &expected, "{}", universe.engine());
            prop_assert_eq!(universe.population(), expected.population());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn long_runs_agree_even_in_little_memory(alive in patches(100), strides in long_strides(1500), limit in 60_000..400_000_usize) {
        let setups = [(Some(EngineKind::Dense), 1 << 30), (Some(EngineKind::HashLife), 1 << 30), (None, 1 << 30), (Some(EngineKind::HashLife), 2 * limit), (None, 2 * limit)];
        agree_with_each_other(setups.map(|(engine, limit)| limited(naive::cells(&alive), engine, limit).unwrap()).into(), &strides)?;
    }

    #[test]
    fn so_do_those_of_other_rules(alive in patches(100), rule in rules(), strides in long_strides(40)) {
        agree_with_each_other(ON_THE_PLANE[..3].iter().map(|&engine| start(&alive, rule, Space::PLANE, engine).unwrap()).collect(), &strides)?;
    }
}

#[test]
fn the_gun_reaches_two_to_the_thirtieth() {
    for engine in [None, Some(EngineKind::HashLife)] {
        let universe = after(&drawn(&GOSPER_GUN), engine, 1 << 30).unwrap();
        assert_eq!((universe.population(), universe.engine()), (178_957_021, EngineKind::HashLife));
    }
}

#[test]
fn a_blinker_reaches_the_last_generation() {
    let level = drawn(&["", "OOO"]);
    let upright = drawn(&[".O", ".O", ".O"]);
    for &engine in &ON_THE_PLANE[..3] {
        for (generations, expected) in [(1 << 100, &level), ((1 << 100) + 1, &upright), (u128::MAX, &upright)] {
            assert_eq!(&naive::places(&after(&level, engine, generations).unwrap().cells().unwrap()), expected);
        }
    }
}

#[test]
fn a_glider_flies_to_the_last_coordinate_and_no_further() {
    let distance = corelife_life::MAX_COORDINATE - 2;
    for engine in [None, Some(EngineKind::HashLife)] {
        let mut universe = after(&GLIDER.into(), engine, 4 * distance as u128).unwrap();
        assert_eq!(universe.cells().unwrap(), GLIDER.map(|(x, y)| (x + distance, y + distance)).into_iter().collect());
        assert_eq!(universe.advance(4), Err(LifeError::CoordinateOverflow));
        assert_eq!(after(&GLIDER.into(), engine, u128::MAX).err(), Some(LifeError::CoordinateOverflow));
    }
}

#[test]
fn opposite_corners_of_the_plane_run_together() {
    let far = corelife_life::MAX_COORDINATE - 20;
    let alive = [-far, far].into_iter().flat_map(|n| GLIDER.map(|(x, y)| (x + n, y + n))).collect();
    agree(&alive, Rule::CONWAY, Space::PLANE, &[1, 30], &ON_THE_PLANE).unwrap();
}

#[test]
fn garbage_is_collected_until_what_is_alive_does_not_fit() {
    let run = |engine, limit| {
        let mut universe = limited(naive::cells(&drawn(&ACORN)), engine, limit)?;
        universe.advance(5206).map(|()| universe.population())
    };
    for engine in [EngineKind::HashLife, EngineKind::Dense] {
        assert_eq!(run(Some(engine), 300_000), Ok(633));
        let refusal = run(Some(engine), 12_000);
        assert!(matches!(refusal, Err(LifeError::OutOfMemory { engine: own, limit: 12_000, .. }) if own == engine));
    }
    // Tiles would not fit in this.
    assert_eq!(run(None, 80_000), Ok(633));
    assert!(matches!(run(None, 12_000), Err(LifeError::OutOfMemory { .. })));
}

#[test]
fn a_huge_regular_pattern_is_never_laid_out_in_tiles() {
    let doubled = |cells: Cells, shift: i64| {
        let row = cells.union(&cells.translated(1 << shift, 0).unwrap());
        row.union(&row.translated(0, 1 << shift).unwrap())
    };
    let fleet = (4..40).fold(GLIDER.into_iter().collect(), doubled);
    let mut universe = limited(fleet.clone(), None, 1 << 30).unwrap();
    (0..400).for_each(|_| universe.advance(1).unwrap());
    assert_eq!(universe.population(), 5 << 72);
    assert_eq!(universe.cells().unwrap(), fleet.translated(100, 100).unwrap());
    assert!(matches!(limited(fleet, Some(EngineKind::Dense), 1 << 30), Err(LifeError::OutOfMemory { .. })));
}

#[test]
fn the_plane_s_engines_refuse_other_spaces() {
    let torus = Space::torus(64, 64);
    let tube = Space::torus(0, 64);
    for (engine, space) in [(EngineKind::HashLife, torus), (EngineKind::HashLife, tube), (EngineKind::Dense, tube)] {
        let refusal = start(&GLIDER.into(), Rule::CONWAY, space, Some(engine)).err();
        assert!(
            matches!(refusal, Some(LifeError::WrongSpace { engine: a, space: b, .. }) if (a, b) == (engine, space))
        );
    }
}

#[test]
fn chaos_goes_back_to_tiles_after_hashlife_has_had_its_trial() {
    let exploding = Rule::from_masks(0b11000, 0b11000).unwrap();
    let alive = (0..1600).filter(|n| n * n % 1601 % 2 == 0).map(|n| (n % 40, n / 40)).collect();
    let [mut chosen, mut tiles] =
        [None, Some(EngineKind::Dense)].map(|engine| start(&alive, exploding, Space::PLANE, engine).unwrap());
    let mut turns = vec![];
    for _ in 0..3000 {
        chosen.advance(1).unwrap();
        turns.push(chosen.engine());
    }
    tiles.advance(3000).unwrap();
    assert_eq!(chosen.cells(), tiles.cells());
    turns.dedup();
    assert!(turns.windows(2).any(|pair| pair == [EngineKind::HashLife, EngineKind::Dense]), "{turns:?}");
}

#[test]
fn sparse_patterns_of_other_rules_agree_over_long_runs() {
    let soup = (0..400).filter(|n| n * n % 401 % 2 == 0).map(|n| (n % 20, n / 20)).collect();
    for rule in ["B3/S2-i34q", "B2-a/S12", "B2/S34H", "B013568/S01", "B0123-a478/S01234678"] {
        let rule = corelife_life::format::parse_rule(rule).unwrap().0;
        let universes = ON_THE_PLANE.map(|engine| start(&soup, rule, Space::PLANE, engine).unwrap());
        agree_with_each_other(universes.into(), &[1, 1, 1, 7, 7, 7, 64, 101, 101, 16, 16]).unwrap();
    }
}
