//! The routes under `/api/v1/`. A test makes `openapi.json` from the attributes and comments here.

use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::app::{App, json, with_type};
use super::failure::{Failure, Segments};
use super::intake::{self, Sender};
use super::limits::Visitor;
#[cfg(test)]
use crate::history::{ChallengeRecord, Warrior};
#[cfg(test)]
use crate::messages::{Accepted, KeyProof, Problem, Progress};
use crate::messages::{History, NewChallenge};
use crate::reader::Reader;
#[cfg(test)]
use crate::standings::Overview;

const HISTORY_PART: u32 = 500;
/// This client ignores a setting that it does not know, so it would fight other battles than the hill's.
const CARELESS_CLIENT: &str = "corelife/0.2.0";

/// The terms, the standings, the pairs and the latest 100 challenges.
#[cfg_attr(test, utoipa::path(get, path = "/hill", responses(
    (status = 200, description = "The hill", body = Overview),
    (status = 400, description = "The client is release 0.2.0, and the hill has melees, a cell limit or a reach", body = Problem),
)))]
pub(super) async fn hill(State(app): State<Arc<App>>, headers: HeaderMap) -> Result<Response, Failure> {
    let is_careless = headers.get(header::USER_AGENT).is_some_and(|agent| agent == CARELESS_CLIENT);
    if is_careless && (app.terms.limits_cells_or_reach() || app.terms.is_melee()) {
        let error =
            "upgrade corelife: this hill has melees, a cell limit or a reach, which release 0.2.0 does not know";
        return Err(Failure::new(StatusCode::BAD_REQUEST, "old-client", error));
    }
    Ok(with_type("application/json", app.snapshot().await?.json.clone()))
}

/// Up to 500 challenges, oldest first.
#[cfg_attr(test, utoipa::path(get, path = "/history/{last}",
    params(("last" = u32, Path, description = "The number of the latest challenge that is wanted", example = 2)),
    responses(
        (status = 200, description = "The challenges", body = History),
        (status = 404, description = "That is no number", body = Problem),
    ),
))]
pub(super) async fn history(State(app): State<Arc<App>>, Segments(last): Segments<u32>) -> Result<Response, Failure> {
    app.hill.take(move |hill| hill.history(last, HISTORY_PART).map(|history| json(&History { history }))).await
}

/// A warrior, with its source and the results of its challenge.
#[cfg_attr(test, utoipa::path(get, path = "/warriors/{number}",
    params(("number" = u32, Path, description = "Its number in the history", example = 2)),
    responses(
        (status = 200, description = "The warrior", body = Warrior),
        (status = 404, description = "There is no such warrior", body = Problem),
    ),
))]
pub(super) async fn warrior(State(app): State<Arc<App>>, Segments(number): Segments<u32>) -> Result<Response, Failure> {
    app.hill.take(move |hill| hill.warrior(number).map(|warrior| json(&warrior))).await
}

/// Retires a warrior. It stays in the history. Asking again gives the same answer.
#[cfg_attr(test, utoipa::path(delete, path = "/warriors/{number}", security(("key" = [])),
    params(("number" = u32, Path, description = "Its number in the history", example = 2)),
    responses(
        (status = 200, description = "It has left the hill", body = ChallengeRecord),
        (status = 401, description = "There is no key", body = Problem),
        (status = 403, description = "The key is not its author's, or the hill is closed", body = Problem),
        (status = 404, description = "There is no such warrior", body = Problem),
        (status = 409, description = "It has left the hill in another way", body = Problem),
        (status = 429, description = "This client has sent too much; see Retry-After", body = Problem),
    ),
))]
pub(super) async fn retire(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Segments(number): Segments<u32>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let Some(key) = bearer(&headers) else {
        let failure = Failure::new(StatusCode::UNAUTHORIZED, "no-key", "retiring a warrior needs its author's key");
        return Ok(([(header::WWW_AUTHENTICATE, "Bearer")], failure).into_response());
    };
    Ok(json(&intake::retire(&app, visitor, number, key).await?))
}

