//! `corelife score` and `battle --why`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::harness::{Folder, IMP, assert_has};

const TERMS: &str = "--rounds 6 --ticks 300 --size 48 --seed 3";
const SITTER: &str = "; It harms nobody.\nleft: nop -> E | right: nop -> W\n";

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn each_pair_has_the_result_that_a_tournament_gives() {
    let folder = Folder::with(&[("a.cl", IMP), ("z.cl", IMP)]);
    let scores = folder.run(&format!("score z.cl dwarf a.cl --against paper imp gardener {TERMS} --json")).json();
    let tournament = folder.run(&format!("tournament z.cl dwarf a.cl paper imp gardener {TERMS} --json")).json();
    assert_eq!(each(&scores["warriors"]).map(|card| &card["name"]).collect::<Vec<_>>(), ["z", "Dwarf", "a"]);
    for card in each(&scores["warriors"]) {
        assert_eq!(each(&card["opponents"]).map(|one| &one["name"]).collect::<Vec<_>>(), ["Paper", "Imp", "Gardener"]);
        for versus in each(&card["opponents"]) {
            let find = |a: &Value, b: &Value| {
                each(&tournament["pairs"]).find(|pair| pair["name"] == *a && pair["opponent"] == *b)
            };
            let expected = match find(&card["name"], &versus["name"]) {
                Some(pair) => [&pair["wins"], &pair["losses"]],
                None => find(&versus["name"], &card["name"]).map(|pair| [&pair["losses"], &pair["wins"]]).unwrap(),
            };
            assert_eq!([&versus["wins"], &versus["losses"]], expected, "{} against {}", card["name"], versus["name"]);
        }
    }
}

#[test]
fn with_no_opponents_named_it_fights_every_built_in_and_lists_the_worst_first() {
    let folder = Folder::with(&[]);
    let text = folder.run("score dwarf --rounds 3 --ticks 100 --seed 1").ok();
    let rows = text.lines().skip_while(|line| !line.starts_with("against")).skip(1).take_while(|line| !line.is_empty());
    let scores: Vec<f64> = rows.map(|row| row.split_whitespace().nth(1).unwrap().parse().unwrap()).collect();
    assert_eq!(scores.len(), corelife::built_in_names().count());
    assert!(scores.is_sorted() && scores[0] < scores[scores.len() - 1], "{text}");
}

#[test]
fn the_command_beside_an_opponent_replays_a_loss_from_either_seat() {
    let folder = Folder::with(&[("mine.cl", ".const STRIDE 1\nmove ^(0,0) ^(STRIDE,0) -> E")]);
    let report = folder.run(&format!("score mine.cl -D STRIDE=2 {TERMS} --json")).json();
    let mut seats = std::collections::BTreeSet::new();
    for versus in each(&report["warriors"][0]["opponents"]) {
        let words = shlex::split(versus["replay"].as_str().unwrap()).unwrap();
        assert_eq!(words[..2], ["corelife", "arena"]);
        let battle = folder.run(&format!("battle {} --json", words[2..].join(" "))).json();
        let seat = versus["seat"].as_u64().unwrap() as usize;
        assert_eq!((&battle["warriors"][seat]["name"], &battle["winners"]), (&json!("mine"), &json!([1 - seat])));
        assert_eq!(battle["ticks"], versus["lost"][0]["tick"]);
        seats.insert(seat);
    }
    assert_eq!(seats.len(), 2);
}

#[test]
fn each_cause_is_told_apart_with_the_cell_that_was_hit() {
    let blinker = "sow &(21,-1) -> E | sow &(20,-1) -> E | sow &(22,-1) -> E | jmp ^(0,0)";
    let cases = [
        (SITTER, "move (0,0) &(21,0) -> E | jmp ^(-1,0)", "bombed", json!({"at": [1, 0], "line": 2, "label": "right"})),
        (SITTER, "rste &(20,0) -> E | jmp ^(-1,0)", "cut_flow", json!({"at": [0, 0], "line": 2, "label": "left"})),
        (SITTER, blinker, "birth", json!({"at": [1, 0], "line": 2, "label": "right"})),
        (SITTER, "move (0,0) ^(30,30) -> E | jmp ^(-1,0)", "area", Value::Null),
        ("move (0,0) ^(1,0) -> E | nop -> W", SITTER, "own_doing", json!({"at": [1, 0], "line": 1, "label": null})),
    ];
    for (loser, winner, cause, cell) in cases {
        let folder = Folder::with(&[("loser.cl", loser), ("winner.cl", winner)]);
        let battle = "battle winner.cl loser.cl --at 0,0 --at 20,0 --wild 0 --ticks 60 --seed 1 --why";
        let why = &folder.run(&format!("{battle} --json")).json()["why"];
        assert_eq!((&why[0], &why[1]["cause"], &why[1]["cell"]), (&Value::Null, &json!(cause), &cell));
        assert_has(&folder.run(battle).ok(), why[1]["explanation"].as_str().unwrap());
    }
}

