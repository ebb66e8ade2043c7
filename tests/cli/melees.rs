//! `--melee`, and places.

use serde_json::{Value, json};

use crate::harness::{Folder, assert_has};

const TERMS: &str = "--rounds 4 --ticks 200 --size 64 --seed 7";
const FIELD: &str = "dwarf gardener imp paper knight";

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn places_go_by_area_and_then_by_how_long_each_lasted() {
    let folder = Folder::with(&[("one.cl", "nop"), ("two.cl", "nop -> E | nop"), ("sitter.cl", "jmp ^(0,0)")]);
    let command = "battle one.cl sitter.cl two.cl imp one.cl --ticks 30 --no-life --seed 1";
    let battle = folder.run(&format!("{command} --json")).json();
    assert_eq!(Vec::from_iter(each(&battle["warriors"]).map(|warrior| &warrior["place"])), [4, 2, 3, 1, 4]);
    assert_has(&folder.run(command).ok(), "    1  Imp");
}

#[test]
fn a_melee_of_two_is_a_duel_and_one_with_too_few_warriors_has_them_all() {
    let folder = Folder::with(&[]);
    for command in ["tournament dwarf imp paper", "score dwarf --against imp paper"] {
        assert_eq!(
            folder.run(&format!("{command} {TERMS} --melee 2")).ok(),
            folder.run(&format!("{command} {TERMS}")).ok()
        );
    }
    assert_eq!(folder.run(&format!("tournament dwarf imp paper {TERMS} --melee 8 --json")).json()["melee"], 3);
    folder.run("score imp --melee 9").fails(2, "--melee");
    folder.run("score imp --melee 8 --preset nano").fails(1, "found no room for 8 warriors");
}

#[test]
fn neither_order_nor_cores_nor_shards_change_a_tournament() {
    let folder = Folder::with(&[]);
    let whole = folder.run(&format!("tournament {FIELD} {TERMS} --melee 3 --jobs 1 --json")).ok();
    let reversed = Vec::from_iter(FIELD.split(' ').rev()).join(" ");
    assert_eq!(folder.run(&format!("tournament {reversed} {TERMS} --melee 3 --jobs 3 --json")).ok(), whole);
    for shard in 1..=3 {
        folder.run(&format!("tournament {FIELD} {TERMS} --melee 3 --shard {shard}/3 -o {shard}.json")).ok();
    }
    assert_eq!(folder.run("merge 3.json 1.json 2.json --json").ok(), whole);

    // Five tables of three give each warrior six results in a round.
    let results: Value = serde_json::from_str(&whole).unwrap();
    for standing in each(&results["standings"]) {
        assert_eq!(["wins", "ties", "losses"].map(|field| standing[field].as_u64().unwrap()).iter().sum::<u64>(), 24);
    }
    folder.run(&format!("tournament {FIELD} {TERMS} --shard 3/3 -o duels.json")).ok();
    folder.run("merge 1.json 2.json duels.json").fails(1, "it has --melee 2, not --melee 3");
    folder.write("3.json", folder.read("3.json").replace(r#""rounds":4"#, r#""rounds":5"#));
    folder.run("merge 3.json").fails(1, "its results do not add up to 5 rounds");
}

#[test]
fn a_score_meets_each_opponent_equally_often_and_each_loss_replays() {
    let folder = Folder::with(&[]);
    let score = |against: &str| folder.run(&format!("score imp --against {against} {TERMS} --melee 4 --json")).json();
    let card = &score("dwarf gardener paper swarm knight")["warriors"][0];
    assert_eq!(score("knight swarm paper gardener dwarf")["warriors"][0]["interval"], card["interval"]);
    for versus in each(&card["opponents"]) {
        assert_eq!(["wins", "ties", "losses"].map(|field| versus[field].as_u64().unwrap()).iter().sum::<u64>(), 12);
        let battle = folder.run(&versus["replay"].as_str().unwrap().replace("corelife arena", "battle --json")).json();
        let place = |name: &Value| each(&battle["warriors"]).find(|it| it["name"] == *name).unwrap()["place"].as_u64();
        assert!(place(&versus["name"]) < place(&json!("Imp")), "{battle}");
        assert_eq!(each(&battle["warriors"]).count(), 4);
    }
}

#[test]
fn evolve_and_tune_end_with_the_score_of_their_melees() {
    let folder = Folder::with(&[(
        "mine.cl",
        ".const STEP 1 in 1..30\nadd (STEP,1) ^(p) -> E | move (0,0) @(^p) -> W | p: data",
    )]);
    let terms = "--melee 3 --ticks 100 --size 48 --rounds 3 --json";
    let bred = folder.run(&format!("evolve imp dwarf --out bred --generations 2 --brood 8 --seed 1 {terms}")).json();
    let tuned =
        folder.run(&format!("tune mine.cl --against imp dwarf --battles 200 -o tuned.cl --seed 1 {terms}")).json();
    for (file, seed, score) in
        [("bred/champion.cl", &bred["fresh_seed"], &bred["score"]), ("tuned.cl", &tuned["fresh_seed"], &tuned["after"])]
    {
        let scores = folder.run(&format!("score {file} --against imp dwarf --seed {seed} {terms}")).json();
        assert_eq!(&scores["warriors"][0]["score"], score, "{file}");
    }
    folder.run("evolve imp dwarf --out bred --brood 8 --ticks 100 --size 48").fails(1, "has --melee 3");
}
