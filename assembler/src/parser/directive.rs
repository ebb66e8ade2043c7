//! What follows each directive's keyword. `keyword` is pointed at if nothing does.

use corelife_text::{closest, listed};
use corelife_vm::Preset;

use super::{advice, explain::parse, grammar::Grammar};
use crate::{
    diagnostic::{Diagnostics, error, quote},
    document::{ConstantDefinition, NamedCell},
    lexer::{
        Token::{Arrow, Name, Sign, Stray},
        Tokens, extent,
    },
    syntax::{Expression, Span, Word},
};

fn name<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    help: &str,
    report: &mut Diagnostics,
) -> Option<Word> {
    parse(&grammar.name, tokens, keyword, 0).map_err(|mistake| report.push(mistake.or_help(help))).ok()
}

pub(crate) fn start<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<Word> {
    name(tokens, grammar, keyword, "write `.start label`", report)
}

pub(crate) fn preset<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<Word> {
    let known = Vec::from_iter(Preset::ALL.iter().map(|preset| preset.name));
    let help = format!("the presets are {}", listed(&known));
    let word = name(tokens, grammar, keyword, &help, report)?;
    if Preset::named(&word.text).is_none() {
        let mistake =
            error("unknown-preset", format!("there is no preset {}", quote(&word.text)), &word.span, "unknown");
        report.push(match closest(&word.text, known) {
            Some(guess) => mistake.with_guess(guess),
            None => mistake.with_help(help),
        });
    }
    Some(word)
}

pub(crate) fn repeat<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<Expression> {
    let help = "a count is an expression, as in `.repeat 3` or `.repeat N-1`";
    parse(&grammar.expression, tokens, keyword, 1).map_err(|mistake| report.push(mistake.or_help(help))).ok()
}

pub(crate) fn assert<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<Expression> {
    let help = "compare with `==`, `!=`, `<`, `<=`, `>` or `>=`, and join comparisons with `&&` or `||`";
    let parsed = parse(&grammar.condition, tokens, keyword, 1).map_err(|mistake| {
        let is_one_equals_sign = tokens.contains(&(Stray('='), mistake.span.clone()));
        let mistake = mistake.or_help(help);
        report.push(if is_one_equals_sign { mistake.with_guess("==") } else { mistake });
    });
    parsed.ok()
}

/// `None` if not even the name can be read.
pub(crate) fn constant<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<ConstantDefinition> {
    const HELP: &str = "write `.const NAME expression`, as in `.const STEP 3*7`";
    let (first, rest) = tokens.split_at(tokens.len().min(1));
    let name = name(first, grammar, keyword, HELP, report)?;
    let has_range = rest.iter().any(|token| matches!(token.0, Name(word) if word.eq_ignore_ascii_case("in")));
    let help = if has_range { "a range has both its ends, as in `.const STEP 21 in 1..99`" } else { HELP };
    let parsed = parse(&grammar.constant, rest, &name.span, 1).map_err(|mistake| report.push(mistake.or_help(help)));
    let (value, range) = parsed.ok().unzip();
    Some(ConstantDefinition { name, value, range: range.flatten() })
}

/// `None` if not even the name can be read.
pub(crate) fn named_cell<'a>(
    tokens: &Tokens<'a>,
    grammar: &Grammar<'a>,
    keyword: &Span,
    report: &mut Diagnostics,
) -> Option<NamedCell> {
    const HELP: &str = "write `.cell NAME instruction`, as in `.cell bomb(x,y) move (0,0) ^(x,y)`";
    let (first, mut rest) = tokens.split_at(tokens.len().min(1));
    let mut cell = NamedCell { name: name(first, grammar, keyword, HELP, report)?, ..NamedCell::default() };
    let mut after = cell.name.span.clone();
    if let [(Sign('('), _), ..] = rest {
        let list;
        (list, rest) =
            rest.split_at(rest.iter().position(|token| token.0 == Sign(')')).map_or(rest.len(), |at| at + 1));
        match parse(&grammar.parameters, list, &after, 0) {
            Ok(parameters) => {
                cell.parameters = parameters;
                after = extent(list);
            }
            Err(mistake) => {
                report.push(mistake.or_help(HELP));
                return Some(cell);
            }
        }
    }
    let (instruction, arrow) = rest.split_at(rest.iter().position(|token| token.0 == Arrow).unwrap_or(rest.len()));
    if !arrow.is_empty() {
        let mistake = error("syntax", "a named cell has no flow of its own", &extent(arrow), "remove this");
        report.push(mistake.with_help("give the flow where the cell is used, as in `bomb -> E`"));
    }
    match parse(&grammar.instruction(instruction), instruction, &after, 0) {
        Ok(instruction) => cell.instruction = Some(instruction),
        Err(mistake) if matches!(instruction, [(Name(_), _), (Sign(':'), _), ..]) => {
            report.push(mistake.or_help("a named cell has no label of its own; label the cell where it is used"));
        }
        Err(mistake) if matches!(instruction, [(Name(_), _), ..]) => {
            report.push(advice::advise(*mistake, instruction));
            cell.unparsed_mnemonic = advice::unparsed_mnemonic(instruction);
        }
        Err(mistake) => report.push(mistake.or_help(HELP)),
    }
    Some(cell)
}
