//! The debugger's panels.

use std::path::Path;

use corelife_studio::battle::bout::Bout;
use corelife_studio::host::start::Start;
use corelife_vm::{Point, Settings};
use corelife_warriors::Source;

use crate::harness::Window;

const ATTACKER: &str = "nop -> E | nop -> E | 2 * move (0,0) &(52,50) -> E | jmp ^(0,0)";
const VICTIM: &str = "; It counts.\r\nprot ^(2,0) -> E | left: add (1,0) ^(n) -> E | right: nop -> W | n: data\r\n";

/// A breaks the shield on B's `right` at tick 3, and bombs it at tick 4.
fn at_the_end() -> Window {
    let entrant = |(name, text): (&str, &str)| Source::decode(Path::new(name), text.as_bytes()).into_entrant().unwrap();
    let mut settings = Settings::default();
    settings.origins = vec![Point::new(0, 0), Point::new(50, 50)];
    settings.wild_patterns = 0;
    settings.tick_limit = 20;
    let bout = Bout { entrants: [("A", ATTACKER), ("B", VICTIM)].map(entrant).into(), settings, seed: 0 };
    let seed = (0..).find(|&round| bout.start_round(round).unwrap().run().ticks == 5).unwrap();
    let mut window = Window::open(Start::Arena(Bout { seed, ..bout }));
    window.rest();
    window
}

#[test]
fn why_lists_the_chain_and_a_click_goes_to_each_event() {
    let mut window = at_the_end();
    window.type_text("y");
    assert!(window.shows("WHY: BOMBED") && window.shows("which had been `right` on line 2"));
    assert!(window.shows("Tick 4 of") && window.shows("data (0,0)"));
    window.click("had been broken by A's thread on (2,0)");
    assert!(window.shows("Tick 2+ of") && window.shows("right: nop (0,0) -> W"));
    window.keys("Escape");
    assert!(!window.shows("WHY: BOMBED"));
}

#[test]
fn a_click_in_a_squares_history_goes_there_and_keeps_the_later_entries() {
    let mut window = at_the_end();
    window.type_text("y");
    window.click(" × ");
    window.click("History");
    assert!(window.shows("was nop (0,0) -> W\nnow data (0,0)") && window.shows("its shield stopped that"));
    window.click("B's thread on (50,50) shielded it");
    assert!(window.shows("Tick 1 of") && window.shows("A's thread on (3,0) wrote a cell on it"));
    window.click("wrote a cell on it");
    assert!(window.shows("Tick 4 of") && window.shows("There is nothing earlier"));
}

#[test]
fn running_back_stops_at_a_write_that_failed_and_says_why() {
    let mut window = at_the_end();
    window.type_text("p");
    assert!(window.shows("There is no breakpoint"));
    window.type_text("y");
    window.type_text("w");
    window.click("⏴⏴");
    assert!(window.shows("Breakpoint: A's thread on (2,0) tried to write (52,50), but its shield stopped that"));
    window.type_text("p");
    assert!(window.shows("No breakpoint is met before") && window.shows("Tick 2+ of"));
}

#[test]
fn the_source_follows_a_thread_from_the_list_and_a_watch_follows_its_label() {
    let mut window = at_the_end();
    window.type_text("r");
    window.type_text("sRc");
    window.click("Threads");
    assert!(window.place("(0,0) nop").top() < window.place("(50,50) prot").top());
    window.click("(50,50) prot");
    assert!(window.shows("; It counts.") && window.shows("line 2") && window.shows("SELECTED THREAD"));
    window.click("Watches");
    window.click("Add…");
    window.click("n");
    assert!(window.shows("data (0,0)"));
    window.type_text("tt");
    assert!(window.shows("data (1,0)") && window.shows("SQUARE (52,50)"));
    let source = window.place("; It counts.");
    window.click_at(source.left_top() + corelife_window::egui::vec2(170.0, 22.0));
    assert!(window.shows("SQUARE (51,50)"));
}
