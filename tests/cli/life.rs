//! `corelife life`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Folder, Run, assert_has};

fn folder() -> Folder {
    Folder::with(&[("glider.rle", "x = 3, y = 3\nbo$2bo$3o!\n")])
}

/// The header and the rows without their labels, which count upwards in the sample.
fn unlabelled(picture: &str) -> Vec<&str> {
    picture.lines().map(|line| line.split_once('|').map_or(line, |(_, row)| row)).collect()
}

#[test]
fn ages_match_the_recorded_pictures() {
    let pictures: Vec<_> =
        include_str!("../../vm/life/tests/files/samples/r-pentomino-ages.txt").split("\n\n").collect();
    assert_eq!(pictures.len(), 6);
    for (generations, picture) in [1, 2, 3, 4, 5, 100].into_iter().zip(pictures) {
        let printed = folder().run(&format!("life r-pentomino --ages --generations {generations}")).ok();
        assert_eq!(unlabelled(&printed), unlabelled(picture));
    }
    let listed = folder().run_with_input("life - -g 1 --ages --json", "3o!").json();
    assert_eq!(listed["births"], json!([[1, -1, 1], [1, 0, 0], [1, 1, 1]]));
}

#[test]
fn a_small_result_is_drawn_with_y_growing_south() {
    assert_eq!(
        folder().run("life glider.rle -g 4").ok(),
        "generation 4, population 5\n  1 |.O.|\n  2 |..O|\n  3 |OOO|\n"
    );
}

#[test]
fn flags_override_the_file() {
    let result = folder().run("life glider.rle -g 1e2 --size 8x9 --rule 23/36 --engine dense --json").json();
    assert_eq!(
        result,
        json!({"generation": 100, "population": 5, "rule": "B36/S23", "size": [8, 9], "engine": "dense"})
    );
}

