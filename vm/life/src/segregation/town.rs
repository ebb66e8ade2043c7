//! The model. A move costs the same on any grid, however few moves are left.
//!
//! Drawing an unhappy agent and an empty square until they suit makes every suitable pair equally likely. So does
//! drawing among the suitable pairs alone, and for that each group keeps lists of its unhappy agents and of the empty
//! squares that suit it. The draws and the order of these lists decide what a seed means, so they must not change.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::square::{EMPTY, FULL_LIKENESS, Neighbours, Square, WALL};
use super::{Census, MOST_GROUPS, Relocation, Settings, SettingsError};

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Nobody is unhappy.
    Settled,
    /// No unhappy agent has an empty square that it may move to.
    Stuck,
    /// Somebody could still move, but the move limit is reached.
    MoveLimit,
}

impl Stop {
    /// One word, for programs: `settled`, `stuck` or `limit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Stuck => "stuck",
            Self::MoveLimit => "limit",
        }
    }

    /// A sentence without its full stop, for people.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Settled => "Nobody is unhappy",
            Self::Stuck => "Nobody can move",
            Self::MoveLimit => "The move limit is reached",
        }
    }
}

/// Whoever lives on a square.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// The index of its group.
    pub group: usize,
    /// The fraction of its neighbours that are of its group, or 0 if it has none.
    pub likeness: f64,
    /// Whether that reaches the threshold.
    pub happy: bool,
}

#[derive(Clone, Default)]
struct Group {
    agents: u32,
    /// The least likeness that is happy.
    wanted: u32,
    likeness_sum: u64,
    /// The squares of its unhappy agents.
    unhappy: Vec<u32>,
    /// The empty squares whose present neighbours would make it happy. A mover may be one of those neighbours.
    suitable: Vec<u32>,
    /// By an empty square's number, its place in `suitable` if it is there.
    suitable_slots: Vec<u32>,
}

impl Group {
    fn possible_moves(&self) -> u64 {
        self.unhappy.len() as u64 * self.suitable.len() as u64
    }
}

/// A grid of agents, part of the way through a run.
#[derive(Clone)]
pub struct Town {
    /// Rows of squares, with a wall all round.
    squares: Vec<Square>,
    stride: usize,
    groups: Vec<Group>,
    is_torus: bool,
    relocation: Relocation,
    /// The empty squares, by their numbers.
    empties: Vec<u32>,
    /// Under [`Relocation::Random`], the squares of those who have yet to move in this round.
    round: Vec<u32>,
    dice: SplitMix64,
    moves: u64,
    move_limit: u64,
    examined: u64,
}

impl std::fmt::Debug for Town {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Town").field("moves", &self.moves).field("census", &self.census()).finish_non_exhaustive()
    }
}

fn below(dice: &mut SplitMix64, bound: usize) -> usize {
    below_u64(dice, bound as u64) as usize
}

fn below_u64(dice: &mut SplitMix64, bound: u64) -> u64 {
    ((u128::from(dice.next_u64()) * u128::from(bound)) >> 64) as u64
}

impl Town {
    /// Scatters the agents. The same settings and seed give the same run, on any machine and in any version.
    pub fn new(settings: &Settings, seed: u64) -> Result<Self, SettingsError> {
        let sizes = settings.group_sizes()?;
        let mut dice = SplitMix64::from_seed(seed.to_le_bytes());
        if let Some(layout) = &settings.layout {
            return Ok(Self::with_squares(settings, &layout.kinds, dice));
        }
        let mut kinds = Vec::with_capacity(settings.squares() as usize);
        (0..).zip(&sizes).for_each(|(group, &size)| kinds.resize(kinds.len() + size as usize, group));
        kinds.resize(settings.squares() as usize, EMPTY as u8);
        for last in (1..kinds.len()).rev() {
            kinds.swap(last, below(&mut dice, last + 1));
        }
        Ok(Self::with_squares(settings, &kinds, dice))
    }

