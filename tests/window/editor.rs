//! Writes warriors in the editor, and reads what it saves.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::desktop::{Desktop, Window};
use crate::picture::Rgb;

const GROUND: Rgb = [16, 20, 30];
const FIRST_TERRITORY: Rgb = [23, 55, 84];
const START: Rgb = [110, 220, 160];
const LIVE: Rgb = [140, 205, 255];
/// Buttons, at 1024 × 640.
const SCORE: [usize; 2] = [130, 613];
const FIRST_LOSS: [usize; 2] = [820, 241];

pub fn edit(text: Option<&str>, scale: u32) -> (Window, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("draft.cl");
    if let Some(text) = text {
        fs::write(&path, text).unwrap();
    }
    let arguments = ["edit", path.to_str().unwrap(), "imp", "--no-life", "--seed", "1"];
    (Desktop::start([1024, 640], scale, &[]).open(&arguments), path, folder)
}

pub fn save_and_expect(window: &mut Window, path: &Path, text: &str) {
    window.keys("ctrl+s");
    window.wait_until(text, |_| (fs::read_to_string(path).ok()? == text).then_some(()));
}

/// The start's dot is in its full colour only on the grid, off the selection, and with no question over it.
fn wait_for_grid(window: &mut Window, shown: bool) {
    window.wait_for("the grid to come or go", |picture| picture.bounds_of(START).is_some() == shown);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_new_warrior_is_typed_fought_unsaved_and_saved_on_closing() {
    let (mut window, path, _folder) = edit(None, 1);
    window.type_text("mov\t^(0,0) ^(1,0)");
    window.keys("Return ctrl+Right Down");
    wait_for_grid(&mut window, true);
    window.keys("ctrl+Return");
    wait_for_grid(&mut window, false);
    window.wait_for("the draft's trail", |picture| picture.bounds_of(FIRST_TERRITORY).is_some());
    window.keys("ctrl+e");
    wait_for_grid(&mut window, true);
    window.keys("ctrl+q");
    wait_for_grid(&mut window, false);
    window.keys("Escape");
    wait_for_grid(&mut window, true);
    assert!(!path.exists());
    window.keys("ctrl+q Return");
    assert!(window.ends_well());
    assert_eq!(fs::read_to_string(path).unwrap(), "move ^(0,0) ^(1,0) -> E\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn blocks_repeats_and_undo_keep_the_rest_of_the_file() {
    let (mut window, path, _folder) = edit(Some("; mine\r\n2 * nop (COL) -> E\r\n"), 1);
    window.keys("shift+Right");
    // A person holds the keys for several frames.
    window.xdotool("keydown ctrl keydown c sleep 0.4 keyup c keyup ctrl");
    window.keys("Home Down ctrl+v");
    save_and_expect(&mut window, &path, "; mine\r\n2 * nop (COL) -> E\r\nnop (COL) -> E     | nop (COL) -> E\r\n");
    window.keys("ctrl+z Up Right ctrl+Down Return");
    save_and_expect(&mut window, &path, "; mine\r\nnop (COL) -> E | nop (COL) -> ES\r\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn a_click_on_an_edge_sets_flow_at_twice_the_scale() {
    let (mut window, path, _folder) = edit(Some("nop\n"), 2);
    window.rest();
    let picture = window.screenshot();
    let [left, top] = picture.bounds_of(GROUND).unwrap().min;
    let side = (0..400).find(|x| picture.pixel([left + x, top + 60]) == GROUND).unwrap();
    let height = (0..400).find(|y| picture.pixel([left + 60, top + y]) == GROUND).unwrap();
    window.click([left + side * 90 / 100, top + height / 2]);
    window.rest();
    save_and_expect(&mut window, &path, "nop -> E\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_window_with_unsaved_work_sleeps_and_wakes_to_ask_before_closing() {
    let (mut window, path, _folder) = edit(Some("nop\n"), 1);
    window.keys("ctrl+Right Down");
    wait_for_grid(&mut window, true);
    window.rest();
    window.ask_to_close();
    wait_for_grid(&mut window, false);
    window.keys("Return");
    assert!(window.ends_well());
    assert_eq!(fs::read_to_string(path).unwrap(), "nop -> E\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_newcomer_starts_a_warrior_completes_its_source_scores_it_and_opens_a_loss() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("first.cl");
    let mut window = Desktop::start([1024, 640], 1, &[]).open(&["arena", "--ticks", "300", "--seed", "1"]);
    window.keys("space");
    window.rest();
    window.keys("F2");
    wait_for_grid(&mut window, true);
    window.keys("ctrl+u ctrl+End");
    window.type_text("spl\t ^(bo\t)");
    window.keys("ctrl+s ctrl+a");
    window.type_text(path.to_str().unwrap());
    window.keys("Return");
    window.wait_until("the file", |_| fs::read_to_string(&path).ok()?.ends_with("\nsplit ^(bomb)").then_some(()));
    window.click(SCORE);
    window.rest();
    window.click(FIRST_LOSS);
    window.wait_for("the lost battle", |picture| picture.bounds_of(FIRST_TERRITORY).is_some());
    window.keys("F3 Return");
    window.wait_for("a cell in the laboratory", |picture| picture.bounds_of(LIVE).is_some());
}
