//! Breeding warriors.

mod archive;
mod blocks;
mod breeder;
mod champion;
mod changes;
mod conclusion;
mod families;
mod generation;
mod genome;
mod history;
mod idle;
mod listing;
mod single;
mod solo_run;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod vary;

use corelife_assembler::Warrior;
use corelife_text::listed;
use corelife_vm::{Program, Settings, SetupError};
use corelife_warriors::Entrant;

pub use self::archive::Elite;
pub use self::champion::{Champion, Lineage};
pub use self::conclusion::{Conclusion, StyleLeader};
use self::generation::Stream;
pub use self::history::HistoryRow;
use self::idle::IdleTest;
use self::listing::{Listing, MAX_PROGRAMS};
pub use self::single::{Parents, breed_one, style_of};
pub use self::source::{folded_source, labelled_source};
use self::state::Recipe;
pub use self::state::{MAX_STATE_BYTES, Plan, State};
use crate::schedule::Match;
use crate::score::Scoring;
use crate::search::Chance;
use crate::term::Term;
use crate::workers::{FightError, Workers};

/// Why a run cannot begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvolveError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("a run needs an opponent")]
    NoOpponent,
    #[error("a run takes at most {MAX_PROGRAMS} opponents, and as many warriors to start from, not {0}")]
    TooMany(usize),
    /// What the saved run has that the plan has not.
    #[error("the saved run has {}", listed(&.0.iter().map(Term::to_string).collect::<Vec<_>>()))]
    OtherPlan(Vec<Term>),
}

/// A run of the evolver.
#[derive(Debug)]
pub struct Evolution {
    settings: Settings,
    state: State,
}

impl Evolution {
    /// Begins a run, or takes up a saved one if it has the same plan.
    pub fn new(plan: &Plan, saved: Option<State>) -> Result<Self, EvolveError> {
        plan.settings.check(plan.melee)?;
        let most = plan.opponents.len().max(plan.ancestors.len());
        if plan.opponents.is_empty() {
            return Err(EvolveError::NoOpponent);
        } else if most > MAX_PROGRAMS {
            return Err(EvolveError::TooMany(most));
        }
        let recipe = Recipe::of(plan);
        let state = saved.unwrap_or_else(|| State::new(recipe.clone()));
        let differences = state.recipe.differences(&recipe);
        if !differences.is_empty() {
            return Err(EvolveError::OtherPlan(differences));
        }
        Ok(Self::resume(state))
    }

    /// Takes up a saved run, with the settings and opponents that it has.
    pub fn resume(state: State) -> Self {
        Self { settings: state.recipe.settings.0.clone(), state }
    }

    pub fn generation(&self) -> u32 {
        self.state.generation
    }

    pub fn battles(&self) -> u64 {
        self.state.battles
    }

    /// The best of each style, from the champion down.
    pub fn leaders(&self) -> Vec<&Elite> {
        self.state.archive.leaders()
    }

    /// `None` if no program has lived yet.
    pub fn champion(&self) -> Option<Champion<'_>> {
        Champion::of(&self.state)
    }

    /// Oldest first.
    pub fn history(&self) -> &[HistoryRow] {
        &self.state.history.0
    }

    /// Breeds one generation. If the workers are stopped first, nothing changes.
    pub fn advance(&mut self, workers: &Workers) -> Result<(), FightError> {
        let next = generation::next(&self.state, &self.settings, workers)?;
        self.state = State { history: std::mem::take(&mut self.state.history), ..next };
        if let Some(row) = HistoryRow::of(&self.state) {
            self.state.history.add(row);
        }
        Ok(())
    }

    /// The programs that the run may end with: each ancestor, the best that was bred, and that without the cells which
    /// a test shows to be idle. There are none if no program has lived yet.
    pub fn finalists(&self, workers: &Workers) -> Result<Vec<Program>, FightError> {
        let Some(best) = self.state.archive.0.first().map(Elite::program) else { return Ok(Vec::new()) };
        let mut finalists =
            Vec::from_iter(self.ancestors().filter(|&ancestor| ancestor != best).chain([best]).cloned());
        if self.ancestors().all(|ancestor| ancestor != best) {
            let State { recipe, queens, .. } = &self.state;
            let opponents = recipe.opponents.iter().chain(queens).map(|opponent| &opponent.program).collect();
            let chance = Chance::keyed(&[self.state.seed(), Stream::IdleTest as u64]);
            let tidy = IdleTest::new(opponents, recipe.melee, &self.settings, chance, workers).tidy(best)?;
            finalists.extend(Some(tidy).filter(|tidy| tidy != best));
        }
        Ok(finalists)
    }

    /// Fights the [finalists](Self::finalists) against the named opponents, all on the same seeds, which breeding
    /// never uses. The one that scores the most becomes the champion, so that is never worse than an ancestor.
    pub fn conclude(
        &mut self,
        finalists: &[Program],
        opponents: &[Entrant],
        rounds: u32,
        workers: &Workers,
    ) -> Result<Option<Conclusion>, FightError> {
        let fresh_seed = Chance::keyed(&[self.state.seed(), Stream::FreshSeeds as u64]).fresh_seed();
        let terms = Match::new(self.settings.clone(), fresh_seed, rounds.into()).with_melee(self.state.recipe.melee);
        let entrants = Vec::from_iter(finalists.iter().map(|program| self.as_champion(program)));
        let cards = Scoring::new(&entrants, opponents, &terms)?.finish(workers)?.warriors;
        let results = Vec::from_iter(cards.into_iter().zip(finalists));
        let of_ancestors = results.iter().filter(|(_, program)| self.ancestors().any(|ancestor| ancestor == *program));
        let ancestor_score = of_ancestors.map(|(card, _)| card.score).reduce(f64::max);
        // Of equals it gives the last, which is the one that was bred and tidied.
        let best = results.into_iter().max_by(|(a, _), (b, _)| a.score.total_cmp(&b.score));
        let Some((card, program)) = best else { return Ok(None) };
        self.state.result = Some(Listing::new(program.clone()));
        Ok(self.champion().map(|champion| Conclusion {
            seed: self.state.seed(),
            generations: self.generation(),
            battles: self.battles(),
            fresh_seed,
            score: card.score,
            interval: card.interval,
            ancestor_score,
            is_ancestor: champion.bred.is_none(),
            opponents: card.opponents.into_iter().map(|matchup| matchup.versus).collect(),
            styles: self.leaders().into_iter().map(StyleLeader::of).collect(),
            lineage: champion.lineage(),
            history: self.history().to_vec(),
        }))
    }

    /// The name of the result. It must not pass for the built-in champion, nor for another run's.
    pub fn champion_name(&self) -> String {
        format!("evolved-{}", self.state.seed())
    }

    /// Under the name that its file has, since a name can decide a seat.
    fn as_champion(&self, program: &Program) -> Entrant {
        Warrior::new(self.champion_name(), program.clone()).into()
    }

    /// All that is needed to take the run up again.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The warriors that breeding started from.
    pub fn ancestors(&self) -> impl Iterator<Item = &Program> {
        self.state.recipe.ancestors.iter().map(|ancestor| &ancestor.program)
    }

    /// The champions that have joined the opponents, oldest first.
    pub fn queens(&self) -> impl Iterator<Item = &Program> {
        self.state.queens.iter().map(|queen| &queen.program)
    }
}
