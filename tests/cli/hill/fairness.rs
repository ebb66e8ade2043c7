//! What keeps a served hill fair with no flags, and what its owner can decide.

use std::fs;

use serde_json::json;

use super::api::{runner, set_rounds, with_hill};
use super::server::{Server, bearer};
use super::{column, contents, folder, short_lived};
use crate::harness::{Folder, IMP, assert_has};

fn places_of_first_author(folder: &Folder) -> u64 {
    folder.run("hill authors h --json").json()["authors"][0]["places"].as_u64().unwrap()
}

#[test]
fn over_the_network_an_author_takes_a_quarter_of_the_places() {
    let folder = with_hill("");
    for step in 1..=20 {
        folder.write("weak.cl", format!("nop ({step},0)"));
        folder.run("hill challenge h weak.cl").ok();
    }
    let copies: Vec<_> = (1..=14).map(|step| format!("copy-{step}.cl")).collect();
    (1..).zip(&copies).for_each(|(step, name)| folder.write(name, runner(step)));
    let server = Server::start(&folder, "");
    let command = format!("hill challenge URL {} --author Ann", copies.join(" "));
    let tried = server.run(&format!("{command} --dry-run")).ok();
    assert!(tried.starts_with(&server.run(&command).ok()), "a dry run knows the quota");
    assert_eq!(places_of_first_author(&folder), 5);
    assert_has(&server.get("/").text(200), "an author may take 5 places");

    folder.run("hill quota h 6").ok();
    assert_has(&server.get("/").text(200), "an author may take 6 places");
    server.run("hill challenge URL 8.cl 9.cl --author Ann").ok();
    assert_eq!(places_of_first_author(&folder), 6);
    folder.run("hill challenge h 7.cl --author Ann").ok();
    assert_eq!(places_of_first_author(&folder), 7, "the quota does not bind the owner");
    server.run("hill verify URL").ok();
}

#[test]
fn the_quota_is_at_least_one_place_and_at_most_what_the_terms_allow() {
    assert_eq!(contents(&with_hill("--places 3"), "h")["quota"], 1);
    let folder = with_hill("--per-author 9");
    assert_eq!(contents(&folder, "h")["quota"], 9);
    folder.run("hill quota h 10").fails(1, "its terms allow an author 9 at most");
}

#[test]
fn the_queue_takes_authors_in_turn() {
    let folder = with_hill("imp");
    set_rounds(&folder, 1_000_000);
    let keys = ["Ann", "Bo", "Cy"].map(|name| (name, bearer(&folder.run(&format!("hill invite h {name}")).ok())));
    let server = Server::start(&folder, "");
    let send = |step, author: usize| server.challenge(&runner(step), keys[author].0, &[&keys[author].1]).json(202);
    (1..).zip([0, 0, 0, 1, 1, 2]).for_each(|(step, author)| _ = send(step, author));
    assert_eq!(send(3, 0), json!({ "id": 3 }), "what waits already keeps its place");
    server.once(1, "fighting");
    assert_eq!([4, 6, 2, 5, 3].map(|id| server.once(id, "queued")["position"].clone()), [2, 3, 4, 5, 6]);
    let own = server.form_with("/me", &[], &[("key", keys[1].1.rsplit(' ').next().unwrap().as_bytes())]).cookies();
    let page = server.send("GET /me", &[&own], b"").text(200);
    assert_has(&page, "Runner 5</a> is number 5 in the queue.");
    assert!(!page.contains("Runner 2"));
    drop(server);

    set_rounds(&folder, 1);
    Server::start(&folder, "").once(3, "done");
    let order = ["Imp", "Runner 1", "Runner 4", "Runner 6", "Runner 2", "Runner 5", "Runner 3"];
    assert_eq!(column(&contents(&folder, "h")["history"], "name"), json!(order));
}

#[test]
fn seeds_are_fresh_unless_one_is_given() {
    let folder = folder();
    for (hill, flags, is_fresh) in [("plain", "", true), ("seeded", "--seed 5", false)] {
        folder.run(&format!("hill new {hill} 1.cl 2.cl {flags}")).ok();
        let shown = contents(&folder, hill);
        assert_eq!(shown["fresh_seeds"], is_fresh);
        assert_eq!(shown["pairs"][0]["seed"].is_u64(), is_fresh);
    }
}

#[test]
fn a_closed_hill_fights_what_it_has_accepted_and_takes_nothing_more() {
    let folder = with_hill("imp");
    set_rounds(&folder, 1_000_000);
    let server = Server::start(&folder, "");
    let key = bearer(server.challenge(&runner(1), "Ann", &[]).json(202)["key"].as_str().unwrap());
    assert_has(&folder.run("hill access h closed").ok(), "will still fight 1 challenge");
    drop(server);
    set_rounds(&folder, 1);
    let server = Server::start(&folder, "");
    server.once(1, "done");
    assert_eq!(server.challenge(&runner(2), "Ann", &[&key]).json(403)["code"], "closed");
    assert_eq!(server.challenge(&runner(2), "Bo", &[]).json(403)["code"], "closed");
    assert_eq!(server.send("DELETE /api/v1/warriors/2", &[&key], b"").json(403)["code"], "closed");
    assert_has(&server.get("/").text(200), "The hill is closed");
    assert_has(&server.run("hill show URL").ok(), "The hill is closed");
    folder.run("hill access h open").ok();
    server.challenge(&runner(2), "Ann", &[&key]).json(202);
}

#[test]
fn a_hidden_source_is_nowhere_to_be_read_until_it_is_shown_again() {
    let folder = with_hill("1.cl");
    let source = format!(".name Rude\n; 12 Elm Street\n{IMP}");
    folder.write("rude.cl", &source);
    folder.run("hill challenge h rude.cl 2.cl").ok();
    folder.run("hill export h site").ok();
    let server = Server::start(&folder, "");
    server.get("/pairs/2/1/1").text(200);
    folder.run("hill hide h Rude").fails(1, "`corelife hill remove` takes it off");
    folder.run("hill remove h Rude").ok();
    folder.run("hill hide h Rude").ok();

    for path in ["/sources/0002-rude.cl", "/pairs/2/1/1", "/pairs/3/2/1", "/pictures/2/1/1"] {
        assert_has(&server.get(path).text(410), "has withdrawn the source of Rude");
    }
    folder.run("hill export h site").ok();
    let exported = folder.read("site/index.html");
    for text in [server.get("/warriors/2").text(200), server.get("/api/v1/warriors/2").text(200), exported] {
        assert!(text.contains("Rude") && !text.contains("Elm Street"), "{text}");
    }
    for inner in ["warriors", "former"] {
        assert!(!fs::exists(folder.path(&format!("site/{inner}/0002-rude.cl"))).unwrap());
    }
    let checked = json!({ "warriors": 3, "pairs": 1, "hidden": ["Rude"], "differences": [] });
    assert_eq!(server.run("hill verify URL --json").json(), checked);

    folder.run("hill hide h 2 --undo").ok();
    assert_eq!(server.get("/sources/0002-rude.cl").text(200), source);
    assert_eq!(server.get("/sources/0001.cl").text(200), short_lived(1));
}
