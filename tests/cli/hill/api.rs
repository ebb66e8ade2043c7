//! A served hill's API, its queue and its limits, and the commands that use it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::server::{Server, bearer};
use super::{QUICK, column, contents, folder, short_lived};
use crate::harness::{Folder, IMP, assert_has};

/// A folder with the hill `h`.
pub fn with_hill(arguments: &str) -> Folder {
    let folder = folder();
    folder.run(&format!("hill new h {arguments} {QUICK}")).ok();
    folder
}

/// With a million rounds of imps, a challenge stays under way for as long as a test lasts.
pub fn set_rounds(folder: &Folder, rounds: u32) {
    Connection::open(folder.path("h")).unwrap().execute("UPDATE hill SET rounds = ?", [rounds]).unwrap();
}

pub fn runner(step: u32) -> String {
    format!(".name Runner {step}\nmove ^(0,0) ^(0,1) -> S | data ({step},0)\n")
}

#[test]
fn a_challenge_through_the_api_ends_as_one_on_the_file() {
    let folder = with_hill("2.cl 4.cl dwarf --places 3");
    fs::copy(folder.path("h"), folder.path("copy")).unwrap();
    let server = Server::start(&folder, "");
    let accepted =
        server.challenge(&format!("\u{feff}{}", short_lived(5).replace('\n', "\r\n")), " Ann ", &[]).json(202);
    let mut expected = folder.run("hill challenge copy 5.cl --author Ann --json").json();
    expected["state"] = "done".into();
    assert_eq!(server.once(accepted["id"].as_u64().unwrap() as u32, "done"), expected);
    assert_eq!(server.get("/api/v1/warriors/4").json(200)["source"], short_lived(5));

    folder.run("hill challenge h 9.cl").ok();
    assert_eq!(server.get("/api/v1/hill").json(200), folder.run("hill show h --json").json());
    assert_has(&server.get("/").text(200), "Lasts 9");

    folder.write("bad.cl", "a: nop -> E | a: mvoe");
    let said: Value = serde_json::from_str(&folder.run("asm bad.cl --json").stdout).unwrap();
    assert_eq!(server.challenge(&folder.read("bad.cl"), "Bo", &[]).json(422)["diagnostics"], said["diagnostics"]);
    assert_eq!(server.challenge(IMP, " ", &[]).json(422)["code"], "bad-author");
    for body in ["", "[\"nop\", \"Bo\", null]", "{\"author\": \"Bo\"}", "{\"source\": 1}"] {
        assert_eq!(server.send("POST /api/v1/challenges", &[], body.as_bytes()).json(400)["code"], "malformed");
    }
    for path in ["challenges/2", "challenges/x", "warriors/0", "warriors/99999999999", "history/%ff", "other"] {
        assert_eq!(server.get(&format!("/api/v1/{path}")).json(404)["code"], "not-found");
    }
}

#[test]
fn a_name_needs_its_key_and_a_program_gets_on_once() {
    let folder = with_hill("dwarf");
    folder.run("hill challenge h 1.cl --author Owner").ok();
    let server = Server::start(&folder, "");
    let key = server.challenge(IMP, "Ann Lee", &[]).json(202)["key"].as_str().unwrap().to_owned();
    server.once(1, "done");
    assert!(!String::from_utf8_lossy(&fs::read(folder.path("h")).unwrap()).contains(&key));
    for (author, headers) in [("Ann Lee", &[][..]), ("ann-lee", &[&*bearer("0123")]), ("Owner", &[]), ("CoreLife", &[])]
    {
        assert_eq!(server.challenge(&runner(1), author, headers).status, 403, "{author}");
    }
    assert_eq!(server.challenge(&runner(1), "ANN LEE", &[&bearer(&key)]).json(202), json!({ "id": 2 }));
    assert_eq!(server.once(2, "done")["name"], "Runner 1");

    for copy in [format!(".name Other\n; new!\n{IMP}"), "MOVE ^(48,0), ^(49,-48) -> E".into()] {
        assert_has(&server.challenge(&copy, "Bo", &[]).text(409), "on the hill already, as Unnamed");
    }
    assert_eq!(server.send("DELETE /api/v1/warriors/3", &[], b"").status, 401);
    assert_eq!(server.send("DELETE /api/v1/warriors/2", &[&bearer(&key)], b"").status, 403);
    assert_eq!(server.send("DELETE /api/v1/warriors/3", &[&bearer(&key)], b"").json(200)["withdrawal"], "retired");
    assert_eq!(server.send("DELETE /api/v1/warriors/3", &[&bearer(&key)], b"").json(200)["withdrawal"], "retired");
    assert!(server.challenge(IMP, "Bo", &[]).json(202)["key"].is_string(), "a refusal must not use up a name");
}

