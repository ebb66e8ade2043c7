//! The editor's Source tab.

use corelife_window::egui::vec2;

use crate::editor::{edit, saved};
use crate::harness::Window;

fn at_the_end_of(text: &str) -> Window {
    let mut window = edit(text);
    window.keys("ctrl+U ctrl+End");
    window
}

#[test]
fn mnemonics_and_labels_are_completed_and_enter_never_takes_one() {
    let mut window = at_the_end_of("; é 🙂\ntarget: data\n");
    window.type_text("spl");
    assert!(window.shows("Tab completes"));
    window.keys("Tab");
    window.type_text(" ^(ta");
    window.keys("Tab");
    window.type_text(") | no");
    window.keys("Enter");
    assert_eq!(saved(&mut window), "; é 🙂\ntarget: data\nsplit ^(target) | no\n");
}

#[test]
fn escape_closes_the_list_and_typing_goes_on() {
    let mut window = at_the_end_of("");
    window.keys("ctrl+Space");
    assert!(window.shows("Tab completes"));
    window.keys("Escape");
    assert!(!window.shows("Tab completes"));
    window.type_text("nop");
    assert_eq!(saved(&mut window), "nop");
}

#[test]
fn a_mistake_leads_to_its_line_and_is_mended_with_a_click() {
    let mut window = edit(&format!("{}mvoe ^(0,0) ^(1,0) -> E\n", "; a comment\n".repeat(200)));
    window.keys("ctrl+U");
    assert_ne!(window.text("201"), "201");
    window.click("Line 201");
    window.rest();
    assert_eq!(window.text("201"), "201");
    window.click("Change to `move`");
    assert!(saved(&mut window).ends_with("\nmove ^(0,0) ^(1,0) -> E\n"));
}

#[test]
fn a_long_line_scrolls_sideways_under_its_number() {
    let line = format!("nop ; {}", "long ".repeat(60));
    let mut window = at_the_end_of(&line);
    window.rest();
    let text = window.place(&line);
    let number = window.place("1");
    assert!(text.left() < 0.0 && text.right() < 1024.0 - 320.0 && number.left() > 0.0, "{text} {number}");
}

#[test]
fn pointing_at_a_word_explains_it() {
    let mut window = at_the_end_of("jmplt ^(0,0) ^(1,0)");
    window.point_at(window.place("jmplt ^(0,0) ^(1,0)").left_center() + vec2(12.0, 0.0));
    assert!(window.shows("alive"));
}
