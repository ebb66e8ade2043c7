//! Runs a rule of the grammar, and puts its failure into words.

use chumsky::{
    error::{RichPattern, RichReason},
    prelude::*,
};

use super::grammar::{Mistake, Rule, source};
use crate::{
    diagnostic::{Diagnostic, error, quote},
    lexer::{
        Token::{self, Arrow, Double, Name, Number, Sign, Stray},
        Tokens,
    },
    limits::{MAX_DEPTH, MAX_EXPRESSION_TOKENS},
    syntax::Span,
};

/// Reads all of `tokens`. `after` is pointed at if there are none, and `depth` is 1 where they are themselves an
/// expression.
pub(super) fn parse<'a, T>(
    rule: &Rule<'a, T>,
    tokens: &Tokens<'a>,
    after: &Span,
    depth: usize,
) -> Result<T, Box<Diagnostic>> {
    check_size(tokens, depth)?;
    let last = tokens.last().map_or(after, |token| &token.1);
    let result = rule.parse(source(tokens, last.end)).into_result();
    result.map_err(|mistakes| Box::new(explain(&mistakes[0], last)))
}

/// Parsing, evaluating and printing all recurse, so this comes first.
fn check_size(tokens: &Tokens, mut depth: usize) -> Result<(), Box<Diagnostic>> {
    let mut length = 0;
    for (token, span) in tokens {
        length = if depth == 0 { 1 } else { length + 1 };
        match token {
            Sign('(') => depth += 1,
            Sign(')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH || length > MAX_EXPRESSION_TOKENS {
            let help = format!(
                "the limits are {MAX_EXPRESSION_TOKENS} tokens and {MAX_DEPTH} levels; name parts with `.const`"
            );
            let mistake = error("expression-too-complex", "this expression is too long or too deep", span, "from here");
            return Err(Box::new(mistake.with_help(help)));
        }
    }
    Ok(())
}

pub(super) fn describe(token: &Token) -> String {
    match token {
        Name(text) | Number(text) | Double(text) => quote(text),
        Arrow => "`->`".into(),
        Stray(c) if !c.is_ascii() && c.is_alphanumeric() => format!("`{c}` (U+{:04X})", u32::from(*c)),
        Stray(c) if !c.is_ascii_graphic() => format!("U+{:04X}", u32::from(*c)),
        Sign(c) | Stray(c) => format!("`{c}`"),
    }
}

fn explain(mistake: &Mistake, last: &Span) -> Diagnostic {
    if let RichReason::Custom(message) = mistake.reason() {
        let second = error("two-steps", message, mistake.span(), "the second mark");
        return second.with_help("keep one of the two").with_fix("Remove this mark", mistake.span().clone(), "");
    }
    let mut expected: Vec<String> = mistake
        .expected()
        .filter_map(|pattern| match pattern {
            RichPattern::Token(token) => Some(describe(token)),
            RichPattern::Label(label) => Some(label.to_string()),
            RichPattern::EndOfInput => Some("nothing more".into()),
            _ => None,
        })
        .collect();
    expected.sort();
    expected.dedup();
    let expected = match expected.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "something else".into(),
    };
    let label = format!("expected {expected}");
    match mistake.found() {
        Some(token @ Stray(_)) => {
            error("unexpected-character", format!("{} has no meaning here", describe(token)), mistake.span(), &label)
        }
        Some(token) => error("syntax", format!("unexpected {}", describe(token)), mistake.span(), &label),
        None => error("syntax", "something is missing", last, &format!("{label} after this")),
    }
}
