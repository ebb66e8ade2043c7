//! A program in a form that can be cut and rearranged: operands hold on to the cells that they name.

use std::collections::BTreeMap;
use std::ops::{Add, Sub};

use corelife_vm::{Cell, Direction, Flow, Inner, Mnemonic, Operand, Outer, PLOT_SIDE, Point, Program};

pub(super) const SIDE: i64 = PLOT_SIDE as i64;

/// A square, counted from the origin. While a genome is being edited it may lie outside the plot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub y: i64,
    pub x: i64,
}

impl Place {
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn towards(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        self + Self::new(x, y)
    }

    pub fn is_in_plot(self) -> bool {
        (0..SIDE).contains(&self.x) && (0..SIDE).contains(&self.y)
    }

    /// The squares of the rectangle that has this top left and `size`, in reading order.
    pub fn block(self, size: Self) -> impl Iterator<Item = Self> {
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| self + Self::new(x, y)))
    }
}

impl From<Point> for Place {
    fn from(at: Point) -> Self {
        Self::new(at.x.into(), at.y.into())
    }
}

impl Add for Place {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Place {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An operand. With an anchor, its numbers are worked out from where that cell lies when the program is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Link {
    pub operand: Operand,
    pub anchor: Option<Place>,
}

impl Link {
    pub fn loose(operand: Operand) -> Self {
        Self { operand, anchor: None }
    }

    pub fn anchored(outer: Outer, inner: Inner, anchor: Place) -> Self {
        Self { operand: Operand::new(outer, inner, 0, 0), anchor: Some(anchor) }
    }

    pub fn is_indirect(&self) -> bool {
        self.operand.inner != Inner::Direct
    }

    /// The square from which the numbers are measured, in a cell at `holder`. A plain value has none.
    fn base(&self, holder: Place) -> Option<Place> {
        match (self.operand.inner, self.operand.outer) {
            (Inner::Relative, _) | (Inner::Direct, Outer::Relative) => Some(holder),
            (Inner::Origin, _) | (Inner::Direct, Outer::Origin) => Some(Place::default()),
            (Inner::Direct, _) => None,
        }
    }

    /// The square that the numbers name: the pointer square, or else the operand itself.
    pub fn named(&self, holder: Place) -> Option<Place> {
        let base = self.base(holder)?;
        let Operand { x, y, .. } = self.operand;
        Some(self.anchor.unwrap_or(Place::new(base.x.saturating_add(x), base.y.saturating_add(y))))
    }

    pub fn written(&self, holder: Place) -> Operand {
        let Some((anchor, base)) = self.anchor.zip(self.base(holder)) else { return self.operand };
        Operand { x: anchor.x - base.x, y: anchor.y - base.y, ..self.operand }
    }
}

/// An instruction with no flow. Two equal ones do the same wherever they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Action {
    pub mnemonic: Mnemonic,
    pub links: [Link; 2],
}

impl Action {
    pub fn unary(mnemonic: Mnemonic, link: Link) -> Self {
        Self { mnemonic, links: [link, Link::default()] }
    }

    pub fn is_code(&self) -> bool {
        self.mnemonic != Mnemonic::Data
    }

    pub fn used_links(&self) -> &[Link] {
        &self.links[..self.mnemonic.roles().len()]
    }

    /// What the members of a family have in common: all but their values.
    pub fn kind(mut self) -> Self {
        self.links[0].operand.x = 0;
        self.links[0].operand.y = 0;
        self
    }

    pub fn anchors(&self) -> impl Iterator<Item = Place> {
        self.used_links().iter().filter_map(|link| link.anchor)
    }

