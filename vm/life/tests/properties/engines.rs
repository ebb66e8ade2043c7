use corelife_life::{EngineKind, LifeError, Options, Pattern, Rule, Space, Universe};
use proptest::prelude::*;

use crate::naive::{self, Places, patches, rules};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn start(alive: &Places, rule: Rule, space: Space, engine: Option<EngineKind>) -> Result<Universe, LifeError> {
    let (mut pattern, mut options) = (Pattern::new(naive::cells(alive)), Options::default());
    (pattern.rule, pattern.space, options.engine) = (rule, space, engine);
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
        alive = (0..stride).fold(alive, |alive, _| naive::step(&alive, rule, space));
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
        agree(&alive, rule, Space::PLANE, &strides, &[None, Some(EngineKind::ChangeList)])?;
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
    for engine in [None, Some(EngineKind::ChangeList)] {
        let mut universe = start(&at_the_edge, Rule::CONWAY, Space::PLANE, engine).unwrap();
        assert_eq!(universe.advance(100), Err(LifeError::CoordinateOverflow));
        assert_eq!(universe.cells(), Err(LifeError::CoordinateOverflow));
    }
    let refusal = |space, engine| start(&GLIDER.into(), Rule::CONWAY, space, engine).err().unwrap().to_string();
    assert!(refusal(Space::torus(2, 9), None).contains("3 × 3, which does not fit on a 2 × 9 torus"));
    assert!(refusal(Space::torus(1 << 20, 1 << 20), Some(EngineKind::Dense)).contains("memory limit of 1024 MiB"));
}
