//! `corelife life`.

use serde_json::json;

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
    folder.write("bad.rle", "x = 3, y = 1\n3q!");
    for (arguments, code, message) in [
        ("", 2, "<PATTERN>"),
        ("bad.rle", 1, "bad.rle: line 2: expected"),
        ("glider.rle -g -1", 2, "whole number"),
        ("glider.rle --rule B03/S23", 2, "B0 would"),
        ("glider.rle --seed 1", 2, "--seed"),
        ("glider.rle --size 2x2", 1, "does not fit"),
        ("glider.rle --size 8x8 --rule Life:T9", 1, "but --rule"),
        ("glider.rle --ages --engine dense", 1, "change-list"),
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