    pub fn reanchored(mut self, to: impl Fn(Place) -> Place) -> Self {
        for link in &mut self.links {
            link.anchor = link.anchor.map(&to);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gene {
    pub action: Action,
    pub flow: Flow,
}

/// A pointer that holds (0,0) is a gene too, though the program shows a blank there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Genome {
    pub genes: BTreeMap<Place, Gene>,
    pub start: Place,
}

impl Genome {
    pub fn of(program: &Program) -> Self {
        let mut genes = BTreeMap::new();
        let mut pointers = Vec::new();
        for (at, cell) in program.cells() {
            let mut action = Action { mnemonic: cell.mnemonic(), ..Action::default() };
            for (link, &operand) in action.links.iter_mut().zip(cell.operands()) {
                *link = Link::loose(operand);
                pointers.extend(link.named(at.into()).filter(|named| link.is_indirect() && named.is_in_plot()));
            }
            genes.insert(Place::from(at), Gene { action, flow: cell.flow() });
        }
        for pointer in pointers {
            genes.entry(pointer).or_default();
        }
        let taken: Vec<Place> = genes.keys().copied().collect();
        for (&at, gene) in &mut genes {
            for link in &mut gene.action.links {
                // `^(0,0)` means "this cell", also in a copy.
                let is_cell = |named: &Place| *named != at && taken.binary_search(named).is_ok();
                if let Some(anchor) = link.named(at).filter(is_cell) {
                    *link = Link { operand: Operand { x: 0, y: 0, ..link.operand }, anchor: Some(anchor) };
                }
            }
        }
        Self { genes, start: program.start().into() }
    }

    /// The program, unless it does not fit the plot, has an illegal cell or starts on data.
    pub fn program(&self) -> Option<Program> {
        let point = |at: Place| at.is_in_plot().then(|| Point::new(at.x as u16, at.y as u16));
        let cells = self.genes.iter().map(|(&at, Gene { action, flow })| {
            let operands: Vec<_> = action.used_links().iter().map(|link| link.written(at)).collect();
            Some((point(at)?, Cell::new(action.mnemonic, &operands, *flow).ok()?))
        });
        Program::new(cells.collect::<Option<Vec<_>>>()?, point(self.start)?).ok()
    }

    /// Moves every cell, and with it every operand that names it.
    pub fn rearrange(&mut self, to: impl Fn(Place) -> Place) {
        let moved = |(&at, gene): (&Place, &Gene)| (to(at), Gene { action: gene.action.reanchored(&to), ..*gene });
        self.genes = self.genes.iter().map(moved).collect();
        self.start = to(self.start);
    }

    /// Slides the cells back if some have been pushed over the top or the left of the plot.
    pub fn settle(&mut self) {
        let overhang = self.genes.keys().fold(Place::default(), |min, at| Place::new(min.x.min(at.x), min.y.min(at.y)));
        self.rearrange(|at| at - overhang);
    }

    pub fn is_code(&self, at: Place) -> bool {
        self.genes.get(&at).is_some_and(|gene| gene.action.is_code())
    }

    pub fn code(&self) -> Vec<Place> {
        self.genes.iter().filter(|(_, gene)| gene.action.is_code()).map(|(&at, _)| at).collect()
    }

    pub fn action(&self, at: Place) -> Action {
        self.genes.get(&at).map_or_else(Action::default, |gene| gene.action)
    }

    /// The cells of the same [kind](Action::kind) as this one. Each data cell is alone of its kind.
    pub fn family(&self, member: Place) -> Vec<Place> {
        let kind = self.action(member).kind();
        let is_kin = |at: &Place| *at == member || (kind.is_code() && self.action(*at).kind() == kind);
        self.genes.keys().copied().filter(is_kin).collect()
    }

    pub fn data(&self) -> Vec<Place> {
        self.genes.iter().filter(|(_, gene)| !gene.action.is_code()).map(|(&at, _)| at).collect()
    }

    /// The columns and rows that the code reaches, from the origin.
    pub fn extent(&self) -> Place {
        self.code().iter().fold(Place::new(1, 1), |max, at| Place::new(max.x.max(at.x + 1), max.y.max(at.y + 1)))
    }

    pub fn free(&self) -> Vec<Place> {
        Place::default().block(Place::new(SIDE, SIDE)).filter(|at| !self.genes.contains_key(at)).collect()
    }

    /// Gives a square another instruction, and keeps its flow.
    pub fn set(&mut self, at: Place, action: Action) {
        self.genes.entry(at).or_default().action = action;
    }

    /// The directions in which a square has code next to it.
    pub fn ways_to_code(&self, at: Place) -> Flow {
        Direction::ALL.into_iter().filter(|&direction| self.is_code(at.towards(direction))).collect()
    }
}
