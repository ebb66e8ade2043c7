//! A cell: a mnemonic, its operands and a flow. Only legal ones can be made.

use std::fmt;

use crate::{Flow, Inner, Mnemonic, Operand, Outer, Role};

/// Why a mnemonic and operands make no cell. `operand` counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CellError {
    /// There are too few or too many operands.
    #[non_exhaustive]
    #[error("`{mnemonic}` takes {}, not {given}", if mnemonic.roles().len() == 1 { "1 operand" } else { "2 operands" })]
    OperandCount { mnemonic: Mnemonic, given: usize },
    /// `data` or `nop` has a mode.
    #[non_exhaustive]
    #[error("operand {} is only held, so it takes no mode but `#`", operand + 1)]
    ModeOnHeldValue { operand: usize },
    /// The outer mode is `@`, and the inner one `#`.
    #[non_exhaustive]
    #[error("operand {} has `@` but no pointer square", operand + 1)]
    PointerModeWithoutPointer { operand: usize },
    /// There is a step mark, and the inner mode is `#`.
    #[non_exhaustive]
    #[error("operand {} has a step mark but no pointer square", operand + 1)]
    StepWithoutPointer { operand: usize },
    /// The outer mode is `#` where a square is needed.
    #[non_exhaustive]
    #[error("operand {} must name a square, not a value", operand + 1)]
    ValueForSquare { operand: usize },
}

/// What a square holds. It prints as source: `move ^(0,0) ^(1,0) -> E`.
///
/// ```
/// use corelife_vm::{Cell, Flow, Inner, Mnemonic, Operand, Outer};
///
/// let above = Operand::new(Outer::Relative, Inner::Direct, 0, -1);
/// assert_eq!(Cell::new(Mnemonic::Jmp, &[above], Flow::NONE)?.to_string(), "jmp ^(0,-1)");
/// assert!(Cell::new(Mnemonic::Jmp, &[Operand::value(0, -1)], Flow::NONE).is_err());
/// # Ok::<(), corelife_vm::CellError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub(crate) mnemonic: Mnemonic,
    /// An operand that the mnemonic does not take is `(0,0)`, so that equal cells compare equal.
    pub(crate) operands: [Operand; 2],
    pub(crate) flow: Flow,
}

impl Cell {
    /// `data (0,0)` with no flow.
    pub const BLANK: Self = Self::data(0, 0);

    /// `data (x,y)` with no flow.
    pub const fn data(x: i64, y: i64) -> Self {
        Self { mnemonic: Mnemonic::Data, operands: [Operand::value(x, y), Operand::value(0, 0)], flow: Flow::NONE }
    }

    /// A cell with one operand for each of the mnemonic's [roles](Mnemonic::roles).
    pub fn new(mnemonic: Mnemonic, operands: &[Operand], flow: Flow) -> Result<Self, CellError> {
        if operands.len() != mnemonic.roles().len() {
            return Err(CellError::OperandCount { mnemonic, given: operands.len() });
        }
        let mut cell = Self { mnemonic, flow, ..Self::BLANK };
        for (index, (operand, &role)) in operands.iter().zip(mnemonic.roles()).enumerate() {
            check_operand(operand, role, index)?;
            cell.operands[index] = *operand;
        }
        Ok(cell)
    }

    /// What the cell does.
    pub const fn mnemonic(&self) -> Mnemonic {
        self.mnemonic
    }

    /// Its one or two operands. The numbers of the first are the cell's value.
    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.mnemonic.roles().len()]
    }

    /// Where a thread goes next.
    pub const fn flow(&self) -> Flow {
        self.flow
    }

    /// The same cell with another flow.
    #[must_use]
    pub const fn with_flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    /// Whether this is `data (0,0)` with no flow.
    pub fn is_blank(&self) -> bool {
        *self == Self::BLANK
    }

    /// Whether this is anything but `data`.
    pub fn is_code(&self) -> bool {
        self.mnemonic != Mnemonic::Data
    }
}

fn check_operand(written: &Operand, role: Role, operand: usize) -> Result<(), CellError> {
    let direct = written.inner == Inner::Direct;
    if role == Role::Held && (written.outer != Outer::Value || !direct) {
        Err(CellError::ModeOnHeldValue { operand })
    } else if direct && written.outer == Outer::Pointer {
        Err(CellError::PointerModeWithoutPointer { operand })
    } else if direct && written.has_step() {
        Err(CellError::StepWithoutPointer { operand })
    } else if role == Role::Square && written.outer == Outer::Value {
        Err(CellError::ValueForSquare { operand })
    } else {
        Ok(())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mnemonic)?;
        for operand in self.operands() {
            write!(f, " {operand}")?;
        }
        if !self.flow.is_empty() {
            write!(f, " -> {}", self.flow)?;
        }
        Ok(())
    }
}
