//! Reads cells, rows and what follows a directive's keyword. Each function reports its mistakes and keeps what it can.

mod advice;
mod cell;
pub(crate) mod directive;
mod explain;
mod grammar;
mod row;

pub(crate) use cell::{cell, count_length, operand};
pub(crate) use grammar::Grammar;
pub(crate) use row::row;
