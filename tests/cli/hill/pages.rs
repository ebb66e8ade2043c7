//! A served hill's pages. `.ci/hill` tries them in a browser too.

use std::collections::BTreeSet;
use std::fs;

use corelife_studio::link::Link;
use serde_json::json;

use super::api::{runner, with_hill};
use super::server::{Server, eventually};
use super::{folder, listing, short_lived};
use crate::harness::{IMP, assert_has};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap_or_else(|| panic!("{start} is not in {text}")).1.split_once(end).unwrap().0
}

/// The path that a relative link leads to.
fn resolve(page: &str, link: &str) -> String {
    let mut parts: Vec<_> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            ".." => _ = parts.pop(),
            "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[test]
fn every_link_leads_somewhere_and_no_text_becomes_markup() {
    let folder = with_hill("1.cl 2.cl --places 2");
    let server = Server::start(&folder, "--title <u>");
    let odd = format!(".name <b>\"x\"\x1b[2J\u{ffff}]]>\n; </pre></textarea><script>\n{IMP}");
    server.challenge(&odd, "<i>&'a", &[]).json(202);
    server.once(1, "done");

    let mut waiting = vec!["/".to_owned(), "/challenges/1".into()];
    let mut seen = BTreeSet::new();
    while let Some(path) = waiting.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let answer = server.get(&path);
        let text = answer.text(200);
        assert_has(&answer.head, "content-security-policy: default-src 'none'");
        assert_has(&answer.head, "x-content-type-options: nosniff");
        if answer.head.contains("text/html") || answer.head.contains("atom+xml") {
            for raw in ["<b>", "<i>", "<u>", "<script", "\"x\"", "\x1b"] {
                assert!(!text.contains(raw), "{raw} is in {path}");
            }
            let links = ["href=\"", "src=\""].iter().flat_map(|start| text.split(start).skip(1));
            let links = links.map(|rest| rest.split('"').next().unwrap()).filter(|link| !link.starts_with("data:"));
            waiting.extend(links.map(|link| resolve(&path, link)));
        }
    }
    for path in [
        "/history",
        "/me",
        "/warriors/3/author",
        "/pairs/3/1/4",
        "/pictures/3/2/1",
        "/feed.atom",
        "/api/v1/openapi.json",
    ] {
        assert!(seen.contains(path), "nothing leads to {path}");
    }
    assert_has(
        &server.get("/feed.atom").text(200),
        "<title>&lt;b&gt;&quot;x&quot;\u{fffd}[2J\u{fffd}]]&gt; enters at rank 1</title>",
    );
    let download = server.get("/sources/0003-b-x-2j.cl");
    assert_has(&download.head, "attachment; filename=\"0003-b-x-2j.cl\"");
    assert_eq!(download.text(200), odd);
    assert!(!eventually(|| Some(folder.read("log")).filter(|log| log.contains("enters"))).contains('\x1b'));
    for path in ["/pairs/1/1/1", "/pairs/1/2/0", "/pairs/1/2/5", "/pairs/1/9/1", "/history/4", "/sources/x", "/a/b/c"] {
        assert_has(&server.get(path).text(404), "<h1>Not Found</h1>");
    }
}

#[test]
fn a_pairs_commands_and_pictures_are_the_battles_that_were_fought() {
    let folder = folder();
    folder.run("hill new h dwarf paper gardener --fresh-seeds --rounds 3 --ticks 300 --size 50x60 --wild 1").ok();
    let server = Server::start(&folder, "");
    let mut seatings = BTreeSet::new();
    for (pair, (later, earlier)) in [(2, 1), (3, 1), (3, 2)].into_iter().enumerate() {
        let hill = server.get("/api/v1/hill").json(200);
        let mut words = Vec::new();
        for round in 1..=3 {
            let page = server.get(&format!("/pairs/{later}/{earlier}/{round}")).text(200);
            let arguments = between(&page, "corelife arena ", "</pre>");
            for file in arguments.split(' ').take(2) {
                folder.write(file, server.get(&format!("/sources/{file}")).body);
            }
            let seat = usize::from(!arguments.starts_with(&format!("{later:04}")));
            let battle = folder.run(&format!("battle {arguments} --png end.png --json")).json();
            let picture = server.get(&format!("/pictures/{earlier}/{later}/{round}")).body;
            assert!(picture == fs::read(folder.path("end.png")).unwrap());
            let winners = battle["winners"].as_array().unwrap();
            let word = if winners.len() > 1 {
                "tied"
            } else if winners[0] == seat {
                "won"
            } else {
                "lost"
            };
            assert_has(&page, &format!(">{round}<small>{word}<"));
            words.push(word);
            seatings.insert(seat);
        }
        let counts = ["won", "tied", "lost"].map(|word| words.iter().filter(|&&own| own == word).count());
        assert_eq!(json!(counts), json!(["wins", "ties", "losses"].map(|field| &hill["pairs"][pair][field])));
    }
    assert_eq!(seatings.len(), 2, "the challenger should be seen in both seats");
}

