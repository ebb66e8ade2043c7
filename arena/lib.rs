//! Core War in two dimensions.
