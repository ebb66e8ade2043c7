//! Every screen on a small display, either way round, with each strip, drawer and dialog open.

use std::rc::Rc;

use corelife_window::HostEvent;
use corelife_window::egui::{Pos2, Rect, Vec2, vec2};

use crate::editor::{edit, saved};
use crate::harness::{Drawn, FRAMES_TO_STORE, Window};

/// A browser's viewport, and the height of the page's footer in it.
const SCREENS: [(Vec2, f32); 6] = [
    (vec2(360.0, 553.0), 34.0),
    (vec2(553.0, 360.0), 26.0),
    (vec2(390.0, 664.0), 34.0),
    (vec2(844.0, 390.0), 26.0),
    (vec2(700.0, 600.0), 39.0),
    (vec2(768.0, 1024.0), 39.0),
];
const TABS: &str = "Arena|Editor|Town|Share";
/// The key of each screen, the controls that are always in view, and some of those in its drawer.
const CONTROLS: [(&str, &str, &str); 4] = [
    ("F1", "Set up|Edit|?|Restart|New seed|Fit|Step ⏵|Tick ⏵|Gen ⏵|⏴⏴|ticks/s", "Scores|Debug|Breakpoints"),
    ("F2", "Warrior|Results|Grid|Source|Fight|Score|Undo|Redo|^|&|@|>|<|(|)|,", "New|Open…|Save|Save as…"),
    ("F3", "Library|Open|Save|New|Draw|Erase|Select|Pan|Undo|Restart|Jump|Fit|Gen ⏵|gen/s", "Turn|Copy|Paste|Redo"),
    ("F4", "?|Restart|New seed|Fit|Move ⏵|End|moves/s", "Threshold"),
];

pub fn on_each_screen(check: impl Fn(&mut Window, Vec2)) {
    for (viewport, footer) in SCREENS {
        let mut window = Window::visit(Rc::default());
        window.host.has_device_files.set(true);
        window.size = viewport - vec2(0.0, footer);
        window.frames(4);
        check(&mut window, viewport);
    }
}

#[track_caller]
pub fn assert_in_view(window: &Window, labels: &str) {
    let screen = Rect::from_min_size(Pos2::ZERO, window.size);
    for label in labels.split('|') {
        let Drawn { text, place, clip } = window.expect(label);
        let is_whole = clip.intersect(screen).expand(0.5).contains_rect(*place);
        assert!(is_whole, "`{text}` at {place} is cut off by {clip} in {}", window.size);
    }
}

#[track_caller]
fn assert_has_its_field(window: &Window, viewport: Vec2) {
    assert!(window.stage.area() >= viewport.x * viewport.y / 3.0, "{} is too little of {viewport}", window.stage);
}

fn check_with_drawer(window: &mut Window, viewport: Vec2, controls: &str, in_drawer: &str) {
    assert_has_its_field(window, viewport);
    assert_in_view(window, &format!("{TABS}|{controls}"));
    if window.shows("⏶  More") {
        window.click("⏶  More");
        assert_has_its_field(window, viewport);
        assert_in_view(window, &format!("{TABS}|{in_drawer}"));
        window.click("⏷  Less");
        window.frames(4);
    }
}

#[test]
fn the_field_keeps_a_third_under_every_strip_and_drawer() {
    on_each_screen(|window, viewport| {
        assert_in_view(window, "Learn to play|Close");
        for (key, controls, in_drawer) in CONTROLS {
            window.keys(key);
            check_with_drawer(window, viewport, controls, in_drawer);
            window.host.send(HostEvent::Failed("Cannot do it, for a reason that is long to tell. ".repeat(6)));
            window.frames(3);
            check_with_drawer(window, viewport, &format!("{controls}|Dismiss"), in_drawer);
            window.click("Dismiss");
        }
        window.keys("ctrl+K");
        check_with_drawer(window, viewport, &format!("{}|OK", CONTROLS[3].1), CONTROLS[3].2);
        window.host.files.is_full.set(true);
        window.keys("F3 Enter");
        window.frames(FRAMES_TO_STORE);
        for (key, controls, in_drawer) in CONTROLS {
            window.keys(key);
            check_with_drawer(window, viewport, &format!("{controls}|Download it"), in_drawer);
        }
    });
}

#[test]
fn every_dialog_has_its_title_and_its_buttons_in_view() {
    on_each_screen(|window, _| {
        window.keys("F3 Enter");
        for (keys, typed, labels) in [
            ("F1", "o", "Set up a battle|Open a file…|Cancel|Fight"),
            ("F1", "h", "The game|Close"),
            ("F2 Delete ctrl+O", "", "Open a warrior|From this device…|All files|Cancel|Open"),
            ("F2 ctrl+S", "", "Save as|Save|Cancel"),
            ("F9", "", "Your work|Deleted and replaced|Download|Delete|Download everything|Restore…|Close"),
            ("F3", "l", "Library|Stamp into scene|Cancel|Open"),
            ("F3", "u", "Rule and grid|Cancel|OK"),
            ("F3", "j", "Jump to a generation|Cancel|OK"),
            ("F3 Right Enter Right Enter", "w", "A warrior that sows|Copy the source|Cancel|Save"),
            ("F3", "g", "Gen ⏵"),
            ("ctrl+S", "", "As it began|As it is now|Cancel|Save"),
            ("ctrl+K", "", "Share this pattern|As it began|As it is now|Cancel"),
            ("F4", "h", "Legend|Close"),
        ] {
            window.keys(keys);
            window.type_text(typed);
            assert_in_view(window, labels);
            window.keys("Escape");
        }
    });
}

#[test]
fn score_opens_the_drawer_on_its_result() {
    on_each_screen(|window, viewport| {
        window.keys("F2");
        window.click("Score");
        assert_has_its_field(window, viewport);
        assert_in_view(window, "of 300|Fought ");
    });
}

#[test]
fn the_row_of_symbols_types_in_a_cell_and_in_the_source_above_a_phones_keyboard() {
    let mut window = edit("");
    window.size = vec2(360.0, 270.0);
    window.type_text("jmp ");
    for step in ["^", "(", "0", ",", "0", ")"] {
        if step == "0" { window.type_text(step) } else { window.click(step) }
    }
    assert!(window.stage.height() > 90.0);
    window.keys("Enter ctrl+U ctrl+End");
    window.type_text("; ");
    "&@><".chars().for_each(|symbol| window.click(&symbol.to_string()));
    assert_eq!(saved(&mut window), "jmp ^(0,0)\n; &@><");
}
