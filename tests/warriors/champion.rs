//! The champion's plan, and its share of the points.

use corelife_vm::{Battle, Point, Program, Settings};

use crate::record::{AWAY, HOME, Record, built_in, folder, in_plot, load};

const ELEVEN: [&str; 11] =
    ["gardener", "glider", "impgun", "paper", "scanner", "spore", "stone", "tank", "turtle", "vampire", "wiper"];

/// The champion's share of the possible points, in percent.
fn share(opponents: &[Program], rounds: u64) -> u32 {
    let champion = built_in("champion");
    let fight = |opponent, seed| Battle::new(&[&champion, opponent], &Settings::default(), seed).unwrap().run();
    let battles = opponents.iter().flat_map(|opponent| (1..=rounds).map(move |seed| (opponent, seed)));
    let points: Vec<u32> = battles.map(|(opponent, seed)| fight(opponent, seed).points(0)).collect();
    100 * points.iter().sum::<u32>() / (3 * points.len() as u32)
}

#[test]
fn it_finds_a_plot_and_kills_a_shielded_bomber_at_once() {
    let record = Record::of(&[built_in("champion"), built_in("knight")], 100);
    assert!(record.knocked_out_opponent());
    // The plot is under 2% of the field.
    let bombs = record.bombs();
    assert!(bombs.iter().filter(|bomb| in_plot(AWAY, bomb.at)).count() > bombs.len() / 20);
}

#[test]
fn with_nothing_to_find_it_takes_the_field_under_shields() {
    let record = Record::alone("champion", 1000);
    assert!(record.area() > 8500);
    let field = record.battle.field();
    let mut guns_and_guards = (3..=6).flat_map(|y| (0..8).map(move |x| Point::new(HOME.x + x, HOME.y + y)));
    assert!(guns_and_guards.all(|at| field.is_shielded(at)));
}

#[test]
fn it_takes_four_fifths_of_the_points_against_the_eleven() {
    let opponents = ELEVEN.map(|name| load(&folder("tests/battles").join(format!("{name}.cl"))));
    let share = share(&opponents, 20);
    assert!(share >= 80, "{share}%");
}

#[test]
fn nomad_is_a_match_for_it() {
    let share = share(&[built_in("nomad")], 40);
    assert!(share < 67, "{share}%");
}
