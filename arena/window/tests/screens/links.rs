//! Share, and opening links.

use corelife_studio::host::start::Start;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::patterns::classic;

use crate::harness::{Window, bout};

fn shared(window: &mut Window) -> Link {
    window.click("Share");
    assert!(window.shows("Copied a link"));
    Link::parse(&window.host.clipboard.take().unwrap()).unwrap()
}

#[test]
fn a_battle_is_shared_at_the_tick_that_is_shown() {
    let bout = bout(&["gardener", "dwarf"], 7);
    let mut window = Window::open(Start::AtTick(bout.clone(), 40));
    window.rest();
    window.type_text("tt");
    window.rest();
    assert!(window.app.battle_in_words().starts_with("Paused at tick 42. "));
    assert_eq!(shared(&mut window), Link::Battle(SharedBattle { tick: 42, ..SharedBattle::of(&bout) }));
}

#[test]
fn a_link_goes_to_the_end_in_the_words_of_the_verdict_and_leaves_the_draft() {
    let mut window = Window::open(Start::Welcome(bout(&["imp"], 1)));
    window.keys("F2");
    window.type_text("nop");
    window.keys("Enter");
    let Link::Battle(before) = shared(&mut window) else { panic!("it is a battle") };

    let mut other = bout(&["paper", "dwarf"], 3);
    other.settings.tick_limit = 50;
    window.app.open_link(Link::Battle(SharedBattle { to_end: true, ..SharedBattle::of(&other) })).unwrap();
    window.rest();
    assert_eq!(window.app.battle_in_words(), other.verdict(&other.start().unwrap().run()).join("\n"));

    window.keys("F2");
    let Link::Battle(after) = shared(&mut window) else { panic!("it is a battle") };
    assert!(before.warriors[0].source.contains("nop") && after.warriors.contains(&before.warriors[0]));
}

#[test]
fn a_link_whose_warrior_does_not_assemble_changes_nothing() {
    let mut window = Window::open(Start::AtTick(bout(&["imp"], 1), 5));
    let mut broken = SharedBattle::of(&bout(&["dwarf"], 2));
    broken.warriors[0].source = "nonsense".into();
    let refusal = window.app.open_link(Link::Battle(broken)).unwrap_err().to_string();
    assert!(refusal.contains("Dwarf") && refusal.contains("does not assemble"), "{refusal}");
    window.rest();
    assert!(window.app.battle_in_words().starts_with("Paused at tick 5. Imp leads"));
}

#[test]
fn a_pattern_goes_through_the_laboratory() {
    let mut window = Window::open(Start::Arena(bout(&["imp"], 1)));
    let acorn = classic("acorn").unwrap();
    window.app.open_link(Link::Pattern(acorn.clone())).unwrap();
    window.rest();
    assert_eq!((window.app.screen_name().as_str(), shared(&mut window)), ("laboratory", Link::Pattern(acorn)));
}
