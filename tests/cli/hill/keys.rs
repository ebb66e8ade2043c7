//! Authors' names and keys, and requests that are sent twice.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::api::{runner, with_hill};
use super::relay::{Mishap, Relay};
use super::server::{Server, bearer, eventually};
use super::{QUICK, column, folder, listing};
use crate::harness::{Folder, IMP, Run, assert_has};

const TOKEN: &str = "Idempotency-Key: 0d9c1f4e-77aa-4b0c-9a55-2f6f1e0c8b13";

fn key_in(answer: &Value) -> String {
    answer["key"].as_str().unwrap().into()
}

/// Files a key as release 0.2.0 did.
fn keep_as_before(folder: &Folder, address: &str, file: &str, key: &str) {
    let inner = format!("keys/http%3A%2F%2F{}", address.replace(':', "%3A"));
    fs::create_dir_all(folder.path(&inner)).unwrap();
    folder.write(&format!("{inner}/{file}"), format!("{key}\n"));
}

/// A folder with the hills `h` and `other`.
fn with_two_hills() -> Folder {
    let folder = with_hill("");
    folder.run(&format!("hill new other {QUICK}")).ok();
    folder
}

#[test]
fn hills_that_take_turns_at_one_address_each_get_only_their_own_key() {
    let folder = with_two_hills();
    folder.run("hill backup h copy").ok();
    let servers = ["h", "other", "copy"].map(|hill| Server::of(&folder, hill, ""));
    let relay = Relay::before(&folder, &servers[0]);
    let mut keys = Vec::new();
    for command in ["challenge URL 1.cl --author Ann --json", "challenge URL 2.cl --author ann", "retire URL 2"] {
        for (own, server) in servers.iter().enumerate() {
            relay.lead_to(server);
            let printed = relay.run(&format!("hill {command}")).ok();
            keys.extend(serde_json::from_str(&printed).ok().as_ref().map(key_in));
            let sent = relay.take_requests();
            for (hill, key) in keys.iter().enumerate() {
                assert_eq!(sent.contains(key), hill == own, "the key of hill {hill}, in `{command}` to hill {own}");
            }
        }
    }
    assert_eq!(keys.len(), 3);
}

#[test]
fn a_key_saved_by_an_older_release_goes_to_its_own_hill_alone() {
    for gives_proofs in [true, false] {
        let folder = with_two_hills();
        let old = folder.run("hill invite h Ann-Lee").ok().trim().to_owned();
        let own = Server::start(&folder, "");
        let other = Server::of(&folder, "other", "");
        let relay = Relay::before(&folder, &other);
        if gives_proofs {
            folder.run("hill invite other Ann-Lee").ok();
        } else {
            relay.hide_proofs();
        }
        keep_as_before(&folder, &relay.address, "annlee", &old);
        let first = relay.run("hill challenge URL 1.cl --author Ann-Lee");
        assert_eq!(first.code, Some(i32::from(gives_proofs)), "{first:?}");
        assert!(!relay.take_requests().contains(&old));

        relay.lead_to(&own);
        relay.run("hill challenge URL 1.cl --author Ann-Lee").ok();
        relay.run("hill retire URL 1").ok();
        assert_has(&relay.take_requests(), &old);
        relay.lead_to(&other);
        assert_eq!(relay.run("hill challenge URL 2.cl --author Ann-Lee").code, first.code);
        assert!(!relay.take_requests().contains(&old));
    }
}

#[test]
fn a_server_that_comes_back_with_another_hill_gets_no_key() {
    let folder = with_two_hills();
    let own = Server::start(&folder, "");
    let other = Server::of(&folder, "other", "");
    let relay = Relay::before(&folder, &own);
    relay.run("hill challenge URL 1.cl --author Ann").ok();
    relay.plan("POST", Mishap::Swap(other.address.clone()));
    relay.take_requests();
    relay.run("hill challenge URL 2.cl --author Ann").fails(1, "another hill is now at this address");
    assert_eq!(relay.take_requests().matches("POST").count(), 1);
}

