//! Searching for the best values of a warrior's ranged constants.
//!
//! ```
//! use corelife_league::{Workers, tune::Tuner};
//! use corelife_warriors::{Entrant, Origin, Source};
//!
//! let text = ".const STEP 50 in 1..50\nadd (STEP,1) ^(p) -> E | move (0,0) @(^p) -> W | p: data (0,2)".into();
//! let mine = Source { origin: Origin::Draft("mine".into()), text }.into_entrant()?;
//! let opponents = [Entrant::built_in("imp").unwrap()];
//! let settings = Default::default();
//!
//! let mut tuner = Tuner::new(&mine, &opponents, &settings, 1)?;
//! tuner.search(200, &Workers::default())?;
//! let tuned = tuner.conclude(20, &Workers::default())?;
//! assert!(tuned.after >= tuned.before);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;
use std::ops::RangeInclusive;

use corelife_assembler::{Constant, Define, Options, assemble_program, with_constants};
use corelife_vm::{Program, Settings, SetupError};
use corelife_warriors::{Entrant, Source};
use pollster::FutureExt;
use serde::{Serialize, Serializer};

use crate::fighter::Fighter;
use crate::schedule::Match;
use crate::score::{Gain, Scoring};
use crate::search::{Candidate, Chance, Evaluator, Evidence, Pace};
use crate::workers::{FightError, Workers};

/// Broods begin small, so that a short search has a result, and double up to the largest.
const FIRST_BROOD: usize = 8;
const LARGEST_BROOD: usize = 64;
/// The best trials are kept, and the best few of those are varied.
const KEPT: usize = 32;
const PARENTS: usize = 8;
/// How often a place in a brood is tried for, before it is left empty.
const ATTEMPTS: usize = 8;
/// When there is nothing new to try, the search ends once the leader has had this many battles.
const BATTLES_TO_SETTLE: u64 = 2000;

/// Why a warrior cannot be tuned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// No constant has a range.
    #[error("it has no constant to tune; give one a range, as in `.const STEP 7 in 1..99`")]
    NothingToTune,
    /// Each constant with a range was given a value.
    #[error("every constant that has a range has been given a value, which leaves nothing to search")]
    AllHeld,
    /// The list of opponents is empty.
    #[error("tuning needs an opponent")]
    NoOpponent,
    /// The settings do not allow its battles.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// The result of tuning. It serialises as `corelife tune` prints it in JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The value for each constant that was searched. They are the source's own if nothing scored more.
    #[serde(serialize_with = "by_name")]
    pub constants: Vec<Define>,
    /// The score with the source's own values, on fresh seeds.
    pub before: f64,
    /// The score with these values, on the same seeds.
    pub after: f64,
    /// The difference in the same seats, and whether it is more than luck.
    pub gain: Gain,
    /// The seed of the search.
    pub seed: u64,
    /// The first of the fresh seeds, which the search never uses.
    pub fresh_seed: u64,
    /// The battles that the search fought.
    pub battles: u64,
    /// The sets of values that it tried.
    pub candidates: u64,
    /// The source with these values, and nothing else changed.
    #[serde(skip)]
    pub source: String,
}

fn by_name<S: Serializer>(constants: &[Define], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(constants.iter().map(|constant| (&constant.name, constant.value.number())))
}

/// A constant that is searched.
#[derive(Debug)]
struct Tunable {
    name: String,
    range: RangeInclusive<i64>,
    original: i64,
}

impl Tunable {
    fn of(constant: &Constant) -> Option<Self> {
        Some(Self { name: constant.name.clone(), range: constant.range.clone()?, original: constant.value?.number()? })
    }

    fn anywhere(&self, chance: &mut Chance) -> i64 {
        chance.between(*self.range.start(), *self.range.end())
    }

    /// Steps of every size are as likely, since a delay is best near a good one, but a stride may be best anywhere.
    fn near(&self, value: i64, chance: &mut Chance) -> i64 {
        let low = *self.range.start();
        let high = *self.range.end();
        let longest = 1 << chance.below((high.abs_diff(low) / 2).max(1).ilog2() as usize + 1);
        let step = chance.between(1, longest) * chance.pick(&[-1, 1]);
        value.saturating_add(step).clamp(low, high)
    }
}

/// One set of values, in the order of the tunables.
#[derive(Debug)]
struct Trial {
    values: Vec<i64>,
    program: Program,
    evidence: Evidence,
}

impl Trial {
    fn candidate(&mut self) -> Candidate<'_> {
        Candidate { program: &self.program, evidence: &mut self.evidence }
    }
}

/// A search of one warrior's constants. A seed and a number of battles decide it, however many cores it has.
#[derive(Debug)]
pub struct Tuner<'a> {
    warrior: &'a Entrant,
    opponents: &'a [Entrant],
    settings: &'a Settings,
    melee: usize,
    seed: u64,
    tunables: Vec<Tunable>,
    /// Best first.
    kept: Vec<Trial>,
    generation: u64,
    battles: u64,
    /// Every set of values that has been screened. One that was dropped may be tried again, in case it was unlucky.
    tried: HashSet<Vec<i64>>,
}

