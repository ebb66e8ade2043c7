//! `hill new --from`.

use serde_json::json;

use super::api::with_hill;
use super::server::{Server, bearer};
use super::{column, contents, short_lived};
use crate::harness::assert_has;

#[test]
fn a_new_season_has_the_last_ones_warriors_authors_keys_and_terms() {
    let folder = with_hill("imp dwarf paper gardener --places 8 --per-author 2 --invitation-only");
    folder.run("hill challenge h 3.cl 4.cl 5.cl --author Ann").ok();
    folder.run("hill challenge h 2.cl --author Bo").ok();
    let key = folder.run("hill invite h Ann").ok();
    for command in ["invite h Cy", "ban h Cy", "quota h 1", "access h closed"] {
        folder.run(&format!("hill {command}")).ok();
    }
    folder.run("hill new next --from h --seed 1").ok();
    let last = contents(&folder, "h");
    let next = contents(&folder, "next");
    assert_eq!(next["challenges"], 7);
    for field in ["name", "author", "score"] {
        assert_eq!(column(&next["standings"], field), column(&last["standings"], field));
    }
    for term in ["places", "rounds", "per_author", "settings", "invitation_only", "quota"] {
        assert_eq!(next[term], last[term], "{term}");
    }
    folder.run("hill verify next").ok();

    let server = Server::of(&folder, "next", "");
    assert_has(&server.challenge(&short_lived(9), "Cy", &[]).text(403), "banned");
    assert!(server.challenge(&short_lived(9), "Ann", &[]).status >= 400);
    let own = next["standings"].as_array().unwrap().iter().find(|standing| standing["author"] == "Ann").unwrap();
    server.send(&format!("DELETE /api/v1/warriors/{}", own["number"]), &[&bearer(&key)], b"").json(200);
    server.challenge(&short_lived(9), "Ann", &[&bearer(&key)]).json(202);
    folder.run("hill new next --from h").fails(1, "it exists already");
}

#[test]
fn flags_change_the_terms_and_a_warrior_that_does_not_suit_them_is_named() {
    let folder = with_hill("2.cl 8.cl");
    let run = folder.run("hill new next 3.cl --from h --max-cells 6 --places 5");
    assert_has(&run.stderr, "Lasts 8 is not carried over: the program has 9 cells, and the limit is 6");
    run.ok();
    let next = contents(&folder, "next");
    assert_eq!(column(&next["standings"], "name"), json!(["Lasts 3", "Lasts 2"]));
    assert_eq!([&next["places"], &next["rounds"], &next["settings"]["ticks"]], [5, 4, 200]);
    folder.run("hill new nano --from h --preset nano").ok();
    assert_eq!(contents(&folder, "nano")["settings"]["ticks"], 600);
    folder.run("hill new other --from lost").fails(1, "cannot open lost");
    assert!(!folder.path("other").exists());
}

#[test]
fn a_browser_is_remembered_in_the_next_season_until_it_asks_to_be_forgotten() {
    let folder = with_hill("");
    let key = folder.run("hill invite h Annabel").ok();
    let cookies = Server::start(&folder, "").form("/me", &[("key", key.trim().as_bytes())]).cookies();
    folder.run("hill new next --from h").ok();
    let server = Server::of(&folder, "next", "");
    assert_has(&server.send("GET /me", &[&cookies], b"").text(200), "Annabel");
    let name = cookies.trim_start_matches("Cookie: ").split('=').next().unwrap();
    assert_has(&server.form_with("/forget", &[&cookies], &[]).head, &format!("{name}=; max-age=0"));
}

#[cfg(unix)]
#[test]
fn a_new_season_is_as_private_as_the_last_and_can_be_written() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let folder = with_hill("1.cl");
    fs::set_permissions(folder.path("h"), Permissions::from_mode(0o400)).unwrap();
    folder.run("hill new next --from h").ok();
    assert_eq!(folder.path("next").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
