//! What the language's own words mean, in sentences for hover text and completion.

use corelife_vm::{Effect, Mnemonic, Role};

use crate::options::SETTING_NAMES;

/// Each directive's keyword, its form and its meaning.
pub(super) const DIRECTIVES: [(&str, &str, &str); 12] = [
    (".name", ".name text", "The warrior's name. Without it, the file's name is used."),
    (".author", ".author text", "Who wrote the warrior."),
    (".strategy", ".strategy text", "A line about how the warrior fights. There may be several."),
    (".win", ".win text", "What the warrior says after a win."),
    (".lose", ".lose text", "What the warrior says after a loss."),
    (
        ".const",
        ".const NAME expression in LOW..HIGH",
        "Names a number or a pair. If it uses a label, `COL` or `ROW`, it is worked out where it is used. The range may be \
         left out; it says where the number may be tuned.",
    ),
    (
        ".cell",
        ".cell NAME(parameters) instruction",
        "Names an instruction, so that the name can stand for it in any cell. The parameters may be left out.",
    ),
    (
        ".start",
        ".start label",
        "The cell where the first thread starts. Without it, that is the first cell that is not `data`.",
    ),
    (
        ".preset",
        ".preset name",
        "The game that the warrior is meant for, such as `nano`. With no settings given, it is used.",
    ),
    (".repeat", ".repeat N", "Writes the rows from here to `.end` N times."),
    (".end", ".end", "Ends a `.repeat`."),
    (".assert", ".assert condition", "Refuses the warrior unless the condition holds, as in `.assert WIDTH >= 64`."),
];

pub(super) fn built_ins() -> impl Iterator<Item = (&'static str, &'static str)> {
    let places =
        [("COL", "this cell's column, from 0 at the origin"), ("ROW", "this cell's row, from 0 at the origin")];
    places.into_iter().chain(SETTING_NAMES)
}

/// Its usual spelling and its meaning.
pub(super) fn built_in(name: &str) -> Option<(&'static str, &'static str)> {
    built_ins().find(|known| known.0.eq_ignore_ascii_case(name))
}

pub(super) fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// Each operand's letter in the signature, and what it must be.
pub(super) fn operands(mnemonic: Mnemonic) -> Vec<(String, &'static str)> {
    let signature = mnemonic.signature();
    let meaning = |(letter, role): (&str, &Role)| {
        let meaning = match role {
            Role::Square => "a square, so its outer mode is `^`, `&` or `@`",
            Role::Value => "a value, or a square that stands for the value it holds",
            _ => "the pair that the cell holds, which is (0,0) if it is left out",
        };
        (letter.to_owned(), meaning)
    };
    signature.split(' ').skip(1).zip(mnemonic.roles()).map(meaning).collect()
}

/// What the instruction does, and then what is easy to get wrong about it.
pub(super) fn instruction(mnemonic: Mnemonic) -> Vec<String> {
    const WRITE: &str = "A write fails on a shield, and on an enemy's square it must win the dice.";
    let effect = match mnemonic.effect() {
        Effect::JumpsIf => " Otherwise the thread follows the flow.".into(),
        Effect::Jumps => " The flow is ignored.".into(),
        Effect::Calculates => format!(" It works on X and Y apart, and changes only the numbers of S. {WRITE}"),
        Effect::Copies => format!(" A copy has the cell's flow too. {WRITE}"),
        Effect::AddsFlow(_) | Effect::RemovesFlow => format!(" {WRITE}"),
        Effect::Nothing | Effect::Splits => String::new(),
    };
    let note = match mnemonic {
        Mnemonic::JmpLt => Some("`lt` is \"Life true\", and not \"less than\"."),
        Mnemonic::JmpLf => Some("`lf` is \"Life false\"."),
        Mnemonic::JmpBn => Some("So (1,0) passes neither `jmpbz` nor `jmpbn`."),
        Mnemonic::Div | Mnemonic::Mod => {
            Some("The numbers are never negative here, and 0 stands for the field's size.")
        }
        Mnemonic::Rand | Mnemonic::JmpRz | Mnemonic::JmpRn => Some("As a bound, 0 stands for the field's size."),
        Mnemonic::Prot => Some("A shield stops one write or birth, even its owner's write, and then goes off."),
        Mnemonic::Sow => {
            Some("A seed always takes if the warrior has one or two threads, and less often if it has more.")
        }
        _ => None,
    };
    [sentence(mnemonic.summary()) + &effect].into_iter().chain(note.map(String::from)).collect()
}
