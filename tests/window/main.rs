//! Tests of the real window. Run them with `cargo test --test window -- --include-ignored`.
//!
//! On Debian they need `xvfb xdotool xclip x11-utils x11-xkb-utils imagemagick libgl1 libgl1-mesa-dri libxi6
//! libxkbcommon0`.
#![cfg(target_os = "linux")]

mod arena;
mod debugger;
mod desktop;
mod editor;
mod host;
mod lab;
mod no_display;
mod picture;
mod segregation;
mod setup;
