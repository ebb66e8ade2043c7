//! Proves that a pattern has settled: each of its clusters repeats when it is left alone, and no two will ever meet.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apgcode::{self, Symmetry};
use super::orbit::{self, Orbit, Point, REACH};
use super::separation;
use super::sets::DisjointSets;
use crate::rule::Phases;
use crate::{Bounds, Rule};

/// The most clusters to remember.
const MOST_KNOWN: usize = 100_000;
/// Cells in all the phases of a cluster.
const SMALL: usize = 200;
/// What Catagolue calls cells that it cannot identify.
const UNIDENTIFIED: &str = "PATHOLOGICAL";

#[derive(Debug)]
pub(super) struct Object {
    pub apgcode: Arc<str>,
    pub orbit: Orbit,
}

/// Objects that lie close together and move alike.
#[derive(Debug)]
struct Cluster {
    orbit: Orbit,
    /// Moved at the orbit's velocity, this holds its cells at all times.
    envelope: Bounds,
    objects: Vec<Object>,
}

impl Cluster {
    fn new(orbit: Orbit, objects: Vec<Object>) -> Self {
        let (east, south) = orbit.displacement;
        // A steady motion runs ahead of the cells by up to one period.
        let cells = orbit.phases.iter().flatten().flat_map(|&(x, y)| [(x, y), (x - east, y - south)]);
        Self { envelope: orbit::bounds(cells).expect("an orbit has cells"), orbit, objects }
    }
}

/// A cluster at its place.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    cluster: Arc<Cluster>,
    origin: Point,
}

impl Piece {
    /// For cells that repeat only with the help of a grid's edges.
    pub fn unidentified(mut cells: Vec<Point>) -> Self {
        let origin = orbit::normalise(&mut cells);
        let still = || Orbit { phases: vec![cells.clone()], displacement: (0, 0) };
        let objects = vec![Object { apgcode: UNIDENTIFIED.into(), orbit: still() }];
        Self { cluster: Arc::new(Cluster::new(still(), objects)), origin }
    }

    pub fn cells_after(&self, generations: i128) -> impl Iterator<Item = Point> {
        self.cluster.orbit.after(generations, self.origin)
    }

    /// The first and last X of its envelope, and then the same for Y.
    fn spans(&self) -> [[i64; 2]; 2] {
        let Bounds { left, top, right, bottom } = self.cluster.envelope;
        [[left, right].map(|x| x + self.origin.0), [top, bottom].map(|y| y + self.origin.1)]
    }

    fn is_moving(&self) -> bool {
        self.cluster.orbit.displacement != (0, 0)
    }

    /// Whether two that are at rest, and small enough to compare cell by cell, never share a neighbour.
    fn keeps_clear_of(&self, other: &Self) -> bool {
        let size = |piece: &Self| piece.cluster.orbit.period() * piece.cluster.orbit.phases[0].len();
        let east = other.origin.0 - self.origin.0;
        let south = other.origin.1 - self.origin.1;
        let is_clear = |own: &Point| {
            let mut others = other.cluster.orbit.phases.iter().flatten();
            others.all(|(x, y)| (x + east - own.0).abs() > REACH || (y + south - own.1).abs() > REACH)
        };
        !self.is_moving()
            && size(self).max(size(other)) <= SMALL
            && self.cluster.orbit.phases.iter().flatten().all(is_clear)
    }

