//! `corelife tune`.

use serde_json::json;

use crate::harness::{Folder, assert_has};

/// Its bombs fall on a line, which is the longer the fewer factors the step shares with the field's side.
const BOMBER: &str = "; A bomber.\r\n.const STEP  2*12 in 1..47 ; east\r\n.const DROP 0+0 in 0..0\r\n\
                      add (STEP,DROP) ^(p) -> E | move (0,0) @(^p) -> W | p: data (0,14)\r\n";
/// It takes ten squares, and then rests.
const RIVAL: &str =
    "a: move (0,0) @(^>p,p) -> E | jmpxn ^(a) (^<n,n) -> E | jmp ^(0,0) | p: data (0,14) | n: data (10,0)";
const TERMS: &str = "--against rival.cl --size 48 --ticks 80 --no-life --seed 1";

fn folder() -> Folder {
    Folder::with(&[("bomber.cl", BOMBER), ("rival.cl", RIVAL)])
}

#[test]
fn it_finds_a_gain_that_a_score_confirms_and_changes_only_the_number() {
    let folder = folder();
    let tuned = folder.run(&format!("tune bomber.cl {TERMS} --battles 1500 --rounds 50 -o tuned.cl --json")).json();
    assert!(tuned["before"].as_f64() < Some(60.0) && tuned["after"].as_f64() > Some(240.0), "{tuned}");
    assert!(tuned["gain"]["is_real"] == true && tuned["battles"].as_u64() <= Some(1500), "{tuned}");
    assert_eq!(folder.read("tuned.cl"), BOMBER.replace("2*12", &tuned["constants"]["STEP"].to_string()));

    let terms = TERMS.replace("--seed 1", &format!("--seed {}", tuned["fresh_seed"]));
    let scores = folder.run(&format!("score bomber.cl tuned.cl {terms} --rounds 50 --json")).json();
    assert_eq!([&scores["warriors"][0]["score"], &scores["warriors"][1]["score"]], [&tuned["before"], &tuned["after"]]);
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let folder = folder();
    let tune = |jobs| folder.run(&format!("tune bomber.cl {TERMS} --battles 700 --rounds 9 --jobs {jobs}")).ok();
    assert_eq!(tune(1), tune(3));
}

#[test]
fn a_constant_that_does_not_matter_gives_no_real_gain() {
    let folder = folder();
    let source = ".const MARK 5 in -9223372036854775807..9223372036854775807\njmp ^(0,0) | data (MARK,0)\n";
    folder.write("mine.cl", source);
    assert_has(&folder.run(&format!("tune mine.cl {TERMS} --battles 300 --rounds 20 -o mine.cl")).ok(), "no real gain");
    assert_eq!(folder.read("mine.cl"), source);
}

#[test]
fn values_that_fail_an_assertion_or_were_given_are_not_searched() {
    let folder = folder();
    folder.write(
        "odd.cl",
        BOMBER.replace("; A bomber.", ".assert 1").replace("in 0..0", "in 0..9\r\n.assert STEP > 23 && STEP < 26"),
    );
    let tuned = folder.run(&format!("tune odd.cl {TERMS} -D DROP=0 --battles 100000 --rounds 20 --json")).json();
    assert_eq!(tuned["constants"], json!({"STEP": 25}));
    assert!(tuned["battles"].as_u64() < Some(10_000), "there was nothing left to try: {tuned}");
}

#[test]
fn what_cannot_work_is_refused_before_the_search() {
    let folder = folder();
    folder.run("tune rival.cl").fails(1, "cannot tune rival.cl: it has no constant to tune");
    folder.run("tune bomber.cl -D STEP=1 -D DROP=0").fails(1, "leaves nothing to search");
    folder.run("tune bomber.cl -o nowhere/tuned.cl").fails(1, "there is no folder nowhere");
    folder.run("tune bomber.cl --seconds 1 --battles 1").fails(2, "cannot be used with");
}
