//! Arithmetic on the field: both numbers of a pair in one word, wrapped by looking them up.

use std::fmt;
use std::ops::Add;
use std::sync::Arc;

use crate::layout::Layout;
use crate::{Point, Size};

/// A side is at most 1024, so this many bits hold the sum of four numbers.
const NUMBER_BITS: u32 = 12;
const NUMBERS: usize = 1 << NUMBER_BITS;
const X_SHIFT: u32 = u32::BITS - NUMBER_BITS;
const TOP_BITS: u32 = Pair::new(NUMBERS as u32 / 2, NUMBERS as u32 / 2).0;

/// A [`Point`] in one word: X in the top 12 bits, and Y in the bottom 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pair(u32);

impl Pair {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn new(x: u32, y: u32) -> Self {
        Self(y | x << X_SHIFT)
    }

    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub const fn x(self) -> u32 {
        self.0 >> X_SHIFT
    }

    #[inline(always)]
    pub const fn y(self) -> u32 {
        self.0 % NUMBERS as u32
    }

    #[inline(always)]
    pub const fn point(self) -> Point {
        Point::new(self.x() as u16, self.y() as u16)
    }
}

impl From<Point> for Pair {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

/// The sum of up to four pairs, not yet folded. The eight bits between its numbers can carry a tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sum(u32);

impl Sum {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn tagged(self, tag: u8) -> Self {
        Self(self.0 | (tag as u32) << NUMBER_BITS)
    }

    #[inline(always)]
    pub const fn tag(self) -> u8 {
        (self.0 >> NUMBER_BITS) as u8
    }

    #[inline(always)]
    pub const fn has_tag(self) -> bool {
        self.0 & 0xff << NUMBER_BITS != 0
    }
}

impl From<Pair> for Sum {
    #[inline(always)]
    fn from(pair: Pair) -> Self {
        Self(pair.0)
    }
}

impl Add<Pair> for Sum {
    type Output = Self;

    #[inline(always)]
    fn add(self, pair: Pair) -> Self {
        Self(self.0.wrapping_add(pair.0))
    }
}

impl Add for Sum {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Add for Pair {
    type Output = Sum;

    #[inline(always)]
    fn add(self, other: Self) -> Sum {
        Sum::from(self) + other
    }
}

/// What step marks add to a pair: -1, 0 or 1 on each axis, as the change to its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepDelta(u32);

impl StepDelta {
    pub const NONE: Self = Self(0);

