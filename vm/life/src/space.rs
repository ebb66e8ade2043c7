//! Where cells live: the unbounded plane, or one of Golly's bounded grids.

use std::fmt;

/// Two opposite edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    TopAndBottom,
    LeftAndRight,
}

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Topology {
    #[default]
    Torus,
    /// A cell that leaves by the bottom or the right comes back this far east or south.
    ShiftedTorus(Edges, i32),
    /// Every cell outside is dead.
    Plane,
    /// One pair of edges is reversed, and perhaps shifted by one. The shift is as bgolly 3.3 runs it, which is the other
    /// way from the picture in Golly's help.
    KleinBottle { twisted: Edges, is_shifted: bool },
    /// Both pairs are reversed.
    CrossSurface,
    /// The top joins the left, and the bottom joins the right.
    Sphere,
}

/// The plane, a torus, or another of Golly's bounded grids, which [`parse_rule`](crate::format::parse_rule) reads.
/// A side of 0 has no bound, as in Golly, so one such side makes a tube of a torus.
///
/// A grid's top left is (-width/2, -height/2), rounded towards zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Space {
    /// Columns, or 0.
    pub width: u32,
    /// Rows, or 0.
    pub height: u32,
    pub(crate) topology: Topology,
}

impl Space {
    /// The unbounded plane.
    pub const PLANE: Self = Self::torus(0, 0);

    /// A torus of this size.
    pub const fn torus(width: u32, height: u32) -> Self {
        Self { width, height, topology: Topology::Torus }
    }

    /// Whether both sides have a bound.
    pub const fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// Whether each edge that it has joins the opposite one, with no shift or twist. That holds of the plane too.
    pub fn is_plain_torus(self) -> bool {
        self.topology() == Topology::Torus
    }

    /// The sides are public, so they may have been changed to a size that the topology cannot have. That is a torus.
    pub(crate) fn topology(self) -> Topology {
        let is_possible = match self.topology {
            Topology::Plane => self.width != 0 || self.height != 0,
            Topology::Sphere => self.is_finite() && self.width == self.height,
            _ => self.is_finite(),
        };
        if is_possible { self.topology } else { Topology::Torus }
    }

    /// The X of the first column and the Y of the first row, on sides that have a bound.
    pub const fn top_left(self) -> (i64, i64) {
        (-(self.width as i64 / 2), -(self.height as i64 / 2))
    }