    /// A town with these kinds of square, in reading order.
    pub(super) fn with_squares(settings: &Settings, kinds: &[u8], dice: SplitMix64) -> Self {
        let width = usize::from(settings.width);
        let height = usize::from(settings.height);
        let stride = width + 2;
        let empties = kinds.iter().filter(|&&kind| usize::from(kind) == EMPTY).count();
        let group = |index: usize| Group {
            wanted: settings.threshold_of(index).of_rounded_up(FULL_LIKENESS),
            suitable_slots: vec![0; empties],
            ..Group::default()
        };
        let mut town = Self {
            squares: vec![Square::new(WALL); stride * (height + 2)],
            stride,
            groups: (0..settings.shares.len()).map(group).collect(),
            is_torus: settings.is_torus,
            relocation: settings.relocation,
            empties: vec![0; empties],
            round: Vec::new(),
            dice,
            moves: 0,
            move_limit: settings.most_moves(),
            examined: 0,
        };
        for (row, kinds) in town.squares.chunks_mut(stride).skip(1).zip(kinds.chunks(width)) {
            row[1..].iter_mut().zip(kinds).for_each(|(square, &kind)| *square = Square::new(kind.into()));
        }
        let mut next_number = 0;
        for row in (1..=height).map(|y| y * stride) {
            let column = |town: &Self, at: usize| {
                let one = |at: usize| Neighbours::one(town.squares[at].kind());
                one(at - stride).plus(one(at)).plus(one(at + stride))
            };
            let mut left = Neighbours::default();
            let mut middle = column(&town, row + 1);
            for at in row + 1..=row + width {
                let kind = town.squares[at].kind();
                let right = column(&town, at + 1);
                town.squares[at].neighbours = if town.is_torus {
                    let around = town.around(at).map(|other| Neighbours::one(town.squares[other].kind()));
                    around.into_iter().fold(Neighbours::default(), Neighbours::plus)
                } else {
                    left.plus(middle).plus(right).plus(Neighbours::one(kind).negated())
                };
                left = middle;
                middle = right;
                if kind == EMPTY {
                    town.open(at, next_number);
                    next_number += 1;
                } else {
                    town.groups[kind].agents += 1;
                    town.house(at, kind);
                }
            }
        }
        town
    }

    /// The moves made so far.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How many times an agent's likeness has been worked out and compared with the threshold: once for everybody at
    /// the start, and at each move once for the mover and for each neighbour of the squares that it left and took.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// The agent on a square. There is none outside the grid.
    pub fn agent(&self, x: u16, y: u16) -> Option<Agent> {
        let column = usize::from(x) + 1;
        let row = usize::from(y) + 1;
        let square = self.squares.get(row * self.stride + column).filter(|_| column < self.stride)?;
        let group = Some(square.kind()).filter(|&kind| kind < MOST_GROUPS)?;
        let likeness = square.neighbours.likeness(group);
        let happy = self.suits(*square, group);
        Some(Agent { group, likeness: f64::from(likeness) / f64::from(FULL_LIKENESS), happy })
    }

