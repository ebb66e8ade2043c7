//! `corelife evolve`

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::harness::{Folder, IMP, assert_has};

/// Never attacks, so only land beats it.
const IDLE: &str = "prot ^(1,0) -> E | prot ^(-1,0) -> W\n";
const CLUTTERED: &str = "a: add (3,1) ^(p) -> E | add (1,1) ^(q) -> E | move (0,0) @(^p) -> E | jmp ^(a)\n\
                         q: data (5,5) | p: data (0,20)\n";
const SMALL: &str = "--size 40 --ticks 200 --brood 6 --rounds 5";
const SAMPLE: &str = include_str!("../formats/evolve-v1.json");

fn folder() -> Folder {
    Folder::with(&[("a.cl", IMP), ("b.cl", IDLE)])
}

fn contents(folder: &Folder, out: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for part in ["", "styles/", "queens/"] {
        for entry in fs::read_dir(folder.path(&format!("{out}/{part}"))).into_iter().flatten() {
            let name = format!("{part}{}", entry.unwrap().file_name().display());
            if [".cl", ".json", ".csv"].iter().any(|ending| name.ends_with(ending)) {
                files.insert(name.clone(), folder.read(&format!("{out}/{name}")));
            }
        }
    }
    files
}

#[test]
fn it_breeds_a_winner_whose_score_is_the_one_that_score_gives() {
    let folder = folder();
    let report = folder.run(&format!("evolve a.cl b.cl --out out --seed 1 --generations 14 {SMALL} --json")).json();
    assert!(report["score"].as_f64().unwrap() >= 200.0, "{report}");
    let styles = report["styles"].as_array().unwrap();
    assert!(styles.len() >= 5, "{report}");
    for style in styles {
        folder.run(&format!("fmt --check out/styles/{}.cl", style["name"].as_str().unwrap())).ok();
    }
    let terms = format!("--size 40 --ticks 200 --rounds 5 --seed {} --json", report["fresh_seed"]);
    let card = &folder.run(&format!("score out/champion.cl --against a.cl b.cl {terms}")).json()["warriors"][0];
    for field in ["/score", "/interval", "/opponents/0/wins", "/opponents/1/wins"] {
        assert_eq!(report.pointer(field).unwrap(), card.pointer(field).unwrap());
    }
}

#[test]
fn cores_pauses_and_the_order_of_opponents_change_nothing() {
    let folder = folder();
    let evolve = |rest: &str| folder.run(&format!("evolve {rest} {SMALL} --red-queen 4")).ok();
    let whole = evolve("a.cl b.cl --out whole --seed 2 --generations 11 --jobs 1");
    evolve("b.cl a.cl --out parts --seed 2 --generations 4 --jobs 3");
    evolve("a.cl b.cl --out parts --generations 9 --jobs 2");
    let parts = evolve("a.cl b.cl --out parts --generations 11 --jobs 3");
    assert_eq!(whole.replace("whole", "parts"), parts);
    assert_eq!(contents(&folder, "whole"), contents(&folder, "parts"));
    evolve("a.cl b.cl --out other --seed 3 --generations 4");
    assert_ne!(folder.read("other/champion.cl"), folder.read("whole/champion.cl"));
}

