//! Rules beyond B/S, grids beyond the torus, births and threads.

use corelife_life::format::parse_rule;
use corelife_life::{Cells, EngineKind, LifeError, Options, Pattern, Rule, Space, Universe};
use proptest::prelude::*;

use crate::naive::{self, patches, rules};

fn start(cells: Cells, rule: Rule, space: Space, set: impl Fn(&mut Options)) -> Result<Universe, LifeError> {
    let mut pattern = Pattern::new(cells);
    let mut options = Options::default();
    pattern.rule = rule;
    pattern.space = space;
    pattern.generation = 7;
    set(&mut options);
    Universe::new(&pattern, &options)
}

fn grid(text: &str) -> Space {
    parse_rule(&format!("Life:{text}")).unwrap().1.unwrap()
}

fn grids() -> impl Strategy<Value = Space> {
    let side = || prop_oneof![1..9_u32, 62..67_u32, 127..131_u32, Just(400)];
    (side(), side(), -3..4, 0..9_usize).prop_map(|(w, h, shift, kind)| {
        let texts = format!(
            "P{w},{h} T{w}{shift:+},{h} T{w},{h}{shift:+} K{w}*,{h} K{w},{h}* K{w}*+1,{h} K{w},{h}*+1 C{w},{h} S{w}"
        );
        grid(texts.split(' ').nth(kind).unwrap())
    })
}

fn sorted_births(universe: &Universe) -> Vec<(i64, i64, u128)> {
    let mut births = universe.births().unwrap();
    births.sort_unstable();
    births
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_rule_and_a_grid_read_back_as_they_print(rule in rules(), space in grids()) {
        prop_assert_eq!(parse_rule(&format!("{rule}{}", space.suffix())).unwrap(), (rule, Some(space)));
    }

    #[test]
    fn engines_agree_on_every_grid_and_on_births(
        alive in patches(9), rule in rules(), space in prop_oneof![4 => grids(), 1 => Just(Space::PLANE)], strides in [0..9_u128, 0..9],
    ) {
        // The patches lie round the corners.
        let (left, top) = space.top_left();
        let cells: Cells = alive.iter().map(|(x, y)| space.wrap(left + x, top + y)).collect();
        let [mut dense, mut list] = [EngineKind::Dense, EngineKind::ChangeList]
            .map(|engine| start(cells.clone(), rule, space, |options| {
                options.engine = Some(engine);
                options.births = true;
            }).unwrap());
        for stride in strides {
            dense.advance(stride).and(list.advance(stride)).unwrap();
            prop_assert_eq!(dense.cells().unwrap(), list.cells().unwrap());
            prop_assert_eq!(sorted_births(&dense), sorted_births(&list));
            prop_assert_eq!(sorted_births(&dense).len() as u128, dense.population());
        }
    }
}

#[test]
fn a_still_life_keeps_its_birth_for_any_time() {
    for engine in [None, Some(EngineKind::ChangeList)] {
        let cells = [(0, 0), (1, 0), (0, 1)].into_iter().collect();
        let mut universe = start(cells, Rule::CONWAY, Space::PLANE, |options| {
            options.engine = engine;
            options.births = true;
        })
        .unwrap();
        universe.advance(1 << 100).unwrap();
        assert_eq!(sorted_births(&universe), [(0, 0, 7), (0, 1, 7), (1, 0, 7), (1, 1, 8)]);
    }
}

#[test]
fn births_that_would_not_fit_are_refused_before_a_generation_is_run() {
    let blinkers: Cells = (0..300).map(|n| (n / 3 * 64 + n % 3, 0)).collect();
    let run = |generations| {
        let limit = |options: &mut Options| {
            options.births = true;
            options.memory_limit = 1 << 20;
        };
        start(blinkers.clone(), Rule::CONWAY, Space::PLANE, limit).unwrap().advance(generations)
    };
    assert_eq!(run(100), Ok(()));
    assert!(matches!(run(1 << 60), Err(LifeError::OutOfMemory { .. })));
}

#[test]
fn cells_past_an_edge_that_does_not_wrap_plainly_are_refused() {
    let refusal = start([(3, 0)].into_iter().collect(), Rule::CONWAY, grid("P6,6"), |_| ()).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "the pattern lies past an edge of a bounded plane of 6 × 6, whose top left is (-3, -3)"
    );
}

#[test]
fn threads_change_nothing() {
    let space = Space::torus(3001, 2111);
    // A stripe across every slab, over the top and bottom edges.
    let stripe: naive::Places =
        (0..60_020_i64).filter(|n| n * n % 16_001 % 2 == 0).map(|n| space.wrap(n % 3001, 1045 + n / 3001)).collect();
    for rule in ["Life", "B02-a/S12"] {
        let [one, three] = [1, 3].map(|threads| {
            let set = |options: &mut Options| options.threads = Some(threads);
            let mut universe = start(naive::cells(&stripe), parse_rule(rule).unwrap().0, space, set).unwrap();
            [33, 70].into_iter().for_each(|stride| universe.advance(stride).unwrap());
            assert_eq!(universe.engine(), EngineKind::Dense);
            universe.cells().unwrap()
        });
        assert!(one.population() > 1000 && one == three, "{rule}");
    }
}
