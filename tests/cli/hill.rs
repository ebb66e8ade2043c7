//! `corelife hill`.

mod api;
mod fairness;
#[cfg(target_os = "linux")]
mod faults;
mod formats;
mod games;
mod keys;
mod melees;
mod network;
mod pages;
mod relay;
mod rules;
mod seasons;
mod server;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Folder, IMP, Run, assert_has};

const QUICK: &str = "--seed 1 --rounds 4 --ticks 200 --size 48";

/// Each loses at once, later and later, so the order of any hill of them is known.
fn short_lived(ticks: usize) -> String {
    format!(".name Lasts {ticks}\n{ticks} * nop -> E | jmp ^(0,14)\n")
}

fn folder() -> Folder {
    let folder = Folder::with(&[]);
    (1..=9).for_each(|ticks| folder.write(&format!("{ticks}.cl"), short_lived(ticks)));
    folder
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

/// All that a hill holds but the times of day.
fn contents(folder: &Folder, hill: &str) -> Value {
    let mut shown = folder.run(&format!("hill show {hill} --json")).json();
    shown["history"].as_array_mut().unwrap().iter_mut().for_each(|entry| entry["entered_at"] = Value::Null);
    shown
}

fn listing(folder: &Folder, inner: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(inner)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn challengers_are_ranked_aged_and_pushed_off() {
    let folder = folder();
    folder.run(&format!("hill new h 2.cl 4.cl 6.cl --places 3 {QUICK}")).ok();
    let failed = folder.run("hill challenge h 1.cl --json").json();
    assert_eq!(
        [&failed["entered"], &failed["rank"], &failed["pushed_off"]],
        [&json!(false), &json!(4), &json!("Lasts 1")]
    );
    assert_has(
        &folder.run("hill challenge h 5.cl").ok(),
        "Lasts 5 enters at rank 2 with a score of 150.0, and pushes Lasts 2 off.",
    );

    let hill = contents(&folder, "h");
    assert_eq!(column(&hill["standings"], "name"), json!(["Lasts 6", "Lasts 5", "Lasts 4"]));
    assert_eq!(column(&hill["standings"], "score"), json!([300.0, 150.0, 0.0]));
    assert_eq!(column(&hill["standings"], "age"), json!([1, 0, 2]));
    assert_eq!(column(&hill["history"], "pushed_off_by"), json!(["Lasts 5", null, null, "Lasts 1", null]));
    assert_has(&folder.run("hill show h").ok(), "pushed off by Lasts 5 at age 2");
    assert!(!listing(&folder, "").iter().any(|name| name.starts_with("h-") || name.starts_with('.')));
}

#[test]
fn a_tie_goes_to_the_older_and_a_repeat_changes_nothing() {
    let folder = folder();
    folder.write("copy.cl", short_lived(3) + "; another version\n");
    folder.run(&format!("hill new h 3.cl 9.cl --places 2 {QUICK}")).ok();
    let before = fs::read(folder.path("h")).unwrap();
    assert_has(&folder.run("hill challenge h 3.cl").ok(), "Lasts 3 is on the hill already, at rank 2.");
    assert_eq!(fs::read(folder.path("h")).unwrap(), before);
    assert_has(&folder.run("hill challenge h copy.cl").ok(), "Lasts 3 #2 comes last");
}

#[test]
fn standings_are_a_tournaments_and_old_pairs_are_not_fought_again() {
    let folder = folder();
    let settings =
        "--seed 18446744073709551615 --rounds 5 --ticks 600 --size 50x60 --max-threads 9 --life-period 4 --wild 1";
    folder.run(&format!("hill new h dwarf paper {settings}")).ok();
    folder.run("hill challenge h gardener imp").ok();
    let hill = contents(&folder, "h");
    let tournament = folder.run(&format!("tournament imp gardener paper dwarf --json {settings}")).json();
    for field in ["name", "score", "wins", "ties", "losses"] {
        assert_eq!(column(&hill["standings"], field), column(&tournament["standings"], field));
    }

    let impossible = "UPDATE pairs SET wins = 1000 WHERE challenger = 4 AND defender = 1";
    Connection::open(folder.path("h")).unwrap().execute(impossible, []).unwrap();
    let verdict = folder.run("hill challenge h 1.cl --json").json();
    assert_eq!(verdict["results"].as_array().unwrap().len(), 4);
    assert!(verdict["standings"][0]["wins"].as_u64().unwrap() > 1000);
}

#[test]
fn bad_requests_change_nothing() {
    let folder = folder();
    folder.write("bad.cl", "mvoe");
    folder.write("notes", "kept");
    folder.run("hill new notes").fails(1, "cannot make notes: it exists already");
    assert_eq!(folder.read("notes"), "kept");
    folder.run("hill new mine.cl imp").fails(1, "`mine.cl` stands for a warrior");
    folder.run("hill new h bad.cl").fails(1, "bad.cl does not assemble");
    folder.run("hill new h --size 16").fails(1, "cannot make h");
    folder.run("hill new h --places 1").fails(2, "from 2 to 1000");
    folder.run("hill challenge h imp").fails(1, "cannot open h: there is no such file");
    folder.write("h-journal", "left by a crash");
    folder.run("hill new h").fails(1, "h-journal belongs to an earlier hill");
    fs::rename(folder.path("h-journal"), folder.path("h-wal")).unwrap();
    folder.run("hill new h").fails(1, "h-wal belongs to an earlier hill");
    assert!(!folder.path("h").exists());

    folder.run(&format!("hill new :memory: {QUICK}")).ok();
    folder.run("hill challenge :memory: 1.cl bad.cl").fails(1, "bad.cl does not assemble");
    assert_eq!(contents(&folder, ":memory:")["history"], json!([]));
}

#[test]
fn a_file_that_is_no_hill_of_ours_is_refused_untouched() {
    let folder = folder();
    folder.run(&format!("hill new good 1.cl 2.cl {QUICK}")).ok();
    let good = fs::read(folder.path("good")).unwrap();
    for (name, edit) in [("newer", "PRAGMA user_version = 99"), ("gap", "DELETE FROM pairs")] {
        folder.write(name, &good);
        Connection::open(folder.path(name)).unwrap().execute_batch(edit).unwrap();
    }
    folder.write("cut", &good[..good.len() / 2]);
    folder.write("empty", "");
    // Opening and closing this copy would fold its log into it.
    let live = Connection::open(folder.path("live")).unwrap();
    live.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)").unwrap();
    fs::copy(folder.path("live"), folder.path("foreign")).unwrap();
    fs::copy(folder.path("live-wal"), folder.path("foreign-wal")).unwrap();
    drop(live);

    let everything = || listing(&folder, "").into_iter().map(|name| (fs::read(folder.path(&name)).unwrap(), name));
    let before: Vec<_> = everything().collect();
    for (name, reason) in [
        ("1.cl", "it is not a hill"),
        ("empty", "it is not a hill"),
        ("foreign", "another program's database"),
        ("newer", "from a newer release of CoreLife (hill format 99"),
        ("gap", "it is damaged: the result of a pair is missing"),
        ("cut", "malformed"),
    ] {
        for command in [format!("show {name}"), format!("challenge {name} imp"), format!("export {name} site")] {
            folder.run(&format!("hill {command}")).fails(1, reason);
            assert!(everything().eq(before.iter().cloned()), "`{command}` changed a file");
        }
    }
}

fn wait_for_journal(folder: &Folder, challenger: &mut Child) {
    while !folder.path("h-journal").exists() && challenger.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
}

#[test]
fn a_killed_challenge_happens_whole_or_not_at_all() {
    let folder = folder();
    folder.run(&format!("hill new h 1.cl imp dwarf --places 3 {QUICK}")).ok();
    let original = fs::read(folder.path("h")).unwrap();
    let before = contents(&folder, "h");
    let started = Instant::now();
    folder.run("hill challenge h gardener").ok();
    let whole_run = started.elapsed();
    let after = contents(&folder, "h");
    assert_ne!(before, after);

    // The clock only spreads the kills about. What is asserted holds wherever they fall.
    let kill = |wait: &dyn Fn(&mut Child)| {
        folder.write("h", &original);
        let mut challenger = folder.command("hill challenge h gardener").spawn().unwrap();
        wait(&mut challenger);
        challenger.kill().unwrap();
        challenger.wait().unwrap();
        let found = contents(&folder, "h");
        assert!(found == before || found == after, "{found}");
        folder.run("hill challenge h gardener").ok();
        assert_eq!(contents(&folder, "h"), after);
        assert!(!folder.path("h-journal").exists());
        let database = Connection::open(folder.path("h")).unwrap();
        assert_eq!(database.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    };
    for step in 0..16 {
        kill(&|_| std::thread::sleep(whole_run * step / 15));
    }
    for step in 0..16 {
        kill(&|challenger| {
            wait_for_journal(&folder, challenger);
            std::thread::sleep(Duration::from_micros(40) * step * step);
        });
    }

    // A reader holds the commit back, so this kill is sure to fall amid the writes.
    folder.write("h", &original);
    let reader = Connection::open(folder.path("h")).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    assert_eq!(reader.query_row("SELECT count(*) FROM warriors", [], |row| row.get(0)), Ok(3));
    let mut challenger = folder.command("hill challenge h gardener").spawn().unwrap();
    wait_for_journal(&folder, &mut challenger);
    challenger.kill().unwrap();
    challenger.wait().unwrap();
    drop(reader);
    assert!(folder.path("h-journal").exists());
    assert_eq!(contents(&folder, "h"), before);
    folder.run("hill challenge h gardener").ok();
    assert_eq!(contents(&folder, "h"), after);
}

fn expect_waiting(command: &mut Child) {
    let mut line = String::new();
    BufReader::new(command.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_has(&line, "waiting for another challenge");
}

#[test]
fn a_read_and_a_commit_say_that_they_wait_for_another_client() {
    let folder = folder();
    folder.run(&format!("hill new h 1.cl {QUICK}")).ok();
    for (lock, command, result) in [
        ("BEGIN EXCLUSIVE", "hill show h", "1 of 20 places"),
        ("BEGIN; CREATE TEMP TABLE seen AS SELECT * FROM hill", "hill challenge h 2.cl", "2 of 20 places"),
    ] {
        let client = Connection::open(folder.path("h")).unwrap();
        client.execute_batch(lock).unwrap();
        let mut waiting = folder.command(command).spawn().unwrap();
        expect_waiting(&mut waiting);
        drop(client);
        assert_has(&Run::from(waiting.wait_with_output().unwrap()).ok(), result);
    }
}

#[test]
fn challengers_at_once_wait_their_turn_and_all_meet() {
    let folder = folder();
    folder.run(&format!("hill new h 1.cl {QUICK}")).ok();
    let writer = Connection::open(folder.path("h")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    let start = |ticks| folder.command(&format!("hill challenge h {ticks}.cl")).spawn().unwrap();
    let mut challengers: Vec<_> = (2..=5).map(start).collect();
    for challenger in &mut challengers {
        expect_waiting(challenger);
    }
    assert_has(&folder.run("hill show h").ok(), "1 of 20 places");
    drop(writer);
    for challenger in challengers {
        Run::from(challenger.wait_with_output().unwrap()).ok();
    }
    let hill = contents(&folder, "h");
    assert_eq!(column(&hill["standings"], "name"), json!(["Lasts 5", "Lasts 4", "Lasts 3", "Lasts 2", "Lasts 1"]));
    assert_eq!(column(&hill["standings"], "wins"), json!([16, 12, 8, 4, 0]));
}

#[test]
fn export_keeps_every_source_and_lets_no_text_become_markup_or_a_path() {
    let folder = folder();
    let odd = format!(".name ../<b>\"x\"\x1b[2J\n.author <i>&'\n; </pre><script>\n{IMP}");
    folder.write("odd.cl", &odd);
    assert!(!folder.run(&format!("hill new h 1.cl odd.cl --places 2 {QUICK}")).ok().contains('\x1b'));
    folder.run("hill export h site").ok();
    folder.run("hill challenge h 2.cl").ok();
    folder.run("hill export h site --title <u>").ok();
    assert_eq!(listing(&folder, "site/warriors"), ["0002-b-x-2j.cl", "0003-lasts-2.cl"]);
    assert_eq!(folder.read("site/warriors/0002-b-x-2j.cl"), odd);
    assert_eq!(folder.read("site/former/0001-lasts-1.cl"), short_lived(1));
    let page = folder.read("site/index.html");
    for raw in ["<b>", "<i>", "<u>", "<script", "\"x\"", "\x1b"] {
        assert!(!page.contains(raw), "{raw}");
    }
    for part in
        ["../&lt;b&gt;&quot;x&quot;", "&lt;i&gt;&amp;&#39;", "; &lt;/pre&gt;&lt;script&gt;", "won 4, tied 0, lost 0"]
    {
        assert_has(&page, part);
    }
}

#[test]
fn export_replaces_and_removes_no_file_that_has_been_edited() {
    let folder = folder();
    fs::create_dir(folder.path("web")).unwrap();
    ["web/index.html", "web/arena.wasm"].iter().for_each(|file| folder.write(file, "arena"));
    folder.run(&format!("hill new h 1.cl 2.cl --places 2 {QUICK}")).ok();
    folder.run("hill export h site --web web").ok();
    folder.run("hill challenge h 3.cl").ok();
    for file in
        ["index.html", "warriors/0001-lasts-1.cl", "warriors/0002-lasts-2.cl", "pairs/2-1.html", "arena/index.html"]
    {
        let path = format!("site/{file}");
        let original = folder.read(&path);
        let edited = format!("{original}My own note\n");
        folder.write(&path, &edited);
        folder.run("hill export h site --web web").fails(1, &path);
        assert_eq!(folder.read(&path), edited);
        assert!(!folder.path("site/warriors/0003-lasts-3.cl").exists(), "a refusal changes nothing");
        folder.write(&path, original);
    }
    fs::rename(folder.path("site"), folder.path("moved")).unwrap();
    folder.run("hill export h moved --web web").ok();
    assert_eq!(listing(&folder, "moved/pairs"), ["3-2.html"]);

    folder.write("moved/index.html", "my own");
    folder.run("hill export h moved").fails(1, "--force");
    folder.run("hill export h moved --force").ok();
    assert_has(&folder.read("moved/index.html"), "Lasts 3");
}

#[test]
fn export_does_not_mix_two_hills() {
    let folder = folder();
    folder.run(&format!("hill new one 1.cl {QUICK}")).ok();
    folder.run(&format!("hill new two 2.cl {QUICK}")).ok();
    folder.run("hill export one site").ok();
    folder.write("site/warriors/mine.cl", IMP);
    folder.run("hill export one site").ok();
    let page = folder.read("site/index.html");
    folder.run("hill export two site").fails(1, "0001-lasts-1.cl is not from this hill");
    assert_eq!(folder.read("site/index.html"), page);
}

#[test]
fn a_forgotten_file_name_makes_no_hill_called_after_a_warrior() {
    let folder = Folder::with(&[]);
    folder.run("hill new imp dwarf").fails(1, "`imp` stands for a warrior; name the hill's file first");
    assert!(!folder.path("imp").exists());
}
