use std::path::{Path, PathBuf};
use std::rc::Rc;

use corelife_warriors::{Origin, Source};

use super::*;
use crate::host::files::Files;
use crate::memory_files::MemoryFiles;

fn editing(text: &str) -> (Editor, PathBuf, Rc<MemoryFiles>) {
    let files = Rc::new(MemoryFiles::default());
    let path = PathBuf::from("w.cl");
    files.put(&path, text);
    (Editor::open(Workspace::new(files.clone(), || 1), &path).unwrap(), path, files)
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
    let (mut editor, path, files) = editing("nop\r\n");
    files.put(&path, "nop (1)\r\n");
    editor.watch_file();
    assert_eq!(editor.draft.text(), "nop (1)\n");
    type_keys(&mut editor, "nop (2)");
    editor.finish_typing();
    files.put(&path, "nop (3)\r\n");
    editor.watch_file();
    editor.save();
    assert_eq!((editor.draft.text(), &*files.text(&path).unwrap()), ("nop (2)\n", "nop (3)\r\n"));
    editor.discard();
    assert_eq!(editor.draft.text(), "nop (3)\n");
    editor.undo();
    editor.save();
    assert_eq!(files.text(&path).unwrap(), "nop (2)\r\n");
    assert_eq!(editor.source().origin, Origin::File(path.clone()));
    files.remove(&path).unwrap();
    editor.watch_file();
    assert!(editor.is_unsaved());
}

#[test]
fn leaving_a_changed_built_in_waits_until_it_is_safely_saved() {
    let (_, taken, files) = editing("precious");
    let mut editor = Editor::of(Workspace::new(files.clone(), || 1), &Source::built_in("imp").unwrap());
    type_keys(&mut editor, "nop");
    assert_eq!(editor.source().origin, Origin::Draft("Imp".into()));
    editor.leave();
    editor.agree();
    for path in [Path::new("no/such.cl"), &taken] {
        let Some(Question::Path(typed)) = &mut editor.question else { panic!("no path is asked for") };
        *typed = path.display().to_string();
        editor.agree();
        assert!(!editor.has_left());
    }
    assert_eq!(files.text(&taken).unwrap(), "precious");
    editor.agree();
    assert!(editor.has_left());
    assert_eq!(files.text(&taken).unwrap(), editor.draft.text());
}

#[test]
fn a_name_with_no_ending_is_saved_where_open_lists_it() {
    let (mut editor, _, files) = editing("nop\n");
    for (typed, path) in [("mine", "mine.cl"), ("v1.2", "v1.2.cl"), ("big.CL", "big.CL")] {
        editor.question = Some(Question::Path(typed.into()));
        editor.agree();
        assert_eq!(files.text(path).unwrap(), "nop\n");
    }
}

#[test]
fn a_star_outlives_retyping_and_loses_only_the_arrow_that_is_turned_off() {
    let (mut editor, ..) = editing("nop -> * | nop -> *\nnop -> *\n");
    type_keys(&mut editor, "nop (1)");
    editor.toggle_flow([[0, 0]; 2], Direction::East);
    let flows = [[0, 0], [1, 0], [0, 1]].map(|at| editor.draft.flow(at).to_string());
    assert_eq!((flows, editor.draft.entry([0, 0]).text()), (["S", "W", "N"].map(String::from), "nop (1)".into()));
}

#[test]
fn the_draft_follows_the_settings() {
    let (mut editor, ..) = editing(".assert WIDTH >= 50\n(WIDTH/50) * jmp ^(0,0)\n");
    let mut with_width = |width| {
        let mut settings = corelife_vm::Settings::default();
        settings.size.width = width;
        editor.draft.set_settings(&settings);
        (editor.draft.start().is_some(), editor.draft.slot([2, 0]).is_some())
    };
    assert_eq!([100, 150, 40].map(&mut with_width), [(true, false), (true, true), (false, false)]);
}
