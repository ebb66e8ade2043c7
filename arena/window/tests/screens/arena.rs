//! The first minute, and the arena.

use corelife_studio::host::start::Start;
use corelife_window::HostEvent;

use crate::harness::{Window, bout};

/// Where the side panel begins.
const PANEL: f32 = 1024.0 - 320.0;

fn duel() -> Window {
    Window::open(Start::Arena(bout(&["imp", "dwarf"], 5)))
}

#[test]
fn a_newcomer_is_told_how_to_win_and_fights_a_first_warrior() {
    let mut window = Window::open(Start::Welcome(bout(&["gardener", "glider"], 1)));
    assert!(window.shows("The last warrior with a thread wins"));
    window.click("Editor");
    assert!(window.shows("It is ready to fight"));
    window.click("⏵  Fight");
    assert_eq!(
        ["First", "Dwarf", "Gardener", "thread wins"].map(|text| window.shows(text)),
        [true, true, false, false]
    );
    window.type_text("h");
    assert!(window.shows("The last warrior with a thread wins"));
}

#[test]
fn every_screen_is_a_tab_away_and_the_battle_waits() {
    let mut window = duel();
    window.click("Laboratory");
    assert!(window.shows("No live cells"));
    window.click("Town");
    assert!(window.shows("Threshold"));
    window.keys("F2");
    assert!(window.shows("Strategy"));
    window.rest();
    window.keys("F1");
    let tick: u32 = window.text(" of 4,000").split([' ', '+']).nth(1).unwrap().parse().unwrap();
    assert!((1..100).contains(&tick), "{tick}");
}

#[test]
fn set_up_shows_strategies_and_pauses_the_battle_until_it_closes() {
    let mut window = duel();
    window.type_text("o");
    window.rest();
    let paused_at = window.text(" of 4,000");
    assert!(window.shows(&corelife_warriors::built_ins()[0].warrior.strategy[0]));
    window.keys("Escape");
    assert_ne!(window.text(" of 4,000"), paused_at);
}

#[test]
fn why_says_so_if_nobody_is_out_and_the_result_leaves_the_field_clear() {
    let mut window = duel();
    window.type_text("y");
    assert!(window.shows("No warrior is out yet"));
    window.type_text(" ++++++");
    window.rest();
    assert!(window.place("as the last one in").left() > PANEL);
    window.click("Why did it die?");
    window.rest();
    assert!(window.shows("last thread ran data"));
}

#[test]
fn the_breakpoint_form_stays_where_it_is() {
    let mut window = duel();
    window.click("Breakpoints");
    let before = window.place("Add");
    window.click("Add");
    window.click("A thread ends");
    window.click("At tick");
    window.click("Add");
    assert!(window.shows("tick 100 ends") && window.shows("a thread of any warrior ends"));
    assert_eq!(window.place("Add"), before);
}

#[test]
fn a_file_from_the_hosts_own_dialog_joins_the_battle_and_is_followed() {
    let mut window = duel();
    window.host.has_device_files.set(true);
    window.type_text("o");
    window.click("Open a file…");
    window.click("From this device…");
    assert!(!window.shows("Or type a path"));
    window.host.files.put("mine.cl", ".name Sitter\njmp ^(0,0)");
    window.host.send(HostEvent::Opened(vec!["/home/mine.cl".into()]));
    window.frames(3);
    window.click("Fight");
    assert!(window.shows("Sitter") && !window.shows("Set up a battle"));
    window.host.save_elsewhere("mine.cl", ".name Stayer\njmp ^(0,0)");
    window.frames(3);
    assert!(window.shows("Stayer"));
}

#[test]
fn a_restart_and_a_new_battle_show_the_whole_field_again() {
    for restart in ["r", "n"] {
        let mut window = duel();
        window.type_text(" xz");
        window.rest();
        // Close in, each cell shows its mnemonic.
        let shows_cells = |window: &Window| {
            window
                .texts
                .iter()
                .any(|drawn| drawn.place.right() < PANEL && ["move", "add", "nop"].contains(&&*drawn.text))
        };
        assert!(shows_cells(&window));
        window.type_text(restart);
        window.rest();
        assert!(!shows_cells(&window));
    }
}

#[test]
fn a_preset_in_set_up_brings_its_settings_and_its_built_ins() {
    let mut window = duel();
    window.type_text("o");
    window.rest();
    window.click("nano");
    assert!(window.shows("+  Hornet") && !window.shows("+  Bastion"));
    window.click("Fight");
    let shared = window.share_battle();
    assert_eq!(shared.settings, corelife_vm::Preset::named("nano").unwrap().settings());
    assert!(window.shows("Clover") && window.shows("Flea"));
}

#[test]
fn a_melee_ends_with_every_place() {
    let mut melee = bout(&["imp", "swarm", "dwarf"], 5);
    melee.settings.tick_limit = 20;
    let mut window = Window::open(Start::Arena(melee));
    window.type_text("++++++");
    window.rest();
    assert!(window.shows("1.\u{a0}Swarm") && window.shows("3.\u{a0}"));
}
