//! Hills on which each battle has more than two warriors.

use std::collections::HashMap;

use corelife_studio::link::Link;
use rusqlite::Connection;
use serde_json::json;

use super::api::with_hill;
use super::server::Server;
use super::{QUICK, column, contents, folder};
use crate::harness::{Folder, assert_has};

const FIGHTERS: &str = "imp dwarf paper gardener ember --melee 3";

fn add_arena(folder: &Folder) {
    std::fs::create_dir(folder.path("web")).unwrap();
    ["web/index.html", "web/arena.wasm"].iter().for_each(|file| folder.write(file, ""));
}

/// The seed and the warriors of each battle that the export links to.
fn exported_battles(folder: &Folder) -> Vec<(u64, Vec<String>)> {
    let battle = |rest: &str| match Link::parse(rest.split('"').next().unwrap()) {
        Ok(Link::Battle(shared)) => (shared.seed, shared.bout().unwrap().names()),
        other => panic!("{other:?}"),
    };
    folder.read("site/pairs/melees.html").split("href=\"../arena/").skip(1).map(battle).collect()
}

#[test]
fn the_longest_lived_lead_and_the_last_is_pushed_off() {
    let folder = with_hill("2.cl 4.cl 6.cl 8.cl --places 4 --melee 3");
    let tried = folder.run("hill challenge h 5.cl --dry-run --json").json();
    let verdict = folder.run("hill challenge h 5.cl --json").json();
    assert_eq!(tried["standings"], verdict["standings"]);
    assert_eq!([&verdict["rank"], &verdict["pushed_off"]], [&json!(3), &json!("Lasts 2")]);
    assert_eq!(column(&verdict["standings"], "name"), json!(["Lasts 8", "Lasts 6", "Lasts 5", "Lasts 4"]));
    assert_eq!(contents(&folder, "h")["standings"], verdict["standings"]);
    assert_eq!(folder.run("hill challenge h 1.cl --json").json()["entered"], false);
    for command in ["remove h 4", "verify h", "verify h --standings", "hide h 1", "verify h", "export h site"] {
        folder.run(&format!("hill {command}")).ok();
    }
    assert_has(&folder.read("site/index.html"), "4 rounds of melees of 3 at each challenge");
}

/// The command on each battle's page is run, and the places that it gives must add up to the hill's pairs.
#[test]
fn the_pages_lead_to_the_very_battles_that_made_the_standings() {
    let folder = folder();
    folder.run(&format!("hill new h {FIGHTERS} --rounds 2 --ticks 300 --size 64")).ok();
    let server = Server::start(&folder, "");
    server.run("hill challenge URL glider --author Ann").ok();
    server.run("hill verify URL").ok();
    add_arena(&folder);
    folder.run("hill export h site --web web").ok();
    assert_has(&server.get("/pairs").text(200), "href=\"./melees/6/pairs/2/5/1\"");
    assert_has(&server.get("/warriors/3").text(200), "href=\"../melees/3/1/1\"");

    let mut results: HashMap<_, [u64; 3]> = HashMap::new();
    for round in 1..=2 {
        let pages = (1..).map(|table| server.get(&format!("/melees/6/{round}/{table}")));
        for page in pages.take_while(|page| page.status == 200).map(|page| page.text(200)) {
            let command = page.split("corelife arena").nth(1).unwrap().split('<').next().unwrap();
            let command = command.replace(" 000", " site/warriors/000");
            let is_exported = folder.read("site/index.html").contains(&command.replace("site/", ""));
            assert_eq!(is_exported, round == 1);
            let battle = folder.run(&format!("battle --json {command}")).json();
            if round == 2 {
                let link = folder.run(&format!("share {command}")).ok();
                let Ok(Link::Battle(shared)) = Link::parse(&link) else { panic!("{link}") };
                assert!(exported_battles(&folder).contains(&(shared.seed, shared.bout().unwrap().names())));
            }
            let warriors = battle["warriors"].as_array().unwrap();
            for own in warriors {
                assert_has(&page, &format!("{} ({})", own["name"].as_str().unwrap(), own["place"]));
                for other in warriors {
                    let order = own["place"].as_u64().cmp(&other["place"].as_u64());
                    let pair = [&own["name"], &other["name"]].map(ToString::to_string);
                    results.entry(pair).or_default()[(order as i8 + 1) as usize] += 1;
                }
            }
        }
    }
    let hill = contents(&folder, "h");
    assert_eq!(hill["pairs"].as_array().unwrap().len(), 15);
    for pair in hill["pairs"].as_array().unwrap() {
        let replayed = results[&[&pair["name"], &pair["against"]].map(ToString::to_string)];
        assert_eq!(json!(replayed), json!([pair["wins"], pair["ties"], pair["losses"]]), "{pair}");
        let number = |name| hill["history"].as_array().unwrap().iter().position(|it| &it["name"] == name).unwrap() + 1;
        let page = server.get(&format!("/melees/6/pairs/{}/{}/1", number(&pair["name"]), number(&pair["against"])));
        let page = page.text(200);
        assert_eq!([">won<", ">tied<", ">lost<"].map(|word| page.matches(word).count() as u64), replayed);
    }
    assert_has(&server.get("/melees/6/1/1/picture").head, "image/png");
    for pair in ["2/2/1", "2/7/1", "2/5/3"] {
        assert_eq!(server.get(&format!("/melees/6/pairs/{pair}")).status, 404, "{pair}");
    }
    for path in ["melees/1/1/1", "melees/6/0/1", "melees/6/3/1", "melees/6/1/0", "melees/7/1/1", "pairs/1/2/1"] {
        assert_eq!(server.get(&format!("/{path}")).status, 404, "{path}");
    }
}

