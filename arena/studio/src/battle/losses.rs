//! Why a warrior loses: the cause of one loss, and the causes of all its losses in a [score](corelife_league::score).

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use corelife_league::score::{Loss, Scorecard};
use corelife_league::{FightError, Job, Workers};
use corelife_vm::{Battle, Settings, SetupError};
use corelife_warriors::Entrant;
use serde::{Deserialize, Serialize};

use crate::battle::bout::Bout;
pub use crate::debugger::{Cause, SourceCell};
use crate::debugger::{Goal, Lifetimes, Moment, find_last_blow};

/// Finding a cause may take a replay that is ten times as slow as the battle. One warrior's replays end after about this
/// many instructions, which then take a few seconds.
const MOST_REPLAYED: u64 = 40_000_000;
/// A tick's share of a generation of Life costs about as much as this many instructions.
const COST_OF_A_TICK: u64 = 40;

/// Why one warrior lost one battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    pub cause: Cause,
    /// When it went out, or the tick limit.
    pub tick: u32,
    /// The cell of its source, or copy of one, on which the thread that is to blame ended.
    pub cell: Option<SourceCell>,
    /// All this in a few sentences, if they were [asked for](Detail).
    pub explanation: String,
}

/// How much a [`Why`] must tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// Its explanation may be empty. That makes most losses ten times as quick to examine.
    Cause,
    Explanation,
}

/// Tells why warriors lost, in any round of one bout.
pub struct Explainer<'a> {
    bout: &'a Bout,
    lifetimes: OnceLock<Vec<Arc<Lifetimes>>>,
}

impl<'a> Explainer<'a> {
    pub fn new(bout: &'a Bout) -> Self {
        Self { bout, lifetimes: OnceLock::new() }
    }

    /// Replays the round with this seed, and says for each warrior why it lost or went out, if it did.
    pub fn explain(&self, seed: u64) -> Result<Vec<Option<Why>>, SetupError> {
        let battle = Job { programs: self.bout.programs(), settings: &self.bout.settings, seed }.start()?;
        let names = self.bout.names();
        // The fast path says who goes out, and when. Only as far as that is the battle replayed slowly.
        let mut ended = battle.clone();
        let last_exit = ended.run().warriors.iter().filter_map(|status| status.exit).map(|exit| exit.tick).max();
        let moment =
            replay(battle, self.lifetimes.get_or_init(|| Lifetimes::of_each(self.bout)), last_exit.unwrap_or(0));
        let why =
            |(seat, entrant)| why_out(&moment, seat, entrant, &names).or_else(|| why_behind(&ended, seat, &names));
        Ok(self.bout.entrants.iter().enumerate().map(why).collect())
    }
}

fn replay(battle: Battle, lifetimes: &[Arc<Lifetimes>], ticks: u32) -> Moment {
    let mut moment = Moment::new(battle, lifetimes);
    while !Goal::Tick(ticks).is_reached(moment.battle()) {
        moment.step(|_| {});
    }
    moment
}

fn why_out(moment: &Moment, seat: usize, entrant: &Entrant, names: &[String]) -> Option<Why> {
    let tick = moment.battle().warriors().nth(seat)?.exit?.tick;
    let autopsy = crate::debugger::examine(moment, seat, entrant, names)?;
    Some(Why { cause: autopsy.cause, tick, explanation: autopsy.explanation(), cell: autopsy.cell })
}

fn why_behind(battle: &Battle, seat: usize, names: &[String]) -> Option<Why> {
    let survivors = || battle.warriors().enumerate().filter(|(_, status)| status.exit.is_none());
    let own = survivors().find(|(place, _)| *place == seat)?.1.area;
    let (leader, most) = survivors().map(|(place, status)| (place, status.area)).max_by_key(|(_, area)| *area)?;
    let explanation =
        format!("{} lasted to the limit, but had {own} squares to {}'s {most}.", names[seat], names[leader]);
    (own < most).then(|| Why { cause: Cause::Area, tick: battle.ticks(), cell: None, explanation })
}

