//! Writing a warrior, and not losing it.

use std::rc::Rc;

use corelife_studio::host::start::Start;

use crate::harness::{Window, bout};
use crate::host::FakeHost;

pub fn edit_on(host: Rc<FakeHost>) -> Window {
    Window::open_on(host, Start::Editor("mine.cl".into(), bout(&["imp", "dwarf"], 1)))
}

pub fn edit(text: &str) -> Window {
    let host = Rc::new(FakeHost::default());
    host.files.put("mine.cl", text);
    edit_on(host)
}

pub fn saved(window: &mut Window) -> String {
    window.keys("ctrl+S");
    window.host.files.text("mine.cl").unwrap()
}

#[test]
fn keys_that_come_all_at_once_act_in_order() {
    let mut window = edit("nop (1)\n");
    window.keys("ctrl+C Down ctrl+V ctrl+Right Up Delete");
    assert_eq!(saved(&mut window), ".\nnop (1) -> E\n");
}

#[test]
fn a_clipboard_that_never_answers_holds_up_no_typing() {
    let mut window = edit("");
    window.keys("ctrl+V");
    window.type_text("nop");
    window.rest();
    assert_eq!(saved(&mut window), "nop\n");
}

#[test]
fn a_change_on_disk_is_followed_with_no_input() {
    let mut window = edit("nop\n");
    window.rest();
    window.host.save_elsewhere("mine.cl", "split ^(0,0)\n");
    window.rest();
    assert!(window.shows("Loaded the file from disk") && window.shows("split"));
}

#[test]
fn opening_another_file_asks_about_the_draft_first() {
    let mut window = edit("nop\n");
    window.host.files.put("other.cl", "split ^(0,0)\n");
    window.keys("ctrl+Right ctrl+O");
    window.click("other.cl");
    assert!(window.shows("Save your changes?"));
    window.keys("Enter");
    assert!(window.shows("split"));
    assert_eq!(window.host.files.text("mine.cl").unwrap(), "nop -> E\n");
}

#[test]
fn the_champion_has_every_label_and_operand_in_view_in_the_smallest_window() {
    let champion = corelife_warriors::Entrant::built_in("champion").unwrap().source;
    let mut window = edit(&champion);
    window.click("Wide");
    let sheet = corelife_assembler::edit::Sheet::read(&champion);
    for entry in sheet.rows().iter().flatten().map(|slot| &slot.entry) {
        for text in entry.operands.iter().cloned().chain(entry.labels.iter().map(|label| format!("{label}: "))) {
            assert_eq!(window.text(&text), text);
            assert!(window.place(&text).right() < 1024.0, "{text}");
        }
    }
}

#[test]
fn a_blocks_threads_are_numbered_in_the_order_in_which_they_run() {
    let stay = "jmp ^(0,0)";
    let mut window = edit(&format!(".start go\n{stay} | go: nop -> ESW | {stay}\n. | {stay}\n"));
    let fork = window.place("nop").center();
    let [east, south, west] = ["1", "2", "3"].map(|number| window.first_place(number).center() - fork);
    assert!(east.x > 50.0 && south.y > 50.0 && west.x < 0.0, "{east} {south} {west}");
    window.click("Order in tick");
    assert_ne!(window.text("3"), "3");
}

#[test]
fn the_draft_is_assembled_again_when_the_settings_change() {
    let mut window = edit(".assert WIDTH >= 120\njmp ^(0,0)\n");
    assert!(!window.shows("It is ready to fight"));
    window.keys("F1");
    window.type_text("o");
    window.click_at(window.place("Width").center() + corelife_window::egui::vec2(200.0, 0.0));
    window.type_text("0");
    window.click("Fight");
    window.keys("F2");
    assert!(window.shows("It is ready to fight"));
}

#[test]
fn a_score_comes_in_while_one_types_and_a_click_on_a_loss_opens_it() {
    let host = Rc::new(FakeHost::default());
    host.files.put("mine.cl", ".name Short\nnop -> E | nop\n");
    let mut window = edit_on(host);
    window.click("Score");
    assert!(window.shows("Fought "));
    window.type_text("nop (1)");
    window.rest();
    assert!(window.shows("so probably") && window.shows("have changed since"));
    let loss = window.text("Out at tick 2, seed ");
    window.click(&loss);
    window.rest();
    assert!(window.shows("at tick 2 as the last one in: Short lost its last thread"));
    assert_eq!(window.text("seed "), loss.rsplit(", ").next().unwrap());
}

#[test]
fn a_draft_that_names_a_preset_is_counted_and_fought_in_it() {
    let mut window = edit(".preset nano\nnop -> E | jmp ^(-1,0)\n");
    assert!(window.shows("2 of 6 cells"));
    window.click("⏵  Fight");
    assert!(window.shows(" of 600") && window.shows("Clover"));
}
