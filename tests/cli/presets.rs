//! `--preset`, `--max-cells`, `--reach` and `.preset`.

use serde_json::json;

use crate::harness::{Folder, assert_has};

const NANO: &str = ".preset nano\n.const STEP 3 in 1..WIDTH-1\n.assert MAX_CELLS == 6\n\
                    add (STEP,1) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";

#[test]
fn the_presets_are_those_of_the_rules() {
    let presets = Folder::with(&[]).run("presets --json").json();
    let row = |place: usize| {
        let preset = &presets["presets"][place];
        let fields = ["size", "ticks", "max_threads", "life_period", "wild", "max_cells", "reach"];
        json!([preset["name"], fields.map(|field| &preset["settings"][field])])
    };
    assert_eq!(row(0), json!(["standard", [[100, 100], 4000, 64, 8, 3, 144, null]]));
    assert_eq!(row(1), json!(["tiny", [[48, 48], 1500, 16, 8, 1, 20, null]]));
    assert_eq!(row(2), json!(["nano", [[32, 32], 600, 8, 8, 0, 6, null]]));
    assert_eq!(row(3), json!(["near", [[80, 80], 4000, 52, 8, 0, 144, 8]]));
}

#[test]
fn flags_override_a_preset_and_a_preset_overrides_the_files() {
    let folder = Folder::with(&[("mine.cl", NANO)]);
    let settings = |flags: &str| {
        let settings = &folder.run(&format!("score mine.cl -r 1 --json {flags}")).json()["settings"];
        json!([settings["size"][0], settings["ticks"], settings["reach"]])
    };
    assert_eq!(settings(""), json!([32, 600, null]));
    assert_eq!(settings("--ticks 9 --reach 3"), json!([32, 9, 3]));
    assert_eq!(settings("--max-cells 6 --reach none --preset TINY"), json!([48, 1500, null]));
    folder.run("asm mine.cl").ok();
    folder.run("asm mine.cl --preset standard").fails(1, "failed-assertion");
    folder.run("battle imp --preset huge").fails(2, "invalid value 'huge'");
    folder.run("battle imp --reach 0").fails(2, "--reach");
}

#[test]
fn a_presets_built_ins_are_its_opponents_and_a_loss_replays_in_it() {
    let folder = Folder::with(&[("mine.cl", NANO)]);
    let card = &folder.run("score mine.cl -r 5 --seed 1 --json").json()["warriors"][0];
    let opponents = card["opponents"].as_array().unwrap();
    let names = Vec::from_iter(opponents.iter().map(|versus| versus["name"].as_str().unwrap().to_lowercase()));
    assert_eq!(json!(names), folder.run("presets --json").json()["presets"][2]["built_ins"]);
    let replay = opponents[0]["replay"].as_str().unwrap();
    assert!(replay.ends_with(" --preset nano"), "{replay}");
    let battle = folder.run(&replay.replace("corelife arena", "battle --json")).json();
    assert_eq!(battle["ticks"], opponents[0]["lost"][0]["tick"]);
    for command in ["battle imp hornet --ticks 1", "hill new club.hill hornet"] {
        assert_has(&folder.run(command).stderr, "hornet is meant for nano; give --preset nano");
    }
}

#[test]
fn too_many_cells_are_refused_at_the_first_one_over() {
    let folder = Folder::with(&[("seven.cl", "6 * nop -> E | . | data | jmp &(0,0)")]);
    folder.run("battle seven.cl --max-cells 7 --ticks 1").ok();
    folder.run("battle seven.cl --preset nano").fails(1, "the program has 7 cells, and the limit is 6");
    folder.run("asm seven.cl --max-cells 6").fails(1, "seven.cl:1:27");
}

#[test]
fn a_trace_and_why_say_out_of_reach() {
    let folder = Folder::with(&[("leaper.cl", "move ^(1,0) ^(30,0) -> E | jmp ^(29,0)")]);
    let run = folder.run("battle leaper.cl --reach 8 --at 0,0 --wild 0 --trace --why");
    assert_has(&run.stderr, "this square is never in reach");
    let text = run.ok();
    assert_has(&text, "nothing done on (30,0): out of reach");
    assert_has(&text, "failed to write code on (30,0): it was out of reach");
}

#[test]
fn evolve_and_tune_keep_to_the_cell_limit() {
    let source =
        ".const WAIT 0 in 0..9\nadd (3,1) ^(p) -> E | WAIT * nop -> E | move (0,0) @(^p) -> E | jmp &(0,0) | p: data";
    let folder = Folder::with(&[("mine.cl", source)]);
    folder.run("evolve --built-ins --preset nano --out bred --generations 12 --brood 16 --rounds 1 --seed 1").ok();
    folder.run("tune mine.cl --preset nano --battles 300 --rounds 2 --seed 1 -o tuned.cl").ok();
    folder.run("tournament bred/styles tuned.cl --preset nano --rounds 1").ok();
    folder.run("evolve --built-ins --preset nano --reach 4 --out bred").fails(1, "--reach none");
}

#[test]
fn the_strong_opponents_have_a_score_of_their_own() {
    let folder = Folder::with(&[]);
    let card = |against: &str| {
        folder.run(&format!("score paper --against {against} -r 3 --ticks 200 --seed 1 --json")).json()["warriors"][0]
            .take()
    };
    let alone = card("ember harrow");
    let strong = json!({"score": alone["score"], "interval": alone["interval"], "opponents": ["Ember", "Harrow"]});
    assert_eq!([&card("imp ember dwarf harrow")["strong"], &alone["strong"]], [&strong, &json!(null)]);
}
