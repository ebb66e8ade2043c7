//! Guessing what was meant by a cell that does not parse.

use corelife_vm::{Direction, Mnemonic};

use crate::{
    diagnostic::Diagnostic,
    lexer::{
        Token::{self, Double, Name, Number, Sign, Stray},
        Tokens,
    },
    redcode::{self, Advice},
    syntax::Word,
};

pub(super) fn is_mnemonic(token: &Token) -> bool {
    matches!(token, Name(text) if Mnemonic::from_name(text).is_some())
}

pub(super) fn directions(letters: &str) -> Option<Vec<Direction>> {
    let direction = |letter: char| Direction::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase());
    letters.chars().map(direction).collect()
}

fn redcode_advice(token: &Token) -> Option<Advice> {
    if let Name(text) = token { redcode::opcode(text) } else { None }
}

/// The first word, if it is meant as a mnemonic but is none, and [`advise`] has nothing to say about it.
pub(super) fn unparsed_mnemonic(tokens: &Tokens) -> Option<Word> {
    let [(first @ Name(text), span), (second, _), ..] = tokens else { return None };
    let is_label = lacks_colon(tokens) || tokens.iter().any(|token| token.0 == Sign(':'));
    let is_pseudo_opcode = |token: &Token| matches!(token, Name(word) if redcode::pseudo_opcode(word).is_some());
    let is_advised = *second == Sign('.') || is_pseudo_opcode(first) || is_pseudo_opcode(second);
    (!is_mnemonic(first) && !is_label && !is_advised).then(|| Word { text: (*text).into(), span: span.clone() })
}

/// Whether the first word is surely a label, since the second says what to do.
pub(super) fn lacks_colon(tokens: &Tokens) -> bool {
    let is_opcode = |token| is_mnemonic(token) || redcode_advice(token).is_some();
    match tokens {
        [(first @ Name(_), _), (second, _), ..] if is_mnemonic(second) => !is_mnemonic(first),
        [(first @ Name(_), _), (second, _), ..] => !is_opcode(first) && is_opcode(second),
        _ => false,
    }
}

/// Adds help for the slips that people make most.
pub(super) fn advise(mistake: Diagnostic, tokens: &Tokens) -> Diagnostic {
    let at = tokens.iter().position(|token| token.1.start == mistake.span.start).unwrap_or(0);
    let (before, from) = tokens.split_at(at);
    let count = |tokens: &Tokens, sign| tokens.iter().filter(|token| token.0 == Sign(sign)).count();
    let inside = count(before, '(') > count(before, ')');
    let previous = before.last().map(|token| token.0);
    let help = match (previous, from[0].0) {
        _ if mistake.help.is_some() => return mistake,
        (_, Name(word))
            if word.eq_ignore_ascii_case("equ")
                && let Some(advice) = redcode::pseudo_opcode(word) =>
        {
            advice
        }
        _ if lacks_colon(tokens) => {
            let end = tokens[0].1.end;
            return mistake.with_help("a label ends with a colon, as in `loop: add`").with_fix(
                "Add the colon",
                end..end,
                ":",
            );
        }
        (None, Sign('(')) => "a group of cells has a count before it, as in `3 * (nop | data)`",
        (None, Double("..")) => "a blank cell is one `.`, with a `|` before the next",
        (Some(_), Sign(')')) if !inside => {
            "this closes nothing; a group's `)` comes last, and each cell has its own flow"
        }
        (_, Stray('\u{2500}'..='\u{257f}')) => "boxes are drawn with plain `+`, `-` and `|`",
        (None, Number(_)) if count(from, '*') > 0 => "a count comes first, as in `3 * nop`, and its cell has no label",
        (Some(_), Sign('<')) if !inside && matches!(from, [_, (Sign('-'), _), ..]) => {
            "flow is always written with `->`, as in `-> W`"
        }
        (Some(_), Sign('<' | '>')) if !inside && matches!(from, [_, (Sign('('), _), ..]) => {
            "a step mark goes inside, on a pointer's coordinate, as in `@(^<p)`"
        }
        (Some(_), Sign('>')) if !inside && matches!(from, [_, (Name(word), _)] if directions(word).is_some()) => {
            "flow is always written with `->`, as in `-> E`"
        }
        (Some(word @ Name(_)), Sign('.')) if !inside => {
            const HELP: &str = "there are no modifiers: an instruction works on both X and Y";
            return mistake.with_help(match redcode_advice(&word) {
                Some(Advice::Word(word)) => format!("{HELP}; this one is called `{word}`"),
                Some(Advice::Help(help)) => format!("{HELP}; {help}"),
                None => HELP.into(),
            });
        }
        (None, Sign('#' | '/')) => "a comment starts with `;`",
        (_, Stray(c)) if c.is_alphanumeric() => "a name has only the letters A to Z, digits and `_`",
        (None, Sign('+')) => "a file holds rows or one drawing of boxes, never both",
        (Some(Sign('.')), Name(_)) => "a directive stands on a line of its own",
        _ if count(tokens, '(') > count(tokens, ')') => "a `(` is not closed",
        (Some(Sign(',')), Sign('^' | '&' | '#')) if inside => "the inner mode is written once, before X: `@(^x,y)`",
        (Some(Sign('(' | ',')), Sign('+')) => "a positive number has no sign",
        (Some(Number(_) | Name(_)), Number(_) | Name(_)) if inside => {
            "X and Y are decimal expressions with a comma between them, as in `(1,2)`"
        }
        (_, Sign('@')) if inside => "`@` is an outer mode only: `@(^p)`",
        (Some(_), token) if !inside && is_mnemonic(&token) => "a cell holds one instruction; is a `|` missing?",
        (Some(Name(word)), _)
            if at == 1
                && let Some(advice) = redcode::pseudo_opcode(word) =>
        {
            advice
        }
        (Some(_), _) if !inside => "an operand stands in parentheses, as in `(1,0)`, `^(label)` or `@(^pointer)`",
        _ => return mistake,
    };
    mistake.with_help(help)
}
