//! What a cell says, before any name is resolved. Each part prints as tidy source.

use std::fmt;

use corelife_vm::{Direction, Inner, Mnemonic, Outer, Step};

/// Bytes of the source text.
pub(crate) type Span = std::ops::Range<usize>;

/// A name, a mnemonic or a number, as it was spelled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    /// A word that stands in no file.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), span: 0..0 }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.text.eq_ignore_ascii_case(&other.text)
    }

    /// What names are compared by.
    pub fn key(&self) -> String {
        self.text.to_ascii_lowercase()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(Word),
    Name(Word),
    /// Here and in a pair, the span takes in the parentheses.
    Group(Span, Box<Expression>),
    Pair(Span, Box<[Expression; 2]>),
    /// Here and in a binary expression, the span is the operator's.
    Negate(Span, Box<Expression>),
    Binary(Box<Expression>, Operator, Span, Box<Expression>),
}

impl Expression {
    pub fn span(&self) -> Span {
        match self {
            Self::Number(word) | Self::Name(word) => word.span.clone(),
            Self::Group(span, _) | Self::Pair(span, _) => span.clone(),
            Self::Negate(sign, inside) => sign.start..inside.span().end,
            Self::Binary(left, _, _, right) => left.span().start..right.span().end,
        }
    }

    /// The expression and all those inside it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match part {
                Self::Number(_) | Self::Name(_) => {}
                Self::Group(_, inside) | Self::Negate(_, inside) => waiting.push(inside),
                Self::Pair(_, pair) => waiting.extend(pair.iter().rev()),
                Self::Binary(left, _, _, right) => waiting.extend([&**right, left]),
            }
            Some(part)
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &Word> {
        self.parts().filter_map(|part| if let Self::Name(name) = part { Some(name) } else { None })
    }

    /// About the bytes that it takes to write: a measure of the work in copying or evaluating it.
    pub fn length(&self) -> usize {
        self.parts()
            .map(|part| if let Self::Number(word) | Self::Name(word) = part { word.text.len() } else { 1 })
            .sum()
    }
}

/// Those from `Equal` on are for `.assert` alone, and give 1 for true and 0 for false.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Operator {
    fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", " == ", " != ", " < ", " <= ", " > ", " >= ", " && ", " || "][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Coordinate {
    pub number: Expression,
    pub step: Step,
    pub step_span: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub outer: Outer,
    pub inner: Inner,
    pub x: Coordinate,
    /// Absent where X stands for both.
    pub y: Option<Coordinate>,
    pub span: Span,
}

impl Operand {
    pub fn coordinates(&self) -> [&Coordinate; 2] {
        [&self.x, self.y.as_ref().unwrap_or(&self.x)]
    }

    /// X, and Y if it is written.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        [&self.x].into_iter().chain(&self.y).map(|coordinate| &coordinate.number)
    }
}

/// A mnemonic and its operands, or the name of a `.cell` and its arguments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Instruction {
    pub mnemonic: Word,
    pub operands: Vec<Operand>,
    pub arguments: Vec<Expression>,
}

impl Instruction {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.operands.iter().flat_map(Operand::expressions).chain(&self.arguments)
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expression> {
        let coordinates =
            self.operands.iter_mut().flat_map(|operand| [&mut operand.x].into_iter().chain(&mut operand.y));
        coordinates.map(|coordinate| &mut coordinate.number).chain(&mut self.arguments)
    }

    /// The mnemonic, or the name with its arguments, and then each operand.
    pub fn parts(&self) -> Vec<String> {
        let word = &self.mnemonic.text;
        let head = Mnemonic::from_name(word).map_or_else(|| word.clone(), |mnemonic| mnemonic.name().into());
        [head + &list(&self.arguments)].into_iter().chain(self.operands.iter().map(ToString::to_string)).collect()
    }
}

/// Parameters or arguments in their parentheses, or nothing if there are none.
pub(crate) fn list(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    if items.is_empty() { String::new() } else { format!("({})", items.join(",")) }
}

impl From<&corelife_vm::Cell> for Instruction {
    fn from(cell: &corelife_vm::Cell) -> Self {
        let coordinate = |number: i64, step| {
            let digits = Expression::Number(Word::new(number.unsigned_abs().to_string()));
            let number = if number < 0 { Expression::Negate(0..0, Box::new(digits)) } else { digits };
            Coordinate { number, step, step_span: None }
        };
        let operands = cell.operands().iter().map(|operand| Operand {
            outer: operand.outer,
            inner: operand.inner,
            x: coordinate(operand.x, operand.step_x),
            y: Some(coordinate(operand.y, operand.step_y)),
            span: 0..0,
        });
        Self { mnemonic: Word::new(cell.mnemonic().name()), operands: operands.collect(), arguments: Vec::new() }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(word) | Self::Name(word) => f.write_str(&word.text),
            Self::Group(_, inside) => write!(f, "({inside})"),
            Self::Pair(_, pair) => write!(f, "({},{})", pair[0], pair[1]),
            Self::Negate(_, inside) => write!(f, "-{inside}"),
            Self::Binary(left, operator, _, right) => write!(f, "{left}{}{right}", operator.symbol()),
        }
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = self.step.marks();
        write!(f, "{before}{}{after}", self.number)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}{}", self.outer.symbol(), self.inner.symbol(), self.x)?;
        if let Some(y) = &self.y {
            write!(f, ",{y}")?;
        }
        f.write_str(")")
    }
}

pub(crate) fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "north",
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
    }
}
