//! Operands as they are written: `i(dX,Y)`, in Jesse Chang's notation.

use std::fmt;

/// The outer mode: what the pair P means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outer {
    /// `#`: the value P.
    #[default]
    Value,
    /// `^`: the square at this square + P.
    Relative,
    /// `&`: the square at the origin + P.
    Origin,
    /// `@`: the square at the pointer square + P.
    Pointer,
}

impl Outer {
    /// Every outer mode.
    pub const ALL: [Self; 4] = [Self::Value, Self::Relative, Self::Origin, Self::Pointer];

    /// The mode as it is printed: empty for the default, `#`.
    pub const fn symbol(self) -> &'static str {
        ["", "^", "&", "@"][self as usize]
    }
}

/// The inner mode: where the pair P comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Inner {
    /// `#`: the operand's own numbers.
    #[default]
    Direct,
    /// `^`: the value of the square at this square + the numbers.
    Relative,
    /// `&`: the value of the square at the origin + the numbers.
    Origin,
}

impl Inner {
    /// Every inner mode.
    pub const ALL: [Self; 3] = [Self::Direct, Self::Relative, Self::Origin];

    /// The mode as it is printed: empty for the default, `#`.
    pub const fn symbol(self) -> &'static str {
        ["", "^", "&"][self as usize]
    }
}

/// A step mark: how one number of the pointer's value changes when the operand is resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Step {
    /// No mark.
    #[default]
    None,
    /// `>n`: add one before the pointer is read.
    PreIncrement,
    /// `<n`: subtract one before the pointer is read.
    PreDecrement,
    /// `n>`: add one after the pointer is read.
    PostIncrement,
    /// `n<`: subtract one after the pointer is read.
    PostDecrement,
}

impl Step {
    /// Every mark, and none.
    pub const ALL: [Self; 5] =
        [Self::None, Self::PreIncrement, Self::PreDecrement, Self::PostIncrement, Self::PostDecrement];

    /// What is printed before the number, and what after it.
    pub const fn marks(self) -> (&'static str, &'static str) {
        [("", ""), (">", ""), ("<", ""), ("", ">"), ("", "<")][self as usize]
    }
}

/// One operand. Its numbers are not folded, so it suits a field of any size.
///
/// The rules fix these six parts, so it may be written out as a struct.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Operand {
    /// What the pair means.
    pub outer: Outer,
    /// Where the pair comes from.
    pub inner: Inner,
    /// The X number.
    pub x: i64,
    /// The Y number.
    pub y: i64,
    /// The mark on X.
    pub step_x: Step,
    /// The mark on Y.
    pub step_y: Step,
}

impl Operand {
    /// `outer(inner x,y)`, with no step marks.
    pub const fn new(outer: Outer, inner: Inner, x: i64, y: i64) -> Self {
        Self { outer, inner, x, y, step_x: Step::None, step_y: Step::None }
    }

    /// The plain value `(x,y)`.
    pub const fn value(x: i64, y: i64) -> Self {
        Self::new(Outer::Value, Inner::Direct, x, y)
    }

    /// Whether either number has a step mark.
    pub fn has_step(&self) -> bool {
        self.step_x != Step::None || self.step_y != Step::None
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y, .. } = self;
        let outer = self.outer.symbol();
        let inner = self.inner.symbol();
        let (before_x, after_x) = self.step_x.marks();
        let (before_y, after_y) = self.step_y.marks();
        write!(f, "{outer}({inner}{before_x}{x}{after_x},{before_y}{y}{after_y})")
    }
}
