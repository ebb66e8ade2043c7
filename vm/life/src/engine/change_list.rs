//! Frank Connell's method (1989): keep each cell's neighbours with it, and look only where something changed.

use rustc_hash::FxHashMap;

use super::interface::Engine;
use crate::rule::{CENTRE, Phases};
use crate::{Bounds, Cells, EngineKind, LifeError, Space};

type Place = (i64, i64);

/// What a site costs in a half-full table, with its share of the lists.
const BYTES_PER_SITE: usize = 96;

/// A cell that is alive or has a live neighbour.
#[derive(Clone, Copy, Default)]
struct Site {
    /// The generation of its birth, counted from the start.
    born: u64,
    /// It and its neighbours, as a rule takes them. Those across an edge are left out.
    block: u16,
    /// Whether it is on the check list.
    listed: bool,
}

impl Site {
    fn is_alive(&self) -> bool {
        self.block & CENTRE != 0
    }
}

/// Where each bit of the block round (x,y) lies.
fn block_places((x, y): Place) -> impl Iterator<Item = (i64, Place)> {
    (0..9).map(move |bit| (bit, (x + 1 - bit % 3, y + 1 - bit / 3)))
}

pub(super) struct ChangeList {
    phases: Phases,
    space: Space,
    memory_limit: usize,
    sites: FxHashMap<Place, Site>,
    /// The cells that may change in the next generation: those that just changed, and their neighbours.
    check_list: Vec<Place>,
    /// Connell's live list and die list, as one.
    changes: Vec<Place>,
    generation: u64,
    population: u128,
}

impl ChangeList {
    pub fn new(cells: &Cells, phases: Phases, space: Space, memory_limit: usize) -> Result<Self, LifeError> {
        let mut engine = Self {
            phases,
            space,
            memory_limit,
            sites: FxHashMap::default(),
            check_list: Vec::new(),
            changes: Vec::new(),
            generation: 0,
            population: 0,
        };
        engine.check_room(cells.population())?;
        for (x, y) in cells.iter() {
            engine.flip(space.wrap(x, y))?;
        }
        Ok(engine)
    }

    fn check_room(&self, sites: u128) -> Result<(), LifeError> {
        let fits = sites <= (self.memory_limit / BYTES_PER_SITE) as u128;
        fits.then_some(()).ok_or(LifeError::OutOfMemory { engine: EngineKind::ChangeList, limit: self.memory_limit })
    }

    /// Gives birth to a cell or kills it, and tells its neighbours.
    fn flip(&mut self, (x, y): Place) -> Result<(), LifeError> {
        if !Bounds::EVERYWHERE.contains(x, y) {
            return Err(LifeError::CoordinateOverflow);
        }
        for (bit, place) in block_places((x, y)) {
            if self.space.contains(place.0, place.1) {
                let born = self.generation;
                let site = self.list(place);
                // To a neighbour, this cell lies in the opposite direction.
                site.block ^= 1 << (8 - bit);
                if place == (x, y) {
                    site.born = born;
                    self.population = if site.is_alive() { self.population + 1 } else { self.population - 1 };
                }
            } else if let Some(across) = self.space.cell_at(place.0, place.1) {
                self.list(across);
            }
        }
        self.check_room(self.sites.len() as u128)
    }

    fn list(&mut self, place: Place) -> &mut Site {
        let site = self.sites.entry(place).or_default();
        if !std::mem::replace(&mut site.listed, true) {
            self.check_list.push(place);
        }
        site
    }

    /// The live cells of a block that lie across an edge. A twist turns them round, so they are looked up afresh.
    fn across_edges(&self, (x, y): Place) -> u16 {
        if self.space.contains(x - 1, y - 1) && self.space.contains(x + 1, y + 1) {
            return 0;
        }
        let is_alive =
            |(x, y)| self.space.cell_at(x, y).and_then(|cell| self.sites.get(&cell)).is_some_and(Site::is_alive);
        let outside = block_places((x, y)).filter(|&(_, (x, y))| !self.space.contains(x, y));
        outside.fold(0, |block, (bit, place)| block | u16::from(is_alive(place)) << bit)
    }

    fn step(&mut self) -> Result<(), LifeError> {
        let [rule, later_rule] = self.phases.0;
        let mut kept = 0;
        for index in 0..self.check_list.len() {
            let place = self.check_list[index];
            let across = self.across_edges(place);
            let Some(site) = self.sites.get_mut(&place) else { continue };
            let block = site.block | across;
            // What this phase of the rule leaves alone, the other may change.
            site.listed = later_rule.next(block) != site.is_alive();
            if site.listed {
                self.check_list[kept] = place;
                kept += 1;
            }
            if rule.next(block) != site.is_alive() {
                self.changes.push(place);
            } else if block == 0 {
                self.sites.remove(&place);
            }
        }
        self.check_list.truncate(kept);
        self.phases = self.phases.after(1);
        self.generation += 1;
        while let Some(place) = self.changes.pop() {
            self.flip(place)?;
        }
        Ok(())
    }

    fn alive(&self) -> impl Iterator<Item = (Place, &Site)> {
        self.sites.iter().filter(|(_, site)| site.is_alive()).map(|(&place, site)| (place, site))
    }
}

impl Engine for ChangeList {
    fn kind(&self) -> EngineKind {
        EngineKind::ChangeList
    }

    fn advance(&mut self, mut generations: u128) -> Result<(), LifeError> {
        // With nothing to check, nothing will ever change.
        while generations > 0 && !self.check_list.is_empty() {
            self.step()?;
            generations -= 1;
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        self.population
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        Ok(self.alive().map(|(place, _)| place).collect())
    }

    fn births(&self) -> Option<Vec<(i64, i64, u128)>> {
        Some(self.alive().map(|((x, y), site)| (x, y, site.born.into())).collect())
    }
}
