//! What `corelife battle` prints for people.

use std::io::{self, Write};

use corelife_league::{Match, Record, Schedule, Tally};
use corelife_studio::battle::bout::{Bout, describe_exit};
use corelife_text::{counted, listed};
use corelife_vm::{Field, Outcome};

use crate::terminal::{self, table};

pub(super) fn write_round(
    out: &mut dyn Write,
    bout: &Bout,
    outcome: &Outcome,
    explanations: impl Iterator<Item = String>,
) -> io::Result<()> {
    let is_melee = outcome.warriors.len() > 2;
    let rows = bout.names().into_iter().zip(&outcome.warriors).enumerate().map(|(seat, (name, status))| {
        let fate =
            status.exit.map_or("still in".into(), |exit| format!("{} at tick {}", describe_exit(exit), exit.tick));
        let row = [name, status.origin.to_string(), status.area.to_string(), status.threads.to_string(), fate];
        is_melee.then(|| outcome.place(seat).to_string()).into_iter().chain(row).collect()
    });
    let titles = &[">place", "warrior", "origin", ">area", ">threads", "fate"][usize::from(!is_melee)..];
    writeln!(out, "{}\n", bout.verdict(outcome).join("\n"))?;
    for explanation in explanations {
        writeln!(out, "{explanation}\n")?;
    }
    writeln!(out, "{}\n", table(titles, rows))?;
    writeln!(out, "Seed {}, {}.", outcome.seed, counted(outcome.instructions, "instruction"))
}

pub(super) fn write_dump(out: &mut dyn Write, bout: &Bout, field: &Field) -> io::Result<()> {
    let names = bout.names();
    let rows = field.cells().map(|(at, cell)| {
        let owner = field.owner(at).map_or("nobody", |owner| &names[owner]);
        vec![at.to_string(), owner.into(), if field.is_shielded(at) { "on" } else { "" }.into(), cell.to_string()]
    });
    writeln!(out, "{}\n", table(&["square", "owner", "shield", "cell"], rows))
}

/// The totals of a match of many rounds.
pub(super) struct Summary<'a> {
    bout: &'a Bout,
    schedule: &'a Schedule<'a>,
    tally: Tally,
    areas: Vec<u64>,
    /// The seed of the first round that each warrior lost.
    first_losses: Vec<Option<u64>>,
    ticks: u64,
}

impl<'a> Summary<'a> {
    pub fn new(bout: &'a Bout, schedule: &'a Schedule) -> Self {
        let warriors = bout.entrants.len();
        Self {
            bout,
            schedule,
            tally: Tally::new(schedule),
            areas: vec![0; warriors],
            first_losses: vec![None; warriors],
            ticks: 0,
        }
    }

    fn record(&self, warrior: usize) -> Record {
        self.tally.outright(warrior)
    }

    pub fn add(&mut self, round: u64, outcome: &Outcome) {
        self.tally.count(self.schedule, round, outcome);
        self.ticks += u64::from(outcome.ticks);
        for (warrior, status) in outcome.warriors.iter().enumerate() {
            self.areas[warrior] += u64::from(status.area);
            if self.record(warrior).losses > 0 {
                self.first_losses[warrior].get_or_insert(outcome.seed);
            }
        }
    }

    pub fn write(&self, out: &mut dyn Write, terms: &Match) -> io::Result<()> {
        let names = self.bout.names();
        let rounds = self.record(0).rounds();
        let mut ranking: Vec<usize> = (0..names.len()).collect();
        ranking.sort_by_key(|&warrior| std::cmp::Reverse(self.record(warrior).points()));
        self.write_verdict(out, &names, &ranking)?;
        let rows = ranking.iter().map(|&warrior| {
            let record = self.record(warrior);
            let counts =
                [record.wins, record.ties, record.losses, self.areas[warrior] / rounds].map(|count| count.to_string());
            [names[warrior].clone(), format!("{:.1}", record.score())].into_iter().chain(counts).collect()
        });
        writeln!(out, "\n{}\n", table(&["warrior", ">score", ">wins", ">ties", ">losses", ">mean area"], rows))?;
        let mean_length = counted(self.ticks / rounds, "tick");
        writeln!(
            out,
            "Seed {}, {rounds} rounds of {mean_length} on average. Score is points per 100 rounds.",
            terms.seed
        )?;
        writeln!(out, "{}", terminal::other_battles(terms))?;
        let loss = |(name, seed): (&String, &Option<u64>)| Some(format!("{name} with --seed {}", (*seed)?));
        let losses: Vec<_> = names.iter().zip(&self.first_losses).filter_map(loss).collect();
        if losses.is_empty() { Ok(()) } else { writeln!(out, "The first round that each lost: {}.", losses.join(", ")) }
    }

    fn write_verdict(&self, out: &mut dyn Write, names: &[String], ranking: &[usize]) -> io::Result<()> {
        let best = self.record(ranking[0]);
        if let [alone] = names {
            return writeln!(out, "{alone} lasted to the limit in {} of {} rounds.", best.wins, best.rounds());
        }
        let leaders = &ranking[..ranking.partition_point(|&warrior| self.record(warrior).points() == best.points())];
        let leader_names = listed(&leaders.iter().map(|&warrior| &names[warrior]).collect::<Vec<_>>());
        let points = counted(best.points(), "point");
        if leaders.len() == 1 {
            writeln!(out, "{leader_names} wins the match, with {points} to {}.", self.record(ranking[1]).points())?;
        } else {
            writeln!(out, "{leader_names} tie the match, with {points} each.")?;
        }
        ranking
            .iter()
            .filter_map(|&warrior| self.bout.remark(warrior, leaders))
            .try_for_each(|line| writeln!(out, "{line}"))
    }
}
