//! The results of one shard: their file format, and joining them.

use std::collections::BTreeMap;

use corelife_text::{listed, printable, shortened};
use corelife_vm::MAX_WARRIORS;
use serde::{Deserialize, Serialize};

use super::standings::Results;
use super::terms::{MAX_PLAYERS, Shard, Terms};
use crate::record::Record;
use crate::stored::{FormatError, JsonFormat, at_most};
use crate::tally::{RoundPoints, Tally};
use crate::term::Term;

/// Room for one shard that holds all the pairs of the largest tournament.
pub const MAX_PART_BYTES: usize = 512 << 20;

const FORMAT: JsonFormat = JsonFormat { name: "corelife-shard", version: 2, what: "a shard of a tournament" };
const MAX_PAIRS: usize = MAX_PLAYERS * (MAX_PLAYERS - 1) / 2;
/// Enough to submit every failed job of a large array again.
const MOST_MISSING_NAMED: usize = 200;

/// The results of one shard. It serialises as a shard file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    format: String,
    version: u64,
    shard: u32,
    shards: u32,
    terms: Terms,
    /// Two places in `terms.warriors`, and the first one's wins, ties and losses.
    #[serde(deserialize_with = "at_most::<MAX_PAIRS, _, _>")]
    pairs: Vec<(u16, u16, u64, u64, u64)>,
    /// For each warrior, its points in each round of these pairs. Version 1 has none.
    #[serde(default, deserialize_with = "at_most::<MAX_PLAYERS, _, _>")]
    points: Vec<RoundPoints>,
}

impl Part {
    pub(super) fn new(terms: Terms, shard: Shard, tally: &Tally) -> Self {
        let pairs = tally.pairs().map(|([a, b], it)| (a as u16, b as u16, it.wins, it.ties, it.losses)).collect();
        let points = tally.points().to_vec();
        Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            shard: shard.index,
            shards: shard.count,
            terms,
            pairs,
            points,
        }
    }

    /// Reads a shard file, and checks that it is whole.
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut part: Self = FORMAT.parse(bytes)?;
        part.check()?;
        for player in &mut part.terms.warriors {
            player.name = printable(&shortened(&player.name, 80));
            player.file = printable(&shortened(&player.file, 4096));
        }
        Ok(part)
    }

    fn check(&self) -> Result<(), FormatError> {
        let players = self.terms.warriors.len();
        let rounds = self.terms.rounds;
        let Self { shard, shards, .. } = self;
        let expect = |holds, fault: std::fmt::Arguments| FormatError::unless(holds, fault);
        expect(Shard::new(*shard, *shards).is_some(), format_args!("it calls itself shard {shard} of {shards}"))?;
        expect((2..=MAX_PLAYERS).contains(&players), format_args!("it has {players} warriors"))?;
        expect((1..=u32::MAX.into()).contains(&rounds), format_args!("it has {rounds} rounds"))?;
        expect(
            (2..=players.min(MAX_WARRIORS)).contains(&self.terms.melee),
            format_args!("it has melees of {}", self.terms.melee),
        )?;
        let own = Shard { index: *shard, count: *shards };
        if self.terms.melee == 2 {
            self.check_duels(own)?
        } else {
            self.check_melees(own)?
        }
        expect(self.points_agree(), format_args!("its points for each round do not agree with its pairs"))
    }

    fn check_duels(&self, shard: Shard) -> Result<(), FormatError> {
        let rounds = self.terms.rounds;
        let has_its_pairs = self.records().map(|(pair, _)| pair).eq(shard.pairs(self.terms.warriors.len()));
        FormatError::unless(
            has_its_pairs,
            format_args!("it does not hold the pairs of shard {}/{}", shard.index, shard.count),
        )?;
        self.records().try_for_each(|([a, b], record)| {
            let adds_up = results_in(record) == rounds.into();
            FormatError::unless(adds_up, format_args!("the results of pair [{a},{b}] do not add up to {rounds} rounds"))
        })
    }

    fn check_melees(&self, shard: Shard) -> Result<(), FormatError> {
        let Terms { rounds, melee, ref warriors, .. } = self.terms;
        let are_players = self.records().all(|([a, b], _)| a < b && b < warriors.len());
        FormatError::unless(are_players, "it has a pair that is not of two of its warriors")?;
        let expected = (self.terms.tables(shard).count() * melee * (melee - 1) / 2) as u128 * u128::from(rounds);
        let adds_up = self.records().map(|(_, record)| results_in(record)).sum::<u128>() == expected;
        FormatError::unless(adds_up, format_args!("its results do not add up to {rounds} rounds"))
    }

    /// The results, if it holds all the battles of its tournament.
    pub(super) fn into_results(self) -> Results {
        let players = self.terms.warriors.len();
        let mut records = vec![Record::default(); players * (players - 1) / 2];
        self.records().for_each(|([a, b], record)| records[b * (b - 1) / 2 + a] += record);
        Results::new(self.terms, records, (!self.points.is_empty()).then_some(&self.points))
    }

    fn points_agree(&self) -> bool {
        if self.version == 1 {
            return self.points.is_empty();
        }
        let mut totals = vec![0; self.terms.warriors.len()];
        for (pair, record) in self.records() {
            totals[pair[0]] += u128::from(record.points());
            totals[pair[1]] += u128::from(record.reversed().points());
        }
        let total = |points: &RoundPoints| points.0.iter().copied().map(u128::from).sum::<u128>();
        self.points.iter().all(|points| points.0.len() as u64 <= self.terms.rounds)
            && self.points.iter().map(total).eq(totals)
    }

    fn records(&self) -> impl Iterator<Item = ([usize; 2], Record)> {
        self.pairs.iter().map(|&(a, b, wins, ties, losses)| ([a.into(), b.into()], Record { wins, ties, losses }))
    }

    /// In melees, one pair meets in many shards.
    fn join_repeated_pairs(&mut self) {
        self.pairs.sort_by_key(|&(a, b, ..)| (b, a));
        self.pairs.dedup_by(|next, kept| {
            let is_repeat = (next.0, next.1) == (kept.0, kept.1);
            if is_repeat {
                *kept = (kept.0, kept.1, kept.2 + next.2, kept.3 + next.3, kept.4 + next.4);
            }
            is_repeat
        });
    }

    fn choices(&self) -> impl Iterator<Item = Term> {
        let Terms { seed, rounds, melee, settings, warriors } = &self.terms;
        let first = [Term::Shards(self.shards), Term::Seed(*seed), Term::Rounds(*rounds), Term::Melee(*melee)];
        first.into_iter().chain(Term::settings(&settings.0)).chain([Term::Warriors(warriors.len())])
    }

    /// The first way in which another part is not of this one's tournament.
    fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        if let Some((expected, found)) = self.choices().zip(other.choices()).find(|(own, others)| own != others) {
            return Some(Mismatch::Term { expected, found });
        }
        self.terms.warriors.iter().zip(&other.terms.warriors).find_map(|(own, others)| match own.name == others.name {
            false => Some(Mismatch::Name { expected: own.name.clone(), found: others.name.clone() }),
            true => (own.fingerprint != others.fingerprint).then(|| Mismatch::Program(own.name.clone())),
        })
    }
}

