//! The grammar of cells and of directives' arguments.

mod advice;

use chumsky::{
    error::{RichPattern, RichReason},
    input::MappedInput,
    prelude::*,
};
use corelife_vm::{Direction, Flow, Inner, Outer, Step};

use self::advice::{advise, is_mnemonic, lacks_colon};
use crate::{
    diagnostic::{Diagnostic, Report, Span, error, quote},
    document::Cell,
    lexer::Token::{self, Arrow, Name, Number, Sign, Stray},
    limits::{MAX_DEPTH, MAX_EXPRESSION_TOKENS},
    syntax::{Coordinate, Expression, Instruction, Operand, Operator, Word},
};

pub(crate) type Tokens<'a> = [(Token<'a>, Span)];
type Source<'a> = MappedInput<'a, Token<'a>, Span, &'a Tokens<'a>>;
type Mistake<'a> = Rich<'a, Token<'a>, Span>;
type Extra<'a> = extra::Err<Mistake<'a>>;

fn sign<'a>(sign: char) -> impl Parser<'a, Source<'a>, Span, Extra<'a>> + Clone {
    just(Sign(sign)).to_span()
}

fn name<'a>() -> impl Parser<'a, Source<'a>, Word, Extra<'a>> + Clone {
    select! { Name(text) = e => Word { text: text.into(), span: e.span() } }.labelled("a name")
}

fn atom<'a>() -> impl Parser<'a, Source<'a>, Expression, Extra<'a>> + Clone {
    let number = select! { Number(text) = e => Word { text: text.into(), span: e.span() } }.labelled("a number");
    number.map(Expression::Number).or(name().map(Expression::Name))
}