#[test]
fn a_killed_run_resumes_as_if_nothing_had_happened() {
    let folder = folder();
    let arguments = format!("evolve a.cl b.cl --seed 4 {SMALL}");
    let mut child = folder.command(&format!("{arguments} --out killed --seconds 600 -j 1")).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let has_saved = notes.any(|line| line.unwrap().starts_with("generation"));
    let intruder = cfg!(unix).then(|| folder.run(&format!("{arguments} --out killed --generations 1")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_saved);
    intruder.inspect(|run| run.fails(1, "another `evolve` is running in killed"));
    let saved: Value = serde_json::from_str(&folder.read("killed/state.json")).unwrap();
    for out in ["killed", "whole"] {
        folder
            .run(&format!("{arguments} --out {out} --generations {}", saved["generation"].as_u64().unwrap() + 2))
            .ok();
    }
    assert_eq!(contents(&folder, "whole"), contents(&folder, "killed"));
}

#[test]
fn a_run_that_the_clock_stops_equals_one_of_as_many_generations() {
    let folder = folder();
    let timed = folder.run(&format!("evolve a.cl --seed 5 {SMALL} --out timed --seconds 1 -j 1 --json")).json();
    let generations = &timed["generations"];
    let counted = folder.run(&format!("evolve a.cl --seed 5 {SMALL} --out counted --generations {generations} --json"));
    assert_eq!(timed, counted.json());
}

#[test]
fn the_red_queen_makes_the_champion_an_opponent() {
    let folder = folder();
    let report =
        folder.run(&format!("evolve a.cl --out out --seed 6 {SMALL} --red-queen 3 --generations 3 --json")).json();
    let champion = folder.read(&format!("out/styles/{}.cl", report["styles"][0]["name"].as_str().unwrap()));
    folder.run(&format!("evolve a.cl --out out {SMALL} --red-queen 3 --generations 4")).ok();
    let cells = |source: &str| source.split_once("\n\n").unwrap().1.to_owned();
    assert_eq!(cells(&folder.read("out/queens/queen-001.cl")), cells(&champion));
    let state: Value = serde_json::from_str(&folder.read("out/state.json")).unwrap();
    assert!(state["archive"][0]["tallies"][1]["battles"].as_u64().unwrap() > 0);
}

#[test]
fn given_warriors_enter_the_archive() {
    let folder = folder();
    folder.write("mine.cl", "jmp ^(0,0) | data (12345,0)");
    folder.run(&format!("evolve a.cl --from mine.cl --out out --seed 7 {SMALL} --generations 1")).ok();
    assert_has(&folder.read("out/styles/lone.cl"), "12345");
}

#[test]
fn the_result_is_never_worse_than_an_ancestor_and_has_a_name_of_its_own() {
    let folder = folder();
    let mut ancestors_kept = 0;
    for seed in 1..=4 {
        let arguments =
            "dwarf gardener --from swarm --from paper --generations 2 --brood 4 --ticks 60 --size 48 --rounds 3";
        let report = folder.run(&format!("evolve {arguments} --out {seed} --seed {seed} --json")).json();
        let terms = format!("--against dwarf gardener --ticks 60 --size 48 --rounds 3 --seed {}", report["fresh_seed"]);
        let scores = folder.run(&format!("score {seed}/champion.cl swarm paper {terms} --json")).json();
        let [bred, swarm, paper] = [0, 1, 2].map(|place| scores["warriors"][place]["score"].as_f64().unwrap());
        assert_eq!([&report["score"], &report["ancestor_score"]], [bred, swarm.max(paper)]);
        assert!(report["score"].as_f64() >= report["ancestor_score"].as_f64(), "{report}");
        assert_has(&folder.read(&format!("{seed}/champion.cl")), &format!(".name evolved-{seed}\n"));
        ancestors_kept += usize::from(report["is_ancestor"] == true);
    }
    assert!(ancestors_kept > 0);
}

#[test]
fn the_history_has_a_row_for_each_generation_across_a_pause() {
    let folder = folder();
    let evolve = |count| {
        folder.run(&format!("evolve a.cl --out out --seed 6 {SMALL} --red-queen 3 --json --generations {count}")).json()
    };
    let [early, late] = [2, 5].map(evolve);
    let history = late["history"].as_array().unwrap();
    assert_eq!(history[..2], early["history"].as_array().unwrap()[..]);
    let column = |name: &str| Vec::from_iter(history.iter().map(|row| row[name].as_u64().unwrap()));
    assert_eq!([column("generation"), column("opponents")], [[1, 2, 3, 4, 5], [1, 1, 1, 2, 2]]);
    assert_eq!([&history[4]["battles"], &history[4]["style"]], [&late["battles"], &late["styles"][0]["name"]]);
    let csv = folder.read("out/history.csv").replace('"', "");
    assert!(csv.starts_with("generation,battles,fitness,mean_fitness,styles,opponents,style,cells,born\n"), "{csv}");
    assert!(
        csv.lines().nth(5).unwrap().starts_with(&format!("5,{},{},", late["battles"], history[4]["fitness"])),
        "{csv}"
    );
}

#[test]
fn a_champion_loses_its_idle_cells_and_says_how_it_differs_from_its_parent() {
    let folder = folder();
    folder.write("mine.cl", CLUTTERED);
    let evolve = |out| format!("evolve a.cl b.cl --from mine.cl --out {out} --seed 9 {SMALL} --generations 3 --json");
    let report = folder.run(&evolve("out")).json();
    let champion = folder.read("out/champion.cl");
    assert_ne!(report["idle_cells"], serde_json::json!([]), "{champion}");
    assert_has(&champion, &format!("; It was bred in generation {}, by ", report["born"]));
    assert_has(&champion, &format!("; - {}\n", report["changes"][0].as_str().unwrap()));
    folder.run_with_input("asm -", report["parent"].as_str().unwrap()).ok();
    let terms = format!("--size 40 --ticks 200 --rounds 5 --seed {} --json", report["fresh_seed"]);
    let card = &folder.run(&format!("score out/champion.cl --against a.cl b.cl {terms}")).json()["warriors"][0];
    assert_eq!(card["score"], report["score"]);

    // No record says who wrote the files of a folder that has moved, so they are known by the state alone.
    fs::rename(folder.path("out"), folder.path("moved")).unwrap();
    assert_eq!(folder.run(&evolve("moved")).json(), report);
    assert_eq!(folder.read("moved/champion.cl"), champion);
}

fn with_state(state: &str) -> Folder {
    let folder = folder();
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/state.json", state);
    folder
}

#[test]
fn a_state_of_version_1_resumes() {
    let run =
        with_state(SAMPLE).run(&format!("evolve a.cl b.cl --out out {SMALL} --red-queen 1 --generations 3 --json"));
    assert_has(&run.stderr, "Resuming with seed 8 after 2 generations.");
    let report = run.json();
    let sample = serde_json::from_str::<Value>(SAMPLE).unwrap();
    assert_eq!(report["generations"], 3);
    assert!(report["battles"].as_u64() > sample["battles"].as_u64());
}

#[test]
fn a_folder_of_release_0_2_resumes_with_its_replicators_in_their_own_style() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/evolve-0.2.0");
    let folder = folder();
    fs::create_dir_all(folder.path("out/styles")).unwrap();
    for name in ["state.json", "champion.cl", "styles/swarm-bombs-roams.cl"] {
        fs::copy(format!("{sample}/{name}"), folder.path(&format!("out/{name}"))).unwrap();
    }
    let evolve = "evolve a.cl --from paper --out out --size 48 --ticks 200 --brood 1 --rounds 2 --generations 1";
    let program = |file: &str| folder.run(&format!("asm {file}")).ok().split_once(".start").unwrap().1.to_owned();
    let paper = program("out/styles/swarm-bombs-roams.cl");
    let written = folder.read("out/champion.cl");
    folder.write("out/champion.cl", format!("{written}; mine\n"));
    folder.run(evolve).fails(1, "did not write there");
    folder.write("out/champion.cl", written);
    folder.run(evolve).ok();
    assert_eq!(program("out/styles/swarm-bombs-roams-replicates.cl"), paper);
    assert!(!folder.path("out/styles/swarm-bombs-roams.cl").exists());

    // In release 0.1, the champion's file was the best style's under another name.
    fs::copy(format!("{sample}/state.json"), folder.path("out/state.json")).unwrap();
    let leader = fs::read_to_string(format!("{sample}/styles/swarm-bombs-roams.cl")).unwrap();
    folder.write("out/champion.cl", leader.replace(".name swarm-bombs-roams", ".name champion"));
    folder.run(evolve).ok();
}

