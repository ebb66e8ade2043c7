//! The colour of a live cell on a battlefield. `corelife-vm` runs that Life, and exports this same type.

/// Whose a live cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Nobody's.
    Wild,
    /// That of the warrior with this number.
    Warrior(usize),
}
