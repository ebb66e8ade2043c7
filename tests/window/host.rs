//! What the desktop adds to the screens: keyboards, the clipboard, and surviving the display.

use std::fs;
use std::process::Stdio;

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, WindowClass};

use crate::desktop::Desktop;
use crate::editor::{edit, save_and_expect};
use crate::picture::Rgb;

/// The ground of a strip under the tabs, and a pixel of one.
const STRIP: Rgb = [31, 37, 52];
const IN_A_STRIP: [usize; 2] = [4, 50];

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and ImageMagick"]
fn dead_keys_type_on_german_and_french_keyboards_and_keypad_enter_is_enter() {
    // X's codes for the keys: `^` is left of 1 on a German keyboard, and right of P on a French one.
    for (layout, circumflex) in [("de", "49"), ("fr", "34")] {
        let (mut window, path, _folder) = edit(None, 1);
        window.run("setxkbmap", &[layout]);
        for (text, keys) in [("move (0,0) ", circumflex), ("(1,1)", "KP_Enter Down"), ("jmp ", circumflex)] {
            window.type_text(text);
            window.keys(keys);
        }
        window.type_text(" (0,0)");
        window.keys("KP_Enter");
        save_and_expect(&mut window, &path, "move (0,0) ^(1,1)\njmp ^(0,0)\n");
        window.keys("ctrl+u");
        window.rest();
        window.click([400, 400]);
        window.keys("ctrl+End");
        window.type_text("; f");
        window.keys(&format!("{circumflex} e t e"));
        save_and_expect(&mut window, &path, "move (0,0) ^(1,1)\njmp ^(0,0)\n; fête");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ImageMagick"]
fn a_copy_lists_its_targets_as_golly_asks() {
    let mut window = Desktop::start([1024, 640], 1, &[]).open(&["life", "glider", "--watch"]);
    window.keys("space ctrl+c");
    window.wait_until("the targets", |window| {
        let mut xclip = window.command("xclip");
        let listed = xclip.args(["-o", "-selection", "clipboard", "-t", "TARGETS"]).stderr(Stdio::null()).output();
        String::from_utf8_lossy(&listed.unwrap().stdout).lines().any(|target| target == "UTF8_STRING").then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_clipboard_owner_that_hangs_is_reported_and_typing_goes_on() {
    let (mut window, path, _folder) = edit(None, 1);
    // It takes the clipboard, and never reads a request.
    let (server, _) = x11rb::connect(Some(window.display())).unwrap();
    let owner = server.generate_id().unwrap();
    let root = server.setup().roots[0].root;
    server.create_window(0, owner, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    let clipboard = server.intern_atom(false, b"CLIPBOARD").unwrap().reply().unwrap().atom;
    server.set_selection_owner(owner, clipboard, x11rb::CURRENT_TIME).unwrap().check().unwrap();
    window.keys("ctrl+v");
    window.type_text("nop");
    save_and_expect(&mut window, &path, "nop\n");
    window.wait_for("a warning", |picture| picture.pixel(IN_A_STRIP) == STRIP);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_draft_outlives_the_x_server() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("draft.cl");
    let data = folder.path().join("data");
    let open = || {
        let mut desktop = Desktop::start([1024, 640], 1, &[]);
        desktop.set_variable("XDG_DATA_HOME", &data);
        desktop.open(&["edit", path.to_str().unwrap()])
    };
    let mut window = open();
    window.type_text("nop (42)");
    let stored = || Vec::from_iter(fs::read_dir(data.join("corelife/workspace/items")).into_iter().flatten().flatten());
    let is_the_draft =
        |item: &fs::DirEntry| fs::read_to_string(item.path()).is_ok_and(|json| json.contains("nop (42)"));
    window.wait_until("the stored draft", |_| stored().iter().any(is_the_draft).then_some(()));
    window.lose_the_display();

    let mut window = open();
    save_and_expect(&mut window, &path, "nop (42)\n");
    window.wait_until("the draft to leave the list", |_| stored().is_empty().then_some(()));
}
