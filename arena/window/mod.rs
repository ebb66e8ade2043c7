//! The window. Its screens share one shell, theme, camera, pacer and set of controls.
//!
//! What a screen does is plain state, tested with no display; drawing only reads it. Only `shell` knows macroquad.

mod app;
mod arena;
mod cell_face;
mod chart;
mod dialog;
mod editor;
mod file_picker;
mod help;
mod keys;
mod lab;
mod outside;
mod problem;
mod reload;
mod segregation;
mod setup;
mod shell;
mod sprites;
mod stage;
mod theme;
mod transport;

use corelife_studio::bout::Bout;
use egui_macroquad::egui;

/// Shows a battle until the window is closed.
pub(crate) fn open_arena(bout: Bout) -> anyhow::Result<()> {
    shell::open("CoreLife", "corelife battle", app::App::new(arena::ArenaScreen::new(bout)?))
}

/// Shows Schelling's model until the window is closed.
pub(crate) fn open_segregation(settings: corelife_life::segregation::Settings, seed: u64) -> anyhow::Result<()> {
    let screen = segregation::SegregationScreen::new(settings, seed)?;
    shell::open("CoreLife: segregation", "corelife segregate --gif FILE", screen)
}

/// Edits a file until the window is closed. The draft fights in the place of the first warrior of `bout`.
pub(crate) fn open_editor(path: &std::path::Path, bout: Bout) -> anyhow::Result<()> {
    let editor = editor::EditorScreen::open(path, &bout)?;
    shell::open("CoreLife", "corelife asm", app::App::editing(arena::ArenaScreen::new(bout)?, editor))
}

/// Shows the Life laboratory, starting with `pattern`, until the window is closed.
pub(crate) fn open_laboratory(pattern: corelife_life::Pattern, options: corelife_life::Options) -> anyhow::Result<()> {
    shell::open("CoreLife laboratory", "corelife life", lab::LabScreen::new(pattern, options)?)
}

/// A seed short enough to read off the screen and type after `--seed`.
fn new_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

/// Tells when a simulation has had its share of the frame, counted from now.
fn frame_budget() -> impl FnMut() -> bool {
    let deadline = std::time::Instant::now() + std::time::Duration::from_millis(12);
    move || std::time::Instant::now() >= deadline
}
