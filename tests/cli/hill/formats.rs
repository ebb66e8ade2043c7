//! The hill's file in each of its formats, and copies of it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::api::{runner, with_hill};
use super::server::{Server, bearer};
use super::{contents, folder, listing};
use crate::harness::{Folder, IMP, assert_has};

fn version(folder: &Folder) -> i32 {
    Connection::open(folder.path("h")).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

/// A sample's record has no cell limit or reach, so those must be the defaults.
#[track_caller]
fn assert_holds(shown: &Value, recorded: &Value) {
    let mut expected = recorded.clone();
    expected["settings"]["max_cells"] = json!(144);
    expected["settings"]["reach"] = Value::Null;
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&shown[field], value, "{field}");
    }
}

#[test]
fn a_version_1_hill_is_upgraded_by_its_first_change_and_by_nothing_else() {
    let folder = folder();
    let sample = include_bytes!("../../formats/version-1.hill");
    folder.write("h", sample);
    let before = folder.run("hill show h --json").json();
    for command in ["export h old", "verify h", "authors h", "challenge h 1.cl --dry-run", "challenge h old/warriors"] {
        folder.run(&format!("hill {command}")).ok();
        assert!(fs::read(folder.path("h")).unwrap() == sample, "`{command}` changed it");
    }
    #[cfg(target_os = "linux")]
    {
        folder.run_with_room(sample.len() as u32 / 512 + 8, "hill invite h Ann").fails(1, "the disk refused a write");
        assert_eq!((folder.run("hill show h --json").json(), version(&folder)), (before.clone(), 1));
    }

    folder.run("hill invite h Ann").ok();
    assert_eq!((folder.run("hill show h --json").json(), version(&folder)), (before, 4));
    folder.run("hill export h new").ok();
    for inner in ["warriors", "former"] {
        let sources = |site| {
            listing(&folder, &format!("{site}/{inner}"))
                .into_iter()
                .map(|name| folder.read(&format!("{site}/{inner}/{name}")))
                .collect::<Vec<_>>()
        };
        assert_eq!(sources("new"), sources("old"));
    }
    assert_eq!(folder.run("hill challenge h 1.cl --json").json()["name"], "Lasts 1 #2");
    folder.run("hill verify h").ok();
}

#[test]
fn a_version_2_hill_opens_whole_with_its_keys_and_its_queue() {
    let folder = folder();
    folder.write("h", include_bytes!("../../formats/version-2.hill"));
    let expected: Value = serde_json::from_str(include_str!("../../formats/version-2.hill.json")).unwrap();
    let shown = folder.run("hill show h --json").json();
    assert_holds(&shown, &expected["hill"]);
    folder.run("hill verify h").ok();

    let server = Server::start(&folder, "");
    assert_eq!(server.once(1, "done")["name"], "Runner");
    assert_eq!(server.once(2, "done")["name"], "Waiter");
    let key = bearer(expected["key"].as_str().unwrap());
    server.challenge("jmp ^(0,0)", "Ann", &[&key]).json(202);
    assert_eq!(server.challenge("jmp ^(0,0)", "Mallory", &[]).json(403)["code"], "banned");
}

#[test]
fn a_version_1_hill_opens_whole_and_takes_a_challenge() {
    let folder = folder();
    folder.write("h", include_bytes!("../../formats/version-1.hill"));
    let expected: Value = serde_json::from_str(include_str!("../../formats/version-1.hill.json")).unwrap();
    let shown = folder.run("hill show h --json").json();
    assert_holds(&shown, &expected);
    folder.run("hill export h site").ok();
    assert_eq!(listing(&folder, "site/warriors").len() + listing(&folder, "site/former").len(), 5);
    assert_eq!(folder.read("site/former/0004-lasts-1.cl"), ".name Lasts 1\n1 * nop -> E\n");
    assert_eq!(folder.run("hill challenge h glider --json").json()["number"], 6);
}

