//! The lessons, from the welcome strip to a pass.

use std::rc::Rc;

use corelife_studio::lesson::{Lesson, LessonId, course};
use corelife_studio::link::{Link, SharedLesson};
use corelife_window::HostEvent;
use corelife_window::egui::Event;

use crate::harness::{FRAMES_TO_STORE, Window};
use crate::phones::{assert_in_view, on_each_screen};

const OWN: &str = include_str!("../../../../tests/formats/lesson-v1.lesson");

fn link(name: &str, answer: Option<&str>) -> Link {
    Link::Lesson(SharedLesson { lesson: LessonId::BuiltIn(name.into()), answer: answer.map(Into::into) })
}

fn open(name: &str) -> Window {
    let mut window = Window::visit(Rc::default());
    window.go_to(&link(name, None));
    window
}

fn solution(name: &str) -> String {
    Lesson::built_in(name).unwrap().solution.clone()
}

fn write(window: &mut Window, text: &str) {
    window.keys("Escape Enter ctrl+A");
    window.send(vec![Event::Paste(text.into())]);
    window.frames(FRAMES_TO_STORE);
}

/// Returns the verdict.
fn check(window: &mut Window) -> String {
    window.keys("ctrl+Enter");
    for _ in 0..5000 {
        if !window.app.result_in_words().ends_with("Checking.") {
            break;
        }
        window.frames(1);
    }
    window.frames(4);
    window.app.result_in_words()
}

#[test]
fn the_welcome_strip_leads_to_a_lesson_that_one_letter_passes() {
    let mut window = Window::visit(Rc::default());
    window.click("Learn to play");
    assert_eq!(window.address(), "#lessons/flow");
    assert!(check(&mut window).contains("Not yet. Your last thread ended in tick 4 on (3,0), which is blank."));
    window.expect("Tick 3.");
    window.keys("Enter End Backspace");
    window.type_text("S");
    assert!(window.shows("Before your last change") && window.shows("Tick 0."));
    assert_eq!(check(&mut window), "Follow the arrows. Passed: 4 cells, 4 ticks. That is par.");
    window.double_click_at(window.place("Next lesson").center());
    assert!(window.shows("2 of 26") && !window.shows("Not yet"));
    window.keys("ctrl+O");
    assert!(window.shows("You have passed 1 of 26") && window.shows("4 cells, 4 ticks ★"));
}

#[test]
fn a_failure_opens_its_battle_and_the_arena_has_the_same_one() {
    let mut window = open("pointer");
    check(&mut window);
    assert!(window.shows("Battle 2/4") && window.shows("Tick 1.") && window.shows("note: (3,1)"));
    window.click("Debug");
    let battle = window.share_battle();
    assert_eq!((battle.seed, battle.tick), (2, 1));
    assert!(battle.warriors[0].source.contains("note: data (3,1)"));
}

#[test]
fn the_caption_foretells_in_the_lessons_own_numbers_and_a_mistake_dims_the_field() {
    let mut window = open("steps");
    window.click("Battle 1/8");
    window.expect("Next, the move on (0,0) will step pen to (1,0), write data on (3,0) and go to (1,0).");
    write(&mut window, "move (1,1) @(pen) | pen: data");
    window.expect("This is the code before the mistake.");
    assert!(check(&mut window).contains("@(^pen)"));
}

#[test]
fn a_warrior_that_passes_can_be_downloaded_and_taken_to_the_arena() {
    let mut window = open("loss");
    assert!(check(&mut window).contains("it was your own doing"));
    write(&mut window, &solution("loss"));
    check(&mut window);
    window.click("Download");
    assert_eq!(window.host.files.text("/downloads/mine.cl"), Some(solution("loss")));
    window.click("To the arena");
    assert!(window.share_battle().warriors.iter().any(|warrior| warrior.source == solution("loss")));
}

#[test]
fn hints_come_one_at_a_time_and_the_solution_can_be_undone() {
    let mut window = open("here");
    window.double_click_at(window.place("Hint").center());
    assert!(window.shows("Hint 1 of 2") && !window.shows("Hint 2 of 2"));
    for button in ["Hint", "Solution", "Use it"] {
        window.frames(FRAMES_TO_STORE);
        window.click(button);
    }
    assert!(check(&mut window).contains("Passed"));
    window.keys("ctrl+Z");
    assert!(check(&mut window).contains("Not yet"));
}

