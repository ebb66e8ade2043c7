//! The built-in warriors do what their strategies say, and between them show the whole language.

mod champion;
mod cookbook;
mod language;
mod presets;
mod record;
mod strategies;
mod strong;
