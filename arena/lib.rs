//! CoreLife: Core War in two dimensions, with Conway's Life on the battlefield.
