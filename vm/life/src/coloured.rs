//! Life in colours, as it grows on a battlefield.

use crate::bit_grid::{BitGrid, set_bits};
use crate::kernel::{self, AtLeastTwo, Conway, Scratch};

/// Whose a live cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Nobody's.
    Wild,
    /// That of the warrior with this number.
    Warrior(u8),
}

/// B3/S23 on a torus. A survivor keeps its colour, and a newborn takes the one that two of its parents share.
///
/// Coordinates and warrior numbers must be below the sizes given to [`new`](Self::new).
#[derive(Clone, Debug)]
pub struct ColouredLife {
    alive: BitGrid,
    /// For each warrior, the live cells in its colour. Wild cells are in none.
    planes: Vec<BitGrid>,
    next: BitGrid,
    claimed: BitGrid,
    scratch: Scratch,
}

impl PartialEq for ColouredLife {
    fn eq(&self, other: &Self) -> bool {
        self.alive == other.alive && self.planes == other.planes
    }
}

impl ColouredLife {
    /// A dead torus with room for this many warriors' colours.
    pub fn new(width: usize, height: usize, warriors: usize) -> Self {
        let dead = BitGrid::new(width, height);
        Self {
            planes: vec![dead.clone(); warriors],
            next: dead.clone(),
            claimed: dead.clone(),
            alive: dead,
            scratch: Scratch::default(),
        }
    }

    /// Whether a cell is alive.
    #[inline]
    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        self.alive.get(x, y)
    }

    /// A cell's colour, if it is alive.
    pub fn get(&self, x: usize, y: usize) -> Option<Colour> {
        self.is_alive(x, y).then(|| {
            let warrior = self.planes.iter().position(|plane| plane.get(x, y));
            warrior.map_or(Colour::Wild, |warrior| Colour::Warrior(warrior as u8))
        })
    }

    /// Makes a cell alive in a colour, or dead.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, colour: Option<Colour>) {
        self.alive.set(x, y, colour.is_some());
        for (warrior, plane) in self.planes.iter_mut().enumerate() {
            plane.set(x, y, colour == Some(Colour::Warrior(warrior as u8)));
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.alive.population()
    }

    /// Runs one generation, and calls `born` with each newborn's X, Y and colour, in no stated order.
    #[inline]
    pub fn step(&mut self, mut born: impl FnMut(usize, usize, Colour)) {
        if self.alive.is_empty() {
            return;
        }
        kernel::step(&self.alive, &mut self.next, Conway, &mut self.scratch);
        std::mem::swap(&mut self.alive, &mut self.next);
        // The old generation's memory becomes the list of newborns that no warrior has claimed yet.
        let unclaimed = &mut self.next;
        for (word, alive) in unclaimed.words.iter_mut().zip(&self.alive.words) {
            *word = alive & !*word;
        }
        for (warrior, plane) in self.planes.iter_mut().enumerate().filter(|(_, plane)| !plane.is_empty()) {
            kernel::step(plane, &mut self.claimed, AtLeastTwo, &mut self.scratch);
            let words = self.claimed.words.iter_mut().zip(&mut unclaimed.words);
            for ((claimed, unclaimed), (own, alive)) in words.zip(plane.words.iter_mut().zip(&self.alive.words)) {
                *claimed &= *unclaimed;
                *unclaimed ^= *claimed;
                *own = *own & alive | *claimed;
            }
            announce(&self.claimed, Colour::Warrior(warrior as u8), &mut born);
        }
        announce(unclaimed, Colour::Wild, &mut born);
    }

    /// As [`step`](Self::step), but square by square, straight from the rules. The fast step is checked against it.
    pub fn step_plainly(&mut self, mut born: impl FnMut(usize, usize, Colour)) {
        let (width, height) = (self.alive.width(), self.alive.height());
        let around =
            |n: usize, side: usize| [if n == 0 { side } else { n } - 1, n, if n + 1 == side { 0 } else { n + 1 }];
        let before: Vec<_> =
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| self.get(x, y)).collect();
        for y in 0..height {
            for x in 0..width {
                let block =
                    || around(y, height).into_iter().flat_map(|y| around(x, width).map(|x| before[y * width + x]));
                let was_alive = before[y * width + x].is_some();
                let neighbours = block().flatten().count() - usize::from(was_alive);
                if was_alive && !(2..=3).contains(&neighbours) {
                    self.set(x, y, None);
                } else if !was_alive && neighbours == 3 {
                    let shared = |colour: &Colour| block().flatten().filter(|parent| parent == colour).count() >= 2;
                    let colour = block().flatten().find(shared).unwrap_or(Colour::Wild);
                    self.set(x, y, Some(colour));
                    born(x, y, colour);
                }
            }
        }
    }
}

#[inline(always)]
fn announce(newborns: &BitGrid, colour: Colour, born: &mut impl FnMut(usize, usize, Colour)) {
    for strip in 0..newborns.strips() {
        for (y, &word) in newborns.strip(strip).iter().enumerate() {
            set_bits(word).for_each(|bit| born(strip * 64 + bit, y, colour));
        }
    }
}
