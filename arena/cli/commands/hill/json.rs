//! A hill and its challenges as JSON. Fields may be added, but none may change.

use serde_json::{Value, json};

use crate::hill::{Member, Number, State, Verdict};
use corelife_league::{Record, StoredSettings};

fn with_record(mut fields: Value, record: Record) -> Value {
    fields["score"] = record.score().into();
    fields["wins"] = record.wins.into();
    fields["ties"] = record.ties.into();
    fields["losses"] = record.losses.into();
    fields
}

fn standings(state: &State) -> Vec<Value> {
    let standings = state.standings().into_iter().map(|standing| {
        let Member { number, name, author, .. } = standing.member;
        let age = state.age(standing.member);
        with_record(
            json!({ "rank": standing.rank, "number": number, "name": name, "author": author, "age": age }),
            standing.record,
        )
    });
    standings.collect()
}

pub(super) fn hill(state: &State) -> Value {
    let name = |number: Number| &state.member(number).name;
    let pairs = (state.pairs.0.iter())
        .map(|(&(one, other), &record)| with_record(json!({ "name": name(one), "against": name(other) }), record));
    let history = state.history.iter().map(|member| {
        json!({
            "number": member.number,
            "name": member.name,
            "author": member.author,
            "entered_at": member.entered_at,
            "entered": member.got_on(),
            "rank": member.entry_rank,
            "score": member.entry_score,
            "age": state.age(member),
            "pushed_off_by": member.pushed_off_by.map(name),
        })
    });
    let each_pair = &state.terms.each_pair;
    json!({
        "places": state.terms.places,
        "rounds": each_pair.rounds,
        "seed": each_pair.seed,
        "settings": StoredSettings::from(&each_pair.settings),
        "standings": standings(state),
        "pairs": pairs.collect::<Vec<_>>(),
        "history": history.collect::<Vec<_>>(),
    })
}

pub(super) fn verdict(verdict: &Verdict) -> Value {
    let name = |number: Number| &verdict.state.member(number).name;
    let results = verdict.results.iter().map(|&(other, record)| with_record(json!({ "against": name(other) }), record));
    json!({
        "number": verdict.challenger,
        "name": name(verdict.challenger),
        "entered": verdict.state.member(verdict.challenger).got_on(),
        "already_there": verdict.was_there,
        "rank": verdict.rank,
        "score": verdict.score,
        "pushed_off": verdict.pushed_off.map(name),
        "results": results.collect::<Vec<_>>(),
        "standings": standings(&verdict.state),
    })
}
