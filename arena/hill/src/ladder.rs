//! The rules of a hill: a lasting league of fixed size, where each newcomer fights all and the last is pushed off.

use std::collections::BTreeMap;

use corelife_league::Record;

use crate::history::Rematch;

/// A warrior's place in the order of arrival, from 1.
pub type Number = u32;

/// The warriors on a hill, and their results against each other. Nothing here fights or stores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder {
    places: u32,
    per_author: Option<u32>,
    members: BTreeMap<Number, Member>,
    /// By the later warrior and the earlier, from the side of the later.
    pairs: BTreeMap<(Number, Number), Record>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Member {
    author: Option<String>,
    /// Against all the others, kept up to date so that ranking need not visit every pair.
    total: Record,
}

/// Where a challenger came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placing {
    /// From 1. If it did not get on, this is its rank while it was counted in.
    pub rank: u32,
    /// Its score at that rank.
    pub score: f64,
    /// The one that had to leave, which may be the challenger.
    pub pushed_off: Option<Number>,
    /// Whether that one left because its author had too many places.
    pub author_limit: bool,
}

impl Ladder {
    /// An empty hill, on which one author may hold `per_author` of the `places`.
    pub fn new(places: u32, per_author: Option<u32>) -> Self {
        Self { places, per_author, members: BTreeMap::new(), pairs: BTreeMap::new() }
    }

    /// Sets how many places one author may hold, for the challenges from now on.
    pub fn set_per_author(&mut self, per_author: Option<u32>) {
        self.per_author = per_author;
    }

    /// Those on the hill, oldest first.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Number> + '_ {
        self.members.keys().copied()
    }

    /// Each pair once, as the later warrior, the earlier, and the result from the side of the later.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (Number, Number, Record)> + '_ {
        self.pairs.iter().map(|(&(later, earlier), &record)| (later, earlier, record))
    }

    /// The result of a pair, from the side of `one`.
    pub fn between(&self, one: Number, other: Number) -> Option<Record> {
        self.pairs.get(&(one, other)).copied().or_else(|| Some(self.pairs.get(&(other, one))?.reversed()))
    }

    /// Each one's results against the rest, best first. Of two with equal scores, the older is ahead.
    pub fn ranking(&self) -> Vec<(Number, Record)> {
        self.ranking_without(None)
    }

    /// Those on the hill, best first.
    pub fn order(&self) -> Vec<Number> {
        self.ranking().into_iter().map(|(number, _)| number).collect()
    }

    /// A member's rank, from 1, and its score.
    pub fn place_of(&self, number: Number) -> Option<(u32, f64)> {
        place_in(self.ranking(), number)
    }

    /// The points that were won from `absent` do not count.
    fn ranking_without(&self, absent: Option<Number>) -> Vec<(Number, Record)> {
        let present = self.members.iter().filter(|&(&number, _)| Some(number) != absent);
        let total = |(&number, member): (&Number, &Member)| {
            let lost = absent.and_then(|absent| self.between(number, absent)).unwrap_or_default();
            let Record { wins, ties, losses } = member.total;
            (number, Record { wins: wins - lost.wins, ties: ties - lost.ties, losses: losses - lost.losses })
        };
        let mut ranking: Vec<_> = present.map(total).collect();
        // In melees, some pairs meet more often than others, so points alone would not do.
        ranking.sort_by(|(one, own), (other, theirs)| theirs.score().total_cmp(&own.score()).then(one.cmp(other)));
        ranking
    }

    /// Adds the newest warrior, with its results against members, and pushes nobody off.
    pub fn insert(&mut self, number: Number, author: Option<&str>, results: &[(Number, Record)]) {
        let mut total = Record::default();
        for &(defender, record) in results {
            if let Some(member) = self.members.get_mut(&defender) {
                member.total += record.reversed();
                total += record;
                self.pairs.insert((number, defender), record);
            }
        }
        self.members.insert(number, Member { author: author.map(String::from), total });
    }

    /// Puts newer results in the place of those of pairs that are on the hill.
    pub fn update(&mut self, rematches: &[Rematch]) {
        if rematches.is_empty() {
            return;
        }
        for rematch in rematches {
            self.pairs.entry((rematch.number, rematch.against)).and_modify(|record| *record = rematch.tally.into());
        }
        self.members.values_mut().for_each(|member| member.total = Record::default());
        for (&(later, earlier), &record) in &self.pairs {
            self.members.entry(later).and_modify(|member| member.total += record);
            self.members.entry(earlier).and_modify(|member| member.total += record.reversed());
        }
    }

    /// Takes a warrior off. The points that were won from it leave with it.
    pub fn remove(&mut self, number: Number) {
        for (other, total) in self.ranking_without(Some(number)) {
            self.members.entry(other).and_modify(|member| member.total = total);
            self.pairs.remove(&(other.max(number), other.min(number)));
        }
        self.members.remove(&number);
    }

    /// Where a challenger that has just been inserted comes. If its author now holds too many places, the lowest of
    /// that author's warriors must leave. Otherwise the last of all must, if the hill is over full.
    pub fn place(&self, challenger: Number) -> Placing {
        let order = self.order();
        let author = &self.members[&challenger].author;
        let own: Vec<_> = order.iter().filter(|member| self.members[member].author == *author).collect();
        let is_over_limit = author.is_some() && self.per_author.is_some_and(|limit| own.len() > limit as usize);
        let one_too_many = own.last().copied().filter(|_| is_over_limit);
        let pushed_off = one_too_many.or(order.get(self.places as usize)).copied();
        let ranking = self.ranking_without(pushed_off.filter(|&loser| loser != challenger));
        let (rank, score) = place_in(ranking, challenger).expect("it is a member");
        Placing { rank, score, pushed_off, author_limit: one_too_many.is_some() }
    }

    /// Inserts a challenger, places it, and removes the one that must leave.
    pub fn challenge(&mut self, number: Number, author: Option<&str>, results: &[(Number, Record)]) -> Placing {
        self.insert(number, author, results);
        let placing = self.place(number);
        placing.pushed_off.into_iter().for_each(|loser| self.remove(loser));
        placing
    }
}

