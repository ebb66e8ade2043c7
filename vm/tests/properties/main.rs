//! What holds of every battle, tried on random programs and settings. The seed is fixed, so every run is the same.

mod generators;
mod rewrites;
mod totals;

use std::collections::BTreeSet;

use corelife_vm::{Battle, BirthEffect, Colour, Event, WriteOutcome};
use generators::setup;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

fn config() -> ProptestConfig {
    ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..ProptestConfig::default() }
}

/// Each square's owner and shield, in reading order.
fn holdings(battle: &Battle) -> Vec<(Option<usize>, bool)> {
    let field = battle.field();
    field.size().points().map(|at| (field.owner(at), field.is_shielded(at))).collect()
}

fn events_of(mut battle: Battle) -> Vec<Event> {
    let mut events = Vec::new();
    battle.run_observed(&mut |event| events.push(event));
    events
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn areas_equal_a_recount(setup in setup()) {
        let mut battle = setup.battle();
        while !battle.is_over() {
            battle.step_tick(&mut ());
            let mut recount = vec![0; battle.warriors().len()];
            holdings(&battle).into_iter().filter_map(|(owner, _)| owner).for_each(|owner| recount[owner] += 1);
            prop_assert_eq!(battle.warriors().map(|status| status.area).collect::<Vec<_>>(), recount);
        }
    }

    #[test]
    fn every_way_of_running_agrees(setup in setup(), pause in 0..200u32) {
        let mut whole = setup.battle();
        let outcome = whole.run();

        let mut plain = setup.battle();
        prop_assert_eq!(&plain.run_plainly(), &outcome);

        let mut by_tick = setup.battle();
        (0..outcome.ticks).for_each(|_| by_tick.step_tick(&mut |_| {}));

        let mut by_instruction = setup.battle();
        (0..pause).for_each(|_| by_instruction.step_instruction(&mut ()));
        let mut clone = by_instruction.clone();
        clone.run();
        (pause.into()..outcome.instructions).for_each(|_| by_instruction.step_instruction(&mut ()));

        for (way, battle) in [("plainly", plain), ("by tick", by_tick), ("by instruction", by_instruction), ("cloned", clone)] {
            prop_assert!(battle == whole, "running {} gives another battle", way);
        }
    }

    #[test]
    fn a_reloaded_battle_is_a_new_one(setup in setup()) {
        let mut reloaded = setup.battle_after_another();
        let mut new = setup.battle();
        prop_assert!(reloaded == new);
        prop_assert_eq!(reloaded.run(), new.run());
        prop_assert!(reloaded == new);
    }

    #[test]
    fn any_slicing_gives_the_plain_battle(
        setup in setup(),
        slices in prop::collection::vec((0..12u32, prop_oneof![Just(0), 0..40u32]), 1..20),
    ) {
        let mut sliced = setup.battle();
        let mut plain = setup.battle();
        for (ticks, instructions) in slices {
            sliced.run_ticks(ticks);
            (0..ticks).for_each(|_| plain.step_tick(&mut ()));
            prop_assert!(sliced == plain, "they differ after tick {}", plain.ticks());

            // Watching between slices shows every event, and may leave a tick half run.
            let mut seen = Vec::new();
            let mut expected = Vec::new();
            for _ in 0..instructions {
                sliced.step_instruction(&mut |event| seen.push(event));
                plain.step_instruction(&mut |event| expected.push(event));
            }
            prop_assert_eq!(seen, expected);
        }
        sliced.run_ticks(u32::MAX);
        prop_assert_eq!(sliced.outcome(), Some(plain.run_plainly()));
        prop_assert!(sliced == plain);
    }

    #[test]
    fn events_rebuild_owners_and_shields(setup in setup()) {
        let mut battle = setup.battle();
        let size = battle.field().size();
        let mut rebuilt = holdings(&battle);
        battle.run_observed(&mut |event| match event {
            Event::Write { warrior, at, outcome, .. } if outcome.succeeded() => rebuilt[size.index(at)].0 = Some(warrior),
            Event::Shielded { at, .. } => rebuilt[size.index(at)].1 = true,
            Event::Write { at, outcome: WriteOutcome::Shield, .. }
            | Event::Birth { at, effect: BirthEffect::BrokeShield, .. } => rebuilt[size.index(at)].1 = false,
            Event::Birth { at, colour, effect: BirthEffect::Cleared, .. } => {
                rebuilt[size.index(at)].0 = if let Colour::Warrior(owner) = colour { Some(owner) } else { None };
            }
            _ => {}
        });
        prop_assert!(rebuilt == holdings(&battle));
    }

    #[test]
    fn threads_are_distinct_and_within_the_limit_and_the_area(setup in setup()) {
        let mut battle = setup.battle();
        while !battle.is_over() {
            battle.step_tick(&mut ());
            for (warrior, status) in battle.warriors().enumerate() {
                prop_assert_eq!(battle.threads(warrior).collect::<BTreeSet<_>>().len(), status.threads as usize);
                prop_assert!(status.threads <= status.area.min(battle.settings().thread_limit.into()));
                prop_assert_eq!(status.threads == 0, status.exit.is_some());
            }
        }
    }

    #[test]
    fn the_next_thread_is_the_one_that_runs(setup in setup()) {
        let mut battle = setup.battle();
        while let Some(announced) = battle.next_thread() {
            let mut ran = Vec::new();
            let ticks = battle.ticks();
            battle.step_instruction(&mut |event| {
                if let Event::Run { warrior, at, .. } = event {
                    ran.push((warrior, at));
                }
            });
            prop_assert_eq!(ran, [announced]);
            prop_assert_eq!(battle.is_mid_tick(), battle.ticks() == ticks);
        }
    }
}

/// The properties would prove little if random warriors died before they met.
#[test]
fn random_battles_reach_the_rarer_rules() {
    let mut runner = TestRunner::new(config());
    let events: Vec<_> = (0..config().cases)
        .flat_map(|_| events_of(setup().new_tree(&mut runner).unwrap().current().battle()))
        .collect();
    macro_rules! assert_seen {
        ($($pattern:pat),+ $(,)?) => {
            $(assert!(events.iter().any(|event| matches!(event, $pattern)), "no {}", stringify!($pattern));)+
        };
    }
    assert_seen!(
        Event::OutOfReach { write: Some(_), .. },
        Event::OutOfReach { write: None, .. },
        Event::Write { outcome: WriteOutcome::WonDice(_), .. },
        Event::Write { outcome: WriteOutcome::LostDice(_), .. },
        Event::Write { outcome: WriteOutcome::Shield, .. },
        Event::Birth { effect: BirthEffect::BrokeShield, .. },
        Event::Birth { effect: BirthEffect::Cleared, colour: Colour::Warrior(_), .. },
        Event::Birth { effect: BirthEffect::Cleared, colour: Colour::Wild, .. },
        Event::Out { .. },
    );
}
