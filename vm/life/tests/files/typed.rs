//! Files as people type, paste and share them.

use corelife_life::format::{self, ReadOptions, Warning, parse_rule};
use corelife_life::{Options, Pattern, Rule, Space, Universe};

use crate::{assert_refused, gzipped, listed, read, sample};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn warnings(text: impl AsRef<[u8]>) -> Vec<Warning> {
    format::read_with(text.as_ref(), &ReadOptions::default()).unwrap().warnings
}

fn population_after(pattern: &Pattern, generations: u128) -> u128 {
    let mut universe = Universe::new(pattern, &Options::default()).unwrap();
    universe.advance(generations).unwrap();
    universe.population()
}

#[test]
fn every_sample_runs_to_its_population() {
    for (name, rule, generations, population) in [
        ("drawn-with-hashes.txt", "B3/S23", 4, 5),
        ("other-live-letters.rle", "B3/S23", 4, 5),
        ("no-break-spaces.rle", "B36/S23", 4, 5),
        ("life-history.rle", "B3/S23", 4, 5),
        ("non-totalistic.rle", "B3/S2-i34q", 5, 4),
        ("b0.rle", "B0/S", 2, 1),
        ("bounded-plane.rle", "B3/S23:P6,6", 30, 4),
        ("rule-without-space.lif", "B36/S23", 1, 5),
        ("block-without-space.lif", "B3/S23", 1, 8),
        ("blank-line-in-block.lif", "B3/S23", 1, 4),
        ("dos-end-mark.lif", "B3/S23", 1, 4),
    ] {
        let pattern = read(sample(name));
        assert_eq!((&*pattern.rule_text(), population_after(&pattern, generations)), (rule, population), "{name}");
    }
    assert_eq!(listed(&read(sample("block-without-space.lif")))[0], (-10, -10));
    let refusal = read(sample("wider-than-torus.rle")).check_fit().unwrap_err();
    assert_eq!(refusal.to_string(), "the pattern is 8 × 1, which does not fit on a torus of 6 × 6");
}

#[test]
fn a_glider_is_a_glider_in_any_marks() {
    for text in [
        "####\n# A glider\n.#.\n..#\n###\n# and no more",
        "#N Glider\n-#-\n--#\n###\n",
        ". # .\n. . #\n# # #",
        "  . O .\n  . . O\n  O O O",
        "010\n001\n111",
        "0,1,0\r\n0,0,1\r\n1,1,1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "_x_\n__x\nxxx",
        "□■□\n□□■\n■■■",
        "##\n\u{a0}*\n\u{a0}\u{a0}*\n***",
        "#Pattern\n.O\n..O\nOOO\x1a",
        "x\u{a0}=\u{202f}3, y = 3\n\u{a0}bz$2bp$x\u{2009}yo!\x1a\0\0",
        "bx$2bx$3x!",
        "x = 3, y = 3, rule = B3/S23Super\n.pA2H$2BC.D$AEG!",
        "#Life 1.06\n1\u{a0}0\n2 1\n0 2\n1 2\n2 2\n\x1a",
    ] {
        assert_eq!(listed(&read(text)), GLIDER, "{text}");
    }
    assert_eq!(listed(&read("#.#\n##.")), [(0, 0), (2, 0), (0, 1), (1, 1)]);
    assert_eq!(listed(&read("O O\n\nO")), [(0, 0), (2, 0), (0, 2)], "with no dots, a space is a dead cell");
    assert_eq!(listed(&read("#Pulsar\nO\n\nO")), [(0, 0), (0, 2)], "that comment starts no block");
}

#[test]
fn hashes_that_could_be_comments_never_open_empty() {
    for (text, line) in [("##\n##", 1), ("...\n###\n...", 2), ("#Life 1.05\n#P 0 0\n##\n##", 3)] {
        assert_refused(text, Some(line), "could be cells or a comment");
    }
    assert_refused(".O.\n..#", Some(2), "found `#`");
    assert_eq!(warnings("# Title\n###\n.#."), [Warning::HashesReadAsCells]);
    assert_eq!(warnings("###\n.#."), []);
}

