//! The built-ins of the other games.

use corelife::league::{Match, Workers};
use corelife_vm::{Battle, Event, Preset, Program};

use crate::record::{SITTER, assemble};

fn program(name: &str) -> Program {
    corelife::built_in(name).unwrap().program
}

/// The score of each against the next, and of the last against the first.
fn scores_round(preset: &str, names: [&str; 3]) -> Vec<f64> {
    let [a, b, c] = names.map(program);
    let terms = Match::new(Preset::named(preset).unwrap().settings(), 1, 500);
    let records = terms.fight_pairs(&[[&a, &b], [&b, &c], [&c, &a]], &Workers::default()).unwrap();
    records.iter().map(|record| record.score()).collect()
}

#[test]
fn tiny_and_nano_each_have_three_built_ins_that_form_a_cycle() {
    for (preset, names) in [("tiny", ["rake", "hedge", "sprout"]), ("nano", ["hornet", "nettle", "clover"])] {
        let scores = scores_round(preset, names);
        assert!(scores.iter().all(|&score| score > 150.0), "{preset}: {scores:?}");
    }
}

#[test]
fn near_has_three_built_ins_that_are_level() {
    let scores = scores_round("near", ["tinder", "crofter", "pilgrim"]);
    assert!(scores.iter().all(|score| (135.0..=165.0).contains(score)), "{scores:?}");
}

#[test]
fn archers_gliders_kill_far_beyond_its_reach() {
    let mut settings = Preset::named("near").unwrap().settings();
    let is_killed_at = |x| {
        settings.origins = vec![corelife_vm::Point::new(0, 0), corelife_vm::Point::new(x, 30)];
        settings.tick_limit = 1200;
        let mut battle = Battle::new(&[program("archer"), assemble(SITTER)], &settings, 1).unwrap();
        let mut is_killed = false;
        battle.run_observed(&mut |event| is_killed |= matches!(event, Event::Out { warrior: 1, .. }));
        is_killed
    };
    let lanes = (20..60).map(is_killed_at).filter(|&is_killed| is_killed).count();
    assert!((5..20).contains(&lanes), "{lanes}");
}
