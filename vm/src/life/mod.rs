//! Life in colours, as it grows on the field: B3/S23, one bit a square in each of a few planes.

mod births;
mod generation;
mod plane;

use corelife_life::{Colour, set_bits};

use crate::guard::NOBODY;
use crate::layout::{Layout, WORD};
use generation::Planes;

pub(crate) fn colour_of(owner: u8) -> Colour {
    if owner == NOBODY { Colour::Wild } else { Colour::Warrior(owner.into()) }
}

/// Squares are named by their index in the [`Layout`].
#[derive(Clone, Debug)]
pub(crate) struct Life {
    layout: Layout,
    planes: Planes,
    /// Room to queue the words that have births.
    queue: Box<[u32]>,
}

impl PartialEq for Life {
    fn eq(&self, other: &Self) -> bool {
        let a = &self.planes;
        let b = &other.planes;
        a.alive == b.alive && a.warriors.iter().map(|own| &own.alive).eq(b.warriors.iter().map(|own| &own.alive))
    }
}

impl Life {
    /// A dead field, with room for this many warriors' colours.
    pub fn new(layout: Layout, warriors: usize) -> Self {
        Self {
            layout,
            planes: Planes::new(layout, warriors),
            queue: vec![0; layout.words().next_power_of_two()].into(),
        }
    }

    #[inline]
    pub fn is_alive(&self, index: usize) -> bool {
        self.planes.alive.get(index)
    }

    /// A square's colour, if it is alive.
    pub fn get(&self, index: usize) -> Option<Colour> {
        self.is_alive(index).then(|| colour_of(self.owner(index)))
    }

    /// The owner that a live square's colour stands for.
    fn owner(&self, index: usize) -> u8 {
        births::owner(self.planes.warriors.iter().map(|own| &own.alive[..]), index / WORD, index % WORD)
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

    /// As [`step`](Self::step), but for every birth, in the order of their squares.
    pub fn step_in_order(&mut self, unsettled: &mut [u64], born: &mut dyn FnMut(usize, u8)) {
        if !self.planes.may_be_alive {
            return;
        }
        self.planes.advance(self.layout, unsettled);
        for (word, &bits) in self.planes.born.iter().enumerate() {
            for index in set_bits(bits).map(|bit| word * WORD + bit) {
                born(index, self.owner(index));
            }
        }
    }

    /// As [`step_in_order`](Self::step_in_order), but square by square, straight from the rules. Tests check the bit
    /// planes against it.
    pub fn step_plainly(&mut self, born: &mut dyn FnMut(usize, u8)) {
        let layout = self.layout;
        let size = self.layout.0;
        let width = usize::from(size.width);
        let height = usize::from(size.height);
        let around =
            |n: usize, side: usize| [if n == 0 { side } else { n } - 1, n, if n + 1 == side { 0 } else { n + 1 }];
        let before: Vec<_> = size.points().map(|at| self.get(layout.index(at))).collect();
        for (at, was) in size.points().zip(&before) {
            let rows = around(at.y.into(), height);
            let columns = around(at.x.into(), width);
            let block = || rows.iter().flat_map(|y| columns.map(|x| before[y * width + x])).flatten();
            let neighbours = block().count() - usize::from(was.is_some());
            if was.is_some() && !(2..=3).contains(&neighbours) {
                self.set(layout.index(at), None);
            } else if was.is_none() && neighbours == 3 {
                let shared = |colour: &Colour| block().filter(|parent| parent == colour).count() >= 2;
                let colour = block().find(shared).unwrap_or(Colour::Wild);
                self.set(layout.index(at), Some(colour));
                born(layout.index(at), self.owner(layout.index(at)));
            }
        }
    }
}