    /// Whether (x,y) is within the edges.
    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        let spans = |n: i64, first: i64, side: u32| side == 0 || (first..first + i64::from(side)).contains(&n);
        let (left, top) = self.top_left();
        spans(x, left, self.width) && spans(y, top, self.height)
    }

    /// The cell that (x,y) wraps to on a plain torus of this size.
    pub fn wrap(self, x: i64, y: i64) -> (i64, i64) {
        let wrap = |n: i64, first: i64, side: u32| match i64::from(side) {
            side if side == 0 || (first..first + side).contains(&n) => n,
            side => (n % side - first).rem_euclid(side) + first,
        };
        let (left, top) = self.top_left();
        (wrap(x, left, self.width), wrap(y, top, self.height))
    }

    /// The cell that its neighbours see at (x,y), or `None` if that is always dead. Past an edge that is not a torus's,
    /// (x,y) must touch the grid.
    pub(crate) fn cell_at(self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.contains(x, y) {
            return Some((x, y));
        }
        let (left, top) = self.top_left();
        let width = i64::from(self.width);
        let height = i64::from(self.height);
        let column = x - left;
        let row = y - top;
        let is_beside = !(0..width).contains(&column);
        let is_above_or_below = !(0..height).contains(&row);
        let (column, row) = match self.topology() {
            Topology::Plane => return None,
            Topology::ShiftedTorus(Edges::TopAndBottom, shift) => {
                (column + row.div_euclid(height) * i64::from(shift), row)
            }
            Topology::ShiftedTorus(Edges::LeftAndRight, shift) => {
                (column, row + column.div_euclid(width) * i64::from(shift))
            }
            Topology::KleinBottle { twisted: Edges::TopAndBottom, is_shifted } if is_above_or_below => {
                (-1 - i64::from(is_shifted) - column, row)
            }
            Topology::KleinBottle { twisted: Edges::LeftAndRight, is_shifted } if is_beside => {
                (column, -1 - i64::from(is_shifted) - row)
            }
            Topology::Torus | Topology::KleinBottle { .. } => (column, row),
            // A corner is its own neighbour.
            Topology::CrossSurface | Topology::Sphere if is_beside && is_above_or_below => {
                (column.clamp(0, width - 1), row.clamp(0, height - 1))
            }
            Topology::CrossSurface if is_beside => (column, -1 - row),
            Topology::CrossSurface => (-1 - column, row),
            Topology::Sphere => (row.clamp(0, width - 1), column.clamp(0, height - 1)),
        };
        Some(self.wrap(column + left, row + top))
    }

    /// What Golly writes after a rule for this space, such as `:T80,48`. The unbounded plane has none.
    pub fn suffix(self) -> String {
        let Self { width, height, .. } = self;
        let marked = |letter: char, edges: Edges, mark: &str| match edges {
            Edges::TopAndBottom => format!(":{letter}{width}{mark},{height}"),
            Edges::LeftAndRight => format!(":{letter}{width},{height}{mark}"),
        };
        match self.topology() {
            _ if (width, height) == (0, 0) => String::new(),
            Topology::Torus => marked('T', Edges::TopAndBottom, ""),
            Topology::Plane => marked('P', Edges::TopAndBottom, ""),
            Topology::CrossSurface => marked('C', Edges::TopAndBottom, ""),
            Topology::ShiftedTorus(edges, shift) => marked('T', edges, &format!("{shift:+}")),
            Topology::KleinBottle { twisted, is_shifted } => marked('K', twisted, if is_shifted { "*+1" } else { "*" }),
            Topology::Sphere => format!(":S{width}"),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.topology() {
            Topology::Torus if !self.is_finite() => "tube",
            Topology::Torus => "torus",
            Topology::ShiftedTorus(..) => "shifted torus",
            Topology::Plane => "bounded plane",
            Topology::KleinBottle { .. } => "Klein bottle",
            Topology::CrossSurface => "cross-surface",
            Topology::Sphere => "sphere",
        };
        match (self.width, self.height) {
            (0, 0) => write!(f, "the unbounded plane"),
            (width, 0) => write!(f, "a {name} {width} wide"),
            (0, height) => write!(f, "a {name} {height} high"),
            (width, height) => write!(f, "a {name} of {width} × {height}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Edges::{LeftAndRight, TopAndBottom};
    use super::*;

    /// The cells are lettered in reading order, and each picture shows them with what lies just across the edges.
    #[test]
    fn edges_are_joined_as_in_golly() {
        let klein = |twisted, is_shifted| Topology::KleinBottle { twisted, is_shifted };
        for (topology, picture) in [
            (Topology::Plane, "...... .abcd. .efgh. ......"),
            (Topology::Torus, "hefghe dabcda hefghe dabcda"),
            (Topology::ShiftedTorus(TopAndBottom, 1), "ghefgh dabcda hefghe abcdab"),
            (Topology::ShiftedTorus(LeftAndRight, 1), "defa fabc bcde defa fabc"),
            (klein(TopAndBottom, false), "ehgfeh dabcda hefghe adcbad"),
            (klein(TopAndBottom, true), "hgfehg dabcda hefghe dcbadc"),
            (klein(LeftAndRight, false), "befa fabe dcdc befa fabe"),
            (Topology::CrossSurface, "ahgfed habcde defgha edcbah"),
            (Topology::Sphere, "aadgc aabcg bdefh cghii gcfii"),
        ] {
            let rows: Vec<&str> = picture.split(' ').collect();
            let space = Space { width: rows[0].len() as u32 - 2, height: rows.len() as u32 - 2, topology };
            let (left, top) = space.top_left();
            let letter = |(x, y): (i64, i64)| char::from(b'a' + ((y - top) * i64::from(space.width) + x - left) as u8);
            for (y, row) in (top - 1..).zip(rows) {
                let seen: String =
                    (left - 1..).take(row.len()).map(|x| space.cell_at(x, y).map_or('.', letter)).collect();
                assert_eq!(seen, row, "{topology:?}");
            }
        }
    }
}
