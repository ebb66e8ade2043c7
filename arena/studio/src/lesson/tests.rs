use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use corelife_league::{Match, Workers, score};

use super::{answer_source as source, *};
use crate::debugger::Goal as Moment;
use crate::host::files::Folder;
use crate::host::task::AtOnce;
use crate::link::{Link, SharedLesson};
use crate::memory_files::MemoryFiles;
use crate::workspace::{Session, Workspace};

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats").join(name)).unwrap()
}

fn named(name: &str) -> Arc<Lesson> {
    Lesson::built_in(name).unwrap()
}

fn with_keys(keys: &str) -> Result<Lesson, LessonError> {
    Lesson::parse(&format!("corelife lesson 1\ntitle: T\n{keys}\n== task\n== starter\nnop\n== solution\nnop\n"))
}

/// Its clock moves on a second at each reading.
fn workspace() -> Workspace {
    let date = Cell::new(1_800_000_000_000);
    Workspace::new(Rc::new(MemoryFiles::default()), move || date.replace(date.get() + 1000))
}

#[test]
fn each_solution_passes_at_par_and_each_starter_and_wrong_answer_fails_for_its_reason() {
    for lesson in course() {
        assert_eq!(lesson.faults(), [""; 0], "{}", lesson.title);
        let mut examples = lesson.wrong_answers.iter().chain([&lesson.starter]);
        let is_whole = lesson.hints.len() > 1 && !lesson.wrong_answers.is_empty() && !lesson.after.is_empty();
        assert!(is_whole && examples.all(|example| !example.reason.is_empty()), "{}", lesson.title);
        assert!(lesson.battles() >= 4 && lesson.assemble(source(&lesson.starter.source)).is_ok(), "{}", lesson.title);
    }
    let mut courses = Vec::from_iter(course().map(|lesson| lesson.course.clone()));
    courses.dedup();
    assert_eq!(courses, ["addressing", "control", "land and Life", "winning"]);
}

#[test]
fn no_lesson_is_passed_by_waiting_or_by_walking() {
    for lesson in course() {
        for idle in ["jmp ^(0,0) | note: data | signal: data | count: data", "move ^(0,0) ^(1,0) -> E"] {
            assert!(lesson.check(source(idle)).is_err(), "`{idle}` passes {}", lesson.title);
        }
    }
}

#[test]
fn a_failure_leads_to_its_battle_and_to_the_moment_after_the_stray_write() {
    let lesson = named("pointer");
    let failure = lesson.check(source(&lesson.starter.source)).unwrap_err();
    let Scene { battle, moment, sight } = failure.scene.unwrap();
    assert_eq!((battle, moment, sight), (1, Moment::Position(1), Sight::Square(corelife_vm::Point::new(37, 63))));
    let answer = lesson.assemble(source(&lesson.starter.source)).unwrap();
    let bout = lesson.battle(&answer, battle).unwrap().bout;
    assert!(bout.entrants[0].source.contains("note: data (3,1)") && bout.seed == 2);
    assert_eq!(lesson.marks(battle), [Mark { offset: [3, 1], word: "write" }]);
}

#[test]
fn an_answer_that_cannot_fight_is_told_why() {
    let why = |text| named("pointer").check(source(text)).unwrap_err().reason;
    assert!(why("move ^(0,0) ^(0,2)").contains("a cell with the label `note`"));
    assert!(why("\nmvoe ^(0,0) ^(0,2) | note: data").starts_with("Line 2 has a mistake"));
    // Boxes, another letter case and a repeat elsewhere do not hide the input.
    let boxes =
        "+----------+------+\n|move      |NOTE: |\n|^(0,0)    |data  |\n|^(^note)  |      |\n+----------+------+";
    assert!(named("pointer").check(source(boxes)).is_ok());
}

