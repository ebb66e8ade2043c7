use std::cell::Cell;
use std::collections::BTreeMap;

use super::*;
use crate::editor::{Editor, Question};
use crate::memory_files::MemoryFiles;

/// Its clock moves on a second at each reading.
fn workspace() -> (Workspace, Rc<MemoryFiles>) {
    let files = Rc::new(MemoryFiles::default());
    let date = Cell::new(1_800_000_000_000);
    (Workspace::new(files.clone(), move || date.replace(date.get() + 1000)), files)
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats").join(name)).unwrap()
}

fn draft(workspace: &Workspace, text: &str) -> Item {
    Item::new(Kind::Draft, "mine".into(), text.into(), workspace.date())
}

fn texts(workspace: &Workspace) -> Vec<String> {
    workspace.items().into_iter().map(|kept| kept.item.text).collect()
}

fn removed_texts(workspace: &Workspace) -> Vec<String> {
    workspace.history().into_iter().map(|removed| removed.item.text).collect()
}

#[test]
fn whatever_three_windows_do_the_last_text_of_each_is_stored() {
    for seed in 0..50 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let (workspace, _) = workspace();
        let mut windows: [(Autosave, Option<String>); 3] = Default::default();
        for step in 0..25 {
            let (autosave, written) = &mut windows[dice.usize(..3)];
            match (dice.u8(..5), dice.choice(workspace.items())) {
                (0, Some(kept)) => {
                    *autosave = Autosave::of(kept);
                    *written = None;
                }
                (1, Some(kept)) => workspace.remove(&kept.path, Removal::Deleted).unwrap(),
                (2, _) => _ = autosave.follow(&workspace),
                _ => autosave.keep(&workspace, draft(&workspace, written.insert(format!("nop ; {step}")))).unwrap(),
            }
            let stored = [texts(&workspace), removed_texts(&workspace)].concat();
            for text in windows.iter().filter_map(|(_, written)| written.as_ref()) {
                assert!(stored.contains(text), "seed {seed} loses `{text}` at step {step}");
            }
        }
    }
}

#[test]
fn typing_leaves_no_trail_but_replacing_most_of_the_text_does() {
    let (workspace, _) = workspace();
    let mut autosave = Autosave::default();
    for text in ["n", "no", "nop", "nop (1) -> E", "nop (2) -> E", "data"] {
        autosave.keep(&workspace, draft(&workspace, text)).unwrap();
    }
    assert_eq!(texts(&workspace), ["data"]);
    assert_eq!(removed_texts(&workspace), ["nop (2) -> E"]);
}

#[test]
fn the_history_is_bounded_and_editing_pushes_out_nothing_that_was_deleted() {
    let (workspace, _) = workspace();
    let remove = |text: &str, removal| {
        workspace.remove(&workspace.add(draft(&workspace, text)).unwrap().path, removal).unwrap();
    };
    remove("deleted", Removal::Deleted);
    (0..50).for_each(|number| remove(&number.to_string(), Removal::Edited));
    (0..3).for_each(|_| remove(&"x".repeat(500_000), Removal::Deleted));
    let texts = removed_texts(&workspace);
    assert_eq!(texts.len(), history::MOST_ITEMS + 2);
    assert_eq!((texts[0].len(), &*texts[1], &**texts.last().unwrap()), (500_000, "49", "deleted"));
}

#[test]
fn a_full_disk_loses_neither_the_last_version_nor_what_was_to_be_deleted() {
    let (workspace, files) = workspace();
    let mut autosave = Autosave::default();
    autosave.keep(&workspace, draft(&workspace, "old")).unwrap();
    files.is_full.set(true);
    assert!(autosave.keep(&workspace, draft(&workspace, "new")).is_err() && autosave.delete(&workspace).is_err());
    assert_eq!(texts(&workspace), ["old"]);
}

#[test]
fn a_recovery_copy_opens_asks_before_it_replaces_its_file_and_moves_when_it_is_changed() {
    let (workspace, files) = workspace();
    files.put("/data/recovery/a1.cl", &sample("recovery-copy-v1.txt"));
    files.put("/data/recovery/b2.cl", "; CoreLife recovery copy, version 1\n; name: imp\nnop\n");
    files.put("/home/läufer.cl", "newer");
    assert_eq!(workspace.find("b2").unwrap().item.name, "imp");
    let session = Session::of_draft_at(&*files, "/data/recovery/a1.cl");
    let mut editor = Editor::reopen(&workspace, &session.draft.unwrap()).unwrap();
    let text = "; Noch nicht gespeichert: ü\nmove ^(0,0) ^(1,0) -> E\n";
    assert_eq!((editor.draft.text(), &*editor.title()), (text, "läufer.cl"));
    editor.save();
    assert!(matches!(editor.question, Some(Question::Overwrite(_))));
    editor.draft.set(format!("{text}nop\n"));
    editor.keep().unwrap();
    assert!(files.text("/data/recovery/a1.cl").is_none() && workspace.find("a1").unwrap().item.text.ends_with("nop\n"));
    assert_eq!(removed_texts(&workspace), [text]);
}

