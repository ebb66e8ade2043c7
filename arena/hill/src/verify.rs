//! Fighting a hill's battles again, and comparing what comes of them with what the hill says.

use std::collections::{BTreeMap, HashMap};

use corelife_league::{Record, Workers};
use corelife_vm::Program;
use serde::Serialize;

use crate::error::Result;
use crate::history::Warrior;
use crate::ladder::{Ladder, Number};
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
/// `standings_only` fights just the pairs now on the hill. `on_plan` hears about how many battles are still to come.
pub fn verify(
    hill: &dyn Reader,
    standings_only: bool,
    workers: &Workers,
    on_plan: &dyn Fn(u64),
) -> Result<Verification> {
    let overview = hill.overview(WHOLE_HISTORY)?;
    let terms = &overview.terms;
    let entries = overview.history.iter().filter(|entry| !standings_only || entry.is_on_hill());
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
        let results = check.fight(&warrior, workers)?;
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

    /// Fights the members, makes the warrior one of them, and gives its results as they were recorded.
    fn fight(&mut self, warrior: &Warrior, workers: &Workers) -> Result<Vec<(Number, Record)>> {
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
        let (defenders, pairs): (Vec<_>, Vec<_>) = (self.members.iter())
            .filter_map(|(&number, (name, defender))| Some(((number, name), [program.as_ref()?, defender.as_ref()?])))
            .unzip();
        let recorded: BTreeMap<Number, Record> = warrior.records().into_iter().collect();
        let words = |Record { wins, ties, losses }| format!("won {wins}, tied {ties}, lost {losses}");
        for ((number, name), fought) in
            defenders.into_iter().zip(terms.each_pair(warrior.seed).fight_pairs(&pairs, workers)?)
        {
            if recorded.get(&number) != Some(&fought) {
                let said = recorded.get(&number).map_or("nothing".into(), |&record| words(record));
                faults.push(format!("against {name} it {}, but the hill says {said}", words(fought)));
            }
        }
        self.found.warriors += 1;
        self.found.pairs += pairs.len() as u64;
        faults.into_iter().for_each(|fault| self.report(warrior, fault));
        self.members.insert(warrior.entry.number, (warrior.entry.name.clone(), program));
        Ok(recorded.into_iter().collect())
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
