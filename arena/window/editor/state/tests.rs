use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use corelife_warriors::{Origin, Source};

fn editing(text: &str) -> (Editor, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("w.cl");
    fs::write(&path, text).unwrap();
    (Editor::open(&path).unwrap(), path, folder)
}

fn type_keys(editor: &mut Editor, text: &str) {
    editor.request(Change::Type(String::new()));
    for key in text.chars() {
        editor.typing.as_mut().unwrap().text.push(key);
        editor.typed();
    }
}

#[test]
fn typing_shows_errors_live_keeps_flow_and_is_one_step_of_history() {
    let (mut editor, ..) = editing("nop   -> E ; hi\n");
    type_keys(&mut editor, "a: spl");
    assert_eq!(editor.draft.diagnostics_at([0, 0]).next().unwrap().code, "unknown-mnemonic");
    assert!(editor.complete());
    editor.typing.as_mut().unwrap().text += "^(a)";
    assert!(editor.finish_typing());
    editor.undo();
    assert!(!editor.is_unsaved());
    editor.redo();
    type_keys(&mut editor, "nop | nop");
    assert!(!editor.finish_typing());
    editor.cancel_typing();
    assert_eq!(editor.draft.text(), "a: split ^(a) -> E  ; hi\n");
}

#[test]
fn a_change_in_a_repeat_asks_first() {
    let (mut editor, ..) = editing("3 * nop\n");
    for (answer, text) in [(Editor::cancel as fn(&mut Editor), "3 * nop\n"), (Editor::agree, "2 * nop | nop -> S\n")] {
        editor.toggle_flow([[2, 0]; 2], Direction::South);
        assert!(matches!(editor.question, Some(Question::Expand(_))) && !editor.is_unsaved());
        answer(&mut editor);
        assert_eq!(editor.draft.text(), text);
    }
}

#[test]
fn a_block_is_copied_without_its_labels_and_moved_with_them() {
    let (mut editor, ..) = editing("a: nop -> E | jmp ^(a)\n");
    editor.step(Direction::East, true);
    let block = editor.copy();
    editor.select([11, 0], false);
    editor.paste(&block);
    assert!(matches!(editor.notice, Some(Notice::Problem(_))) && !editor.is_unsaved());
    editor.select([0, 1], false);
    editor.paste(&block);
    assert_eq!(editor.draft.text(), "a: nop -> E | jmp ^(a)\nnop -> E    | jmp ^(a)\n");
    editor.select([0, 0], false);
    editor.clear();
    editor.select([0, 2], false);
    editor.paste(&block);
    assert_eq!(editor.draft.entry([0, 2]).labels, ["a"]);
    editor.step(Direction::East, false);
    editor.request(Change::StartHere);
    assert_eq!(editor.draft.start(), Some([1, 2]));
}

#[test]
fn a_file_changed_on_disk_is_followed_or_asked_about_and_keeps_its_line_ends() {
    let (mut editor, path, _folder) = editing("nop\r\n");
    fs::write(&path, "nop (1)\r\n").unwrap();
    editor.watch_file();
    assert_eq!(editor.draft.text(), "nop (1)\n");
    type_keys(&mut editor, "nop (2)");
    editor.finish_typing();
    fs::write(&path, "nop (3)\r\n").unwrap();
    editor.watch_file();
    editor.save();
    assert_eq!((editor.draft.text(), &*fs::read_to_string(&path).unwrap()), ("nop (2)\n", "nop (3)\r\n"));
    editor.discard();
    assert_eq!(editor.draft.text(), "nop (3)\n");
    editor.undo();
    editor.save();
    assert_eq!(fs::read_to_string(&path).unwrap(), "nop (2)\r\n");
    assert_eq!(editor.source().origin, Origin::File(path.clone()));
    fs::remove_file(&path).unwrap();
    editor.watch_file();
    assert!(editor.is_unsaved());
}

#[test]
fn leaving_a_changed_built_in_waits_until_it_is_safely_saved() {
    let (_, taken, folder) = editing("precious");
    let mut editor = Editor::of(&Source::built_in("imp").unwrap());
    type_keys(&mut editor, "nop");
    assert_eq!(editor.source().origin, Origin::Draft("imp".into()));
    editor.leave();
    editor.agree();
    for path in [&folder.path().join("no/such.cl"), &taken] {
        let Some(Question::Path(typed)) = &mut editor.question else { panic!("no path is asked for") };
        *typed = path.display().to_string();
        editor.agree();
        assert!(!editor.has_left());
    }
    assert_eq!(fs::read_to_string(&taken).unwrap(), "precious");
    editor.agree();
    assert!(editor.has_left());
    assert_eq!(fs::read_to_string(&taken).unwrap(), editor.draft.text());
}
