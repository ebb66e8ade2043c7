//! What a front end supplies, and what it is asked to show.

pub mod errand;
pub mod files;
mod packed;
pub mod pool;
pub mod start;
pub mod task;