#[test]
fn a_state_of_version_3_resumes_with_its_history_and_its_champions_parent() {
    let sample = include_str!("../formats/evolve-v3.json");
    let saved: Value = serde_json::from_str(sample).unwrap();
    let folder = with_state(sample);
    folder.write("mine.cl", CLUTTERED);
    let report =
        folder.run(&format!("evolve a.cl b.cl --from mine.cl --out out {SMALL} --generations 3 --json")).json();
    assert_eq!([&report["history"], &report["born"]], [&saved["history"], &saved["archive"][0]["birth"]["generation"]]);
    assert!(report["parent"].is_string(), "{report}");
}

#[test]
fn a_saved_run_of_melees_resumes_and_refuses_duels() {
    let folder = with_state(include_str!("../formats/evolve-v2.json"));
    let evolve = "evolve a.cl b.cl --out out --size 64 --ticks 200 --reach 9 --brood 6 --rounds 5 --generations 3";
    folder.run(evolve).fails(1, "--melee 3");
    assert_has(&folder.run(&format!("{evolve} --melee 3")).stderr, "Resuming with seed 8 after 2 generations.");
}

#[test]
fn a_run_against_the_built_ins_of_the_first_release_resumes_against_those() {
    let is_old = |name: &&str| !["bastion", "cuckoo", "ember", "harrow", "lamprey", "plough", "settler"].contains(name);
    let old = corelife::built_in_names().filter(is_old).collect::<Vec<_>>().join(" ");
    let folder = folder();
    let terms = "--seed 1 --size 40 --ticks 5 --brood 2 --rounds 1 --json --generations";
    folder.run(&format!("evolve {old} --out old {terms} 1")).ok();
    let resumed = folder.run(&format!("evolve --built-ins --out old {terms} 2"));
    assert_has(
        &resumed.stderr,
        "keeps its own opponents, which do not include Bastion, Cuckoo, Ember, Harrow, Lamprey",
    );
    let report = resumed.json();
    assert_eq!((report["generations"].as_u64(), report["opponents"].as_array().unwrap().len()), (Some(2), 16));
    folder.write("sitter.cl", "jmp ^(0,0)");
    folder.run(&format!("evolve sitter.cl --out one {terms} 1")).ok();
    folder.run(&format!("evolve --built-ins --out one {terms} 2")).fails(1, "has other opponents");
}

