//! Fighting a hill's battles again, and comparing what comes of them with what the hill says.

use std::collections::{BTreeMap, HashMap};

use corelife_league::{Record, Workers};
use corelife_vm::Program;
use serde::Serialize;

use crate::error::Result;
use crate::history::Warrior;
use crate::ladder::{Ladder, Number};
use crate::melee::{self, Fought};
use crate::program;
use crate::reader::{Reader, WHOLE_HISTORY};
use crate::standings::Overview;

/// What came of checking a hill.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The warriors that were checked.
    pub warriors: u64,
    /// The pairs that were fought again.
    pub pairs: u64,
    /// The warriors whose sources the owner has hidden. Their results were taken as recorded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    /// Where the hill says something else, in order of challenge.
    pub differences: Vec<Difference>,
}

/// Something that a hill has wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The challenge, or nothing for the standings.
    pub number: Option<Number>,
    /// What differs, in words.
    pub message: String,
}

/// Checks every challenge in order: its battles, and the rank, score and loser that follow from them.
/// `standings_only` fights just the pairs now on the hill, or a melee hill's latest challenge.
/// `on_plan` hears about how many battles are still to come.
pub fn verify(
    hill: &dyn Reader,
    standings_only: bool,
    workers: &Workers,
    on_plan: &dyn Fn(u64),
) -> Result<Verification> {
    let overview = hill.overview(WHOLE_HISTORY)?;
    let terms = &overview.terms;
    let deciders = match overview.challenges {
        latest @ 1.. if terms.is_melee() => hill.warrior(latest)?.field(),
        _ => overview.history.iter().filter(|entry| entry.is_on_hill()).map(|entry| entry.number).collect(),
    };
    let entries = overview.history.iter().filter(|entry| !standings_only || deciders.contains(&entry.number));
    let mut check = Check {
        hill: &overview,
        ladder: Ladder::new(terms.places, terms.per_author),
        members: BTreeMap::new(),
        found: Verification::default(),
    };
    let mut withdrawn_after: HashMap<Number, Vec<Number>> = HashMap::new();
    let losers: HashMap<&str, Number> = (overview.history.iter().filter(|entry| entry.withdrawal.is_none()))
        .filter_map(|entry| Some((entry.pushed_off_by.as_deref()?, entry.number)))
        .collect();

    for (later, entry) in (0..entries.clone().count() as u64).rev().zip(entries) {
        let warrior = hill.warrior(entry.number)?;
        on_plan(terms.most_battles(check.members.len() as u64, later + 1));
        let is_outdated = standings_only && terms.is_melee() && later > 0;
        check.fight(&warrior, is_outdated, workers)?;
        check.ladder.update(&warrior.rematches);
        let results = warrior.records();
        if standings_only {
            check.ladder.insert(entry.number, None, &results);
            continue;
        }
        let loser = losers.get(entry.name.as_str()).copied();
        check.rank(&warrior, &results, loser);
        // The entry is as old as the overview, so a withdrawal since then is left out.
        if let Some(after) = entry.withdrawal.and(warrior.withdrawn_after) {
            withdrawn_after.entry(after).or_default().push(entry.number);
        }
        for number in loser.into_iter().chain(withdrawn_after.remove(&entry.number).unwrap_or_default()) {
            check.ladder.remove(number);
            check.members.remove(&number);
        }
    }
    if standings_only {
        let gone = overview.history.iter().filter(|entry| !entry.is_on_hill() && deciders.contains(&entry.number));
        gone.for_each(|entry| check.ladder.remove(entry.number));
    }
    check.compare_standings();
    Ok(check.found)
}

/// The hill as its history is gone through. It follows what was recorded, so one fault is not reported for ever after.
struct Check<'a> {
    hill: &'a Overview,
    ladder: Ladder,
    /// Each one's name, and its program unless its source is damaged or hidden.
    members: BTreeMap<Number, (String, Option<Program>)>,
    found: Verification,
}