#[test]
fn a_rule_needs_no_space_after_its_letter() {
    for (before, after) in [("", "x = 1, y = 1\no!"), ("#Life 1.05\n", "*"), ("", "O")] {
        let rule =
            |line: &str| format::read(format!("{before}{line}\n{after}").as_bytes()).map(|pattern| pattern.rule_text());
        for line in ["#R23/36", "#r23/36", "#RB36/S23", "#RHighLife", "#R\u{a0}23/36"] {
            assert_eq!(rule(line).unwrap(), "B36/S23", "{line}");
        }
        for comment in ["#Rabbits", "#R2D2", "#Rs"] {
            assert_eq!(rule(comment).unwrap(), "B3/S23", "{comment}");
        }
        assert!(rule("#R23/39").unwrap_err().message().contains("eight neighbours"));
    }
}

#[test]
fn any_space_may_follow_a_tag() {
    let pattern = read("#N\u{a0}Dot\n#O\tMe\n#C\u{a0}One\u{a0}two\no!");
    assert_eq!((pattern.name.unwrap(), pattern.author.unwrap()), ("Dot".into(), "Me".into()));
    assert_eq!(pattern.comments, ["One\u{a0}two"]);
}

#[test]
fn gzip_may_be_padded_but_not_followed_by_damage() {
    let packed = [gzipped(b"bo$2b"), gzipped(b"o$3o!")].concat();
    assert_eq!(listed(&read([&packed[..], &[0; 500]].concat())), GLIDER);
    assert_refused([&packed[..], b"more"].concat(), None, "gzip data is damaged");
}

#[test]
fn macrocell_may_go_down_to_single_cells() {
    let text = "[M2]\n#R LifeHistory\n1 0 1 2 0\n1 0 0 3 4\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4\n";
    assert_eq!(listed(&read(text)), GLIDER.map(|(x, y)| (x - 2, y - 1)));
    assert_eq!(listed(&read(format!("{text}3 5 0 0 0\n4 0 0 0 6"))), GLIDER.map(|(x, y)| (x, y + 1)));
    assert_eq!(warnings(text), [Warning::MarksDropped]);
}

#[test]
fn what_is_dropped_or_assumed_is_said() {
    assert_eq!(warnings(sample("life-history.rle")), [Warning::MarksDropped]);
    assert_eq!(warnings(sample("other-live-letters.rle")), [Warning::OtherLiveLetters]);
    assert_eq!(warnings("x = 3, y = 1, rule = LifeHistory\n3A!"), []);
    assert_eq!(warnings(b"#O Ren\xe9\no!"), [Warning::NotUnicode]);
}

#[test]
fn a_state_that_would_change_the_run_is_refused() {
    for (rule, cells, cause) in [
        ("LifeHistory", "AF", "state 6 kills its neighbours"),
        ("LifeSuper", "AF", "state 6 kills its neighbours"),
        ("LifeHistory", "AG", "state 7 is more than the rule has"),
        ("LifeInvestigator", "AB", "state 2 acts on its neighbours"),
        ("Life", "AxB", "state 218 belongs to a rule with more than two states"),
    ] {
        assert_refused(format!("x = 2, y = 1, rule = {rule}\n{cells}!"), Some(2), cause);
    }
    assert_refused("sorry!", Some(1), "it is not RLE");
}

#[test]
fn a_rule_or_a_grid_that_will_be_replaced_is_passed_over() {
    let read = |rule: &str, any_rule, any_grid| {
        let mut options = ReadOptions::default();
        options.any_rule = any_rule;
        options.any_grid = any_grid;
        let reading = format::read_with(format!("x = 1, y = 1, rule = {rule}\no!").as_bytes(), &options);
        reading.ok().map(|reading| (reading.pattern.rule, reading.pattern.space))
    };
    assert_eq!(read("WireWorld:T8,9", true, false), Some((Rule::CONWAY, Space::torus(8, 9))));
    assert_eq!(read("HighLife:Q8", false, true), Some((parse_rule("B36/S23").unwrap().0, Space::PLANE)));
    assert_eq!([read("WireWorld:T8,9", false, true), read("Life:Q8", true, false)], [None; 2]);
}

#[test]
fn a_macrocell_file_is_refused_before_it_passes_the_memory_limit() {
    let text = format!("[M2]\n{}4 1 2 3 4", "*$\n".repeat(50_000));
    let read = |limit| {
        let mut options = ReadOptions::default();
        options.memory_limit = Some(limit);
        format::read_with(text.as_bytes(), &options)
    };
    assert_eq!(read(2 << 20).unwrap().pattern.cells.population(), 4);
    let refusal = read(1 << 20).unwrap_err();
    assert!(refusal.is_out_of_memory());
    assert_eq!(refusal.to_string(), "its 50001 nodes need 2 MiB, more than the memory limit of 1 MiB");
}
