//! Scripts rely on the names and types in `--json`, so they are kept on record.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::harness::Folder;

/// Between them these fill every field. Later ones use the files that earlier ones make.
const COMMANDS: &[&str] = &[
    "asm imp twice.cl",
    "battle imp end.cl --ticks 9 --seed 1 --dump --why",
    "battle imp --ticks 9 --seed 1 --record-every 5",
    "battle --trace-json swarm gardener end.cl --size 48 --ticks 60 --seed 1",
    "score end.cl imp --against imp --rounds 2 --ticks 9 --seed 1",
    "tune end.cl --against imp --battles 9 --rounds 2 --ticks 9 --seed 1",
    "tournament imp dwarf --rounds 2 --ticks 9 --seed 1",
    "score dwarf --against imp ember --rounds 1 --ticks 9 --seed 1 --reach 8",
    "presets",
    "lesson",
    "lesson flow",
    "lesson here imp south.cl",
    "merge part.json",
    "hill challenge small.hill signed.cl",
    "hill show small.hill",
    "hill authors small.hill",
    "hill verify small.hill",
    "evolve imp --from dwarf --out bred --generations 3 --brood 6 --size 40 --ticks 200 --rounds 1 --seed 1",
    "life glider",
    "life --soup --size 8 --seed 1 --ages",
    "life glider --analyse",
    "life glider --analyse --rule Life:K9*,9 -g 9",
    "life glider --census",
    "life --search 2 --seed 1",
    "life --list",
    "segregate --size 8 --seed 1",
    "segregate --size 8 --seed 1 --sweep 0.3 --seeds 2",
];

/// Adds a line such as `battle.warriors[].area: number` for each value within this one.
fn describe(value: &Value, path: &str, lines: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(name, inner)| describe(inner, &format!("{path}.{name}"), lines));
        }
        Value::Array(items) => return items.iter().for_each(|item| describe(item, &format!("{path}[]"), lines)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    lines.insert(format!("{path}: {kind}\n"));
}

#[test]
fn every_field_is_on_record_and_none_has_gone() {
    let signed = ".author Us\n.strategy Waits.\njmp ^(0,0)";
    let folder = Folder::with(&[
        ("twice.cl", "a: nop -> E | a: mvoe"),
        ("end.cl", ".const A 1 in 1..2\nlast: nop (A)"),
        ("signed.cl", signed),
        ("south.cl", "move ^(0,0) ^(0,1) -> S"),
    ]);
    folder.run("tournament imp dwarf --rounds 2 --ticks 9 --seed 1 --shard 1/1 -o part.json").ok();
    folder.run("hill new small.hill imp end.cl --places 2 --rounds 2 --ticks 9 --seed 1").ok();

    let mut lines = BTreeSet::new();
    for command in COMMANDS {
        let has_two_words = command.starts_with("hill") || command.starts_with("battle --trace-json");
        let name: Vec<_> = command.split(' ').take(if has_two_words { 2 } else { 1 }).collect();
        let output = folder.command(&format!("{command} --json")).env("CORELIFE_LIBRARY", "library").output().unwrap();
        assert!(!output.stdout.is_empty(), "{command}: {output:?}");
        for value in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
            describe(&value.unwrap(), &name.join(" "), &mut lines);
        }
    }
    let record: BTreeSet<String> =
        include_str!("../formats/json-fields.txt").lines().map(|line| format!("{line}\n")).collect();
    let [gone, new] =
        [record.difference(&lines), lines.difference(&record)].map(|lines| String::from_iter(lines.cloned()));
    assert!(gone.is_empty(), "these fields have gone:\n{gone}");
    assert!(new.is_empty(), "add these to tests/formats/json-fields.txt:\n{new}");
}
