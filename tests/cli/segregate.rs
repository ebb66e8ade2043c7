//! `corelife segregate`.

use crate::harness::{Folder, Run, assert_has};
use crate::pictures::{gif, png};

fn segregate(arguments: &str) -> Run {
    Folder::with(&[]).run(&format!("segregate {arguments}"))
}

#[test]
fn each_way_of_stopping_is_told() {
    for (arguments, words, name) in [
        ("", "Nobody is unhappy after", "settled"),
        ("--shares 0.3,0.7", "Nobody can move after", "stuck"),
        ("--empty 0", "Nobody can move after 0 moves", "stuck"),
        ("--max-moves 10", "The move limit is reached after 10 moves", "limit"),
    ] {
        assert_has(&segregate(&format!("--seed 1 {arguments}")).ok(), words);
        let report = segregate(&format!("--seed 1 --json {arguments}")).json();
        assert_eq!((report["stopped"].as_str(), report["unhappy"] == 0.0), (Some(name), name == "settled"));
    }
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_run() {
    let first = segregate("--groups 8").ok();
    let seed = first.strip_prefix("Seed ").unwrap().split_once(':').unwrap().0;
    assert_eq!(segregate(&format!("--groups 8 --seed {seed}")).ok(), first);
}

#[test]
fn with_no_moves_everybody_is_examined_once() {
    let report = segregate("--size 20x10 --empty 25% --shares 1/3,2/3 --max-moves 0 --json").json();
    assert_eq!([&report["examined"], &report["groups"][0]["agents"], &report["moves"]], [150, 50, 0]);
}

#[test]
fn a_sweep_is_the_single_runs_in_order_on_any_number_of_cores() {
    let sweep = |jobs| segregate(&format!("--sweep 0.1:0.3:0.1,0.6 --seeds 2 --seed 7 --jobs {jobs}")).ok();
    let csv = sweep(1);
    assert_eq!(csv, sweep(3));
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["threshold", "seed", "moves", "likeness", "unhappy", "stopped"]);
    assert_eq!(rows[1..].iter().step_by(2).map(|row| row[0]).collect::<Vec<_>>(), ["0.1", "0.2", "0.3", "0.6"]);
    let single = segregate("--likeness 0.6 --seed 8 --json").json();
    let likeness = format!("{:.6}", single["likeness"].as_f64().unwrap());
    assert_eq!(rows[8][1..4], ["8", &single["moves"].to_string(), &likeness]);
}

#[test]
fn bad_values_are_refused_with_their_range() {
    for (arguments, code, message) in [
        ("--threshold 0.1,0.2,0.3", 1, "3 thresholds for 2 groups"),
        ("--torus --size 2x9", 1, "at least 3"),
        ("--relocate near", 2, "happy, random"),
        ("--threshold 30", 2, "from 0 to 1"),
        ("--empty -0.1", 2, "from 0 to 1"),
        ("--size 1x40", 2, "from 2 to 4096"),
        ("--groups 9", 2, "from 2 to 8"),
        ("--sweep 0:1:0", 2, "FROM:TO:STEP"),
        ("--sweep 0:1:0.000000001", 2, "from 1 to 1001"),
        ("--seeds 3", 2, "--sweep"),
        ("--shares 1", 1, "2 to 8 groups, not 1"),
        ("--shares 0.3,0.07", 1, "add up to 1, not 0.37"),
        ("--empty 1", 1, "group 1 would have no agents"),
        ("--png a --gif a", 1, "both name"),
    ] {
        segregate(arguments).fails(code, message);
    }
}

#[test]
fn pictures_show_every_agent_and_the_gif_ends_on_the_png() {
    let folder = Folder::with(&[]);
    folder.run("segregate --shares 0.3,0.7 --seed 1 --png end.png --gif run.gif").ok();
    let (width, still) = png(&folder, "end.png");
    let (delays, last) = gif(&folder, "run.gif");
    let middles = |pixels: &[[u8; 3]]| -> Vec<_> {
        (0..1600).map(|at| pixels[(25 + at / 40 * 18) * width + 25 + at % 40 * 18]).collect()
    };
    let count = |colour| middles(&still).into_iter().filter(|&pixel| pixel == colour).count();
    assert_eq!([[46, 164, 255], [238, 176, 0], [16, 20, 30]].map(count), [432, 1008, 160]);
    assert_eq!(middles(&last), middles(&still));
    assert!((50..=101).contains(&delays.len()) && delays.last() == Some(&300));
}

#[test]
fn the_two_rules_give_opposite_answers_and_each_is_named() {
    for (rule, words, likeness) in
        [("happy", "only where they would be happy", 0.5..0.6), ("random", "to any empty square", 0.98..1.0)]
    {
        let flags = format!("--threshold 0.7 --seed 1 --relocate {rule}");
        assert_has(&segregate(&flags).ok(), words);
        let report = segregate(&format!("{flags} --json")).json();
        assert!(report["relocate"] == rule && likeness.contains(&report["likeness"].as_f64().unwrap()), "{report}");
    }
    assert_eq!(segregate("--likeness 0.7 --seed 1").ok(), segregate("--threshold 0.7 --seed 1 --relocate happy").ok());
}

#[test]
fn a_town_starts_from_a_file() {
    let folder = Folder::with(&[("town.csv", "0,1,1,-1\n0,1,1,-1\n0,1,1,-1\n"), ("full.txt", "01\n21")]);
    let start = |flags: &str| folder.run(&format!("segregate town.csv --max-moves 0 --json {flags}")).json();
    let ring = start("--torus --threshold 0.5,0.4");
    assert_eq!([&ring["groups"][0]["likeness"], &ring["groups"][0]["unhappy"]], [0.4, 1.0]);
    assert_eq!([&ring["groups"][1]["likeness"], &ring["groups"][1]["unhappy"]], [0.8125, 0.0]);
    assert!(ring["threshold"].is_null() && ring["thresholds"][1] == 0.4);
    assert_ne!(start("")["likeness"], ring["likeness"]);
    assert_has(&folder.run("segregate full.txt").stderr, "has no empty square");
    folder.run("segregate town.csv --size 9").fails(1, "gives every square");
}

#[test]
fn a_link_gives_the_same_run_and_flags_change_it() {
    let flags = "--size 30x20 --shares 1/3,2/3 --threshold 0.5,0.4 --relocate random --torus --max-moves 900 --seed 7";
    let sample = include_str!("../formats/link-v1-town.txt").trim();
    for link in [segregate(&format!("{flags} --link")).ok().trim(), sample] {
        assert_eq!(segregate(link).ok(), segregate(flags).ok());
        assert_eq!(segregate(&format!("{link} --seed 8")).ok(), segregate(&flags.replace("seed 7", "seed 8")).ok());
    }
    Folder::with(&[]).run(&format!("life {sample}")).fails(1, "open it with `corelife segregate`");
    segregate(&sample[..sample.len() - 9]).fails(1, "cut short");
}
