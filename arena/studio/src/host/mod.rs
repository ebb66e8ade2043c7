//! What a front end supplies, and what it is asked to show.

pub mod files;
pub mod start;
pub mod task;
