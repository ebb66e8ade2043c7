//! Pairs of folded numbers, and the torus that they live on.

use std::{cmp::Ordering, fmt};

use crate::Direction;

/// A pair of folded numbers: a square of the field, a place in a program, or a value.
///
/// Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows east.
    pub x: u16,
    /// Grows south.
    pub y: u16,
}

impl Point {
    /// The pair (x,y).
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({},{})", self.x, self.y))
    }
}

/// The size of a field, which wraps at every edge. It prints as `100x100`.
///
/// Its methods expect sides of at least 1, and points that are on the field. Otherwise they may panic.
///
/// ```
/// use corelife_vm::{Point, Size};
///
/// let size = Size::new(100, 100);
/// assert_eq!(size.fold(-1, 250), Point::new(99, 50));
/// assert_eq!(size.signed(Point::new(99, 50)), (-1, 50));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Squares in a row.
    pub width: u16,
    /// Squares in a column.
    pub height: u16,
}

impl Size {
    /// A field of `width` × `height` squares.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The number of squares.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Every square, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point { x, y }))
    }

    /// A square's number in reading order.
    #[inline]
    pub const fn index(self, at: Point) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    /// Any two numbers, folded onto the field.
    pub const fn fold(self, x: i64, y: i64) -> Point {
        Point::new(x.rem_euclid(self.width as i64) as u16, y.rem_euclid(self.height as i64) as u16)
    }

    /// A folded pair as it is shown: signed and nearest to zero, so 99 of 100 is -1, and 50 is 50.
    #[inline]
    pub fn signed(self, pair: Point) -> (i64, i64) {
        let nearest = |n: u16, side: u16| i64::from(n) - if n > side / 2 { i64::from(side) } else { 0 };
        (nearest(pair.x, self.width), nearest(pair.y, self.height))
    }

    /// The square next to `at`.
    #[inline]
    pub fn neighbour(self, at: Point, direction: Direction) -> Point {
        let Point { x, y } = at;
        match direction {
            Direction::North => Point::new(x, if y == 0 { self.height } else { y } - 1),
            Direction::East => Point::new(if x + 1 == self.width { 0 } else { x + 1 }, y),
            Direction::South => Point::new(x, if y + 1 == self.height { 0 } else { y + 1 }),
            Direction::West => Point::new(if x == 0 { self.width } else { x } - 1, y),
        }
    }

    /// The sum of two folded pairs, with no division.
    #[inline]
    pub(crate) fn add(self, a: Point, b: Point) -> Point {
        let wrap = |sum: u16, side: u16| if sum >= side { sum - side } else { sum };
        Point::new(wrap(a.x + b.x, self.width), wrap(a.y + b.y, self.height))
    }

    /// Whether the shorter way round is at least `distance` in X, or at least that in Y.
    pub fn apart(self, a: Point, b: Point, distance: u16) -> bool {
        let shorter = |a: u16, b: u16, side: u16| a.abs_diff(b).min(side - a.abs_diff(b));
        shorter(a.x, b.x, self.width) >= distance || shorter(a.y, b.y, self.height) >= distance
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
