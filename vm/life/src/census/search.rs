//! The census of many random soups.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use rustc_hash::FxHashMap;

use super::ash::Identifier;
use super::{Census, Ending, ObjectCount};
use crate::analysis::finish;
use crate::{Analyser, EngineKind, LifeError, Options, Pattern, Rule, Space, soup};

/// Soups that a thread takes at once.
const BATCH: u64 = 16;
/// Between the seeds of one soup and the next. Searches with seeds nearer than this share no soup.
const SEED_STEP: u64 = 1_000_003;
/// Nearly all soups settle sooner. They need only quick looks, and are over before HashLife could learn from them.
const SHORT_RUN: u128 = 16_384;

/// Which soups to search. Start from [`Search::new`] and change what you need.
///
/// ```
/// use std::ops::ControlFlow;
/// use corelife_life::{Options, census::Search};
///
/// let findings = Search::new(100, 1).run(&Options::default(), &|_| ControlFlow::Continue(()))?;
/// assert_eq!(findings.objects[0].object.name, Some("block"));
/// # Ok::<(), corelife_life::LifeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// How many.
    pub soups: u64,
    /// The seed of the first. Each of the others has a seed 1,000,003 above the one before.
    pub seed: u64,
    /// The width and height of each. 16 × 16 by default.
    pub size: (u32, u32),
    /// The part of each that is alive. A half by default.
    pub density: f64,
    /// The rule that they live by.
    pub rule: Rule,
    /// Where they live.
    pub space: Space,
    /// The most generations to run each for.
    pub within: u128,
}

/// An object that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// What it is, and how many all the soups left.
    pub object: ObjectCount,
    /// The seed of the first soup that left one.
    pub seed: u64,
}

/// A soup that took long to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Methuselah {
    /// Its seed.
    pub seed: u64,
    /// The generation at which it settled.
    pub settled_at: u128,
}

/// Some soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soups {
    /// How many there were.
    pub count: u64,
    /// The seeds of the first ten.
    pub seeds: Vec<u64>,
}

/// What a [`Search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// How many soups were run.
    pub soups: u64,
    /// What those that settled left, the commonest first.
    pub objects: Vec<Find>,
    /// The ten that took longest to settle, the longest first.
    pub longest_lived: Vec<Methuselah>,
    /// Those that kept growing.
    pub growing: Soups,
    /// Those that neither settled nor kept growing.
    pub unsettled: Soups,
}

/// The most soups in each list.
const LISTED: usize = 10;

/// Findings so far, with soups known by their numbers. Adding two is the same in any order.
#[derive(Default)]
struct Tally {
    soups: u64,
    /// A count, and the first soup.
    objects: FxHashMap<Arc<str>, (u64, u64)>,
    longest_lived: Vec<(Reverse<u128>, u64)>,
    growing: Soups,
    unsettled: Soups,
}

impl Tally {
    fn count(&mut self, apgcode: &Arc<str>, count: u64, soup: u64) {
        match self.objects.get_mut(apgcode) {
            Some((total, first)) => {
                *total += count;
                *first = soup.min(*first);
            }
            None => _ = self.objects.insert(apgcode.clone(), (count, soup)),
        }
    }

    /// Whether a soup that settled by this generation could be among the longest-lived.
    fn could_list(&self, generation: u128) -> bool {
        self.longest_lived.get(LISTED - 1).is_none_or(|&(Reverse(shortest), _)| generation >= shortest)
    }

    fn add(&mut self, other: Self) {
        self.soups += other.soups;
        other.objects.iter().for_each(|(apgcode, &(count, soup))| self.count(apgcode, count, soup));
        keep_first(&mut self.longest_lived, other.longest_lived);
        self.growing.add(other.growing.count, other.growing.seeds);
        self.unsettled.add(other.unsettled.count, other.unsettled.seeds);
    }
}

impl Soups {
    fn add(&mut self, count: u64, soups: Vec<u64>) {
        self.count += count;
        keep_first(&mut self.seeds, soups);
    }
}

fn keep_first<T: Ord>(list: &mut Vec<T>, more: Vec<T>) {
    list.extend(more);
    list.sort_unstable();
    list.truncate(LISTED);
}

impl Search {
    /// So many soups as Catagolue's: 16 × 16, half alive, in Conway's Life on the plane.
    pub fn new(soups: u64, seed: u64) -> Self {
        let within = Census::USUAL_GENERATIONS;
        Self { soups, seed, size: (16, 16), density: 0.5, rule: Rule::CONWAY, space: Space::PLANE, within }
    }

