//! Life in colours, as it grows on a battlefield.

use multiversion::multiversion;

use crate::bit_grid::{BitGrid, set_bits};
use crate::kernel::{self, AtLeastTwo, Conway, Scratch};

/// Births listed for each word whether or not it has that many.
const AT_ONCE: usize = 2;

/// Whose a live cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Nobody's.
    Wild,
    /// That of the warrior with this number.
    Warrior(usize),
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
    mutes: Mutes,
}

/// For each cell, at most one colour whose births [`ColouredLife::step_muted`] need not announce there.
#[derive(Clone, Debug)]
struct Mutes {
    /// The cells that have one. Lifting a mute touches only this.
    on: BitGrid,
    /// Which it is: a plane for each warrior, and a last one for the wild.
    colours: Vec<BitGrid>,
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
            mutes: Mutes { on: dead.clone(), colours: vec![dead.clone(); warriors + 1] },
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
            warrior.map_or(Colour::Wild, Colour::Warrior)
        })
    }

    /// Makes a cell alive in a colour, or dead.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, colour: Option<Colour>) {
        self.alive.set(x, y, colour.is_some());
        for (warrior, plane) in self.planes.iter_mut().enumerate() {
            plane.set(x, y, colour == Some(Colour::Warrior(warrior)));
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.alive.population()
    }

    /// Runs one generation, and calls `born` with each newborn's X, Y and colour, in no stated order.
    pub fn step(&mut self, mut born: impl FnMut(usize, usize, Colour)) {
        step_with_best_instructions::<false, _>(self, |x, y, colour| {
            born(x, y, colour);
            false
        });
    }

    /// As [`step`](Self::step), but if `born` returns true, that colour's births on that cell are no
    /// longer announced, until another's is or the cell is [unmuted](Self::unmute).
    pub fn step_muted(&mut self, born: impl FnMut(usize, usize, Colour) -> bool) {
        step_with_best_instructions::<true, _>(self, born);
    }

    /// Has the next birth on a cell announced.
    #[inline]
    pub fn unmute(&mut self, x: usize, y: usize) {
        self.mutes.on.set(x, y, false);
    }

    #[inline(always)]
    fn step_in_planes<const MUTED: bool>(&mut self, mut born: impl FnMut(usize, usize, Colour) -> bool) {
        if self.alive.is_empty() {
            return;
        }
        kernel::step(&self.alive, &mut self.next, Conway, &mut self.scratch);
        std::mem::swap(&mut self.alive, &mut self.next);
        // The old generation's memory becomes the list of newborns that no warrior has claimed yet.
        let unclaimed = &mut self.next;
        for (word, alive) in unclaimed.words.iter_mut().zip(&*self.alive.words) {
            *word = alive & !*word;
        }
        for (warrior, plane) in self.planes.iter_mut().enumerate().filter(|(_, plane)| !plane.is_empty()) {
            kernel::step(plane, &mut self.claimed, AtLeastTwo, &mut self.scratch);
            let words = self.claimed.words.iter_mut().zip(&mut *unclaimed.words);
            for ((claimed, unclaimed), (own, alive)) in words.zip(plane.words.iter_mut().zip(&*self.alive.words)) {
                *claimed &= *unclaimed;
                *unclaimed ^= *claimed;
                *own = *own & alive | *claimed;
            }
            self.mutes.announce::<MUTED>(&mut self.claimed, Colour::Warrior(warrior), &mut self.places, &mut born);
        }
        self.mutes.announce::<MUTED>(unclaimed, Colour::Wild, &mut self.places, &mut born);
    }

    /// As [`step`](Self::step), but square by square, straight from the rules. The fast step is checked against it.
    pub fn step_plainly(&mut self, mut born: impl FnMut(usize, usize, Colour)) {
        let (width, height) = (self.alive.width(), self.alive.height());
        let around =
            |n: usize, side: usize| [if n == 0 { side } else { n } - 1, n, if n + 1 == side { 0 } else { n + 1 }];
        let mut before = Vec::with_capacity(width * height);
        (0..height).for_each(|y| before.extend((0..width).map(|x| self.get(x, y))));
        for y in 0..height {
            let rows = around(y, height).map(|y| &before[y * width..][..width]);
            for x in 0..width {
                let columns = around(x, width);
                let alive_in = |row: &[Option<Colour>]| columns.iter().filter(|&&x| row[x].is_some()).count();
                let was_alive = rows[1][x].is_some();
                let neighbours = alive_in(rows[0]) + alive_in(rows[1]) + alive_in(rows[2]) - usize::from(was_alive);
                if was_alive && !(2..=3).contains(&neighbours) {
                    self.set(x, y, None);
                } else if !was_alive && neighbours == 3 {
                    let parents = || rows.iter().flat_map(|row| columns.map(|x| row[x])).flatten();
                    let shared = |colour: &Colour| parents().filter(|parent| parent == colour).count() >= 2;
                    let colour = parents().find(shared).unwrap_or(Colour::Wild);
                    self.set(x, y, Some(colour));
                    born(x, y, colour);
                }
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_with_best_instructions<const MUTED: bool, F: FnMut(usize, usize, Colour) -> bool>(
    life: &mut ColouredLife,
    born: F,
) {
    life.step_in_planes::<MUTED>(born);
}

impl Mutes {
    /// Calls `born` for one colour's newborns: all of them, or if `MUTED`, those that are not.
    #[inline(always)]
    fn announce<const MUTED: bool>(
        &mut self,
        newborns: &mut BitGrid,
        colour: Colour,
        places: &mut [u16],
        born: &mut impl FnMut(usize, usize, Colour) -> bool,
    ) {
        let own = match colour {
            Colour::Warrior(warrior) => warrior,
            Colour::Wild => self.colours.len() - 1,
        };
        if MUTED {
            for (word, (on, own)) in newborns.words.iter_mut().zip(self.on.words.iter().zip(&*self.colours[own].words))
            {
                *word &= !(on & own);
            }
        }
        visit(
            newborns,
            places,
            #[inline(always)]
            |x, y| {
                let mute = born(x, y, colour);
                if MUTED {
                    let (word, bit) = (x / 64 * newborns.height() + y, 1 << (x % 64));
                    self.colours.iter_mut().for_each(|plane| plane.words[word] &= !bit);
                    self.colours[own].words[word] |= bit;
                    self.on.set(x, y, mute);
                }
            },
        );
    }
}

/// Where births fall is chance, so the places are first listed with few branches, and then visited in one loop.
#[inline(always)]
fn visit(newborns: &BitGrid, places: &mut [u16], mut born: impl FnMut(usize, usize)) {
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
                born(strip * 64 + usize::from(place % 64), band * 64 + usize::from(place / 64));
            }
        }
    }
}
