//! Taking a challenge or a retirement, from the API or from a form.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use corelife_warriors::Entrant;

use super::app::App;
use super::failure::Failure;
use super::limits::{SOURCE_BYTES, Visitor, WAITING_PER_CLIENT};
use crate::author::Author;
use crate::error::require;
use crate::history::ChallengeRecord;
use crate::messages::{Accepted, NewChallenge};
use crate::pages::form::Field;
use crate::program;
use crate::terms::HillTerms;

/// It is on disk when this returns. `source` must have been decoded.
pub(super) async fn challenge(
    app: &Arc<App>,
    visitor: Visitor,
    NewChallenge { source, author, name }: NewChallenge,
    key: Option<String>,
) -> Result<(Accepted, Author), Failure> {
    count(app, visitor)?;
    require(source.len() <= SOURCE_BYTES, || Failure::too_large("source", SOURCE_BYTES).at(Field::Source))?;
    let terms = app.terms.clone();
    let entrant = app.assembler.take(move |()| assemble(filled(name.as_deref()), &source, &terms)).await?;
    let author: Author = filled(author.as_deref())
        .or(filled(entrant.warrior.author.as_deref()))
        .ok_or_else(|| {
            Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "bad-author", "it needs an author's name").at(Field::Author)
        })?
        .parse()?;

    let shared = app.clone();
    let submit = move |hill: &mut crate::store::Hill| -> Result<_, Failure> {
        let app = shared;
        let waiting = hill.waiting()?;
        let mut senders = app.senders.lock().expect("nothing panics with this lock");
        senders.retain(|id, _| waiting.binary_search(id).is_ok());
        require(senders.values().filter(|&&sender| sender == visitor).count() < WAITING_PER_CLIENT, || {
            let error =
                format!("{WAITING_PER_CLIENT} challenges from your address are waiting; let some be fought first");
            Failure::too_many(error, Duration::from_secs(10))
        })?;
        let accepted = hill.submit(&entrant, &author, key.as_deref(), app.options.queue.get())?;
        senders.insert(accepted.id, visitor);
        app.log(format_args!("challenge {}: from {visitor}: {} by {}", accepted.id, entrant.name(), author.name()));
        // If the channel is full, the fighter has been told already.
        let _ = app.wake.try_send(());
        Ok((accepted, author))
    };
    app.hill.take(submit).await
}

pub(super) async fn retire(app: &App, visitor: Visitor, number: u32, key: String) -> Result<ChallengeRecord, Failure> {
    count(app, visitor)?;
    let entry = app.hill.take(move |hill| hill.retire(number, &key)).await?;
    app.log(format_args!("retirement: from {visitor}: {}", entry.name));
    Ok(entry)
}

fn count(app: &App, visitor: Visitor) -> Result<(), Failure> {
    app.challenge_rate.take(visitor, Instant::now()).map_err(|wait| {
        let rate = app.options.rate;
        let seconds = wait.as_secs() + 1;
        Failure::too_many(format!("one address may send {rate} a minute; try again in {seconds} s"), wait)
    })
}

/// Nothing, if it is blank.
pub(super) fn filled(text: Option<&str>) -> Option<&str> {
    text.map(str::trim).filter(|text| !text.is_empty())
}

fn assemble(name: Option<&str>, source: &str, terms: &HillTerms) -> Result<Entrant, Failure> {
    program::assemble(name.unwrap_or("Unnamed"), source, terms).map_err(|rejected| {
        let mut failure = Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "bad-source", "the source does not assemble");
        failure.0.problem.diagnostics =
            rejected.diagnostics.iter().map(|diagnostic| diagnostic.locate(source)).collect();
        failure.at(Field::Source)
    })
}
