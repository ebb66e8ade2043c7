//! Limits for authors, fresh seeds, dry runs, verifying and founding.

use std::collections::BTreeSet;
use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::api::with_hill;
use super::server::eventually;
use super::{QUICK, column, contents, folder};
use crate::harness::{Folder, IMP, assert_has};

fn edit(folder: &Folder, hill: &str, statements: &str) {
    Connection::open(folder.path(hill)).unwrap().execute_batch(statements).unwrap();
}

#[test]
fn past_the_limit_an_entry_replaces_one_of_its_authors_own() {
    let folder = with_hill("imp dwarf paper 1.cl --per-author 2");
    folder.run("hill challenge h 4.cl 6.cl --author Ann").ok();
    assert_has(&folder.run("hill challenge h 5.cl --author ann").ok(), "in place of its author's Lasts 4.");
    let worse = folder.run("hill challenge h 2.cl --author A.N.N. --json").json();
    assert_eq!([&worse["entered"], &worse["author_limit"]], [false, true]);
    let hill = contents(&folder, "h");
    assert_eq!(
        column(&hill["history"], "pushed_off_by"),
        json!([null, null, null, null, "Lasts 5", null, null, "Lasts 2"])
    );
    folder.run("hill verify h").ok();
}

#[test]
fn a_withdrawn_warrior_takes_its_points_and_keeps_its_age() {
    let folder = with_hill("2.cl 9.cl 4.cl --places 3");
    assert_has(&folder.run("hill remove h 2").ok(), "Lasts 9 is removed at age 1.");
    folder.run("hill remove h 2").fails(1, "Lasts 9 is not on the hill");
    folder.run("hill remove h 9").fails(1, "has no warrior called `9`");
    assert_eq!(folder.run("hill challenge h 1.cl --json").json()["pushed_off"], Value::Null);
    let hill = contents(&folder, "h");
    assert_eq!(column(&hill["standings"], "score"), json!([300.0, 150.0, 0.0]));
    assert_eq!(column(&hill["history"], "age"), json!([3, 1, 1, 0]));
    assert_eq!(column(&hill["history"], "withdrawal"), json!([null, "removed", null, null]));
    assert_has(&folder.run("hill verify h").ok(), "Fought 5 pairs of 4 warriors again.");
}

#[test]
fn a_dry_run_says_what_the_challenge_will_and_changes_nothing() {
    let folder = with_hill("1.cl dwarf paper --places 3");
    let before = fs::read(folder.path("h")).unwrap();
    let tried = folder.run("hill challenge h gardener 1.cl paper --dry-run --json").ok();
    assert_has(&folder.run("hill challenge h gardener --dry-run").ok(), "This was a dry run");
    assert!(fs::read(folder.path("h")).unwrap() == before);
    assert_has(&tried, "Lasts 1 #2");
    assert_eq!(tried, folder.run("hill challenge h gardener 1.cl paper --json").ok());
}

#[test]
fn fresh_seeds_differ_and_verify_finds_whatever_was_changed() {
    let folder = folder();
    folder.run("hill new h --fresh-seeds --seed 1").fails(2, "cannot be used with");
    folder.run("hill new h 1.cl dwarf paper 2.cl --places 3 --fresh-seeds --rounds 4 --ticks 200 --size 48").ok();
    let hill = contents(&folder, "h");
    let seeds: BTreeSet<_> =
        hill["pairs"].as_array().unwrap().iter().map(|pair| pair["seed"].as_u64().unwrap()).collect();
    assert_eq!(seeds.len(), 2, "one for each challenge");
    assert_eq!(folder.run("hill verify h --json").json(), json!({ "warriors": 4, "pairs": 6, "differences": [] }));
    assert_eq!(folder.run("hill verify h --standings --json").json()["pairs"], 3);

    for (change, report) in [
        (
            "UPDATE pairs SET wins = 3, ties = 1 WHERE challenger = 2",
            "Dwarf: against Lasts 1 it won 4, tied 0, lost 0, but",
        ),
        ("DELETE FROM pairs WHERE challenger = 2", "but the hill says nothing"),
        (
            "UPDATE warriors SET source = 'nop' WHERE number = 2",
            "Dwarf: its source does not give the program that fought",
        ),
        (
            "UPDATE warriors SET entry_rank = 2 WHERE number = 2",
            "its results give rank 1 with 300.0, but the hill says rank 2",
        ),
        ("UPDATE warriors SET seed = NULL WHERE number = 4", "its seed was not chosen by the hill's rule"),
        ("UPDATE warriors SET pushed_off_by = nullif(4 * (number = 2), 0)", "Lasts 1 should have left, but Dwarf did"),
    ] {
        fs::copy(folder.path("h"), folder.path("changed")).unwrap();
        edit(&folder, "changed", change);
        let run = folder.run("hill verify changed");
        run.fails(1, "changed has ");
        assert_has(&run.stdout, report);
    }
    edit(&folder, "h", "UPDATE warriors SET source = 'nop' WHERE number = 2");
    folder.run("hill challenge h imp").fails(1, "the source of Dwarf does not give the program that fought");
}

