//! Watches a lone imp, whose trail tells exactly how many ticks have run.

use tempfile::TempDir;

use crate::desktop::{Desktop, Window};
use crate::picture::{Bounds, Picture, Rgb};

pub const GROUND: Rgb = [16, 20, 30];
const FIRST_TERRITORY: Rgb = [23, 55, 84];
const FIRST_NAME: Rgb = [98, 187, 255];
const THREAD: Rgb = [255; 3];
const ACCENT: Rgb = [58, 104, 232];
const TEXT_FIELD: Rgb = [8, 10, 16];
const BREAKPOINT: Rgb = [255, 122, 112];
const BREAKPOINTS_TAB: [usize; 2] = [916, 129];
/// The first list of the form for breakpoints.
const KIND: [usize; 2] = [794, 182];
const SIDE: usize = 32;
const ORIGIN: [usize; 2] = [4, 6];

/// Opens the arena on the imp, stopped before its first tick.
pub fn imp_at_start(scale: u32, ticks: &str) -> (Window, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("imp.cl");
    std::fs::write(&path, "step: move ^(0,0) ^(1,0) -> E\n").unwrap();
    let settings = ["--size", "32x32", "--at", "4,6", "--no-life", "--ticks", ticks];
    let arguments = [&["arena", path.to_str().unwrap()][..], &settings].concat();
    let mut window = Desktop::start([1024, 640], scale, &[]).open(&arguments);
    window.keys("s r");
    window.rest();
    window.wait_for("the start", |picture| imp(picture) == Some(ORIGIN));
    (window, folder)
}

pub fn middle_of(field: Bounds, square: [usize; 2]) -> [usize; 2] {
    field.at(square.map(|n| (n as f64 + 0.5) / SIDE as f64))
}

/// The squares whose middles have this colour, with the whole field in view.
fn squares(picture: &Picture, colour: Rgb) -> Vec<[usize; 2]> {
    let Some(field) = picture.bounds_of(GROUND) else { return Vec::new() };
    let all = (0..SIDE * SIDE).map(|index| [index % SIDE, index / SIDE]);
    all.filter(|&square| picture.pixel(middle_of(field, square)) == colour).collect()
}

