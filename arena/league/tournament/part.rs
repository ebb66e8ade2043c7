//! The results of one shard: their file format, and joining them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{MAX_PLAYERS, Results, Shard, Terms};
use crate::league::Record;
use crate::league::stored::{JsonFormat, at_most};
use crate::text::{listed, printable, shortened};

/// Room for one shard that holds all the pairs of the largest tournament.
pub(crate) const MAX_PART_BYTES: usize = 512 << 20;

const FORMAT: JsonFormat =
    JsonFormat { name: "corelife-shard", version: 1, what: "the output of `corelife tournament --shard`" };
const MAX_PAIRS: usize = MAX_PLAYERS * (MAX_PLAYERS - 1) / 2;
/// Enough to submit every failed job of a large array again.
const MOST_MISSING_NAMED: usize = 200;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    format: String,
    version: u64,
    shard: u32,
    shards: u32,
    terms: Terms,
    /// Two places in `terms.warriors`, and the first one's wins, ties and losses.
    #[serde(deserialize_with = "at_most::<MAX_PAIRS, _, _>")]
    pairs: Vec<(usize, usize, u64, u64, u64)>,
}

impl Part {
    pub(super) fn new(terms: Terms, shard: Shard, records: Vec<Record>) -> Self {
        let pairs = shard.pairs(terms.warriors.len()).zip(records);
        let pairs = pairs.map(|([a, b], Record { wins, ties, losses })| (a, b, wins, ties, losses)).collect();
        Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            shard: shard.index,
            shards: shard.count,
            terms,
            pairs,
        }
    }

    /// Reads a shard file, and checks that it is whole.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(!bytes.trim_ascii().is_empty(), "it is empty; run its shard again");
        let mut part: Self = FORMAT.parse(bytes)?;
        part.check()?;
        for player in &mut part.terms.warriors {
            (player.name, player.file) =
                (printable(&shortened(&player.name, 80)), printable(&shortened(&player.file, 4096)));
        }
        Ok(part)
    }

    fn check(&self) -> Result<()> {
        let (players, rounds) = (self.terms.warriors.len(), self.terms.rounds);
        ensure!((1..=self.shards).contains(&self.shard), "it calls itself shard {} of {}", self.shard, self.shards);
        ensure!((2..=MAX_PLAYERS).contains(&players), "it has {players} warriors");
        ensure!((1..=u32::MAX.into()).contains(&rounds), "it has {rounds} rounds");
        let expected = Shard { index: self.shard, count: self.shards }.pairs(players);
        ensure!(
            self.pairs.iter().map(|&(a, b, ..)| [a, b]).eq(expected),
            "it does not hold the pairs of shard {}",
            self.name()
        );
        for &(a, b, wins, ties, losses) in &self.pairs {
            ensure!(
                wins.saturating_add(ties).saturating_add(losses) == rounds,
                "the results of pair [{a},{b}] do not add up to {rounds} rounds"
            );
        }
        Ok(())
    }

    fn name(&self) -> String {
        format!("{}/{}", self.shard, self.shards)
    }

    /// The first way in which another part is not of this one's tournament.
    fn mismatch(&self, other: &Self) -> Option<String> {
        let [own, others] = [self, other].map(|part| {
            let Terms { seed, rounds, settings, .. } = part.terms;
            let mut words =
                vec![format!("{} shards", part.shards), format!("--seed {seed}"), format!("--rounds {rounds}")];
            words.extend(settings.in_words());
            words.push(format!("{} warriors", part.terms.warriors.len()));
            words
        });
        if let Some((own, others)) = own.iter().zip(&others).find(|(own, others)| own != others) {
            return Some(format!("it has {others}, not {own}"));
        }
        self.terms.warriors.iter().zip(&other.terms.warriors).find_map(|(own, others)| match own.name == others.name {
            false => Some(format!("it has `{}` in place of `{}`", others.name, own.name)),
            true => (own.fingerprint != others.fingerprint).then(|| format!("its `{}` is another program", own.name)),
        })
    }
}

/// Joins the parts of one tournament, each with the name of its file, in any order.
pub(crate) fn merge(parts: impl IntoIterator<Item = Result<(String, Part)>>) -> Result<Results> {
    let mut parts = parts.into_iter();
    let (first_file, mut whole) = parts.next().context("there is no part to merge")??;
    let mut files = BTreeMap::from([(whole.shard, first_file.clone())]);
    for part in parts {
        let (file, part) = part?;
        if let Some(difference) = whole.mismatch(&part) {
            bail!("{file} is not of the same tournament as {first_file}: {difference}");
        }
        if let Some(earlier) = files.insert(part.shard, file.clone()) {
            bail!("shard {} is repeated: it is in {earlier} and in {file}", part.name());
        }
        if part.shard == 1 {
            whole.terms = part.terms;
        }
        whole.pairs.extend(part.pairs);
    }
    let missing = whole.shards as usize - files.len();
    let absent = (1..=whole.shards).filter(|shard| !files.contains_key(shard)).take(MOST_MISSING_NAMED);
    let mut names: Vec<String> = absent.map(|shard| format!("{shard}/{}", whole.shards)).collect();
    if missing > names.len() {
        names.push(format!("{} more", missing - names.len()));
    }
    ensure!(
        missing == 0,
        "{} {} {} missing",
        if missing == 1 { "shard" } else { "shards" },
        listed(&names),
        if missing == 1 { "is" } else { "are" }
    );
    whole.pairs.sort_unstable_by_key(|&(a, b, ..)| (b, a));
    Ok(Results::new(
        whole.terms,
        whole.pairs.into_iter().map(|(_, _, wins, ties, losses)| Record { wins, ties, losses }).collect(),
    ))
}
