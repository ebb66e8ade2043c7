//! What is seen is what is shared: Share, the address, and opening links.

use std::rc::Rc;

use corelife_studio::host::start::Start;
use corelife_studio::link::{Link, SharedBattle, SharedWarrior};

use crate::harness::{Window, bout};

const MINE: &str = ".name Mine\njmp ^(0,0)\n";
const THEIRS: &str = ".name Mine\nnop -> E | jmp ^(-1,0) ; theirs\n";

pub fn with_draft(text: &str) -> Window {
    let mut window = Window::visit(Rc::default());
    window.keys("F2");
    window.write_source(text);
    window
}

pub fn names(battle: &SharedBattle) -> Vec<&str> {
    battle.warriors.iter().map(|warrior| &*warrior.name).collect()
}

fn their_link() -> Link {
    let mut battle = SharedBattle::of(&bout(&["imp", "paper"], 3));
    battle.warriors[0] = SharedWarrior { name: "Mine".into(), source: THEIRS.into() };
    Link::Battle(battle)
}

#[test]
fn a_battle_is_shared_at_the_tick_that_is_shown() {
    let bout = bout(&["gardener", "dwarf"], 7);
    let mut window = Window::open(Start::AtTick(bout.clone(), 40));
    window.rest();
    window.type_text("tt");
    window.rest();
    assert!(window.app.result_in_words().starts_with("Paused at tick 42. "));
    let link = Link::Battle(SharedBattle { tick: 42, ..SharedBattle::of(&bout) });
    assert_eq!(window.share(), link);
    assert_eq!(window.address(), link.to_url("").unwrap());
}

#[test]
fn a_link_goes_to_the_end_in_the_words_of_the_verdict() {
    let mut window = Window::visit(Rc::default());
    let mut other = bout(&["paper", "dwarf"], 3);
    other.settings.tick_limit = 50;
    window.go_to(&Link::Battle(SharedBattle { to_end: true, ..SharedBattle::of(&other) }));
    window.rest();
    assert_eq!(window.app.result_in_words(), other.verdict(&other.start().unwrap().run()).join("\n"));
}

#[test]
fn a_link_whose_warrior_does_not_assemble_changes_nothing() {
    let mut window = Window::open(Start::AtTick(bout(&["imp"], 1), 5));
    let mut broken = SharedBattle::of(&bout(&["dwarf"], 2));
    broken.warriors[0].source = "nonsense".into();
    window.go_to(&Link::Battle(broken));
    let refusal = window.text("does not assemble");
    assert!(refusal.contains("Dwarf") && refusal == window.app.result_in_words(), "{refusal}");
    window.click("Dismiss");
    assert!(window.app.result_in_words().starts_with("Paused at tick 5. Imp leads"));
}

#[test]
fn edit_opens_the_links_warrior_though_the_draft_has_its_name() {
    let mut window = with_draft(MINE);
    window.keys("ctrl+Enter");
    window.go_to(&their_link());
    window.type_text("e");
    window.click("Source");
    assert_eq!(window.text(".name"), THEIRS);
    assert_eq!(window.workspace().items()[0].item.text, MINE);
}

#[test]
fn a_reply_has_the_draft_and_the_links_warrior_and_no_third() {
    let mut window = with_draft(MINE);
    window.keys("ctrl+Enter");
    window.go_to(&their_link());
    window.keys("F2");
    let sources: Vec<_> = window.share_battle().warriors.into_iter().map(|warrior| warrior.source).collect();
    assert_eq!(sources, [THEIRS, MINE]);
}

#[test]
fn fight_takes_the_opponents_from_set_up() {
    let mut window = with_draft(MINE);
    window.keys("F1");
    window.type_text("o");
    (0..4).for_each(|_| window.click("×"));
    window.click("+  Bastion");
    window.click("Fight");
    window.keys("F2");
    assert_eq!(window.app.result_in_words(), "The draft fights Bastion.");
    assert_eq!(names(&window.share_battle()), ["Bastion", "Mine"]);
}

#[test]
fn set_up_adds_the_draft_and_the_arena_then_follows_its_edits() {
    let mut window = with_draft(MINE);
    window.keys("F1");
    window.type_text("o");
    window.click("+  Mine");
    window.click("Fight");
    window.keys("F2");
    window.write_source(THEIRS);
    window.keys("F1");
    let battle = window.share_battle();
    assert_eq!((battle.warriors.len(), &*battle.warriors[4].source), (5, THEIRS));
    window.keys("F2");
    window.write_source("nonsense");
    window.keys("F1");
    assert!(window.shows("without its latest changes"));
}

#[test]
fn back_shows_the_battle_that_the_address_has() {
    let mut window = with_draft(MINE);
    window.keys("ctrl+Enter");
    let own = window.address();
    window.go_to(&their_link());
    assert_ne!(window.address(), own);
    window.go_back();
    assert_eq!(window.address(), own);
    assert_eq!(names(&window.share_battle()), ["Mine", "Dwarf"]);
    window.go_back();
    assert_eq!(window.address(), "#editor");
    window.write_source(THEIRS);
    assert_eq!(names(&window.share_battle()), ["Mine", "Dwarf"]);
}

#[test]
fn nothing_is_said_to_be_copied_until_it_is() {
    let mut window = Window::open(Start::Laboratory(Default::default(), Default::default()));
    window.host.refuses_to_copy.set(true);
    window.keys("Enter ctrl+C ctrl+K");
    assert!(!window.shows("Copied") && !window.app.screen_in_words().contains("Copied"));
}

#[test]
fn a_town_has_a_link_that_opens_the_same_run() {
    let mut window = Window::open(Start::Town(Default::default(), 4321));
    window.type_text("]");
    let link = window.share();
    let mut other = Window::visit(Rc::default());
    other.go_to(&link);
    assert!(other.shows("35%") && other.shows("4321"));
    assert_eq!(other.address(), window.address());
}

#[test]
fn a_new_draft_replies_to_a_links_warrior_that_was_only_looked_at() {
    let mut window = Window::visit(Rc::default());
    window.go_to(&their_link());
    window.keys("F2");
    window.click("New");
    assert_eq!(names(&window.share_battle()), ["Mine", "First"]);
}

#[test]
fn the_address_follows_each_change_to_a_drawing() {
    let mut window = Window::open(Start::Laboratory(Default::default(), Default::default()));
    for _ in 0..2 {
        window.keys("Right Enter");
        assert_eq!(window.address(), window.share().to_url("").unwrap());
    }
}
