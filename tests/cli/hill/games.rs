//! Hills with other settings, hills as opponents, and several hills on one server.

use serde_json::json;

use super::api::with_hill;
use super::server::Server;
use super::{column, folder};
use crate::harness::assert_has;

#[test]
fn a_hill_keeps_its_preset_and_refuses_too_many_cells() {
    let folder = folder();
    let made = folder.run("hill new h 2.cl 3.cl --preset nano --reach 15 --rounds 2 --seed 1").ok();
    assert_has(&made, "Field 32x32, 600 ticks, 8 threads, at most 6 cells, reach 15, Life every 8 ticks");
    folder.run("hill challenge h 6.cl").fails(1, "the program has 7 cells, and the limit is 6");
    let server = Server::start(&folder, "");
    assert_has(&server.challenge(&folder.read("6.cl"), "Ann", &[]).text(422), "the limit is 6");
    server.run("hill challenge URL 5.cl --author Ann").ok();
    assert_has(&server.run("hill verify URL").ok(), "All is as the hill says");
    assert_has(&server.get("/pairs/1/2/1").text(200), "--preset nano --reach 15");
}

#[test]
fn the_released_client_is_refused_only_where_it_would_fight_other_battles() {
    let cases = [
        ("", 200),
        ("--max-cells 144 --reach none", 200),
        ("--reach 8", 400),
        ("--max-cells 20", 400),
        ("--melee 3", 400),
    ];
    for (flags, status) in cases {
        let folder = with_hill(flags);
        let server = Server::start(&folder, "");
        let answer = server.send("GET /api/v1/hill", &["User-Agent: corelife/0.2.0"], b"").text(status);
        assert_eq!(answer.contains("upgrade corelife"), status == 400);
        assert_eq!(server.get("/api/v1/hill").status, 200);
        server.run("hill verify URL").ok();
    }
}

#[test]
fn a_hill_gives_its_warriors_and_settings_as_opponents() {
    let folder = with_hill("1.cl 4.cl 6.cl --places 2 --max-cells 20");
    let server = Server::start(&folder, "");
    let plain = folder.run("score 5.cl -a 6.cl 4.cl -r 3 --seed 1 --ticks 200 --size 48 --max-cells 20 --json").json();
    for hill in ["h", "URL"] {
        let scores = server.run(&format!("score 5.cl --against {hill} -r 3 --seed 1 --json")).json();
        let opponents = &scores["warriors"][0]["opponents"];
        assert_eq!(scores["settings"], plain["settings"]);
        assert_eq!(column(opponents, "name"), json!(["Lasts 6", "Lasts 4"]));
        assert_eq!(column(opponents, "score"), json!([0.0, 300.0]));
        let replay = opponents[0]["replay"].as_str().unwrap().replace("corelife arena", "battle --json");
        assert_eq!(server.run(&replay.replace('\'', "")).json()["ticks"], opponents[0]["lost"][0]["tick"]);
    }
    let changed = folder.run("score 5.cl -a h imp -r 1 --ticks 9 --json").json();
    assert_eq!([&changed["settings"]["ticks"], &changed["settings"]["max_cells"]], [9, 20]);
    assert_eq!(column(&changed["warriors"][0]["opponents"], "name"), json!(["Lasts 6", "Lasts 4", "Imp"]));
}

#[test]
fn tune_and_evolve_take_a_hill() {
    let folder = with_hill("2.cl 4.cl --max-cells 6");
    folder.write("mine.cl", ".assert MAX_CELLS == 6\n.const WAIT 1 in 1..5\nWAIT * nop -> E | jmp ^(0,14)\n");
    let tuned = folder.run("tune mine.cl --against h --battles 2000 --rounds 2 --seed 1 --json").json();
    assert_eq!(tuned["after"], 300.0);
    for opponents in ["h", "--against h"] {
        let bred = format!("evolve {opponents} --out bred --generations 2 --brood 16 --rounds 1 --seed 1 --json");
        assert_eq!(column(&folder.run(&bred).json()["opponents"], "name"), json!(["Lasts 4", "Lasts 2"]));
    }
    folder.run("evolve h --out bred --max-cells 7").fails(1, "--max-cells 6");
}

#[test]
fn a_hill_that_cannot_give_opponents_says_why() {
    let folder = with_hill("1.cl 2.cl 3.cl --places 2");
    folder.run("hill new empty.hill").ok();
    folder.run("hill new nano.hill imp --preset nano").ok();
    folder.run("hill hide h 1").ok();
    folder.run("score imp -a empty.hill").fails(1, "nobody is on the hill empty.hill");
    folder.run("score imp -a lost.hill").fails(1, "cannot open lost.hill");
    folder.run("score imp -a h nano.hill").fails(1, "h and nano.hill have different settings");
    folder.run("score imp -a h nano.hill --preset nano -r 1").ok();
    folder.run("battle hill:h#9").fails(1, "cannot read hill:h#9");
    folder.run("battle hill:h#1").fails(1, "Lasts 1");
}

#[test]
fn several_hills_are_served_under_one_front_page() {
    let folder = with_hill("2.cl");
    folder.run("hill new n{ä}no.hill 3.cl --preset nano --rounds 2").ok();
    let nano = "n%7B%C3%A4%7Dno";
    let server = Server::of(&folder, "h n{ä}no.hill", "--title <Club>");
    server.run("hill challenge URL/h 7.cl --author Ann").ok();
    server.run(&format!("hill challenge URL/{nano}/ 5.cl --author Bo")).ok();
    server.run(&format!("hill verify URL/{nano}")).ok();
    assert_has(&folder.read("log"), "h: challenge 1: Lasts 7 enters");

    let front = server.get("/");
    assert_has(&front.head, "content-security-policy: default-src 'none'");
    for part in ["<h1>&lt;Club&gt;</h1>", "\"./h/warriors/2\">Lasts 7", &format!("\"./{nano}/warriors/2\">Lasts 5")] {
        assert_has(&front.text(200), part);
    }
    assert_has(&server.get("/h").head, "location: h/");
    assert_has(&server.get("/h/").text(200), "href=\"./../\">All hills");
    assert_has(&server.get("/h/warriors/9").text(404), "href=\"../style.css\"");
    assert_eq!(server.get("/h/api/v1/warriors/9").json(404)["code"], "not-found");
    assert_has(&server.get("/other/").text(404), "href=\"../h/\"");
    assert_has(&server.get("/robots.txt").text(200), "Disallow: /h/pairs/");
    server.run("hill show URL").fails(1, "this server has /h, /n");
    server.run("hill challenge URL 1.cl --author Ann").fails(1, "this server has /h, /n");
    folder.run("hill serve h old/h.hill").fails(1, "h and old/h.hill would both be at /h/");
    folder.run("hill serve h style.css.hill").fails(1, "cannot be a hill's address");
}
