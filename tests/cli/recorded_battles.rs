//! Battles whose results come from a separate implementation of the rules.

use std::process::Command;

use serde_json::Value;

use crate::harness::Run;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/battles");

/// Whether `actual` has every field of `expected`, with the same value.
fn covers(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|actual| covers(actual, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(actual, expected)| covers(actual, expected))
        }
        _ => actual == expected,
    }
}

#[test]
fn all_two_hundred_match() {
    check("expected.jsonl", 200, &[]);
}

#[test]
fn all_eighty_with_a_reach_match_in_both_ways_of_running() {
    check("reach.jsonl", 80, &[]);
    check("reach.jsonl", 80, &["--plain"]);
}

fn check(file: &str, battles: usize, flags: &[&str]) {
    let records = std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap();
    assert_eq!(records.lines().count(), battles);
    for line in records.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let arguments = record["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_corelife"));
        let actual = Run::from(
            command.args(["battle", "--json"]).args(flags).args(arguments).current_dir(FOLDER).output().unwrap(),
        )
        .json();
        assert!(covers(&actual, &record["result"]), "expected {line}\n     got {actual}");
    }
}
