//! Who is loaded first. The programs decide, so a result does not depend on how a pair is written.

use corelife_vm::Program;
use corelife_warriors::Entrant;
use sha2::{Digest, Sha256};

/// Identifies a program, whatever its source looked like. It is stored in shards, so it never changes.
pub fn fingerprint(program: &Program) -> String {
    let mut digest = Sha256::new_with_prefix(format!("start {}\n", program.start()));
    program.cells().for_each(|(at, cell)| digest.update(format!("{at} {cell}\n")));
    digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What decides a warrior's seat: its fingerprint, and between equal programs its name and then its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SeatKey {
    pub fingerprint: String,
    pub name: String,
    pub file: String,
}

impl SeatKey {
    pub fn of(entrant: &Entrant) -> Self {
        Self {
            fingerprint: fingerprint(&entrant.warrior.program),
            name: entrant.name().into(),
            file: entrant.origin.to_string(),
        }
    }

    pub fn of_program(program: &Program) -> Self {
        Self { fingerprint: fingerprint(program), ..Self::default() }
    }

    /// Its seat in a duel: 0 if it is loaded first, and otherwise 1.
    pub fn seat_against(&self, other: &Self) -> usize {
        usize::from(self > other)
    }
}

/// A pair in the order of loading, with its first in the given seat.
pub fn seated<T>(mut pair: [T; 2], seat: usize) -> [T; 2] {
    pair.rotate_left(seat);
    pair
}
