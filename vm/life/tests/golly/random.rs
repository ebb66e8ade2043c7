//! Seeded random rules of every notation, on random grids.

use std::fs;

use corelife_life::format;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::assert_runs_alike;

/// Hensel's letters for each count, or for eight less that count.
const LETTERS: [&str; 5] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];

fn counts(most: usize, has_letters: bool) -> impl Strategy<Value = String> {
    let count = move |count: usize| {
        let letters: Vec<char> = LETTERS[count.min(8 - count)].chars().filter(|_| has_letters).collect();
        let all = letters.len();
        (0..5, subsequence(letters, 0..=all)).prop_map(move |(form, letters)| {
            match (form, String::from_iter(letters)) {
                (0, letters) if !letters.is_empty() => format!("{count}-{letters}"),
                (1, letters) => format!("{count}{letters}"),
                (2, _) if count > 1 => format!("{count}"),
                _ => String::new(),
            }
        })
    };
    (0..=most).map(count).collect::<Vec<_>>().prop_map(|parts| parts.concat())
}

fn rules() -> impl Strategy<Value = String> {
    let halves = |most, has_letters, suffix: &'static str| {
        (counts(most, has_letters), counts(most, has_letters))
            .prop_map(move |(birth, survival)| format!("B{birth}/S{survival}{suffix}"))
    };
    prop_oneof![
        halves(8, false, ""),
        halves(8, true, ""),
        halves(8, true, ""),
        halves(6, false, "H"),
        halves(4, false, "V"),
        "MAP[A-Za-z0-9+/]{85}[AQgw]",
        "MAP([A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})[AQgw]",
        (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ]
}

/// A suffix, and the size of a soup that fills the grid to its edges.
fn grids() -> impl Strategy<Value = (String, u32, u32)> {
    let forms = [
        "", "", "", ":Tw,h", ":Tw,0", ":T0,h", ":Pw,h", ":Pw,0", ":P0,h", ":Tws,h", ":Tw,hs", ":Kw*,h", ":Kw,h*",
        ":Kw*s,h", ":Kw,h*s", ":Cw,h", ":Sw",
    ];
    let side = || prop_oneof![3 => 2..20_u32, 1 => 60..70_u32];
    (select(forms.to_vec()), side(), side(), -9..9).prop_map(|(form, width, height, shift)| {
        let suffix =
            form.replace('w', &width.to_string()).replace('h', &height.to_string()).replace('s', &format!("{shift:+}"));
        (suffix, width, if form == ":Sw" { width } else { height })
    })
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(18), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    #[ignore = "needs Golly"]
    fn random_rules_on_random_grids_run_as_in_bgolly(
        rule in rules(), (suffix, width, height) in grids(), soup in "[bo]{4900}", generation in 0..2_u8, generations in 1..40_u128,
    ) {
        let rows: Vec<&str> = (0..height as usize).map(|y| &soup[70 * y..][..width as usize]).collect();
        let left = -(width as i32 / 2);
        let top = -(height as i32 / 2);
        let header = format!("#CXRLE Pos={left},{top} Gen={generation}\nx = {width}, y = {height}, rule = {rule}{suffix}");
        let folder = tempfile::tempdir().unwrap();
        let text = format!("{header}\n{}!\n", rows.join("$\n"));
        let pattern = format::read(text.as_bytes()).unwrap();
        // Once as it is spelled here, and once as we write it.
        let mut written = Vec::new();
        format::write(&pattern, format::Format::Rle, &mut written).unwrap();
        for (name, bytes) in [("spelled.rle", text.into_bytes()), ("written.rle", written)] {
            fs::write(folder.path().join(name), bytes).unwrap();
            assert_runs_alike(&folder.path().join(name), &pattern, generations);
        }
    }
}
