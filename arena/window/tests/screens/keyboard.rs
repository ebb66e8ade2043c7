//! Reaching every control with no pointer.

use std::rc::Rc;

use corelife_studio::link::{Link, SharedBattle};

use crate::harness::{Window, bout};

/// What a screen reader is told at each stop of Tab.
fn stops(window: &mut Window, count: usize) -> Vec<String> {
    let stop = |_| {
        let name = window.app.screen_in_words();
        window.keys("Tab");
        name
    };
    (0..count).map(stop).collect()
}

fn go_to(window: &mut Window, control: &str) {
    let is_there = |_| {
        window.keys("Tab");
        window.app.screen_in_words().starts_with(control)
    };
    assert!((0..60).any(is_there), "Tab never reaches `{control}`");
}

#[test]
fn tab_reaches_the_controls_of_every_screen_and_dialog() {
    for (keys, typed, controls) in [
        (
            "F1 F10",
            "",
            "Arena|Town|Lessons|Share|Your work|Learn to play|Set up|Edit|Debug|Timeline|Restart|Forward one tick|Speed",
        ),
        ("F2 F10", "", "Fight|Score|New|Save as|Results|Set up|Start here|Named cells|Source|Wide|^|,"),
        ("F3 F10", "", "Library|New|Colour by age|Rule and grid|Make a warrior|Draw|Pan|Turn|Paste|Jump|Speed"),
        ("F4 F10", "", "Threshold|anywhere|Torus|New seed|End|Speed"),
        ("F8 F10", "", "Lesson after|All lessons|Check|Hint|Play|Forward one tick|Restart|Battle 1/8|Debug|^"),
        ("F8 ctrl+O", "", "Follow the arrows|Take on the best|Open a lesson file|Close"),
        ("F1", "o", "Open a file|+  Dwarf|Remove Gardener|standard|nano|Cancel|Fight"),
        ("F3", "l", "glider|Stamp into scene|Cancel"),
        ("F2 Delete F9", "", "Deleted and replaced|Open First|Delete First|Download everything|Close"),
        ("F2 ctrl+S", "", "Save|Cancel"),
    ] {
        let mut window = Window::visit(Rc::default());
        window.type_text(" ");
        window.keys(keys);
        window.type_text(typed);
        let stops = stops(&mut window, 64);
        for control in controls.split('|') {
            assert!(stops.iter().any(|stop| stop.contains(control)), "{keys}: `{control}` is not among {stops:?}");
        }
    }
}

#[test]
fn enter_presses_only_the_control_that_has_the_keyboard_and_escape_goes_back() {
    let mut window = Window::visit(Rc::default());
    window.keys("F3");
    go_to(&mut window, "Fit");
    window.keys("Enter Escape");
    assert!(window.app.screen_in_words().contains("population of 0"));
    window.keys("Enter");
    assert!(window.app.screen_in_words().contains("population of 1"));
    window.keys("F2 ctrl+S");
    go_to(&mut window, "Cancel");
    window.keys("Enter");
    assert!(!window.shows("Type a name") && window.host.files.text("first.cl").is_none());
}

#[test]
fn a_name_that_the_fonts_lack_is_spelt_out_and_is_shared_as_it_is() {
    let mut battle = SharedBattle::of(&bout(&["imp"], 1));
    battle.warriors[0].source = ".name 龍王\njmp ^(0,0)".into();
    battle.warriors[0].name = "龍王".into();
    let mut window = Window::visit(Rc::default());
    window.go_to(&Link::Battle(battle));
    assert!(window.shows("Long Wang") && !window.shows("龍"));
    assert_eq!(window.share_battle().warriors[0].name, "龍王");
}
