//! All that an instruction can read or change.

use crate::referee::Referee;
use crate::torus::Pair;
use crate::{Field, MAX_WARRIORS, Point};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub field: Field,
    pub referee: Box<Referee>,
    /// By warrior.
    pub origins: [Pair; MAX_WARRIORS],
    pub has_life: bool,
}

impl World {
    pub fn new(field: Field, referee: Referee, origins: &[Point], has_life: bool) -> Self {
        let origins = std::array::from_fn(|warrior| origins.get(warrior).map_or(Pair::ZERO, |&origin| origin.into()));
        Self { field, referee: referee.into(), origins, has_life }
    }
}