    /// How each group stands.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Census> {
        self.groups.iter().map(|group| Census {
            agents: group.agents,
            unhappy: group.unhappy.len() as u32,
            likeness_sum: group.likeness_sum,
        })
    }

    /// How the whole town stands.
    pub fn census(&self) -> Census {
        Census {
            agents: self.groups().map(Census::agents).sum(),
            unhappy: self.groups().map(Census::unhappy_agents).sum(),
            likeness_sum: self.groups().map(|group| group.likeness_sum).sum(),
        }
    }

    /// Why no further move will be made, if none will.
    pub fn stop(&self) -> Option<Stop> {
        let can_move = |group: &Group| match self.relocation {
            Relocation::Happy => group.possible_moves() > 0,
            Relocation::Random => !group.unhappy.is_empty() && !self.empties.is_empty(),
        };
        if self.groups.iter().any(can_move) {
            (self.moves >= self.move_limit).then_some(Stop::MoveLimit)
        } else if self.groups.iter().all(|group| group.unhappy.is_empty()) {
            Some(Stop::Settled)
        } else {
            Some(Stop::Stuck)
        }
    }

    /// Makes so many moves, or fewer if the run stops.
    pub fn advance(&mut self, moves: u64) -> Option<Stop> {
        let goal = self.moves.saturating_add(moves);
        loop {
            let stop = self.stop();
            if stop.is_some() || self.moves == goal {
                return stop;
            }
            let (group, from, to) = match self.relocation {
                Relocation::Happy => self.choose_suitable(),
                Relocation::Random => self.choose_any(),
            };
            self.relocate(group, from, to);
        }
    }

    /// Runs to the end.
    pub fn run(&mut self) -> Stop {
        self.advance(u64::MAX).expect("the move limit is no more than this")
    }

    /// A group, an agent's square and an empty one, with every possible move equally likely. There must be one.
    fn choose_suitable(&mut self) -> (usize, usize, usize) {
        let total = self.groups.iter().map(Group::possible_moves).sum();
        let ticket = below_u64(&mut self.dice, total);
        let mut passed = 0;
        let mut group = 0;
        for candidate in &self.groups {
            passed += candidate.possible_moves();
            group += usize::from(passed <= ticket);
        }
        let Group { unhappy, suitable, .. } = &self.groups[group];
        let [from, to] = [unhappy, suitable].map(|list| list[below(&mut self.dice, list.len())] as usize);
        (group, from, to)
    }

    /// The group and the square of the next mover in the round, and any empty square. Somebody must be unhappy.
    fn choose_any(&mut self) -> (usize, usize, usize) {
        if self.round.is_empty() {
            self.round.extend(self.groups.iter().flat_map(|group| &group.unhappy));
        }
        let turn = below(&mut self.dice, self.round.len());
        let from = self.round.swap_remove(turn) as usize;
        let to = self.empties[below(&mut self.dice, self.empties.len())] as usize;
        (self.squares[from].kind(), from, to)
    }

    /// Whether an agent of this group is happy on a square, or would be.
    #[inline]
    fn suits(&self, square: Square, group: usize) -> bool {
        square.neighbours.likeness(group) >= self.groups[group].wanted
    }

    /// The eight squares round one, in reading order. Past an edge they are walls, unless the town is a torus.
    #[inline]
    fn around(&self, centre: usize) -> [usize; 8] {
        let stride = self.stride;
        if !self.is_torus {
            let above = centre - stride;
            let under = centre + stride;
            return [above - 1, above, above + 1, centre - 1, centre + 1, under - 1, under, under + 1];
        }
        let beside = |n: usize, last: usize| [if n == 1 { last } else { n - 1 }, n, if n == last { 1 } else { n + 1 }];
        let columns = beside(centre % stride, stride - 2);
        let rows = beside(centre / stride, self.squares.len() / stride - 2);
        [0, 1, 2, 3, 5, 6, 7, 8].map(|place| rows[place / 3] * stride + columns[place % 3])
    }

    fn relocate(&mut self, group: usize, from: usize, to: usize) {
        let target = self.squares[to];
        for invited in 0..self.groups.len() {
            if self.suits(target, invited) {
                self.withdraw_invitation(to, invited);
            }
        }
        // It is nobody's until the mover arrives, and its number is free for the square that the mover leaves.
        self.squares[to].set(WALL, 0);
        self.groups[group].likeness_sum -= u64::from(self.squares[from].neighbours.likeness(group));
        // Earlier moves of a round may have made it happy.
        if !self.suits(self.squares[from], group) {
            self.unlist_unhappy(from, group);
        }
        self.open(from, target.slot());
        self.tell_neighbours(from, Neighbours::one(group).negated());
        self.house(to, group);
        self.tell_neighbours(to, Neighbours::one(group));
        self.moves += 1;
    }

    #[inline]
    fn house(&mut self, at: usize, group: usize) {
        let likeness = self.squares[at].neighbours.likeness(group);
        self.squares[at].set(group, 0);
        self.groups[group].likeness_sum += u64::from(likeness);
        self.examined += 1;
        if likeness < self.groups[group].wanted {
            self.list_unhappy(at, group);
        }
    }

    fn open(&mut self, at: usize, number: usize) {
        self.squares[at].set(EMPTY, number);
        self.empties[number] = at as u32;
        for group in 0..self.groups.len() {
            if self.suits(self.squares[at], group) {
                self.invite(at, group);
            }
        }
    }

    fn tell_neighbours(&mut self, centre: usize, change: Neighbours) {
        for at in self.around(centre) {
            let square = &mut self.squares[at];
            let kind = square.kind();
            let before = square.neighbours;
            let after = square.neighbours.plus(change);
            square.neighbours = after;
            if let Some(group) = self.groups.get_mut(kind) {
                let wanted = group.wanted;
                let old = before.likeness(kind);
                let new = after.likeness(kind);
                group.likeness_sum = group.likeness_sum + u64::from(new) - u64::from(old);
                self.examined += 1;
                if (old < wanted) != (new < wanted) {
                    if new < wanted { self.list_unhappy(at, kind) } else { self.unlist_unhappy(at, kind) }
                }
            } else if kind == EMPTY {
                for group in 0..self.groups.len() {
                    let wanted = self.groups[group].wanted;
                    let invites = after.likeness(group) >= wanted;
                    if invites != (before.likeness(group) >= wanted) {
                        if invites { self.invite(at, group) } else { self.withdraw_invitation(at, group) }
                    }
                }
            }
        }
    }

    fn list_unhappy(&mut self, at: usize, group: usize) {
        let unhappy = &mut self.groups[group].unhappy;
        self.squares[at].set(group, unhappy.len());
        unhappy.push(at as u32);
    }

    fn unlist_unhappy(&mut self, at: usize, group: usize) {
        let unhappy = &mut self.groups[group].unhappy;
        let slot = self.squares[at].slot();
        unhappy.swap_remove(slot);
        if let Some(&moved) = unhappy.get(slot) {
            self.squares[moved as usize].set(group, slot);
        }
    }

    fn invite(&mut self, at: usize, group: usize) {
        let Group { suitable, suitable_slots, .. } = &mut self.groups[group];
        suitable_slots[self.squares[at].slot()] = suitable.len() as u32;
        suitable.push(at as u32);
    }

    fn withdraw_invitation(&mut self, at: usize, group: usize) {
        let Group { suitable, suitable_slots, .. } = &mut self.groups[group];
        let slot = suitable_slots[self.squares[at].slot()];
        suitable.swap_remove(slot as usize);
        if let Some(&moved) = suitable.get(slot as usize) {
            suitable_slots[self.squares[moved as usize].slot()] = slot;
        }
    }
}