#[test]
fn a_score_is_the_leagues_from_seed_1_also_in_the_background() {
    let lesson = named("nano");
    let answer = lesson.assemble(source(&lesson.solution)).unwrap();
    let terms = Match::new(lesson.settings.clone(), 1, lesson.rounds.into());
    let scores = score::score(&[answer], &lesson.opponents, &terms, &Workers::default()).unwrap();
    let mut checking = Checking::start(&AtOnce, Arc::clone(&lesson), source(&lesson.solution));
    assert_eq!(checking.take().unwrap().unwrap().score, Some(scores.warriors[0].score as u32));
    assert_eq!(checking.battles_fought(), lesson.battles());

    let starter = || source(&lesson.starter.source);
    let failure = Checking::start(&AtOnce, Arc::clone(&lesson), starter()).take().unwrap().unwrap_err();
    assert_eq!(Err(&failure), lesson.check(starter()).as_ref());
    let scene = failure.scene.unwrap();
    let lost = lesson.battle(&lesson.assemble(starter()).unwrap(), scene.battle).unwrap();
    let exit = lost.bout.start().unwrap().run().warriors[lost.seat].exit.unwrap();
    assert_eq!((scene.moment, scene.sight), (Moment::Tick(exit.tick), Sight::CauseOfExit(lost.seat)));
}

#[test]
fn version_1_opens_as_people_save_it_and_in_a_link() {
    let text = sample("lesson-v1.lesson");
    let lesson = Lesson::parse(&text.replace('\n', "\r\n")).unwrap();
    assert_eq!(lesson.faults(), [""; 0]);
    assert_eq!(lesson.id, LessonId::Written(text));
    let prose = Paragraph::Prose("Bomb the `gate`, sow a block, and sit under a shield.".into());
    assert_eq!(lesson.task, [prose, Paragraph::Code("prot ^(0,0)".into())]);
    let Ok(Link::Lesson(shared)) = Link::parse(&sample("link-v1-lesson.txt")) else { panic!("it is a lesson") };
    assert_eq!(shared.lesson, lesson.id);
    assert_eq!(lesson.check(source(&shared.answer.unwrap())).ok(), lesson.par);
}

#[test]
fn pasted_spaces_and_typed_numbers_are_read_as_plain_ones() {
    let lesson =
        with_keys("reach: none\nticks:\t1,000\rgoal:\u{a0}run\u{a0}(−1, 2)\u{200b}\npar: 1 cell, 1,000 ticks").unwrap();
    assert_eq!((lesson.settings.tick_limit, lesson.par.unwrap().ticks), (1000, Some(1000)));
    assert_eq!(lesson.marks(0), [Mark { offset: [-1, 2], word: "run" }]);
}

#[test]
fn answers_that_dodge_a_lessons_idea_fail() {
    let imps =
        ".start a\na: split ^(3,0) -> E | jmp ^(5,0) | . | move ^(0,0) ^(0,1) -> S | . | . | move ^(0,0) ^(0,1) -> S";
    let fixed = "move (1,1) &(16,1) -> E | move (1,1) &(16,2) -> S | aim: data\nmove (1,1) &(16,4) -> N | move (1,1) &(16,3) -> W";
    for (name, dodge) in [("origin", "move ^(0,0) ^(1,1)"), ("copy", imps), ("dice", fixed)] {
        assert!(named(name).check(source(dodge)).unwrap_err().scene.is_some(), "{name}");
    }
}

#[test]
fn a_built_in_lesson_has_a_link_that_people_can_read() {
    let link = Link::Lesson(SharedLesson { lesson: named("from-pointer").id.clone(), answer: None });
    assert_eq!(link.to_url("https://example.org/#editor").unwrap(), "https://example.org/#lessons/from-pointer");
    assert_eq!(Link::parse("(https://example.org/#lessons/From-Pointer).").unwrap(), link);
    assert!(Link::parse("#lessons/nope").unwrap_err().to_string().contains("no lesson called `nope`"));
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (keys, problem) in [
        ("", "it needs a `goal:` line"),
        ("goal: tidy", "it needs a `goal:` line"),
        ("gaol: stop", "line 3: `gaol` is none of"),
        ("goal: dance", "line 3: `dance` is no goal"),
        ("goal: run", "line 3: this goal needs squares"),
        ("goal: run (1,2000)", "line 3: `(1,2000)` is not a pair"),
        ("goal: run spot", "line 3: no `input` or `vary` line gives `spot`"),
        ("goal: run (0,0)..(1024,1024)", "more than 1024 squares"),
        ("goal: write (1,1) with cheese", "line 3: `cheese` is no mnemonic"),
        ("goal: stop\ntitle: Again", "line 4: `title` is given twice"),
        ("goal: stop\nticks: 10001", "line 4: `10001` is not a number from 1 to 10000"),
        ("goal: stop\nsize: 1024", "line 4: `1024` is not a number from 16 to 256"),
        ("goal: stop\nbattles: 0", "line 4: `0` is not a number from 1 to 200"),
        ("goal: stop\nvary: a (1,1) (2,2)\nbattles: 1", "line 5: `1` is not a number from 2"),
        ("goal: stop\ncourse: \u{1b}[2J", "line 4: it has the control character U+001B"),
        ("goal: kill", "its goal needs an opponent"),
        ("goal: kill\nopponent: imp", "it needs `at:`"),
        ("goal: kill\nopponent: imp\nat: (3,3)", "line 5: battle 1 cannot start"),
        ("goal: score 9\nopponent: nobody", "line 4: no built-in warrior is called `nobody`"),
        ("goal: score 9\ngoal: stop\nopponent: imp", "goes with no other goal"),
        ("goal: score 9\nopponent: imp\nopponent: imp\nbattles: 101", "more than 200 battles"),
        ("goal: score 9\n== opponent\nmvoe", "line 4: this opponent does not assemble"),
    ] {
        let error = with_keys(keys).unwrap_err().to_string();
        assert!(error.contains(problem), "{keys}: {error}");
    }
    let error = |text: &str| Lesson::parse(text).unwrap_err().to_string();
    assert!(error("corelife lesson 2\nnew: thing").contains("needs a newer CoreLife"));
    assert!(error("nop -> E").contains("begins with the line `corelife lesson 1`"));
    assert!(error(&" ".repeat(MAX_LESSON_BYTES + 1)).contains("limit of 64 KiB"));
}

