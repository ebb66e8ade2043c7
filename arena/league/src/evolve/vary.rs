//! Mutation and crossover: on instructions, on flow, and on rows, columns and blocks.

use std::collections::BTreeMap;

use corelife_vm::{Direction, Flow, Outer};

use super::breeder::Breeder;
use super::genome::{Action, Gene, Genome, Link, Place, SIDE};

type Mutation<W> = fn(&mut W);

impl Breeder<'_> {
    pub fn mutate(&mut self) {
        let mutations: &[(usize, Mutation<Self>)] = &[
            (8, Self::replace_instruction),
            (8, Self::add_habit),
            (6, Self::spread_instruction),
            (18, Self::recruit),
            (6, Self::turn_family),
            (6, Self::space_out_family),
            (22, Self::alter_instruction),
            (4, Self::swap_instructions),
            (3, Self::toggle_flow),
            (2, Self::weave_block),
            (5, Self::move_pointer),
            (7, Self::repeat_line),
            (7, Self::remove_line),
            (3, Self::grow_cell),
            (2, Self::add_limb),
            (1, Self::move_start),
        ];
        self.chance.weighted(mutations)(self);
    }

    /// Takes something from a mate, together with the pointers that it uses.
    pub fn cross(&mut self, mate: &Genome) {
        let code = mate.code();
        match self.chance.below(3) {
            0 => self.borrow_habit(mate, &code),
            1 => {
                let from = self.chance.pick(&code);
                let to = self.code_place();
                let block: Vec<_> = from.block(self.block_size()).filter(|&at| mate.is_code(at)).collect();
                let shift = if self.chance.percent(50) { Place::default() } else { to - from };
                self.graft(mate, &block, shift);
            }
            _ => {
                let shift = Place::new(0, self.genome.extent().y);
                self.graft(mate, &code, shift);
                self.also_start(mate.start + shift);
            }
        }
    }

    /// Copies a mate's cells. Where they cover code they take its flow, so that its loops stay whole.
    fn graft(&mut self, mate: &Genome, block: &[Place], shift: Place) {
        let mut homes: BTreeMap<_, _> = block.iter().map(|&at| (at, at + shift)).collect();
        for &at in block {
            if self.genome.genes.contains_key(&(at + shift)) && !self.genome.is_code(at + shift) {
                self.relocate(at + shift);
            }
            self.genome.genes.entry(at + shift).or_insert(mate.genes[&at]);
        }
        for &at in block {
            let action = self.adopt(mate, mate.genes[&at].action, &mut homes);
            self.genome.set(at + shift, action);
        }
    }

    /// Scatters one of a mate's instructions over the code, with one of each kind that shares a pointer with it.
    fn borrow_habit(&mut self, mate: &Genome, code: &[Place]) {
        let chosen = mate.genes[&self.chance.pick(code)].action;
        let mut habit = vec![chosen];
        for action in code.iter().map(|at| mate.genes[at].action) {
            if !habit.contains(&action) && action.anchors().any(|anchor| chosen.anchors().any(|own| own == anchor)) {
                habit.push(action);
            }
        }
        let mut homes = BTreeMap::new();
        for action in habit {
            let adopted = self.adopt(mate, action, &mut homes);
            let copies = if action == chosen { self.handful() } else { 1 };
            self.scatter(adopted, copies);
        }
    }

    /// A mate's instruction, aimed at this genome's copies of the data that it names. `homes` lists those copies.
    fn adopt(&mut self, mate: &Genome, action: Action, homes: &mut BTreeMap<Place, Place>) -> Action {
        for anchor in action.anchors() {
            if homes.contains_key(&anchor) || mate.is_code(anchor) {
                continue;
            }
            let home = if self.genome.genes.contains_key(&anchor) { self.free_place() } else { Some(anchor) };
            if let Some((home, &gene)) = home.zip(mate.genes.get(&anchor)) {
                self.genome.genes.insert(home, gene);
                homes.insert(anchor, home);
            }
        }
        action.reanchored(|anchor| homes.get(&anchor).copied().unwrap_or(anchor))
    }

    fn block_size(&mut self) -> Place {
        Place::new(self.chance.between(1, 6), self.chance.between(1, 4))
    }

    /// A number of cells that makes a difference to a program of this size.
    fn handful(&mut self) -> usize {
        1 + self.chance.below(self.genome.code().len().div_ceil(6))
    }

    fn scatter(&mut self, action: Action, copies: usize) {
        for _ in 0..copies {
            let at = self.code_place();
            self.genome.set(at, action);
        }
    }

    /// Puts `new` in one cell, or in its whole family. If the mnemonic stays, their values still differ as they did.
    fn substitute(&mut self, at: Place, new: Action, percent_everywhere: usize) {
        let old = self.genome.action(at);
        let family = if self.chance.percent(percent_everywhere) { self.genome.family(at) } else { vec![at] };
        for member in family {
            let own = self.genome.action(member).links[0].operand;
            let first = old.links[0].operand;
            let mut action = new;
            if let (Link { operand, anchor: None }, true) = (&mut action.links[0], new.mnemonic == old.mnemonic) {
                operand.x = operand.x.wrapping_add(own.x.wrapping_sub(first.x));
                operand.y = operand.y.wrapping_add(own.y.wrapping_sub(first.y));
            }
            self.genome.set(member, action);
        }
    }

    /// Each family is as likely as any other, since the one cell that aims fifty others matters as much as they do.
    fn member_of_any_family(&mut self) -> Place {
        let mut families: Vec<_> = self.genome.genes.keys().map(|&at| self.genome.family(at)).collect();
        families.sort();
        families.dedup();
        let family = &families[self.chance.below(families.len())];
        self.chance.pick(family)
    }

    fn replace_instruction(&mut self) {
        let at = self.code_place();
        let action = self.action();
        self.substitute(at, action, 30);
    }

    fn add_habit(&mut self) {
        let (action, driver) = self.habit();
        let copies = self.handful();
        self.scatter(action, copies);
        if let Some(driver) = driver {
            self.scatter(driver, 1);
        }
    }

    fn spread_instruction(&mut self) {
        let from = self.code_place();
        let to = self.code_place();
        let copies = self.handful();
        let action = self.genome.action(from);
        if self.chance.percent(50) { self.scatter(action, copies) } else { self.substitute(to, action, 50) }
    }

    /// Changes one part of an instruction: a number, a step, a mode, an operand or the mnemonic.
    fn alter_instruction(&mut self) {
        let at = if self.chance.percent(50) { self.code_place() } else { self.member_of_any_family() };
        let mut action = self.genome.action(at);
        let index = self.chance.below(action.used_links().len());
        let link = &mut action.links[index];
        let is_indirect = link.is_indirect();
        let (number, step, side) = if self.chance.percent(50) {
            (&mut link.operand.x, &mut link.operand.step_x, self.settings.size.width)
        } else {
            (&mut link.operand.y, &mut link.operand.step_y, self.settings.size.height)
        };
        match (self.chance.below(10), link.anchor) {
            (0..4, _) if is_indirect => *step = self.step(),
            (4, _) if is_indirect => link.operand.outer = self.chance.pick(&Outer::ALL[1..]),
            (0..6, None) => *number = number.saturating_add(self.chance.pick(&[-3, -2, -1, -1, 1, 1, 2, 3])),
            (6..8, None) => *number = self.number(side),
            (4..6, Some(_)) => link.operand.outer = self.chance.pick(&Outer::ALL[1..]),
            (6..8, Some(_)) => link.anchor = Some(self.pointer(30)),
            (8, _) => {
                // The last operand is where most instructions act, so the new one acts on the same square.
                let target = action.used_links()[action.used_links().len() - 1];
                action = self.action();
                action.links[action.used_links().len() - 1] = target;
            }
            _ => *link = self.link(action.mnemonic, index),
        }
        self.substitute(at, action, 70);
    }

    fn swap_instructions(&mut self) {
        let first = self.code_place();
        let second = self.code_place();
        let actions = (self.genome.action(first), self.genome.action(second));
        self.genome.set(first, actions.1);
        self.genome.set(second, actions.0);
    }

    fn toggle_flow(&mut self) {
        let at = self.code_place();
        let direction = self.chance.pick(&Direction::ALL);
        let flow = &mut self.genome.genes.entry(at).or_default().flow;
        *flow = if flow.contains(direction) { flow.without(direction) } else { flow.with(direction) };
    }

    /// Makes the cells of a block, or all cells, flow to every neighbour.
    fn weave_block(&mut self) {
        let corner = self.code_place();
        let size = self.block_size();
        let block = if self.chance.percent(50) { corner.block(size).collect() } else { self.genome.code() };
        for at in block {
            let flow = self.genome.ways_to_code(at);
            self.genome.genes.entry(at).and_modify(|gene| gene.flow = flow);
        }
    }

    fn move_pointer(&mut self) {
        let pointer = self.pointer(0);
        self.relocate(pointer);
    }

    fn relocate(&mut self, from: Place) {
        if let Some(to) = self.free_place() {
            self.genome.rearrange(|at| if at == from { to } else { at });
        }
    }

    /// A row or a column that has code: which way is across it, and how far across a square lies from it.
    fn line(&mut self) -> (Direction, impl Fn(Place) -> i64 + use<>) {
        let through = self.code_place();
        let across = self.chance.pick(&[Direction::East, Direction::South]);
        (across, move |at: Place| if across == Direction::East { at.x - through.x } else { at.y - through.y })
    }

    /// Doubles a row or a column. What flowed across it flows across both.
    fn repeat_line(&mut self) {
        let (across, distance) = self.line();
        self.genome.rearrange(|at| if distance(at) > 0 { at.towards(across) } else { at });
        let line: Vec<_> = self.genome.code().into_iter().filter(|&at| distance(at) == 0).collect();
        for &at in &line {
            let gene = self.genome.genes[&at];
            self.genome.genes.insert(at.towards(across), gene);
        }
        if !line.is_empty() {
            let doubled = self.chance.pick(&line);
            self.space_out(doubled);
        }
        // Pointers that were pushed off the plot come back in.
        for at in self.genome.data().into_iter().filter(|at| at.x.max(at.y) >= SIDE) {
            self.relocate(at);
        }
    }

    /// Takes out a row or a column and closes the gap. Its pointers move elsewhere.
    fn remove_line(&mut self) {
        let (across, distance) = self.line();
        for at in self.genome.data().into_iter().filter(|&at| distance(at) == 0) {
            self.relocate(at);
        }
        self.genome.genes.retain(|&at, _| distance(at) != 0);
        self.genome.rearrange(|at| if distance(at) > 0 { at.towards(across.opposite()) } else { at });
    }

    /// Buds a copy of some instruction off the edge of the code.
    fn grow_cell(&mut self) {
        let stem = self.code_place();
        let model = self.code_place();
        let direction = self.chance.pick(&Direction::ALL);
        let bud = stem.towards(direction);
        if !self.genome.genes.contains_key(&bud) {
            let flow = if self.chance.percent(50) { self.genome.ways_to_code(bud) } else { Flow::NONE };
            self.genome.genes.insert(bud, Gene { action: self.genome.action(model), flow });
            self.genome.genes.entry(stem).and_modify(|gene| gene.flow = gene.flow.with(direction));
        }
    }

    fn move_start(&mut self) {
        self.genome.start = self.code_place();
    }
}
