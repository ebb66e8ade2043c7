//! `-D`, and the settings that source can read.

use crate::harness::{Folder, assert_has};

const MARK: &str = ".const MARK 1 in 1..9\njmp ^(0,0) | data (MARK,WIDTH/4)\n";

#[test]
fn asm_takes_values_and_settings() {
    let folder = Folder::with(&[("mark.cl", MARK), ("wide.cl", ".assert WIDTH > 100\njmp ^(0,0)")]);
    assert_has(&folder.run("asm mark.cl").ok(), "data (1,25)");
    assert_has(&folder.run("asm mark.cl -D mark=7 --size 48").ok(), "data (7,12)");
    folder.run("asm wide.cl").fails(1, "wide.cl:1");
    folder.run("battle wide.cl --size 101 --ticks 1").ok();
}

#[test]
fn a_value_changes_every_warrior_that_has_the_constant_or_only_the_one_named() {
    let folder = Folder::with(&[("mark.cl", MARK)]);
    let marks = |defines: &str| {
        let report = folder
            .run(&format!(
                "battle mark.cl mark.cl --at 0,0 --at 0,20 --size 40 --ticks 1 --no-life --dump --json {defines}"
            ))
            .json();
        [1, 3].map(|place| report["cells"][place]["cell"].as_str().unwrap().to_owned())
    };
    assert_eq!(marks("-D MARK=5"), ["data (5,10)", "data (5,10)"]);
    assert_eq!(marks("-D 2:MARK=5"), ["data (1,10)", "data (5,10)"]);
}

#[test]
fn a_name_that_no_warrior_has_is_refused_by_every_command() {
    let folder = Folder::with(&[("mark.cl", MARK)]);
    for command in ["asm", "battle", "arena", "score", "tune", "tournament imp", "evolve --out bred", "hill new a.hill"]
    {
        folder
            .run(&format!("{command} mark.cl -D MARC=2"))
            .fails(1, "no warrior has a constant called `MARC`; did you mean `MARK`?");
    }
    folder.run("battle mark.cl imp -D 2:MARK=2").fails(1, "warrior 2 has no constant called `MARK`");
    folder.run("battle mark.cl -D 2:MARK=2").fails(1, "the command names 1 warrior");
    folder.run("battle mark.cl -D MARK").fails(2, "NAME=VALUE");
    folder.run("battle mark.cl -D 0:MARK=1").fails(2, "from 1");
}
