//! Rewrites, against those that a battle's events show.

use corelife_vm::{Battle, BirthEffect, Event, Flow, Mnemonic, Point, Target, WriteKind};
use proptest::prelude::*;

use crate::config;
use crate::generators::setup;

type Parts = (Point, Option<usize>, Option<Point>, Mnemonic, Flow);

/// Those of the next tick.
fn rewrites_from_events(battle: &mut Battle) -> Vec<Parts> {
    let size = battle.field().size();
    let mut is_code = Vec::from_iter(size.points().map(|at| battle.field().is_code(at)));
    let mut source = None;
    let mut rewrites = Vec::new();
    battle.step_tick(&mut |event| match event {
        Event::Resolved { operand: 0, target, .. } => {
            source = if let Target::Square(at) = target { Some(at) } else { None };
        }
        Event::Write { warrior, at, kind: WriteKind::Cell | WriteKind::Flow, outcome, cell, .. } => {
            let was_code = std::mem::replace(&mut is_code[size.index(at)], cell.is_code());
            if outcome.succeeded() && (was_code || cell.is_code()) {
                rewrites.push((at, Some(warrior), source, cell.mnemonic(), cell.flow()));
            }
        }
        Event::Birth { at, effect: BirthEffect::Cleared, on_code: true, .. } => {
            rewrites.push((at, None, None, Mnemonic::Data, Flow::NONE));
        }
        _ => {}
    });
    rewrites
}

fn with_births_in_order(mut rewrites: Vec<Parts>) -> Vec<Parts> {
    rewrites.sort_by_key(|&(at, writer, ..)| writer.is_none().then_some(at));
    rewrites
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn both_paths_keep_the_rewrites_that_events_show(setup in setup()) {
        let mut plain = setup.battle();
        plain.keep_rewrites();
        let mut fast = plain.clone();
        while !plain.is_over() {
            let expected = with_births_in_order(rewrites_from_events(&mut plain));
            fast.run_ticks(1);
            for battle in [&mut plain, &mut fast] {
                let kept = battle.take_rewrites().map(|one| (one.at, one.writer, one.source, one.mnemonic, one.flow));
                prop_assert_eq!(&with_births_in_order(kept.collect()), &expected);
            }
        }
    }
}
