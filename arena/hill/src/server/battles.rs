//! The routes that fight a pair's rounds again, to show them. Each has a bound on its time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use corelife_league::{Match, Schedule, Workers};
use corelife_studio::battle::bout::Bout;
use corelife_studio::picture;
use corelife_vm::Outcome;

use super::app::{App, Replays, with_type};
use super::failure::{Failure, Segments};
use super::limits::{REPLAY_TIME, REPLAYS_PER_MINUTE, Visitor};
use crate::error::{Error, require};
use crate::pages::pair::{self, Rounds};
use crate::program;
use crate::reader::Reader;
use crate::replay::Replay;

const MOST_KEPT: usize = 32;

/// Two warriors' numbers, and a round from 1.
type Address = Segments<(u32, u32, u32)>;

pub(super) async fn page(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments((one, other, round)): Address,
) -> Result<Html<String>, Failure> {
    let rounds = rounds_with(&app, visitor, [one, other], round).await?;
    // The link to the arena compresses both sources.
    let site = app.site.clone();
    let total = app.terms.rounds;
    app.replays.take(move |_| Ok::<_, Failure>(Html(pair::page(&site, &rounds, one, round, total)))).await
}

pub(super) async fn picture(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments((one, other, round)): Address,
) -> Result<impl IntoResponse, Failure> {
    let bout = rounds_with(&app, visitor, [one, other], round).await?.replay.round(round);
    picture_of(&app, bout).await
}

pub(super) async fn picture_of(app: &App, bout: Bout) -> Result<Response, Failure> {
    let png = app.replays.take(move |_| {
        // Drawing fights the battle with no bound of its own, so it must first be seen to be short.
        require(!outcomes(&bout, 1, Instant::now() + REPLAY_TIME).is_empty(), || {
            Failure::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                "too-long",
                "this battle takes too long to be drawn here; run its command instead",
            )
        })?;
        picture::battle::png(&bout, &picture::Look::default()).map_err(Failure::internal)
    });
    Ok(([(header::CACHE_CONTROL, "max-age=600")], with_type("image/png", png.await?)).into_response())
}

pub(super) fn count_replay(app: &App, visitor: Visitor) -> Result<(), Failure> {
    app.replay_rate.take(visitor).map_err(|wait| {
        Failure::too_many(
            format!("one address may ask for {REPLAYS_PER_MINUTE} replays a minute; try again in a moment"),
            wait,
        )
    })
}

/// The page of rounds that has this one.
async fn rounds_with(app: &Arc<App>, visitor: Visitor, pair: [u32; 2], round: u32) -> Result<Arc<Rounds>, Failure> {
    require(!app.terms.is_melee() && (1..=app.terms.rounds).contains(&round), Failure::not_found)?;
    count_replay(app, visitor)?;
    let later = pair[0].max(pair[1]);
    let earlier = pair[0].min(pair[1]);
    let (challenger, defender) =
        app.hill.take(move |hill| Ok::<_, Error>((hill.warrior(later)?, hill.warrior(earlier)?))).await?;
    let (_, record) =
        challenger.records().into_iter().find(|&(number, _)| number == earlier).ok_or_else(Failure::not_found)?;
    challenger.check_visible()?;
    defender.check_visible()?;

    let terms = app.terms.clone();
    let (first, last) = pair::page_of_rounds(round, terms.rounds).into_inner();
    let fight = move |kept: &mut Replays| -> Result<_, Error> {
        if let Some(rounds) = kept.get(&[later, earlier, first]) {
            return Ok(rounds.clone());
        }
        let entrants = [program::restore(&challenger, &terms)?, program::restore(&defender, &terms)?];
        let replay =
            Replay::new((&challenger.entry, &entrants[0]), (&defender.entry, &entrants[1]), &terms, challenger.seed);
        let record = if replay.entries[0].number == later { record } else { record.reversed() };
        let outcomes = outcomes(&replay.round(first), last - first + 1, Instant::now() + REPLAY_TIME);
        let rounds = Arc::new(Rounds { replay, record, numbers: first..=last, outcomes });
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert([later, earlier, first], rounds.clone());
        Ok(rounds)
    };
    app.replays.take(fight).await
}

/// The outcomes of this many rounds, or of as many as there is time for.
pub(super) fn outcomes(bout: &Bout, rounds: u32, deadline: Instant) -> Vec<Outcome> {
    let is_late = || Instant::now() > deadline;
    let workers = Workers::new(Some(NonZeroUsize::MIN)).stopping_when(&is_late);
    let mut outcomes = Vec::new();
    let terms = Match::new(bout.settings.clone(), bout.seed, rounds.into());
    let _ = Schedule::of_one_table(bout.programs(), &terms)
        .fight(0..terms.rounds, &workers, |_, outcome| outcomes.push(outcome));
    outcomes
}
