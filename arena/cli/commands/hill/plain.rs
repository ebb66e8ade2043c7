//! A hill and its challenges as text.

use std::io::Write;

use anyhow::Result;

use crate::hill::{Member, State, Verdict};
use crate::terminal::table;
use corelife_league::Record;

fn figures(record: Record) -> [String; 4] {
    [format!("{:.1}", record.score()), record.wins.to_string(), record.ties.to_string(), record.losses.to_string()]
}

/// The standings, the terms, and the `latest` challenges.
pub(super) fn write_hill(out: &mut dyn Write, state: &State, latest: usize) -> Result<()> {
    let standings = state.standings();
    if !standings.is_empty() {
        let rows = standings.iter().map(|standing| {
            let who = [standing.rank.to_string(), standing.member.name.clone()];
            [&who[..], &figures(standing.record), &[state.age(standing.member).to_string()]].concat()
        });
        writeln!(out, "{}\n", table(&[">rank", "warrior", ">score", ">wins", ">ties", ">losses", ">age"], rows))?;
    }
    writeln!(out, "{}", state.summary())?;
    if latest > 0 && !state.history.is_empty() {
        let row = |member: &Member| {
            let (rank, score) = (member.entry_rank.to_string(), format!("{:.1}", member.entry_score));
            vec![member.number.to_string(), member.date().into(), member.name.clone(), rank, score, state.fate(member)]
        };
        let rows = state.history.iter().rev().take(latest).map(row);
        writeln!(out, "\n{}", table(&[">challenge", "date", "warrior", ">rank", ">score", "fate"], rows))?;
    }
    Ok(())
}

pub(super) fn write_verdict(out: &mut dyn Write, verdict: &Verdict) -> Result<()> {
    let Verdict { rank, score, state, .. } = verdict;
    let name = &state.member(verdict.challenger).name;
    if verdict.was_there {
        return Ok(writeln!(out, "{name} is on the hill already, at rank {rank}. Nothing has changed.\n")?);
    }
    let entry = format!("{name} enters at rank {rank} with a score of {score:.1}");
    match verdict.pushed_off.map(|number| state.member(number)) {
        None => writeln!(out, "{entry}.\n")?,
        Some(loser) if loser.got_on() => writeln!(out, "{entry}, and pushes {} off.\n", loser.name)?,
        Some(_) => writeln!(out, "{name} comes last with a score of {score:.1}, and does not get on.\n")?,
    }
    if !verdict.results.is_empty() {
        let row = |&(defender, record)| [&[state.member(defender).name.clone()][..], &figures(record)].concat();
        writeln!(
            out,
            "{}\n",
            table(&["against", ">score", ">wins", ">ties", ">losses"], verdict.results.iter().map(row))
        )?;
    }
    Ok(())
}
