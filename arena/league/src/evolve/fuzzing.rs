//! All that `evolve` does with a stored state, cut short enough for a fuzzer.

use std::num::NonZeroUsize;

use corelife_vm::Settings;

use super::Evolution;
use super::source::labelled_source;
use super::state::State;
use crate::workers::Workers;

pub fn resume_briefly(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut state = State::parse(bytes)?;
    state.recipe.brood = state.recipe.brood.min(1);
    let mut settings = Settings::default();
    (settings.size, settings.tick_limit) = (corelife_vm::Size::new(40, 40), 2);
    let mut evolution = Evolution { settings, state };
    if evolution.generation() < u32::MAX {
        evolution.advance(&Workers::new(Some(NonZeroUsize::MIN)))?;
    }
    for elite in evolution.leaders() {
        let source = labelled_source("elite", "None.", elite.program());
        let warrior = corelife_assembler::assemble(&source, "").warrior.expect("a bred warrior assembles");
        assert_eq!(&warrior.program, elite.program());
        assert!((0.0..=1.0).contains(&elite.fitness()), "{}", elite.fitness());
    }
    Ok(())
}
