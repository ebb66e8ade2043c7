//! Arithmetic on folded pairs, two numbers to a machine word, with no division.

use crate::{Direction, Flow, Point, Size, Step};

/// Where X begins in a pair. A side is at most 2^10, so each number has room for a sum and a carry.
pub(crate) const X_SHIFT: u32 = 20;
const NUMBER_BITS: u32 = 11;
const CARRIES: u32 = (1 | 1 << X_SHIFT) << NUMBER_BITS;

/// A [`Point`] in one word, so that both numbers are added and wrapped at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pair(u32);

impl Pair {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn new(x: u32, y: u32) -> Self {
        Self(y | x << X_SHIFT)
    }

    #[inline(always)]
    pub const fn x(self) -> u32 {
        self.0 >> X_SHIFT
    }

    #[inline(always)]
    pub const fn y(self) -> u32 {
        self.0 & 0xffff
    }

    #[inline(always)]
    pub const fn word(self) -> u32 {
        self.0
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

/// A field's size, as the constants that its arithmetic needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Torus {
    sides: Pair,
    /// Added to a sum, it carries out of each number that has reached its side.
    headroom: u32,
}

impl Torus {
    pub fn new(size: Size) -> Self {
        let sides = Pair::new(size.width.into(), size.height.into());
        Self { sides, headroom: CARRIES - sides.0 }
    }

    #[inline(always)]
    pub fn size(self) -> Size {
        Size::new(self.sides.x() as u16, self.sides.y() as u16)
    }

    #[inline(always)]
    pub fn add(self, a: Pair, b: Pair) -> Pair {
        self.wrap(a.0 + b.0)
    }

    /// As [`add`](Self::add), for an offset written in a cell. Whether that wraps is the same each time the cell
    /// runs, so a branch is foreseen, and the sum is ready five cycles sooner when it does not.
    #[inline(always)]
    pub fn add_fixed(self, at: Pair, offset: Pair) -> Pair {
        let sum = at.0 + offset.0;
        if (sum + self.headroom) & CARRIES == 0 {
            return Pair(sum);
        }
        std::hint::cold_path();
        self.wrap(sum)
    }

    #[inline(always)]
    pub fn sub(self, a: Pair, b: Pair) -> Pair {
        self.wrap(a.0 + (self.sides.0 - b.0))
    }

    /// Folds two numbers that are each below twice their side.
    #[inline(always)]
    fn wrap(self, sum: u32) -> Pair {
        let carries = (sum + self.headroom) & CARRIES;
        Pair(sum - (self.sides.0 & (carries - (carries >> NUMBER_BITS))))
    }

    /// Applies `operation` to the two Xs and the width, and to the two Ys and the height.
    #[inline(always)]
    pub fn on_each_axis(self, a: Pair, b: Pair, operation: impl Fn(u32, u32, u32) -> u32) -> Pair {
        Pair::new(operation(a.x(), b.x(), self.sides.x()), operation(a.y(), b.y(), self.sides.y()))
    }

    /// A pair as a divisor or a bound, where 0 stands for the side of the field.
    #[inline(always)]
    pub fn as_bound(self, pair: Pair) -> Pair {
        self.on_each_axis(pair, pair, |number, _, side| if number == 0 { side } else { number })
    }

    /// The one square that a flow leads to, unless it leads to none, to several, or over an edge.
    #[inline(always)]
    pub fn straight_on(self, at: Pair, flow: Flow) -> Option<Pair> {
        const STEPS: [u32; 256] = {
            let mut steps = [CARRIES; 256];
            let east = Pair::new(1, 0).0;
            (steps[1], steps[2], steps[4], steps[8]) = (u32::MAX, east, 1, east.wrapping_neg());
            steps
        };
        let next = at.0.wrapping_add(STEPS[usize::from(flow.bits())]);
        ((next | next.wrapping_add(self.headroom)) & CARRIES == 0).then_some(Pair(next))
    }

    /// As [`straight_on`](Self::straight_on). Most code runs east, and a foreseen branch lets the next instruction
    /// start before this flow has been read.
    #[inline(always)]
    pub fn mostly_east(self, at: Pair, flow: Flow) -> Option<Pair> {
        let east = at.0 + Pair::new(1, 0).0;
        if flow == Flow::NONE.with(Direction::East) && east < self.sides.0 & !0xffff {
            return Some(Pair(east));
        }
        self.straight_on(at, flow)
    }
}

/// Small offsets, folded once for a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offsets {
    /// What is added to a pointer before it is read and after, by [`Modes::marks`](crate::packed::Modes::marks).
    pub steps: [[Pair; 2]; 32],
    /// The way to a flow's first direction, by [`Flow::bits`].
    pub first_ways: [Pair; 16],
}

impl Offsets {
    pub fn new(size: Size) -> Self {
        let changes = |step| match step {
            Step::None => [0, 0],
            Step::PreIncrement => [1, 0],
            Step::PreDecrement => [-1, 0],
            Step::PostIncrement => [0, 1],
            Step::PostDecrement => [0, -1],
        };
        let steps = std::array::from_fn(|marks| {
            let [x, y] = crate::packed::steps_of_marks(marks).map(changes);
            [0, 1].map(|when| size.fold(x[when], y[when]).into())
        });
        let first_ways = std::array::from_fn(|bits| {
            let (x, y) = Flow::from_bits(bits as u8).directions().next().map_or((0, 0), Direction::offset);
            size.fold(x, y).into()
        });
        Self { steps, first_ways }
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
                for direction in Direction::ALL {
                    let ((x, y), next) = (direction.offset(), size.neighbour(a, direction));
                    let wraps = (i64::from(a.x) + x, i64::from(a.y) + y) != (next.x.into(), next.y.into());
                    let flow = Flow::NONE.with(direction);
                    assert_eq!(torus.straight_on(a.into(), flow), (!wraps).then(|| next.into()));
                    assert_eq!(torus.mostly_east(a.into(), flow), torus.straight_on(a.into(), flow));
                    assert_eq!(torus.straight_on(a.into(), flow.with(direction.opposite())), None);
                }
                for &b in &points {
                    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(i64::from);
                    assert_eq!(torus.add(a.into(), b.into()).point(), size.fold(ax + bx, ay + by));
                    assert_eq!(torus.sub(a.into(), b.into()).point(), size.fold(ax - bx, ay - by));
                }
            }
        }
    }
}
