//! Loading: where the warriors go, their plots, and the wild patterns.

use corelife_life::Colour;

use crate::dice::Dice;
use crate::form::{form_of, general_form_of};
use crate::guard::Guard;
use crate::instruction::Instruction;
use crate::layout::Layout;
use crate::reach::Reach;
use crate::settings::ORIGIN_DISTANCE;
use crate::square::{Code, Square};
use crate::{Field, PLOT_SIDE, Point, Program, SetupError, Size};

const DRAWS_PER_ATTEMPT: usize = 1000;
const ATTEMPTS: usize = 100;
const DRAWS_PER_WILD_PATTERN: usize = 100;
const WILD_DISTANCE: u16 = 24;
const R_PENTOMINO: [(i64, i64); 5] = [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)];

pub(crate) fn check_cells(programs: &[&Program], limit: u16) -> Result<(), SetupError> {
    let mut counts = programs.iter().map(|program| program.cells().len()).enumerate();
    let excess = counts.find(|&(_, cells)| cells > limit.into());
    excess.map_or(Ok(()), |(warrior, cells)| Err(SetupError::TooManyCells { warrior, cells, limit }))
}

pub(crate) fn draw_origins(warriors: usize, size: Size, dice: &mut Dice) -> Result<Vec<Point>, SetupError> {
    for _ in 0..ATTEMPTS {
        let mut origins = Vec::with_capacity(warriors);
        for _ in 0..DRAWS_PER_ATTEMPT {
            let square = dice.square(size);
            if origins.iter().all(|&origin| size.apart(origin, square, ORIGIN_DISTANCE)) {
                origins.push(square);
            }
            if origins.len() == warriors {
                return Ok(origins);
            }
        }
    }
    Err(SetupError::NoRoom { warriors, size })
}

/// Gives each warrior its plot, and lays its cells there. Origins are too far apart for plots to overlap.
pub(crate) fn lay_programs(field: &mut Field, programs: &[&Program], origins: &[Point], reach: Reach) {
    let size = field.size();
    let mut instructions = field.instructions.to_vec();
    for ((warrior, program), &origin) in (0..).zip(programs).zip(origins) {
        let index = |place: Point| Layout(size).index(size.add(origin, place));
        let guard = Guard::unshielded(warrior);
        for place in Size::new(PLOT_SIDE, PLOT_SIDE).points() {
            field.squares[index(place)] = Square::BLANK.with_guard(guard);
        }
        for (place, cell) in program.cells() {
            let instruction = Instruction::decode(&cell, size);
            // Neighbours are often alike, and a small table stays in the processor's cache.
            if cell.is_code() && instructions.last() != Some(&instruction) {
                instructions.push(instruction);
            }
            let number = if cell.is_code() { instructions.len() - 1 } else { 0 };
            let value = size.fold(cell.operands[0].x, cell.operands[0].y).into();
            // Only the general code checks reach, so a battle that has none pays nothing for it.
            let form = if reach.is_limited() && cell.is_code() {
                general_form_of(&instruction)
            } else {
                form_of(&instruction)
            };
            let code = Code::new(number, form, cell.flow);
            field.squares[index(place)] = Square::new(code, value).with_guard(guard);
        }
    }
    field.instructions = instructions.into();
}

pub(crate) fn sow_wild_pattern(field: &mut Field, origins: &[Point], dice: &mut Dice) {
    let size = field.size();
    let plot_centre = |origin| size.add(origin, Point::new(PLOT_SIDE / 2, PLOT_SIDE / 2));
    let is_remote =
        |&square: &Point| origins.iter().all(|&origin| size.apart(plot_centre(origin), square, WILD_DISTANCE));
    let Some(centre) = (0..DRAWS_PER_WILD_PATTERN).map(|_| dice.square(size)).find(is_remote) else { return };
    for (x, y) in R_PENTOMINO {
        let at = size.add(centre, size.fold(x, y));
        field.life.set(field.place(at).index(), Some(Colour::Wild));
    }
}
