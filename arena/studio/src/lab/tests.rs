use corelife_life::{MAX_COORDINATE, Space, Universe, format};

use super::*;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

fn pattern(rle: &str) -> Pattern {
    format::read(format!("x = 0, y = 0\n{rle}").as_bytes()).unwrap()
}

fn lab(rle: &str) -> Lab {
    let mut lab = Lab::new(pattern(rle), Options::default()).unwrap();
    lab.pause();
    lab
}

fn go(lab: &mut Lab, generation: u128) -> Result<()> {
    lab.seek(generation);
    while lab.is_busy() {
        lab.advance(Duration::from_secs(1), &crate::host::task::AtOnce)?;
    }
    Ok(())
}

fn fate(lab: &mut Lab, generation: u128) -> Option<(String, u128)> {
    go(lab, generation).unwrap();
    lab.run.fate().map(|fate| (fate.to_string(), fate.from_generation))
}

#[test]
fn going_back_is_exact_and_stops_at_the_start() {
    let mut lab = lab(R_PENTOMINO);
    for generation in [500, 499, 20, 3000, 2999, 0] {
        go(&mut lab, generation).unwrap();
        let mut universe = Universe::new(&pattern(R_PENTOMINO), &Options::default()).unwrap();
        universe.advance(generation).unwrap();
        assert_eq!(lab.run.pattern(), universe.pattern().unwrap());
    }
    lab.step(-1);
    assert_eq!(lab.run.destination(), 0);
}

#[test]
fn ages_carry_on_from_a_checkpoint() {
    let mut lab = lab("3o!");
    let (x, y) = lab.cursor;
    [5, 20, 8].into_iter().for_each(|generation| go(&mut lab, generation).unwrap());
    assert_eq!([lab.run.now.age(x, y), lab.run.now.age(x + 1, y)], [8, 0]);
}

#[test]
fn a_short_jump_charts_every_generation() {
    let mut lab = lab("3o$bo!");
    go(&mut lab, 3).unwrap();
    assert_eq!(lab.run.timeline.populations.samples(), [(0, 4), (1, 7), (2, 6), (3, 6)]);
}

#[test]
fn each_fate_is_named_with_its_first_generation() {
    for (rle, expected, since) in [
        ("6bo$2o$bo3b3o!", "Died out", 130),
        ("2o$o!", "Settled into a still life", 1),
        ("3o$bo!", "Oscillator of period 2", 9),
        (GLIDER, "Spaceship, c/4 south-east, period 4", 0),
        ("bo2bo$o$o3bo$4o!", "Spaceship, c/2 west, period 4", 0),
    ] {
        assert_eq!(fate(&mut lab(rle), 200), Some((expected.into(), since)));
    }
    assert_eq!(fate(&mut lab(R_PENTOMINO), 1200), None, "its gliders never stop leaving");
}

#[test]
fn a_fate_is_not_shown_before_its_time() {
    let mut lab = lab("3o$bo!");
    assert_eq!([50, 8, 9].map(|generation| fate(&mut lab, generation).is_some()), [true, false, true]);
}

#[test]
fn a_glider_across_the_edges_of_a_torus_is_a_spaceship() {
    let mut lab = lab("!");
    lab.set_rule("B3/S23:T8,8").unwrap();
    lab.pick_up(pattern(GLIDER).cells).unwrap();
    lab.cursor = (3, 3);
    lab.press().unwrap();
    assert_eq!(lab.run.now.cells.bounds(), Some(lab.extent()));
    assert_eq!(fate(&mut lab, 1), Some(("Spaceship, c/4 south-east, period 4".into(), 0)));
    assert!(lab.set_rule("B3/S23:T4,4").is_err());
    assert_eq!(lab.run.origin.space, Space::torus(8, 8));
}

