//! The strong built-ins: what each does, and the share of the points that the best two take.

use corelife::league::{Match, Record as Results, Workers};
use corelife_vm::{Mnemonic, Point, Settings};

use crate::record::{HOME, Record, built_in, folder, in_plot, load};
use crate::strategies::are_copies_of;

fn has_left_its_plot(record: &Record) -> bool {
    record.threads().iter().all(|&at| !in_plot(HOME, at))
}

#[test]
fn harrow_moves_out_and_sweeps_the_field_without_harming_itself() {
    let record = Record::alone("harrow", 250);
    assert!(has_left_its_plot(&record));
    assert_eq!(record.threads().len(), 60);
    assert!(record.area() > 7500, "{}", record.area());
}

#[test]
fn bastion_moves_out_and_shields_its_guns_but_no_sweeper() {
    let record = Record::alone("bastion", 250);
    let field = record.battle.field();
    let is_sweeper =
        |at: &Point| field.cell(*at).mnemonic() == Mnemonic::Move && field.cell(*at).operands()[0].has_step();
    let (sweepers, others): (Vec<Point>, Vec<Point>) = record.threads().into_iter().partition(is_sweeper);
    assert!(has_left_its_plot(&record));
    assert_eq!((sweepers.len(), others.len()), (36, 24));
    assert!(others.iter().all(|&at| field.is_shielded(at)) && !sweepers.iter().any(|&at| field.is_shielded(at)));
}

#[test]
fn settler_moves_out_and_sows_from_under_shields() {
    let record = Record::alone("settler", 600);
    assert!(has_left_its_plot(&record) && record.threads().len() == 2);
    // The threads enter the ring with half of a T left to sow.
    assert!(are_copies_of(&["ooo", ".o."], &record.seeds()[2..]));
    assert!(record.shields_all_it_runs_after(12));
    assert!(record.area() > 3000, "{}", record.area());
}

#[test]
fn ember_sweeps_first_and_then_only_sows() {
    let early = Record::alone("ember", 25);
    let late = Record::alone("ember", 50);
    assert!(early.threads().len() > 55);
    assert!(has_left_its_plot(&late) && late.threads().len() == 2);
    assert!(late.area() > 2500, "{}", late.area());
    assert!(Record::alone("ember", 600).area() > late.area() + 2000);
}

#[test]
fn harrow_and_ember_take_three_fifths_of_the_points_from_the_champion_blitz_and_tent() {
    let [blitz, tent] = ["blitz", "tent"].map(|name| load(&folder("tests/bench/workloads").join(format!("{name}.cl"))));
    let opponents = [built_in("champion"), blitz, tent];
    for name in ["harrow", "ember"] {
        let program = built_in(name);
        let terms = Match::new(Settings::default(), 2000, 300);
        let records =
            terms.fight_pairs(&opponents.each_ref().map(|opponent| [&program, opponent]), &Workers::default());
        let score = records.unwrap().into_iter().sum::<Results>().score();
        assert!(score >= 0.6 * Results::BEST_SCORE, "{name}: {score}");
    }
}

#[test]
fn plough_sweeps_the_field_from_its_plot_and_from_a_copy() {
    let record = Record::alone("plough", 250);
    let (at_home, away): (Vec<Point>, Vec<Point>) = record.threads().into_iter().partition(|&at| in_plot(HOME, at));
    assert!(!at_home.is_empty() && !away.is_empty() && at_home.len() + away.len() == 64);
    assert!(record.area() > 7000, "{}", record.area());
}

#[test]
fn plough_takes_65_per_cent_of_the_points_from_the_other_strong_warriors() {
    let blitz = load(&folder("tests/bench/workloads").join("blitz.cl"));
    let opponents = [blitz, built_in("lamprey"), built_in("ember"), built_in("harrow"), built_in("champion")];
    let plough = built_in("plough");
    let terms = Match::new(Settings::default(), 2000, 100);
    let records = terms.fight_pairs(&opponents.each_ref().map(|opponent| [&plough, opponent]), &Workers::default());
    let score = records.unwrap().into_iter().sum::<Results>().score();
    assert!(score >= 0.65 * Results::BEST_SCORE, "{score}");
}
