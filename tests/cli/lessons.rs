//! `corelife lesson`.

use crate::harness::{Folder, IMP, assert_has};

const OWN: &str = include_str!("../formats/lesson-v1.lesson");

#[test]
fn each_printed_starter_fails_and_each_printed_solution_passes() {
    let folder = Folder::with(&[]);
    let listed = folder.run("lesson --json").json();
    let lessons = listed["lessons"].as_array().unwrap();
    assert_eq!((&lessons[0]["name"], &lessons[0]["course"]), (&"flow".into(), &"addressing".into()));
    for name in lessons.iter().map(|lesson| lesson["name"].as_str().unwrap()) {
        let starter = folder.run(&format!("lesson {name}")).ok();
        assert_has(&starter, "; Goal: ");
        folder.run_with_input(&format!("lesson {name} -"), starter).fails(1, "does not pass");
        folder.write("mine.cl", folder.run(&format!("lesson {name} --solution")).ok());
        assert_has(&folder.run(&format!("lesson {name} mine.cl")).ok(), "Passed: ");
    }
}

#[test]
fn the_last_solution_takes_half_the_points_on_other_seeds_too() {
    let folder = Folder::with(&[]);
    folder.write("mine.cl", folder.run("lesson contender --solution").ok());
    let scores = folder.run("score mine.cl --against ember champion harrow settler --rounds 25 --seed 9000 --json");
    assert!(scores.json()["warriors"][0]["score"].as_f64().unwrap() >= 150.0);
}

#[test]
fn a_failure_says_what_happened_and_hints_come_one_at_a_time() {
    let folder = Folder::with(&[("imp.cl", IMP), ("typo.cl", "mvoe ^(0,0) ^(0,1)")]);
    let run = folder.run("lesson here imp.cl");
    run.fails(1, "imp.cl does not pass");
    assert_has(&run.stdout, "In tick 1 the cell on (0,0) aimed a write at (1,0).");
    folder.run("lesson here typo.cl").fails(1, "unknown-mnemonic");
    let hint = folder.run("lesson here --hint").ok();
    assert!(hint.contains("Hint 1 of 2") && !hint.contains("Hint 2"));
    assert_has(&folder.run("lesson here --hint 9").ok(), "Hint 2 of 2");
    folder.run("lesson pointr").fails(1, "did you mean `pointer`?");
    folder.run("lesson imp.cl").fails(1, "name the lesson before the answer");
    folder.run("lesson here lost.cl").fails(1, "lost.cl");
    folder.run("lesson --solution").fails(2, "<LESSON>");
}

#[test]
fn a_teacher_verifies_a_lesson_and_checks_a_class() {
    let folder = Folder::with(&[("own.lesson", OWN), ("bad.lesson", &OWN.replace("goal: tidy", "goal: tiddy"))]);
    folder.run("lesson own.lesson --verify").ok();
    folder.run("lesson bad.lesson").fails(1, "bad.lesson is not a lesson: line 26: `tiddy` is no goal");
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/ann.cl", folder.run("lesson own.lesson --solution").ok());
    folder.write("class/bob.cl", folder.run("lesson own.lesson").ok());
    folder.write("class/cat.cl", vec![b' '; corelife::assembler::MAX_SOURCE_BYTES + 1]);
    let run = folder.run("lesson own.lesson class --json");
    run.fails(1, "2 of 3 answers did not pass");
    let checked: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!([0, 1, 2].map(|answer| checked["answers"][answer]["passed"] == true), [true, false, false]);
    assert_has(&folder.run("lesson own.lesson class").stdout, "pass    7 cells, 24 ticks");

    let link = folder.run("lesson own.lesson class/ann.cl --link --site https://example.org/").ok();
    assert_has(&folder.run(&format!("lesson own.lesson {link}")).ok(), "Passed");
    assert_eq!(folder.run(&format!("lesson {link}")).ok(), folder.read("class/ann.cl"));
    assert_eq!(folder.run(&format!("lesson {link} --export")).ok(), OWN);
    folder.run(&format!("lesson flow {link}")).fails(1, "this link is to another lesson");
    folder.run(&format!("battle {link}")).fails(1, "open it with `corelife lesson`");
}

#[test]
fn the_manuals_own_lesson_is_sound() {
    let manual = include_str!("../../docs/lessons.md");
    let example = manual.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    Folder::with(&[("own.lesson", example)]).run("lesson own.lesson --verify").ok();
}
