//! Which squares the running thread can change.

use crate::torus::Pair;
use crate::{Settings, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    limit: Option<u16>,
    size: Size,
}

impl Reach {
    pub fn of(settings: &Settings) -> Self {
        Self { limit: settings.limited_reach(), size: settings.size }
    }

    pub fn is_limited(self) -> bool {
        self.limit.is_some()
    }

    /// Whether a thread on `from` can change `to`.
    #[inline(always)]
    pub fn covers(self, from: Pair, to: Pair) -> bool {
        self.limit.is_none_or(|limit| !self.size.apart(from.point(), to.point(), limit + 1))
    }
}
