//! One row: cells between `|` signs, some of them gathered in groups, as in `3 * (a | b)`.

use super::{
    Grammar,
    cell::{cell, count_before_star, count_length},
};
use crate::{
    diagnostic::{Diagnostics, error},
    document::Cell,
    lexer::{self, Token::Sign, Tokens, extent},
    limits::MAX_DEPTH,
};

/// The cells of `text`, which stands at `offset` on this line and has no comment.
pub(crate) fn row<'a>(
    mut offset: usize,
    text: &'a str,
    line: usize,
    grammar: &Grammar<'a>,
    report: &mut Diagnostics,
) -> Vec<Cell> {
    // The row itself, and then each group that is open.
    let mut open = vec![Cell::default()];
    for text in text.split('|') {
        let tokens: Vec<_> = lexer::tokens(offset, text).collect();
        offset += text.len() + 1;
        let mut rest = &tokens[..];
        while let length @ 1.. = count_length(rest)
            && matches!(rest.get(length), Some((Sign('('), _)))
        {
            let head;
            (head, rest) = rest.split_at(length + 1);
            if open.len() > MAX_DEPTH {
                let message = format!("groups are nested more than {MAX_DEPTH} deep");
                report.push(error("repeat-too-deep", message, &extent(head), "one too many"));
                return vec![Cell { broken: true, line, span: extent(head), ..Cell::default() }];
            }
            let count = count_before_star(&head[..length], grammar, report);
            open.push(Cell { count, span: extent(head), line, ..Cell::default() });
        }
        let closed = closing_parentheses(rest).min(open.len() - 1);
        let cell = cell(&rest[..rest.len() - closed], grammar, report);
        let last = open.len() - 1;
        open[last].group.push(Cell { line, lines: vec![cell.span.clone()], ..cell });
        (0..closed).for_each(|_| close(&mut open));
    }
    while let [_, .., group] = &open[..] {
        // A cell with a mistake may hold the missing parenthesis.
        if !report.has_error_in(group.span.start..offset) {
            let mistake = error("syntax", "this group is not closed", &group.span, "begins here");
            report.push(mistake.with_help("put `)` after its last cell, in the same row"));
        }
        close(&mut open);
    }
    open.swap_remove(0).group
}

fn close(open: &mut Vec<Cell>) {
    if let Some(group) = open.pop()
        && let Some(outer) = open.last_mut()
    {
        outer.group.push(group);
    }
}

/// How many `)` at the end have no `(` among these tokens.
fn closing_parentheses(tokens: &Tokens) -> usize {
    let count = |sign| tokens.iter().filter(|token| token.0 == Sign(sign)).count();
    let at_end = tokens.iter().rev().take_while(|token| token.0 == Sign(')')).count();
    at_end.min(count(')').saturating_sub(count('(')))
}