#[test]
fn the_owner_invites_resets_bans_and_removes_while_it_is_served() {
    let folder = with_hill("1.cl 2.cl --invitation-only");
    let server = Server::start(&folder, "");
    assert_eq!(server.challenge(&runner(1), "Ann", &[]).json(403)["code"], "not-invited");
    let first = bearer(&folder.run("hill invite h Ann").ok());
    folder.run("hill invite h ann").fails(1, "Ann has a key already; `corelife hill reset-key`");
    server.challenge(&runner(1), "Ann", &[&first]).json(202);
    server.once(1, "done");

    let second = bearer(&folder.run("hill reset-key h Ann").ok());
    assert_eq!(server.challenge(&runner(2), "Ann", &[&first]).json(403)["code"], "wrong-key");
    folder.run("hill ban h Ann").ok();
    assert_eq!(server.challenge(&runner(2), "Ann", &[&second]).json(403)["code"], "banned");
    let record = json!({ "name": "Ann", "has_key": true, "banned": true, "challenges": 1, "places": 1 });
    assert_eq!(folder.run("hill authors h --json").json()["authors"], json!([record]));
    folder.run("hill ban h Anne").fails(1, "knows no author called Anne");

    assert_has(&folder.run("hill remove h 3").ok(), "Runner 1 is removed at age 0.");
    assert_eq!(column(&server.get("/api/v1/hill").json(200)["standings"], "name"), json!(["Lasts 2", "Lasts 1"]));
    folder.run("hill ban h Ann --lift").ok();
    assert_eq!(server.send("DELETE /api/v1/warriors/3", &[&second], b"").json(409)["code"], "not-on-hill");
    server.challenge(&runner(2), "Ann", &[&second]).json(202);
    folder.run("hill access h open").ok();
    assert_eq!(server.get("/api/v1/hill").json(200)["invitation_only"], false);
    server.challenge(&runner(3), "Bo", &[]).json(202);
}

#[test]
fn the_queue_is_on_disk_and_its_battles_hold_no_lock() {
    let folder = with_hill("imp");
    set_rounds(&folder, 1_000_000);
    let server = Server::start(&folder, "--queue 3");
    for (step, author) in [(1, "Ann"), (2, "Bo"), (3, "Cy")] {
        server.challenge(&runner(step), author, &[]).json(202);
    }
    assert_eq!(server.once(1, "fighting")["battles"], 1_000_000);
    assert_eq!(server.once(3, "queued")["position"], 3);
    assert_has(&server.get("/challenges/3").text(200), "number 3 in the queue");
    assert_has(&server.get("/challenges/1").text(200), "<progress");
    assert_eq!(server.challenge(&runner(2), "Di", &[]).json(409)["code"], "queued");
    let refused = server.challenge(&runner(4), "Di", &[]);
    assert_has(&refused.text(429), "the queue is full");
    assert_has(&refused.head, "retry-after: ");
    assert_has(&folder.run("hill ban h Bo").ok(), "1 challenge dropped");
    server.once(1, "fighting");
    drop(server);

    set_rounds(&folder, 4);
    let server = Server::start(&folder, "");
    server.once(3, "done");
    assert_eq!(server.once(2, "refused")["error"], "Bo is banned from this hill");
    drop(server);
    let server = Server::start(&folder, "");
    server.challenge(&runner(4), "Di", &[]).json(202);
    server.once(4, "done");
    assert_eq!(column(&contents(&folder, "h")["history"], "name"), json!(["Imp", "Runner 1", "Runner 3", "Runner 4"]));
    folder.run("hill verify h").ok();
}

#[test]
fn one_address_cannot_fill_the_queue() {
    let folder = with_hill("imp");
    set_rounds(&folder, 1_000_000);
    let server = Server::start(&folder, "--trust-proxy 127.0.0.1");
    let send =
        |step, from| server.challenge(&runner(step), &format!("a{step}"), &[&format!("X-Forwarded-For: {from}")]);
    (1..=25).for_each(|step| _ = send(step, "192.0.2.1").json(202));
    assert_has(&send(26, "192.0.2.1").text(429), "25 challenges from your address are waiting");
    send(26, "192.0.2.2").json(202);
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let folder = with_hill("");
    let statuses = |flags| {
        let server = Server::start(&folder, flags);
        let lists = ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.9, 192.0.2.1"];
        lists.map(|list| server.challenge("mvoe", "Ann", &[&format!("X-Forwarded-For: {list}")]).status)
    };
    assert_eq!(statuses("--rate 1"), [422, 429, 429, 429]);
    assert_eq!(statuses("--rate 1 --trust-proxy 192.0.2.200"), [422, 429, 429, 429]);
    assert_eq!(statuses("--rate 1 --trust-proxy 127.0.0.1"), [422, 422, 429, 429]);
}