    pub fn new(x: i32, y: i32) -> Self {
        Self(((x << X_SHIFT) + y) as u32)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl Add for StepDelta {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

/// A square of the field: its numbers in the top half, and its index in the [`Layout`] in the bottom one. Only a
/// [`Torus`] makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(crate) struct Place(u64);

impl Place {
    #[inline(always)]
    pub fn pair(self) -> Pair {
        Pair((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        self.pair().point()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Folds sums onto a field of one size.
pub(crate) struct Torus {
    size: Size,
    indices: usize,
    sides: Pair,
    /// Added to a pair, this sets the top bit of any number that is past its side.
    headroom: u32,
    /// For each X that a sum can have, what it adds to a place. Wrapping and indexing are thus two loads and an
    /// addition, with no branch.
    xs: [Place; NUMBERS],
    ys: [Place; NUMBERS],
}

impl Torus {
    pub fn new(size: Size) -> Arc<Self> {
        let layout = Layout(size);
        let sides = Pair::new(size.width.into(), size.height.into());
        let indices = layout.indices();
        let headroom = TOP_BITS - sides.0;
        let mut shared =
            Arc::new(Self { size, indices, sides, headroom, xs: [Place(0); NUMBERS], ys: [Place(0); NUMBERS] });
        let Self { xs, ys, .. } = Arc::get_mut(&mut shared).expect("it is new");
        let part = |at: Point, less: usize| Place(u64::from(Pair::from(at).0) << 32 | (layout.index(at) - less) as u64);
        (0..size.width).for_each(|x| xs[usize::from(x)] = part(Point::new(x, 0), layout.index(Point::new(0, 0))));
        (0..size.height).for_each(|y| ys[usize::from(y)] = part(Point::new(0, y), 0));
        for (parts, side) in [(xs, usize::from(size.width)), (ys, usize::from(size.height))] {
            (1..4).for_each(|lap| parts.copy_within(..side, lap * side));
        }
        shared
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The index of every place is below this.
    #[inline(always)]
    pub fn indices(&self) -> usize {
        self.indices
    }

    #[inline(always)]
    pub fn place(&self, sum: impl Into<Sum>) -> Place {
        let numbers = Pair(sum.into().0);
        Place(self.xs[numbers.x() as usize].0 + self.ys[numbers.y() as usize].0)
    }

    #[inline(always)]
    pub fn add(&self, a: Pair, b: Pair) -> Pair {
        self.place(a + b).pair()
    }

    #[inline(always)]
    pub fn sub(&self, a: Pair, b: Pair) -> Pair {
        self.add(a, Pair(self.sides.0 - b.0))
    }

    #[inline(always)]
    pub fn step(&self, pair: Pair, delta: StepDelta) -> Pair {
        self.add(pair, Pair(self.sides.0.wrapping_add(delta.0)))
    }

    /// For a step along both axes, the bits of `pair` that it flips on the first axis and on the second.
    #[inline(always)]
    pub fn flips(&self, pair: Pair, delta: StepDelta, is_x_first: bool) -> [u32; 2] {
        let both = pair.0 ^ self.step(pair, delta).0;
        let first_axis = u32::from(is_x_first).wrapping_sub(1) ^ u32::MAX << X_SHIFT;
        [both & first_axis, both & !first_axis]
    }

    /// Whether a pair that was nudged with no folding has gone over an edge. Most have not.
    #[inline(always)]
    pub fn is_off_field(&self, Pair(unfolded): Pair) -> bool {
        (unfolded | unfolded.wrapping_add(self.headroom)) & TOP_BITS != 0
    }

    /// Applies `operation` to the two Xs and the width, and to the two Ys and the height.
    #[inline(always)]
    pub fn on_each_axis(&self, a: Pair, b: Pair, operation: impl Fn(u32, u32, u32) -> u32) -> Pair {
        Pair::new(operation(a.x(), b.x(), self.size.width.into()), operation(a.y(), b.y(), self.size.height.into()))
    }

    /// A pair as a divisor or a bound, where 0 stands for the side of the field.
    #[inline(always)]
    pub fn as_bound(&self, pair: Pair) -> Pair {
        self.on_each_axis(pair, pair, |number, _, side| if number == 0 { side } else { number })
    }
}

impl fmt::Debug for Torus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Torus").field(&self.size).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_agree_with_plain_arithmetic_at_every_extreme() {
        let sides = [16, 17, 100, 1023, 1024];
        for size in sides.into_iter().flat_map(|width| sides.map(|height| Size::new(width, height))) {
            let numbers = |side: u16| [0, 1, side / 2, side - 2, side - 1];
            let points: Vec<_> =
                numbers(size.width).into_iter().flat_map(|x| numbers(size.height).map(|y| Point::new(x, y))).collect();
            let torus = Torus::new(size);
            for &a in &points {
                for &b in &points {
                    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(i64::from);
                    assert_eq!(torus.add(a.into(), b.into()).point(), size.fold(ax + bx, ay + by));
                    assert_eq!(torus.sub(a.into(), b.into()).point(), size.fold(ax - bx, ay - by));
                    let four = Pair::from(a) + Pair::from(b) + Pair::from(b) + Pair::from(b);
                    assert_eq!(torus.place(four.tagged(u8::MAX)).point(), size.fold(ax + 3 * bx, ay + 3 * by));
                }
            }
        }
    }

    #[test]
    fn every_pair_finds_its_square_at_the_extreme_sizes() {
        for size in [(16, 16), (17, 1024), (1023, 17), (1024, 1024)].map(|(width, height)| Size::new(width, height)) {
            let torus = Torus::new(size);
            assert!(size.points().all(|at| Layout(size).point(torus.place(Pair::from(at)).index()) == at));
            let farthest = |parts: &[Place]| parts.iter().map(|part| part.index()).max().unwrap();
            assert!(farthest(&torus.xs) + farthest(&torus.ys) < torus.indices());
        }
    }
}
