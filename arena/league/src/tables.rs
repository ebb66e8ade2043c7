//! Who sits with whom in each round. The tables of a melee are drawn from the round's seed, so they never change.

use crate::search::Chance;

/// The tables of one round, each of which is some entrants in the order of loading.
#[derive(Clone, Debug)]
pub(crate) enum Tables {
    /// The same in every round: the entrant in each seat of each table.
    Listed { seats: usize, entrants: Vec<u32> },
    /// The entrants stand in a ring, in a new order for each round. A *pattern* is some places in that ring, and each
    /// turn of each pattern round it is a table. So all entrants fight equally often, and take each seat equally often.
    /// It has every `step`th of those tables, from the `first`.
    AllMeetAll { entrants: usize, patterns: Vec<Vec<usize>>, first: usize, step: usize },
    /// The opponents stand in such a ring. Each of the first `warriors` entrants sits with each run of neighbours in it,
    /// so it meets every opponent equally often. All the warriors get the same tables and seats.
    AgainstField { seats: usize, warriors: usize, opponents: Vec<usize> },
}

impl Tables {
    /// Every pair meets at least once in a round. There must be at least as many entrants as seats.
    pub fn all_meet_all(entrants: usize, seats: usize, first: usize, step: usize) -> Self {
        let distance = |a: usize, b: usize| a.abs_diff(b).min(entrants - a.abs_diff(b));
        // How many times the patterns have two places that are so far apart.
        let mut uses = vec![0; entrants / 2 + 1];
        let mut patterns = Vec::new();
        while let Some(unused) = (1..uses.len()).find(|&apart| uses[apart] == 0) {
            let mut pattern = vec![0, unused];
            uses[unused] += 1;
            while pattern.len() < seats {
                let repeats = |&place: &usize| pattern.iter().map(|&other| uses[distance(place, other)]).sum::<usize>();
                let free = (0..entrants).filter(|place| !pattern.contains(place));
                let place = free.min_by_key(repeats).expect("there are enough entrants");
                pattern.iter().for_each(|&other| uses[distance(place, other)] += 1);
                pattern.push(place);
            }
            patterns.push(pattern);
        }
        Self::AllMeetAll { entrants, patterns, first, step }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Listed { seats, entrants } => entrants.len().checked_div(*seats).unwrap_or(0),
            Self::AllMeetAll { entrants, patterns, first, step } => {
                (*first..entrants * patterns.len()).step_by(*step).len()
            }
            Self::AgainstField { warriors, opponents, .. } => warriors * opponents.len(),
        }
    }

    /// The entrants at one table, in the round that has this seed.
    pub fn entrants_at(&self, table: usize, seed: u64) -> Vec<usize> {
        let mut chance = Chance::keyed(&[seed]);
        match self {
            Self::Listed { seats, entrants } => {
                entrants[table * seats..][..*seats].iter().map(|&it| it as usize).collect()
            }
            Self::AllMeetAll { entrants, patterns, first, step } => {
                let mut ring = Vec::from_iter(0..*entrants);
                chance.shuffle(&mut ring);
                let table = first + table * step;
                patterns[table / entrants].iter().map(|place| ring[(table + place) % entrants]).collect()
            }
            Self::AgainstField { seats, opponents, .. } => {
                let mut ring = opponents.clone();
                chance.shuffle(&mut ring);
                let turn = table % ring.len();
                let mut seated = Vec::from_iter(ring.into_iter().cycle().skip(turn).take(seats - 1));
                seated.insert((turn + chance.below(*seats)) % seats, table / opponents.len());
                seated
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_meet_in_every_round_and_about_equally_often_in_the_end() {
        for (entrants, seats) in [(3, 3), (4, 3), (5, 4), (8, 8), (9, 8), (20, 4), (23, 6), (60, 8)] {
            let tables = Tables::all_meet_all(entrants, seats, 0, 1);
            let mut meetings = vec![vec![0_u64; entrants]; entrants];
            let mut in_first_seat = vec![0; entrants];
            for round in 0..100 {
                let before = meetings.clone();
                for table in (0..tables.count()).map(|table| tables.entrants_at(table, round)) {
                    table.iter().for_each(|&own| table.iter().for_each(|&other| meetings[own][other] += 1));
                    in_first_seat[table[0]] += 1;
                }
                assert!(meetings.concat().iter().zip(before.concat()).all(|(&now, before)| now > before));
            }
            let pairs = Vec::from_iter((1..entrants).flat_map(|own| meetings[own][..own].to_vec()));
            let [fewest, most] = [pairs.iter().min(), pairs.iter().max()].map(|count| *count.unwrap());
            assert!(most * 10 <= fewest * 14, "{entrants} in melees of {seats}: {fewest} to {most}");
            assert!((0..entrants).all(|own| meetings[own][own] == (seats * in_first_seat[0]) as u64));
            assert!(in_first_seat.iter().all(|&count| count == in_first_seat[0]));
        }
    }

    #[test]
    fn a_seed_gives_the_same_tables_for_ever() {
        let all = Tables::all_meet_all(7, 4, 0, 1);
        let field = Tables::AgainstField { seats: 3, warriors: 2, opponents: vec![4, 5, 6] };
        assert_eq!(
            [all.entrants_at(0, 1), all.entrants_at(6, 2), field.entrants_at(4, 1)],
            [vec![6, 1, 3, 4], vec![2, 5, 3, 1], vec![6, 1, 5]]
        );
    }
}