#[test]
fn two_versions_of_a_warrior_keep_their_names_in_pages_links_commands_and_exports() {
    for name in ["Mine", &"W".repeat(40)] {
        let folder = with_hill("");
        for ticks in 1..=4 {
            folder.write("same.cl", format!(".name {name}\n{ticks} * nop -> E"));
            folder.run("hill challenge h same.cl").ok();
        }
        fs::create_dir(folder.path("web")).unwrap();
        ["web/index.html", "web/arena.wasm"].iter().for_each(|file| folder.write(file, ""));
        folder.run("hill export h site").ok();
        let exported = folder.read("site/index.html");
        let server = Server::start(&folder, "--web web");
        let pages = [(2, 1), (3, 1), (4, 1), (3, 2), (4, 2), (4, 3)].map(|(later, earlier)| {
            let winner =
                server.get(&format!("/api/v1/warriors/{later}")).json(200)["name"].as_str().unwrap().to_owned();
            assert!(winner.ends_with(&format!(" #{later}")));
            let verdict = format!("{winner} wins at tick");
            let page = server.get(&format!("/pairs/{later}/{earlier}/1")).text(200);
            assert_has(&page, &format!("<p>{verdict}"));

            let arguments = between(&page, "corelife arena ", "</pre>");
            for file in arguments.split(' ').take(2) {
                folder.write(file, server.get(&format!("/sources/{file}")).body);
            }
            let link = format!("http://hill.example/#{}", between(&page, "arena/#", "\""));
            let in_export = between(&exported, &format!("id=\"pair-{later}-{earlier}\""), "</p>");
            let in_export = between(in_export, "corelife arena ", "</code>").replace("warriors/", "site/warriors/");
            for arguments in [arguments, &link, &in_export] {
                let said = folder.run(&format!("battle {arguments}")).ok();
                assert!(said.lines().any(|line| line.starts_with(&verdict)), "{said}");
            }
            page.contains(&format!("{winner} is loaded first"))
        });
        assert!(pages.contains(&true) && pages.contains(&false));
        assert_eq!(
            folder.run("hill challenge h site/warriors --json").ok().matches("\"already_there\":true").count(),
            4
        );
    }
}

#[test]
fn pages_show_a_warriors_warnings_and_an_authors_warriors() {
    let folder = with_hill("dwarf");
    let server = Server::start(&folder, "");
    folder.write("doubtful.cl", "jmp ^(0,0) | nop -> E");
    let warning = folder.run("asm doubtful.cl --json").json()["diagnostics"][0]["message"].as_str().unwrap().to_owned();
    server.run("hill challenge URL doubtful.cl 1.cl --author Ann").ok();
    server.run("hill challenge URL 2.cl --author Bo").ok();
    folder.run("hill export h site").ok();
    for page in
        [server.get("/challenges/1").text(200), server.get("/warriors/2").text(200), folder.read("site/index.html")]
    {
        assert_has(&page, &format!("Line 2, column 14: {warning}"));
    }
    assert!(!server.get("/warriors/1").text(200).contains("The assembler warns"));
    for (number, own) in [(1, ["Dwarf"].as_slice()), (3, &["doubtful", "Lasts 1"])] {
        let page = server.get(&format!("/warriors/{number}/author")).text(200);
        assert_eq!(
            Vec::from_iter(["Dwarf", "doubtful", "Lasts 1", "Lasts 2"].into_iter().filter(|name| page.contains(name))),
            own
        );
    }
}

#[test]
fn each_line_of_the_chart_has_its_own_colour() {
    let folder = with_hill("--built-ins 1.cl 2.cl 3.cl 4.cl");
    let page = Server::start(&folder, "").get("/history").text(200);
    let colours: BTreeSet<_> = page.split("<g color=\"").skip(1).map(|rest| rest.split('"').next()).collect();
    assert_eq!(colours.len(), 20);
}