#[test]
fn a_lesson_that_is_wrong_is_told_so() {
    let faults = with_keys("goal: stop\npar: 1 cell, 9 ticks").unwrap().faults();
    assert_eq!(faults, ["The solution passes, and its line should be `par: 1 cell, 1 tick`.", "The starter passes."]);
}

fn pass(answer: &mut Answer, text: &str) {
    answer.draft.set(text.into());
    answer.record_pass(answer.lesson.check(answer.source()).unwrap());
    answer.keep().unwrap();
}

#[test]
fn progress_is_the_best_of_two_windows_and_outlasts_starting_again_and_a_backup() {
    let workspace = workspace();
    let lesson = named("flow");
    let [mut first, mut second] = [(); 2].map(|()| Answer::open(&workspace, Arc::clone(&lesson), None));
    first.keep().unwrap();
    assert_eq!(workspace.items(), []);
    pass(&mut first, &lesson.solution);
    pass(&mut second, "jmp &(2,1) | nop | nop | nop\n. | . | nop");
    first.draft.set(lesson.starter.source.clone());
    first.keep().unwrap();
    let best = [(lesson.id.clone(), Figures { cells: 4, ticks: Some(2), score: None })];
    assert_eq!(best_results(&workspace), best);

    let elsewhere = self::workspace();
    let backup = workspace.backup(&Session::default(), Vec::new()).unwrap();
    assert_eq!([(); 2].map(|()| elsewhere.restore(backup.as_bytes()).unwrap().0), [2, 0]);
    assert_eq!(best_results(&elsewhere), best);
    assert!(Answer::open(&elsewhere, lesson, None).is_starter());
}

#[test]
fn an_answer_from_a_link_is_no_progress_and_replaces_nothing() {
    let workspace = workspace();
    let lesson = named("flow");
    let mut own = Answer::open(&workspace, Arc::clone(&lesson), None);
    own.draft.set("nop ; mine".into());
    own.keep().unwrap();
    let shared = SharedLesson { lesson: lesson.id.clone(), answer: Some(lesson.solution.clone()) };
    let mut linked = Answer::of_shared(&workspace, &shared, None).unwrap();
    pass(&mut linked, &lesson.solution);
    assert_eq!((workspace.items().len(), best_results(&workspace).len()), (1, 0));
    pass(&mut linked, &format!("; changed\n{}", lesson.solution));
    assert_eq!((workspace.items().len(), best_results(&workspace).len()), (2, 1));
}

#[test]
fn a_stored_answer_of_version_1_opens() {
    let workspace = workspace();
    let folder = workspace.files().folder(Folder::Workspace).unwrap().join("items");
    workspace.files().make_folder(&folder).unwrap();
    workspace.files().write(&folder.join("a.b.json"), sample("answer-v1.json").as_bytes()).unwrap();
    let answer = Answer::open(&workspace, named("flow"), None);
    assert_eq!((answer.draft.text(), answer.best()), (&*answer.lesson.solution, answer.lesson.par));
}
