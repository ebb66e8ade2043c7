//! Who fought one battle of a score.

use corelife_vm::MAX_WARRIORS;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A scored warrior and its opponents, in their seats. In JSON it is the place of each opponent in the list of those,
/// with `null` for the warrior.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    opponents: [u32; MAX_WARRIORS],
    seats: u8,
    seat: u8,
}

impl Table {
    /// `opponents` has `None` in the warrior's seat.
    pub(super) fn new(opponents: impl Iterator<Item = Option<usize>>) -> Self {
        let mut table = Self { opponents: [0; MAX_WARRIORS], seats: 0, seat: 0 };
        for opponent in opponents {
            match opponent {
                Some(opponent) => table.opponents[usize::from(table.seats)] = opponent as u32,
                None => table.seat = table.seats,
            }
            table.seats += 1;
        }
        table
    }

    /// The warrior's place in the order of loading.
    pub fn seat(self) -> usize {
        self.seat.into()
    }

    /// The warrior and its opponents, in the order of loading.
    pub fn line_up<'a, T>(self, warrior: &'a T, opponents: &'a [T]) -> Vec<&'a T> {
        self.opponents().map(|opponent| opponent.map_or(warrior, |opponent| &opponents[opponent])).collect()
    }

    pub(super) fn opponents(self) -> impl Iterator<Item = Option<usize>> {
        (0..self.seats).map(move |seat| (seat != self.seat).then(|| self.opponents[usize::from(seat)] as usize))
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.opponents())
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seats = Vec::<Option<usize>>::deserialize(deserializer)?;
        if seats.len() > MAX_WARRIORS || seats.iter().filter(|seat| seat.is_none()).count() != 1 {
            return Err(D::Error::custom(format_args!(
                "a table has up to {MAX_WARRIORS} seats, and one of them is null"
            )));
        }
        Ok(Self::new(seats.into_iter()))
    }
}
