//! Conway's Life and its relatives, for CoreLife.
