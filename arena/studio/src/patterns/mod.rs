//! Life patterns by name, and what the names of their files say.

mod classics;
mod entry;
mod library;
pub mod sower;
mod start;

use corelife_life::Pattern;
use corelife_life::format::Format;
pub use corelife_life::soup;

pub use self::classics::{classic, classics};
pub use self::entry::{ListedPattern, key, named_after, without_gz};
pub use self::library::{LibraryError, PatternLibrary};
pub use self::start::{MAX_SOUP_SIDE, moved_onto};

/// What the name of a pattern file may end in, after the dot.
pub fn endings() -> Vec<&'static str> {
    Format::ALL.iter().flat_map(|format| format.endings()).copied().chain(["gz"]).collect()
}

/// What a format leaves out of a pattern, in words for whoever asked for the file.
pub fn omissions(format: Format, pattern: &Pattern) -> Vec<&'static str> {
    let is_moved = pattern.cells.bounds().is_some_and(|bounds| (bounds.left, bounds.top) != (0, 0));
    let position = (is_moved && !format.keeps_position()).then_some("position");
    let generation = (pattern.generation != 0 && !format.keeps_generation()).then_some("generation");
    position.into_iter().chain(generation).collect()
}

/// A warning, if Golly would misread the pattern in this format.
pub fn golly_warning(format: Format, pattern: &Pattern) -> Option<String> {
    let warning = || format!("Golly misreads {format} whose cells reach past ±2^31; macrocell (.mc) is safe");
    (!format.suits_golly(pattern)).then(warning)
}

/// `.rle, .cells` and so on, for a message.
pub fn usual_endings() -> String {
    Format::ALL.iter().map(|format| format!(".{}", format.endings()[0])).collect::<Vec<_>>().join(", ")
}

/// The name that was probably meant: one spelt much the same, or begun, or given with more words.
pub fn likely_name<'a>(wanted: &str, known: &'a [String]) -> Option<&'a str> {
    let names = || known.iter().map(String::as_str);
    let is_within = |name: &&str| name.split('-').all(|word| wanted.split('-').any(|given| given == word));
    corelife_text::closest(wanted, names())
        .or_else(|| names().find(|name| wanted.len() > 2 && name.starts_with(wanted)))
        .or_else(|| names().filter(is_within).max_by_key(|name| name.len()))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use corelife_life::format;

    use super::*;

    #[test]
    fn only_a_nameless_pattern_takes_the_name_of_its_file() {
        let name = |path: &str, pattern| named_after(Path::new(path), pattern).name;
        assert_eq!(name("guns/p46.v2.mc.GZ", Pattern::default()).unwrap(), "p46.v2");
        assert_eq!(name("mine.rle", classic("acorn").unwrap()).unwrap(), "Acorn");
        assert_eq!(name("-", Pattern::default()), None);
    }

    #[test]
    fn only_what_a_pattern_has_can_be_left_out() {
        let moved = format::read(b"#CXRLE Pos=1,0 Gen=2\no!").unwrap();
        assert_eq!(omissions(Format::Cells, &moved), ["position", "generation"]);
        assert_eq!(omissions(Format::Life106, &moved), ["generation"]);
        assert!(omissions(Format::Rle, &moved).is_empty());
        assert!(omissions(Format::Cells, &format::read(b"o!").unwrap()).is_empty());
    }

    #[test]
    fn a_name_that_is_nearly_right_gets_a_suggestion() {
        let known = ["glider", "gosper-gun", "pentadecathlon"].map(String::from);
        assert_eq!(likely_name("glidr", &known), Some("glider"));
        assert_eq!(likely_name("penta", &known), Some("pentadecathlon"));
        assert_eq!(likely_name("gosper-glider-gun", &known), Some("gosper-gun"));
        assert_eq!(likely_name("breeder", &known), None);
    }
}