impl<'a> Tuner<'a> {
    /// Prepares to search each constant that has a range. One that the warrior was given a value for keeps it.
    pub fn new(
        warrior: &'a Entrant,
        opponents: &'a [Entrant],
        settings: &'a Settings,
        seed: u64,
    ) -> Result<Self, TuneError> {
        settings.check(2)?;
        let is_free = |constant: &&Constant| !warrior.defines.iter().any(|define| constant.is_named(&define.name));
        let tunables: Vec<_> = warrior.constants.iter().filter(is_free).filter_map(Tunable::of).collect();
        if tunables.is_empty() {
            let has_a_range = warrior.constants.iter().any(|constant| constant.range.is_some());
            return Err(if has_a_range { TuneError::AllHeld } else { TuneError::NothingToTune });
        } else if opponents.is_empty() {
            return Err(TuneError::NoOpponent);
        }
        Ok(Self {
            warrior,
            opponents,
            settings,
            melee: 2,
            seed,
            tunables,
            kept: Vec::new(),
            generation: 0,
            battles: 0,
            tried: HashSet::new(),
        })
    }

    /// Has it tuned for battles of this many warriors.
    pub fn with_melee(self, melee: usize) -> Result<Self, TuneError> {
        let melee = melee.max(2);
        self.settings.check(melee)?;
        Ok(Self { melee, ..self })
    }

    /// Searches until the workers are stopped, it would pass this many battles in all, or nothing is left to try.
    pub fn search(&mut self, most_battles: u64, workers: &Workers) -> Result<(), SetupError> {
        self.search_with(most_battles, workers).block_on()
    }

    /// As [`Self::search`], with the same result, wherever the battles are fought.
    pub async fn search_with(&mut self, most_battles: u64, fighter: &dyn Fighter) -> Result<(), SetupError> {
        loop {
            let mut evaluator = Evaluator {
                opponents: self.opponents.iter().map(|opponent| &opponent.warrior.program).collect(),
                settings: self.settings,
                melee: self.melee,
                fighter,
                chance: Chance::keyed(&[self.seed, self.generation]),
                battles: self.battles,
                most_battles: most_battles.max(self.battles),
            };
            let brood = self.brood(&mut evaluator.chance, fighter).await;
            if brood.is_empty() && self.kept.first().is_some_and(|best| best.evidence.battles() >= BATTLES_TO_SETTLE) {
                return Ok(());
            }
            let result = self.evaluate(brood, &mut evaluator).await;
            self.generation += 1;
            self.battles = evaluator.battles;
            self.rank();
            match result {
                Ok(()) => {}
                Err(FightError::Stopped) => return Ok(()),
                Err(FightError::Setup(error)) => return Err(error),
            }
        }
    }

    fn rank(&mut self) {
        self.kept.sort_by(|a, b| b.evidence.merit().total_cmp(&a.evidence.merit()));
        self.kept.truncate(KEPT);
    }

    /// New trials. Values that do not assemble, as when an assertion fails, or that give a known program, are left out.
    async fn brood(&self, chance: &mut Chance, fighter: &dyn Fighter) -> Vec<Trial> {
        let trial = |values, program| Trial { values, program, evidence: Evidence::none(self.opponents.len()) };
        let mut brood = Vec::new();
        if self.kept.is_empty() {
            brood.push(trial(self.original_values(), self.warrior.warrior.program.clone()));
        }
        let size = LARGEST_BROOD.min(FIRST_BROOD << self.generation.min(8));
        for _ in 0..size * ATTEMPTS {
            let values = self.propose(chance);
            let known = || self.kept.iter().chain(&brood);
            if brood.len() >= size || known().any(|known| known.values == values) {
                continue;
            }
            fighter.pause().await;
            let options = Options::new(self.settings).with_defines(self.warrior.defines.clone());
            let program = assemble_program(&self.warrior.source, &options.with_defines(self.defines(&values))).ok();
            let new = program.filter(|program| known().all(|known| known.program != *program));
            brood.extend(new.map(|program| trial(values, program)));
        }
        brood
    }

    fn propose(&self, chance: &mut Chance) -> Vec<i64> {
        if chance.percent(if self.generation < 3 { 50 } else { 10 }) {
            return self.tunables.iter().map(|tunable| tunable.anywhere(chance)).collect();
        }
        let mut parent = || match self.kept.len().min(PARENTS) {
            0 => self.original_values(),
            count => self.kept[chance.rank(count, 3)].values.clone(),
        };
        let mut values = parent();
        let mate = parent();
        if chance.percent(25) {
            values.iter_mut().zip(mate).filter(|_| chance.percent(50)).for_each(|(value, mates)| *value = mates);
        }
        loop {
            let place = chance.below(values.len());
            let tunable = &self.tunables[place];
            values[place] =
                if chance.percent(30) { tunable.anywhere(chance) } else { tunable.near(values[place], chance) };
            if !chance.percent(45) {
                return values;
            }
        }
    }