/// Sends a challenge. An author who has entered before gives their key as a bearer token.
#[cfg_attr(test, utoipa::path(post, path = "/challenges", request_body = NewChallenge, security((), ("key" = [])),
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, max_length = 255,
        description = "A random secret, such as a UUID. For a week, the same request with it gets the first answer \
            again, key included. One of under 16 characters works only from the same address")),
    responses(
        (status = 202, description = "It is on disk, and will be fought", body = Accepted),
        (status = 400, description = "The body is not the JSON of a challenge", body = Problem),
        (status = 403, description = "A wrong or missing key, a ban, no invitation, or a closed hill", body = Problem),
        (status = 408, description = "The body came too slowly", body = Problem),
        (status = 409, description = "The program is on the hill or in the queue already", body = Problem),
        (status = 413, description = "The body or the source is too large", body = Problem),
        (status = 422, description = "The source does not assemble, the name will not do, or the Idempotency-Key is used up", body = Problem),
        (status = 429, description = "The queue is full, or this client has sent too much", body = Problem),
    ),
))]
pub(super) async fn challenge(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Failure> {
    let malformed = |error| Failure::malformed(format_args!("the body is not the JSON of a challenge: {error}"));
    // Straight to the struct, an array would pass for its fields in order.
    let fields: serde_json::Map<_, _> = serde_json::from_slice(&body).map_err(malformed)?;
    let mut sent: NewChallenge = serde_json::from_value(fields.into()).map_err(malformed)?;
    sent.source = corelife_assembler::decode(sent.source.as_bytes());
    let token = headers.get("idempotency-key").map(|token| String::from_utf8_lossy(token.as_bytes()));
    let token = intake::token(&token.unwrap_or_default(), visitor)?;
    let (accepted, _) = intake::challenge(&app, Sender { visitor, key: bearer(&headers), token }, sent).await?;
    Ok((StatusCode::ACCEPTED, [(header::LOCATION, format!("challenges/{}", accepted.id))], json(&accepted))
        .into_response())
}

/// A challenge's place in the queue, its progress or its verdict.
#[cfg_attr(test, utoipa::path(get, path = "/challenges/{id}",
    params(("id" = u32, Path, description = "As it was given when the challenge was accepted", example = 1)),
    responses(
        (status = 200, description = "How it stands", body = Progress),
        (status = 404, description = "There is no such challenge", body = Problem),
    ),
))]
pub(super) async fn progress(State(app): State<Arc<App>>, Segments(id): Segments<u32>) -> Result<Response, Failure> {
    Ok(json(&app.progress(id).await?.1))
}

#[derive(serde::Deserialize)]
pub(super) struct ProofQuery {
    author: String,
    nonce: String,
}

/// Shows which key the hill has issued to an author, so that a client need send it no other.
#[cfg_attr(test, utoipa::path(get, path = "/key-proof",
    params(
        ("author" = String, Query, description = "A name, or a warrior's account", example = "Ann"),
        ("nonce" = String, Query, description = "Random text, new for each request", example = "5be1c0de"),
    ),
    responses(
        (status = 200, description = "The proof", body = KeyProof),
        (status = 400, description = "A parameter is missing", body = Problem),
    ),
))]
pub(super) async fn key_proof(
    State(app): State<Arc<App>>,
    query: Result<Query<ProofQuery>, QueryRejection>,
) -> Result<Response, Failure> {
    let Query(ProofQuery { author, nonce }) = query.map_err(Failure::malformed)?;
    app.hill.take(move |hill| hill.key_proof(&author, &nonce).map(|proof| json(&proof))).await
}

pub(super) async fn description() -> Response {
    with_type("application/json", include_str!("openapi.json"))
}

fn bearer(headers: &HeaderMap) -> Option<String> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    intake::filled(Some(key)).filter(|_| scheme.eq_ignore_ascii_case("bearer")).map(String::from)
}
