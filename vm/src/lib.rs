//! The CoreLife virtual machine: instructions, the field and battles.
//!
//! ```
//! use corelife_vm::{Battle, Cell, Direction, Flow, Inner, Mnemonic, Operand, Outer, Point, Program, Settings};
//!
//! // An imp copies itself east and follows. `corelife-assembler` makes the same from one line of source.
//! let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
//! let cell = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East))?;
//! let imp = Program::new([(Point::new(0, 0), cell)], Point::new(0, 0))?;
//!
//! let mut settings = Settings::default();
//! settings.life = false;
//! let outcome = Battle::new(&[imp], &settings, 1)?.run();
//! assert_eq!(outcome.warriors[0].area, 12 * 12 + 88); // its plot, and the rest of its row
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod areas;
mod battle;
mod cell;
mod dice;
mod event;
mod execute;
mod field;
mod flow;
mod form;
mod geometry;
mod grid;
mod guard;
mod instruction;
mod layout;
mod life;
mod load;
mod located;
mod machine;
mod mnemonic;
mod odds;
mod operand;
mod outcome;
mod program;
mod reach;
mod referee;
mod rewrite;
mod settings;
mod square;
mod torus;
mod totals;
mod world;

pub use battle::Battle;
pub use cell::{Cell, CellError};
pub use corelife_life::Colour;
pub use event::{BirthEffect, Contest, Event, Exit, Fate, Observer, Target, WriteKind, WriteOutcome};
pub use field::Field;
pub use flow::{Direction, Flow};
pub use geometry::{Point, Size};
#[doc(hidden)]
pub use mnemonic::Effect;
pub use mnemonic::{Mnemonic, Role};
pub use operand::{Inner, Operand, Outer, Step};
pub use outcome::{Outcome, Status};
pub use program::{PLOT_SIDE, Program, ProgramError};
pub use rewrite::Rewrite;
pub use settings::{BadSetting, MAX_WARRIORS, Preset, Setting, SettingValue, Settings, SetupError};
pub use totals::Totals;
