//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, and macrocell, as Golly reads them. MCell and dblife files,
//! apgcodes and nested lists are read too, and a pattern is found inside a post or a script.
//!
//! ```
//! use corelife_life::format::{self, Format};
//!
//! let glider = format::read(b"x = 3, y = 3\nbo$2bo$3o!")?;
//! let mut text = Vec::new();
//! format::write(&glider, Format::Life106, &mut text)?;
//! assert!(text.starts_with(b"#Life 1.06\n1 0\n2 1\n"));
//! # Ok::<(), format::FormatError>(())
//! ```

mod apgcode;
mod dblife;
mod error;
mod grid;
mod kind;
mod larger_than_life;
mod lif;
mod limits;
mod lists;
mod macrocell;
mod mcell;
mod metadata;
mod pasted;
mod plaintext;
mod reading;
mod rle;
mod rows;
mod rule;
mod rule_names;
mod runs;
mod size_line;
mod states;
mod text;

use std::io;
use std::ops::Range;

use self::apgcode::Apgcode;
use self::error::Cause;
pub use self::error::FormatError;
pub use self::kind::Format;
pub use self::limits::MAX_FILE_BYTES;
use self::metadata::Metadata;
pub use self::reading::{ReadOptions, Reading, Warning};
pub use self::rule::parse_rule;
use self::text::{Line, lines};
use crate::{Cells, Pattern, Rule};

/// Reads a pattern, gzipped or not, telling its format by its content.
pub fn read(bytes: &[u8]) -> Result<Pattern, FormatError> {
    Ok(read_with(bytes, &ReadOptions::default())?.pattern)
}

/// As [`read()`], with options, and with warnings for whoever asked for the file.
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Reading, FormatError> {
    let unpacked = text::unpack(bytes)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&unpacked);
    let mut reading = read_text(text::without_padding(&text), options)?;
    if is_malformed {
        reading.warnings.insert(0, Warning::NotUnicode);
    }
    Ok(reading)
}

/// Whether a word is meant as an apgcode, such as `xq4_153`, or is an object's address on Catagolue. [`read()`] opens it.
pub fn is_apgcode(word: &str) -> bool {
    Apgcode::parse(word).is_some()
}

/// Reads text as a pattern file, and if it is none, looks for patterns inside it.
fn read_text(text: &str, options: &ReadOptions) -> Result<Reading, FormatError> {
    let files = pasted::concatenated(text);
    let error = match read_one(&text[files[0].clone()], options) {
        Ok(mut first) if options.index == 0 => {
            first.warnings.extend((files.len() > 1).then_some(Warning::SeveralPatterns(files.len())));
            return Ok(first);
        }
        Err(error) if options.index == 0 || error.is_stray_text() => error,
        _ => return read_chosen(text, &files, options),
    };
    // A file that says what it is has a fault, which must not be passed over as if it were a remark.
    let mut filled = lines(text).filter(|line| !line.text.is_empty());
    let is_declared = filled.clone().next().is_some_and(pasted::has_signature)
        || filled
            .find(|line| !line.is_comment())
            .is_some_and(|line| rle::is_header(line) && line.text.contains(['y', 'Y']));
    let plain = pasted::joined(&pasted::unescaped(text));
    if is_declared && plain == text || !is_declared && !error.is_stray_text() {
        return Err(error);
    }
    let found = pasted::embedded(&plain);
    if found.is_empty() {
        return Err(error);
    }
    let keeps_lines = lines(&plain).count() == lines(text).count();
    let mut reading = read_chosen(&plain, &found, options).map_err(|error| error.below(keeps_lines.then_some(0)))?;
    if !reading.names_rule && !options.any_rule {
        check_no_rule_is_mentioned(&plain)?;
    }
    if found.len() > 1 {
        reading.warnings.extend((options.index == 0).then_some(Warning::SeveralPatterns(found.len())));
    } else if pasted::is_picture_among_words(&plain, &found[0]) {
        reading.warnings.push(Warning::WordsLeftOut);
    } else if pasted::is_rle_in_script(&plain, &found[0]) {
        reading.warnings.push(Warning::ScriptNotRun);
    }
    Ok(reading)
}

fn read_chosen(text: &str, patterns: &[Range<usize>], options: &ReadOptions) -> Result<Reading, FormatError> {
    let chosen = patterns.get(options.index).ok_or(Cause::NoSuchPattern(patterns.len()))?;
    let lines_above = text::line_of(text, chosen.start).saturating_sub(1);
    read_one(&text[chosen.clone()], options).map_err(|error| error.below(Some(lines_above)))
}

