//! Links from the manual to the page. Each runs just what the text beside it describes.

use anyhow::{Context, Result, bail};
use corelife_life::{Pattern, format};
use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::patterns::{classic, classics};
use corelife_warriors::{Entrant, Origin, Source, all_built_in_names};

/// The page, from the top of the manual.
pub const PAGE: &str = "../index.html";
/// How many seeds are tried for a battle that ends as the text says.
const SEEDS: u64 = 10;

/// The links of one page of the manual, asked for in the order of its text.
pub struct RunLinks {
    /// The page's address from there.
    page: String,
    prefers_patterns: bool,
    listings: Vec<Entrant>,
    /// How many of them have been passed.
    passed: usize,
}

/// A battle between these warriors, in the preset of the first.
fn bout(entrants: Vec<Entrant>, seed: u64) -> Bout {
    let settings = entrants[0].warrior.preset.map(|preset| preset.settings()).unwrap_or_default();
    Bout { entrants, settings, seed }
}

fn built_in(name: &str) -> Option<Entrant> {
    all_built_in_names().find(|&known| known == name).and_then(Entrant::built_in)
}

impl RunLinks {
    /// `listings` are the sources of the page's warriors.
    pub fn new(page: String, prefers_patterns: bool, listings: &[String]) -> Result<Self> {
        let assemble =
            |text: &String| Source { origin: Origin::Draft("example".into()), text: text.clone() }.into_entrant();
        Ok(Self {
            page,
            prefers_patterns,
            listings: listings.iter().map(assemble).collect::<Result<_, _>>()?,
            passed: 0,
        })
    }

    fn battle(&self, bout: &Bout) -> Result<String> {
        Ok(Link::Battle(SharedBattle::of(bout)).to_url(&self.page)?)
    }

    fn pattern(&self, pattern: Pattern) -> Result<String> {
        Ok(Link::Pattern(pattern).to_url(&self.page)?)
    }

    fn listing(&self, name: &str) -> Option<Entrant> {
        self.listings.iter().find(|listing| listing.name().eq_ignore_ascii_case(name)).cloned()
    }

    /// The address and title for a name in code type, which follows `line_so_far`. In the first sentence of a line that
    /// begins `- Beats` or `- Loses to`, it is such a battle of the last listing. Elsewhere a warrior runs alone.
    pub fn of_name(&self, name: &str, line_so_far: &str) -> Result<Option<String>> {
        let winner = ["- Beats ", "- Loses to "].iter().position(|claim| line_so_far.starts_with(claim));
        if let Some(winner) = winner.filter(|_| !line_so_far.contains(". ")) {
            let opponent = self.listing(name).or_else(|| built_in(name));
            return self.won_by(winner, opponent.with_context(|| format!("no warrior is called `{name}`"))?).map(Some);
        }
        let warrior = built_in(name);
        if classics().iter().any(|entry| entry.name == name) && (self.prefers_patterns || warrior.is_none()) {
            return classic(name).map(|pattern| self.pattern(pattern)).transpose();
        }
        let alone = |warrior: Entrant| {
            let title = format!("{} alone", warrior.name());
            Ok(format!("{} \"{title}\"", self.battle(&bout(vec![warrior], 1))?))
        };
        warrior.map(alone).transpose()
    }

    /// The first battle of the last listing and this opponent that the one in seat `winner` wins.
    fn won_by(&self, winner: usize, opponent: Entrant) -> Result<String> {
        let listing = self.listings[..self.passed].last().context("a claim must follow a warrior")?;
        let entrants = vec![listing.clone(), opponent];
        let title = format!("{} beats {}", entrants[winner].name(), entrants[1 - winner].name());
        for seed in 1..=SEEDS {
            let bout = bout(entrants.clone(), seed);
            if bout.start()?.run().winners == [winner] {
                return Ok(format!("{} \"{title}\"", self.battle(&bout)?));
            }
        }
        bail!("no seed up to {SEEDS} shows that {title}")
    }

    /// The line to put under a fence, if it has a warrior, a pattern, or just one command and that for one battle.
    pub fn of_fence(&mut self, language: &str, text: &str) -> Result<Option<String>> {
        Ok(Some(match language {
            "cl" => {
                self.passed += 1;
                format!("[Run it alone]({}).", self.battle(&bout(vec![self.listings[self.passed - 1].clone()], 1))?)
            }
            "rle" | "cells" => format!("[Run it]({}).", self.pattern(format::read(text.as_bytes())?)?),
            "console" | "sh" if let Some(bout) = self.bout_of_command(text) => {
                format!("[Watch this battle]({}).", self.battle(&bout)?)
            }
            _ => return Ok(None),
        }))
    }

    /// It knows only warriors and a seed. A command with other flags could be another battle, and gets no link.
    fn bout_of_command(&self, fence: &str) -> Option<Bout> {
        let mut commands = fence.lines().filter_map(|line| line.trim_start_matches("$ ").strip_prefix("corelife "));
        let command = commands.next().filter(|_| commands.next().is_none())?;
        let words = Vec::from_iter(command.split_whitespace().filter(|&word| word != "--why"));
        let ["battle" | "arena", names @ .., "--seed", seed] = &words[..] else { return None };
        let warrior = |name: &&str| name.strip_suffix(".cl").map_or_else(|| built_in(name), |stem| self.listing(stem));
        let entrants: Vec<_> = names.iter().map(warrior).collect::<Option<_>>()?;
        seed.parse().ok().filter(|_| !entrants.is_empty()).map(|seed| bout(entrants, seed))
    }
}

/// A page with every built-in warrior and every classic pattern.
pub fn gallery() -> Result<String> {
    let links = RunLinks::new(PAGE.into(), true, &[])?;
    let mut page = format!("# Gallery\n\nEach name is a link that runs it in [the arena or the laboratory]({PAGE}).\n");
    page += "\n## Warriors, against Dwarf\n\n| warrior | what it does |\n|---|---|\n";
    for entrant in all_built_in_names().filter_map(Entrant::built_in) {
        let name = entrant.name().to_owned();
        let strategy = entrant.warrior.strategy.join(" ").replace('|', "\\|");
        let url = links.battle(&bout([entrant].into_iter().chain(built_in("dwarf")).collect(), 1))?;
        page += &format!("| [{name}]({url} \"{name} against Dwarf\") | {strategy} |\n");
    }
    page += "\n## Patterns\n\n| pattern | what it does | found by |\n|---|---|---|\n";
    for entry in classics() {
        let url = links.of_name(&entry.name, "")?.unwrap_or_default();
        page += &format!("| [{}]({url}) | {} | {} |\n", entry.name, entry.description, entry.credit);
    }
    Ok(page)
}