#[test]
fn what_is_too_large_or_from_another_site_is_refused() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let padded = |bytes: usize| format!("{IMP};{}", "x".repeat(bytes - IMP.len() - 1));
    assert_has(&server.challenge(&padded(65_537), "Ann", &[]).text(413), "source is larger than the limit of 64 KiB");
    assert_has(&server.challenge(&padded(3 << 20), "Ann", &[]).text(413), "limit of 256 KiB");
    server.exchange("POST /api/v1/challenges", b"Content-Length: 1000000000\r\n\r\n").json(413);
    assert_eq!(server.send("GET /", &[&format!("X-Padding: {}", "x".repeat(32 << 10))], b"").status, 431);
    let chunks = format!(
        "Transfer-Encoding: chunked\r\n\r\n{}0\r\n\r\n",
        format!("10000\r\n{}\r\n", " ".repeat(1 << 16)).repeat(5)
    );
    server.exchange("POST /api/v1/challenges", chunks.as_bytes()).json(413);

    for header in
        ["Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: http://other.example", "Origin: null"]
    {
        assert_eq!(server.challenge(IMP, "Ann", &[header]).json(403)["code"], "other-site");
        assert_has(&server.send("POST /challenge", &[header], b"").text(403), "another site");
    }
    server.challenge(&padded(65_536), "Ann", &[&format!("Origin: http://{}", server.address)]).json(202);
}

#[test]
fn a_locked_file_still_gives_the_standings_and_refuses_the_rest() {
    let folder = with_hill("imp");
    let server = Server::start(&folder, "");
    let client = Connection::open(folder.path("h")).unwrap();
    client.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_eq!(server.challenge(&runner(1), "Ann", &[]).json(503)["code"], "busy");
    assert_has(&server.get("/").text(200), "Imp");
    drop(client);
    server.challenge(&runner(1), "Ann", &[]).json(202);
    server.once(1, "done");
}

#[test]
fn commands_work_on_an_address_as_on_a_file() {
    let folder = with_hill("2.cl paper dwarf --places 4 --per-author 4");
    folder.write("mine.cl", ".const STEP 1\nmove ^(0,0) ^(STEP,WIDTH) -> E");
    fs::copy(folder.path("h"), folder.path("copy")).unwrap();
    let server = Server::start(&folder, "");
    server.run("hill challenge URL 5.cl").fails(1, "5.cl has no .author; give your name with --author");
    let before = fs::read(folder.path("h")).unwrap();
    let tried = server.run("hill challenge URL 5.cl mine.cl 5.cl --author Ann --dry-run --json").ok();
    assert!(fs::read(folder.path("h")).unwrap() == before);
    assert_eq!(tried, folder.run("hill challenge h 5.cl mine.cl 5.cl --author Ann --dry-run --json").ok());

    let arguments = "5.cl mine.cl 5.cl --author Ann";
    let first = server.run(&format!("hill challenge URL/ {arguments}"));
    assert_has(&first.stderr, "The key for Ann on this hill is ");
    assert_eq!(first.ok(), folder.run(&format!("hill challenge copy {arguments}")).ok());
    let arguments = "mine.cl -D STEP=2 --author Ann --json";
    assert_eq!(
        server.run(&format!("hill challenge URL {arguments}")).ok(),
        folder.run(&format!("hill challenge copy {arguments}")).ok()
    );
    server.run("hill challenge URL 9.cl --author Ann --key 0123").fails(1, "that is not the key of Ann");

    server.run("hill retire URL dwarf").fails(1, "needs its author's key");
    server.run("hill retire URL dwarf --key 0123").fails(1, "only the hill's owner can remove it");
    assert_has(&server.run("hill retire URL mine").ok(), "mine is retired");
    for command in ["show URL", "show URL --json", "verify URL", "verify URL --standings"] {
        assert_eq!(
            server.run(&format!("hill {command}")).ok(),
            server.run(&format!("hill {}", command.replace("URL", "h"))).ok()
        );
    }
    server.run("hill show URL/other").fails(1, "there is no hill at this address");
    server.run("hill ban URL Ann").fails(1, "needs the hill's file");
    server.run(&format!("hill serve copy --listen {}", server.address)).fails(1, "cannot listen on");
}

#[test]
fn a_long_history_comes_in_parts() {
    let folder = folder();
    folder
        .run(&format!("hill new h 9.cl 8.cl {} --places 2 --rounds 1 --ticks 20 --size 32", "1.cl ".repeat(700)))
        .ok();
    let server = Server::start(&folder, "");
    let hill = server.get("/api/v1/hill").json(200);
    assert_eq!(column(&hill["history"], "number"), json!(Vec::from_iter(603..=702)));
    assert_eq!(hill["challenges"], 702);
    for flags in ["--json", "--history 150", "--history 0"] {
        assert_eq!(
            server.run(&format!("hill show URL {flags}")).ok(),
            folder.run(&format!("hill show h {flags}")).ok()
        );
    }
    assert_has(&server.get("/history").text(200), "href=\"./history/602\"");
    assert_has(&server.get("/history/602").text(200), "Challenges 503 to 602");
}
