//! What a cell says, before any name is resolved. Each part prints as tidy source.

use std::fmt;

use corelife_vm::{Inner, Outer, Step};

use crate::diagnostic::Span;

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

    /// What names are compared by.
    pub fn key(&self) -> String {
        self.text.to_ascii_lowercase()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(Word),
    Name(Word),
    Group(Box<Expression>),
    Negate(Span, Box<Expression>),
    /// The span is the operator's.
    Binary(Box<Expression>, Operator, Span, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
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

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub mnemonic: Word,
    pub operands: Vec<Operand>,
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
        Self { mnemonic: Word::new(cell.mnemonic().name()), operands: operands.collect() }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(word) | Self::Name(word) => f.write_str(&word.text),
            Self::Group(inside) => write!(f, "({inside})"),
            Self::Negate(_, inside) => write!(f, "-{inside}"),
            Self::Binary(left, operator, _, right) => {
                write!(f, "{left}{}{right}", ['+', '-', '*', '/', '%'][*operator as usize])
            }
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
