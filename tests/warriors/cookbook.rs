//! What `docs/strategy.md` says of each of its warriors is true.

use corelife::league::{Match, Workers};
use corelife_assembler::Warrior;
use corelife_vm::{Program, Settings};

use crate::record::{HOME, Record, built_in, folder, in_plot};

const ROUNDS: u64 = 200;
const SHARE_TO_BEAT: f64 = 0.6;

/// A warrior of the page, and the text from there to the next one.
struct Recipe {
    warrior: Warrior,
    text: String,
}

impl Recipe {
    /// The names in the first sentence of the line that begins so.
    fn names_after(&self, beginning: &str) -> Vec<&str> {
        let line = self.text.lines().find_map(|line| line.strip_prefix(beginning)).unwrap_or_default();
        line.split(". ").next().unwrap().split('`').skip(1).step_by(2).collect()
    }
}

fn recipes() -> Vec<Recipe> {
    let page = std::fs::read_to_string(folder("docs/strategy.md")).unwrap();
    let recipe = |part: &str| {
        let (source, text) = part.split_once("```").unwrap();
        let assembly = corelife_assembler::assemble(source, "unnamed");
        assert!(assembly.diagnostics.is_empty(), "{source}: {:?}", assembly.diagnostics);
        Recipe { warrior: assembly.warrior.unwrap(), text: text.into() }
    };
    page.split("```cl").skip(1).map(recipe).collect()
}

fn program(recipes: &[Recipe], name: &str) -> Program {
    let recipe = recipes.iter().find(|recipe| recipe.warrior.name.eq_ignore_ascii_case(name));
    recipe.map_or_else(|| built_in(name), |recipe| recipe.warrior.program.clone())
}

#[test]
fn each_technique_beats_and_loses_to_those_that_it_names() {
    let recipes = recipes();
    assert!(recipes.len() >= 9);
    let mut claims = std::collections::BTreeSet::new();
    for recipe in &recipes {
        let own = recipe.warrior.name.to_lowercase();
        let [beaten, feared] = ["- Beats ", "- Loses to "].map(|beginning| recipe.names_after(beginning));
        assert!(!beaten.is_empty() && !feared.is_empty(), "{own} lacks a claim");
        claims.extend(beaten.into_iter().map(|loser| [own.clone(), loser.into()]));
        claims.extend(feared.into_iter().map(|winner| [winner.into(), own.clone()]));
    }
    let programs = Vec::from_iter(claims.iter().map(|pair| pair.each_ref().map(|name| program(&recipes, name))));
    let pairs = Vec::from_iter(programs.iter().map(|pair| pair.each_ref()));
    let records = Match::new(Settings::default(), 1, ROUNDS).fight_pairs(&pairs, &Workers::default()).unwrap();
    let shares = records.iter().map(|record| record.score() / corelife::league::Record::BEST_SCORE);
    let false_claims = Vec::from_iter(claims.iter().zip(shares).filter(|&(_, share)| share < SHARE_TO_BEAT));
    assert!(false_claims.is_empty(), "{false_claims:?}");
}

#[test]
fn the_blocks_fill_the_camper_leaves_and_the_fuse_burns_out() {
    let recipes = recipes();
    let alone = |name, ticks| Record::of(&[program(&recipes, name)], ticks);
    assert_eq!(alone("block", 100).threads().len(), 32);
    assert!(alone("sweeper", 100).area() > 5000);
    assert!(matches!(alone("camper", 10).threads()[..], [at] if !in_plot(HOME, at)));
    assert!(alone("flare", 30).threads().len() > 50);
    assert_eq!(alone("flare", 60).threads().len(), 1);
}
