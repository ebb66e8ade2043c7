//! Random instructions. They lean to what lives at all, such as pointers that are shared.

use corelife_vm::{Inner, Mnemonic, Operand, Outer, Role, Settings, Step};

use super::genome::{Action, Genome, Link, Place, SIDE};
use crate::search::Chance;

/// A genome, and the dice with which it is changed.
pub(super) struct Breeder<'a> {
    pub genome: Genome,
    pub chance: &'a mut Chance,
    pub settings: &'a Settings,
}

impl Breeder<'_> {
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
        Place::new(self.number(self.settings.size.width), self.number(self.settings.size.height))
    }

    pub fn number(&mut self, side: u16) -> i64 {
        let half = i64::from(side) / 2;
        let half = self.settings.limited_reach().map_or(half, |reach| half.min(reach.into()));
        let (low, high) =
            self.chance.weighted(&[(3, (0, 0)), (1, (-2, 2)), (2, (-SIDE, -1)), (1, (1, SIDE)), (3, (-half, half))]);
        self.chance.between(low, high)
    }
}