#[test]
fn a_form_that_is_sent_twice_enters_once_and_shows_the_key_both_times() {
    let folder = with_hill("");
    let server = Server::start(&folder, "");
    for (step, author, takes_cookies) in [(1, "Ann", true), (2, "Bo", false)] {
        let form = server.get("/challenge");
        let page = form.text(200);
        let token = between(&page, "name=\"token\" value=\"", "\"");
        let source = runner(step);
        let fields = [("source", source.as_bytes()), ("author", author.as_bytes()), ("token", token.as_bytes())];
        let cookies = if takes_cookies { form.cookies() } else { "Cookie: other=é".into() };
        let [first, second] = [(); 2].map(|()| server.form_with("/challenge", &[&cookies], &fields).text(202));
        assert_eq!(first, second);
        assert_has(&first, "Keep your key");
        server.once(step, "done");
    }
    assert_eq!(server.get("/api/v1/hill").json(200)["challenges"], 2);
}

#[test]
fn a_browser_has_its_key_even_if_the_answer_is_lost_and_no_other_hill_can_use_or_replace_it() {
    let folder = with_hill("");
    folder.run("hill new other").ok();
    folder.run("hill backup h copy").ok();
    let server = Server::start(&folder, "");
    let before = server.get("/challenge").cookies();
    let fields = [("source", IMP.as_bytes()), ("author", b"Ann"), ("token", b"0123456789abcdef")];
    let lost = server.form_with("/challenge", &[&before], &fields).text(202);
    let key = between(&lost, "id=\"key\">", "<");
    let own_page = server.send("GET /me", &[&before], b"");
    assert_has(&own_page.text(200), &format!("data:text/plain,{key}"));
    let cookies = own_page.cookies();
    assert!(!cookies.contains(key) && own_page.head.contains("httponly; samesite=lax"));

    for hill in ["other", "copy"] {
        let other = Server::of(&folder, hill, "");
        let form = other.send("GET /challenge", &[&cookies], b"");
        let entered = other.form_with("/challenge", &[&cookies], &fields);
        assert!(!entered.text(202).contains(key));
        for answer in [form, entered] {
            assert!(!answer.cookies().contains(between(&cookies, ": ", "=")), "{hill} replaced the cookie");
        }
    }
    let as_another = server.form_with("/challenge", &[&cookies], &[("source", b"nop"), ("author", b"Bo")]);
    assert_has(&as_another.text(403), "that is the key of Ann");
    assert_eq!(server.form_with("/forget", &[&cookies], &[]).status, 303);
    assert!(!server.form("/challenge", &fields).text(403).contains(key), "the Back button must not show it");
}

#[test]
fn the_form_shows_mistakes_in_place_and_takes_files_as_people_save_them() {
    let folder = with_hill("1.cl");
    let server = Server::start(&folder, "");
    let page = server.form("/challenge", &[("source", b"\r\nnop -> E | mvoe <x>"), ("author", b"Ann")]).text(422);
    assert_has(&page, "Line 2, column 12");
    assert_has(&page, "nop -&gt; E | <mark>mvoe</mark>");
    assert_has(&page, ">\n\nnop -&gt; E | mvoe &lt;x&gt;</textarea>");
    assert_has(&page, "value=\"Ann\"");
    let page = server.form("/challenge", &[("source", IMP.as_bytes()), ("review", b"1")]).text(200);
    assert_has(&page, "move ^(0,0) ^(1,0) -&gt; E");

    let utf16: Vec<u8> = "\u{feff}; café\r\n3 * nop -> E".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let answer = server
        .form("/challenge", &[("source", b"mvoe"), ("file; filename=\"my best.cl\"", &utf16), ("author", b"Ann")]);
    assert_has(&answer.head, "cache-control: no-store");
    let key = between(&answer.text(202), "id=\"key\">", "<").to_owned();
    assert_eq!(server.once(1, "done")["name"], "my best");
    assert_eq!(server.get("/api/v1/warriors/2").json(200)["source"], "; café\n3 * nop -> E");

    let source = short_lived(5);
    let again = |key: &str| {
        server.form("/challenge", &[("source", source.as_bytes()), ("author", b"Ann"), ("key", key.as_bytes())])
    };
    assert_has(&again("").text(403), "Ann has entered before");
    assert_has(&again(&format!(" {key}\n")).head, "location: challenges/2");
    server.once(2, "done");
    assert_has(&server.form("/warriors/2", &[("key", b"0123")]).text(403), "Not retired: that is not the key of Ann.");
    assert_eq!(server.form("/warriors/2", &[("key", key.as_bytes())]).status, 303);
    assert_has(&server.get("/warriors/2").text(200), "Retired at age 1.");
    assert_has(&server.get("/feed.atom").text(200), "my best is retired");
}