pub fn imp(picture: &Picture) -> Option<[usize; 2]> {
    squares(picture, THREAD).first().copied()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn keys_step_and_restart_the_battle_and_a_paused_window_sleeps() {
    let (mut window, _folder) = imp_at_start(1, "1000000");
    assert_eq!(squares(&window.screenshot(), FIRST_TERRITORY).len(), 12 * 12 - 1, "the plot, less the imp");
    window.keys("t t t s s");
    window.wait_for("five steps east", |picture| imp(picture) == Some([9, 6]));
    // The first character after a Ctrl shortcut is easily lost.
    window.keys("ctrl+a");
    window.rest();
    window.keys("r");
    window.wait_for("a restart", |picture| imp(picture) == Some(ORIGIN));
    window.rest();
    window.hide_and_show();
    window.wait_for("the picture to come back", |picture| imp(picture) == Some(ORIGIN));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_wheel_zooms_and_a_drag_rolls_the_torus() {
    let (mut window, _folder) = imp_at_start(1, "1000000");
    let field = window.screenshot().bounds_of(GROUND).unwrap();
    let [x, y] = middle_of(field, [20, 20]);
    let [to_x, to_y] = middle_of(field, [10, 23]);
    window.xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1"));
    window.rest();
    window.xdotool(&format!("mousemove {to_x} {to_y}"));
    window.wait_for("the imp to wrap round", |picture| imp(picture) == Some([26, 9]));
    window.xdotool("mouseup 1");
    window.rest();
    window.keys("f");
    window.rest();
    let fitted = window.wait_for("the fitted field", |picture| imp(picture) == Some(ORIGIN));
    let [x, y] = middle_of(field, [10, 12]);
    // X11 makes a Shift that was released last seem to be still down.
    window.keys("Shift_L");
    let beside_plot = middle_of(field, [19, 12]);
    assert_eq!(fitted.pixel(beside_plot), GROUND);
    window.xdotool(&format!("mousemove {x} {y} sleep 0.3 click --repeat 3 4"));
    window.wait_for("the plot to grow", |picture| {
        (0..3).any(|nudge| picture.pixel(beside_plot.map(|n| n + nudge)) == FIRST_TERRITORY)
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn at_scale_two_a_click_on_play_runs_the_battle_to_its_banner() {
    let (mut window, _folder) = imp_at_start(2, "100");
    let play = [2 * 22, 2 * 613];
    assert_eq!(window.screenshot().pixel(play), ACCENT, "the Play button is twice as far from the corner");
    assert_eq!(window.screenshot().bounds_of(FIRST_NAME), None);
    window.keys(&"equal ".repeat(12));
    window.click(play);
    window.wait_for("a banner edged in the winner's colour", |picture| {
        picture.bounds_of(FIRST_NAME).is_some_and(|banner| banner.max[0] - banner.min[0] > 550)
    });
    window.keys("Escape");
    window.wait_for("the imp, 100 squares on", |picture| {
        picture.bounds_of(FIRST_NAME).is_none() && imp(picture) == Some([(4 + 100) % SIDE, 6])
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn a_clicked_square_takes_a_breakpoint_and_the_battle_rewinds_from_it() {
    for scale in [1, 2] {
        let (mut window, _folder) = imp_at_start(scale, "1000000");
        let field = window.screenshot().bounds_of(GROUND).unwrap();
        window.click(middle_of(field, [25, 6]));
        let [left, y] = middle_of(field, [24, 6]);
        let [right, _] = middle_of(field, [25, 6]);
        window.wait_for("the selection's outline", |picture| (left..right).any(|x| picture.pixel([x, y]) == THREAD));
        window.keys("b Escape");
        let corner = field.at([26.0, 6.0].map(|n| n / SIDE as f64));
        let dot = [corner[0] - 2 * scale as usize, corner[1] + 2 * scale as usize];
        window.wait_for("a breakpoint on the clicked square", |picture| picture.pixel(dot) == BREAKPOINT);
        window.keys("space");
        window.wait_for("the imp to stop there", |picture| imp(picture) == Some([25, 6]));
        window.keys("shift+t shift+s");
        window.wait_for("two steps back", |picture| imp(picture) == Some([23, 6]));
        window.keys("shift+g");
        let rewound = window.wait_for("tick 16", |picture| imp(picture) == Some([20, 6]));
        assert_eq!(rewound.pixel(middle_of(field, [23, 6])), GROUND, "the trail is unwritten");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn a_display_that_does_not_know_its_scale_is_taken_at_one() {
    for dpi in [0, -1] {
        let desktop = Desktop::start([1024, 640], 1, &[]);
        desktop.claim_dpi(dpi);
        desktop.open(&[]).wait_for("the Play button", |picture| picture.pixel([22, 613]) == ACCENT);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_timeline_follows_a_drag_also_out_of_the_window_and_back() {
    let (mut window, _folder) = imp_at_start(1, "20");
    window.xdotool("mousemove 24 577 sleep 0.3 mousedown 1 sleep 0.3 mousemove 250 577");
    window.wait_for("the middle of the battle", |picture| imp(picture).is_some_and(|[x, _]| (12..17).contains(&x)));
    window.raise_by(10);
    window.xdotool("mousemove 250 636");
    window.rest();
    window.xdotool("mousemove 250 567");
    window.rest();
    window.raise_by(0);
    window.xdotool("mousemove 2 577");
    window.wait_for("the start again", |picture| imp(picture) == Some(ORIGIN));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_form_sets_a_breakpoint_on_a_typed_tick() {
    let (mut window, _folder) = imp_at_start(1, "1000000");
    for control in [BREAKPOINTS_TAB, KIND, [KIND[0], KIND[1] + 66], [KIND[0] + 106, KIND[1]]] {
        window.rest();
        window.click(control);
    }
    window.wait_for("the number to open", |picture| picture.pixel([KIND[0] + 88, KIND[1]]) == TEXT_FIELD);
    window.type_text("17");
    window.click([KIND[0] + 106, KIND[1] + 28]);
    window.rest();
    window.keys("space");
    window.rest();
    window.wait_for("the imp to stop after tick 17", |picture| imp(picture) == Some([4 + 17, 6]));
}