#[test]
fn an_early_blow_is_found_behind_threads_that_were_meant_to_end() {
    for (battle, loser, cause, blow) in [
        ("champion reaper --seed 96", 1, "bombed", "`feed`"),
        ("ember harrow --seed 24", 0, "blocked_write", "At tick 7,"),
    ] {
        let why = &Folder::with(&[]).run(&format!("battle {battle} --why --json")).json()["why"][loser];
        assert_eq!(why["cause"], cause, "{why}");
        assert_has(why["explanation"].as_str().unwrap(), blow);
    }
}

#[test]
fn the_causes_account_for_every_loss() {
    let folder = Folder::with(&[("sitter.cl", SITTER)]);
    let command = format!("score sitter.cl --against swarm imp {TERMS}");
    let card = &folder.run(&format!("{command} --json")).json()["warriors"][0];
    let total = |list: &Value| each(list).map(|one| one["losses"].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total(&card["why"]["causes"]), total(&card["opponents"]));
    let on_area = each(&card["why"]["causes"]).find(|count| count["cause"] == "area").unwrap();
    assert_eq!(total(&card["why"]["cells"]) + on_area["losses"].as_u64().unwrap(), total(&card["opponents"]));
    let text = folder.run(&command).ok();
    assert_has(&text, "bombed");
    assert_has(&text, card["why"]["cells"][0]["label"].as_str().unwrap());
}

#[test]
fn a_difference_between_versions_is_judged() {
    let folder = Folder::with(&[]);
    let text = folder.run("score imp imp swarm --against dwarf gardener --rounds 20 --ticks 300 --seed 1").ok();
    let verdict = |name: &str| text.lines().find(|line| line.starts_with(name) && line.contains("luck")).unwrap();
    assert_has(verdict("Imp #2"), "scores the same as Imp (imp) in the same seats");
    assert_has(verdict("Imp #2"), "could be luck");
    assert_has(verdict("Swarm"), "more than luck");
    // No score waits for a cause.
    assert!(text.rfind("luck") < text.find("why Imp lost") && text.contains("why Imp #2 lost"), "{text}");
}

#[test]
fn seats_favour_neither_of_two_versions() {
    // A cell that nothing reads changes only the fingerprint, and so the seat.
    let folder = Folder::with(&[("mine.cl", &format!(".const MARK 0\n{} | data (MARK,1)", IMP.trim()))]);
    let scores = folder.run(&format!("score mine.cl mine.cl mine.cl -D 2:MARK=1 -D 3:MARK=2 {TERMS} --json")).json();
    let seats = |card: &Value| Vec::from_iter(each(&card["opponents"]).map(|versus| versus["seat"].clone()));
    assert!(each(&scores["warriors"]).any(|card| seats(card) != seats(&scores["warriors"][0])));
    for card in each(&scores["warriors"]).skip(1) {
        assert_eq!(card["gain"]["score"], 0.0);
    }
}

#[test]
fn the_seed_that_confirms_a_score_shares_no_round_with_it() {
    let folder = Folder::with(&[]);
    for command in ["score imp --against dwarf", "tournament imp dwarf", "battle imp dwarf"] {
        assert_has(&folder.run(&format!("{command} {TERMS}")).ok(), "on other battles, use --seed 9.");
    }
}

#[test]
fn equal_opponents_make_a_score_no_surer_than_one_of_them_does() {
    let folder = Folder::with(&[]);
    let terms = "--rounds 40 --ticks 300 --size 48 --seed 3 --json";
    let width = |opponents: usize| {
        let scores = folder.run(&format!("score paper --against {} {terms}", "dwarf ".repeat(opponents))).json();
        let [low, high] = [0, 1].map(|end| scores["warriors"][0]["interval"][end].as_f64().unwrap());
        high - low
    };
    assert!((width(8) - width(1)).abs() < 1e-6);
}

#[test]
fn watching_scores_each_save_and_outlasts_a_mistake() {
    let folder = Folder::with(&[("mine.cl", "nop")]);
    let mut child =
        folder.command("score mine.cl --against imp --watch --json --rounds 2 --ticks 9 --no-life").spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut next = || serde_json::from_str::<Value>(&results.next().unwrap().unwrap()).unwrap();
    let first = next();
    folder.write("mine.cl", "mvoe");
    let was_told = notes.any(|line| line.unwrap().contains("does not assemble"));
    folder.write("mine.cl", "move (0,0) ^(40,40) -> E | jmp ^(-1,0)");
    let second = next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(was_told);
    assert_eq!((&first["warriors"][0]["score"], &second["warriors"][0]["score"]), (&json!(0.0), &json!(300.0)));
    assert_eq!(first["seed"], second["seed"]);
    folder.run_with_input("score - --watch", "").fails(1, "--watch needs files");
}
