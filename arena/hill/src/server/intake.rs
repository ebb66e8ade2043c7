//! Taking a challenge or a retirement, from the API or from a form.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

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
use crate::secret::is_secret;
use crate::store::{Hill, Request};
use crate::terms::HillTerms;

/// A token as long as this is taken to be random.
const SHORTEST_SECRET_TOKEN: usize = 16;
const LONGEST_TOKEN: usize = 255;

/// Who sends a challenge.
pub(super) struct Sender {
    pub visitor: Visitor,
    pub key: Option<String>,
    /// From [`token`].
    pub token: Option<String>,
}

/// The secret by which a sender names a request. One that could be guessed works only from the same address.
pub(super) fn token(sent: &str, visitor: Visitor) -> Result<Option<String>, Failure> {
    match sent.len() {
        0 => Ok(None),
        1..SHORTEST_SECRET_TOKEN => Ok(Some(format!("{sent}\n{visitor}"))),
        SHORTEST_SECRET_TOKEN..=LONGEST_TOKEN => Ok(Some(format!("{sent}\n"))),
        _ => Err(Failure::malformed(format_args!("an Idempotency-Key has at most {LONGEST_TOKEN} characters"))),
    }
}

/// It is on disk when this returns. `source` must have been decoded.
pub(super) async fn challenge(
    app: &Arc<App>,
    Sender { visitor, key, token }: Sender,
    NewChallenge { source, author, name, new_key }: NewChallenge,
) -> Result<(Accepted, Author), Failure> {
    count(app, visitor)?;
    require(new_key.as_deref().is_none_or(is_secret), || {
        Failure::malformed("new_key must be 32 hexadecimal digits, in lower case")
    })?;
    require(source.len() <= SOURCE_BYTES, || Failure::too_large("source", SOURCE_BYTES).at(Field::Source))?;
    let terms = app.terms.clone();
    let entrant = app.assembler.take(move |_| assemble(filled(name.as_deref()), &source, &terms)).await?;
    let author: Author = filled(author.as_deref())
        .or(filled(entrant.warrior.author.as_deref()))
        .ok_or_else(|| {
            let error = "it needs an author's name. Give one, or add an .author line to the source";
            Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "bad-author", error).at(Field::Author)
        })?
        .parse()?;

    let request = Request { entrant, author: author.clone(), key, chosen_key: new_key, token };
    let shared = app.clone();
    let accepted = app.hill.take(move |hill| submit(&shared, hill, visitor, &request)).await?;
    Ok((accepted, author))
}

fn submit(app: &App, hill: &Hill, visitor: Visitor, request: &Request) -> Result<Accepted, Failure> {
    if let Some(accepted) = hill.first_answer(request)? {
        return Ok(accepted);
    }
    let waiting: HashSet<u32> = hill.waiting()?.iter().map(|challenge| challenge.id).collect();
    let mut senders = app.senders.lock().expect("nothing panics with this lock");
    senders.retain(|id, _| waiting.contains(id));
    require(senders.values().filter(|&&sender| sender == visitor).count() < WAITING_PER_CLIENT, || {
        let error = format!("{WAITING_PER_CLIENT} challenges from your address are waiting; let some be fought first");
        Failure::too_many(error, Duration::from_secs(10))
    })?;
    let accepted = hill.submit(request, app.options.queue.get())?;
    senders.insert(accepted.id, visitor);
    let name = request.entrant.name();
    app.log(format_args!("challenge {}: from {visitor}: {name} by {}", accepted.id, request.author.name()));
    // If the channel is full, the fighter has been told already.
    let _ = app.wake.try_send(());
    Ok(accepted)
}

pub(super) async fn retire(app: &App, visitor: Visitor, number: u32, key: String) -> Result<ChallengeRecord, Failure> {
    count(app, visitor)?;
    let entry = app.hill.take(move |hill| hill.retire(number, &key)).await?;
    app.log(format_args!("retirement: from {visitor}: {}", entry.name));
    Ok(entry)
}

/// Counts a request against the visitor's rate.
pub(super) fn count(app: &App, visitor: Visitor) -> Result<(), Failure> {
    app.challenge_rate.take(visitor).map_err(|wait| {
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