/// A rule in the words round a pattern may be the pattern's, or may not.
fn check_no_rule_is_mentioned(text: &str) -> Result<(), Cause> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '-'));
    let could_be_rule = |word: &&str| {
        let is_counts = word.starts_with(['B', 'b']) && word.contains(['S', 's']) && word.contains(char::is_numeric);
        is_counts || word.to_ascii_lowercase().ends_with("life")
    };
    match words.filter(could_be_rule).find(|word| parse_rule(word).is_ok_and(|(rule, _)| rule != Rule::CONWAY)) {
        Some(word) => {
            Err(Cause::ambiguous(word, "the pattern's rule", "a remark beside a pattern in Life", "name the rule"))
        }
        None => Ok(()),
    }
}

fn read_one(text: &str, options: &ReadOptions) -> Result<Reading, FormatError> {
    let mut metadata = Metadata::new(options);
    metadata.pattern.cells = read_cells(text, &mut metadata)?;
    if script_adds_cells(&metadata.pattern.comments) {
        metadata.warn(Warning::ScriptAddsCells);
    }
    Ok(Reading { pattern: metadata.pattern, warnings: metadata.warnings, names_rule: metadata.names_rule })
}

/// Whether LifeViewer would change the cells, by the commands between `[[` and `]]`.
fn script_adds_cells(comments: &[String]) -> bool {
    let text = comments.join(" ");
    let scripts = text.split("[[").skip(1).filter_map(|rest| rest.split("]]").next());
    // Every second stretch between quotes is a label.
    let mut commands = scripts.flat_map(|script| script.split('"').step_by(2)).flat_map(str::split_whitespace);
    commands.any(|command| ["PASTE", "RANDOMIZE"].iter().any(|adding| adding.eq_ignore_ascii_case(command)))
}

fn read_cells(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let filled = || lines(text).filter(|line| !line.text.is_empty());
    let first = filled().next().ok_or(Cause::NoPattern)?;
    if first.after("[M2]").is_some() {
        return macrocell::read(text, metadata);
    }
    if first.after("#MCell").is_some() {
        return mcell::read(text, metadata);
    }
    if first.after("#Life 1.0").is_some() {
        return lif::read(text, metadata);
    }
    let data = || filled().filter(|line| !line.is_comment());
    let Some(start) = data().next() else {
        // Every row of a picture may start with `#`.
        let cells = plaintext::read(text, metadata)?;
        return if cells.is_empty() { Err(Cause::NoPattern.into()) } else { Ok(cells) };
    };
    if let Some(apgcode) = Apgcode::parse(start.text).filter(|_| data().count() == 1) {
        return apgcode.read(metadata).map_err(|cause| cause.at(start.number));
    }
    if dblife::is_meant(first, start) {
        return dblife::read(text, metadata);
    }
    if first.text.starts_with(lists::OPENERS) {
        return lists::read(text);
    }
    if let Some(cells) = lists::read_table(text) {
        return cells;
    }
    if let Some(size) = size_line::last(text)? {
        metadata.warn(Warning::SizeLine);
        let blanked =
            |line: Line| if line.number <= size.number && !line.is_comment() { "" } else { line.raw }.to_owned() + "\n";
        return plaintext::read(&lines(text).map(blanked).collect::<String>(), metadata);
    }
    let has_run_marks = |line: Line| line.text.bytes().any(|byte| matches!(byte, b'$' | b'!'));
    // A row of only `.` and `o` could start either a picture or an RLE with no header.
    let is_picture = plaintext::is_row(start.text)
        && (start.text.bytes().any(|byte| matches!(byte, b'O' | b'*')) || !data().any(has_run_marks));
    let has_block = || filled().take_while(|line| line.number < start.number).any(lif::starts_block);
    if text::pair(start.text).is_some() || is_picture && has_block() {
        lif::check_not_a_grid(text, metadata)?;
        lif::read(text, metadata)
    } else if is_picture {
        plaintext::read(text, metadata)
    } else {
        rle::read(text, metadata)
    }
}

/// Writes a pattern. If it is refused, nothing is written.
///
/// A format may leave out the position or the generation. A rule or a grid that it cannot hold is refused, since the
/// pattern would then run differently.
pub fn write(pattern: &Pattern, format: Format, out: &mut dyn io::Write) -> Result<(), FormatError> {
    if pattern.space.width.max(pattern.space.height) > grid::MAX_SIDE {
        return Err(Cause::Limit { what: "a side of the grid", limit: grid::MAX_SIDE.into() }.into());
    }
    let text = match format {
        Format::Rle => rle::write(pattern),
        Format::Cells => plaintext::write(pattern),
        Format::Life106 => lif::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
    }?;
    if text.len() > MAX_FILE_BYTES {
        return Err(Cause::OutputTooLarge.into());
    }
    Ok(out.write_all(text.as_bytes()).map_err(Cause::Io)?)
}
