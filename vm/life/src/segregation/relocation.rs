//! The rules by which unhappy agents move.

/// Where an unhappy agent goes. Above a threshold of about 2/3, the two rules give opposite results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relocation {
    /// A random unhappy agent moves to a random empty square, but only to one where it would be happy.
    #[default]
    Happy,
    /// As in Mesa and NetLogo, the run goes in rounds. Those who are unhappy when a round starts move in random order,
    /// each to any empty square.
    Random,
}

impl Relocation {
    /// Every rule.
    pub const ALL: &'static [Self] = &[Self::Happy, Self::Random];

    /// One word, for programs: `happy` or `random`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Happy => "happy",
            Self::Random => "random",
        }
    }

    /// The rule with this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    /// A sentence without its full stop, for people.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Happy => "Agents move only where they would be happy",
            Self::Random => "Agents move to any empty square",
        }
    }
}
