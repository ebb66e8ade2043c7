//! Links from the manual to the page, which run a warrior or a pattern.

use anyhow::Result;
use corelife_life::{Pattern, format};
use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::patterns::{classic, classics};
use corelife_warriors::{Entrant, Origin, Source, all_built_in_names};

const PAGE: &str = "../index.html";

/// The address of a battle between these warriors, in the preset of the first.
fn battle(entrants: Vec<Entrant>) -> Result<String> {
    let settings = entrants[0].warrior.preset.map(|preset| preset.settings()).unwrap_or_default();
    Ok(Link::Battle(SharedBattle::of(&Bout { entrants, settings, seed: 1 })).to_url(PAGE)?)
}

fn against_dwarf(warrior: Entrant) -> Result<String> {
    battle([warrior].into_iter().chain(Entrant::built_in("dwarf")).collect())
}

fn pattern(pattern: Pattern) -> Result<String> {
    Ok(Link::Pattern(pattern).to_url(PAGE)?)
}

/// The address that runs the built-in warrior or classic pattern of this very name, if there is one.
pub fn of_name(name: &str, prefers_pattern: bool) -> Result<Option<String>> {
    let is_warrior = all_built_in_names().any(|known| known == name);
    if classics().iter().any(|entry| entry.name == name) && (prefers_pattern || !is_warrior) {
        return classic(name).map(pattern).transpose();
    }
    is_warrior.then(|| Entrant::built_in(name)).flatten().map(against_dwarf).transpose()
}

/// The line of links to put under a listing, if it is of a warrior or a pattern.
pub fn of_listing(language: &str, text: &str) -> Result<Option<String>> {
    Ok(Some(match language {
        "cl" => {
            let warrior = Source { origin: Origin::Draft("example".into()), text: text.into() }.into_entrant()?;
            let alone = battle(vec![warrior.clone()])?;
            let fight = against_dwarf(warrior)?;
            format!("[Run it alone]({alone}), or [against Dwarf]({fight}).")
        }
        "rle" | "cells" => format!("[Run it]({}).", pattern(format::read(text.as_bytes())?)?),
        _ => return Ok(None),
    }))
}

/// A page with every built-in warrior and every classic pattern.
pub fn gallery() -> Result<String> {
    let mut page = format!("# Gallery\n\nEach name is a link that runs it in [the arena or the laboratory]({PAGE}).\n");
    page += "\n## Warriors, against Dwarf\n\n| warrior | what it does |\n|---|---|\n";
    for entrant in all_built_in_names().filter_map(Entrant::built_in) {
        let name = entrant.name().to_owned();
        let strategy = entrant.warrior.strategy.join(" ");
        page += &format!("| [{name}]({}) | {} |\n", against_dwarf(entrant)?, strategy.replace('|', "\\|"));
    }
    page += "\n## Patterns\n\n| pattern | what it does | found by |\n|---|---|---|\n";
    for entry in classics() {
        let url = of_name(&entry.name, true)?.unwrap_or_default();
        page += &format!("| [{}]({url}) | {} | {} |\n", entry.name, entry.description, entry.credit);
    }
    Ok(page)
}
