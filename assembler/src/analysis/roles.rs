//! What each token is, told from its position alone.

use std::ops::Range;

use corelife_vm::Mnemonic;

use crate::{
    lexer::{
        Token::{self, Arrow, Double, Name, Number, Sign},
        Tokens,
    },
    limits::MAX_DEPTH,
    parser::count_length,
};

/// What a piece of source is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A comment, or a remark beside a drawing.
    Comment,
    /// A keyword with its dot, or `in`.
    Directive,
    /// What follows `.name` and its like.
    Text,
    /// An instruction's name.
    Mnemonic,
    /// The name of a `.cell`.
    NamedCell,
    /// A cell's label.
    Label,
    /// The name of a `.const`.
    Constant,
    /// `COL`, `ROW` or a setting.
    BuiltIn,
    /// A parameter of a `.cell`.
    Parameter,
    /// Digits.
    Number,
    /// An operand's mode or step mark.
    Mode,
    /// Arithmetic or a comparison.
    Operator,
    /// `->` and its directions, or an arrow in a border.
    Flow,
    /// The lines of a drawing, or the `|` between cells.
    Border,
}

/// Text to colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Never empty.
    pub span: Range<usize>,
    /// What it is.
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A name that is defined here, as this kind of thing.
    Defines(Kind),
    /// A name in the place of a mnemonic.
    Instruction,
    /// A name in an expression.
    Value,
    /// A token whose kind does not depend on any definition.
    Plain(Kind),
    /// Punctuation, or a character that has no meaning.
    Other,
}

pub(super) fn of_cell(tokens: &Tokens) -> Vec<Role> {
    let mut roles = Vec::with_capacity(tokens.len());
    // The count, and those of the groups that open here.
    for _ in 0..=MAX_DEPTH {
        let rest = &tokens[roles.len()..];
        let length = count_length(rest);
        roles.extend(rest[..length].iter().map(|token| in_expression(&token.0)));
        if length == 0 || !matches!(rest.get(length), Some((Sign('('), _))) {
            break;
        }
        roles.push(Role::Other);
    }
    roles.extend(of_instruction(&tokens[roles.len()..]));
    roles
}

pub(super) fn of_directive(keyword: &str, tokens: &Tokens) -> Vec<Role> {
    let mut roles: Vec<_> = tokens.iter().map(|token| in_expression(&token.0)).collect();
    match (keyword, tokens) {
        ("const", [(Name(_), _), ..]) => {
            roles[0] = Role::Defines(Kind::Constant);
            // `in` is a keyword only where an operator could stand.
            let is_keyword = |&at: &usize| {
                matches!(tokens[at].0, Name(word) if word.eq_ignore_ascii_case("in"))
                    && matches!(tokens[at - 1].0, Name(_) | Number(_) | Sign(')'))
            };
            if let Some(at) = (2..tokens.len()).find(is_keyword) {
                roles[at] = Role::Plain(Kind::Directive);
            }
        }
        ("preset", [(Name(_), _), ..]) => roles[0] = Role::Plain(Kind::Directive),
        ("cell", [(Name(_), _), rest @ ..]) => {
            let closed = rest.iter().position(|token| token.0 == Sign(')')).map_or(rest.len(), |at| at + 1);
            let head = 1 + if matches!(rest, [(Sign('('), _), ..]) { closed } else { 0 };
            roles.truncate(head);
            roles
                .iter_mut()
                .filter(|role| **role == Role::Value)
                .for_each(|role| *role = Role::Defines(Kind::Parameter));
            roles[0] = Role::Defines(Kind::NamedCell);
            roles.extend(of_instruction(&tokens[head..]));
        }
        _ => {}
    }
    roles
}

/// With any labels before it and flow after it.
fn of_instruction(tokens: &Tokens) -> Vec<Role> {
    let mut depth = 0_usize;
    let mut has_instruction = false;
    let mut in_flow = false;
    let role = |(index, (token, _)): (usize, &(Token, _))| {
        let next = tokens.get(index + 1).map(|next| next.0);
        in_flow |= *token == Arrow;
        depth = depth.saturating_add_signed(isize::from(*token == Sign('(')) - isize::from(*token == Sign(')')));
        match token {
            Name(_) | Sign('*') | Arrow if in_flow => Role::Plain(Kind::Flow),
            Name(_) if next == Some(Sign(':')) => Role::Defines(Kind::Label),
            // A label whose colon is missing.
            Name(word)
                if !has_instruction && !is_mnemonic(word) && matches!(next, Some(Name(next)) if is_mnemonic(next)) =>
            {
                Role::Defines(Kind::Label)
            }
            Name(_) if depth == 0 && !std::mem::replace(&mut has_instruction, true) => Role::Instruction,
            Sign('#' | '^' | '&' | '@' | '<' | '>') => Role::Plain(Kind::Mode),
            _ => in_expression(token),
        }
    };
    tokens.iter().enumerate().map(role).collect()
}

fn is_mnemonic(word: &str) -> bool {
    Mnemonic::from_name(word).is_some()
}

fn in_expression(token: &Token) -> Role {
    match token {
        Name(_) => Role::Value,
        Number(_) => Role::Plain(Kind::Number),
        Sign('+' | '-' | '*' | '/' | '%' | '<' | '>') | Double(_) => Role::Plain(Kind::Operator),
        _ => Role::Other,
    }
}

/// The tokens of each operand of the instruction whose name is token `name`. The last may not be closed.
pub(super) fn operands(tokens: &Tokens, name: usize) -> Vec<Range<usize>> {
    let mut operands = Vec::new();
    let mut start = name + 1;
    let mut depth = 0_usize;
    let end = tokens.iter().rposition(|token| token.0 == Arrow).filter(|&arrow| arrow > name).unwrap_or(tokens.len());
    for (index, (token, _)) in tokens.iter().enumerate().take(end).skip(name + 1) {
        match token {
            Sign('(') => depth += 1,
            Sign(')') if depth > 1 => depth -= 1,
            Sign(')') if depth == 1 => {
                operands.push(start..index + 1);
                start = index + 1;
                depth = 0;
            }
            Sign(',' | ')') if depth == 0 => start = index + 1,
            _ => {}
        }
    }
    operands.extend((start < end).then_some(start..end));
    operands
}
