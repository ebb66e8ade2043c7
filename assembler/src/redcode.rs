//! Advice for words that Core War players type by habit.

/// What to write in place of a Redcode opcode or pseudo-opcode that is no mnemonic here.
pub(crate) fn advice(word: &str) -> Option<&'static str> {
    Some(match word.to_ascii_lowercase().as_str() {
        "dat" => "did you mean `data`?",
        "mov" => "did you mean `move`?",
        "mul" => "did you mean `mult`?",
        "spl" => "did you mean `split`?",
        "jmz" => "did you mean `jmpbz`?",
        "jmn" => "did you mean `jmpxn`?",
        "djn" => "count down with `sub`, and then jump with `jmpxn`",
        "cmp" | "seq" | "sne" => "to compare two values, `sub` one from the other and test the result with `jmpbz`",
        "slt" => "to see if one value is below another, `div` it by the other and test the result with `jmpxz`",
        "ldp" | "stp" | "pin" => "there is no P-space: each round starts afresh",
        _ => return pseudo_opcode(word),
    })
}

/// What to write in place of a word that tells a Redcode assembler what to do.
pub(crate) fn pseudo_opcode(word: &str) -> Option<&'static str> {
    Some(match word.to_ascii_lowercase().as_str() {
        "org" => "name the start cell with `.start label`",
        "end" => "a file needs no `end`; `.start label` names the start cell, and `.end` closes a `.repeat`",
        "equ" => "name a number with `.const NAME 4`",
        "for" | "rof" => "repeat rows with `.repeat N` and `.end`, or a cell with `N * cell`",
        _ => return None,
    })
}
