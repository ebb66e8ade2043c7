//! The flags that narrow `battle --trace`, and its lines of JSON.

use serde_json::{Value, json};

use crate::harness::{Folder, IMP};

const BATTLE: &str = "battle mine.cl dwarf gardener --seed 5 --ticks 120";

fn folder() -> Folder {
    Folder::with(&[("mine.cl", &format!(".name Runner\n{IMP}"))])
}

/// The lines of the trace, and the result that follows them.
fn traced(folder: &Folder, command: &str) -> (Vec<String>, Vec<String>) {
    let text = folder.run(command).ok();
    let mut lines = text.lines().map(String::from);
    (lines.by_ref().take_while(|line| !line.is_empty()).collect(), lines.collect())
}

fn tick(line: &str) -> u32 {
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_narrowed_trace_has_just_those_lines_of_the_whole_and_the_same_result() {
    let folder = folder();
    let (whole, result) = traced(&folder, &format!("{BATTLE} --trace"));
    let is_of = |line: &str, name: &str| line.split_whitespace().nth(1) == Some(name);
    let check = |flags: &str, is_wanted: &dyn Fn(&str) -> bool| {
        let expected: Vec<_> = whole.iter().filter(|line| is_wanted(line)).cloned().collect();
        assert!(!expected.is_empty(), "{flags}");
        assert_eq!(traced(&folder, &format!("{BATTLE} {flags}")), (expected, result.clone()), "{flags}");
    };
    for (range, ticks) in [("40..48", 40..=48), ("40-48", 40..=48), ("..3", 1..=3), ("118..", 118..=120), ("8", 8..=8)]
    {
        check(&format!("--trace --trace-ticks {range}"), &|line| ticks.contains(&tick(line)));
    }
    for name in ["1", "runner", "mine.cl"] {
        check(&format!("--trace-warrior {name}"), &|line| is_of(line, "Runner"));
    }
    check("--trace-warrior 1 --trace-warrior Dwarf --trace-ticks 9", &|line| {
        tick(line) == 9 && !is_of(line, "Gardener")
    });
}

#[test]
fn a_square_keeps_what_runs_on_it_names_it_or_is_born_on_it() {
    let other =
        "add (1,1) &(10,0) -> E | sow &(^p) -> E | sow &(10,-1) -> E | sow &(11,-1) -> E | jmp ^(0,0) | p: data (9,-1)";
    let folder = Folder::with(&[("imp.cl", IMP), ("other.cl", other)]);
    let kept = |flags: &str| {
        let (lines, _) =
            traced(&folder, &format!("battle imp.cl other.cl --at 5,0 --at 0,30 --wild 0 --ticks 9 {flags}"));
        lines.iter().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(kept("--trace-square 8,0"), ["3 imp", "4 imp"]);
    assert_eq!(kept("--trace-square 5,30"), ["2 other"], "a pointer");
    assert_eq!(kept("--trace-square 10,30"), ["1 other", "8 Life"]);
    assert_eq!(kept("--trace-square 10,30 --trace-square 8,0 --trace-warrior imp"), ["3 imp", "4 imp"]);
}

#[test]
fn what_cannot_be_traced_is_refused() {
    let folder = folder();
    let run = |flags: &str| folder.run(&format!("{BATTLE} {flags}"));
    run("--trace-warrior paper").fails(1, "1 is Runner, 2 is Dwarf, 3 is Gardener");
    run("--trace-warrior 4").fails(1, "not in this battle");
    run("--trace-square 100,5").fails(1, "off the 100");
    run("--trace-ticks 121..").fails(1, "after the limit of 120");
    run("--trace-ticks 9..2").fails(2, "as in 2..9");
    run("--trace-ticks soon").fails(2, "100..200");
}

fn json_lines(folder: &Folder, command: &str) -> Vec<Value> {
    let text = folder.run(&format!("{command} --trace-json")).ok();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_json_trace_has_a_line_for_each_line_of_words_and_then_the_result() {
    let folder = folder();
    let command = format!("{BATTLE} --trace-ticks 60..90");
    let mut lines = json_lines(&folder, &command);
    let mut result = lines.pop().unwrap();
    assert_eq!(result.as_object_mut().unwrap().remove("event").unwrap(), "result");
    assert_eq!(result, folder.run(&format!("{BATTLE} --json")).json());
    let (words, _) = traced(&folder, &command);
    assert_eq!(lines.len(), words.len());
    for (line, words) in lines.iter().zip(&words) {
        let subject = line["warrior"].as_u64().map_or("Life", |seat| ["Runner", "Dwarf", "Gardener"][seat as usize]);
        assert_eq!((&line["tick"], Some(subject)), (&tick(words).into(), words.split_whitespace().nth(1)));
    }
}

#[test]
fn a_json_line_has_the_operands_effects_and_successors_in_order() {
    let folder = Folder::with(&[("a.cl", "prot ^(3,0) -> E | move (-1,2) @(^>1,0) -> ES")]);
    let lines = json_lines(&folder, "battle a.cl --at 0,0 --no-life --seed 4");
    assert_eq!(lines[0]["effects"], json!([{"kind": "prot", "at": [3, 0], "outcome": "done"}]));
    let expected = json!({
        "event": "instruction", "seed": 4, "tick": 2, "warrior": 0, "at": [1, 0], "cell": "move (-1,2) @(^>1,0) -> ES",
        "operands": [
            {"value": [-1, 2], "square": null, "pointer": null},
            {"value": null, "square": [3, 0], "pointer": [2, 0]},
        ],
        "effects": [
            {"kind": "step", "at": [2, 0], "outcome": "done", "cell": "data (1,0)"},
            {"kind": "cell", "at": [3, 0], "outcome": "shielded", "cell": "data (0,0)"},
        ],
        "next": [{"at": [2, 0], "fate": "queued"}, {"at": [1, 1], "fate": "queued"}],
    });
    assert_eq!(lines[1], expected);
    assert_eq!(lines[4], json!({"event": "out", "seed": 4, "tick": 3, "warrior": 0, "area": 144, "threads": 0}));
}
