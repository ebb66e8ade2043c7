//! The tokens of a cell or a directive. A character that fits none is a token too, for the parser to report.

use logos::Logos;

use crate::{decode, syntax::Span};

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
    #[regex(r"\.\.|[=!<>]=|&&|\|\|")]
    Double(&'a str),
    Stray(char),
}

pub(crate) type Tokens<'a> = [(Token<'a>, Span)];

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_name_character)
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

/// From the first token to the last.
pub(crate) fn extent(tokens: &Tokens) -> Span {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.1.start..last.1.end)
}
