//! Random programs: blocks of cells that are wired to keep threads running.

use corelife_vm::{Direction, Flow, Inner, Mnemonic, Operand, Outer, Step};

use super::breeder::Breeder;
use super::genome::{Action, Gene, Link, Place, SIDE};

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
        let room = self.room();
        let height = height.min(room / 2).max(if matches!(wiring, Wiring::Ring) { 2 } else { 1 });
        let size = Place::new(self.chance.between(2, (room / height).clamp(2, 9)), height);
        let middle = Place::new(size.x / 2, size.y / 2);
        for at in Place::default().block(size) {
            let action = Action::unary(Mnemonic::Nop, Link::default());
            self.genome.genes.insert(corner + at, Gene { action, flow: wiring.flow(at, size, middle) });
        }
        // A sweeper changes squares all over the field, so it is of no use where there is a reach.
        let is_of_sweepers = self.settings.limited_reach().is_none() && self.chance.percent(20);
        let hand =
            if is_of_sweepers { self.sweepers(corner + size, size.x * size.y) } else { self.habits(size.x * size.y) };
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

    /// A few kinds of instruction, for so many cells.
    fn habits(&mut self, cells: i64) -> Vec<Action> {
        let mut palette = Vec::new();
        for _ in 0..self.chance.between(1, 4) {
            let (action, driver) = self.habit();
            palette.extend(std::iter::repeat_n(action, self.chance.between(1, 5) as usize));
            palette.extend(driver);
        }
        // Dealt like cards, so that even a small block gets the driver along with its instruction.
        let mut hand: Vec<_> = palette.iter().cycle().take(cells as usize).copied().collect();
        self.chance.shuffle(&mut hand);
        hand
    }

    /// Sweepers along rows or columns, with lanes that leave out those of a block that ends at `extent`.
    ///
    /// Each of a sweeper's modes and marks is useless without the others, so no series of small changes leads to one.
    fn sweepers(&mut self, extent: Place, cells: i64) -> Vec<Action> {
        let is_along_rows = self.chance.percent(50);
        let [width, height] = [self.settings.size.width, self.settings.size.height].map(i64::from);
        let (length, lanes, taken) = if is_along_rows { (width, height, extent.y) } else { (height, width, extent.x) };
        let free_lanes = (lanes - 2 * taken).max(1);
        let gap = self.chance.between(1, free_lanes);
        let skew = self.chance.between(0, length - 1);
        let operand = |outer, [along, across]: [i64; 2], [step_along, step_across]: [Step; 2]| {
            let (x, y, step_x, step_y) = if is_along_rows {
                (along, across, step_along, step_across)
            } else {
                (across, along, step_across, step_along)
            };
            Link::loose(Operand { outer, inner: Inner::Relative, x, y, step_x, step_y })
        };
        let sweeper = |number: i64| {
            let value = [number * skew % length, taken + number * gap % free_lanes];
            let probe = operand(Outer::Value, value, [Step::PreIncrement, Step::PostDecrement]);
            Action {
                mnemonic: Mnemonic::Move,
                links: [probe, operand(Outer::Origin, [0, 0], [Step::PreIncrement, Step::None])],
            }
        };
        (0..cells).map(sweeper).collect()
    }

    /// How many more cells the limit allows.
    fn room(&self) -> i64 {
        i64::from(self.settings.cell_limit) - self.genome.genes.len() as i64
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