/// A damaged file may have any numbers.
fn results_in(record: Record) -> u128 {
    [record.wins, record.ties, record.losses].map(u128::from).iter().sum()
}

/// How a part differs from the tournament that it was to join.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("it has {found}, not {expected}")]
    Term { expected: Term, found: Term },
    #[error("it has `{found}` in place of `{expected}`")]
    Name { expected: String, found: String },
    #[error("its `{0}` is another program")]
    Program(String),
}

/// Why parts do not make one tournament. Parts go by the names that they were added under.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MergeError {
    #[error("there is no part to merge")]
    NoPart,
    #[error("{part} is not of the same tournament as {first}: {mismatch}")]
    OtherTournament { part: String, first: String, mismatch: Box<Mismatch> },
    #[error("shard {shard}/{shards} is repeated: it is in {earlier} and in {part}")]
    Repeated { shard: u32, shards: u32, earlier: String, part: String },
    /// `first` has the first few of the `count` that are missing.
    #[error("{}", missing_in_words(first, *count, *shards))]
    Missing { first: Vec<u32>, count: usize, shards: u32 },
}

fn missing_in_words(first: &[u32], count: usize, shards: u32) -> String {
    let mut names: Vec<String> = first.iter().map(|shard| format!("{shard}/{shards}")).collect();
    if count > first.len() {
        names.push(format!("{} more", count - first.len()));
    }
    let (noun, verb) = if count == 1 { ("shard", "is") } else { ("shards", "are") };
    format!("{noun} {} {verb} missing", listed(&names))
}

/// Joins the parts of one tournament, in any order.
#[derive(Debug, Default)]
pub struct Merger {
    /// The first part, with the pairs of all.
    whole: Option<Part>,
    /// The name of each shard's part.
    names: BTreeMap<u32, String>,
}

impl Merger {
    /// Adds a part. `name` is what an error calls it.
    pub fn add(&mut self, name: String, part: Part) -> Result<(), MergeError> {
        let Part { shard, shards, .. } = part;
        if let Some(whole) = &mut self.whole {
            if let Some(mismatch) = whole.mismatch(&part) {
                let first = self.names[&whole.shard].clone();
                return Err(MergeError::OtherTournament { part: name, first, mismatch: mismatch.into() });
            }
            if let Some(earlier) = self.names.get(&shard) {
                return Err(MergeError::Repeated { shard, shards, earlier: earlier.clone(), part: name });
            }
            // Parts may have read the warriors from different places. The results name those of the first shard.
            if shard == 1 {
                whole.terms = part.terms;
            }
            whole.pairs.extend(part.pairs);
            if whole.terms.melee > 2 {
                whole.join_repeated_pairs();
            }
            // One part with no points leaves the whole with none.
            whole.points.truncate(part.points.len());
            whole.points.iter_mut().zip(&part.points).for_each(|(points, more)| points.merge(more));
        } else {
            self.whole = Some(part);
        }
        self.names.insert(shard, name);
        Ok(())
    }

    /// The results, if every shard has been added.
    pub fn finish(self) -> Result<Results, MergeError> {
        let whole = self.whole.ok_or(MergeError::NoPart)?;
        let shards = whole.shards;
        if let count @ 1.. = shards as usize - self.names.len() {
            let first = (1..=shards).filter(|shard| !self.names.contains_key(shard)).take(MOST_MISSING_NAMED).collect();
            return Err(MergeError::Missing { first, count, shards });
        }
        Ok(whole.into_results())
    }
}
