use std::fs;

use super::*;
use corelife_warriors::Entrant;

const EAST: &str = "move ^(0,0) ^(1,0) -> E\n";
const SOUTH: &str = "move ^(0,0) ^(0,1) -> S\n";

fn watched() -> (Watch, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("imp.cl");
    fs::write(&path, EAST).unwrap();
    (Watch::new(path.clone(), EAST.into()), path, folder)
}

fn polls(watch: &mut Watch, count: u32) -> Vec<Reading> {
    (0..count).filter_map(|_| watch.poll()).collect()
}

#[test]
fn a_save_by_rename_is_reported_once() {
    let (mut watch, path, _folder) = watched();
    assert_eq!(polls(&mut watch, 20), []);
    crate::files::write(&path, SOUTH).unwrap();
    assert_eq!(polls(&mut watch, 20), [Ok(SOUTH.into())]);
}

#[test]
fn a_file_that_is_briefly_missing_empty_or_half_written_is_waited_for() {
    let (mut watch, path, _folder) = watched();
    fs::remove_file(&path).unwrap();
    assert_eq!(polls(&mut watch, PATIENCE), []);
    for (text, count) in [("", PATIENCE), (&SOUTH[..7], 1)] {
        fs::write(&path, text).unwrap();
        assert_eq!(polls(&mut watch, count), []);
    }
    fs::write(&path, SOUTH).unwrap();
    assert_eq!(polls(&mut watch, 2), [Ok(SOUTH.into())]);
}

#[test]
fn a_file_that_stays_missing_is_reported_and_so_is_its_return() {
    let (mut watch, path, _folder) = watched();
    fs::remove_file(&path).unwrap();
    assert!(matches!(&polls(&mut watch, 20)[..], [Err(why)] if why.contains("cannot read")));
    fs::write(&path, EAST).unwrap();
    assert_eq!(polls(&mut watch, 2), [Ok(EAST.into())]);
}

#[test]
fn an_error_keeps_the_battle_and_a_good_save_replays_its_seed() {
    let path = PathBuf::from("imp.cl");
    let imp = Source::decode(&path, EAST.as_bytes()).into_entrant().unwrap();
    let entrants = vec![imp.clone(), Entrant::built_in("dwarf").unwrap(), imp];
    let bout = Bout { entrants, settings: Default::default(), seed: 77 };
    let mut reloader = Reloader { paths: vec![path.clone(); 2], ..Default::default() };
    let mut save = |text: &str| {
        reloader.inbox.lock().unwrap().insert(path.clone(), Ok(text.into()));
        (reloader.follow(&bout), reloader.problems.get(&path).cloned())
    };
    let (None, Some(problem)) = save("\nmvoe ^(0,0) ^(1,0) -> E") else { panic!("the error was not kept out") };
    assert!(problem.details[0].message.starts_with("Line 2, column 1"), "{problem:?}");
    assert!(matches!(save(EAST), (None, None)));
    let (Some(Bout { entrants, seed: 77, .. }), None) = save(SOUTH) else { panic!("the save was not replayed") };
    assert_eq!([0, 1, 2].map(|index| &*entrants[index].source), [SOUTH, &bout.entrants[1].source, SOUTH]);
}
