//! Frank Connell's method (1989): keep each cell's count of neighbours, and look only where something changed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Engine, EngineKind};
use crate::{Bounds, Cells, LifeError, Rule, Space};

type Place = (i64, i64);

/// What a site costs in a half-full table, with its share of the lists.
const BYTES_PER_SITE: usize = 96;

/// A cell that is alive or has a live neighbour.
#[derive(Clone, Copy, Default)]
struct Site {
    /// The generation of its birth, counted from the start.
    born: u64,
    neighbours: u8,
    alive: bool,
    /// Whether it is on the check list.
    listed: bool,
}

pub(super) struct ChangeList {
    rule: Rule,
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
    pub fn new(cells: &Cells, rule: Rule, space: Space, memory_limit: usize) -> Result<Self, LifeError> {
        let mut engine = Self {
            rule,
            space,
            memory_limit,
            sites: FxHashMap::default(),
            check_list: Vec::new(),
            changes: Vec::new(),
            generation: 0,
            population: 0,
        };
        engine.make_room(cells.population())?;
        for (x, y) in cells.iter() {
            engine.flip(space.wrap(x, y))?;
        }
        Ok(engine)
    }

    fn make_room(&self, sites: u128) -> Result<(), LifeError> {
        let fits = sites <= (self.memory_limit / BYTES_PER_SITE) as u128;
        fits.then_some(()).ok_or(LifeError::OutOfMemory { engine: EngineKind::ChangeList, limit: self.memory_limit })
    }

    /// Gives birth to a cell or kills it, and tells its neighbours.
    fn flip(&mut self, (x, y): Place) -> Result<(), LifeError> {
        if !Bounds::EVERYWHERE.contains(x, y) {
            return Err(LifeError::CoordinateOverflow);
        }
        let born = self.generation;
        let site = self.list((x, y));
        (site.alive, site.born) = (!site.alive, born);
        let change = if site.alive { 1 } else { -1 };
        self.population = self.population.wrapping_add_signed(change.into());
        for (east, south) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let neighbour = self.list(self.space.wrap(x + east, y + south));
            neighbour.neighbours = neighbour.neighbours.wrapping_add_signed(change);
        }
        self.make_room(self.sites.len() as u128)
    }

    fn list(&mut self, place: Place) -> &mut Site {
        let site = self.sites.entry(place).or_default();
        if !std::mem::replace(&mut site.listed, true) {
            self.check_list.push(place);
        }
        site
    }

    fn step(&mut self) -> Result<(), LifeError> {
        for place in self.check_list.drain(..) {
            let Entry::Occupied(mut entry) = self.sites.entry(place) else { continue };
            let site = entry.get_mut();
            site.listed = false;
            if self.rule.next(site.alive, site.neighbours) != site.alive {
                self.changes.push(place);
            } else if !site.alive && site.neighbours == 0 {
                entry.remove();
            }
        }
        self.generation = self.generation.saturating_add(1);
        while let Some(place) = self.changes.pop() {
            self.flip(place)?;
        }
        Ok(())
    }

    fn alive(&self) -> impl Iterator<Item = (Place, &Site)> {
        self.sites.iter().filter(|(_, site)| site.alive).map(|(&place, site)| (place, site))
    }
}

impl Engine for ChangeList {
    fn kind(&self) -> EngineKind {
        EngineKind::ChangeList
    }

    fn advance(&mut self, mut generations: u128) -> Result<(), LifeError> {
        while generations > 0 && !self.check_list.is_empty() {
            self.step()?;
            generations -= 1;
        }
        // With nothing to check, nothing will ever change.
        self.generation = self.generation.saturating_add(generations.try_into().unwrap_or(u64::MAX));
        Ok(())
    }

    fn population(&self) -> u128 {
        self.population
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        Ok(self.alive().map(|(place, _)| place).collect())
    }

    fn ages(&self) -> Option<Vec<(i64, i64, u64)>> {
        Some(self.alive().map(|((x, y), site)| (x, y, self.generation - site.born)).collect())
    }
}
