//! CoreLife's window: the arena, the editor, the laboratory, the town and the lessons, drawn with egui.
//!
//! An [`App`] reaches the world only through a [`Host`], so the same screens run on a desktop, in a page and in a test.
//! What a screen does is plain state in `corelife-studio`. Only [`backend`] knows macroquad.
//!
//! This crate serves CoreLife's own front ends, and its items may change in any release.
#![cfg(feature = "screens")]
#![allow(missing_debug_implementations, reason = "screens and hosts have nothing useful to print")]

mod app;
mod arena;
#[cfg(feature = "desktop")]
pub mod backend;
mod cell_face;
mod chart;
mod clipboard;
mod dialog;
mod double_click;
mod editor;
mod file_picker;
mod focus;
mod help;
mod host;
mod key_queue;
mod keys;
mod lab;
mod lessons;
#[cfg(test)]
#[path = "../../studio/tests/support/memory_files.rs"]
mod memory_files;
mod narrow;
mod problem;
mod reload;
mod screens;
mod setup;
mod sprites;
mod stage;
mod theme;
mod top_bar;
mod town;
mod transport;
mod work_list;

pub use egui;

pub use self::app::App;
pub use self::host::{Host, HostEvent, Replay};
pub use self::screens::{HistoryStep, StartError};
