//! A hill on a machine that misbehaves. Each test holds for root and for an ordinary user.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rusqlite::Connection;

use super::{QUICK, contents, expect_waiting, folder, listing};
use crate::harness::{Folder, Run, assert_has};

/// A folder with the hill `h`.
fn with_hill() -> Folder {
    let folder = folder();
    folder.run(&format!("hill new h 1.cl 2.cl --places 2 {QUICK}")).ok();
    folder
}

#[test]
fn a_full_disk_leaves_the_hill_and_its_export_as_they_were() {
    let folder = with_hill();
    folder.write("long.cl", format!("9 * nop -> E\n{}", "; padding\n".repeat(10_000)));
    folder.run("hill export h site").ok();
    let names = listing(&folder, "");
    let hill = fs::read(folder.path("h")).unwrap();
    folder.run_with_room(1, &format!("hill new other {QUICK}")).fails(1, "cannot make other: File too large");
    // The first fails in the journal, and the second when the hill itself is half written.
    for blocks in [1, hill.len() as u32 / 512 + 32] {
        folder.run_with_room(blocks, "hill challenge h long.cl").fails(1, "h: the disk refused a write");
        assert!(fs::read(folder.path("h")).unwrap() == hill);
    }
    assert_eq!(listing(&folder, ""), names);
    folder.run_with_room(0, "hill show h").ok();

    let page = folder.read("site/index.html");
    folder.run("hill challenge h 3.cl").ok();
    folder.run_with_room(1, "hill export h site").fails(1, "cannot write site/index.html");
    assert_eq!(folder.read("site/index.html"), page);
    assert_eq!(listing(&folder, "site"), ["former", "index.html", "warriors"]);
    assert!(folder.path("site/warriors/0001-lasts-1.cl").exists(), "the page still links to it");
}

#[test]
fn what_is_read_only_can_be_shown_but_not_changed() {
    let folder = with_hill();
    let run = folder.ordinary_user();
    folder.set_mode("h", 0o444);
    folder.set_mode("", 0o777);
    run("hill challenge h imp").fails(1, "h: it is read-only");
    folder.set_mode("h", 0o666);
    folder.set_mode("", 0o555);
    run("hill new other").fails(1, "its folder cannot be written to");
    run("hill challenge h imp").fails(1, "its folder cannot be written to");
    run("hill export h site").fails(1, "cannot make the folder site");
    assert_has(&run("hill show h").ok(), "2 of 2 places");
    folder.set_mode("", 0o700);
}

#[test]
fn a_crash_that_the_reader_cannot_undo_is_not_called_damage() {
    let folder = with_hill();
    let run = folder.ordinary_user();
    let before = contents(&folder, "h");
    // With so small a cache the change reaches the file before its commit, so the copies are what a crash leaves.
    let writer = Connection::open(folder.path("h")).unwrap();
    writer.execute_batch("PRAGMA cache_size = 1; BEGIN; UPDATE warriors SET name = hex(zeroblob(90000))").unwrap();
    fs::copy(folder.path("h"), folder.path("crashed")).unwrap();
    fs::copy(folder.path("h-journal"), folder.path("crashed-journal")).unwrap();
    drop(writer);

    folder.set_mode("", 0o555);
    for (hill, journal) in [(0o444, 0o444), (0o666, 0o444), (0o666, 0o666)] {
        folder.set_mode("crashed", hill);
        folder.set_mode("crashed-journal", journal);
        run("hill show crashed").fails(1, "cannot read crashed: an unfinished challenge left crashed-journal");
    }
    folder.set_mode("", 0o700);
    assert_eq!(contents(&folder, "crashed"), before);
}

