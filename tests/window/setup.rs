//! Chooses warriors in the set-up dialog, and saves their files while they fight.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::{Desktop, Window};
use crate::picture::{Picture, Rgb};

/// Programs that write nothing, so that their shapes stay still.
const ROW: &str = "12 * jmp ^(0,0)\n";
const COLUMN: &str = ".repeat 12\njmp ^(0,0)\n.end\n";
const FIRST_CODE: Rgb = [35, 112, 174];
const SECOND_TERRITORY: Rgb = [78, 50, 10];
const DANGER: Rgb = [255, 122, 112];
/// A built-in in the dialog's list, and its button that opens a file.
const A_BUILT_IN: [usize; 2] = [170, 172];
const OPEN_A_FILE: [usize; 2] = [170, 117];

/// How the first warrior's code lies. An open dialog dims it beyond recognition.
fn shape(picture: &Picture) -> Option<&'static str> {
    let code = picture.bounds_of(FIRST_CODE)?;
    [("row", 0), ("column", 1)].into_iter().find_map(|(name, axis)| {
        // The legend has the colour too, so the code is told by a line of it across the field.
        let along = |across: usize| {
            let pixel = |step: usize| picture.pixel(if axis == 0 { [step, across] } else { [across, step] });
            (code.min[axis]..code.max[axis]).filter(|&step| pixel(step) == FIRST_CODE).count()
        };
        (code.min[1 - axis]..code.max[1 - axis]).any(|across| along(across) > 80).then_some(name)
    })
}

fn paused_row() -> (Window, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my row.cl");
    fs::write(&path, ROW).unwrap();
    let arguments = ["arena", path.to_str().unwrap(), "--size", "40", "--no-life", "--ticks", "9999999", "--seed", "1"];
    let mut window = Desktop::start([1024, 640], 1, &[]).open(&arguments);
    window.wait_for("the warrior", |picture| shape(picture) == Some("row"));
    window.keys("space");
    window.rest();
    (window, path, folder)
}

fn wait_for_dialog(window: &mut Window) {
    window.wait_for("the dialog", |picture| shape(picture).is_none());
    window.rest();
}

fn fight_with_a_second_warrior(window: &mut Window) {
    window.rest();
    window.keys("Return");
    window.wait_for("a second warrior", |picture| picture.bounds_of(SECOND_TERRITORY).is_some());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_broken_save_keeps_the_program_and_a_good_one_reloads_it_even_while_paused() {
    let (mut window, path, _folder) = paused_row();
    fs::write(&path, "mvoe ^(0,0) ^(0,1) -> S\n").unwrap();
    window.wait_for("the diagnostics", |picture| picture.bounds_of(DANGER).is_some());
    window.keys("r");
    window.rest();
    window.wait_for("the old program after a restart", |picture| shape(picture) == Some("row"));
    fs::write(path.with_extension("new"), COLUMN).unwrap();
    fs::rename(path.with_extension("new"), &path).unwrap();
    window
        .wait_for("the new program", |picture| shape(picture) == Some("column") && picture.bounds_of(DANGER).is_none());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_dialog_keeps_keys_from_the_arena_and_adds_a_built_in() {
    let (window, ..) = &mut paused_row();
    let before = window.screenshot().bounds_of(FIRST_CODE);
    window.keys("o");
    wait_for_dialog(window);
    // In the arena, this would choose a new seed and move the warrior.
    window.keys("n Escape");
    window.wait_for("the same battle", |picture| picture.bounds_of(FIRST_CODE) == before);
    window.keys("o");
    wait_for_dialog(window);
    window.click(A_BUILT_IN);
    fight_with_a_second_warrior(window);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_typed_path_opens_a_file() {
    let (mut window, _, folder) = paused_row();
    let path = folder.path().join("other.cl");
    fs::write(&path, COLUMN).unwrap();
    window.keys("o");
    wait_for_dialog(&mut window);
    window.click(OPEN_A_FILE);
    window.rest();
    window.xdotool(&format!("type --delay 60 {}", path.display()));
    window.keys("Return");
    fight_with_a_second_warrior(&mut window);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_dropped_file_joins_the_battle() {
    let (mut window, path, _folder) = paused_row();
    drop_file(&mut window, &path);
    wait_for_dialog(&mut window);
    fight_with_a_second_warrior(&mut window);
}

/// Plays a file manager's part at the end of an XDND drag.
fn drop_file(window: &mut Window, path: &Path) {
    let (server, _) = x11rb::connect(Some(window.display())).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let target = server.get_input_focus().unwrap().reply().unwrap().focus;
    let source = server.generate_id().unwrap();
    let proxy = server.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).unwrap().reply().unwrap();
    let proxy = proxy.value32().unwrap().next().unwrap();
    let root = server.setup().roots[0].root;
    server.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let message = ClientMessageEvent::new(32, target, atom("XdndDrop"), [source, 0, 0, 0, 0]);
    server.send_event(false, proxy, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    let request = window.wait_until("a request for the files", |_| match server.poll_for_event().unwrap() {
        Some(Event::SelectionRequest(request)) => Some(request),
        _ => None,
    });
    assert_eq!(request.target, atom("text/uri-list"));
    let list = format!("file://{}\r\n", path.to_str().unwrap().replace(' ', "%20"));
    let requestor = request.requestor;
    let property = request.property;
    server.change_property8(PropMode::REPLACE, requestor, property, request.target, list.as_bytes()).unwrap();
    let notice =
        SelectionNotifyEvent { response_type: SELECTION_NOTIFY_EVENT, requestor, property, ..Default::default() };
    server.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap().check().unwrap();
}
