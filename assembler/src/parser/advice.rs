//! Guessing what was meant by a cell that does not parse.

use corelife_vm::Mnemonic;

use super::{Tokens, directions};
use crate::{
    diagnostic::Diagnostic,
    lexer::Token::{self, Name, Number, Sign, Stray},
    redcode,
};

pub(super) fn is_mnemonic(token: &Token) -> bool {
    matches!(token, Name(text) if Mnemonic::from_name(text).is_some())
}

fn redcode_advice(token: &Token) -> Option<&'static str> {
    if let Name(text) = token { redcode::advice(text) } else { None }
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
pub(super) fn advise(mistake: Diagnostic, tokens: &Tokens) -> Box<Diagnostic> {
    let at = tokens.iter().position(|token| token.1.start == mistake.span.start).unwrap_or(0);
    let (before, from) = tokens.split_at(at);
    let count = |tokens: &Tokens, sign| tokens.iter().filter(|token| token.0 == Sign(sign)).count();
    let inside = count(before, '(') > count(before, ')');
    let previous = before.last().map(|token| token.0);
    let help = match (previous, from[0].0) {
        _ if mistake.help.is_some() => return Box::new(mistake),
        (_, Name(word))
            if word.eq_ignore_ascii_case("equ")
                && let Some(advice) = redcode::pseudo_opcode(word) =>
        {
            advice
        }
        _ if lacks_colon(tokens) => "a label ends with a colon, as in `loop: add`",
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
        (Some(Name(_)), Sign('.')) if !inside => "there are no modifiers: an instruction works on both X and Y",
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
        _ => return Box::new(mistake),
    };
    Box::new(mistake.with_help(help))
}
