//! A hill at one moment, and the reports that follow from it.

use corelife_league::hill::{Ladder, Number};

use crate::report::{Entry, Overview, Pair, Standing, Terms};

/// A warrior that has challenged, whether or not it is still on the hill.
pub(crate) struct Member {
    pub number: Number,
    /// Safe to show, and unlike any other in the hill's history.
    pub name: String,
    pub author: Option<String>,
    pub source: String,
    pub entered_at: String,
    pub entry_rank: u32,
    pub entry_score: f64,
    pub pushed_off_by: Option<Number>,
}

impl Member {
    pub fn got_on(&self) -> bool {
        self.pushed_off_by != Some(self.number)
    }
}

pub(crate) struct State {
    pub terms: Terms,
    /// Every challenger, oldest first. Their numbers run from 1 with no gap.
    pub history: Vec<Member>,
    pub ladder: Ladder,
}

impl State {
    pub fn member(&self, number: Number) -> &Member {
        &self.history[number as usize - 1]
    }

    pub fn name(&self, number: Number) -> String {
        self.member(number).name.clone()
    }

    pub fn standings(&self) -> Vec<Standing> {
        let standing = |(rank, (number, record)): (u32, (Number, corelife_league::Record))| {
            let member = self.member(number);
            let (name, author) = (member.name.clone(), member.author.clone());
            Standing { rank, number, name, author, age: self.age(member), tally: record.into() }
        };
        (1..).zip(self.ladder.ranking()).map(standing).collect()
    }

    fn age(&self, member: &Member) -> u32 {
        let later = self.history[member.number as usize..].iter();
        let outlasted = later.take_while(|later| member.pushed_off_by.is_none_or(|end| later.number < end));
        outlasted.filter(|later| later.got_on()).count() as u32
    }

    pub fn overview(&self) -> Overview {
        let pairs = self.ladder.pairs().map(|(later, earlier, record)| Pair {
            name: self.name(later),
            against: self.name(earlier),
            tally: record.into(),
        });
        let history = self.history.iter().map(|member| Entry {
            number: member.number,
            name: member.name.clone(),
            author: member.author.clone(),
            entered_at: member.entered_at.clone(),
            entered: member.got_on(),
            rank: member.entry_rank,
            score: member.entry_score,
            age: self.age(member),
            pushed_off_by: member.pushed_off_by.map(|by| self.name(by)),
        });
        let (terms, standings) = (self.terms.clone(), self.standings());
        Overview { terms, standings, pairs: pairs.collect(), history: history.collect() }
    }
}
