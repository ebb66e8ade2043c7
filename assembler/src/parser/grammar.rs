//! The grammar of expressions, operands and instructions.
//!
//! Every rule is boxed. That keeps chumsky's types shallow, which is most of this crate's time to compile.

use chumsky::{
    input::{MappedInput, Stream},
    prelude::*,
};
use corelife_vm::{Inner, Mnemonic, Outer, Step};

use crate::{
    lexer::{
        Token::{self, Double, Name, Number, Sign},
        Tokens,
    },
    syntax::{Coordinate, Expression, Instruction, Operand, Operator, Span, Word},
};

type Spanned<'a> = (Token<'a>, Span);
/// It owns its tokens, so a rule borrows only the file's text, and can be used for each cell of it.
type Source<'a> =
    MappedInput<'a, Token<'a>, Span, Stream<std::vec::IntoIter<Spanned<'a>>>, fn(Spanned<'a>) -> Spanned<'a>>;
pub(super) type Mistake<'a> = Rich<'a, Token<'a>, Span>;
pub(super) type Rule<'a, T> = Boxed<'a, 'a, Source<'a>, T, extra::Err<Mistake<'a>>>;

/// The rules, built once for a file.
pub(crate) struct Grammar<'a> {
    pub(super) name: Rule<'a, Word>,
    pub(super) expression: Rule<'a, Expression>,
    pub(super) condition: Rule<'a, Expression>,
    pub(super) constant: Rule<'a, (Expression, Option<[Expression; 2]>)>,
    pub(super) parameters: Rule<'a, Vec<Word>>,
    pub(super) operand: Rule<'a, Operand>,
    plain: Rule<'a, Instruction>,
    call_or_plain: Rule<'a, Instruction>,
}

impl<'a> Grammar<'a> {
    pub fn new() -> Self {
        let expression = nesting(arithmetic);
        let operand = operand(expression.clone());
        let plain = plain_instruction(operand.clone());
        Self {
            name: name(),
            condition: condition(),
            constant: constant(expression.clone()),
            parameters: list(name()),
            call_or_plain: call(expression.clone()).or(plain.clone()).boxed(),
            expression,
            operand,
            plain,
        }
    }

    /// A mnemonic and its operands, or a named cell and its arguments. Only the file as a whole can tell a named cell
    /// from a misspelt mnemonic, so either may follow a first token that is no mnemonic.
    pub(super) fn instruction(&self, tokens: &Tokens) -> Rule<'a, Instruction> {
        let may_be_call =
            matches!(tokens, [(Name(word), _), (Sign('('), _), ..] if Mnemonic::from_name(word).is_none());
        if may_be_call { &self.call_or_plain } else { &self.plain }.clone()
    }

    /// The part of a cell between its labels and its flow, where `.` stands for no instruction.
    pub(super) fn body(&self, tokens: &Tokens) -> Rule<'a, Option<Instruction>> {
        let code = self.instruction(tokens).map(Some).or(sign('.').to(None));
        code.labelled("a mnemonic").or_not().map(Option::flatten).boxed()
    }
}

/// `end` is where a missing token would stand.
pub(super) fn source<'a>(tokens: &Tokens<'a>, end: usize) -> Source<'a> {
    Stream::from_iter(Vec::from(tokens)).map(end..end, std::convert::identity)
}

/// One token that `read` makes something of.
fn token<'a, T: 'a>(label: &'static str, read: impl Fn(Token<'a>, Span) -> Option<T> + 'a) -> Rule<'a, T> {
    chumsky::primitive::select(move |token, extra| read(token, extra.span())).labelled(label).boxed()
}

/// One of these tokens, as what it stands for.
fn one_of<'a, T: Copy>(label: &'static str, known: &'static [(Token<'static>, T)]) -> Rule<'a, (T, Span)> {
    token(label, move |token, span| Some((known.iter().find(|known| known.0 == token)?.1, span)))
}

fn sign<'a>(sign: char) -> impl Parser<'a, Source<'a>, Token<'a>, extra::Err<Mistake<'a>>> + Clone {
    just(Sign(sign))
}

fn name<'a>() -> Rule<'a, Word> {
    token("a name", |token, span| if let Name(text) = token { Some(Word { text: text.into(), span }) } else { None })
}

/// One or more, with commas between and parentheses round them.
fn list<'a, T: 'a>(item: Rule<'a, T>) -> Rule<'a, Vec<T>> {
    item.separated_by(sign(',')).at_least(1).collect().delimited_by(sign('('), sign(')')).boxed()
}

/// Parts joined by operators, from left to right.
fn chain<'a>(part: Rule<'a, Expression>, operator: Rule<'a, (Operator, Span)>, most: usize) -> Rule<'a, Expression> {
    let join = |left, ((operator, span), right)| Expression::Binary(Box::new(left), operator, span, Box::new(right));
    part.clone().foldl(operator.then(part).repeated().at_most(most), join).boxed()
}

fn arithmetic<'a>(nested: Rule<'a, Expression>) -> Rule<'a, Expression> {
    const TIMES: &[(Token, Operator)] =
        &[(Sign('*'), Operator::Multiply), (Sign('/'), Operator::Divide), (Sign('%'), Operator::Remainder)];
    const PLUS: &[(Token, Operator)] = &[(Sign('+'), Operator::Add), (Sign('-'), Operator::Subtract)];
    let atom = token("an expression", |token, span| match token {
        Name(text) => Some(Expression::Name(Word { text: text.into(), span })),
        Number(text) => Some(Expression::Number(Word { text: text.into(), span })),
        _ => None,
    });
    let inside = nested.clone().then(sign(',').ignore_then(nested).or_not());
    let group = inside.delimited_by(sign('('), sign(')')).map_with(|inside, extra| match inside {
        (x, Some(y)) => Expression::Pair(extra.span(), Box::new([x, y])),
        (only, None) => Expression::Group(extra.span(), Box::new(only)),
    });
    let negate = |span, inside| Expression::Negate(span, Box::new(inside));
    let factor = sign('-').to_span().repeated().foldr(atom.or(group.boxed()), negate).labelled("an expression").boxed();
    let term = chain(factor, one_of("an operator", TIMES), usize::MAX);
    chain(term, one_of("an operator", PLUS), usize::MAX)
}