/// The causes of a warrior's losses.
#[derive(Clone, Debug, Serialize)]
pub struct LossSummary {
    /// The commonest first.
    pub causes: Vec<CauseCount>,
    /// The cells on which its last thread ended, the commonest first.
    pub cells: Vec<CellCount>,
    /// Losses in which it went out, and that there was no time to replay.
    pub unexamined: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct CauseCount {
    pub cause: Cause,
    pub losses: usize,
    /// The earliest, the median and the latest.
    pub ticks: [u32; 3],
}

#[derive(Clone, Debug, Serialize)]
pub struct CellCount {
    #[serde(flatten)]
    pub cell: SourceCell,
    pub losses: usize,
}

/// The losses of one scored warrior.
pub struct Losses {
    /// Each battle once. A melee is lost to several opponents at a time.
    all: Vec<Loss>,
    /// Those to replay.
    sample: Vec<Loss>,
}

impl Losses {
    /// Chooses the losses to replay. If there are too many, those chosen are spread evenly over opponents and rounds.
    pub fn of(card: &Scorecard) -> Self {
        let mut all = Vec::from_iter(card.opponents.iter().flat_map(|matchup| matchup.lost.iter().copied()));
        all.sort_by_key(|loss| (loss.table, loss.seed));
        all.dedup();
        let mut numbered = Vec::from_iter(all.iter().copied().filter(|loss| loss.went_out).enumerate());
        // In this order, any first few are evenly spread: 0, 4, 2, 6, 1, 5, 3, 7.
        numbered.sort_by_key(|(number, _)| number.reverse_bits());
        let mut sample = Vec::from_iter(numbered.into_iter().map(|(_, loss)| loss));
        let mut spent = 0_u64;
        sample.retain(|loss| {
            let fits = spent < MOST_REPLAYED;
            spent = spent.saturating_add(loss.instructions + COST_OF_A_TICK * u64::from(loss.tick));
            fits
        });
        Self { all, sample }
    }

    /// The battles that [`Self::summarise`] replays.
    pub fn replays(&self) -> u64 {
        self.sample.len() as u64
    }

    /// `warrior`, `opponents` and `settings` are those that were scored.
    pub fn summarise(
        &self,
        warrior: &Entrant,
        opponents: &[Entrant],
        settings: &Settings,
        workers: &Workers,
    ) -> Result<LossSummary, FightError> {
        Ok(self.summary(examine(&self.sample, Detail::Cause, warrior, opponents, settings, workers)?))
    }

    /// The losses to [`examine`].
    pub fn sample(&self) -> &[Loss] {
        &self.sample
    }

