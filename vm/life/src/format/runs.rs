//! The body of an RLE file. A soup's runs are too short and random to branch on, so most go through a table.

use super::error::Cause;
use super::metadata::Metadata;
use super::reading::Warning;
use super::rows::WordCollector;
use super::text::first_line;
use crate::{Cells, LifeError, MAX_COORDINATE};

/// The longest run of live cells. Dead cells and blank rows take no memory, and may span all coordinates.
pub(super) const MAX_LIVE_RUN: u64 = 1 << 24;

/// What one byte adds to a row.
#[derive(Clone, Copy)]
struct Step {
    bits: u16,
    length: u16,
}

/// Longer than a word, so it leaves the quick loop as a full word does.
const IRREGULAR: Step = Step { bits: 0, length: 64 };

/// By the one-digit count before a byte, or 0, and then by the byte.
static STEPS: [[Step; 256]; 16] = {
    let mut steps = [[IRREGULAR; 256]; 16];
    let mut count = 0;
    while count <= 9 {
        let length = if count == 0 { 1 } else { count as u16 };
        steps[count][b'b' as usize] = Step { bits: 0, length };
        steps[count][b'o' as usize] = Step { bits: (1 << length) - 1, length };
        if count > 0 {
            steps[0][b'0' as usize + count] = Step { bits: 0, length: 0 };
        }
        count += 1;
    }
    steps[0][b'\n' as usize] = Step { bits: 0, length: 0 };
    steps
};

/// The value of each digit, and 0 for other bytes.
static COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut digit = 1;
    while digit <= 9 {
        counts[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    counts
};

/// Reads runs from the top left at (0,0).
pub(super) struct Runs<'a> {
    text: &'a str,
    /// The next byte to read, or after an error the one at fault.
    pub offset: usize,
    pub has_end_mark: bool,
    words: WordCollector,
    /// The word being filled: the X and Y of its west cell, its cells, and how many of them have been read.
    left: i64,
    y: i64,
    word: u64,
    filled: u32,
}

impl<'a> Runs<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self {
            text,
            offset,
            has_end_mark: false,
            words: WordCollector::new(text.len() - offset),
            left: 0,
            y: 0,
            word: 0,
            filled: 0,
        }
    }

    /// Reads up to and including the `!`, or to the end.
    pub fn read(&mut self, metadata: &mut Metadata) -> Result<Cells, Cause> {
        loop {
            self.short_runs();
            if !self.any_run(metadata)? {
                self.words.add(self.left, self.y, self.word)?;
                return self.words.finish();
            }
        }
    }

    /// How many rows have been ended or begun.
    pub fn rows(&self) -> u64 {
        self.y as u64 + u64::from(self.left != 0 || self.filled != 0)
    }

    /// Reads runs with a count of one digit or none, while they fit in the word.
    #[inline]
    fn short_runs(&mut self) {
        let mut word = self.word;
        let mut filled = self.filled;
        let mut offset = self.offset;
        let mut count = 0;
        while let Some(&byte) = self.text.as_bytes().get(offset) {
            let step = STEPS[count & 15][usize::from(byte)];
            if filled + u32::from(step.length) >= 64 {
                break;
            }
            word |= u64::from(step.bits) << filled;
            filled += u32::from(step.length);
            count = usize::from(COUNTS[usize::from(byte)]);
            offset += 1;
        }
        self.word = word;
        self.filled = filled;
        self.offset = offset - usize::from(count != 0);
    }

    /// Reads one run of any kind, and says whether more may follow.
    fn any_run(&mut self, metadata: &mut Metadata) -> Result<bool, Cause> {
        let mut count = None;
        loop {
            // Golly takes a count of 0 as 1.
            let length = count.unwrap_or(1).max(1);
            let rest = &self.text[self.offset..];
            match *rest.as_bytes() {
                [] if count.is_some() => {
                    return Err(Cause::Damaged("the file ends after a count, so it is cut short".into()));
                }
                [] => return Ok(false),
                [b'!', ..] => {
                    self.offset += 1;
                    self.has_end_mark = true;
                    return Ok(false);
                }
                [digit @ b'0'..=b'9', ..] => {
                    let longer = count.unwrap_or(0_u64).checked_mul(10).filter(|&tens| tens <= i64::MAX as u64);
                    let limit = || Cause::Limit { what: "a count", limit: i64::MAX as u64 };
                    count = Some(longer.ok_or_else(limit)? + u64::from(digit - b'0'));
                }
                [b'$', ..] => {
                    self.end_rows(length)?;
                    self.offset += 1;
                    return Ok(true);
                }
                [b'b' | b'o' | b'.' | b'A'..=b'X' | b'p'..=b'z', ..] => {
                    let (is_alive, letters) = cell(rest, metadata)?;
                    self.add_cells(length, is_alive)?;
                    self.offset += letters;
                    return Ok(true);
                }
                [b'#', ..] => self.offset += first_line(rest).len() - 1,
                _ => {
                    let unexpected = || Cause::expected("`b`, `o`, `$`, `!` or a count", first_line(rest));
                    self.offset +=
                        rest.chars().next().filter(|c| c.is_whitespace()).ok_or_else(unexpected)?.len_utf8() - 1;
                }
            }
            self.offset += 1;
        }
    }

    fn add_cells(&mut self, length: u64, alive: bool) -> Result<(), Cause> {
        if alive && length > MAX_LIVE_RUN {
            return Err(Cause::Limit { what: "a run of live cells", limit: MAX_LIVE_RUN });
        }
        let end = advanced(self.left + i64::from(self.filled), length)?;
        let cells = if alive { u64::MAX } else { 0 };
        while self.left < end & !63 {
            self.word |= cells << self.filled;
            self.store_word()?;
            self.left = if alive { self.left + 64 } else { end & !63 };
        }
        self.word |= cells << self.filled & !(u64::MAX << (end & 63));
        self.filled = (end & 63) as u32;
        Ok(())
    }

    fn end_rows(&mut self, rows: u64) -> Result<(), Cause> {
        self.store_word()?;
        self.left = 0;
        self.y = advanced(self.y, rows)?;
        Ok(())
    }

    fn store_word(&mut self) -> Result<(), Cause> {
        self.filled = 0;
        self.words.add(self.left, self.y, std::mem::take(&mut self.word))
    }
}

/// Whether the cell at the start of `text` is alive, and how many letters it has.
#[inline]
fn cell(text: &str, metadata: &mut Metadata) -> Result<(bool, usize), Cause> {
    let (state, letters) = match *text.as_bytes() {
        [b'b' | b'.', ..] => return Ok((false, 1)),
        [b'o' | b'A', ..] => return Ok((true, 1)),
        [letter @ b'B'..=b'X', ..] => (u32::from(letter - b'@'), 1),
        [page @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => (24 * u32::from(page - b'o') + u32::from(letter - b'@'), 2),
        _ => {
            metadata.warn(Warning::OtherLiveLetters);
            return Ok((true, 1));
        }
    };
    Ok((metadata.is_alive(state, text)?, letters))
}

fn advanced(coordinate: i64, length: u64) -> Result<i64, LifeError> {
    coordinate.checked_add_unsigned(length).filter(|&end| end <= MAX_COORDINATE).ok_or(LifeError::CoordinateOverflow)
}