/// Each table's columns, and each index's definition.
fn layout(folder: &Folder, hill: &str) -> Vec<String> {
    let query = "SELECT format('%s.%s %s %d', t.name, c.name, c.type, c.`notnull`)
                 FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
                 UNION SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL";
    let database = Connection::open(folder.path(hill)).unwrap();
    let mut query = database.prepare(query).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn an_upgrade_keeps_the_old_file_and_gives_the_tables_of_a_new_hill() {
    let samples: [&[u8]; 3] = [
        include_bytes!("../../formats/version-1.hill"),
        include_bytes!("../../formats/version-2.hill"),
        include_bytes!("../../formats/version-3.hill"),
    ];
    for (old, sample) in (1..).zip(samples) {
        let folder = folder();
        folder.write("h", sample);
        folder.write(&format!("h.v{old}.bak"), "my own");
        let before = contents(&folder, "h");
        folder.run("hill backup h copy").ok();
        folder.run("hill ban h Nobody").fails(1, "knows no author");
        for file in ["h", "copy"] {
            assert!(fs::read(folder.path(file)).unwrap() == sample, "{file} has changed");
        }

        assert_has(&folder.run("hill invite h Zed").stderr, &format!("Its old file is kept as h.v{old}-2.bak."));
        assert!(fs::read(folder.path(&format!("h.v{old}-2.bak"))).unwrap() == sample);
        assert_eq!(folder.read(&format!("h.v{old}.bak")), "my own");
        assert_eq!(contents(&folder, "h"), before);
        folder.run("hill new fresh").ok();
        assert_eq!(layout(&folder, "h"), layout(&folder, "fresh"));
    }
}

#[test]
fn a_version_3_hill_opens_whole_with_its_keys_its_cookies_and_its_queue() {
    let folder = folder();
    folder.write("h", include_bytes!("../../formats/version-3.hill"));
    let expected: Value = serde_json::from_str(include_str!("../../formats/version-3.hill.json")).unwrap();
    let shown = folder.run("hill show h --json").json();
    assert_holds(&shown, &expected["hill"]);
    assert_eq!(folder.run("hill verify h --json").json()["hidden"], expected["hidden"]);

    let server = Server::start(&folder, "");
    assert_eq!(server.once(3, "done")["name"], "Waiter");
    let cookie = format!("Cookie: {}", expected["cookie"].as_str().unwrap());
    assert_has(&server.send("GET /me", &[&cookie], b"").text(200), "remembers you as <strong>Ann");
    folder.run("hill access h open").ok();
    server.challenge("jmp ^(0,0)", "Ann", &[&bearer(expected["key"].as_str().unwrap())]).json(202);
}

#[test]
fn a_version_4_hill_opens_whole_with_its_melees() {
    let folder = folder();
    folder.write("h", include_bytes!("../../formats/version-4.hill"));
    let expected: Value = serde_json::from_str(include_str!("../../formats/version-4.hill.json")).unwrap();
    let shown = folder.run("hill show h --json").json();
    expected.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&shown[field], value, "{field}"));
    folder.run("hill challenge h 1.cl").ok();
    folder.run("hill verify h").ok();
}

#[test]
fn a_backup_is_the_whole_hill_while_it_is_served_and_replaces_nothing() {
    let folder = with_hill("1.cl");
    let server = Server::start(&folder, "");
    let key = bearer(server.challenge(IMP, "Ann", &[]).json(202)["key"].as_str().unwrap());
    server.once(1, "done");
    let writer = Connection::open(folder.path("h")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE; DELETE FROM pairs").unwrap();
    folder.run("hill backup h copy").ok();
    drop(writer);
    assert_eq!(contents(&folder, "copy"), contents(&folder, "h"));
    Server::of(&folder, "copy", "").challenge(&runner(1), "Ann", &[&key]).json(202);

    folder.write("notes", "kept");
    for (from, to) in [("copy", "h"), ("h", "h"), ("h", "copy"), ("h", "notes")] {
        let before = fs::read(folder.path(to)).unwrap();
        folder.run(&format!("hill backup {from} {to}")).fails(1, "it exists already");
        assert!(fs::read(folder.path(to)).unwrap() == before);
    }
    folder.run("hill backup h imp").fails(1, "`imp` stands for a warrior");
    folder.run("hill backup 1.cl other").fails(1, "it is not a hill");
}
