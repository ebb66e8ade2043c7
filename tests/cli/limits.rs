//! Input past a limit is refused in a few words, within 2 GB. `tests/bench/limits.py` has larger cases, and times them.

use crate::harness::Folder;

const SHARD: &str = include_str!("../formats/shard-v1-1.json");
const STATE: &str = include_str!("../formats/evolve-v1.json");

#[track_caller]
fn assert_refused(command: &str, input: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::with(&[]);
    folder.write("state.json", input);
    let run = folder.run_limited("ulimit -v 2000000", &command.replace("FILE", "state.json"));
    run.fails(1, cause);
    assert!(run.stderr.len() < 1200, "{}", run.stderr);
}

#[test]
fn an_endless_file_is_not_read_to_its_end() {
    for (command, limit) in [("asm", "1.00 MiB"), ("life", "256.00 MiB"), ("merge", "512.00 MiB")] {
        assert_refused(&format!("{command} /dev/zero"), "", &format!("larger than the limit of {limit}"));
    }
}

#[test]
fn huge_source_is_not_echoed() {
    let many = 100_000;
    assert_refused("asm FILE", format!("nop {}", "?".repeat(many)), "unexpected-character");
    assert_refused("asm FILE", format!("nop ({}1{})", "(".repeat(many), ")".repeat(many)), "expression-too-complex");
    assert_refused("asm FILE", format!("nop ({}1)", "1+".repeat(many)), "expression-too-complex");
    assert_refused("asm FILE", ".repeat 999999999\n999999999 * nop\n.end", "outside-plot");
    assert_refused(&format!("asm {}", "z".repeat(many)), "", "zzz…");
}

#[test]
fn a_macrocell_file_s_nodes_are_counted_before_they_are_built() {
    assert_refused("life FILE", format!("[M2]\n{}", "?\n".repeat((1 << 24) + 1)), "line 16777218: the number of nodes");
}

#[test]
fn a_stored_list_is_refused_once_it_is_too_long() {
    let warriors = format!("\"warriors\":[{}", r#"{"name":"","fingerprint":"","file":""},"#.repeat(5000));
    assert_refused("merge FILE", SHARD.replace("\"warriors\":[", &warriors), "longer than its limit of 5000");
    let queens = format!("\"queens\":[{}", "\"nop\",".repeat(5000));
    assert_refused("evolve imp --out . -j 1", STATE.replace("\"queens\":[", &queens), "longer than its limit of 5000");
}

#[test]
fn a_run_that_could_not_be_resumed_is_not_begun() {
    assert_refused(&format!("evolve {} --out bred -j 1", "imp ".repeat(5001)), "", "at most 5000 opponents");
}
