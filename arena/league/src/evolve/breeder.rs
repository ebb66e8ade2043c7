//! Random instructions and programs. They lean to what lives at all: code that loops, and pointers that are shared.

use corelife_vm::{Direction, Flow, Inner, Mnemonic, Operand, Outer, Role, Size, Step};

use super::genome::{Action, Gene, Genome, Link, Place, SIDE};
use crate::search::Chance;

/// A genome, and the dice with which it is changed.
pub(super) struct Breeder<'a> {
    pub genome: Genome,
    pub chance: &'a mut Chance,
    pub field: Size,
}

/// The ways in which a block of cells keeps threads running.
#[derive(Clone, Copy)]
enum Wiring {
    /// One thread goes round two rows.
    Ring,
    /// Every cell flows to all its neighbours.
    Mesh,
    /// A cell that splits to itself sends threads down a column and out along each row.
    Fan,
    /// One row, which ends in a jump to its beginning.
    Line,
}

impl Breeder<'_> {
    /// Fills an empty genome with a random program.
    pub fn invent(&mut self) {
        self.genome.start = self.add_block(Place::default());
        if self.chance.percent(20) {
            self.add_limb();
        }
    }

    /// Adds a block below the code, which runs beside it.
    pub fn add_limb(&mut self) {
        let top = self.genome.extent().y;
        if top < SIDE - 2 {
            self.genome.rearrange(|at| if at.y >= top { Place::new(at.x, SIDE - 1) } else { at });
            let entry = self.add_block(Place::new(0, top));
            self.also_start(entry);
        }
    }

    /// Makes the program start a thread at `entry` as well as where it does now.
    pub fn also_start(&mut self, entry: Place) {
        let free = self.genome.free();
        let Some(&[first, second]) = free.windows(2).rfind(|pair| pair[0].y == pair[1].y && pair[0].x + 1 == pair[1].x)
        else {
            return;
        };
        let going = |mnemonic, to| Action::unary(mnemonic, Link::anchored(Outer::Relative, Inner::Direct, to));
        let flow = Flow::NONE.with(Direction::East);
        self.genome.genes.insert(first, Gene { action: going(Mnemonic::Split, entry), flow });
        self.genome.set(second, going(Mnemonic::Jmp, self.genome.start));
        self.genome.start = first;
    }

    /// Wires a block, fills it with a few kinds of instruction, and returns the cell at which to enter it.
    fn add_block(&mut self, corner: Place) -> Place {
        let wiring = self.chance.weighted(&[(3, Wiring::Ring), (5, Wiring::Mesh), (2, Wiring::Fan), (1, Wiring::Line)]);
        let height = match wiring {
            Wiring::Ring => 2,
            Wiring::Line => 1,
            Wiring::Mesh | Wiring::Fan => self.chance.between(1, 8).min(SIDE - 1 - corner.y),
        };
        let size = Place::new(self.chance.between(2, 9), height);
        let middle = Place::new(size.x / 2, size.y / 2);
        for at in Place::default().block(size) {
            let action = Action::unary(Mnemonic::Nop, Link::default());
            self.genome.genes.insert(corner + at, Gene { action, flow: wiring.flow(at, size, middle) });
        }
        let mut palette = Vec::new();
        for _ in 0..self.chance.between(1, 4) {
            let (action, driver) = self.habit();
            palette.extend(std::iter::repeat_n(action, self.chance.between(1, 5) as usize));
            palette.extend(driver);
        }
        // Dealt like cards, so that even a small block gets the driver along with its instruction.
        let mut hand: Vec<_> = palette.iter().cycle().take((size.x * size.y) as usize).copied().collect();
        self.chance.shuffle(&mut hand);
        for (at, action) in corner.block(size).zip(hand) {
            self.genome.set(at, action);
        }
        let pump = Action::unary(Mnemonic::Split, Link::loose(Operand::new(Outer::Relative, Inner::Direct, 0, 0)));
        match wiring {
            Wiring::Line => {
                let back = Action::unary(Mnemonic::Jmp, Link::anchored(Outer::Relative, Inner::Direct, corner));
                self.genome.set(corner + Place::new(size.x - 1, 0), back);
                return corner;
            }
            Wiring::Fan => self.genome.set(corner + middle, pump),
            Wiring::Mesh if self.chance.percent(60) => self.genome.set(corner + middle, pump),
            Wiring::Mesh | Wiring::Ring => {}
        }
        corner + middle
    }

    /// An instruction, and often another that keeps its pointer moving.
    pub fn habit(&mut self) -> (Action, Option<Action>) {
        let action = self.action();
        let pointer = action.used_links().iter().rfind(|link| link.is_indirect());
        let driver = pointer.filter(|link| !link.operand.has_step() || self.chance.percent(70)).and_then(|link| {
            let target = Link::anchored(Outer::Relative, Inner::Direct, link.anchor?);
            // A pointer that is read from the origin can be kept to the program's own cells.
            let (mnemonic, pair) = if link.operand.outer == Outer::Origin && self.chance.percent(75) {
                (Mnemonic::Rand, self.genome.extent())
            } else {
                (self.chance.weighted(&[(3, Mnemonic::Rand), (1, Mnemonic::Add)]), self.pair())
            };
            Some(Action { mnemonic, links: [Link::loose(Operand::value(pair.x, pair.y)), target] })
        });
        (action, driver)
    }

    pub fn action(&mut self) -> Action {
        use Mnemonic::{Add, Move, Prot, Rand, Reap, Sow, Split};
        let any = self.chance.pick(&Mnemonic::ALL[1..]);
        let mnemonic = self.chance.weighted(&[
            (9, Move),
            (7, Sow),
            (7, Prot),
            (2, Rand),
            (2, Add),
            (1, Split),
            (1, Reap),
            (3, any),
        ]);
        let mut action = Action { mnemonic, ..Action::default() };
        for index in 0..mnemonic.roles().len() {
            action.links[index] = self.link(mnemonic, index);
        }
        action
    }

    /// A legal operand for a mnemonic.
    pub fn link(&mut self, mnemonic: Mnemonic, index: usize) -> Link {
        let role = mnemonic.roles()[index];
        if role == Role::Held || (role == Role::Value && self.chance.percent(75)) {
            let pair = self.pair();
            return Link::loose(Operand::value(pair.x, pair.y));
        }
        let (indirect, from_origin) = match mnemonic {
            Mnemonic::Prot => (65, 75),
            Mnemonic::Move | Mnemonic::Sow | Mnemonic::Reap | Mnemonic::Split => (88, 8),
            _ => (15, 10),
        };
        if self.chance.percent(indirect) {
            let at_home = self.chance.percent(from_origin);
            let outer = if at_home { Outer::Origin } else { self.chance.pick(&[Outer::Pointer, Outer::Relative]) };
            let mut link = Link::anchored(outer, Inner::Relative, self.pointer(if at_home { 85 } else { 45 }));
            if !at_home || self.chance.percent(25) {
                link.operand.step_x = self.step();
                link.operand.step_y = self.step();
            }
            link
        } else if self.chance.percent(25) {
            Link::loose(Operand::new(
                Outer::Relative,
                Inner::Direct,
                self.chance.between(-1, 1),
                self.chance.between(-1, 1),
            ))
        } else {
            let wants_code =
                mnemonic == Mnemonic::Prot || (mnemonic.is_jump() && index == 0) || self.chance.percent(15);
            let anchor = if wants_code { self.code_place() } else { self.pointer(0) };
            Link::anchored(Outer::Relative, Inner::Direct, anchor)
        }
    }

    pub fn step(&mut self) -> Step {
        if self.chance.percent(45) { Step::None } else { self.chance.pick(&Step::ALL[1..]) }
    }

    pub fn code_place(&mut self) -> Place {
        let code = self.genome.code();
        if code.is_empty() { self.genome.start } else { self.chance.pick(&code) }
    }

    /// A data cell: a new one with the given likelihood, or if there is none.
    pub fn pointer(&mut self, percent_new: usize) -> Place {
        let data = self.genome.data();
        if !data.is_empty() && !self.chance.percent(percent_new) {
            return self.chance.pick(&data);
        }
        let Some(at) = self.free_place() else { return self.code_place() };
        let pair = self.pair();
        self.genome.set(at, Action::unary(Mnemonic::Data, Link::loose(Operand::value(pair.x, pair.y))));
        at
    }

    /// An empty square, most often one close to the code.
    pub fn free_place(&mut self) -> Option<Place> {
        let free = self.genome.free();
        let extent = self.genome.extent();
        let near: Vec<_> = free.iter().copied().filter(|at| at.x <= extent.x && at.y <= extent.y).collect();
        let places = if near.is_empty() || self.chance.percent(20) { free } else { near };
        (!places.is_empty()).then(|| self.chance.pick(&places))
    }

    fn pair(&mut self) -> Place {
        Place::new(self.number(self.field.width), self.number(self.field.height))
    }

    pub fn number(&mut self, side: u16) -> i64 {
        let half = i64::from(side) / 2;
        let (low, high) =
            self.chance.weighted(&[(3, (0, 0)), (1, (-2, 2)), (2, (-SIDE, -1)), (1, (1, SIDE)), (3, (-half, half))]);
        self.chance.between(low, high)
    }
}

impl Wiring {
    fn flow(self, at: Place, size: Place, middle: Place) -> Flow {
        use Direction::{East, North, South, West};
        let goes = |direction| match (self, direction) {
            (Self::Mesh, _) | (Self::Line, East) => true,
            (Self::Line, _) => false,
            (Self::Ring, East) => at.y == 0,
            (Self::Ring, South) => at.x == size.x - 1,
            (Self::Ring, West) => at.y == 1,
            (Self::Ring, North) => at.x == 0,
            (Self::Fan, East) => at.x >= middle.x,
            (Self::Fan, West) => at.x <= middle.x,
            (Self::Fan, North) => at.x == middle.x && at.y <= middle.y,
            (Self::Fan, South) => at.x == middle.x && at.y >= middle.y,
        };
        let is_inside = |to: Place| (0..size.x).contains(&to.x) && (0..size.y).contains(&to.y);
        Direction::ALL.into_iter().filter(|&direction| goes(direction) && is_inside(at.towards(direction))).collect()
    }
}
