//! Opening a link.

use corelife_studio::link::{Link, SharedWarrior};
use corelife_warriors::Origin;
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::pattern::Pattern;
use crate::settings::Settings;
use crate::town::Town;

#[derive(IntoPyObject)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Opened {
    /// Each warrior's source and origin, the settings, the seed and the tick to go to.
    Battle(Vec<(String, (&'static str, String))>, Settings, u64, u32),
    Pattern(Pattern),
    Town(Town),
}

#[pyfunction]
pub fn open_link(py: Python, link: &str) -> PyResult<Opened> {
    let warrior = |warrior: &SharedWarrior| match warrior.to_source().origin {
        Origin::BuiltIn(name) => (warrior.source.clone(), ("built-in", name.into())),
        _ => (warrior.source.clone(), ("text", warrior.name.clone())),
    };
    Ok(match py.detach(|| Link::parse(link)).map_err(value_error)? {
        Link::Pattern(pattern) => Opened::Pattern(Pattern::fitted(pattern)?),
        Link::Town(town) => Opened::Town(Town::start(py, town.settings, town.seed)?),
        Link::Lesson(_) => return Err(value_error("this link holds a lesson; open it with `corelife lesson`")),
        Link::Battle(battle) => {
            let warriors = battle.warriors.iter().map(warrior).collect();
            let tick = battle.opening_tick();
            Opened::Battle(warriors, Settings(battle.settings), battle.seed, tick)
        }
    })
}