#[test]
fn the_key_in_the_environment_goes_only_where_it_is_meant_to() {
    let folder = with_hill("");
    let key = folder.run("hill invite h Ann").ok().trim().to_owned();
    let server = Server::start(&folder, "");
    let relay = Relay::before(&folder, &server);
    let run = |arguments: &str, key: &str, hill: &str| -> Run {
        let mut command = relay.command(&format!("hill challenge URL {arguments}"));
        command.env("CORELIFE_KEY", key).env("CORELIFE_HILL", hill).output().unwrap().into()
    };
    let here = format!("http://{}/", relay.address);
    for elsewhere in ["", "https://hill.example.org"] {
        run("1.cl --author Ann", &key, elsewhere).fails(1, "$CORELIFE_KEY was not sent, since $CORELIFE_HILL");
    }
    assert_has(&run("2.cl --author Bo", &key, &here).stderr, "The key for Bo");
    run("3.cl --author Bo", &key, &here).ok();
    assert!(!relay.take_requests().contains(&key));
    run("1.cl --author Ann", &key, &here).ok();
    run("4.cl --author Ann", "out of date", &here).ok();
}

#[test]
fn a_repeated_request_gets_its_first_answer_and_nobody_else_does() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let first = server.challenge(IMP, "Ann", &[TOKEN]).json(202);
    assert_eq!(server.challenge(IMP, "Ann", &[TOKEN]).json(202), first);
    server.once(1, "done");
    drop(server);
    let file = String::from_utf8_lossy(&fs::read(folder.path("h")).unwrap()).into_owned();
    assert!(!file.contains(&key_in(&first)) && !file.contains(TOKEN.rsplit(' ').next().unwrap()));

    folder.run("hill access h closed").ok();
    let server = Server::start(&folder, "");
    assert_eq!(server.challenge(IMP, "Ann", &[TOKEN]).json(202), first);
    folder.run("hill access h open").ok();
    for headers in [&[][..], &["Idempotency-Key: another token of some length"]] {
        assert_eq!(server.challenge(IMP, "Ann", headers).json(403)["code"], "wrong-key");
    }
    assert_eq!(server.challenge(&runner(1), "Ann", &[TOKEN]).json(422)["code"], "idempotency-key-reused");
    assert_eq!(server.get("/api/v1/hill").json(200)["challenges"], 1);
    let second = server.challenge(&runner(1), "Bo", &[TOKEN]).json(202);
    assert_ne!(second["key"], first["key"]);

    let new_key = folder.run("hill reset-key h Ann").ok();
    assert!(!server.challenge(IMP, "Ann", &[TOKEN]).text(403).contains(new_key.trim()));
    Connection::open(folder.path("h"))
        .unwrap()
        .execute("UPDATE receipts SET expires = expires - 7 * 86400", [])
        .unwrap();
    server.challenge(&runner(1), "Bo", &[TOKEN]).json(403);
}

#[test]
fn a_token_that_could_be_guessed_works_only_from_its_own_address() {
    let folder = with_hill("");
    let server = Server::start(&folder, "--trust-proxy 127.0.0.1");
    let send = |from: &str| server.challenge(IMP, "Ann", &["Idempotency-Key: 1", &format!("X-Forwarded-For: {from}")]);
    assert_eq!(send("192.0.2.1").json(202), send("192.0.2.1").json(202));
    send("192.0.2.2").json(403);
    server.challenge(IMP, "Bo", &[&format!("Idempotency-Key: {}", "x".repeat(256))]).json(400);
}

#[test]
fn the_command_asks_again_for_an_answer_that_is_lost() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let relay = Relay::before(&folder, &server);
    relay.plan("POST", Mishap::LostAnswer);
    relay.plan("DELETE", Mishap::LostAnswer);
    let verdict = relay.run("hill challenge URL 1.cl --author Ann --json").json();
    assert_eq!([&verdict["number"], &verdict["already_there"]], [&json!(1), &json!(false)]);
    let retired = relay.run("hill retire URL 1").ok();
    assert!(relay.is_past_its_mishaps());
    assert_eq!(relay.run("hill retire URL 1").ok(), retired);
    server.challenge(IMP, "Ann", &[&bearer(&key_in(&verdict))]).json(202);
}