#[test]
fn a_run_goes_on_through_any_file() {
    let folder = folder();
    let whole = folder.run("life glider.rle -g 2^5 -o -").ok();
    assert_eq!(whole, "#CXRLE Pos=8,8 Gen=32\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    for name in ["half.rle", "half.MC", "half.rle.gz"] {
        folder.run(&format!("life glider.rle -g 15 -o {name}")).ok();
        assert_eq!(folder.run(&format!("life {name} -g 17 -o -")).ok(), whole);
    }
    assert!(std::fs::read(folder.path("half.rle.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    let run = folder.run("life glider.rle -g 4 -o - --format cells");
    assert_has(&run.stderr, "does not keep the position and generation");
    assert_eq!(run.ok(), ".O.\n..O\nOOO\n");
}

#[test]
fn a_soup_follows_its_seed_and_density() {
    let soup = |flags: &str| folder().run(&format!("life --soup --size 100x100 --density 30% --json {flags}")).json();
    let chosen = soup("");
    assert_eq!(soup(&format!("--seed {}", chosen["seed"])), chosen);
    let populations = ["--seed 1", "--seed 2"].map(|seed| soup(seed)["population"].as_u64().unwrap());
    assert!(populations[0] != populations[1] && populations.iter().all(|count| (2800..3200).contains(count)));
    assert_eq!(populations[0], 3163, "a seed's soup never changes: this many of its SplitMix64 draws are below 30%");
}

#[test]
fn a_saved_pattern_is_listed_and_opens_by_name() {
    let folder = folder();
    let run = |arguments| -> Run {
        folder.command(arguments).env("CORELIFE_LIBRARY", folder.path("library")).output().unwrap().into()
    };
    run("life glider.rle -g 7 --save mine").ok();
    run("life acorn --save mine").fails(1, "--force");
    assert_eq!(run("life mine --json").json()["generation"], 7);
    run("life acorn --save mine --force").ok();
    assert_eq!(run("life mine --json").json()["population"], 7);
    ["mine", "acorn"].iter().for_each(|name| assert_has(&run("life --list").ok(), name));
    assert_eq!(run("life --list --json").json()["patterns"].as_array().unwrap().last().unwrap()["library"], "yours");
}

#[test]
fn pictures_show_the_cells_and_every_step() {
    let folder = folder();
    folder.run("life glider.rle -g 8 -o end.png --gif run.gif").ok();
    let open = |name| std::fs::File::open(folder.path(name)).unwrap();
    let mut png = png::Decoder::new(open("end.png")).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size()];
    let width = png.next_frame(&mut pixels).unwrap().width as usize;
    // Seven squares of 24 pixels, centred, under a margin of 16.
    let is_lit = |x: usize, y: usize| pixels[3 * ((28 + 24 * y) * width + width / 2 - 72 + 24 * x)] > 128;
    let lit: Vec<_> = (0..49).map(|index| (index % 7, index / 7)).filter(|&(x, y)| is_lit(x, y)).collect();
    assert_eq!(lit, [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)]);
    assert_eq!(gif::DecodeOptions::new().read_info(open("run.gif")).unwrap().into_iter().count(), 9);
}

#[test]
fn slips_are_explained_and_cost_no_file() {
    let folder = folder();
    folder.write("bad.rle", "x = 3, y = 1\n3?!");
    for (arguments, code, message) in [
        ("", 2, "<PATTERN>"),
        ("bad.rle", 1, "bad.rle: line 2: expected"),
        ("glider.rle -g -1", 2, "whole number"),
        ("glider.rle --rule 345/2/4", 2, "Generations"),
        ("glider.rle --seed 1", 2, "--seed"),
        ("glider.rle --size 2x2", 1, "does not fit"),
        ("glider.rle --size 8x8 --rule Life:T9", 1, "but --rule"),
        ("glider.rle --ages --engine hashlife", 1, "change-list"),
        ("glider.rle --analyse --ages", 2, "--ages"),
        ("glider.rle --rule B03/S23 -g 1 -o out.lif", 1, "an odd generation"),
        ("glider.rle -o out.txt", 1, "cannot tell a format"),
        ("glider.rle -o - --json", 1, "standard output"),
        ("glider.rle --rule B36/S23 -o out.cells", 1, "cannot hold the rule"),
        ("acorn --png glider.rle", 1, "another format"),
        ("--soup --size 9000x9000", 1, "at most 8192"),
    ] {
        folder.run(&format!("life {arguments}")).fails(code, message);
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    assert_has(&folder.read("glider.rle"), "bo$2bo$3o!");
}

#[test]
fn analysis_gives_each_fate() {
    for (arguments, expected) in [
        ("diehard", json!(["dies", 1, [0, 0], 130, 10_000])),
        ("diehard -g 129", json!(["unknown", null, null, null, 129])),
        ("block", json!(["still", 1, [0, 0], 0, 10_000])),
        ("pulsar", json!(["oscillator", 3, [0, 0], 0, 10_000])),
        ("copperhead -g 2^60", json!(["spaceship", 10, [0, -1], 0, 1_u64 << 60])),
        ("gosper-gun", json!(["unknown", null, null, null, 10_000])),
    ] {
        let found = folder().run(&format!("life {arguments} --analyse --json")).json();
        let fields = ["fate", "period", "displacement", "from_generation", "within"];
        assert_eq!(json!(fields.map(|field| &found[field])), expected, "{arguments}");
    }
    assert_eq!(
        folder().run("life glider.rle --analyse").ok(),
        "Spaceship, c/4 south-east, period 4, displacement (1,1), from generation 0\n"
    );
}

#[test]
fn flags_replace_a_rule_or_a_grid_that_is_not_run() {
    let folder = Folder::with(&[
        ("rule.rle", "x = 3, y = 1, rule = Foo:P9,8\n3o!"),
        ("grid.rle", "x = 3, y = 1, rule = 23/36:Q9\n3o!"),
    ]);
    let setting = |arguments: &str| {
        let found = folder.run(&format!("life {arguments} --json")).json();
        json!([found["rule"], found["size"], found["grid"]])
    };
    assert_eq!(setting("rule.rle --rule tlife"), json!(["B3/S2-i34q", [9, 8], ":P9,8"]));
    assert_eq!(setting("grid.rle --size 5x5"), json!(["B36/S23", [5, 5], null]));
    assert_eq!(setting("grid.rle --rule Life:S7"), json!(["B3/S23", [7, 7], ":S7"]));
    folder.run("life rule.rle --size 5x5").fails(1, "`Foo:P9,8`");
    folder.run("life grid.rle --rule Life").fails(1, "write a grid");
}

#[test]
fn dropped_marks_and_cells_that_golly_would_misplace_are_mentioned() {
    let run = folder().run_with_input("life -", "x = 3, y = 1, rule = LifeHistory\nABC!");
    assert_has(&run.stderr, "standard input: the live states are run as a two-state rule, and the marks");
    assert_has(&run.ok(), "|O.O|");
    for (ending, is_warned) in [("rle", true), ("lif", true), ("mc", false)] {
        let run = folder().run(&format!("life glider.rle -g 2^40 -o far.{ending}"));
        assert_eq!(run.stderr.contains("Golly misreads"), is_warned, "{ending}");
        run.ok();
    }
}

#[test]
fn what_would_not_fit_is_refused_before_the_work() {
    // Recording births for so many generations would take years.
    folder().run("life gosper-gun -g 2^40 --ages --json").fails(1, "raise --memory, or leave out --ages");
    folder().run("life gosper-gun -g 1e8 --ages").fails(1, "--ages draws at most 10000 a side");
    folder().run("life --soup 700x700 --seed 1 --ages --memory 1M").fails(1, "raise --memory, or leave out --ages");
    let folder = Folder::with(&[("big.mc", &format!("[M2]\n{}4 1 2 3 4", "*$\n".repeat(50_000)))]);
    folder
        .run("life big.mc --memory 1M")
        .fails(1, "big.mc: its 50001 nodes need 2 MiB, more than the memory limit of 1 MiB; raise --memory");
    assert_eq!(folder.run("life big.mc --memory 2M --json").json()["population"], 4);
}

#[test]
fn a_census_lists_what_is_left_and_analysis_tells_it() {
    let folder = folder();
    let census = folder.run("life r-pentomino --census --json").json();
    assert_eq!((&census["settled_at"], &census["ending"]), (&json!(1103), &json!("settled")));
    assert_eq!(census["objects"][1], json!({"apgcode": "xq4_153", "name": "glider", "count": 6}));
    assert_has(&folder.run("life r-pentomino --census -o ash.rle").ok(), "    8  block    xs4_33\n");
    assert_has(&folder.read("ash.rle"), "Gen=1103");
    assert_has(&folder.run("life r-pentomino --analyse").ok(), "Settles at generation 1103: 116 cells in 25 objects");
    assert_eq!(folder.run("life r-pentomino --analyse --json").json()["objects"], census["objects"]);
    for flag in ["--census", "--analyse"] {
        assert_has(&folder.run(&format!("life gosper-gun {flag}")).ok(), "Keeps growing");
        assert_has(&folder.run(&format!("life acorn {flag} -g 500")).ok(), "--generations looks further");
    }
}

#[test]
fn the_seeds_of_a_search_give_its_soups_again() {
    let folder = folder();
    let flags = "--soup 12x10 --density 0.4 --rule B36/S23";
    let search = |jobs| folder.run(&format!("life --search 60 {flags} --seed 3 --jobs {jobs} --json")).json();
    let found = search(1);
    assert_eq!((&found, &found["soups"]), (&search(3), &json!(60)));
    let census = |of: &Value| folder.run(&format!("life {flags} --seed {} --census --json", of["seed"])).json();
    let longest = &found["longest_lived"][0];
    assert_eq!(census(longest)["settled_at"], longest["settled_at"]);
    let rarest = found["objects"].as_array().unwrap().last().unwrap();
    assert!(census(rarest)["objects"].as_array().unwrap().iter().any(|object| object["apgcode"] == rarest["apgcode"]));
    assert_has(&folder.run(&format!("life --search 2 {flags}")).ok(), &format!("corelife life {flags} --seed SEED"));
    folder.run("life glider --search 2").fails(2, "cannot be used with");
    folder.run("life --search 2 --size 8x8").fails(1, "does not fit");
}

#[test]
fn an_apgcode_opens_wherever_a_pattern_does() {
    let folder = folder();
    assert_has(&folder.run("life xq4_6frc --analyse").ok(), "Spaceship, c/2");
    assert_has(&folder.run("life https://catagolue.example/object/xp2_7/b36s23 -o -").ok(), "rule = B36/S23");
    assert_has(&folder.run("sow xq4_153").ok(), "glider");
    assert_has(&folder.run("share --pattern xs4_33").ok(), "#pattern.1.");
    folder.run("life xs6_69").fails(1, "spells 4 cells");
}

#[test]
fn a_further_pattern_is_mentioned_and_can_be_chosen() {
    let folder = Folder::with(&[("two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!")]);
    assert_has(
        &folder.run("life two.rle").stderr,
        "there are 2 patterns, and only the first is read; `corelife life --nth 2`",
    );
    assert_eq!(folder.run("life two.rle --nth 2 --json").json()["population"], 4);
    folder.run("life two.rle --nth 3").fails(1, "it holds only 2 patterns");
    folder.run("life glider --nth 2").fails(1, "it holds only 1 pattern");
}

#[test]
fn a_picture_frames_the_ash_and_not_the_gliders_that_have_left() {
    let folder = folder();
    let width = |generations: u32| {
        folder.run(&format!("life r-pentomino -g {generations} --png ash.png")).ok();
        let (width, pixels) = crate::pictures::png(&folder, "ash.png");
        (width, pixels.len() / width)
    };
    let (across, down) = width(20_000);
    assert!(width(10_000) == (across, down) && across > 3 * down / 2);
}

#[test]
fn escape_codes_in_a_file_do_not_reach_standard_output() {
    let folder = Folder::with(&[("a.rle", "#N \x1b]0;title\x07\n#O \u{9b}2J\n#C \x1b[31mred\no!")]);
    for format in ["rle", "cells", "lif", "mc"] {
        let text = folder.run(&format!("life a.rle -o - --format {format}")).ok();
        assert!(text.contains("[31mred") && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[test]
fn a_drawing_is_replaced_only_by_force_and_never_with_damaged_text() {
    let folder = Folder::with(&[("mine.rle", "3o!")]);
    folder.write("latin.rle", b"#O Ren\xe9\n3o!");
    folder.run("life glider -o mine.rle").fails(1, "--force");
    folder.run("life mine.rle -g 1 -o mine.rle").fails(1, "one of the files to be read");
    folder.run("life latin.rle -o latin.rle --force").fails(1, "one of the files to be read");
    assert_eq!(folder.read("mine.rle"), "3o!");
    folder.run("life mine.rle -g 1 -o mine.rle --force").ok();
    folder.run("life glider -o mine.rle").ok();
    assert_has(&folder.read("mine.rle"), "Glider");
}

#[test]
fn of_several_saves_under_one_name_only_one_succeeds() {
    let folder = folder();
    let start = |seed| {
        let mut command = folder.command(&format!("life --soup 300 --seed {seed} -g 100 --save same"));
        command
            .env("CORELIFE_LIBRARY", folder.path("library"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let saved = [0, 1, 2, 3, 4, 5].map(start).map(|mut child| child.wait().unwrap().success());
    let winners: Vec<_> = (0..6).filter(|&seed| saved[seed]).collect();
    assert_eq!(winners.len(), 1);
    assert_has(&folder.read("library/same.rle"), &format!("seed {}.", winners[0]));
}
