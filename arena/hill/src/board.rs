//! The warriors on a hill, in memory and ready to fight. A challenge is decided here, with no file open.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use corelife_league::{Record, Workers};
use corelife_vm::Program;
use corelife_warriors::{Entrant, Origin};

use crate::author::{Author, account_of};
use crate::error::Result;
use crate::history::{Rematch, Warrior};
use crate::ladder::{Ladder, Number};
use crate::melee::{self, Fought};
use crate::naming::named_source;
use crate::program;
use crate::standings::{Opponent, Overview, Standing, Verdict};
use crate::terms::HillTerms;

/// A warrior on its way to a hill.
#[derive(Clone, Debug)]
pub struct Challenger {
    pub(crate) name: String,
    pub(crate) author: Option<String>,
    pub(crate) account: Option<String>,
    pub(crate) source: String,
    pub(crate) fingerprint: String,
    /// Its own, on a hill with fresh seeds.
    pub(crate) seed: Option<u64>,
    /// Whether it counts as being on the hill when its program is, under any name.
    once_per_program: bool,
    /// The most places that its author may take, in place of what the terms say.
    pub(crate) quota: Option<u32>,
    program: Arc<Program>,
    /// Kept so that, if the hill changes before they are saved, only the newcomers need to be fought.
    results: HashMap<Arc<Program>, Record>,
}

impl Challenger {
    /// `entrant` must have been assembled with the hill's settings. `author` takes the place of its `.author`.
    pub fn new(entrant: &Entrant, author: Option<&Author>, terms: &HillTerms) -> Result<Self> {
        let account = match (author, &entrant.origin) {
            (Some(author), _) => Some(author.account.clone()),
            // The built-ins all have one author, and would otherwise push each other off.
            (None, Origin::BuiltIn(_)) => None,
            (None, _) => entrant.warrior.author.as_deref().and_then(account_of),
        };
        let author = author.map(|author| author.name.clone()).or_else(|| entrant.warrior.author.clone());
        let draw = || getrandom::u32().map(u64::from).map_err(std::io::Error::other);
        Ok(Self {
            name: entrant.name().into(),
            account,
            author,
            source: entrant.standalone_source(),
            fingerprint: program::identity(&entrant.warrior.program, terms),
            seed: terms.fresh_seeds.then(draw).transpose()?,
            once_per_program: false,
            quota: None,
            program: Arc::new(entrant.warrior.program.clone()),
            results: HashMap::new(),
        })
    }

    /// A warrior of an earlier hill, with the author that it had there. `entrant` is its source, assembled anew.
    pub fn carried_over(entrant: &Entrant, warrior: &Warrior, terms: &HillTerms) -> Result<Self> {
        let author = warrior.entry.author.clone();
        Ok(Self { author, account: warrior.account.clone(), ..Self::new(entrant, None, terms)? })
    }

    /// Holds it to the stricter rules for challenges over the network.
    pub(crate) fn come_over_network(&mut self, quota: Option<u32>) {
        self.once_per_program = true;
        self.quota = quota;
    }

    pub(crate) fn forget_results(&mut self) {
        self.results = HashMap::new();
    }
}

#[derive(Debug)]
struct Member {
    shown_name: String,
    name: String,
    author: Option<String>,
    source: String,
    fingerprint: String,
    program: Arc<Program>,
    age: u32,
}

impl Member {
    fn is_twin_of(&self, challenger: &Challenger) -> bool {
        // It may come as it was first sent, or as an export has it.
        let is_same_text = || {
            let own = named_source(&self.source, &self.name, &challenger.name);
            [&self.name, &self.shown_name].contains(&&challenger.name)
                && own == named_source(&challenger.source, &challenger.name, &challenger.name)
        };
        self.fingerprint == challenger.fingerprint && (challenger.once_per_program || is_same_text())
    }
}

#[derive(Debug)]
pub(crate) struct Board {
    terms: HillTerms,
    /// How many there have been.
    challenges: Number,
    ladder: Ladder,
    members: BTreeMap<Number, Member>,
}

/// What a challenge has done to a [`Board`].
#[derive(Debug)]
pub(crate) struct Decision {
    pub number: Number,
    pub already_there: bool,
    pub rank: u32,
    pub score: f64,
    pub results: Vec<(Number, Record)>,
    pub rematches: Vec<Rematch>,
    /// The one that had to leave, with its name.
    pub pushed_off: Option<(Number, String)>,
    pub author_limit: bool,
    pub seed: Option<u64>,
    /// Those on the hill afterwards, best first.
    pub ranking: Vec<Number>,
}

impl Board {
    /// `fetch` gives a warrior by its number.
    pub fn load(hill: &Overview, fetch: impl Fn(Number) -> Result<Warrior>) -> Result<Self> {
        let terms = hill.terms.clone();
        let mut members = BTreeMap::new();
        let mut ladder = Ladder::new(terms.places, terms.per_author);
        for (number, age) in BTreeMap::from_iter(hill.standings.iter().map(|standing| (standing.number, standing.age)))
        {
            let warrior = fetch(number)?;
            let program = Arc::new(program::restore(&warrior, &terms)?.warrior.program);
            ladder.insert(number, warrior.account.as_deref(), &warrior.records());
            let Warrior { entry, given_name: name, source, .. } = warrior;
            let fingerprint = program::identity(&program, &terms);
            members.insert(
                number,
                Member { shown_name: entry.name, name, author: entry.author, source, fingerprint, program, age },
            );
        }
        if terms.is_melee() && hill.challenges > 0 {
            ladder.update(&fetch(hill.challenges)?.rematches);
        }
        Ok(Self { terms, challenges: hill.challenges, ladder, members })
    }

