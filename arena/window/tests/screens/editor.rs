//! Writing a warrior, and not losing it.

use std::rc::Rc;

use corelife_studio::host::start::Start;
use corelife_window::egui::{Event, Key, Modifiers};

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

/// Its bombs fall on its own code unless STEP is changed.
const STRIDER: &str =
    ".preset nano\n.const STEP 0 in 0..31\nadd (1,STEP) ^(p) -> E | move (0,0) @(^p) -> W | p: data\n";

#[track_caller]
fn run_until(window: &mut Window, wanted: &str) {
    for _ in 0..20_000 {
        if window.shows(wanted) {
            return;
        }
        window.frames(1);
    }
    window.expect(wanted);
}

fn choose_opponents(window: &mut Window, names: &[&str]) {
    window.click("Against");
    window.click("None");
    names.iter().for_each(|name| window.click(name));
}

#[test]
fn a_score_is_against_the_chosen_opponents_and_says_why_it_lost() {
    let mut window = edit(".name Short\nnop -> E | nop\n");
    window.click("Results");
    choose_opponents(&mut window, &[]);
    window.click("Score now");
    window.expect("cannot score: choose an opponent first");
    choose_opponents(&mut window, &["Imp", "Ember"]);
    window.click("Score now");
    window.rest();
    assert!(window.shows("Against Ember and Imp") && window.shows("From 200 battles") && !window.shows("Paper"));
    assert!(window.app.result_in_words().ends_with("It scores 0.0. Losses: its own doing 200."));
    window.click("Why it lost: most often its own doing");
    window.expect("ended on cell (1,0) on line 2");

    window.click("Against");
    let label = window.place("Warriors in a battle");
    assert!((label.center().y - window.place("8").center().y).abs() <= 1.0);
    window.click("In the battle");
    window.click("Score again");
    window.rest();
    assert!(window.shows("Against Dwarf") && window.shows("From 100 battles") && !window.shows("was 0"));
}

#[test]
fn the_chosen_opponents_outlast_a_reload_and_a_draft_while_they_are_offered() {
    let mut window = edit("jmp ^(0,0)\n");
    window.click("Results");
    choose_opponents(&mut window, &["Imp", "Ember"]);
    let mut window = window.reload();
    window.click("Results");
    window.expect("Against Ember and Imp");

    window.click("New");
    window.expect("Press Fight to watch it");
    window.click("Results");
    window.expect("Against Ember and Imp");

    window.write_source(STRIDER);
    let mut window = window.reload();
    window.click("Results");
    window.expect("Against the built-ins");
}

#[test]
fn tuned_values_are_applied_as_one_edit_that_keeps_what_was_typed_meanwhile() {
    let mut window = edit(STRIDER);
    window.click("Tune");
    window.expect("This draft has STEP.");
    choose_opponents(&mut window, &["Flea"]);
    window.double_click_at(window.place("Start").center());
    window.expect("of 5,000");
    let edited = format!("; later\n{STRIDER}");
    window.write_source(&edited);
    run_until(&mut window, "The score rises");
    window.expect("have changed since");
    let value = window.text("STEP  0 → ").rsplit(' ').next().unwrap().to_owned();
    window.click("Apply");
    window.expect("Applied");
    assert_eq!(saved(&mut window), edited.replace("STEP 0", &format!("STEP {value}")));
    window.click("Undo");
    assert_eq!(saved(&mut window), edited);
}

#[test]
fn stop_tests_the_best_so_far_and_cancel_gives_up() {
    let mut window = edit(STRIDER);
    window.click("Tune");
    window.click("200,000");
    window.click("Start");
    window.frames(100);
    window.click("Stop");
    run_until(&mut window, "Testing the best values");
    window.click("Cancel");
    window.rest();
    window.expect("This draft has STEP.");

    window.click("Start");
    window.frames(100);
    window.click("Stop");
    run_until(&mut window, "candidates in");
}

#[test]
fn tune_says_when_there_is_nothing_to_tune_and_when_a_worker_fails() {
    let mut window = edit("jmp ^(0,0)\n");
    window.click("Tune");
    window.click("Start");
    window.expect("Cannot tune: it has no constant to tune");
    window.write_source(STRIDER);
    window.click("Start");
    run_until(&mut window, "Stop");
    for _ in 0..100 {
        window.host.pool.0.lock().unwrap().clear();
        window.frames(1);
    }
    window.expect("Cannot tune: an internal error");
}

#[test]
fn the_source_shows_its_first_line_after_a_long_paste_and_ctrl_home_at_once() {
    let mut window = edit("; line\n");
    window.click("Source");
    let top = window.place("; line").top();
    let modifiers = Modifiers::CTRL | Modifiers::COMMAND;
    let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    window.send(vec![Event::Paste("; line\n".repeat(200)), key(Key::A), key(Key::Home)]);
    window.rest();
    let hidden = top - window.place("; line").top();
    assert!(hidden < 5.0, "{hidden} points are scrolled away");
}