fn expression<'a>() -> impl Parser<'a, Source<'a>, Expression, Extra<'a>> + Clone {
    recursive(|expression| {
        let operator = |symbol, operator| sign(symbol).map(move |span| (operator, span)).labelled("an operator");
        let join =
            |left, ((operator, span), right)| Expression::Binary(Box::new(left), operator, span, Box::new(right));
        let group = expression.delimited_by(sign('('), sign(')')).map(|inside| Expression::Group(Box::new(inside)));
        let negate = |span, inside| Expression::Negate(span, Box::new(inside));
        let factor = sign('-').repeated().foldr(atom().or(group), negate).labelled("an expression").boxed();
        let times = [('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)];
        let times = choice(times.map(|(symbol, meaning)| operator(symbol, meaning)));
        let term = factor.clone().foldl(times.then(factor).repeated(), join).boxed();
        let plus = operator('+', Operator::Add).or(operator('-', Operator::Subtract));
        term.clone().foldl(plus.then(term).repeated(), join)
    })
}

fn coordinate<'a>() -> impl Parser<'a, Source<'a>, Coordinate, Extra<'a>> + Clone {
    let mark = |up, down| {
        let step = just(Sign('>')).to(up).or(just(Sign('<')).to(down));
        step.map_with(|step, e| (step, e.span())).labelled("a step mark").or_not()
    };
    let (before, after) =
        (mark(Step::PreIncrement, Step::PreDecrement), mark(Step::PostIncrement, Step::PostDecrement));
    group((before, expression(), after)).validate(|(before, number, after), _, emitter| {
        if let (Some(_), Some((_, span))) = (&before, &after) {
            emitter.emit(Rich::custom(Span::clone(span), "a coordinate takes one step mark at most"));
        }
        let (step, step_span) = before.or(after).unzip();
        Coordinate { number, step: step.unwrap_or_default(), step_span }
    })
}

fn operand<'a>() -> impl Parser<'a, Source<'a>, Operand, Extra<'a>> + Clone {
    let outer = select! {
        Sign('#') => Outer::Value,
        Sign('^') => Outer::Relative,
        Sign('&') => Outer::Origin,
        Sign('@') => Outer::Pointer,
    };
    let inner = select! { Sign('#') => Inner::Direct, Sign('^') => Inner::Relative, Sign('&') => Inner::Origin };
    let coordinate = coordinate().boxed();
    let y = sign(',').ignore_then(coordinate.clone()).or_not();
    group((outer.or_not(), sign('('), inner.labelled("a mode").or_not(), coordinate, y, sign(')')))
        .map_with(|(outer, _, inner, x, y, _), e| {
            let (outer, inner) = (outer.unwrap_or_default(), inner.unwrap_or_default());
            Operand { outer, inner, x, y, span: e.span() }
        })
        .labelled("an operand")
}

/// The part of a cell between its labels and its flow.
fn body<'a>() -> impl Parser<'a, Source<'a>, Option<Instruction>, Extra<'a>> {
    let operand = operand().boxed();
    let more = sign(',').or_not().ignore_then(operand.clone()).labelled("an operand").repeated().collect::<Vec<_>>();
    let operands = operand.then(more).map(|(first, more)| [vec![first], more].concat()).or_not();
    let instruction = name()
        .then(operands)
        .map(|(mnemonic, operands)| Some(Instruction { mnemonic, operands: operands.unwrap_or_default() }));
    instruction.or(sign('.').to(None)).labelled("a mnemonic").or_not().map(Option::flatten)
}

/// Reads one cell. Its count, labels, instruction and flow are read apart, so a slip in one does not hide the others.
pub(crate) fn cell(tokens: &Tokens, report: &mut Report) -> Cell {
    let length = tokens.iter().map(|token| token.1.len()).sum();
    let mut cell = Cell { span: extent(tokens), length, ..Cell::default() };
    cell.tokens = tokens.iter().map(|token| token.1.clone()).collect();
    let mut rest = tokens;
    if let [(Number(_) | Name(_), _), (Sign('*'), _), after @ ..] = rest {
        cell.count = count(&rest[..1], &cell.span, report);
        rest = after;
    }
    while let [(Name(text), span), (Sign(':'), _), after @ ..] = rest {
        cell.labels.push(Word { text: (*text).into(), span: span.clone() });
        rest = after;
    }
    let (instruction, arrow) = rest.split_at(rest.iter().position(|token| token.0 == Arrow).unwrap_or(rest.len()));
    if !instruction.is_empty() {
        let parsed = parse(body(), instruction, &cell.span, 0).map_err(|mistake| advise(*mistake, instruction));
        match parsed {
            Ok(instruction) => cell.instruction = instruction,
            Err(mistake) => {
                report.push(*mistake);
                cell.broken = true;
            }
        }
    }
    if let [(_, span), letters @ ..] = arrow {
        cell.flow_span = Some(extent(arrow));
        cell.flow = flow(span, letters).unwrap_or_else(|mistake| {
            report.push(*mistake);
            cell.broken |= cell.instruction.is_none();
            Flow::NONE
        });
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

/// The N of a repeat. Here and below, `after` is pointed at if there are no tokens.
pub(crate) fn count(tokens: &Tokens, after: &Span, report: &mut Report) -> Option<Expression> {
    let help = "a count is one whole number or constant; work it out in a `.const`";
    parse(atom(), tokens, after, 0).map_err(|mistake| report.push(mistake.with_help(help))).ok()
}

pub(crate) fn label(tokens: &Tokens, after: &Span, help: &str, report: &mut Report) -> Option<Word> {
    parse(name(), tokens, after, 0).map_err(|mistake| report.push(mistake.with_help(help))).ok()
}

pub(crate) fn constant(tokens: &Tokens, after: &Span, help: &str, report: &mut Report) -> Option<Expression> {
    let helped = |mistake: Diagnostic| if mistake.help.is_some() { mistake } else { mistake.with_help(help) };
    parse(expression(), tokens, after, 1).map_err(|mistake| report.push(helped(*mistake))).ok()
}

pub(crate) fn extent(tokens: &Tokens) -> Span {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.1.start..last.1.end)
}

/// `depth` is 1 where the tokens are themselves an expression.
fn parse<'a, T>(
    parser: impl Parser<'a, Source<'a>, T, Extra<'a>>,
    tokens: &'a Tokens<'a>,
    after: &Span,
    depth: usize,
) -> Result<T, Box<Diagnostic>> {
    check_size(tokens, depth)?;
    let last = tokens.last().map_or(after, |token| &token.1);
    let result = parser.parse(tokens.split_token_span(last.end..last.end)).into_result();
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

fn describe(token: &Token) -> String {
    match token {
        Name(text) | Number(text) => quote(text),
        Arrow => "`->`".into(),
        Stray(c) if !c.is_ascii() && c.is_alphanumeric() => format!("`{c}` (U+{:04X})", u32::from(*c)),
        Stray(c) if !c.is_ascii_graphic() => format!("U+{:04X}", u32::from(*c)),
        Sign(c) | Stray(c) => format!("`{c}`"),
    }
}

fn explain(mistake: &Mistake, last: &Span) -> Diagnostic {
    if let RichReason::Custom(message) = mistake.reason() {
        return error("two-steps", message, mistake.span(), "the second mark").with_help("keep one of the two");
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

fn directions(letters: &str) -> Option<Vec<Direction>> {
    let direction = |letter: char| Direction::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase());
    letters.chars().map(direction).collect()
}

fn flow(arrow: &Span, letters: &Tokens) -> Result<Flow, Box<Diagnostic>> {
    const HELP: &str = "the directions are N, E, S and W, as in `-> E` or `-> NS`";
    let mut flow = Flow::NONE;
    for (token, span) in letters.iter().filter(|token| token.0 != Sign(',')) {
        let Some(directions) = (if let Name(text) = token { directions(text) } else { None }) else {
            let help = if is_mnemonic(token) { "the flow ends a cell; is a `|` missing?" } else { HELP };
            let message = format!("{} is not a direction", describe(token));
            return Err(Box::new(error("bad-flow", message, span, "expected N, E, S or W").with_help(help)));
        };
        flow = directions.into_iter().fold(flow, Flow::with);
    }
    if flow.is_empty() {
        return Err(Box::new(error("bad-flow", "`->` has no direction", arrow, "which way?").with_help(HELP)));
    }
    Ok(flow)
}