#[test]
fn what_a_newer_release_stored_is_left_untouched() {
    let (workspace, files) = workspace();
    let newer = r#"{"version":2,"kind":"draft","name":"a","changed":1,"text":"nop"}"#;
    files.put("/data/workspace/items/a.b.json", newer);
    files.put("/data/workspace/session.json", newer);
    assert_eq!((workspace.items().len(), workspace.unreadable_count(), workspace.session()), (0, 1, None));
    assert!(workspace.keep_session(&Session::default()).is_err());
    assert_eq!(files.text("/data/workspace/session.json").unwrap(), newer);
    assert!(matches!(workspace.restore(newer.as_bytes()), Err(WorkspaceError::Newer(2))));
}

fn assert_is_the_sample(workspace: &Workspace, session: &Session) {
    let drawing = workspace.find(match &session.pattern {
        Some(OpenPattern::Item(id)) => id,
        other => panic!("{other:?} is no drawing"),
    });
    assert!(drawing.unwrap().item.text.ends_with("3o!\n"));
    let editor = Editor::reopen(workspace, session.draft.as_ref().unwrap()).unwrap();
    assert_eq!(editor.draft.text(), ".name Läufer\nmove ^(0,0) ^(1,0) -> E\n");
    let (bout, tick) = session.battle.as_ref().unwrap().bout(workspace.files()).unwrap();
    assert_eq!((bout.names().join(" "), bout.seed, tick), ("Läufer Dwarf".into(), 7, 12));
    assert_eq!(session.battle.as_ref().unwrap().seating, Seating::with_draft_in(0));
    assert!(matches!(crate::link::Link::parse(session.town.as_ref().unwrap()), Ok(crate::link::Link::Town(_))));
    assert_eq!(removed_texts(workspace), ["nop\n"]);
}

#[test]
fn the_samples_of_version_1_open() {
    let (stored, files) = workspace();
    for (path, record) in
        serde_json::from_str::<BTreeMap<String, serde_json::Value>>(&sample("workspace-v1.json")).unwrap()
    {
        files.put(Path::new("/data/workspace").join(path), &record.to_string());
    }
    assert_is_the_sample(&stored, &stored.session().unwrap());

    let (restored, files) = workspace();
    let (added, session) = restored.restore(sample("backup-v1.json").as_bytes()).unwrap();
    assert_is_the_sample(&restored, &session);
    assert_eq!((added, files.text("/data/patterns/pair.rle").unwrap()), (4, "2o!\n".into()));
    assert_eq!(files.read_existing(Path::new("/data/files/old.cl"), 99).unwrap(), b"nop ; \xe9\n");
}

#[test]
fn a_backup_replaces_nothing_and_writes_only_in_its_own_folders() {
    let (workspace, files) = workspace();
    files.put("/data/files/a.cl", "mine");
    let file = |name| format!(r#"{{"kind":"file","name":"{name}","changed":0,"text":"theirs"}}"#);
    let item = r#"{"kind":"draft","name":"a","changed":1,"text":"x","file":{"path":"/home/.profile","text":null}}"#;
    let files_json = [file("a.cl"), file("../../home/b.cl")].join(",");
    let items = format!(r#"[{{"id":"../x","item":{item}}}]"#);
    let backup = format!(r#"{{"version":1,"items":{items},"files":[{files_json}],"history":[],"session":{{}}}}"#);
    workspace.restore(backup.as_bytes()).unwrap();
    let names: Vec<_> = workspace.own_files().into_iter().map(|file| file.name).collect();
    assert_eq!(names, ["_.._home_b.cl", "a-2.cl", "a.cl"]);
    assert_eq!(
        (files.text("/data/files/a.cl").unwrap(), workspace.items()[0].item.file.clone()),
        ("mine".into(), None)
    );
    assert!(workspace.restore(b"{\"cells\": 3}").unwrap_err().to_string().starts_with("it is not CoreLife's"));
}
