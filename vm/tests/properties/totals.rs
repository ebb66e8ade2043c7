//! Totals, against those that a battle's events add up to.

use std::collections::BTreeSet;

use corelife_vm::{Battle, Colour, Event, Fate, Totals, WriteOutcome};
use proptest::prelude::*;

use crate::config;
use crate::generators::setup;

/// One warrior's totals over the rest of a battle that stands between two ticks.
fn totals_from_events(mut battle: Battle, own: usize) -> Totals {
    let threads = |battle: &Battle| battle.threads(own).count() as u64;
    let mut totals = Totals::default();
    totals.threads_started = threads(&battle);
    totals.peak_threads = threads(&battle);
    let mut run = BTreeSet::new();
    let mut written = BTreeSet::new();
    while !battle.is_over() {
        let mut next_threads = 0;
        let mut has_successor = false;
        battle.step_tick(&mut |event| match event {
            Event::Run { warrior, at, .. } if warrior == own => {
                totals.instructions += 1;
                run.insert(at);
                has_successor = false;
            }
            Event::Successor { warrior, fate: Fate::Queued, .. } if warrior == own => {
                totals.threads_started += u64::from(has_successor);
                has_successor = true;
                next_threads += 1;
            }
            Event::Write { warrior, at, outcome, .. } if warrior == own => match outcome {
                WriteOutcome::Shield => totals.writes_shielded += 1,
                WriteOutcome::LostDice(_) => totals.writes_lost += 1,
                _ => {
                    totals.writes_won += 1;
                    written.insert(at);
                }
            },
            Event::OutOfReach { warrior, write: Some(_), .. } if warrior == own => totals.writes_lost += 1,
            Event::Sown { warrior, took: true, .. } if warrior == own => totals.seeds += 1,
            Event::Birth { colour, .. } if colour == Colour::Warrior(own) => totals.births += 1,
            _ => {}
        });
        totals.peak_threads = totals.peak_threads.max(next_threads);
    }
    totals.squares_run = run.len() as u64;
    totals.squares_written = written.len() as u64;
    totals
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_way_of_running_gives_the_totals_of_the_events(
        setup in setup(),
        first_tick in prop_oneof![Just(0), 0..30u32],
        slice in 1..25u32,
    ) {
        let mut start = setup.battle();
        start.run_ticks(first_tick);
        prop_assert_eq!(start.totals(), None);
        let expected = Vec::from_iter((0..start.warriors().len()).map(|own| totals_from_events(start.clone(), own)));

        start.keep_totals();
        let mut plain = start.clone();
        let mut sliced = start.clone();
        let mut fast = start;
        plain.run_plainly();
        prop_assert_eq!(fast.run(), setup.battle().run());
        while !sliced.is_over() {
            sliced.run_ticks(slice);
            sliced.step_instruction(&mut ());
            sliced.keep_totals();
        }
        for (way, battle) in [("plain", plain), ("fast", fast), ("sliced", sliced)] {
            prop_assert_eq!(&battle.totals().unwrap(), &expected, "{}", way);
        }
    }
}
