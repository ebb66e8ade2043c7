//! What the commands that open a window do in a build that has none.

use std::path::Path;

use anyhow::{Result, bail};
use corelife_life::{Options, Pattern, segregation};
use corelife_studio::bout::Bout;

fn refuse(instead: &str) -> Result<()> {
    bail!("this corelife was built with no window; use `{instead}`, or install it with its default features")
}

pub(crate) fn open_arena(_: Bout) -> Result<()> {
    refuse("corelife battle")
}

pub(crate) fn open_editor(_: &Path, _: Bout) -> Result<()> {
    refuse("corelife asm")
}

pub(crate) fn open_laboratory(_: Pattern, _: Options) -> Result<()> {
    refuse("corelife life")
}

pub(crate) fn open_segregation(_: segregation::Settings, _: u64) -> Result<()> {
    refuse("corelife segregate --gif FILE")
}
