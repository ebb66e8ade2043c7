//! The CoreLife assembler: source text to programs and back.
