//! What each warrior has done in a battle, counted only on request.

use crate::MAX_WARRIORS;
use crate::layout::Layout;
use crate::torus::Place;

/// What one warrior has done since [`Battle::keep_totals`](crate::Battle::keep_totals).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Every step of its threads, a fatal `data` too.
    pub instructions: u64,
    /// The threads that it began with, and each further one that a fork or a `split` added. Those that merged, or were
    /// over the thread limit, do not count.
    pub threads_started: u64,
    /// The most threads that it had between turns.
    pub peak_threads: u64,
    /// The different squares that its threads ran on.
    pub squares_run: u64,
    /// The different squares that it wrote to, or stepped a pointer on. Births are no writes.
    pub squares_written: u64,
    /// Its write attempts that succeeded, with the dice or without.
    pub writes_won: u64,
    /// Those that lost the dice, or were out of reach.
    pub writes_lost: u64,
    /// Those that a shield stopped.
    pub writes_shielded: u64,
    /// Its seeds that took.
    pub seeds: u64,
    /// The Life cells that were born in its colour.
    pub births: u64,
}

/// Keeps the totals of all warriors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counter {
    /// Their squares and writes are left at 0, and filled in from the other fields.
    totals: [Totals; MAX_WARRIORS],
    /// By warrior: those that were lost, won and shielded. Counting by number takes no branch.
    writes: [[u64; 4]; MAX_WARRIORS],
    /// For each square, a bit for each warrior that has run on it.
    run: Box<[u8]>,
    /// Likewise, for those that have written to it.
    written: Box<[u8]>,
}

impl Counter {
    /// `threads` has the number that each warrior has now.
    pub fn new(layout: Layout, threads: impl Iterator<Item = u32>) -> Self {
        const { assert!(MAX_WARRIORS <= u8::BITS as usize) };
        let mut totals = [Totals::default(); MAX_WARRIORS];
        for (totals, threads) in totals.iter_mut().zip(threads) {
            totals.threads_started = threads.into();
            totals.peak_threads = threads.into();
        }
        let no_marks = || vec![0; layout.indices()].into();
        Self { totals, writes: Default::default(), run: no_marks(), written: no_marks() }
    }

    pub fn totals(&self, warrior: usize) -> Totals {
        let marked = |marks: &[u8]| marks.iter().map(|mark| u32::from(mark >> warrior & 1)).sum::<u32>().into();
        let [writes_lost, writes_won, writes_shielded, _] = self.writes[warrior];
        Totals {
            squares_run: marked(&self.run),
            squares_written: marked(&self.written),
            writes_won,
            writes_lost,
            writes_shielded,
            ..self.totals[warrior]
        }
    }

    #[inline(always)]
    pub fn instruction(&mut self, warrior: u8, at: Place) {
        self.of(warrior).instructions += 1;
        self.run[at.index()] |= 1 << warrior;
    }

    #[inline(always)]
    pub fn write(&mut self, warrior: u8, at: Place, won: bool, shielded: bool) {
        self.writes[usize::from(warrior) % MAX_WARRIORS][usize::from(won) + 2 * usize::from(shielded)] += 1;
        self.written[at.index()] |= u8::from(won) << warrior;
    }

    #[inline(always)]
    pub fn forks(&mut self, warrior: u8, forks: usize) {
        self.of(warrior).threads_started += forks as u64;
    }

    /// A turn has left the warrior with this many threads.
    #[inline(always)]
    pub fn threads(&mut self, warrior: u8, threads: usize) {
        let peak = &mut self.of(warrior).peak_threads;
        *peak = (*peak).max(threads as u64);
    }

    #[inline(always)]
    pub fn seed(&mut self, warrior: u8, took: bool) {
        self.of(warrior).seeds += u64::from(took);
    }

    #[inline(always)]
    pub fn births(&mut self, warrior: u8, births: u64) {
        self.of(warrior).births += births;
    }

    #[inline(always)]
    fn of(&mut self, warrior: u8) -> &mut Totals {
        &mut self.totals[usize::from(warrior) % MAX_WARRIORS]
    }
}
