//! One battle in words: who fights, what happens, and why a warrior loses.

pub mod bout;
pub mod losses;
pub mod trace;
