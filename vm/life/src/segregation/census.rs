//! Totals over agents.

use super::square::FULL_LIKENESS;

/// How one group stands, or the whole town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) agents: u32,
    pub(super) unhappy: u32,
    pub(super) likeness_sum: u64,
}

impl Census {
    /// How many agents there are.
    pub fn agents(self) -> u32 {
        self.agents
    }

    /// How many of them are unhappy.
    pub fn unhappy_agents(self) -> u32 {
        self.unhappy
    }

    /// The fraction of them that is unhappy.
    pub fn unhappy(self) -> f64 {
        f64::from(self.unhappy) / f64::from(self.agents)
    }

    /// The mean of their likenesses.
    pub fn likeness(self) -> f64 {
        self.likeness_sum as f64 / (f64::from(self.agents) * f64::from(FULL_LIKENESS))
    }
}
