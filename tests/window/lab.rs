//! Draws, runs and keeps patterns in the laboratory.

use std::fs;

use corelife_life::{Cells, format};
use tempfile::TempDir;

use crate::desktop::{Desktop, Window};
use crate::picture::Rgb;

const LIVE: Rgb = [140, 205, 255];
const NEWBORN: Rgb = [255, 244, 190];
const STAMP: Rgb = [110, 220, 160];

fn empty_laboratory() -> (Window, TempDir) {
    let folder = TempDir::new().unwrap();
    let mut desktop = Desktop::start([1024, 640], 1, &[]);
    desktop.set_variable("CORELIFE_LIBRARY", folder.path());
    (desktop.open(&["life", "--watch"]), folder)
}

fn shape(rle: &str) -> Cells {
    format::read(format!("x = 0, y = 0\n{rle}").as_bytes()).unwrap().cells
}

fn expect_copy(window: &mut Window, rle: &str) {
    window.wait_until(rle, |window| {
        window.keys("ctrl+c");
        // The window hands the text over between frames.
        let mut xclip = std::process::Command::new("xclip");
        let text = xclip.env("DISPLAY", window.display()).args(["-o", "-selection", "clipboard"]).output();
        format::read(&text.expect("xclip must be installed").stdout).ok()?.cells.same_shape(&shape(rle)).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ImageMagick"]
fn a_drawing_is_stepped_both_ways_copied_and_saved() {
    let (mut window, library) = empty_laboratory();
    window.click([300, 300]);
    window.wait_for("the clicked cell", |picture| picture.bounds_of(LIVE).is_some());
    window.keys("Right Return Right Return Left Down Return");
    expect_copy(&mut window, "3o$bo!");
    window.keys("g");
    window.wait_for("newborn cells", |picture| picture.bounds_of(NEWBORN).is_some());
    expect_copy(&mut window, "bo$3o$3o!");
    window.keys("shift+g");
    expect_copy(&mut window, "3o$bo!");
    window.keys("ctrl+s");
    window.wait_for("a question", |picture| picture.bounds_of(LIVE).is_none());
    window.type_text("tee");
    window.keys("Return");
    window.wait_for("the question to go", |picture| picture.bounds_of(LIVE).is_some());
    window.keys("ctrl+q");
    assert!(window.ends_well());
    let saved = format::read(&fs::read(library.path().join("tee.rle")).unwrap()).unwrap();
    assert!(saved.cells.same_shape(&shape("3o$bo!")));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ImageMagick"]
fn a_classic_is_opened_and_its_copy_is_turned_and_stamped() {
    let (mut window, _library) = empty_laboratory();
    window.keys("l");
    window.type_text("blinker");
    window.keys("Return");
    window.wait_for("the blinker", |picture| picture.bounds_of(LIVE).is_some());
    expect_copy(&mut window, "3o!");
    window.keys("ctrl+v");
    window.wait_for("the stamp", |picture| picture.bounds_of(STAMP).is_some());
    window.keys("t Return");
    expect_copy(&mut window, "bo$3o$bo!");
    window.keys("ctrl+z");
    expect_copy(&mut window, "3o!");
    window.wait_until("the window to sleep", |window| {
        let before = window.cpu_ticks();
        window.xdotool("sleep 1");
        (window.cpu_ticks() == before).then_some(())
    });
}
