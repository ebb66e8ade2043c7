use crate::harness::{Folder, assert_has};

const UNTIDY: &str = "; loops for ever\ntop:   nop->E|jmp   ^(top)\n";

#[test]
fn check_fails_until_the_file_is_laid_out() {
    let folder = Folder::with(&[("w.cl", UNTIDY)]);
    folder.run("fmt --check w.cl").fails(1, "w.cl is not laid out, from line 2");
    assert_eq!(folder.read("w.cl"), UNTIDY);
    folder.run("fmt w.cl").ok();
    folder.run("fmt --check w.cl").ok();
    assert_eq!(folder.read("w.cl"), folder.run_with_input("fmt -", UNTIDY).ok());
}

#[test]
fn boxes_keep_labels_comments_and_windows_line_ends() {
    let folder = Folder::with(&[("w.cl", &UNTIDY.replace('\n', "\r\n"))]);
    let before = folder.run("asm w.cl").ok();
    folder.run("fmt --boxes w.cl").ok();
    for part in ["; loops for ever\r\n", "top:", "-+\r\n"] {
        assert_has(&folder.read("w.cl"), part);
    }
    assert_eq!(folder.run("asm w.cl").ok(), before);
    folder.run("fmt --check w.cl").ok();
}

#[test]
fn a_file_with_errors_is_left_alone_and_the_rest_are_done() {
    let folder = Folder::with(&[("bad.cl", "jmp   ^(0,\n"), ("w.cl", UNTIDY)]);
    folder.run("fmt bad.cl w.cl").fails(1, "bad.cl:1:");
    assert_eq!(folder.read("bad.cl"), "jmp   ^(0,\n");
    assert_ne!(folder.read("w.cl"), UNTIDY);
}

#[test]
fn what_follows_a_dos_end_mark_is_kept() {
    let folder = Folder::with(&[("w.cl", &format!("{UNTIDY}\x1anotes | to keep"))]);
    folder.run("fmt w.cl").ok();
    assert_eq!(folder.read("w.cl"), folder.run_with_input("fmt -", UNTIDY).ok() + "\x1anotes | to keep");
}

#[test]
fn a_count_that_can_be_tuned_is_not_written_out_as_boxes() {
    let text = ".const N 2 in 1..4\nN * jmp ^(0)\n";
    let folder = Folder::with(&[("tunable.cl", text)]);
    folder.run("fmt --boxes tunable.cl").fails(1, "has no errors, but cannot be laid out");
    assert_eq!(folder.read("tunable.cl"), text);
}
