//! Nothing is lost: not to a reload, a crash, a second window, a double click or a full disk.

use std::rc::Rc;

use corelife_studio::host::start::Start;
use corelife_studio::link::Link;
use corelife_window::HostEvent;

use crate::editor::{edit, edit_on, saved};
use crate::harness::{FRAMES_TO_STORE, Window, bout};
use crate::host::FakeHost;
use crate::links::{names, with_draft};

fn texts(window: &Window) -> Vec<String> {
    window.workspace().items().into_iter().map(|kept| kept.item.text).collect()
}

#[test]
fn a_second_window_follows_the_first_and_saves_the_newer_text() {
    let mut first = with_draft("nop ; old");
    let mut second = Window::visit(first.host.beside());
    first.write_source("nop ; newer");
    drop(first);
    second.host.send(HostEvent::WorkspaceChanged);
    second.frames(2);
    second.keys("ctrl+S Enter");
    assert_eq!(second.host.files.text("first.cl").unwrap(), "nop ; newer");
}

#[test]
fn two_windows_that_change_one_draft_keep_a_draft_each() {
    let mut first = with_draft("nop ; first");
    let mut second = Window::visit(first.host.beside());
    second.write_source("nop ; second");
    first.host.send(HostEvent::WorkspaceChanged);
    first.frames(2);
    assert_eq!(texts(&first), ["nop ; second", "nop ; first"]);
    for (window, text) in [(first, "nop ; first"), (second, "nop ; second")] {
        let mut window = window.reload();
        window.click("Source");
        assert_eq!(window.text("nop ;"), text);
    }
}

#[test]
fn undo_after_a_reload_blanks_neither_the_draft_nor_the_drawing() {
    let mut window = with_draft("nop ; mine");
    window.keys("F3 Enter");
    let mut window = window.reload();
    window.keys("ctrl+Z F2 ctrl+Z ctrl+U");
    window.rest();
    assert!(window.shows("nop ; mine") && texts(&window).len() == 2);
    window.keys("F3");
    assert!(window.app.screen_in_words().contains("population of 1 "));
}

#[test]
fn a_reload_keeps_the_opponents_settings_seed_tick_pattern_and_town() {
    let mut battle = bout(&["paper", "imp"], 77);
    battle.settings.tick_limit = 900;
    let mut window = Window::open(Start::AtTick(battle, 30));
    window.keys("F3");
    window.type_text("lacorn");
    window.keys("Enter F4");
    window.type_text("]]");
    let shares = |window: &mut Window| -> [Link; 3] {
        ["F1", "F3", "F4"].map(|key| {
            window.keys(key);
            window.frames(FRAMES_TO_STORE);
            window.share()
        })
    };
    let before = shares(&mut window);
    let mut window = window.reload();
    assert!(window.shows("Threshold"));
    assert_eq!(shares(&mut window), before);
}

#[test]
fn unsaved_changes_to_a_file_outlast_a_crash() {
    let mut window = edit("nop\n");
    window.type_text("nop (7)");
    window.rest();
    let mut window = edit_on(window.host.beside());
    assert!(window.shows("Went on from the changes"));
    assert_eq!(saved(&mut window), "nop (7)\n");
    assert!(texts(&window).is_empty());
}

#[test]
fn closing_asks_only_about_a_file_and_what_is_discarded_can_be_brought_back() {
    let mut window = with_draft("nop ; in no file");
    window.keys("F3 Enter");
    window.app.request_close();
    assert!(window.app.is_finished() && texts(&window).len() == 2);

    let mut window = edit("nop\n");
    window.type_text("nop (8)");
    window.app.request_close();
    window.frames(3);
    window.click("Discard");
    assert!(window.app.is_finished() && texts(&window).is_empty());
    assert_eq!(window.workspace().history()[0].item.text, "nop (8)\n");
}

#[test]
fn a_double_click_deletes_one_draft_and_it_can_be_brought_back() {
    let mut window = with_draft(".name One\nnop");
    window.click("New");
    window.write_source(".name Two\nnop");
    window.click("Your work");
    assert!(window.app.screen_in_words().starts_with("Your work: Two, One."));
    let first_row = window.texts.iter().find(|drawn| drawn.text == "Delete").unwrap().place;
    window.double_click_at(first_row.center());
    assert_eq!(texts(&window), [".name One\nnop"]);
    window.click("Deleted and replaced");
    window.click("Erase");
    assert!(window.shows("Erase Two for good?"));
    window.click("Bring back");
    assert_eq!(texts(&window), [".name Two\nnop", ".name One\nnop"]);
}

#[test]
fn one_download_restores_everything_on_another_machine() {
    let mut window = with_draft(".name Mine\nnop");
    window.host.files.put("/data/patterns/pair.rle", "2o!");
    window.keys("ctrl+Enter F3 Enter F9");
    window.click("Download everything");
    let host = Rc::new(FakeHost::default());
    host.files.put("work.json", &window.host.files.text("/downloads/corelife-work.json").unwrap());
    let mut other = Window::visit(host);
    for restored in ["Restored 3 items", "Restored 0 items"] {
        other.keys("F9");
        other.click("Restore…");
        other.click("work.json");
        assert!(other.shows(restored));
        other.keys("Escape");
    }
    assert_eq!(texts(&other), texts(&window));
    other.keys("F1");
    assert_eq!(names(&other.share_battle()), ["Mine", "Dwarf"]);
}

#[test]
fn work_that_cannot_be_stored_is_offered_as_a_download_and_asked_about() {
    let mut window = with_draft("nop ; stored");
    window.host.files.is_full.set(true);
    window.write_source("nop ; not stored");
    assert!(window.shows("Your draft is not kept: the disk is full.") && !window.app.keep_work());
    window.click("Download it");
    assert_eq!(window.host.files.text("/downloads/first.cl").unwrap(), "nop ; not stored");
    assert_eq!(texts(&window), ["nop ; stored"]);
    window.click("New");
    assert!(window.shows("Save your changes?"));
}
