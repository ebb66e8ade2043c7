//! Life in colours, as it grows on the field: B3/S23, one bit a square in each of a few planes.

mod generation;
mod plane;

use std::hint::select_unpredictable;

use corelife_life::Colour;

use crate::guard::NOBODY;
use crate::layout::Layout;
use generation::{ColourPlanes, Planes};

/// Which of a generation's births are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Births {
    All,
    /// Only those that may change the square under them.
    ///
    /// A birth leaves its square *settled*: more births of that colour change nothing there, until another colour is
    /// born on it or [`Life::unsettle`] is called. Most births fall on squares that are settled for their colour.
    Unsettled,
}

pub(crate) fn colour_of(owner: u8) -> Colour {
    if owner == NOBODY { Colour::Wild } else { Colour::Warrior(owner.into()) }
}

/// The warrior in whose colour a live square is, or nobody. No branch depends on which.
#[inline(always)]
fn owner(warriors: &[ColourPlanes], index: usize) -> u8 {
    let pick = |owner, (warrior, own): (u8, &ColourPlanes)| select_unpredictable(own.alive.get(index), warrior, owner);
    match warriors {
        // Most battles have two, and then the loop is unrolled.
        [a, b] => [(0, a), (1, b)].into_iter().fold(NOBODY, pick),
        _ => (0..).zip(warriors).fold(NOBODY, pick),
    }
}

/// Squares are named by their index in the [`Layout`].
#[derive(Clone, Debug)]
pub(crate) struct Life {
    layout: Layout,
    planes: Planes,
    /// Room to list a generation's births.
    births: Vec<u32>,
}

impl PartialEq for Life {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.planes, &other.planes);
        a.alive == b.alive && a.warriors.iter().map(|own| &own.alive).eq(b.warriors.iter().map(|own| &own.alive))
    }
}

impl Life {
    /// A dead field, with room for this many warriors' colours.
    pub fn new(layout: Layout, warriors: usize) -> Self {
        Self { layout, planes: Planes::new(layout, warriors), births: Vec::new() }
    }

    #[inline]
    pub fn is_alive(&self, index: usize) -> bool {
        self.planes.alive.get(index)
    }

    /// A square's colour, if it is alive.
    pub fn get(&self, index: usize) -> Option<Colour> {
        self.is_alive(index).then(|| colour_of(owner(&self.planes.warriors, index)))
    }

    /// Makes a square alive in a colour, or dead.
    #[inline]
    pub fn set(&mut self, index: usize, colour: Option<Colour>) {
        self.planes.alive.set(index, colour.is_some());
        self.planes.may_be_alive |= colour.is_some();
        for (warrior, planes) in self.planes.warriors.iter_mut().enumerate() {
            let own = colour == Some(Colour::Warrior(warrior));
            planes.alive.set(index, own);
            planes.may_be_alive |= own;
        }
    }

    pub fn population(&self) -> u64 {
        self.planes.alive.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// For a square that has changed hands or been shielded: the next birth there is listed.
    #[inline(always)]
    pub fn unsettle(&mut self, index: usize) {
        self.planes.unsettled.insert(index);
    }

    /// Runs one generation, and calls `born` with each listed birth's square and the owner that its colour stands for.
    /// `born` returns whether it has settled the square.
    #[inline(always)]
    pub fn step(&mut self, listed: Births, mut born: impl FnMut(usize, u8) -> bool) {
        if !self.planes.may_be_alive {
            return;
        }
        self.planes.advance(self.layout);
        let Planes { warriors, born: newborns, unsettled, .. } = &mut self.planes;
        if listed == Births::All {
            unsettled.fill(u64::MAX);
        }
        let count = generation::settle(newborns, unsettled, &mut self.births);
        for index in self.births[..count].iter().map(|&index| index as usize) {
            if !born(index, owner(warriors, index)) {
                unsettled.insert(index);
            }
        }
    }

    /// As [`step`](Self::step) with every birth listed, but square by square, straight from the rules. Tests check
    /// the bit planes against it.
    pub fn step_plainly(&mut self, born: &mut dyn FnMut(usize, u8)) {
        let (layout, size) = (self.layout, self.layout.0);
        let (width, height) = (usize::from(size.width), usize::from(size.height));
        let around =
            |n: usize, side: usize| [if n == 0 { side } else { n } - 1, n, if n + 1 == side { 0 } else { n + 1 }];
        let before: Vec<_> = size.points().map(|at| self.get(layout.index(at))).collect();
        for (at, was) in size.points().zip(&before) {
            let (rows, columns) = (around(at.y.into(), height), around(at.x.into(), width));
            let block = || rows.iter().flat_map(|y| columns.map(|x| before[y * width + x])).flatten();
            let neighbours = block().count() - usize::from(was.is_some());
            if was.is_some() && !(2..=3).contains(&neighbours) {
                self.set(layout.index(at), None);
            } else if was.is_none() && neighbours == 3 {
                let shared = |colour: &Colour| block().filter(|parent| parent == colour).count() >= 2;
                let colour = block().find(shared).unwrap_or(Colour::Wild);
                self.set(layout.index(at), Some(colour));
                born(layout.index(at), owner(&self.planes.warriors, layout.index(at)));
            }
        }
        self.planes.unsettled.fill(u64::MAX);
    }
}