fn place_in(ranking: Vec<(Number, Record)>, number: Number) -> Option<(u32, f64)> {
    (1..).zip(ranking).find(|(_, entry)| entry.0 == number).map(|(rank, (_, total))| (rank, total.score()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The challenger wins this many of 10 rounds against each member, oldest first, and loses the rest.
    fn challenge(ladder: &mut Ladder, number: Number, author: Option<&str>, wins: &[u64]) -> Placing {
        assert_eq!(ladder.members().len(), wins.len());
        let records = wins.iter().map(|&wins| Record { wins, ties: 0, losses: 10 - wins });
        let results: Vec<_> = ladder.members().zip(records).collect();
        ladder.challenge(number, author, &results)
    }

    #[test]
    fn the_last_is_chosen_with_the_challenger_and_the_rest_are_ranked_without_it() {
        let mut ladder = Ladder::new(2, None);
        challenge(&mut ladder, 1, None, &[]);
        challenge(&mut ladder, 2, None, &[5]);
        assert_eq!(ladder.order(), [1, 2], "a tie goes to the older");
        // Counted in, 3 leads with 14 wins to 11. But 10 of them are against 2, which leaves.
        let placing = challenge(&mut ladder, 3, None, &[4, 10]);
        assert_eq!(placing, Placing { rank: 2, score: 120.0, pushed_off: Some(2), author_limit: false });
        assert_eq!(ladder.ranking()[0], (1, Record { wins: 6, ties: 0, losses: 4 }));

        let before = ladder.clone();
        let placing = challenge(&mut ladder, 4, None, &[1, 2]);
        assert_eq!(placing, Placing { rank: 3, score: 45.0, pushed_off: Some(4), author_limit: false });
        assert_eq!(ladder, before);
    }

    #[test]
    fn an_author_at_the_limit_displaces_only_their_own() {
        let mut ladder = Ladder::new(4, Some(2));
        challenge(&mut ladder, 1, None, &[]);
        challenge(&mut ladder, 2, None, &[10]);
        challenge(&mut ladder, 3, Some("ann"), &[10, 10]);
        challenge(&mut ladder, 4, Some("ann"), &[10, 10, 10]);
        let better = challenge(&mut ladder, 5, Some("ann"), &[10, 10, 10, 0]);
        assert_eq!((better.rank, better.pushed_off, better.author_limit), (2, Some(3), true));
        let worse = challenge(&mut ladder, 6, Some("ann"), &[10, 10, 0, 0]);
        assert_eq!((worse.rank, worse.pushed_off, worse.author_limit), (3, Some(6), true));
        let unsigned = challenge(&mut ladder, 7, None, &[10, 10, 10, 10]);
        assert_eq!((unsigned.pushed_off, unsigned.author_limit), (Some(1), false));
        assert_eq!(ladder.order(), [7, 4, 5, 2]);
    }

    #[test]
    fn an_author_above_a_new_limit_loses_their_lowest_and_gains_no_place() {
        let mut ladder = Ladder::new(9, None);
        challenge(&mut ladder, 1, Some("ann"), &[]);
        challenge(&mut ladder, 2, Some("ann"), &[10]);
        challenge(&mut ladder, 3, Some("ann"), &[10, 10]);
        ladder.set_per_author(Some(1));
        challenge(&mut ladder, 4, Some("ann"), &[10, 10, 10]);
        assert_eq!(ladder.order(), [4, 3, 2]);
    }
}