#[test]
fn a_state_that_does_not_fit_is_refused_untouched() {
    let fitting = "a.cl b.cl --red-queen 1";
    for (state, arguments, message) in [
        (SAMPLE.into(), "a.cl --red-queen 1", "has other opponents"),
        (SAMPLE.into(), "a.cl b.cl --seed 9 --no-life", "has --seed 8, Life and --red-queen 1"),
        (SAMPLE.into(), "a.cl b.cl --red-queen 1 --from imp", "has other --from warriors"),
        (SAMPLE.replace("\"version\":1", "\"version\":4"), fitting, "from a newer release"),
        (SAMPLE.replace("\"wild\":", "\"gravity\":1,\"wild\":"), fitting, "does not know the setting `gravity`"),
        (SAMPLE.replace("prot ", "prod "), fitting, "a program does not assemble"),
        (SAMPLE.replace("\"tallies\":[", "\"tallies\":[{\"battles\":1,\"marks\":1},"), fitting, "it is damaged"),
        (SAMPLE[..200].into(), fitting, "out/state.json"),
        ("{}".into(), fitting, "not the state of an `evolve` run"),
    ] {
        let folder = with_state(&state);
        folder.run(&format!("evolve {arguments} --out out {SMALL} --generations 3")).fails(1, message);
        assert_eq!(contents(&folder, "out"), BTreeMap::from([("state.json".into(), state)]));
    }
}

#[test]
fn bad_arguments_write_nothing() {
    let folder = folder();
    folder.write("champion.cl", IMP);
    folder.run("evolve a.cl --out .").fails(1, "champion.cl would be overwritten");
    folder.run("evolve a.cl --out b.cl").fails(1, "b.cl is a file, not a folder");
    folder.run("evolve missing.cl --out out").fails(1, "missing.cl");
    folder.run("evolve a.cl --out out --size 16").fails(1, "error");
    folder.run("evolve a.cl --out out --seconds 1 --generations 1").fails(2, "cannot be used with");
    assert!(!folder.path("out").exists() && !folder.path("state.json").exists());
}
