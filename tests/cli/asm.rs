use serde_json::Value;

use crate::harness::{Folder, assert_has};

const SCATTER: &str = "aim: rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";

#[test]
fn the_load_form_fights_the_same_battle() {
    let folder = Folder::with(&[("scatter.cl", SCATTER)]);
    assert_has(&folder.run("asm scatter.cl").ok(), "move (0,0) @(^1,0) -> W");
    folder.run("asm scatter.cl -o rows.cl").ok();
    folder.run("asm scatter.cl --boxes -o boxes.cl").ok();
    assert_has(&folder.read("boxes.cl"), "+--");
    let fight = |file: &str| folder.run(&format!("battle {file} dwarf --seed 1 --json --dump")).ok();
    assert_eq!(fight("rows.cl"), fight("scatter.cl"));
    assert_eq!(fight("boxes.cl"), fight("scatter.cl"));
}

#[test]
fn an_error_writes_nothing_and_has_no_colour_in_a_pipe() {
    let folder = Folder::with(&[("bad.cl", "jmp ^(nowhere)\n"), ("out.cl", "kept")]);
    let run = folder.run("asm bad.cl -o out.cl");
    run.fails(1, "bad.cl:1:7");
    assert!(!run.stderr.contains('\x1b'));
    assert_eq!((run.stdout.as_str(), folder.read("out.cl").as_str()), ("", "kept"));
}

#[test]
fn a_warning_is_shown_and_is_no_failure() {
    let run = Folder::with(&[("w.cl", "nop -> E | unused: jmp ^(0,0)\n")]).run("asm w.cl");
    assert_has(&run.stderr, "unused");
    assert_has(&run.ok(), "jmp ^(0,0)");
}

#[test]
fn json_gives_lines_and_columns_in_characters() {
    let folder = Folder::with(&[("bad.cl", "; é\r\nnop -> E |\u{a0}mvoe (0,0) ^(1,0)\r\n"), ("good.cl", SCATTER)]);
    let run = folder.run("asm bad.cl good.cl --json");
    assert_eq!((run.code, run.stderr.as_str()), (Some(1), ""));
    let reports: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let finding = &reports[0]["diagnostics"][0];
    assert_eq!([&finding["line"], &finding["column"], &finding["end_column"]], [2, 12, 16]);
    assert_eq!([&reports[0]["ok"], &reports[1]["ok"]], [false, true]);
}

#[test]
fn a_huge_file_is_refused_briefly() {
    let run = Folder::with(&[("huge.cl", &"x".repeat(corelife::assembler::MAX_SOURCE_BYTES + 1))]).run("asm huge.cl");
    run.fails(1, "larger than the limit");
    assert!(run.stderr.len() < 200);
}

#[test]
fn the_load_form_never_replaces_its_own_source() {
    let folder = Folder::with(&[("scatter.cl", SCATTER)]);
    folder.run("asm scatter.cl -o ./scatter.cl").fails(1, "would replace scatter.cl");
    assert_eq!(folder.read("scatter.cl"), SCATTER);
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_dev_stdout_keeps_what_the_shell_has_there() {
    let folder = Folder::with(&[("log", "earlier\n")]);
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(folder.command("asm imp -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), format!("earlier\n{}", folder.run("asm imp").ok()));
}

#[test]
fn the_sample_of_the_language_s_additions_keeps_its_program() {
    let folder = Folder::with(&[("sample.cl", include_str!("../formats/source-v1-additions.cl"))]);
    assert_eq!(folder.run("asm sample.cl").ok(), include_str!("../formats/source-v1-additions.load.cl"));
}