#[test]
fn other_rules_and_grids_are_set_run_and_named() {
    let mut lab = lab("3o$bo!");
    lab.set_rule("tlife:k30*,20").unwrap();
    assert_eq!(lab.rule_text(), "B3/S2-i34q:K30*,20");
    go(&mut lab, 5).unwrap();
    assert_eq!(lab.run.now.cells.population(), 4);
    lab.pick_up(pattern(GLIDER).cells).unwrap();
    lab.cursor = (14, 0);
    assert!(lab.press().unwrap_err().to_string().contains("past an edge of a Klein bottle"));
}

#[test]
fn a_copy_keeps_the_phase_of_a_rule_whose_empty_space_alternates() {
    let mut lab = lab("#r B0/S\no!");
    go(&mut lab, 3).unwrap();
    assert_eq!(pattern(&lab.copy().unwrap()).generation, 1);
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_edit() {
    let mut lab = lab("!");
    [(0, 0), (9, 3)].into_iter().for_each(|at| lab.stroke_to(at));
    lab.finish_stroke();
    assert_eq!((lab.run.now.cells.population(), lab.is_unsaved()), (10, true));
    lab.undo();
    assert_eq!((lab.run.now.cells.population(), lab.is_unsaved()), (0, false));
    lab.redo();
    lab.mark_saved(&crate::workspace::Workspace::new(
        std::rc::Rc::new(crate::memory_files::MemoryFiles::default()),
        || 1,
    ));
    assert!(!lab.is_unsaved());
    lab.stroke_to((0, 0));
    lab.finish_stroke();
    assert_eq!((lab.run.now.cells.population(), lab.is_unsaved()), (9, true));
}

#[test]
fn undo_returns_to_the_generation_of_the_edit_and_to_its_past() {
    let mut lab = lab(GLIDER);
    go(&mut lab, 40).unwrap();
    lab.clear();
    lab.undo();
    assert_eq!((lab.run.now.generation, lab.run.now.cells.population()), (40, 5));
    go(&mut lab, 0).unwrap();
    assert_eq!(lab.run.now.cells, pattern(GLIDER).cells);
}

#[test]
fn turns_come_full_circle_and_leave_the_rest_alone() {
    let mut lab = lab("!");
    lab.paint([(0, 0), (1, 0), (3, 2), (20, 20)], true);
    lab.select((0, 0), (3, 2));
    let before = lab.run.now.cells.clone();
    for (turn, times) in [(Turn::Clockwise, 4), (Turn::LeftToRight, 2), (Turn::TopToBottom, 2)] {
        for done in 1..=times {
            lab.turn(turn).unwrap();
            assert_eq!(lab.run.now.cells == before, done == times);
            assert!(lab.run.now.cells.contains(20, 20));
        }
    }
}

#[test]
fn a_selection_by_keys_goes_through_the_clipboard() {
    let mut lab = lab("!");
    (0..4).for_each(|_| lab.move_cursor((1, 0), false, true));
    (0..2).for_each(|_| lab.move_cursor((-1, 0), true, false));
    let text = lab.copy().unwrap();
    lab.clear();
    lab.offer_stamp(lab.read_pasted(&text).unwrap().pattern).unwrap();
    lab.cursor = (0, 5);
    lab.press().unwrap();
    assert_eq!(lab.run.now.cells.iter().collect::<Vec<_>>(), [(0, 0), (1, 0), (-1, 5), (0, 5), (1, 5)]);
    assert!(lab.read_pasted("Dear Sir,\nno pattern here").is_err());
}

#[test]
fn an_engine_error_leaves_the_last_good_generation() {
    let mut lab = lab("!");
    lab.pick_up(pattern(GLIDER).cells).unwrap();
    lab.cursor = (MAX_COORDINATE - 3, 0);
    lab.press().unwrap();
    assert!(go(&mut lab, 100).unwrap_err().to_string().contains("coordinate"));
    assert_eq!((lab.run.now.cells.population(), lab.run.is_seeking()), (5, false));
}
