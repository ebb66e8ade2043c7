//! The laboratory, on a host with no threads.

use corelife_life::Pattern;
use corelife_studio::host::start::Start;
use corelife_studio::link::Link;
use corelife_studio::patterns::classic;
use corelife_window::HostEvent;

use crate::harness::Window;

fn empty() -> Window {
    Window::open(Start::Laboratory(Default::default(), Default::default()))
}

#[test]
fn a_classic_is_run_to_its_fate_in_slices() {
    let mut window = empty();
    window.type_text("ldiehard");
    window.keys("Enter");
    window.type_text("j200");
    window.keys("Enter");
    window.rest();
    assert!(window.shows("Died out") && window.shows("at generation 130"));
}

#[test]
fn a_pasted_pattern_is_stamped_and_kept_in_the_library() {
    let mut window = empty();
    window.host.clipboard.replace(Some("x = 3, y = 1\r\n3o!".into()));
    window.click("Paste");
    window.keys("Enter ctrl+S");
    window.type_text("line");
    window.keys("Enter");
    assert!(window.host.files.text("/data/patterns/line.rle").unwrap().ends_with("3o!\n"));
}

#[test]
fn a_dropped_pattern_opens_from_any_screen_and_a_damaged_one_is_named() {
    let mut window = Window::open(Start::Town(Default::default(), 1));
    for (path, text, shown) in
        [("bad.rle", "x = 1, y = 1, rule = WireWorld\no!", "bad.rle: "), ("b.rle", "2o$2o!", "still life")]
    {
        window.host.files.put(path, text);
        window.host.send(HostEvent::Opened(vec![path.into()]));
        window.rest();
        window.text(shown);
    }
}

const REPLICATOR: &str = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";

fn paste(window: &mut Window, text: &str) {
    window.host.clipboard.replace(Some(text.into()));
    window.click("Paste");
}

fn shared(window: &mut Window) -> Pattern {
    let Link::Pattern(pattern) = window.share() else { panic!("it is not a pattern") };
    pattern
}

#[test]
fn a_pasted_pattern_brings_its_rule_and_one_that_has_none_takes_the_scenes() {
    let mut window = empty();
    paste(&mut window, REPLICATOR);
    window.keys("Enter");
    paste(&mut window, ".O\n..O\nOOO");
    window.keys("Enter ctrl+S");
    window.type_text("both");
    window.keys("Enter");
    assert!(window.host.files.text("/data/patterns/both.rle").unwrap().contains("rule = B36/S23"));
}

#[test]
fn a_pattern_of_another_rule_asks_before_it_joins_a_drawing() {
    for (answer, rule) in [("Change the scene to B36/S23", "B36/S23"), ("Keep B3/S23", "B3/S23")] {
        let mut window = empty();
        window.keys("Enter");
        paste(&mut window, REPLICATOR);
        window.click(answer);
        window.keys("Enter");
        let pattern = shared(&mut window);
        assert_eq!((pattern.rule_text().as_str(), pattern.cells.population()), (rule, 13));
    }
}

#[test]
fn a_drawing_over_a_classic_is_not_credited_to_its_finder() {
    let mut window = empty();
    window.type_text("lgosper");
    window.keys("Enter Enter");
    let Pattern { name, author, comments, .. } = shared(&mut window);
    assert_eq!((name, author, comments), (None, None, vec![]));
    window.keys("ctrl+Z");
    assert_eq!(shared(&mut window), classic("gosper-gun").unwrap());
}

#[test]
fn a_links_pattern_runs_takes_no_stroke_and_is_shared_from_its_start_or_as_it_is() {
    let mut window = empty();
    let acorn = Link::Pattern(classic("acorn").unwrap());
    window.go_to(&acorn);
    window.click_at(window.stage.center());
    assert_eq!(window.app.screen_in_words(), "Acorn is running.");
    window.keys("ctrl+K Enter");
    assert_eq!(window.copied_link(), acorn);
    window.click("Share");
    window.click("As it is now");
    assert!(matches!(window.copied_link(), Link::Pattern(now) if now.generation > 5));
    assert_eq!(window.app.result_in_words(), "Acorn, under the rule B3/S23.");
}

#[test]
fn a_double_click_on_save_does_not_also_replace() {
    let mut window = empty();
    window.host.files.put("/data/patterns/mine.rle", "3o!");
    window.keys("Enter ctrl+S");
    window.type_text("mine");
    window.double_click_at(window.place("Save").center());
    assert_eq!(window.host.files.text("/data/patterns/mine.rle").unwrap(), "3o!");
    window.click("Replace");
    assert_ne!(window.host.files.text("/data/patterns/mine.rle").unwrap(), "3o!");
    window.keys("F9");
    window.click("Deleted and replaced");
    window.click("Bring back");
    assert_eq!(window.host.files.text("/data/patterns/mine-2.rle").unwrap(), "3o!");
}

#[test]
fn a_click_in_the_census_goes_to_each_object_in_turn() {
    let mut window = Window::open(Start::Laboratory(classic("r-pentomino").unwrap(), Default::default()));
    window.type_text(" c");
    window.rest();
    assert!(window.shows("Settles at generation 1103: 116 cells in 25 objects."));
    window.click("4 × beehive");
    window.rest();
    window.click("4 × beehive  (no. 1)");
    window.rest();
    assert!(window.shows("4 × beehive  (no. 2)"));
    window.click("Copy");
    let copied = window.host.clipboard.borrow().clone().unwrap();
    assert!(copied.ends_with("bo$obo$obo$bo!\n") || copied.ends_with("b2o$o2bo$b2o!\n"), "{copied}");
}

#[test]
fn a_dropped_list_of_rows_is_a_pattern_and_not_a_backup() {
    let mut window = Window::visit(Default::default());
    window.host.files.put("block.json", "[[1, 1], [1, 1]]");
    window.host.send(corelife_window::HostEvent::Opened(vec!["block.json".into()]));
    window.frames(6);
    assert!(window.app.screen_in_words().contains("population of 4"), "{}", window.app.screen_in_words());
}