#[test]
fn a_hidden_source_is_in_no_replay() {
    let folder = with_hill("2.cl 3.cl 4.cl 1.cl --places 3 --melee 3");
    folder.run("hill hide h 4").ok();
    let server = Server::start(&folder, "");
    let pages = Vec::from_iter((1..=4).map(|table| server.get(&format!("/melees/4/1/{table}")).text(200)));
    assert_eq!(pages.iter().filter(|page| page.contains("cannot be replayed")).count(), 3);
    assert!(pages.iter().all(|page| !page.contains("0004-")));
    add_arena(&folder);
    folder.run("hill export h site --web web").ok();
    let exported = exported_battles(&folder);
    assert!(!exported.is_empty() && exported.iter().all(|(_, names)| !names.contains(&"Lasts 1".into())));
}

#[test]
fn a_false_result_between_defenders_is_found() {
    let folder = with_hill(FIGHTERS);
    let change = "UPDATE rematches SET ties = ties + 1 WHERE challenge = 5 AND later = 2";
    Connection::open(folder.path("h")).unwrap().execute(change, []).unwrap();
    for flags in ["", "--standings"] {
        let run = folder.run(&format!("hill verify h {flags}"));
        run.fails(1, "difference");
        assert_has(&run.stdout, "Ember: in its melees, Dwarf against Imp won");
    }
}

#[test]
fn opponents_and_seasons_take_the_hills_melee_unless_told_otherwise() {
    let folder = with_hill("2.cl 4.cl 6.cl --melee 3");
    let score = |flags: &str| folder.run(&format!("score 5.cl -r 2 --seed 1 --json {flags}")).json()["melee"].take();
    assert_eq!(score("-a h"), 3);
    assert_eq!(score("-a h --melee 2"), score("-a 2.cl"));
    folder.run("hill new next --from h").ok();
    folder.run("hill new duels --from h --melee 2").ok();
    assert_eq!([&contents(&folder, "next")["melee"], &contents(&folder, "duels")["melee"]], [3, 2]);
    folder.run(&format!("hill new few --melee 4 --places 3 {QUICK}")).fails(1, "needs from 4 to 100 places");
    folder.run("hill new crowded --melee 8 --preset nano").fails(1, "no room for 8 warriors");
}