    /// A brood that has been screened is kept, even if its race is cut short.
    async fn evaluate(&mut self, mut brood: Vec<Trial>, evaluator: &mut Evaluator<'_>) -> Result<(), FightError> {
        let leader = self.kept.first().map(|best| best.evidence.clone());
        let paces = vec![leader.as_ref().map(|evidence| Pace { evidence, share: 1.0 }); brood.len()];
        let finishers = evaluator.screen(brood.iter_mut().map(Trial::candidate).collect(), &paces).await?;
        self.tried.extend(brood.iter().map(|trial| trial.values.clone()));
        let first_new = self.kept.len();
        self.kept.extend(
            brood.into_iter().enumerate().filter(|(place, _)| finishers.contains(place)).map(|(_, trial)| trial),
        );
        evaluator.race(self.kept[first_new..].iter_mut().map(Trial::candidate).collect(), leader.as_ref()).await?;
        self.rank();
        evaluator.retest(self.kept.iter_mut().map(Trial::candidate).collect()).await
    }

    fn original_values(&self) -> Vec<i64> {
        self.tunables.iter().map(|tunable| tunable.original).collect()
    }

    fn defines(&self, values: &[i64]) -> Vec<Define> {
        self.tunables.iter().zip(values).map(|(tunable, &value)| Define::new(&tunable.name, value)).collect()
    }

    /// The best values so far, which have not been tested on fresh seeds.
    pub fn best_constants(&self) -> Vec<Define> {
        self.defines(self.kept.first().map_or(&[], |best| &best.values))
    }

    /// The source with the best values so far. A constant whose value is the same keeps its expression.
    pub fn best_source(&self) -> String {
        let originals = self.defines(&self.original_values());
        let changed: Vec<_> = self.best_constants().into_iter().filter(|define| !originals.contains(define)).collect();
        let source = with_constants(&self.warrior.standalone_source(), &changed);
        // An expression that is kept may use a constant that has changed.
        match (self.kept.first(), assemble_program(&source, &Options::new(self.settings))) {
            (Some(best), program) if program.as_ref().ok() != Some(&best.program) => {
                with_constants(&source, &self.defines(&best.values))
            }
            _ => source,
        }
    }

    /// The warrior, and then its best version if that is another program.
    fn versions(&self) -> Vec<Entrant> {
        let best = Source { origin: self.warrior.origin.clone(), text: self.best_source() };
        let best = best.into_entrant_for(self.settings, &[]).ok();
        let best = best.filter(|best| best.warrior.program != self.warrior.warrior.program);
        [self.warrior.clone()].into_iter().chain(best).collect()
    }

    fn fresh_terms(&self, rounds: u64) -> Match {
        Match::new(self.settings.clone(), Chance::keyed(&[self.seed]).fresh_seed(), rounds).with_melee(self.melee)
    }

    /// The rounds to [conclude](Self::conclude) with unless the user says: enough for 2,000 battles of each version.
    pub fn usual_rounds(&self) -> u64 {
        2000_u64.div_ceil(self.opponents.len() as u64)
    }

    /// The battles that [`Self::conclude`] fights.
    pub fn concluding_battles(&self, rounds: u64) -> u64 {
        let versions = self.versions();
        Scoring::comparing(&versions, self.opponents, &self.fresh_terms(rounds)).map_or(0, |it| it.schedule().battles())
    }

    /// Scores the source's own values and the best ones, on the same fresh seeds, and keeps whichever score more.
    pub fn conclude(&self, rounds: u64, workers: &Workers) -> Result<Tuned, FightError> {
        self.conclude_with(rounds, workers).block_on()
    }

    /// As [`Self::conclude`], with the same result, wherever the battles are fought.
    pub async fn conclude_with(&self, rounds: u64, fighter: &dyn Fighter) -> Result<Tuned, FightError> {
        let terms = self.fresh_terms(rounds);
        let versions = self.versions();
        let cards = Scoring::comparing(&versions, self.opponents, &terms)?.finish_with(fighter, |_| {}).await?.warriors;
        let before = cards[0].score;
        let (values, source, after, gain) = match cards.get(1).and_then(|card| Some((card.score, card.gain?))) {
            Some((after, gain)) if after > before && gain.score > 0.0 => {
                (self.kept[0].values.clone(), versions[1].source.clone(), after, gain)
            }
            _ => (self.original_values(), self.warrior.standalone_source(), before, Gain::NONE),
        };
        Ok(Tuned {
            constants: self.defines(&values),
            before,
            after,
            gain,
            seed: self.seed,
            fresh_seed: terms.seed,
            battles: self.battles,
            candidates: self.tried.len() as u64,
            source,
        })
    }
}
