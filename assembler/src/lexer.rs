//! The tokens of a cell or a directive. A character that fits none is a token too, for the parser to report.

use logos::Logos;

use crate::{decode, diagnostic::Span};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[\s\u{feff}\u{200b}]+")]
pub(crate) enum Token<'a> {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name(&'a str),
    #[regex("[0-9]+")]
    Number(&'a str),
    #[regex(r"[-\u{2010}-\u{2014}\u{2212}]>")]
    #[token("→")]
    Arrow,
    #[regex(r"[-+*/%(),:.#^&@<>\u{2010}-\u{2014}\u{2212}]", |lexer| lexer.slice().chars().next().map(plain))]
    Sign(char),
    Stray(char),
}

fn plain(sign: char) -> char {
    if decode::is_dash(sign) { '-' } else { sign }
}

/// The tokens of `text`, which stands at `offset` in its file.
pub(crate) fn tokens(offset: usize, text: &str) -> impl Iterator<Item = (Token<'_>, Span)> {
    Token::lexer(text).spanned().map(move |(token, span)| {
        let start = text.floor_char_boundary(span.start);
        let first = text[start..].chars().next().unwrap_or(char::REPLACEMENT_CHARACTER);
        let end = if token.is_ok() { span.end } else { start + first.len_utf8() };
        (token.unwrap_or(Token::Stray(first)), offset + start..offset + end)
    })
}
