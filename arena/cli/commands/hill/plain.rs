//! A hill and its challenges as text.

use std::io::Write;

use anyhow::Result;
use corelife_hill::{ChallengeRecord, HillTerms, Opponent, ScoredRecord, Standing, Verdict};

use crate::terminal::table;

fn figures(tally: ScoredRecord) -> [String; 4] {
    [format!("{:.1}", tally.score), tally.wins.to_string(), tally.ties.to_string(), tally.losses.to_string()]
}

pub(super) fn write_standings(out: &mut dyn Write, standings: &[Standing], terms: &HillTerms) -> Result<()> {
    if !standings.is_empty() {
        let rows = standings.iter().map(|standing| {
            let who = [standing.rank.to_string(), standing.name.clone()];
            [&who[..], &figures(standing.tally), &[standing.age.to_string()]].concat()
        });
        writeln!(out, "{}\n", table(&[">rank", "warrior", ">score", ">wins", ">ties", ">losses", ">age"], rows))?;
    }
    Ok(writeln!(out, "{}", terms.summary(standings.len()).join("\n"))?)
}

/// Newest first.
pub(super) fn write_history(out: &mut dyn Write, history: &[ChallengeRecord]) -> Result<()> {
    if !history.is_empty() {
        let row = |entry: &ChallengeRecord| {
            let rank = entry.rank.to_string();
            let score = format!("{:.1}", entry.score);
            vec![entry.number.to_string(), entry.date().into(), entry.name.clone(), rank, score, entry.fate()]
        };
        let rows = history.iter().rev().map(row);
        writeln!(out, "\n{}", table(&[">challenge", "date", "warrior", ">rank", ">score", "fate"], rows))?;
    }
    Ok(())
}

pub(super) fn write_verdict(out: &mut dyn Write, verdict: &Verdict) -> Result<()> {
    writeln!(out, "{}\n", verdict.summary())?;
    if !verdict.already_there && !verdict.results.is_empty() {
        let row = |result: &Opponent| [&[result.against.clone()][..], &figures(result.tally)].concat();
        let rows = verdict.results.iter().map(row);
        writeln!(out, "{}\n", table(&["against", ">score", ">wins", ">ties", ">losses"], rows))?;
    }
    Ok(())
}
