//! Programs and outcomes as plain numbers. They pass only between copies of one build, and are never stored.

use corelife_vm::{Cell, Direction, Exit, Inner, Mnemonic, Operand, Outcome, Outer, Point, Program, Status, Step};
use serde::{Deserialize, Serialize};

/// Source would do too, but a candidate of a search can take longer to assemble than to fight.
#[derive(Serialize, Deserialize)]
pub(super) struct PackedProgram {
    start: [u16; 2],
    cells: Vec<PackedCell>,
}

/// Its place, mnemonic, flow and operands. Whatever is not a number goes by its place in its type's `ALL`.
#[derive(Serialize, Deserialize)]
struct PackedCell([u16; 2], usize, Vec<usize>, Vec<PackedOperand>);

/// Its modes, its numbers and their steps.
#[derive(Serialize, Deserialize)]
struct PackedOperand(usize, usize, i64, i64, usize, usize);

fn place_in<T: PartialEq>(all: &[T], wanted: T) -> usize {
    all.iter().position(|one| *one == wanted).expect("ALL has every one")
}

pub(super) fn pack_point(point: Point) -> [u16; 2] {
    [point.x, point.y]
}

pub(super) fn unpack_point([x, y]: [u16; 2]) -> Point {
    Point::new(x, y)
}

impl PackedProgram {
    pub fn of(program: &Program) -> Self {
        let operand = |operand: &Operand| {
            let outer = place_in(&Outer::ALL, operand.outer);
            let inner = place_in(&Inner::ALL, operand.inner);
            let [step_x, step_y] = [operand.step_x, operand.step_y].map(|step| place_in(&Step::ALL, step));
            PackedOperand(outer, inner, operand.x, operand.y, step_x, step_y)
        };
        let cell = |(at, cell): (Point, Cell)| {
            let flow = cell.flow().directions().map(|direction| place_in(&Direction::ALL, direction)).collect();
            let operands = cell.operands().iter().map(operand).collect();
            PackedCell(pack_point(at), place_in(Mnemonic::ALL, cell.mnemonic()), flow, operands)
        };
        Self { start: pack_point(program.start()), cells: program.cells().map(cell).collect() }
    }

    pub fn unpack(&self) -> Program {
        let operand = |&PackedOperand(outer, inner, x, y, step_x, step_y): &PackedOperand| Operand {
            step_x: Step::ALL[step_x],
            step_y: Step::ALL[step_y],
            ..Operand::new(Outer::ALL[outer], Inner::ALL[inner], x, y)
        };
        let cell = |PackedCell(at, mnemonic, flow, operands): &PackedCell| {
            let flow = flow.iter().map(|&direction| Direction::ALL[direction]).collect();
            let cell = Cell::new(Mnemonic::ALL[*mnemonic], &Vec::from_iter(operands.iter().map(operand)), flow);
            (unpack_point(*at), cell.expect("it was a cell when it was packed"))
        };
        Program::new(self.cells.iter().map(cell), unpack_point(self.start))
            .expect("it was a program when it was packed")
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackedOutcome {
    seed: u64,
    ticks: u32,
    instructions: u64,
    population: u64,
    winners: Vec<usize>,
    warriors: Vec<PackedStatus>,
}

#[derive(Serialize, Deserialize)]
struct PackedStatus {
    origin: [u16; 2],
    area: u32,
    threads: u32,
    /// Its tick, threads and area.
    exit: Option<[u32; 3]>,
}

impl PackedOutcome {
    pub(super) fn of(outcome: Outcome) -> Self {
        let status = |status: &Status| PackedStatus {
            origin: pack_point(status.origin),
            area: status.area,
            threads: status.threads,
            exit: status.exit.map(|exit| [exit.tick, exit.threads, exit.area]),
        };
        let Outcome { seed, ticks, instructions, population, winners, warriors, .. } = outcome;
        Self { seed, ticks, instructions, population, winners, warriors: warriors.iter().map(status).collect() }
    }

    pub(super) fn unpack(self) -> Outcome {
        let exit = |[tick, threads, area]: [u32; 3]| {
            let mut exit = Exit::default();
            exit.tick = tick;
            exit.threads = threads;
            exit.area = area;
            exit
        };
        let status = |packed: PackedStatus| {
            let mut status = Status::default();
            status.origin = unpack_point(packed.origin);
            status.area = packed.area;
            status.threads = packed.threads;
            status.exit = packed.exit.map(exit);
            status
        };
        let mut outcome = Outcome::default();
        outcome.seed = self.seed;
        outcome.ticks = self.ticks;
        outcome.instructions = self.instructions;
        outcome.population = self.population;
        outcome.winners = self.winners;
        outcome.warriors = self.warriors.into_iter().map(status).collect();
        outcome
    }
}

#[test]
fn every_built_in_and_its_outcome_come_back_unchanged() {
    let dwarf = corelife_warriors::built_in("dwarf").unwrap().program;
    for warrior in corelife_warriors::all_built_in_names().filter_map(corelife_warriors::built_in) {
        assert_eq!(PackedProgram::of(&warrior.program).unpack(), warrior.program);
        let outcome = corelife_vm::Battle::new(&[&warrior.program, &dwarf], &Default::default(), 1).unwrap().run();
        assert_eq!(PackedOutcome::of(outcome.clone()).unpack(), outcome);
    }
}
