//! Mutations of a family: the cells that do the same but for their own values, as the sweepers of a block do.
//!
//! One cell in sixty changes a score by less than thousands of battles can show. A whole family changes it enough.

use corelife_vm::{Inner, Operand, Step};

use super::breeder::Breeder;
use super::genome::{Action, Place, SIDE};

impl Breeder<'_> {
    /// Turns some or all of one family into members of another.
    pub fn recruit(&mut self) {
        let model = self.code_place();
        let other = self.code_place();
        let mut recruits = self.genome.family(other);
        match self.chance.below(3) {
            0 => recruits.reverse(),
            1 => self.chance.shuffle(&mut recruits),
            _ => {}
        }
        if self.chance.percent(50) {
            recruits.truncate(1 + self.chance.below(recruits.len().max(1)));
        }
        let action = self.genome.action(model);
        recruits.into_iter().for_each(|at| self.genome.set(at, action));
        self.space_out(model);
    }

    /// Swaps X and Y in a family's operands, so that what went along rows goes along columns.
    pub fn turn_family(&mut self) {
        let member = self.code_place();
        for at in self.genome.family(member) {
            let mut action = self.genome.action(at);
            for link in &mut action.links {
                let Operand { x, y, step_x, step_y, .. } = link.operand;
                link.operand = Operand { x: y, y: x, step_x: step_y, step_y: step_x, ..link.operand };
            }
            self.genome.set(at, action);
        }
        if self.chance.percent(50) {
            self.space_out(member);
        }
    }

    pub fn space_out_family(&mut self) {
        let member = self.code_place();
        self.space_out(member);
    }

    /// Gives a family that aims by its own values evenly spaced lanes, clear of the plot. Exact copies of such a cell
    /// would all hit the same squares.
    pub fn space_out(&mut self, member: Place) {
        let Some(aim) = self.genome.action(member).own_aim() else { return };
        let is_going_across = match (aim.step_x, aim.step_y) {
            (Step::None, Step::None) => self.chance.percent(50),
            (step_x, _) => step_x != Step::None,
        };
        let width = i64::from(self.settings.size.width);
        let height = i64::from(self.settings.size.height);
        let (length, breadth) = if is_going_across { (width, height) } else { (height, width) };
        let first = SIDE + self.chance.between(0, 2);
        let skew = self.chance.between(0, length - 1);
        let room = (breadth - first - self.chance.between(0, SIDE)).max(1);
        let mut family = self.genome.family(member);
        match self.chance.below(3) {
            0 => family.sort_by_key(|at| at.x),
            1 => self.chance.shuffle(&mut family),
            _ => {}
        }
        for (number, &at) in (0..).zip(&family) {
            let lane = first + number * room / family.len() as i64;
            let ahead = number * skew % length;
            let mut action = self.genome.action(at);
            let value = &mut action.links[0].operand;
            (value.x, value.y) = if is_going_across { (ahead, lane) } else { (lane, ahead) };
            self.genome.set(at, action);
        }
    }
}

impl Action {
    /// The second operand, if the cell itself is its pointer and holds a value of its own.
    pub fn own_aim(&self) -> Option<Operand> {
        let [value, aim] = self.used_links() else { return None };
        let Operand { inner, x, y, .. } = aim.operand;
        (value.anchor.is_none() && aim.anchor.is_none() && (inner, x, y) == (Inner::Relative, 0, 0))
            .then_some(aim.operand)
    }
}
