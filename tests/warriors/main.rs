//! The built-in warriors do what their strategies say, and between them show the whole language.

mod champion;
mod language;
mod record;
mod strategies;
mod strong;