#[test]
fn a_battle_that_is_too_long_to_draw_is_refused_and_keeps_its_command() {
    let folder = folder();
    folder.write("still.cl", "jmp ^(0,0)");
    folder.write("also.cl", "nop -> E | nop -> W");
    folder.run("hill new h still.cl also.cl --rounds 1 --ticks 7 --no-life").ok();
    let longer = "UPDATE hill SET settings = json_set(settings, '$.ticks', 4000000000)";
    rusqlite::Connection::open(folder.path("h")).unwrap().execute(longer, []).unwrap();
    let server = Server::start(&folder, "");
    assert_has(&server.get("/pairs/1/2/1").text(200), "--ticks 4000000000");
    assert_has(&server.get("/pictures/1/2/1").text(422), "takes too long");
}

#[test]
fn the_arena_is_served_and_exported_with_links_to_the_same_battles() {
    let folder = with_hill("dwarf paper");
    fs::create_dir_all(folder.path("web/manual")).unwrap();
    folder.run("hill export h site --web web").fails(1, "web is not the browser arena");
    for name in
        ["index.html", "standalone.html", "arena.wasm", "manual/index.html", "hill.json", "club.hill", ".secret.txt"]
    {
        folder.write(&format!("web/{name}"), name);
    }
    let server = Server::start(&folder, "--web web");
    assert_eq!(server.get("/arena/").text(200), "index.html");
    assert_eq!(server.get("/arena/manual/").text(200), "manual/index.html");
    assert_eq!(server.get("/arena/hill.json").json(200)["settings"]["ticks"], 200);
    let program = server.get("/arena/arena.wasm");
    assert_has(&program.head, "content-type: application/wasm");
    let known = format!("If-None-Match: \"{}\"", between(&program.head, "etag: \"", "\""));
    assert_eq!(server.send("GET /arena/arena.wasm", &[&known], b"").status, 304);
    let compressed = server.send("GET /arena/arena.wasm", &["Accept-Encoding: br, gzip;q=0.8"], b"");
    assert_has(&compressed.head, "content-encoding: gzip");
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(&compressed.body[..])).unwrap(), "arena.wasm");
    assert_eq!(server.send("GET /arena/arena.wasm", &["Accept-Encoding: gzip;q=0"], b"").text(200), "arena.wasm");
    for path in ["club.hill", ".secret.txt", "../h", "%2e%2e/h", "/etc/passwd"] {
        assert_eq!(server.get(&format!("/arena/{path}")).status, 404);
    }

    folder.run("hill export h site --web web").ok();
    assert_eq!(listing(&folder, "site/arena"), ["arena.wasm", "hill.json", "index.html", "manual", "standalone.html"]);
    assert_has(&folder.read("site/index.html"), "href=\"pairs/2-1.html\"");
    let page = server.get("/pairs/1/2/3").text(200);
    let link = between(&page, "href=\"../../../arena/#", "\"");
    assert_has(&folder.read("site/pairs/2-1.html"), &format!("href=\"../arena/standalone.html#{link}\">3<"));
    let Ok(Link::Battle(shared)) = Link::parse(&format!("http://hill.example/#{link}")) else { panic!("{link}") };
    let bout = shared.bout().unwrap();
    let files = bout.names().into_iter().map(|name| if name == "Dwarf" { "0001-dwarf.cl" } else { "0002-paper.cl" });
    let arguments = format!("{} --seed 3 --size 48x48 --ticks 200", files.collect::<Vec<_>>().join(" "));
    assert_eq!(
        (between(&page, "corelife arena ", "</pre>"), bout.seed, bout.settings.tick_limit),
        (&*arguments, 3, 200)
    );

    folder.run("hill remove h paper").ok();
    folder.run("hill export h site --web web").ok();
    assert!(listing(&folder, "site/pairs").is_empty());
}
