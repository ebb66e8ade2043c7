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
        ("--likeness 30", 2, "from 0 to 1"),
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
