//! Life in colours, as it grows on a battlefield.

use multiversion::multiversion;

use crate::bit_grid::{BitGrid, set_bits};
use crate::kernel::{self, AtLeastTwo, Conway, Scratch};

/// Births listed for each word whether or not it has that many.
const AT_ONCE: usize = 4;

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
    /// Room to list the births of 64 × 64 cells.
    places: Vec<u16>,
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
            places: vec![0; 64 * 64 + AT_ONCE],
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
    pub fn step(&mut self, born: impl FnMut(usize, usize, Colour)) {
        step_with_best_instructions(self, born);
    }

    #[inline(always)]
    fn step_in_planes(&mut self, mut born: impl FnMut(usize, usize, Colour)) {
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
            announce(&self.claimed, Colour::Warrior(warrior as u8), &mut self.places, &mut born);
        }
        announce(unclaimed, Colour::Wild, &mut self.places, &mut born);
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

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_with_best_instructions<F: FnMut(usize, usize, Colour)>(life: &mut ColouredLife, born: F) {
    life.step_in_planes(born);
}

/// Where births fall is chance, so the places are first listed with few branches, and then visited in one loop.
#[inline(always)]
fn announce(newborns: &BitGrid, colour: Colour, places: &mut [u16], born: &mut impl FnMut(usize, usize, Colour)) {
    for strip in 0..newborns.strips() {
        for (band, words) in newborns.strip(strip).chunks(64).enumerate() {
            let busy_rows = words.iter().enumerate().fold(0, |rows, (row, &word)| rows | u64::from(word != 0) << row);
            let mut count = 0;
            for row in set_bits(busy_rows) {
                let mut word = words[row];
                while word != 0 {
                    let (first, total) = (count, word.count_ones() as usize);
                    for place in &mut places[first..first + AT_ONCE] {
                        *place = (row * 64) as u16 + word.trailing_zeros() as u16;
                        word &= word.wrapping_sub(1);
                    }
                    count += total.min(AT_ONCE);
                }
            }
            for &place in &places[..count] {
                born(strip * 64 + usize::from(place % 64), band * 64 + usize::from(place / 64), colour);
            }
        }
    }
}
