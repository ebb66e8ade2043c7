//! The laboratory, on a host with no threads.

use corelife_studio::host::start::Start;
use corelife_window::HostEvent;

use crate::harness::Window;

fn empty() -> Window {
    Window::open(Start::Laboratory(Default::default(), Default::default()))
}

#[test]
fn a_classic_is_run_to_its_fate_in_slices() {
    let mut window = empty();
    window.type_text("ldiehard");
    window.keys("Enter");
    window.type_text("j200");
    window.keys("Enter");
    window.rest();
    assert!(window.shows("Died out") && window.shows("at generation 130"));
}

#[test]
fn a_pasted_pattern_is_stamped_and_kept_in_the_library() {
    let mut window = empty();
    window.host.clipboard.replace(Some("x = 3, y = 1\r\n3o!".into()));
    window.click("Paste");
    window.keys("Enter ctrl+S");
    window.type_text("line");
    window.keys("Enter");
    assert!(window.host.files.text("/data/patterns/line.rle").unwrap().ends_with("3o!\n"));
}

#[test]
fn a_dropped_pattern_opens_from_any_screen_and_a_damaged_one_is_named() {
    let mut window = Window::open(Start::Town(Default::default(), 1));
    for (path, text, shown) in
        [("bad.rle", "x = 1, y = 1, rule = WireWorld\no!", "bad.rle: "), ("b.rle", "2o$2o!", "still life")]
    {
        window.host.files.put(path, text);
        window.host.send(HostEvent::Opened(vec![path.into()]));
        window.rest();
        window.text(shown);
    }
}

#[test]
fn closing_asks_about_the_draft_and_then_about_the_drawing() {
    let mut window = empty();
    window.keys("Enter F2 Delete F4");
    window.app.request_close();
    window.frames(3);
    assert!(window.shows("Save your changes?"));
    window.click("Discard");
    assert!(window.shows("Save your changes first?") && !window.app.is_finished());
    window.click("Discard");
    assert!(window.app.is_finished());
}