    /// `whys` are those of the whole sample, in any order.
    pub fn summary(&self, whys: Vec<Why>) -> LossSummary {
        let all = || self.all.iter();
        let mut ticks = BTreeMap::<Cause, Vec<u32>>::new();
        let mut cells = BTreeMap::<SourceCell, usize>::new();
        all().filter(|loss| !loss.went_out).for_each(|loss| ticks.entry(Cause::Area).or_default().push(loss.tick));

        for why in whys {
            ticks.entry(why.cause).or_default().push(why.tick);
            why.cell.into_iter().for_each(|cell| *cells.entry(cell).or_default() += 1);
        }

        let count = |(cause, mut ticks): (Cause, Vec<u32>)| {
            ticks.sort_unstable();
            CauseCount {
                cause,
                losses: ticks.len(),
                ticks: [0, ticks.len() / 2, ticks.len() - 1].map(|place| ticks[place]),
            }
        };
        let mut causes: Vec<_> = ticks.into_iter().map(count).collect();
        let mut cells: Vec<_> = cells.into_iter().map(|(cell, losses)| CellCount { cell, losses }).collect();
        causes.sort_by_key(|count| std::cmp::Reverse(count.losses));
        cells.sort_by_key(|count| std::cmp::Reverse(count.losses));
        LossSummary { causes, cells, unexamined: all().filter(|loss| loss.went_out).count() - self.sample.len() }
    }
}

/// Replays these losses of a scored warrior, and says why it went out in each.
pub fn examine(
    losses: &[Loss],
    detail: Detail,
    warrior: &Entrant,
    opponents: &[Entrant],
    settings: &Settings,
    workers: &Workers,
) -> Result<Vec<Why>, FightError> {
    // Only its own losses are examined, so its opponents need none.
    let own_lifetimes = Arc::new(Lifetimes::of(&warrior.warrior.program, settings));
    let replay_one = |index: u64| {
        let loss = losses[index as usize];
        let line_up = loss.table.line_up(warrior, opponents);
        let programs = line_up.iter().map(|entrant| &entrant.warrior.program).collect();
        let seat = loss.table.seat();
        let job = Job { programs, settings, seed: loss.seed };
        if detail == Detail::Cause
            && let Some((cause, cell)) = find_last_blow(job.start()?, seat, loss.tick, warrior, &own_lifetimes)
        {
            return Ok(Some(Why { cause, tick: loss.tick, cell, explanation: String::new() }));
        }
        let mut lifetimes = vec![Arc::default(); line_up.len()];
        lifetimes[seat] = Arc::clone(&own_lifetimes);
        let moment = replay(job.start()?, &lifetimes, loss.tick);
        let names = Vec::from_iter(line_up.iter().map(|entrant| entrant.name().to_owned()));
        Ok(why_out(&moment, seat, warrior, &names))
    };
    let mut whys = Vec::new();
    workers.replay(losses.len() as u64, replay_one, |why: Option<Why>| whys.extend(why))?;
    Ok(whys)
}

#[test]
fn the_losses_that_are_replayed_are_a_fair_sample() {
    let [imp, dwarf, paper] = ["imp", "dwarf", "paper"].map(|name| Entrant::built_in(name).unwrap());
    let terms = corelife_league::Match::new(Settings::default(), 0, 200);
    let mut card =
        corelife_league::score::score(&[imp], &[dwarf, paper], &terms, &Workers::default()).unwrap().warriors.remove(0);
    for loss in card.opponents.iter_mut().flat_map(|matchup| &mut matchup.lost) {
        loss.instructions = MOST_REPLAYED / 40;
    }
    let Losses { mut all, sample } = Losses::of(&card);
    all.retain(|loss| loss.went_out);
    assert!(sample.len() <= 40 && all.len() > 160, "{} of {}", sample.len(), all.len());
    // The share that is against the first opponent, and the share that is of the later rounds.
    let shares = |losses: &[Loss]| {
        let first = losses.iter().filter(|loss| loss.table == all[0].table).count();
        let later = losses.iter().filter(|loss| loss.seed >= 100).count();
        [first, later].map(|count| count as f64 / losses.len() as f64)
    };
    for (in_all, in_sample) in shares(&all).into_iter().zip(shares(&sample)) {
        assert!((in_all - in_sample).abs() < 0.1, "{in_all} against {in_sample}");
    }
}

#[test]
fn the_short_cut_finds_what_a_whole_replay_does() {
    let names = ["dwarf", "paper", "harrow", "ember", "saboteur", "settler"];
    let entrants = names.map(|name| Entrant::built_in(name).unwrap());
    let mut settings = Settings::default();
    settings.tick_limit = 300;
    let duels = corelife_league::Match::new(settings.clone(), 0, 3);
    let workers = Workers::default();
    let mut melees = corelife_league::Match::new(settings.clone(), 0, 2);
    melees.melee = 4;
    let cards = [duels, melees].map(|terms| corelife_league::score::score(&entrants, &entrants, &terms, &workers));
    let cards = Vec::from_iter(cards.into_iter().flat_map(|scores| scores.unwrap().warriors));
    let mut quick = Vec::new();
    for (card, warrior) in cards.iter().zip(entrants.iter().cycle()) {
        let [causes, explained] = [Detail::Cause, Detail::Explanation]
            .map(|detail| examine(Losses::of(card).sample(), detail, warrior, &entrants, &settings, &workers).unwrap());
        let parts = |whys: &[Why]| Vec::from_iter(whys.iter().map(|why| (why.cause, why.tick, why.cell.clone())));
        assert_eq!(parts(&causes), parts(&explained), "{}", card.name);
        quick.extend(causes.iter().map(|why| why.explanation.is_empty()));
    }
    assert!(quick.iter().filter(|&&is_quick| is_quick).count() >= 10 && quick.contains(&false), "{quick:?}");
}
