//! Files with bytes changed, cut and repeated.

use corelife_life::format::{self, Format};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const FILES: &[&str] = &[
    "#CXRLE Pos=-3,5 Gen=7\n#N name\nx = 3, y = 3, rule = B36/S23:T20,30\nbo$2bo$3o2$70b9o!\n",
    "!Name: glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 70 3\n***\n",
    "#Life 1.06\n10 -5\n11 -5\n-12 500\n",
    "[M2] (test)\n#R B3/S23\n#G 9\n.*$..*$***$\n4 0 1 0 1\n5 2 0 2 2\n6 3 3 0 3\n",
];
const PIECES: &[&str] = &[
    "",
    "0",
    "1",
    "9",
    "63",
    "64",
    "-",
    "$",
    "!",
    "#",
    "\n",
    "\r",
    " ",
    ",",
    "=",
    "o",
    "b",
    "*",
    ".",
    ":T",
    "/",
    "é",
    "\0",
    "4294967296",
    "4611686018427387903",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
];

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_is_a_pattern_that_can_be_written_back(
        file in select(FILES),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        let Ok(pattern) = format::read(&bytes) else { return Ok(()) };
        for form in [Format::Rle, Format::Macrocell].into_iter().filter(|_| pattern.cells.population() < 10_000) {
            let mut written = Vec::new();
            if format::write(&pattern, form, &mut written).is_ok() {
                prop_assert_eq!(&format::read(&written).unwrap().cells, &pattern.cells);
            }
        }
    }
}
