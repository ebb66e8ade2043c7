use std::io::Read;

use serde_json::{Value, json};

use crate::harness::{Folder, IMP, assert_has};

const APART: &str = "--at 0,0 --at 50,50 --no-life";

fn folder() -> Folder {
    Folder::with(&[
        ("runner.cl", &format!(".win Still running.\n.lose Tripped.\n{IMP}")),
        ("quitter.cl", ".name Quitter\n.win Never.\n.lose Bye.\nnop -> E | nop\n"),
        ("sitter.cl", "jmp ^(0,0)\n"),
    ])
}

#[test]
fn says_who_won_and_why() {
    let folder = folder();
    for (warriors, verdict) in [
        (
            "runner.cl quitter.cl",
            "runner wins at tick 2 as the last one in: Quitter lost its last thread.\nrunner: \"Still running.\"\nQuitter: \"Bye.\"\n",
        ),
        ("runner.cl sitter.cl", "runner wins on area at the limit of 4000 ticks: 232 squares to 144.\n"),
        ("runner.cl runner.cl", "runner and runner #2 tie at the limit of 4000 ticks, with 232 squares each.\n\n"),
        ("quitter.cl quitter.cl", "Quitter and Quitter #2 tie, going out together at tick 2"),
    ] {
        assert_has(&folder.run(&format!("battle {warriors} {APART}")).ok(), verdict);
    }
    assert_has(&folder.run("battle quitter.cl").ok(), "Nobody wins: Quitter lost its last thread at tick 2.");
    assert_has(&folder.run("battle sitter.cl --no-life").ok(), "sitter wins by lasting to the limit of 4000 ticks.");
}

#[test]
fn a_chosen_seed_is_printed_and_replays() {
    let folder = folder();
    let first = folder.run("battle dwarf paper").ok();
    let seed = first.rsplit_once("Seed ").unwrap().1.split_once(',').unwrap().0;
    assert_eq!(folder.run(&format!("battle dwarf paper --seed {seed}")).ok(), first);
}

#[test]
fn rounds_wrap_the_seed_and_do_not_depend_on_jobs() {
    let folder = folder();
    let fight = |flags: &str| folder.run(&format!("battle dwarf paper --ticks 60 --json {flags}")).ok();
    let rounds = fight("--seed 18446744073709551615 --rounds 600 --jobs 1");
    assert_eq!(rounds, fight("--seed 18446744073709551615 --rounds 600 --jobs 3"));
    assert_eq!(rounds.lines().last().unwrap(), fight("--seed 598").trim_end());
}

#[test]
fn many_rounds_get_a_table_and_no_bar_in_a_pipe() {
    let run = folder().run(&format!("battle quitter.cl runner.cl --rounds 5 --seed 7 {APART}"));
    assert_eq!(run.stderr, "warning: quitter.cl:4:12: every thread comes to an end; `corelife asm` says more\n");
    let table = run.ok().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&table, "runner wins the match, with 15 points to 0.");
    assert_has(&table, "runner 300.0 5 0 0 144 Quitter 0.0 0 0 5 144");
    assert!(table.ends_with("The first round that each lost: Quitter with --seed 7."), "{table}");
}

#[test]
fn a_dump_lists_cells_signed() {
    let folder = Folder::with(&[("w.cl", "move (99,50) ^(-1,0) -> S\n")]);
    let cells = &folder.run("battle w.cl --at 0,3 --no-life --json --dump").json()["cells"];
    let expected =
        json!([{"at": [0, 3], "cell": "move (-1,50) ^(-1,0) -> S"}, {"at": [99, 3], "cell": "data (-1,50)"}]);
    assert_eq!(*cells, expected);
}

#[test]
fn a_trace_shows_operands_and_why_writes_fail() {
    let source =
        "prot ^(3,1) -> E | move (1,-1) @(^p) -> E | l: move (0,0) ^(53,55) -> E | jmp ^(l)\n. | . | p: data (1,0)\n";
    let folder = folder();
    folder.write("w.cl", source);
    let trace = folder.run(&format!("battle w.cl sitter.cl {APART} --ticks 4 --trace --seed 0")).ok();
    assert_has(
        &trace,
        "1st: value (1,-1) | 2nd: square (3,1) via (2,1) | cell write on (3,1) failed: its shield went off",
    );
    assert_has(&trace, "cell write on (55,55) failed: lost the dice against sitter (the write had a 50% chance)");
    let run = folder.run("battle w.cl --ticks 2 --trace --json");
    assert_has(&run.stderr, "prot ^(3,1) -> E");
    assert_eq!(run.json()["ticks"], 2);
}

