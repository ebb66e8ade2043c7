//! The notations of Larger than Life, for the rules in them that have two states and a range of 1.

use crate::Rule;
use crate::rule::notation::{CENTRE, HEXAGONAL, MOORE, VON_NEUMANN};

const MALFORMED: &str = "write a Larger than Life rule as in R1,C0,M0,S2..3,B3..3,NM";
const TOO_WIDE: &str = "it is a Larger than Life rule with a range other than 1, and only 3 × 3 neighbourhoods are run";

/// Whether text in lower case starts as `r1,c0`, `r1b3t3s3t4` or `1,3,3,3,4` does.
pub(super) fn is_meant(text: &str) -> bool {
    matches!(text.as_bytes(), [b'r', b'0'..=b'9', ..]) || text.split(',').flat_map(str::parse::<u32>).count() == 5
}

pub(super) fn parse(text: &str) -> Result<Rule, &'static str> {
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    if numbers.first() != Some(&"1") {
        return Err(TOO_WIDE);
    }
    // Kellie Evans's notation and Catagolue's count the middle cell.
    let marks = text.replace(|c: char| c.is_ascii_digit(), "");
    if let ([_, least_birth, most_birth, least, most], ",,,," | "rbtst") = (&numbers[..], &*marks) {
        return parse(&format!("r1,m1,s{least}..{most},b{least_birth}..{most_birth}"));
    }
    let mut counted = MOORE.cells;
    let mut middle = 0;
    // For birth and for survival, a bit for each count.
    let mut counts = [None; 2];
    let mut list = None;
    for item in text.split(',').skip(1) {
        let (key, value) = item.split_at(usize::from(item.starts_with(|c: char| c.is_ascii_alphabetic())));
        match (key, value) {
            ("c", "0" | "1" | "2") | ("m", "0") | ("n", "m" | "c") | ("", "") => {}
            ("c", _) => return Err("it is a Larger than Life rule with more than two states, and only two are run"),
            ("m", "1") => middle = CENTRE,
            ("n", "n" | "+") => counted = VON_NEUMANN.cells,
            ("n", "h") => counted = HEXAGONAL.cells,
            ("n", _) => return Err("of Larger than Life's neighbourhoods, only NM, NN and NH are run"),
            ("b" | "s" | "", _) => {
                list = ["b", "s"].iter().position(|&own| own == key).or(list);
                *counts[list.ok_or(MALFORMED)?].get_or_insert(0) |= range(value).ok_or(MALFORMED)?;
            }
            _ => return Err(MALFORMED),
        }
    }
    let [Some(birth), Some(survival)] = counts else { return Err(MALFORMED) };
    let counts_for = |block: u16| if block & CENTRE == 0 { birth } else { survival };
    Ok(Rule::from_fn(&|block| counts_for(block) >> (block & (counted | middle)).count_ones() & 1 != 0))
}

/// A bit for each count in `2..3`, `2-3`, `2` or nothing.
fn range(text: &str) -> Option<u16> {
    if text.is_empty() {
        return Some(0);
    }
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let count = |text: &str| text.parse::<u16>().ok().filter(|&count| count <= 9);
    Some((count(least)?..=count(most)?).fold(0, |set, count| set | 1 << count))
}