impl Check<'_> {
    fn report(&mut self, warrior: &Warrior, what: String) {
        let message = format!("{}: {what}", warrior.entry.name);
        self.found.differences.push(Difference { number: Some(warrior.entry.number), message });
    }

    /// Fights the members, unless those results are outdated, and makes the warrior one of them.
    fn fight(&mut self, warrior: &Warrior, is_outdated: bool, workers: &Workers) -> Result<()> {
        let terms = &self.hill.terms;
        let program = program::restore(warrior, terms).ok().map(|entrant| entrant.warrior.program);
        let mut faults = Vec::new();
        if warrior.hidden && !warrior.entry.is_on_hill() {
            self.found.hidden.push(warrior.entry.name.clone());
        } else if program.is_none() {
            faults.push("its source does not give the program that fought".into());
        }
        if warrior.seed.is_some() != terms.fresh_seeds {
            faults.push("its seed was not chosen by the hill's rule".into());
        }
        if let Some(program) = program.as_ref().filter(|_| !is_outdated) {
            let fought = self.refight(warrior, program, workers)?;
            self.found.pairs += (fought.results.len() + fought.rematches.len()) as u64;
            faults.extend(self.compare(warrior, &fought));
        }
        self.found.warriors += 1;
        faults.into_iter().for_each(|fault| self.report(warrior, fault));
        self.members.insert(warrior.entry.number, (warrior.entry.name.clone(), program));
        Ok(())
    }

    /// As much of a challenge as the known programs allow. Melees need them all.
    fn refight(&self, warrior: &Warrior, program: &Program, workers: &Workers) -> Result<Fought> {
        let terms = &self.hill.terms;
        let known = self.members.iter().filter_map(|(&number, (_, program))| Some((number, program.as_ref()?)));
        let mut field = Vec::from_iter(known);
        if !terms.is_melee() {
            let pairs = Vec::from_iter(field.iter().map(|&(_, defender)| [program, defender]));
            let records = terms.each_pair(warrior.seed).fight_pairs(&pairs, workers)?;
            let results = field.iter().map(|&(number, _)| number).zip(records).collect();
            return Ok(Fought { results, rematches: Vec::new() });
        }
        if field.len() < self.members.len() {
            return Ok(Fought::default());
        }
        field.push((warrior.entry.number, program));
        melee::fight(&field, terms, warrior.seed, workers, &|_| ())
    }

    /// Says where the recorded results of a challenge are not those that were fought.
    fn compare(&self, warrior: &Warrior, fought: &Fought) -> Vec<String> {
        let name = |number| &self.members[&number].0;
        let words = |Record { wins, ties, losses }| format!("won {wins}, tied {ties}, lost {losses}");
        let difference = |fought: Record, recorded: Option<&Record>| {
            let said = recorded.map_or("nothing".into(), |&record| words(record));
            (recorded != Some(&fought)).then(|| format!("{}, but the hill says {said}", words(fought)))
        };
        let recorded: HashMap<Number, Record> = warrior.records().into_iter().collect();
        let own = fought.results.iter().filter_map(|&(number, record)| {
            Some(format!("against {} it {}", name(number), difference(record, recorded.get(&number))?))
        });
        let recorded_rematches: HashMap<_, Record> =
            warrior.rematches.iter().map(|pair| ((pair.number, pair.against), pair.tally.into())).collect();
        let others = fought.rematches.iter().filter_map(|pair| {
            let difference = difference(pair.tally.into(), recorded_rematches.get(&(pair.number, pair.against)))?;
            Some(format!("in its melees, {} against {} {difference}", name(pair.number), name(pair.against)))
        });
        let strays = (!self.hill.terms.is_melee() && !warrior.rematches.is_empty())
            .then(|| "it has results of melees, on a hill of duels".into());
        own.chain(others).chain(strays).collect()
    }

    /// Compares the rules' placing with the recorded one, in which `loser` left.
    fn rank(&mut self, warrior: &Warrior, results: &[(Number, Record)], loser: Option<Number>) {
        let entry = &warrior.entry;
        self.ladder.insert(entry.number, warrior.account.as_deref(), results);
        self.ladder.set_per_author(warrior.quota.or(self.hill.terms.per_author));
        let placing = self.ladder.place(entry.number);
        if placing.pushed_off != loser {
            let name = |number: Option<Number>| {
                number.and_then(|number| self.members.get(&number)).map_or("nobody", |member| &member.0)
            };
            self.report(warrior, format!("{} should have left, but {} did", name(placing.pushed_off), name(loser)));
        } else if placing.rank != entry.rank || (placing.score - entry.score).abs() > 1e-9 {
            let rank = placing.rank;
            let score = placing.score;
            let said = format!("rank {} with {:.1}", entry.rank, entry.score);
            self.report(warrior, format!("its results give rank {rank} with {score:.1}, but the hill says {said}"));
        }
    }

    fn compare_standings(&mut self) {
        let shown = self.hill.standings.iter().map(|standing| (standing.number, standing.tally.into()));
        if !shown.eq(self.ladder.ranking()) {
            let message = "the standings do not follow from the results".into();
            self.found.differences.push(Difference { number: None, message });
        }
    }
}
