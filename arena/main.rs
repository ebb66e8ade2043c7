//! The `corelife` program.

fn main() {}
