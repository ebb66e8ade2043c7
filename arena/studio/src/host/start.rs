//! What a front end is asked to show.

use std::path::PathBuf;

use corelife_life::{Options, Pattern, segregation};

use crate::battle::bout::Bout;
use crate::link::SharedLesson;

/// What the window shows first.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Start {
    /// Whatever the last window showed. On a first visit it is this battle, as a [`Showcase`](Self::Showcase).
    Welcome(Bout),
    /// A battle of warriors that nobody chose, under a few lines that say what the game is.
    Showcase(Bout),
    /// A battle.
    Arena(Bout),
    /// A battle, paused after this many ticks or at its end. After none, it plays.
    AtTick(Bout, u32),
    /// A warrior's file, which need not exist. The draft fights in the place of the bout's first warrior.
    Editor(PathBuf, Bout),
    /// A Life pattern.
    Laboratory(Pattern, Options),
    /// Schelling's model, with its seed.
    Town(segregation::Settings, u64),
    /// A lesson, with an answer to it or else with the user's own.
    Lesson(SharedLesson),
}