#[test]
fn a_trace_shows_what_was_written_and_why_a_thread_ends() {
    let folder = Folder::with(&[("w.cl", "add (1,-2) @(^>p) -> E | sets ^(p) -> E | rsts ^(p) | p: data (4,4)")]);
    let trace = folder.run("battle w.cl --at 0,0 --no-life --trace").ok();
    assert_has(&trace, "wrote a step to (5,5) on (3,0) | 2nd: square (8,5) via (3,0) | wrote value (1,-2) on (8,5)");
    assert_has(&trace, "wrote flow S on (3,0)");
    assert_has(&trace, "wrote no flow on (3,0) | the thread ends: its cell has no flow");
}

#[test]
fn a_warrior_given_for_a_command_gets_a_tip() {
    for arguments in ["mine.cl dwarf", "imp dwarf"] {
        folder().run(arguments).fails(2, "`corelife battle` fights them");
    }
    folder().run("batle imp").fails(2, "a similar subcommand exists: 'battle'");
}

#[test]
fn bad_settings_are_refused_with_their_range() {
    let folder = folder();
    for (flags, code, message) in [
        ("--size 15x100", 2, "from 16 to 1024"),
        ("--size 100x70000", 2, "from 16 to 1024"),
        ("--ticks 0", 2, "from 1 to 4294967295"),
        ("--ticks -5", 2, "from 1 to 4294967295"),
        ("--max-threads 65536", 2, "from 1 to 65535"),
        ("--life-period 0", 2, "from 1 to 65535"),
        ("--wild 1001", 2, "from 0 to 1000"),
        ("--at 0,0", 1, "for every warrior or for none"),
        ("--at 0,0 --at 90,15", 1, "at least 16 apart"),
        ("--at 0,0 --at 100,50", 1, "X must be from 0 to 99"),
        ("--size 16x31", 1, "no room for 2 warriors"),
        ("imp imp imp imp imp imp imp", 1, "from 1 to 8, not 9"),
    ] {
        folder.run(&format!("battle imp imp {flags}")).fails(code, message);
    }
}

#[test]
fn a_warrior_is_a_file_standard_input_or_a_built_in() {
    let folder = Folder::with(&[("dwarf", ".name Mine\njmp ^(0,0)\n")]);
    let result = folder.run_with_input("battle dwarf - - imp --json", IMP).json();
    let names: Vec<&Value> = result["warriors"].as_array().unwrap().iter().map(|warrior| &warrior["name"]).collect();
    assert_eq!(names, ["Mine", "stdin", "stdin", "Imp"]);
    assert_eq!(folder.run("warriors imp").ok(), include_str!("../../warriors/imp.cl"));
    let built_ins = folder.run("warriors").ok();
    assert_has(&built_ins, "gardener");
    assert!(built_ins.lines().all(|line| line.chars().count() <= 80), "{built_ins}");
}

#[test]
fn a_mistyped_file_is_taken_for_the_one_beside_it_before_a_built_in() {
    let folder = Folder::with(&[("pater.cl", "nop")]);
    std::fs::create_dir(folder.path("old")).unwrap();
    folder.write("old/Mine.CL", "nop");
    for (typed, meant) in
        [("paer.cl", "pater.cl"), ("pater", "pater.cl"), ("old/mien.cl", "old/Mine.CL"), ("imq", "imp")]
    {
        folder.run(&format!("battle {typed} dwarf")).fails(1, &format!("did you mean `{meant}`?"));
    }
    folder.run("fmt paer.cl").fails(1, "did you mean `pater.cl`?");
}

#[test]
fn every_bad_warrior_is_named_in_one_run() {
    let folder = Folder::with(&[("bad.cl", "mvoe (0,0) ^(1,0)\n")]);
    let run = folder.run("battle papr bad.cl .");
    for message in ["did you mean `paper`?", "bad.cl:1:1", "bad.cl does not assemble", "it is a folder"] {
        run.fails(1, message);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("w.cl", ".name a\x1b[2Jb\n.win \x1b]0;title\x07\njmp ^(0,0)\n")]);
    for command in ["battle w.cl --no-life --ticks 2 --trace --dump", "asm w.cl"] {
        assert!(!folder.run(command).ok().contains(['\x1b', '\x07']), "{command}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for flags in ["--trace", "--json --rounds 100000 --ticks 1"] {
        let mut child = folder().command(&format!("battle imp imp --no-life {flags}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_arena_suggests_battle() {
    folder().run("").fails(1, "corelife battle");
}
