//! Files with bytes changed, cut and repeated.

use std::cell::Cell;

use corelife_life::format::{self, Format};
use corelife_life::{MAX_COORDINATE, Pattern};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

/// Each with its population.
const FILES: &[(&str, u128)] = &[
    ("#CXRLE Pos=-3,5 Gen=7\n#N name\nx = 3, y = 3, rule = B36/S23:T20,30\nbo$2bo$3o2$70b9o!\n", 14),
    ("x = 3, y = 3, rule = B2-a/S12History:K20*+1,30\n.A2B$2BC.D$3A!\n", 5),
    ("!Name: glider\n.O\n..O\nOOO\n", 5),
    ("# typed\n. # .\n. . #\n# # #\n", 5),
    ("#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 70 3\n***\n", 5),
    ("#Life 1.06\n10 -5\n11 -5\n-12 500\n", 3),
    ("[M2] (test)\n#R B3/S23\n#G 9\n.*$..*$***$\n4 0 1 0 1\n5 2 0 2 2\n6 3 3 0 3\n", 90),
    ("[M2]\n#R LifeHistory\n1 0 1 2 3\n2 1 0 1 1\n3 0 2 2 0\n4 3 0 0 3\n", 24),
];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "0", "1", "9", "63", "64", "-", "+", "$", "!", "#", "#P", "#R", "\n", "\r", " ", ",", "=", "o", "b", "x", "pA", "*",
    ".", ":T", "/", "é", "\u{a0}", "\0", "\x1a", "4294967296", "4611686018427387903", "9223372036854775807",
    "-9223372036854775808", "18446744073709551616",
];
const CASES: u32 = 1000;

fn assert_reads_back(pattern: &Pattern) {
    let is_too_wide = pattern.cells.bounds().is_some_and(|all| all.width().max(all.height()) > MAX_COORDINATE as u64);
    for form in [Format::Rle, Format::Macrocell] {
        let mut written = Vec::new();
        let result = format::write(pattern, form, &mut written);
        assert_eq!(result.is_err(), is_too_wide && form == Format::Rle, "{result:?}");
        if result.is_ok() {
            let back = format::read(&written).unwrap();
            assert_eq!((back.rule_text(), back.generation), (pattern.rule_text(), pattern.generation));
            assert_eq!(back.cells, pattern.cells);
        }
    }
}

#[test]
fn a_damaged_file_is_refused_at_one_of_its_lines_or_is_a_pattern_that_can_be_written_back() {
    for &(file, population) in FILES {
        assert_eq!(format::read(file.as_bytes()).unwrap().cells.population(), population, "{file}");
        let read_back = Cell::new(0);
        let refused = Cell::new(0);
        let edits = prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4);
        let outcome = TestRunner::new(crate::seeded(CASES)).run(&edits, |edits| {
            let mut bytes = file.as_bytes().to_vec();
            for (place, length, piece) in edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + length), piece.bytes());
            }
            match format::read(&bytes) {
                Ok(pattern) if pattern.cells.population() < 10_000 => {
                    assert_reads_back(&pattern);
                    read_back.update(|count| count + 1);
                }
                Ok(_) => {}
                Err(error) => {
                    let lines = bytes.split(|byte| b"\n\r".contains(byte)).count();
                    prop_assert!(error.line().is_none_or(|line| (1..=lines).contains(&line)), "{error}");
                    refused.update(|count| count + 1);
                }
            }
            Ok(())
        });
        outcome.unwrap();
        assert!(read_back.get().min(refused.get()) >= CASES / 100, "{file}: {read_back:?}, {refused:?}");
    }
}
