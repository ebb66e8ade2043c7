//! The debugger's controls, on a lone imp that starts on (4,6) and moves a square east in each tick.

use crate::arena::{GROUND, imp, imp_at_start, middle_of};
use crate::desktop::Window;
use crate::picture::{Picture, Rgb};

const WHITE: Rgb = [255; 3];
const HISTORY_TAB: [usize; 2] = [978, 176];
const FIRST_ENTRY: [usize; 2] = [860, 212];
const RUN_BACK: [usize; 2] = [416, 613];
const DOCK_SWITCH: [usize; 2] = [727, 151];
const FIRST_ROW: [usize; 2] = [600, 418];
const WATCHES_TAB: [usize; 2] = [544, 395];
const ADD_WATCH: [usize; 2] = [610, 395];
const FIRST_LABEL: [usize; 2] = [620, 443];
const FIRST_CELL: [usize; 2] = [150, 415];

fn wait_for_imp(window: &mut Window, what: &str, x: usize) {
    window.wait_for(what, |picture| imp(picture) == Some([x, 6]));
}

/// The column of the selected square, if its outline is west of all else that is white.
fn selected_column(picture: &Picture) -> Option<usize> {
    let field = picture.bounds_of(GROUND)?;
    let white = picture.bounds_of(WHITE)?;
    (0..32).find(|&x| middle_of(field, [x, 6])[0] > white.min[0])
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_squares_history_and_running_back_both_go_to_the_write_on_it() {
    let (mut window, _folder) = imp_at_start(1, "1000000");
    window.keys("g g");
    wait_for_imp(&mut window, "tick 16", 20);
    let field = window.screenshot().bounds_of(GROUND).unwrap();
    for control in [middle_of(field, [9, 6]), HISTORY_TAB, FIRST_ENTRY] {
        window.click(control);
        window.rest();
    }
    wait_for_imp(&mut window, "the write in the history", 9);
    window.click(middle_of(field, [7, 6]));
    window.rest();
    window.keys("w g");
    wait_for_imp(&mut window, "tick 8", 12);
    window.click(RUN_BACK);
    wait_for_imp(&mut window, "the breakpoint behind it", 7);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_source_the_threads_and_a_watch_each_select_their_square() {
    let (mut window, _folder) = imp_at_start(1, "1000000");
    window.keys("g d");
    let mut selects = |controls: &[[usize; 2]], what: &str, x: usize| {
        for &control in controls {
            window.rest();
            window.click(control);
        }
        window.wait_for(what, |picture| selected_column(picture) == Some(x));
        window.keys("Escape");
        window.wait_for("no selection", |picture| selected_column(picture).is_none());
    };
    selects(&[DOCK_SWITCH, FIRST_ROW], "the thread", 12);
    selects(&[FIRST_CELL], "the cell as it was loaded", 4);
    selects(&[WATCHES_TAB, ADD_WATCH, FIRST_LABEL, FIRST_ROW], "the watched label", 4);
}
