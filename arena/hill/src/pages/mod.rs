//! A hill as HTML and Atom. The templates escape all text, and no page has a script.

pub(crate) mod author;
mod chart;
mod diagnostics;
pub(crate) mod exported;
pub(crate) mod feed;
pub(crate) mod form;
pub(crate) mod front;
mod layout;
pub(crate) mod melee;
pub(crate) mod pair;
pub(crate) mod progress;
pub(crate) mod served;
mod tables;
pub(crate) mod warrior;

pub(crate) use layout::{STYLE, Site};
