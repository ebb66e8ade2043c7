//! The pattern that a run starts from.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use corelife_life::census::Search;
use corelife_life::format::ReadOptions;
use corelife_life::{Pattern, Rule, Space};

use super::values;
use crate::flags::new_seed;
use crate::numbers::{dimensions, whole_number};
use crate::patterns::{self, MAX_SOUP_SIDE, moved_onto, soup};
use crate::terminal;

const PLANE_SOUP_SIDE: u32 = 64;

#[derive(clap::Args)]
pub(super) struct Start {
    /// A path, `-`, a link, an apgcode, or a name from --list
    #[arg(required_unless_present_any = ["soup", "search", "watch", "list"])]
    pattern: Option<PathBuf>,

    /// Which pattern to read, of a file that has several [default: 1]
    #[arg(long, value_name = "N", requires = "pattern", value_parser = whole_number::<usize>(1..=u32::MAX.into()), allow_negative_numbers = true)]
    nth: Option<usize>,

    /// Start from random cells [default size: the grid, or 64x64]
    #[arg(long, value_name = "WxH", group = "soups", conflicts_with = "pattern", value_parser = soup_size)]
    soup: Option<Option<(u32, u32)>>,

    /// The share of the soup that is alive [default: 0.5]
    #[arg(long, value_name = "F", requires = "soups", conflicts_with = "pattern", value_parser = values::density)]
    density: Option<f64>,

    /// The soup's seed, or the first of a search [default: chosen and printed]
    #[arg(long, value_name = "N", requires = "soups", conflicts_with = "pattern", value_parser = whole_number::<u64>(0..=u64::MAX))]
    seed: Option<u64>,

    /// Run on a torus; a side of 0 has no bound [default: as in the file, or the plane]
    #[arg(long, value_name = "WxH", value_parser = values::space)]
    size: Option<Space>,

    /// A rule such as B36/S23, HighLife or B2-a/S12, perhaps with a grid such as :P80,48 [default: as in the file, or B3/S23]
    #[arg(long, value_parser = values::rule)]
    rule: Option<(Rule, Option<Space>)>,
}

fn soup_size(text: &str) -> Result<(u32, u32), String> {
    dimensions(text, 1..=MAX_SOUP_SIDE.into())
}

impl Start {
    /// Gives a nameless pattern the name of the file that it came from.
    pub fn named(&self, pattern: Pattern) -> Pattern {
        match &self.pattern {
            Some(path) => patterns::named_after(path, pattern),
            None => pattern,
        }
    }

    /// What was given for the pattern, which may be a file.
    pub fn argument(&self) -> Option<&Path> {
        self.pattern.as_deref()
    }

    /// Under the rule and on the grid that the flags give.
    fn placed(&self, mut pattern: Pattern) -> Result<Pattern> {
        let (rule, suffix) = self.rule.unwrap_or((pattern.rule, None));
        pattern.rule = rule;
        if let Some((size, suffix)) = self.size.zip(suffix) {
            ensure!(size == suffix, "--size asks for {size}, but --rule for {suffix}");
        }
        if let Some(space) = self.size.or(suffix).filter(|&space| space != pattern.space) {
            pattern.cells = moved_onto(&pattern.cells, space)?;
            pattern.space = space;
        }
        Ok(pattern)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = new_seed();
            terminal::note(format_args!("Seed {seed}"));
            seed
        })
    }

    pub fn search(&self, soups: u64, within: u128) -> Result<Search> {
        let blank = self.placed(Pattern::default())?;
        let mut search = Search::new(soups, self.seed());
        search.size = self.soup.flatten().unwrap_or(search.size);
        search.density = self.density.unwrap_or(search.density);
        search.rule = blank.rule;
        search.space = blank.space;
        search.within = within;
        Ok(search)
    }

    /// The pattern, and its seed if it is a soup.
    pub fn pattern(&self, memory_limit: usize) -> Result<(Pattern, Option<u64>)> {
        let mut pattern = self.placed(self.open(memory_limit)?)?;
        let Some(size) = self.soup else { return Ok((pattern, None)) };
        let side = |side| if side == 0 { PLANE_SOUP_SIDE } else { side };
        let (width, height) = size.unwrap_or((side(pattern.space.width), side(pattern.space.height)));
        ensure!(width.max(height) <= MAX_SOUP_SIDE, "a soup is at most {MAX_SOUP_SIDE} a side; give --soup a size");
        let seed = self.seed();
        let density = self.density.unwrap_or(0.5);
        pattern.cells = soup(width, height, density, seed);
        pattern.comments.push(format!("From a soup of {width}x{height}, with density {density} and seed {seed}."));
        Ok((pattern, Some(seed)))
    }

    fn open(&self, memory_limit: usize) -> Result<Pattern> {
        let Some(path) = &self.pattern else { return Ok(Pattern::default()) };
        let mut options = ReadOptions::default();
        options.any_rule = self.rule.is_some();
        options.any_grid = self.size.is_some() || matches!(self.rule, Some((_, Some(_))));
        options.memory_limit = Some(memory_limit);
        options.index = self.nth.map_or(0, |nth| nth - 1);
        patterns::find(path, &options).map_err(|error| {
            if patterns::is_out_of_memory(&error) { anyhow!("{error:#}; raise --memory") } else { error }
        })
    }
}