#[test]
fn a_command_that_is_killed_before_its_answer_still_has_the_key() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let relay = Relay::before(&folder, &server);
    relay.plan("POST", Mishap::LostAnswer);
    let mut first = relay.command("hill challenge URL 1.cl --author Ann").spawn().unwrap();
    eventually(|| relay.is_past_its_mishaps().then_some(()));
    first.kill().unwrap();
    first.wait().unwrap();
    assert_has(&relay.run("hill challenge URL 2.cl --author Ann").ok(), "Lasts 2 enters");

    relay.run("hill challenge URL 3.cl --author CoreLife").fails(1, "Choose another name");
    let address = listing(&folder, "keys").remove(0);
    assert_eq!(listing(&folder, &format!("keys/{address}")).len(), 1, "a refused name leaves no key");
}

#[test]
fn a_key_with_another_name_makes_no_author() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let key = key_in(&server.challenge(IMP, "Ann", &[]).json(202));
    assert_has(&server.challenge(&runner(1), "Anne", &[&bearer(&key)]).text(403), "that is the key of Ann");
    assert_has(&server.challenge(&runner(1), "Anne", &[&bearer("0123")]).text(403), "not from this hill");
    for (new_key, status) in [(&*key, 403), ("weak", 400)] {
        let body = json!({ "source": runner(1), "author": "Anne", "new_key": new_key }).to_string();
        server.send("POST /api/v1/challenges", &[], body.as_bytes()).json(status);
    }
    assert_eq!(column(&folder.run("hill authors h --json").json()["authors"], "name"), json!(["Ann"]));
}

#[test]
fn a_name_is_one_author_however_it_is_encoded() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    for (step, name) in (1..).zip(["Ann Lee", "José", "Jose", "ป่าน", "ป้าน", "Bob"]) {
        assert!(server.challenge(&runner(step), name, &[]).json(202)["key"].is_string(), "{name}");
    }
    for (name, reason) in [
        ("Ann Lee\u{3164}", "Ann Lee has entered before"),
        ("Ann L\u{435}e", "Ann Lee has entered before"),
        ("Jose\u{301}", "José has entered before"),
        ("\u{412}ob", "could be taken for Bob"),
        ("C\u{43e}reLife", "has entered warriors as CoreLife"),
    ] {
        assert_has(&server.challenge(IMP, name, &[]).text(403), reason);
    }
    server.challenge(IMP, "\u{3164}", &[]).json(422);
}

#[test]
fn authors_whom_format_2_told_apart_all_keep_their_keys_and_warriors() {
    let folder = folder();
    folder.write("h", include_bytes!("../../formats/version-2-names.hill"));
    let sample: Value = serde_json::from_str(include_str!("../../formats/version-2-names.hill.json")).unwrap();
    let authors = sample["authors"].as_array().unwrap();
    let server = Server::start(&folder, "");
    for author in authors {
        keep_as_before(&folder, &server.address, author["key_file"].as_str().unwrap(), &key_in(author));
    }
    let theirs = bearer(&key_in(&authors[1]));
    assert_eq!(server.send("DELETE /api/v1/warriors/1", &[&theirs], b"").json(403)["code"], "wrong-key");
    for (number, author) in (1..).zip(authors) {
        server.run(&format!("hill retire URL {number}")).ok();
        let name = author["name"].as_str().unwrap();
        assert_eq!(
            server.challenge(&runner(number), name, &[&bearer(&key_in(author))]).json(202),
            json!({ "id": 6 + number })
        );
    }
    server.once(12, "done");
    let listed = folder.run("hill authors h --json").json();
    assert_eq!(column(&listed["authors"], "places"), json!(vec![1; 6]));
    assert_eq!(column(&listed["authors"], "challenges"), json!(vec![2; 6]));
    for name in ["Jose", "ป้าน"] {
        assert!(server.challenge(&format!("jmp ^(0,{})", name.len()), name, &[]).json(202)["key"].is_string());
    }
    folder.run("hill verify h").ok();
}
