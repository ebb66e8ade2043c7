use std::io::{Error, ErrorKind};

use corelife_life::format::{self, Format, parse_rule};
use corelife_life::{Cells, MAX_COORDINATE, Pattern, Space};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read;

fn written(pattern: &Pattern, format: Format) -> Result<String, String> {
    let mut bytes = Vec::new();
    let result = format::write(pattern, format, &mut bytes).map_err(|error| error.to_string());
    assert_eq!(result.is_err(), bytes.is_empty());
    result.map(|()| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_glider_in_each_format() {
    let glider = read("#CXRLE Pos=0,1\n#N Glider\nbo$2bo$3o!");
    for (format, text) in [
        (Format::Rle, "#CXRLE Pos=0,1\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        (Format::Cells, "!Name: Glider\n.O.\n..O\nOOO\n"),
        (Format::Life106, "#Life 1.06\n#D Name: Glider\n1 1\n2 2\n0 3\n1 3\n2 3\n"),
        (Format::Macrocell, "[M2] (corelife)\n#R B3/S23\n#N Glider\n.*$..*$***$\n4 0 0 0 1\n"),
    ] {
        assert_eq!(written(&glider, format).unwrap(), text);
    }
}

#[test]
fn nothing_is_lost_without_a_word() {
    let cells = |text| written(&read(text), Format::Cells).unwrap_err();
    assert!(cells("#r B36/S23\no!").contains("cannot hold the rule B36/S23"));
    assert!(cells("#r Life:T8\no!").contains("cannot hold a torus of 8 × 8"));
    assert!(cells("o10000bo!").contains("10002 × 1"));
    let odd = read("#CXRLE Gen=3\n#r B03/S23\no!");
    assert!(written(&odd, Format::Life106).unwrap_err().contains("an odd generation"));
    let mut wide = read("o!");
    wide.space = Space::torus(u32::MAX, 5);
    assert!(written(&wide, Format::Rle).unwrap_err().contains("limit of 2000000000"));
}

#[test]
fn a_failing_writer_is_told_from_a_refusal() {
    let kind =
        |text| format::write(&read(text), Format::Cells, &mut &mut [0; 1][..]).unwrap_err().io_error().map(Error::kind);
    assert_eq!([kind("3o!"), kind("#r B36/S23\no!")], [Some(ErrorKind::WriteZero), None]);
}

#[test]
fn every_format_keeps_just_what_it_says() {
    let moved = read("#CXRLE Pos=1,0 Gen=2\nbo$2bo$3o!");
    for &format in Format::ALL {
        let back = read(written(&moved, format).unwrap());
        assert!(back.cells.same_shape(&moved.cells), "{format}");
        assert_eq!(back.cells == moved.cells, format.keeps_position(), "{format}");
        assert_eq!(back.generation == moved.generation, format.keeps_generation(), "{format}");
    }
}

#[test]
fn only_macrocell_takes_a_vast_pattern() {
    let tree: String = (1..50).map(|node| format!("{} {node} {node} {node} {node}\n", node + 3)).collect();
    let vast = read(format!("[M2]\n**$**$\n{tree}"));
    assert_eq!(vast.cells.population(), 1 << 100);
    assert_eq!(read(written(&vast, Format::Macrocell).unwrap()), vast);
    for format in [Format::Rle, Format::Cells, Format::Life106] {
        assert!(written(&vast, format).unwrap_err().contains("macrocell"));
    }
}

#[test]
fn the_farthest_cells_survive() {
    let far =
        Pattern::new([(-MAX_COORDINATE, -MAX_COORDINATE), (MAX_COORDINATE, MAX_COORDINATE)].into_iter().collect());
    for format in [Format::Life106, Format::Macrocell] {
        assert_eq!(read(written(&far, format).unwrap()), far);
    }
    assert!(written(&far, Format::Rle).unwrap_err().contains("write macrocell"));
}

#[test]
fn only_macrocell_suits_golly_past_32_bits() {
    let suited = |cells: [(i64, i64); 2]| {
        [Format::Rle, Format::Life106, Format::Macrocell]
            .map(|format| format.suits_golly(&Pattern::new(cells.into_iter().collect())))
    };
    assert_eq!(suited([(0, 0), (2_000_000_000, -2_000_000_000)]), [true; 3]);
    assert_eq!(suited([(-2_000_000_000, 0), (2_000_000_000, 0)]), [false, true, true]);
    assert_eq!(suited([(0, 1 << 31), (1, 1 << 31)]), [false, false, true]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(
        runs in prop::collection::vec((-150..150_i64, -9..9_i64, prop_oneof![9 => 1..4_i64, 1 => 1..200_i64]), 0..200),
        generation in any::<u128>(),
    ) {
        let cells: Cells = runs.iter().flat_map(|&(left, y, length)| (left..left + length).map(move |x| (x, y))).collect();
        let mut pattern = Pattern::new(cells);
        pattern.name = Some("Name".into());
        pattern.author = Some("Finder".into());
        pattern.comments = vec!["One".into(), String::new(), "  3o!".into()];
        let picture = read(written(&pattern, Format::Cells).unwrap());
        prop_assert!(picture.cells.same_shape(&pattern.cells));
        prop_assert_eq!((&picture.author, &picture.comments), (&pattern.author, &pattern.comments));
        pattern.rule = parse_rule("HighLife").unwrap().0;
        pattern.space = Space::torus(800, 0);
        prop_assert_eq!(&read(written(&pattern, Format::Life106).unwrap()), &pattern);
        pattern.generation = generation;
        prop_assert_eq!(&read(written(&pattern, Format::Macrocell).unwrap()), &pattern);
        let rle = written(&pattern, Format::Rle).unwrap();
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(&read(rle), &pattern);
    }
}

#[test]
fn a_dblife_pattern_that_has_shrunk_is_read_back_from_plaintext() {
    let mut pattern = read("! \"g\" (cells 5 length 3 width 3 generation 0)\n.O\n2.O\n3O");
    pattern.cells = read("3o!").cells;
    assert_eq!(read(written(&pattern, Format::Cells).unwrap()).cells, pattern.cells);
}
