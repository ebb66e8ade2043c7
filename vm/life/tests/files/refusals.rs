use std::cell::Cell;

use corelife_life::format::{self, MAX_FILE_BYTES, parse_rule};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{assert_refused, gzipped};

#[test]
fn damage_gets_its_line_and_cause() {
    for (text, line, cause) in [
        ("x = 3, y = 1\r\nbo$\r\n3?!", 3, "found `?!`"),
        ("x = 3, y = 1\r2B!", 2, "found `B!`"),
        ("x = 3, y = 1\n3o$12", 2, "cut short"),
        ("#C one\nx = 3, y = 1\n", 2, "cut short"),
        ("x = -3, y = 1\n3o!", 1, "a header such as"),
        ("#CXRLE Pos=1\no!", 1, "a position"),
        ("#CXRLE Gen=-1\no!", 1, "a generation"),
        ("Dear \x1b[31msir", 1, "it is not RLE"),
        ("!Name: x\n.O\n.O?", 3, "found `?`"),
        ("#Life 1.06\n1 2\n3", 3, "an X and a Y"),
        ("#Life 1.05\n#P 1 x\n*", 2, "an X and a Y"),
        ("[M2]\n*********$", 2, "at most 8 × 8"),
        ("[M2]\n*$\n4 0 0 2 1", 3, "node 2 has not been defined"),
        ("[M2]\n*$\n5 0 0 0 1", 3, "node 1 has level 3, not 4"),
        ("[M2]\n*$\n4 0 0 0 1\n4 0 0 1 1", 4, "cut short"),
        ("[M2]\n1 0 0 0 2", 2, "more than two states"),
    ] {
        assert_refused(text, Some(line), cause);
    }
    assert_refused("#C only this\n", None, "no pattern");
    assert_refused(&gzipped(b"3o!")[..14], None, "gzip data is damaged");
    assert_refused(format!("x = 1, y = 1, rule = {}\no!", "z".repeat(100_000)), Some(1), "zzz…");
}

#[test]
fn limits_are_stated() {
    assert_refused("x = 1, y = 1\n99999999999o!", Some(2), "limit of 16777216");
    assert_refused("99999999999999999999999999b!", Some(1), "a count is past the limit");
    assert_refused("4611686018427387903$9$o!", Some(1), "past coordinate");
    assert_refused("#Life 1.06\n9223372036854775807 0", Some(2), "past coordinate");
    assert_refused("16777216o8$".repeat(1000), Some(1), "4194304 blocks");
    assert_refused("[M2]\n101 0 0 0 0", Some(2), "limit of 100");
    let far: String = (4..70).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_refused(format!("[M2]\n*$\n{far}"), Some(68), "past coordinate");
    assert_refused(gzipped(&[b' '; 1 << 20]).repeat((MAX_FILE_BYTES >> 20) + 1), None, "limit of 256 MiB");
}

#[test]
fn other_rules_are_refused_by_name() {
    for (rule, why) in [
        ("345/3/6", "Generations"),
        ("B2/S/C3", "Generations"),
        ("/2/3", "Generations"),
        ("g3b2s", "Generations"),
        ("R5,C0,M1,S34..58", "Larger than Life"),
        ("B39/S23", "eight neighbours"),
        ("B5/SV", "four with V"),
        ("B1a/S", "no such shape"),
        ("B2o/S2m34H", "as a MAP"),
        ("B4/S34L", "triangles"),
        ("W31", "only the even ones"),
        ("MAPAbCd", "86, 22 or 6"),
        ("WireWorld", "rule tables"),
        ("BriansBrain", "rule tables"),
        ("Sand_square_emulated", "rule tables"),
        ("Seeds2", "rule tables"),
        ("23", "rule tables"),
        ("", "rule tables"),
        ("Life:T", "write a grid"),
        ("Life:Q30", "write a grid"),
        ("Life:T2000000001,1", "write a grid"),
        ("Life:T30+1,20+1", "only one pair"),
        ("Life:T30+1,0", "a side of 0"),
        ("Life:T30*,20", "only a Klein bottle"),
        ("Life:K30*,20*", "one twist"),
        ("Life:K30*,20+1", "twisted edges"),
        ("Life:C30+1,20", "can have a shift"),
        ("Life:S30,20", "sides of a sphere"),
    ] {
        assert!(parse_rule(rule).unwrap_err().to_string().contains(why), "{rule}");
        assert!(parse_rule(rule).unwrap_err().to_string().contains(&format!("`{rule}`")));
        assert_refused(format!("x = 1, y = 1, rule = {rule}\no!"), Some(1), &format!("`{rule}`"));
    }
}

#[test]
fn a_mangled_file_is_read_or_refused_at_one_of_its_lines() {
    let starts = ["", "x = 3, y = 3\n", "[M2]\n*$\n", "#Life 1.05\n", "!\nO\n", "#CXRLE "];
    let pieces = "o|b|$|!|*|.|\n|\r| |#|#P |#R |-|,|0|1|4 |64|Pos=|x=|4611686018427387900|9223372036854775807|é";
    let files = (select(starts.to_vec()), prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..16));
    let opened = Cell::new(0);
    let placed = Cell::new(0);
    let config = ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&files, |(start, pieces)| {
        let text = format!("{start}{}", pieces.concat());
        match format::read(text.as_bytes()).map_err(|error| error.line()) {
            Ok(_) => opened.update(|count| count + 1),
            Err(Some(line)) => {
                prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&line));
                placed.update(|count| count + 1);
            }
            Err(None) => {}
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(opened.get() > 300 && placed.get() > 1500, "{opened:?} opened, and {placed:?} were refused at a line");
}