    /// In how many generations the two could first affect each other, if ever.
    fn meeting(&self, other: &Self) -> Option<f64> {
        let mut first = 0.0_f64;
        let mut last = f64::INFINITY;
        for axis in 0..2 {
            let [own_min, own_max] = self.spans()[axis].map(i128::from);
            let [other_min, other_max] = other.spans()[axis].map(i128::from);
            // They are in reach while this has gained from `least` to `most` on the other.
            let least = (other_min - own_max - i128::from(REACH)) as f64;
            let most = (other_max - own_min + i128::from(REACH)) as f64;
            let gain = self.cluster.orbit.velocity()[axis] - other.cluster.orbit.velocity()[axis];
            if gain != 0.0 {
                first = first.max((least / gain).min(most / gain));
                last = last.min((least / gain).max(most / gain));
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        (first <= last).then_some(first)
    }
}

/// What a pattern has settled into.
#[derive(Clone, Debug, Default)]
pub(super) struct Ash {
    /// The generation at which the pieces lie at their origins.
    pub generation: u128,
    pub pieces: Vec<Piece>,
}

impl Ash {
    /// Each object, with the origin of its orbit.
    pub fn objects(&self) -> impl Iterator<Item = (&Object, Point)> {
        self.pieces.iter().flat_map(|piece| piece.cluster.objects.iter().map(|object| (object, piece.origin)))
    }

    /// How much later a generation is than its own.
    pub fn time_to(&self, generation: u128) -> i128 {
        generation.wrapping_sub(self.generation) as i128
    }

    /// Its cells at any generation, as if it had always been settled.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = Point> {
        self.pieces.iter().flat_map(move |piece| piece.cells_after(self.time_to(generation)))
    }
}

/// Why a pattern is not known to have settled.
pub(super) enum Doubt {
    /// A cluster does not repeat soon enough.
    Changing,
    /// Two clusters may meet, in this many generations.
    Meeting(u128),
}

/// Identifies clusters under one rule, at even generations if it alternates, and remembers them.
pub(super) struct Identifier {
    rules: Phases,
    symmetries: Vec<Symmetry>,
    known: FxHashMap<Vec<Point>, Arc<Cluster>>,
}

impl Identifier {
    pub fn new(rule: Rule) -> Self {
        Self { rules: Phases::new(rule, 0), symmetries: Symmetry::all_of(&rule), known: FxHashMap::default() }
    }

    /// The piece that some cells make, if they repeat within `longest_period`.
    pub fn piece(&mut self, mut cells: Vec<Point>, longest_period: usize) -> Option<Piece> {
        let origin = orbit::normalise(&mut cells);
        if let Some(cluster) = self.known.get(&cells) {
            // The answer must not depend on what has been seen before.
            return (cluster.orbit.period() <= longest_period).then(|| Piece { cluster: cluster.clone(), origin });
        }
        let whole = Orbit::of(&cells, self.rules, longest_period)?;
        let object = |cells: Vec<Point>| {
            let orbit = Orbit::of(&cells, self.rules, whole.period())?;
            Some(Object { apgcode: apgcode::of(&orbit, self.rules, &self.symmetries).into(), orbit })
        };
        let objects = separation::objects(&whole, self.rules).into_iter().map(object).collect::<Option<_>>()?;
        let cluster = Arc::new(Cluster::new(whole, objects));
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(cells, cluster.clone());
        Some(Piece { cluster, origin })
    }

    /// The pieces of a pattern on the plane, if it is sure that they are its whole future.
    pub fn settled(&mut self, mut clusters: Vec<Vec<Point>>, longest_period: usize) -> Result<Vec<Piece>, Doubt> {
        loop {
            let pieces = clusters.into_iter().map(|cells| self.piece(cells, longest_period).ok_or(Doubt::Changing));
            let mut pieces = pieces.collect::<Result<Vec<_>, _>>()?;
            pieces.sort_by_key(|piece| piece.spans()[0][0]);
            let mut neighbours = neighbours(&pieces);
            if neighbours.count() == pieces.len() {
                return first_meeting(&pieces).map_or(Ok(pieces), |time| Err(Doubt::Meeting(time as u128)));
            }
            clusters = vec![Vec::new(); neighbours.count()];
            for (piece, label) in pieces.iter().zip(neighbours.labels()) {
                clusters[label].extend(piece.cells_after(0));
            }
        }
    }
}

/// Joins the pieces that stay within reach of each other, and so must be run together. They are in order from the west.
fn neighbours(pieces: &[Piece]) -> DisjointSets {
    let mut sets = DisjointSets::new(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let east_limit = piece.spans()[0][1] + REACH;
        let near = pieces.iter().enumerate().skip(index + 1).take_while(|(_, other)| other.spans()[0][0] <= east_limit);
        for (other_index, other) in near {
            let moves_alike = piece.cluster.orbit.velocity() == other.cluster.orbit.velocity();
            if moves_alike && piece.meeting(other).is_some() && !piece.keeps_clear_of(other) {
                sets.join(index, other_index);
            }
        }
    }
    sets
}

fn first_meeting(pieces: &[Piece]) -> Option<f64> {
    let ships = pieces.iter().filter(|piece| piece.is_moving());
    let pairs = ships.flat_map(|ship| pieces.iter().map(move |other| (ship, other)));
    let meetings =
        pairs.filter(|&(ship, other)| !std::ptr::eq(ship, other)).filter_map(|(ship, other)| ship.meeting(other));
    meetings.reduce(f64::min)
}