#[test]
fn a_source_is_assembled_with_the_hills_settings_and_stored_with_its_values() {
    let folder = with_hill("5.cl");
    folder.write("fit.cl", ".assert WIDTH == 48\n.const N 2\nN * nop -> E | jmp ^(0,14)\n");
    assert_eq!(folder.run("hill challenge h fit.cl -D N=7 --json").json()["rank"], 1);
    assert_eq!(folder.run("hill challenge h 6.cl --json").json()["rank"], 2);
    folder.run("hill verify h").ok();
    folder.run("hill new wide fit.cl --size 64").fails(1, "fit.cl does not assemble");
}

#[test]
fn an_exported_warrior_keeps_the_name_that_its_file_gave_it() {
    let folder = Folder::with(&[("mine.cl", IMP)]);
    folder.run(&format!("hill new h mine.cl dwarf {QUICK}")).ok();
    // As the first release left it.
    fs::create_dir_all(folder.path("site/warriors")).unwrap();
    folder.write("site/warriors/0001-mine.cl", IMP);
    folder.run("hill export h site").ok();
    assert_eq!(folder.read("site/warriors/0001-mine.cl"), format!(".name mine\n{IMP}"));
    assert_has(&folder.run("hill challenge h site/warriors/0001-mine.cl").ok(), "mine is on the hill already");
    folder.run(&format!("hill new again site/warriors mine.cl {QUICK}")).ok();
    assert_eq!(contents(&folder, "again"), contents(&folder, "h"));
}

#[test]
fn a_stopped_founding_keeps_what_it_has_and_the_same_command_goes_on() {
    let folder = folder();
    // Founders are saved every second. Each of these takes a small part of one, and all of them take minutes.
    // They all tie, so the third never gets on, and fights each time.
    ["still.cl", "also.cl", "last.cl"].iter().for_each(|name| folder.write(name, "jmp ^(0,0)"));
    let founders = format!("still.cl also.cl {}", "last.cl ".repeat(2000));
    let command =
        |ticks| format!("hill new h {founders} --places 2 --rounds 1 --no-life --size 32 --jobs 1 --ticks {ticks}");
    let mut founding = folder.command(&command(10_000_000)).spawn().unwrap();
    let saved = || serde_json::from_str::<Value>(&folder.run("hill show h --json").stdout).ok()?["challenges"].as_u64();
    eventually(|| saved().filter(|&count| count > 0));
    founding.kill().unwrap();
    founding.wait().unwrap();
    let done = saved().unwrap();

    folder.run(&command(9)).fails(1, "it exists already");
    edit(&folder, "h", "UPDATE hill SET settings = json_set(settings, '$.ticks', 9)");
    folder.run(&command(9).replace("also.cl", "imp")).fails(1, "it exists already");
    assert_has(&folder.run(&command(9)).stderr, &format!("Going on after {done} of the 2002 first challengers."));
    assert_eq!(saved(), Some(2002));
    folder.run(&command(9)).fails(1, "it exists already");
}