#[test]
fn an_answer_outlasts_a_reload_and_is_followed_by_another_tab() {
    let mut window = open("loop");
    write(&mut window, &solution("loop"));
    check(&mut window);
    let mut window = window.reload();
    assert!(window.shows("Your best: 2 cells, 8 ticks") && window.shows("add (3,1)"));
    let mut other = Window::visit(window.host.beside());
    write(&mut other, "nop ; from the other tab");
    window.host.send(HostEvent::WorkspaceChanged);
    window.frames(FRAMES_TO_STORE);
    assert!(window.shows("from the other tab") && window.shows("Your best: 2 cells"));
    window.keys("F9");
    window.click("Delete");
    window.keys("Escape");
    assert!(window.shows("add (1,0)") && !window.shows("Your best"));
}

#[test]
fn a_shared_answer_is_checked_and_leaves_ones_own_alone() {
    let mut window = open("here");
    assert_eq!(window.share(), link("here", None));
    write(&mut window, "nop ; mine");
    assert_eq!(window.share(), link("here", Some("nop ; mine")));
    window.go_to(&link("here", Some(&solution("here"))));
    window.frames(FRAMES_TO_STORE);
    assert!(window.shows("Passed") && !window.shows("Your best"));
    let mut window = window.reload();
    window.click("Show mine");
    window.expect("nop ; mine");
}

#[test]
fn a_teachers_file_opens_and_its_answer_leads_back_to_it() {
    let mut window = Window::visit(Rc::default());
    window.host.files.put("own.lesson", OWN);
    window.host.files.put("bad.lesson", "corelife lesson 7");
    window.host.send(HostEvent::Opened(vec!["own.lesson".into()]));
    window.frames(4);
    write(&mut window, "nop ; begun");
    window.host.send(HostEvent::Opened(vec!["bad.lesson".into()]));
    window.frames(4);
    window.expect("bad.lesson is not a lesson: line 1: it needs a newer CoreLife");
    window.go_to(&link("flow", None));
    window.keys("F9");
    window.click("Open");
    assert!(window.shows("Fence <b>the</b> yard") && window.shows("nop ; begun"));
}

#[test]
fn an_answer_that_cannot_be_stored_is_not_left_unasked() {
    let mut window = open("flow");
    window.host.files.is_full.set(true);
    write(&mut window, "nop ; precious");
    window.keys("ctrl+shift+Enter");
    window.app.request_close();
    assert!(window.shows("Your answer is not kept") && window.shows("precious") && !window.app.is_finished());
    window.click("Dismiss");
    window.keys("ctrl+shift+Enter");
    window.expect("2 of 26");
}

#[test]
fn the_editors_changes_come_back_with_the_answer_even_after_a_reload() {
    let mut window = open("tune");
    window.click("Score and tune");
    window.write_source(&solution("tune"));
    let mut window = window.reload();
    window.expect("Against 5 warriors");
    window.click("Back to the lesson");
    assert!(check(&mut window).contains("Passed"));
    write(&mut window, "nop ; later");
    window.keys("F2 F8");
    window.expect("nop ; later");
}

#[test]
fn every_lesson_opens_with_its_goal_and_fails_in_words() {
    let mut window = Window::visit(Rc::default());
    window.keys("F8");
    for lesson in course() {
        window.expect(&lesson.title);
        assert!(check(&mut window).contains("Not yet"), "{}", lesson.title);
        window.keys("ctrl+shift+Enter");
    }
    window.expect("You have passed 0 of");
}

#[test]
fn a_lesson_can_be_passed_on_any_small_screen() {
    on_each_screen(|window, viewport| {
        window.click("Learn to play");
        assert_in_view(window, "Share|1 of 26|⏵  Play|Tick ⏵|Hint|Check");
        // A tablet has room for the task and the code at once.
        if viewport.y < 1000.0 {
            window.click("Code");
            assert_in_view(window, "Task|Undo|Start again|^|,");
        }
        write(window, &solution("flow"));
        window.click("Check");
        window.frames(FRAMES_TO_STORE);
        assert_in_view(window, "Passed|Next lesson");
        window.click("1 of 26");
        assert_in_view(window, "All lessons|1. Follow the arrows|Open a lesson file…|Close");
    });
}
