//! A hill as HTML and Atom. The templates escape all text, and no page has a script.

mod chart;
pub(crate) mod exported;
pub(crate) mod feed;
pub(crate) mod form;
mod layout;
pub(crate) mod pair;
pub(crate) mod served;
mod tables;

pub(crate) use layout::{STYLE, Site};
