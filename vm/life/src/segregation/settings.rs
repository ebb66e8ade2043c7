//! What decides a run, apart from its seed.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Fraction, Layout, MOST_GROUPS, Relocation};

const DEFAULT_MOVES_PER_SQUARE: u64 = 100;
/// How far from 1 the shares may add up to, so that they can be rounded to two places, as in 0.33,0.33,0.33.
const SHARE_SLACK: f64 = 0.0201;

/// The grid, its people and what they want.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Squares across.
    pub width: u16,
    /// Squares down.
    pub height: u16,
    /// The part of the grid left empty, to the nearest square.
    pub empty: Fraction,
    /// Each group's part of the agents. They must add up to 1, give or take 0.02.
    pub shares: Vec<Fraction>,
    /// The least likeness at which an agent is happy.
    pub threshold: Fraction,
    /// A threshold for each group, in place of `threshold`; or none.
    pub group_thresholds: Vec<Fraction>,
    /// Where an unhappy agent goes.
    pub relocation: Relocation,
    /// Whether opposite edges are joined. Each side must then be at least 3.
    pub is_torus: bool,
    /// Where everybody starts, if not at random. [`set_layout`](Self::set_layout) makes the rest agree with it.
    pub layout: Option<Layout>,
    /// The most moves in a run. `None` allows 100 for each square.
    pub move_limit: Option<u64>,
}

/// Why settings cannot make a town.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A side is not in [`Settings::SIDES`].
    #[error("each side must be from {} to {}, not {got}", Settings::SIDES.start(), Settings::SIDES.end(), got = .0)]
    Side(u16),
    /// The number of shares is not in [`Settings::GROUPS`].
    #[error("there must be shares for {} to {} groups, not {got}", Settings::GROUPS.start(), MOST_GROUPS, got = .0)]
    Groups(usize),
    /// The shares add up to this, rather than 1.
    #[error("the shares must add up to 1, not {0:.2}")]
    Shares(f64),
    /// The group with this index would have nobody in it.
    #[error("group {} would have no agents: give it a larger share, a larger grid or fewer empty squares", .0 + 1)]
    NoAgents(usize),
    /// There are so many thresholds for so many groups.
    #[error("there are {0} thresholds for {1} groups: give one for everybody, or one for each group")]
    Thresholds(usize, usize),
    /// On so narrow a torus, one square would be a neighbour on both sides.
    #[error("each side of a torus must be at least 3")]
    NarrowTorus,
    /// The layout has another size, or another number of groups.
    #[error("the layout does not have the size and the groups that the settings give")]
    LayoutDiffers,
}

impl Default for Settings {
    /// 40 × 40, a tenth empty, two equal groups and a threshold of 0.3.
    fn default() -> Self {
        let tenths = |count| Fraction::new(count, 10).expect("it is below 1");
        Self {
            width: 40,
            height: 40,
            empty: tenths(1),
            shares: Self::equal_shares(2),
            threshold: tenths(3),
            group_thresholds: Vec::new(),
            relocation: Relocation::default(),
            is_torus: false,
            layout: None,
            move_limit: None,
        }
    }
}

impl Settings {
    /// The widths and heights allowed.
    pub const SIDES: RangeInclusive<u64> = 2..=4096;
    /// The numbers of groups allowed.
    pub const GROUPS: RangeInclusive<u64> = 2..=MOST_GROUPS as u64;

    /// The shares of so many groups of one size.
    pub fn equal_shares(groups: usize) -> Vec<Fraction> {
        (0..groups).filter_map(|_| Fraction::new(1, groups as u64)).collect()
    }

    /// One threshold for everybody, or one for each group.
    pub fn thresholds(&self) -> &[Fraction] {
        if self.group_thresholds.is_empty() { std::slice::from_ref(&self.threshold) } else { &self.group_thresholds }
    }

    /// Takes one threshold for everybody, or one for each group.
    pub fn set_thresholds(&mut self, thresholds: &[Fraction]) {
        self.threshold = thresholds.first().copied().unwrap_or(self.threshold);
        self.group_thresholds = if thresholds.len() > 1 { thresholds.to_vec() } else { Vec::new() };
    }

    /// The threshold of the group with this index.
    pub fn threshold_of(&self, group: usize) -> Fraction {
        self.group_thresholds.get(group).copied().unwrap_or(self.threshold)
    }

    /// The threshold, unless the groups differ in it.
    pub fn common_threshold(&self) -> Option<Fraction> {
        let first = self.threshold_of(0);
        self.group_thresholds.iter().all(|&other| other == first).then_some(first)
    }

    /// Starts from a layout, and takes the size, the empty part and the shares from it.
    pub fn set_layout(&mut self, layout: Layout) {
        let part = |count: u32, whole: u32| Fraction::new(count.into(), whole.into()).expect("it is within the whole");
        let agents: u32 = layout.group_sizes.iter().sum();
        self.width = layout.width();
        self.height = layout.height();
        self.empty = part(self.squares() - agents, self.squares());
        self.shares = layout.group_sizes.iter().map(|&size| part(size, agents)).collect();
        self.layout = Some(layout);
    }

    pub(super) fn squares(&self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    pub(super) fn most_moves(&self) -> u64 {
        self.move_limit.unwrap_or(DEFAULT_MOVES_PER_SQUARE * u64::from(self.squares()))
    }

    /// The agents in each group. Those left over by rounding down go to the largest remainders, the first on a tie.
    pub fn group_sizes(&self) -> Result<Vec<u32>, SettingsError> {
        if let Some(side) = [self.width, self.height].into_iter().find(|&side| !Self::SIDES.contains(&side.into())) {
            return Err(SettingsError::Side(side));
        }
        if !Self::GROUPS.contains(&(self.shares.len() as u64)) {
            return Err(SettingsError::Groups(self.shares.len()));
        }
        if ![0, self.shares.len()].contains(&self.group_thresholds.len()) {
            return Err(SettingsError::Thresholds(self.group_thresholds.len(), self.shares.len()));
        }
        if self.is_torus && self.width.min(self.height) < 3 {
            return Err(SettingsError::NarrowTorus);
        }
        let Some(layout) = &self.layout else { return self.sizes_by_shares() };
        let agrees = (layout.width(), layout.height()) == (self.width, self.height)
            && layout.group_sizes.len() == self.shares.len();
        if agrees { Ok(layout.group_sizes.clone()) } else { Err(SettingsError::LayoutDiffers) }
    }

    fn sizes_by_shares(&self) -> Result<Vec<u32>, SettingsError> {
        let sum: f64 = self.shares.iter().map(|share| share.to_f64()).sum();
        if (sum - 1.0).abs() > SHARE_SLACK {
            return Err(SettingsError::Shares(sum));
        }
        let agents = self.squares() - self.empty.of_rounded(self.squares());
        let whole: u128 = self.shares.iter().map(|share| share.units()).sum();
        let claim = |group: usize| self.shares[group].units() * u128::from(agents);
        let groups = 0..self.shares.len();
        let mut sizes: Vec<u32> = groups.clone().map(|group| (claim(group) / whole) as u32).collect();
        let left_over = agents - sizes.iter().sum::<u32>();
        let place = |group: usize| (Reverse(claim(group) % whole), group);
        for (group, size) in sizes.iter_mut().enumerate() {
            let ahead = groups.clone().filter(|&other| place(other) < place(group)).count();
            *size += u32::from(ahead < left_over as usize);
        }
        sizes.iter().position(|&size| size == 0).map_or(Ok(sizes), |group| Err(SettingsError::NoAgents(group)))
    }
}
