//! Every command that reads or writes, on a machine that lets it down. `hill/faults.rs` has the hill's own cases.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use crate::harness::{Folder, Run, assert_has};

const UNTIDY: &str = "nop->E|jmp   ^(-1,0)\n";

/// Each ends where the path of its output goes.
const WRITERS: [&str; 12] = [
    "asm imp -o",
    "fmt",
    "sow acorn -o",
    "battle imp --ticks 1 --size 16 --png",
    "battle imp --ticks 1 --size 16 --gif",
    "tournament imp dwarf --rounds 1 --ticks 1 -o",
    "merge part.json -o",
    "life glider --format rle -o",
    "life glider --png",
    "life glider --gif",
    "segregate --size 4 --max-moves 0 --png",
    "segregate --size 4 --max-moves 0 --gif",
];

const PRINTERS: [&str; 15] = [
    "asm imp",
    "asm imp --json",
    "battle imp --ticks 1",
    "battle imp --ticks 1 --trace",
    "warriors",
    "tournament imp dwarf --rounds 1 --ticks 1 --csv",
    "merge part.json",
    "evolve imp --out bred --generations 1 --brood 4 --ticks 20 --rounds 1 --seed 1",
    "life glider",
    "life --soup --seed 1 --ages --json",
    "life glider -o -",
    "sow acorn",
    "segregate --size 4 --sweep 0.3",
    "completions bash",
    "man",
];

/// A folder with a shard in it, and with `out/kept` to be written over.
fn folder() -> Folder {
    let folder = Folder::with(&[]);
    folder.run("tournament imp dwarf --rounds 1 --ticks 1 --shard 1/1 -o part.json").ok();
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/kept", UNTIDY);
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!(folder.read("out/kept"), UNTIDY);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1, "a temporary file is left");
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = folder();
    for writer in WRITERS {
        folder.run_with_room(0, &format!("{writer} out/kept")).fails(1, "cannot write out/kept: File too large");
        assert_untouched(&folder);
    }
    let evolve = "evolve imp --out bred --brood 4 --ticks 20 --rounds 1 --seed 1 --generations";
    folder.run(&format!("{evolve} 1")).ok();
    let state = folder.read("bred/state.json");
    folder.run_with_room(0, &format!("{evolve} 2")).fails(1, "cannot write bred/state.json");
    assert_eq!(folder.read("bred/state.json"), state);
}

#[test]
fn no_output_replaces_a_hill_and_only_source_replaces_a_warrior() {
    let folder = folder();
    folder.run("hill new club").ok();
    folder.write("mine.cl", UNTIDY);
    for writer in WRITERS.into_iter().filter(|writer| !writer.starts_with("fmt")) {
        folder.run(&format!("{writer} club")).fails(1, "cannot write club: it is a hill");
        if !writer.starts_with("asm") && !writer.starts_with("sow") {
            assert_has(&folder.run(&format!("{writer} mine.cl")).stderr, "that is a warrior's file");
        }
    }
    folder.run("hill show club").ok();
    assert_eq!(folder.read("mine.cl"), UNTIDY);
}

#[test]
fn a_full_standard_output_is_an_error_and_a_closed_one_is_not() {
    let folder = folder();
    for printer in PRINTERS {
        let full = folder.command(printer).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        Run::from(full).fails(1, "cannot write to standard output: No space left");

        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::from(folder.command(printer).stdout(closed).output().unwrap());
        assert!(run.code == Some(0) && !run.stderr.contains("error"), "{printer}: {run:?}");
    }
}

#[test]
fn a_read_only_folder_is_named() {
    let folder = folder();
    let run = folder.ordinary_user();
    for (name, mode) in [("part.json", 0o644), ("out/kept", 0o644), ("out", 0o555)] {
        folder.set_mode(name, mode);
    }
    let others = ["man --out out", "evolve imp --out out", "life glider --save mine"].map(String::from);
    for arguments in WRITERS.map(|writer| format!("{writer} out/kept")).into_iter().chain(others) {
        let run = run(&arguments);
        run.fails(1, "cannot write out/");
        run.fails(1, "Permission denied");
        assert_untouched(&folder);
    }
    folder.set_mode("out", 0o755);
}

#[test]
fn a_folder_is_not_taken_for_a_file() {
    let folder = folder();
    for command in WRITERS.into_iter().chain(["asm", "battle", "life", "sow", "arena"]) {
        folder.run(&format!("{command} out")).fails(1, "out: it is a folder, not a file");
    }
    #[cfg(feature = "window")]
    folder.run("edit out").fails(1, "out: it is not a regular file");
    folder.run("asm imp -o new/").fails(1, "new/: it names a folder, not a file");
    folder.run("asm imp -o new/imp.cl").fails(1, "there is no folder new");
    folder.run("tournament out imp").fails(1, "the folder out has no .cl file");
    folder.run("merge out").fails(1, "the folder out has no .json file");
    folder.run("evolve imp --out out/kept").fails(1, "out/kept is a file, not a folder");
    folder.run("man --out out/kept").fails(1, "cannot make out/kept");
    assert_untouched(&folder);
}