    /// The soup with one of the seeds that are found.
    pub fn soup(&self, seed: u64) -> Pattern {
        let cells = soup(self.size.0, self.size.1, self.density, seed);
        Pattern { rule: self.rule, space: self.space, ..Pattern::new(cells) }
    }

    /// Searches on [`Options::threads`] threads, whose number never changes the result.
    ///
    /// Each thread tells `progress` of the soups that it has just finished. If that breaks, the search ends early.
    pub fn run(
        &self,
        options: &Options,
        progress: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Findings, LifeError> {
        let threads = options.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let mut options = options.clone();
        options.threads = Some(1);
        let next_batch = AtomicU64::new(0);
        let batches = self.soups.div_ceil(BATCH);
        let work = || {
            let tally = self.take_batches(&next_batch, &options, progress);
            // A thread that ends early ends the others.
            next_batch.store(batches, Ordering::Relaxed);
            tally
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..batches.min(threads as u64)).map_while(spawn).collect();
            let mut tally = work()?;
            for helper in helpers {
                tally.add(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(self.findings(tally))
        })
    }

    fn seed_of(&self, soup: u64) -> u64 {
        self.seed.wrapping_add(soup.wrapping_mul(SEED_STEP))
    }

    fn take_batches(
        &self,
        next_batch: &AtomicU64,
        options: &Options,
        progress: &dyn Fn(u64) -> ControlFlow<()>,
    ) -> Result<Tally, LifeError> {
        let mut identifier = Identifier::new(self.rule);
        let mut tally = Tally::default();
        loop {
            let first = next_batch.fetch_add(1, Ordering::Relaxed).saturating_mul(BATCH);
            if first >= self.soups {
                return Ok(tally);
            }
            for soup in first..first.saturating_add(BATCH).min(self.soups) {
                finish(self.take_soup(soup, options, &mut identifier, &mut tally))?;
                if progress(1).is_break() {
                    return Ok(tally);
                }
            }
        }
    }

    async fn take_soup(
        &self,
        soup: u64,
        options: &Options,
        identifier: &mut Identifier,
        tally: &mut Tally,
    ) -> Result<(), LifeError> {
        let pattern = self.soup(self.seed_of(soup));
        let mut quick = options.clone();
        let mut short_run = self.within;
        if self.space == Space::PLANE {
            quick.engine.get_or_insert(EngineKind::Dense);
            short_run = short_run.min(SHORT_RUN);
        }
        let mut analyser = Analyser::new(&pattern, &quick);
        let mut end = analyser.settle(short_run, identifier, SHORT_RUN).await?;
        if end.ending != Ending::Settled && (short_run..self.within).contains(&end.generation) {
            end = Analyser::new(&pattern, options).settle(self.within, identifier, SHORT_RUN).await?;
        }
        tally.soups += 1;
        end.ash.objects().for_each(|(object, _)| tally.count(&object.apgcode, 1, soup));
        match end.ending {
            Ending::Settled if tally.could_list(end.generation) => {
                let settled_at = analyser.first_settled(&end).await?;
                keep_first(&mut tally.longest_lived, vec![(Reverse(settled_at), soup)]);
            }
            Ending::Settled => {}
            Ending::Growing => tally.growing.add(1, vec![soup]),
            Ending::Unsettled | Ending::TooLarge => tally.unsettled.add(1, vec![soup]),
        }
        Ok(())
    }

    fn findings(&self, tally: Tally) -> Findings {
        let find = |(apgcode, (count, soup)): (Arc<str>, _)| Find {
            object: ObjectCount::new(&apgcode, count),
            seed: self.seed_of(soup),
        };
        let mut objects: Vec<Find> = tally.objects.into_iter().map(find).collect();
        objects.sort_unstable_by(|one, other| one.object.rank().cmp(&other.object.rank()));
        let methuselah = |(Reverse(settled_at), soup)| Methuselah { seed: self.seed_of(soup), settled_at };
        let seeded =
            |soups: Soups| Soups { seeds: soups.seeds.iter().map(|&soup| self.seed_of(soup)).collect(), ..soups };
        Findings {
            soups: tally.soups,
            objects,
            longest_lived: tally.longest_lived.into_iter().map(methuselah).collect(),
            growing: seeded(tally.growing),
            unsettled: seeded(tally.unsettled),
        }
    }
}
