//! A hill at one moment, and the ranks and ages that follow from it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use corelife_league::{Match, Record};

/// A warrior's place in the order of arrival, from 1.
pub(crate) type Number = u32;

/// What is fixed when a hill is made.
pub(crate) struct Terms {
    pub places: u32,
    pub each_pair: Match,
}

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

    /// The day of its challenge, in UTC.
    pub fn date(&self) -> &str {
        self.entered_at.split('T').next().unwrap_or_default()
    }
}

/// Results by challenger and defender, from the challenger's side.
#[derive(Default)]
pub(crate) struct Pairs(pub BTreeMap<(Number, Number), Record>);

impl Pairs {
    /// From the side of `one`.
    pub fn between(&self, one: Number, other: Number) -> Option<Record> {
        self.0.get(&(one, other)).copied().or_else(|| Some(self.0.get(&(other, one))?.reversed()))
    }

    /// Each one's results against the rest, best first. Of two with equal points, the older is ahead.
    pub fn rank(&self, field: &[Number]) -> Vec<(Number, Record)> {
        let total = |one| field.iter().filter_map(|&other| self.between(one, other)).sum::<Record>();
        let mut ranking: Vec<_> = field.iter().map(|&number| (number, total(number))).collect();
        ranking.sort_by_key(|&(number, record)| (Reverse(record.points()), number));
        ranking
    }
}

pub(crate) struct Standing<'a> {
    pub rank: usize,
    pub member: &'a Member,
    pub record: Record,
}

pub(crate) struct State {
    pub terms: Terms,
    /// Every challenger, oldest first. Their numbers run from 1 with no gap.
    pub history: Vec<Member>,
    /// The results among those on the hill.
    pub pairs: Pairs,
}

impl State {
    pub fn member(&self, number: Number) -> &Member {
        &self.history[number as usize - 1]
    }

    pub fn on_hill(&self) -> impl Iterator<Item = &Member> {
        self.history.iter().filter(|member| member.pushed_off_by.is_none())
    }

    pub fn standings(&self) -> Vec<Standing<'_>> {
        let ranking = self.pairs.rank(&self.on_hill().map(|member| member.number).collect::<Vec<_>>());
        (1..)
            .zip(ranking)
            .map(|(rank, (number, record))| Standing { rank, member: self.member(number), record })
            .collect()
    }

    /// How many successful challenges it has outlasted. Failed ones do not count, or age could be bought with them.
    pub fn age(&self, member: &Member) -> usize {
        let later = self.history[member.number as usize..].iter();
        let outlasted = later.take_while(|later| member.pushed_off_by.is_none_or(|end| later.number < end));
        outlasted.filter(|later| later.got_on()).count()
    }

    /// What has become of a challenger, in words.
    pub fn fate(&self, member: &Member) -> String {
        match member.pushed_off_by {
            None => "on the hill".into(),
            Some(_) if !member.got_on() => "did not get on".into(),
            Some(by) => format!("pushed off by {} at age {}", self.member(by).name, self.age(member)),
        }
    }

    /// The hill's terms in a sentence.
    pub fn summary(&self) -> String {
        let Terms { places, each_pair: Match { settings, seed, rounds, .. } } = &self.terms;
        let counted = |count: u64, noun| corelife_warriors::text::counted(count, noun);
        let life = if settings.life {
            let (period, wild) = (settings.life_period.into(), settings.wild_patterns.into());
            format!("Life every {}, {}", counted(period, "tick"), counted(wild, "wild pattern"))
        } else {
            "no Life".into()
        };
        format!(
            "{} of {places} places taken; {} a pair, seed {seed}.\nField {}x{}, {}, {}, {life}.",
            self.on_hill().count(),
            counted(*rounds, "round"),
            settings.size.width,
            settings.size.height,
            counted(settings.tick_limit.into(), "tick"),
            counted(settings.thread_limit.into(), "thread"),
        )
    }
}