fn nesting<'a>(rule: fn(Rule<'a, Expression>) -> Rule<'a, Expression>) -> Rule<'a, Expression> {
    recursive(|nested| rule(nested.boxed())).boxed()
}

/// What follows `.assert`.
fn condition<'a>() -> Rule<'a, Expression> {
    const COMPARISONS: &[(Token, Operator)] = &[
        (Double("=="), Operator::Equal),
        (Double("!="), Operator::NotEqual),
        (Sign('<'), Operator::Less),
        (Double("<="), Operator::LessOrEqual),
        (Sign('>'), Operator::Greater),
        (Double(">="), Operator::GreaterOrEqual),
    ];
    nesting(|nested| {
        let comparison = chain(arithmetic(nested), one_of("a comparison", COMPARISONS), 1);
        let all = chain(comparison, one_of("an operator", &[(Double("&&"), Operator::And)]), usize::MAX);
        chain(all, one_of("an operator", &[(Double("||"), Operator::Or)]), usize::MAX)
    })
}

/// What follows a constant's name: its value, and perhaps `in LOW..HIGH`.
fn constant<'a>(number: Rule<'a, Expression>) -> Rule<'a, (Expression, Option<[Expression; 2]>)> {
    let keyword = name().filter(|word| word.key() == "in").labelled("`in`");
    let range = keyword.ignore_then(number.clone()).then_ignore(just(Double(".."))).then(number.clone());
    number.then(range.map(|(low, high)| [low, high]).boxed().or_not()).boxed()
}

fn coordinate<'a>(number: Rule<'a, Expression>) -> Rule<'a, Coordinate> {
    let before = one_of("a step mark", &[(Sign('>'), Step::PreIncrement), (Sign('<'), Step::PreDecrement)]);
    let after = one_of("a step mark", &[(Sign('>'), Step::PostIncrement), (Sign('<'), Step::PostDecrement)]);
    let coordinate =
        group((before.or_not(), number, after.or_not())).validate(|(before, number, after), _, emitter| {
            if let (Some(_), Some((_, span))) = (&before, &after) {
                emitter.emit(Rich::custom(Span::clone(span), "a coordinate takes one step mark at most"));
            }
            let (step, step_span) = before.or(after).unzip();
            Coordinate { number, step: step.unwrap_or_default(), step_span }
        });
    coordinate.boxed()
}

fn operand<'a>(number: Rule<'a, Expression>) -> Rule<'a, Operand> {
    const OUTER: &[(Token, Outer)] = &[
        (Sign('#'), Outer::Value),
        (Sign('^'), Outer::Relative),
        (Sign('&'), Outer::Origin),
        (Sign('@'), Outer::Pointer),
    ];
    const INNER: &[(Token, Inner)] =
        &[(Sign('#'), Inner::Direct), (Sign('^'), Inner::Relative), (Sign('&'), Inner::Origin)];
    let outer = one_of("an operand", OUTER).or_not();
    let inner = one_of("a mode", INNER).or_not();
    let coordinate = coordinate(number);
    let y = sign(',').ignore_then(coordinate.clone()).or_not();
    let operand =
        group((outer, sign('('), inner, coordinate, y, sign(')'))).map_with(|(outer, _, inner, x, y, _), extra| {
            let outer = outer.unwrap_or_default().0;
            let inner = inner.unwrap_or_default().0;
            Operand { outer, inner, x, y, span: extra.span() }
        });
    operand.labelled("an operand").boxed()
}

fn plain_instruction<'a>(operand: Rule<'a, Operand>) -> Rule<'a, Instruction> {
    let more = sign(',').or_not().ignore_then(operand.clone()).labelled("an operand").repeated().collect::<Vec<_>>();
    let operands = operand.then(more).map(|(first, more)| [first].into_iter().chain(more).collect()).boxed();
    let instruction = name().labelled("a mnemonic").then(operands.or_not()).map(|(mnemonic, operands)| Instruction {
        mnemonic,
        operands: operands.unwrap_or_default(),
        arguments: Vec::new(),
    });
    instruction.boxed()
}

/// A named cell and its arguments.
fn call<'a>(number: Rule<'a, Expression>) -> Rule<'a, Instruction> {
    let call = name().then(list(number)).then_ignore(end());
    call.map(|(mnemonic, arguments)| Instruction { mnemonic, operands: Vec::new(), arguments }).boxed()
}
