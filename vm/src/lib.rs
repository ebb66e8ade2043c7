//! The CoreLife virtual machine: instructions, the field and battles.

mod cell;
mod flow;
mod geometry;
mod mnemonic;
mod operand;
mod program;

pub use cell::{Cell, CellError};
pub use flow::{Direction, Flow};
pub use geometry::{Point, Size};
pub use mnemonic::{Mnemonic, Role};
pub use operand::{Inner, Operand, Outer, Step};
pub use program::{PLOT_SIDE, Program, ProgramError};