#[test]
fn a_path_may_hold_spaces_and_any_bytes() {
    let folder = folder();
    let path = Path::new(OsStr::from_bytes(b"my caf\xe9/a \xff file"));
    let odd_folder = path.parent().unwrap();
    let odd_file = folder.path("").join(path);
    fs::create_dir(odd_file.parent().unwrap()).unwrap();
    let run = |command: &str, path: &Path| Run::from(folder.command(command).arg(path).output().unwrap());
    for writer in WRITERS {
        fs::write(&odd_file, UNTIDY).unwrap();
        run(writer, path).ok();
        assert_ne!(fs::read(&odd_file).unwrap(), UNTIDY.as_bytes(), "{writer}");
    }
    for (writer, readers) in [
        ("asm imp -o", &["asm --json", "battle --ticks 1 --json", "tournament --ticks 1 --json imp"][..]),
        ("life glider --format rle -o", &["life", "sow"]),
        ("tournament imp dwarf --ticks 1 --shard 1/1 -o", &["merge"]),
    ] {
        run(writer, path).ok();
        readers.iter().for_each(|reader| assert!(!run(reader, path).ok().is_empty()));
    }
    run("evolve imp --generations 1 --brood 4 --ticks 20 --rounds 1 --seed 1 --out", odd_folder).ok();
    assert!(odd_file.with_file_name("champion.cl").exists());
    run("asm", &odd_folder.join("absent")).fails(1, "cannot read my caf\u{fffd}/absent");
}

#[test]
fn ctrl_c_in_a_long_run_leaves_the_old_file_and_nothing_else() {
    let folder = folder();
    for endless in [
        "battle gardener --ticks 4000000000 --wild 0 --seed 1 --gif",
        "tournament imp dwarf --rounds 4000000000 --jobs 1 -o",
        "life --soup --size 512 --seed 1 --rule Seeds --generations 1e18 --format rle -o",
        "segregate --size 2048 --likeness 0.7 --seed 1 --gif",
    ] {
        let mut child = folder.command(&format!("{endless} out/kept")).spawn().unwrap();
        // Once it has used a third of a second, it is well past its checks and into the work.
        while cpu_ticks(child.id()) < 33 {
            assert_eq!(child.try_wait().unwrap(), None, "{endless}");
            std::thread::sleep(Duration::from_millis(20));
        }
        // The program handles no signal, so this is as Ctrl-C, which a test run in the background would have it ignore.
        child.kill().unwrap();
        child.wait().unwrap();
        assert_untouched(&folder);
    }
}

fn cpu_ticks(process: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.rsplit_once(')').unwrap().1.split_whitespace().nth(11).unwrap().parse().unwrap()
}

#[test]
fn a_file_is_never_written_in_place_and_keeps_its_owners() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = folder();
    fs::hard_link(folder.path("out/kept"), folder.path("twin")).unwrap();
    folder.run("asm twin -o out/kept").fails(1, "-o would replace twin");
    folder.run_with_room(0, "sow acorn -o out/kept").fails(1, "cannot write out/kept");
    assert_untouched(&folder);
    // The old file is not written to at all, so no kill can leave it half written.
    folder.run("sow acorn -o out/kept").ok();
    assert_eq!(folder.read("out/kept"), folder.run("sow acorn").ok());
    assert_eq!(folder.read("twin"), UNTIDY);

    // Only root can give a file away. For anyone else this tests that their own stays theirs.
    let owners = || fs::metadata(folder.path("out/kept")).map(|file| (file.uid(), file.gid())).unwrap();
    if owners().0 == 0 {
        chown(folder.path("out/kept"), Some(1234), Some(5678)).unwrap();
    }
    let before = owners();
    folder.run("asm imp -o out/kept").ok();
    assert_eq!(owners(), before);
}

#[test]
#[ignore = "needs root, to make another user's files"]
fn another_users_file_in_a_shared_folder_is_written_only_with_their_leave() {
    use std::os::unix::fs::MetadataExt;

    let folder = folder();
    let run = folder.ordinary_user();
    for folder_mode in [0o777, 0o1777] {
        folder.write("out/kept", UNTIDY);
        folder.set_mode("out", folder_mode);
        folder.set_mode("out/kept", 0o644);
        run("tournament imp dwarf --rounds 4000000000 -o out/kept")
            .fails(1, "cannot write out/kept: Permission denied");
        assert_untouched(&folder);
        folder.set_mode("out/kept", 0o666);
        let replacing = run("asm imp -o out/kept");
        if folder_mode == 0o777 {
            replacing.ok();
            assert_has(&folder.read("out/kept"), ".name Imp");
            assert_eq!(fs::metadata(folder.path("out/kept")).unwrap().mode() & 0o777, 0o666);
        } else {
            replacing.fails(1, "it is another user's");
            assert_untouched(&folder);
        }
        fs::remove_file(folder.path("out/kept")).unwrap();
    }
}

#[test]
fn a_name_that_is_too_long_is_refused_before_the_work() {
    let command = format!("tournament imp dwarf --rounds 4000000000 -o {}", "x".repeat(264));
    folder().run(&command).fails(1, "File name too long");
}
