//! Advice for words that Core War players type by habit.

use crate::diagnostic::{Diagnostic, warning};

/// What to write in place of a word from Redcode.
#[derive(Clone, Copy)]
pub(crate) enum Advice {
    /// This word means the same here.
    Word(&'static str),
    Help(&'static str),
}

use Advice::{Help, Word};

impl Advice {
    pub fn add_to(self, mistake: Diagnostic) -> Diagnostic {
        match self {
            Word(word) => mistake.with_guess(word),
            Help(help) => mistake.with_help(help),
        }
    }
}

/// For an opcode or pseudo-opcode that is no mnemonic here.
pub(crate) fn opcode(word: &str) -> Option<Advice> {
    Some(match word.to_ascii_lowercase().as_str() {
        "dat" => Word("data"),
        "mov" => Word("move"),
        "mul" => Word("mult"),
        "spl" => Word("split"),
        "jmz" | "jz" | "jmpz" => Word("jmpbz"),
        "jmn" | "jnz" | "jmpn" | "jmpnz" => Word("jmpxn"),
        "djn" => Help("count down with `sub`, and then jump with `jmpxn`"),
        "cmp" | "seq" | "sne" | "jmpeq" | "jmpne" | "jeq" | "jne" => {
            Help("to compare two values, `sub` one from the other and test the result with `jmpbz`")
        }
        "slt" | "jmpgt" | "jmpge" | "jmple" | "jlt" | "jgt" | "jle" | "jge" => {
            Help("to see if one value is below another, `div` it by the other and test the result with `jmpxz`")
        }
        "ldp" | "stp" | "pin" => Help("there is no P-space: each round starts afresh"),
        _ => Help(pseudo_opcode(word)?),
    })
}

/// For a word that tells a Redcode assembler what to do.
pub(crate) fn pseudo_opcode(word: &str) -> Option<&'static str> {
    Some(match word.to_ascii_lowercase().as_str() {
        "org" => "name the start cell with `.start label`",
        "end" => "a file needs no `end`; `.start label` names the start cell, and `.end` closes a `.repeat`",
        "equ" => "name a number with `.const NAME 4`, or an instruction with `.cell NAME instruction`",
        "for" | "rof" => "repeat rows with `.repeat N` and `.end`, or a cell with `N * cell`",
        _ => return None,
    })
}

/// The directive that does the work of a word such as `.equ`, which other assemblers have.
pub(crate) fn directive(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "equ" | "define" => "const",
        "macro" => "cell",
        "for" | "rept" => "repeat",
        "rof" => "end",
        _ => return None,
    })
}

/// For one of pMARS's predefined names.
pub(crate) fn predefined_name(word: &str) -> Option<Advice> {
    Some(match word.to_ascii_lowercase().as_str() {
        "coresize" => Help("the field has two sizes, `WIDTH` and `HEIGHT`"),
        "curline" => Help("a cell's place is `COL` and `ROW`, counted from the origin"),
        "maxprocesses" => Word("MAX_THREADS"),
        "maxcycles" => Word("TICKS"),
        "maxlength" => Help("a program has at most 12 columns and 12 rows, in every battle"),
        "mindistance" => Help("origins are at least 16 apart, in every battle"),
        _ => return None,
    })
}

/// The keyword and a warning, if this comment would be a directive in Redcode: `;name Imp`, but not `; name it`.
pub(crate) fn directive_comment(comment: &str, offset: usize) -> Option<(&'static str, Diagnostic)> {
    let (word, _) = comment[1..].split_once(char::is_whitespace)?;
    let keyword =
        ["name", "author", "strategy", "assert"].into_iter().find(|known| known.eq_ignore_ascii_case(word))?;
    let span = offset..offset + 1 + word.len();
    let lint = warning("redcode-comment", format!("`;{keyword}` is only a comment here"), &span, "has no effect");
    Some((keyword, lint.with_guess(&format!(".{keyword}"))))
}