#[test]
fn a_hill_that_is_moved_under_a_challenge_says_so() {
    let folder = with_hill();
    let before = contents(&folder, "h");
    let writer = Connection::open(folder.path("h")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut challenger = folder.command("hill challenge h 3.cl").spawn().unwrap();
    expect_waiting(&mut challenger);
    fs::rename(folder.path("h"), folder.path("moved")).unwrap();
    drop(writer);
    Run::from(challenger.wait_with_output().unwrap()).fails(1, "it was moved, replaced or deleted");
    assert_eq!(contents(&folder, "moved"), before);
}

#[test]
fn a_symbolic_link_takes_a_challenge_and_a_hard_link_does_not() {
    let folder = with_hill();
    std::os::unix::fs::symlink("h", folder.path("soft")).unwrap();
    folder.run("hill challenge soft 3.cl").ok();
    fs::hard_link(folder.path("h"), folder.path("hard")).unwrap();
    folder.run("hill challenge hard 4.cl").fails(1, "it has a hard link");
    assert_eq!(contents(&folder, "hard")["standings"][0]["name"], "Lasts 3");
}

#[test]
fn ctrl_c_amid_a_commit_changes_nothing() {
    let folder = with_hill();
    let before = contents(&folder, "h");
    let reader = Connection::open(folder.path("h")).unwrap();
    reader.execute_batch("BEGIN; CREATE TEMP TABLE seen AS SELECT * FROM hill").unwrap();
    let mut challenger = folder.command("hill challenge h 3.cl").spawn().unwrap();
    expect_waiting(&mut challenger);
    // Tests that a shell runs in the background inherit a deafness to Ctrl-C, so SIGTERM follows it.
    let signals = format!("kill -INT {0}; kill -TERM {0}", challenger.id());
    assert!(Command::new("sh").args(["-c", &signals]).status().unwrap().success());
    assert!(challenger.wait().unwrap().signal().is_some());
    drop(reader);
    assert_eq!(contents(&folder, "h"), before);
}

#[test]
fn a_closed_pipe_is_a_clean_exit_and_costs_no_challenger_its_turn() {
    let folder = folder();
    for command in [&format!("new h {QUICK}"), "challenge h 1.cl 2.cl --json", "show h", "export h site"] {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::from(folder.command(&format!("hill {command}")).stdout(closed).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{command}");
    }
    assert_eq!(listing(&folder, "site/warriors").len(), 2);
}

#[test]
fn any_name_is_only_a_name() {
    let folder = folder();
    for name in [&b"the club"[..], b"file:h?mode=memory", b"caf\xe9"].map(OsStr::from_bytes) {
        let run =
            |action: &str, rest: &[&OsStr]| Run::from(folder.command(action).arg(name).args(rest).output().unwrap());
        let site = std::path::Path::new(name).with_extension("site");
        run(&format!("hill new {QUICK}"), &[]).ok();
        run("hill challenge", &["1.cl".as_ref()]).ok();
        assert_has(&run("hill show", &[]).ok(), "1 of 20 places");
        run("hill export", &[site.as_ref()]).ok();
        assert!(folder.path("").join(site).join("warriors/0001-lasts-1.cl").is_file());
    }
}

#[test]
fn no_hill_is_made_where_sqlite_could_not_use_it() {
    let folder = folder();
    let long = "x".repeat(250);
    folder.run(&format!("hill new {long}")).fails(1, "its name is too long");
    fs::create_dir(folder.path(&long)).unwrap();
    let room = 504 - folder.path(&long).canonicalize().unwrap().as_os_str().len() - 1;
    let longest = format!("{long}/{}", "h".repeat(room));
    folder.run(&format!("hill new {longest}h")).fails(1, "longer than the 504 bytes");
    folder.run(&format!("hill new {longest} {QUICK}")).ok();
    folder.run(&format!("hill challenge {longest} 1.cl")).ok();
}

#[test]
fn folders_and_files_are_not_taken_for_each_other() {
    let folder = with_hill();
    fs::create_dir_all(folder.path("site/warriors/0001-lasts-1.cl")).unwrap();
    for command in ["new other/", "show site", "challenge site imp", "export site out", "export h site"] {
        folder.run(&format!("hill {command}")).fails(1, "a folder, not a file");
    }
    folder.run("hill new site").fails(1, "it exists already");
    folder.run("hill export h h").fails(1, "it is a file, not a folder");
}
