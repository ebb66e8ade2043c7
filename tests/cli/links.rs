//! `share`, and the commands that open what it prints.

use std::fs;

use corelife_studio::link::Link;

use crate::harness::{Folder, IMP, Run};

const SITE: &str = "--site https://example.org/play/";
const STEPPER: &str = ".const STEP 1\n.assert WIDTH == 64\nmove ^(0,0) ^(STEP,0) -> E\n";

fn sample(kind: &str) -> String {
    fs::read_to_string(format!("{}/tests/formats/link-v1-{kind}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_link_gives_the_battle_that_was_shared_with_no_file() {
    let battle = "nameless.cl paper -D 1:STEP=2 --seed 5 --size 64x48 --ticks 300 --no-life --at 1,2 --at 30,40";
    let folder = Folder::with(&[("nameless.cl", STEPPER)]);
    let link = folder.run(&format!("share {battle} {SITE}")).ok();
    assert!(link.starts_with("https://example.org/play/#battle.1.") && link.lines().count() == 1, "{link}");
    for flags in ["--dump", "--json --rounds 3"] {
        let expected = folder.run(&format!("battle {battle} {flags}")).ok();
        assert_eq!(Folder::with(&[]).run(&format!("battle {link} {flags}")).ok(), expected);
    }
}

#[test]
fn flags_change_a_link_even_to_a_default() {
    let folder = Folder::with(&[]);
    let link = folder.run("share dwarf paper --seed 5 --ticks 30 --wild 0 --tick 9").ok();
    let expected = folder.run("battle dwarf paper --seed 6 --wild 0 -D STRIDE_X=5").ok();
    assert_eq!(folder.run(&format!("battle {link} --seed 6 --ticks 4000 -D STRIDE_X=5")).ok(), expected);
    let moved = folder.run(&format!("share {link} {SITE}")).ok();
    assert_eq!(moved.replace("https://example.org/play/", "http://localhost:8000/"), link);
    assert!(matches!(Link::parse(&moved), Ok(Link::Battle(battle)) if battle.tick == 9));
    assert!(folder.run(&format!("share {link} --end")).ok().ends_with("&end\n"));
}

#[test]
fn the_site_comes_from_the_flag_and_else_from_the_environment() {
    let folder = Folder::with(&[]);
    let share = |site, flags| {
        Run::from(folder.command(&format!("share imp {flags}")).env("CORELIFE_SITE", site).output().unwrap())
    };
    assert!(share("https://a.example/x/#old", "").ok().starts_with("https://a.example/x/#battle.1."));
    assert!(share("https://a.example/", SITE).ok().starts_with("https://example.org/play/#"));
    share("a.example", "").fails(1, "CORELIFE_SITE is not an address");
    share("", "--site a.example").fails(2, "write a whole address");
}

#[test]
fn a_pattern_goes_through_a_link() {
    let folder = Folder::with(&[]);
    let link = folder.run("share --pattern gosper-gun").ok();
    assert_eq!(folder.run(&format!("life {link} -g 90")).ok(), folder.run("life gosper-gun -g 90").ok());
}

#[test]
fn the_samples_of_version_1_open() {
    let folder = Folder::with(&[("Läufer.cl", IMP)]);
    let flags = "--seed 18446744073709551615 --size 64x48 --ticks 900 --max-threads 9 --life-period 5 --wild 2";
    let expected = folder.run(&format!("battle dwarf Läufer.cl {flags} --at 3,4 --at 40,30 --json")).json();
    assert_eq!(folder.run(&format!("battle {} --json", sample("battle"))).json(), expected);
    assert!(matches!(Link::parse(&sample("battle")), Ok(Link::Battle(battle)) if battle.tick == 120));

    let Ok(Link::Pattern(glider)) = Link::parse(&sample("pattern")) else { panic!("it is a pattern") };
    let bounds = glider.cells.bounds().unwrap();
    assert_eq!((bounds.left, bounds.top, glider.cells.population(), glider.generation), (-7, 9, 5, 12));
    assert_eq!(glider.name.unwrap(), "Glider");
}

#[test]
fn a_link_that_cannot_be_used_says_why() {
    let folder = Folder::with(&[]);
    let battle = sample("battle");
    let pattern = sample("pattern");
    folder.run(&format!("battle {}", &battle[..150])).fails(1, "cut short");
    folder.run("battle https://example.org/corelife/").fails(1, "holds no battle or pattern");
    folder.run(&format!("battle {battle} imp")).fails(1, "no warriors beside it");
    folder.run(&format!("battle {pattern}")).fails(1, "open it with `corelife life`");
    folder.run(&format!("life {battle}")).fails(1, "open it with `corelife battle`");
    folder.run(&format!("score {battle}")).fails(1, "a link is not a warrior");
    folder.run(&format!("battle {battle} --size 100")).fails(1, "does not assemble");
}

#[test]
fn html_puts_the_battle_in_the_sites_standalone_page() {
    let folder = Folder::with(&[("standalone.html", "<body data-link=\"\">")]);
    folder.run("battle imp dwarf --seed 3 --html out.html --web .").ok();
    let link = folder.run("share imp dwarf --seed 3").ok();
    let fragment = link.trim().trim_start_matches("http://localhost:8000/");
    assert_eq!(folder.read("out.html"), format!("<body data-link=\"{fragment}\">"));
    folder.run("battle imp --html other.html --web nowhere").fails(1, "needs the built site");
    assert!(!folder.path("other.html").exists());
}

#[test]
fn with_no_site_share_offers_a_file_that_holds_the_same_link() {
    let folder = Folder::with(&[("standalone.html", "<body data-link=\"\">")]);
    for subject in ["imp dwarf --seed 3 --tick 9", "--pattern glider"] {
        let shared = folder.run(&format!("share {subject}"));
        assert!(shared.stderr.contains("`corelife share 'LINK' --html FILE`"), "{}", shared.stderr);
        let link = shared.stdout.trim();
        folder.run(&format!("share {link} --html out.html --web .")).ok();
        let fragment = link.trim_start_matches("http://localhost:8000/");
        assert_eq!(folder.read("out.html"), format!("<body data-link=\"{fragment}\">"));
    }
}
