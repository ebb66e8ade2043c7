//! What the `corelife` crate offers as a library.

use corelife::assembler::Warrior;
use corelife::league::tournament::Tournament;
use corelife::league::{Match, Workers, score};
use corelife::vm::Settings;

use crate::harness::Folder;

#[test]
fn the_released_items_keep_their_types() {
    let built_in: fn(&str) -> Option<Warrior> = corelife::built_in;
    let names: Vec<&'static str> = corelife::built_in_names().collect();
    assert!(names.contains(&"imp") && built_in("IMP").is_some());
    assert_eq!(corelife::life::Cells::default().population(), 0);
}

#[test]
fn a_tournament_and_a_score_are_those_of_the_command_line() {
    let mut settings = Settings::default();
    settings.tick_limit = 200;
    let terms = Match::new(settings, 5, 4);
    let workers = Workers::default();
    let folder = Folder::with(&[]);
    let entrants = ["paper", "dwarf", "gardener"].map(|name| corelife::Entrant::built_in(name).unwrap());
    let run = |command: &str| folder.run(&format!("{command} --ticks 200 --seed 5 --rounds 4 --json"));

    let results = Tournament::new(entrants.to_vec(), &terms).unwrap().run(&workers).unwrap();
    assert_eq!(serde_json::to_string(&results).unwrap() + "\n", run("tournament paper dwarf gardener").ok());
    let scores = score::score(&entrants[..1], &entrants[1..], &terms, &workers).unwrap();
    assert_eq!(run("score paper --against dwarf gardener").json()["warriors"][0]["score"], scores.warriors[0].score);
}
