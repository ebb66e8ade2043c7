//! A warrior's one name on a hill, which its pages, links and exported source all carry.

use corelife_text::{is_space, shortened};

/// A battle shows no more of a name, so a repeat's number must fit within this.
const LONGEST_NAME: usize = 40;

/// `Name`, `Name #2`, `Name #3` and so on.
pub(crate) fn numbered(name: &str, repeat: u32) -> String {
    if repeat == 1 {
        return name.into();
    }
    let ending = format!(" #{repeat}");
    shortened(name, LONGEST_NAME - ending.len()) + &ending
}

/// The source with a `.name` that gives `shown_name`, in a file of any name and in either seat of a battle.
pub(crate) fn named_source(source: &str, given_name: &str, shown_name: &str) -> String {
    // Format 2 let the number run past the longest name.
    let repeat = shown_name.strip_prefix(given_name).and_then(|ending| ending.strip_prefix(" #")?.parse().ok());
    let name = repeat.map_or_else(|| shown_name.to_owned(), |repeat| numbered(given_name, repeat));
    let directive = format!(".name {name}\n");
    let mut lines: Vec<&str> = source.split_inclusive('\n').collect();
    match lines.iter().position(|line| is_name_directive(line)) {
        Some(_) if shown_name == given_name => {}
        Some(index) => lines[index] = &directive,
        None => lines.insert(0, &directive),
    }
    lines.concat()
}

fn is_name_directive(line: &str) -> bool {
    line.trim_start_matches(is_space).get(..5).is_some_and(|start| start.eq_ignore_ascii_case(".name"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_name_changes() {
        assert_eq!(named_source("; x\n  .NAME Mine\nnop", "Mine", "Mine #2"), "; x\n.name Mine #2\nnop");
        assert_eq!(named_source("  .NAME Mine\nnop", "Mine", "Mine"), "  .NAME Mine\nnop");
        assert_eq!(named_source("nop", "mine", "mine #3"), ".name mine #3\nnop");
    }

    #[test]
    fn a_long_name_keeps_its_number() {
        let long = "W".repeat(40);
        let expected = format!("{}… #12", "W".repeat(35));
        assert_eq!(numbered(&long, 12), expected);
        assert_eq!(named_source("nop", &long, &format!("{long} #12")), format!(".name {expected}\nnop"));
    }
}