    /// The most battles that this many challengers can need, one after another.
    pub fn battles_for(&self, challengers: u64) -> u64 {
        self.terms.most_battles(self.members.len() as u64, challengers)
    }

    /// Fights the members that a challenger has not met, and ranks it. `on_plan` hears the number of battles.
    pub fn challenge(
        &mut self,
        challenger: &mut Challenger,
        workers: &Workers,
        on_plan: &dyn Fn(u64),
    ) -> Result<Decision> {
        if let Some((&twin, _)) = self.members.iter().find(|(_, member)| member.is_twin_of(challenger)) {
            return Ok(self.unchanged(twin));
        }
        if self.terms.is_melee() {
            let members = self.members.iter().map(|(&number, member)| (number, &*member.program));
            let field = Vec::from_iter(members.chain([(self.challenges + 1, &*challenger.program)]));
            let fought = melee::fight(&field, &self.terms, challenger.seed, workers, on_plan)?;
            return Ok(self.admit(challenger, fought));
        }
        let unmet = self.members.values().map(|member| &member.program);
        let unmet: Vec<_> = unmet.filter(|&program| !challenger.results.contains_key(program)).collect();
        let pairs: Vec<_> = unmet.iter().map(|&defender| [&*challenger.program, &**defender]).collect();
        on_plan(pairs.len() as u64 * u64::from(self.terms.rounds));
        let records = self.terms.each_pair(challenger.seed).fight_pairs(&pairs, workers)?;
        challenger.results.extend(unmet.into_iter().cloned().zip(records));
        let results = self.members.iter().map(|(&number, member)| (number, challenger.results[&member.program]));
        Ok(self.admit(challenger, Fought { results: results.collect(), rematches: Vec::new() }))
    }

    fn admit(&mut self, challenger: &Challenger, Fought { results, rematches }: Fought) -> Decision {
        self.ladder.update(&rematches);
        let number = self.challenges + 1;
        self.ladder.set_per_author(challenger.quota.or(self.terms.per_author));
        let placing = self.ladder.challenge(number, challenger.account.as_deref(), &results);
        if placing.pushed_off != Some(number) {
            self.members.values_mut().for_each(|member| member.age += 1);
        }
        let member = Member {
            shown_name: challenger.name.clone(),
            name: challenger.name.clone(),
            author: challenger.author.as_deref().map(corelife_text::printable),
            source: challenger.source.clone(),
            fingerprint: challenger.fingerprint.clone(),
            program: challenger.program.clone(),
            age: 0,
        };
        self.members.insert(number, member);
        self.challenges = number;
        Decision {
            number,
            already_there: false,
            rank: placing.rank,
            score: placing.score,
            results,
            rematches,
            pushed_off: placing.pushed_off.and_then(|loser| Some((loser, self.members.remove(&loser)?.shown_name))),
            author_limit: placing.author_limit,
            seed: challenger.seed,
            ranking: self.ladder.order(),
        }
    }

    fn unchanged(&self, number: Number) -> Decision {
        let (rank, score) = self.ladder.place_of(number).expect("it is a member");
        let results = self.ladder.members().filter_map(|other| Some((other, self.ladder.between(number, other)?)));
        let results = results.collect();
        let ranking = self.ladder.order();
        Decision {
            number,
            already_there: true,
            rank,
            score,
            results,
            rematches: Vec::new(),
            pushed_off: None,
            author_limit: false,
            seed: None,
            ranking,
        }
    }

    /// Gives a challenger its name on this hill. That depends on the whole history, which a board does not have.
    pub fn rename(&mut self, decision: &mut Decision, name: String) {
        match (&mut decision.pushed_off, self.members.get_mut(&decision.number)) {
            (_, Some(member)) => member.shown_name = name,
            (Some((loser, own)), None) if *loser == decision.number => *own = name,
            _ => {}
        }
    }

    /// The report of the latest decision.
    pub fn verdict(&self, decision: &Decision) -> Verdict {
        let pushed_off = decision.pushed_off.as_ref().map(|(_, name)| name);
        let name = |number| {
            self.members.get(&number).map(|member| &member.shown_name).or(pushed_off).cloned().unwrap_or_default()
        };
        let opponent = |&(other, record): &(Number, Record)| Opponent { against: name(other), tally: record.into() };
        let standing = |(rank, (number, record)): (u32, (Number, Record))| {
            let Member { author, age, .. } = &self.members[&number];
            Standing { rank, number, name: name(number), author: author.clone(), age: *age, tally: record.into() }
        };
        Verdict {
            number: decision.number,
            name: name(decision.number),
            entered: self.members.contains_key(&decision.number),
            already_there: decision.already_there,
            rank: decision.rank,
            score: decision.score,
            pushed_off: pushed_off.cloned(),
            author_limit: decision.author_limit,
            seed: decision.seed,
            results: decision.results.iter().map(opponent).collect(),
            standings: (1..).zip(self.ladder.ranking()).map(standing).collect(),
        }
    }
}
