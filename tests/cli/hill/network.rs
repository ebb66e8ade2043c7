//! The commands on a network that has proxies, outages and newer releases.

use serde_json::json;

use super::api::with_hill;
use super::relay::{Mishap, Relay};
use super::server::Server;
use super::{column, contents};
use crate::harness::{Run, assert_has};

#[test]
fn a_proxy_is_used_only_for_its_own_scheme() {
    let folder = with_hill("imp");
    let server = Server::start(&folder, "");
    let proxy = Relay::before(&folder, &server);
    let show = |variables: &[(&str, &str)]| -> Run {
        server.command("hill show URL").envs(variables.iter().copied()).output().unwrap().into()
    };
    let address = &*format!("http://{}", proxy.address);
    show(&[("https_proxy", address), ("HTTPS_PROXY", address)]).ok();
    show(&[("http_proxy", address), ("no_proxy", "127.0.0.0/8")]).ok();
    assert_eq!(proxy.take_requests(), "");
    assert_has(&show(&[("http_proxy", address)]).ok(), "Imp");
    assert_has(&proxy.take_requests(), &format!("GET http://{}/api/v1/hill HTTP/1.1", server.address));
    show(&[("http_proxy", "no such proxy")]).fails(1, "$http_proxy is not the address of a proxy");
}

#[test]
fn a_restart_between_two_challenges_is_waited_for() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    let relay = Relay::before(&folder, &server);
    let page = || "<h1>The proxy has no server</h1>".to_owned();
    relay.plan("challenges/1", Mishap::Answer(502, page()));
    relay.plan("key-proof", Mishap::Answer(503, page()));
    relay.plan("POST", Mishap::Answer(502, page()));
    let run = relay.run("hill challenge URL 1.cl 2.cl --author Ann");
    assert_has(&run.stderr, "Trying again for up to 60 s: the server answered 503");
    run.ok();
    assert!(relay.is_past_its_mishaps());
    assert_eq!(column(&contents(&folder, "h")["history"], "name"), json!(["Lasts 1", "Lasts 2"]));
}

#[test]
fn an_unknown_setting_is_refused_from_a_server_and_from_a_file() {
    const REFUSAL: &str = "this release does not know the setting `gravity`";
    let folder = with_hill("imp");
    let server = Server::start(&folder, "");
    let relay = Relay::before(&folder, &server);
    let mut newer = server.get("/api/v1/hill").json(200);
    newer["settings"]["gravity"] = 3.into();
    for command in ["show URL", "verify URL", "challenge URL 1.cl --dry-run", "challenge URL 1.cl --author Ann"] {
        relay.plan("api/v1/hill", Mishap::Answer(200, newer.to_string()));
        let run = relay.run(&format!("hill {command}"));
        run.fails(1, REFUSAL);
    }
    drop(server);
    let add = "UPDATE hill SET settings = json_set(settings, '$.gravity', 3)";
    rusqlite::Connection::open(folder.path("h")).unwrap().execute(add, []).unwrap();
    for command in ["show h", "verify h", "challenge h 1.cl", "export h site", "serve h --listen 127.0.0.1:0"] {
        let run = folder.run(&format!("hill {command}"));
        run.fails(1, REFUSAL);
        assert!(!run.stderr.contains("damaged"), "{run:?}");
    }
}
