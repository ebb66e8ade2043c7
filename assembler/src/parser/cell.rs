//! One cell: its count, labels, instruction and flow.

use corelife_vm::{Direction, Flow};

use super::{
    advice::{self, directions, is_mnemonic, lacks_colon},
    explain::{describe, parse},
    grammar::Grammar,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, error},
    document::Cell,
    lexer::{
        Token::{Arrow, Name, Number, Sign},
        Tokens, extent,
    },
    syntax::{Expression, Operand, Span, Word, direction_name},
};

/// The parts are read apart, so a slip in one does not hide the others.
pub(crate) fn cell<'a>(tokens: &Tokens<'a>, grammar: &Grammar<'a>, report: &mut Diagnostics) -> Cell {
    let length = tokens.iter().map(|token| token.1.len()).sum();
    let mut cell = Cell { span: extent(tokens), length, ..Cell::default() };
    cell.tokens = tokens.iter().map(|token| token.1.clone()).collect();
    let (head, mut rest) = tokens.split_at(count_length(tokens));
    cell.count = count_before_star(head, grammar, report);
    while let [(Name(text), span), (Sign(':'), _), after @ ..] = rest {
        cell.labels.push(Word { text: (*text).into(), span: span.clone() });
        rest = after;
    }
    let (instruction, arrow) = rest.split_at(rest.iter().position(|token| token.0 == Arrow).unwrap_or(rest.len()));
    if !instruction.is_empty() {
        match parse(&grammar.body(instruction), instruction, &cell.span, 0) {
            Ok(instruction) => cell.instruction = instruction,
            Err(mistake) => {
                report.push(advice::advise(*mistake, instruction));
                cell.broken = true;
                cell.unparsed_mnemonic = advice::unparsed_mnemonic(instruction);
            }
        }
    }
    if let [(_, span), letters @ ..] = arrow {
        cell.flow_span = Some(extent(arrow));
        match flow(span, letters) {
            Ok(flow) => (cell.flow, cell.star) = flow,
            Err(mistake) => {
                report.push(*mistake);
                cell.broken |= cell.instruction.is_none();
            }
        }
    }
    // Words that were meant as labels are kept, or each use of them would be one more error.
    for (index, pair) in rest.windows(2).enumerate() {
        if let [(Name(text), span), (next, _)] = pair
            && (*next == Sign(':') || index == 0 && lacks_colon(instruction))
        {
            cell.labels.push(Word { text: (*text).into(), span: span.clone() });
        }
    }
    cell
}

/// The operand that these tokens are, if they are one.
pub(crate) fn operand(tokens: &Tokens) -> Option<Operand> {
    parse(&Grammar::new().operand, tokens, &(0..0), 0).ok()
}

/// How many tokens the `N *` of `N * cell` takes, or 0. The count ends at the last `*` outside parentheses and flow.
pub(crate) fn count_length(tokens: &Tokens) -> usize {
    let may_be_count = matches!(
        tokens,
        [(Number(_) | Sign('(' | '-'), _), ..] | [(Name(_), _), (Sign('+' | '-' | '*' | '/' | '%'), _), ..]
    );
    let mut depth = 0_usize;
    let mut length = 0;
    for (index, (token, _)) in tokens.iter().enumerate().take_while(|_| may_be_count) {
        match token {
            Sign('(') => depth += 1,
            Sign(')') => depth = depth.saturating_sub(1),
            Sign('*') if depth == 0 => length = index + 1,
            Sign(':') | Arrow => break,
            _ => {}
        }
    }
    length
}

/// `None` if there is no count, or after an error.
pub(super) fn count_before_star<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    report: &mut Diagnostics,
) -> Option<Expression> {
    let (star, count) = tokens.split_last()?;
    let help = "a count is an expression, as in `3 * nop` or `(N-1) * nop`";
    parse(&grammar.expression, count, &star.1, 1).map_err(|mistake| report.push(mistake.or_help(help))).ok()
}

/// The directions, and whether there is a `*`.
fn flow(arrow: &Span, letters: &Tokens) -> Result<(Flow, bool), Box<Diagnostic>> {
    const HELP: &str = "the directions are N, E, S and W, as in `-> E` or `-> NS`";
    let mut flow = Flow::NONE;
    let mut star = false;
    for (token, span) in letters {
        match token {
            Sign(',') => {}
            Sign('*') => star = true,
            Name(text) if let Some(directions) = directions(text) => {
                flow = directions.into_iter().fold(flow, Flow::with)
            }
            _ => {
                let help = if is_mnemonic(token) { "the flow ends a cell; is a `|` missing?" } else { HELP };
                let message = format!("{} is not a direction", describe(token));
                let mistake = error("bad-flow", message, span, "expected N, E, S or W").with_help(help);
                let is_spelled_out = |way: &&Direction| match token {
                    Name(text) => text.eq_ignore_ascii_case(direction_name(**way)),
                    _ => false,
                };
                return Err(Box::new(match Direction::ALL.iter().find(is_spelled_out) {
                    Some(way) => mistake.with_replacement(&way.letter().to_string()),
                    None => mistake,
                }));
            }
        }
    }
    if flow.is_empty() && !star {
        return Err(Box::new(error("bad-flow", "`->` has no direction", arrow, "which way?").with_help(HELP)));
    }
    Ok((flow, star))
}
